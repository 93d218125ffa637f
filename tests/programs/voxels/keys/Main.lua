-- Reading and setting blocks by every key, in a volume and in the terrain.
local scene = craft.scene()
local types = scene.voxels.blocks
local lamp = types:new("Lamp")
lamp.state:addFlag("on", true)
lamp.state:addRange("level", -2, 5, 1)
print(lamp.id, lamp.name, types.LAMP == lamp, types:get("lamp") == lamp, types:get(2) == lamp, types.None, #types:all())
print(lamp.geometry == SOLID, lamp.renderPass == OPAQUE, lamp.tinted, lamp.scripted, lamp.dynamic, types.Solid.tinted)

scene.voxels:resize(vec3(1, 1, 1))
for _, blocks in ipairs { scene:entity():add(craft.volume, 4, 4, 4), scene.voxels } do
    blocks:set(1, 2, 3, "lamp")
    print(blocks:get(1.9, 2.5, 3, BLOCK_ID, BLOCK_NAME, "on", "level", COLOR))
    blocks:set(vec3(1, 2, 3), "on", false, "level", -2)
    print(blocks:get(vec3(1, 2, 3), { "on", "level", BLOCK_STATE }))
    blocks:set(0, 0, 0, { level = 5, name = "Lamp" })
    blocks:set(0, 0, 1, { [BLOCK_NAME] = "Lamp", [BLOCK_STATE] = blocks:get(0, 0, 0, BLOCK_STATE) })
    blocks:set(0, 0, 2, { BLOCK_NAME, "Lamp", "level", 4 })
    print(blocks:get(0, 0, 0, "level"), blocks:get(0, 0, 1, "level"), blocks:get(0, 0, 2, "level"))

    blocks:set(2, 0, 0, BLOCK_ID, 1, COLOR, color(1, 2, 3))
    print(blocks:get(2, 0, 0, COLOR) == color(1, 2, 3), ("%08x"):format(blocks:get(2, 0, 0, BLOCK_STATE)))
    local block = blocks:get(2, 0, 0)
    block.color = color(9, 8, 7)
    print(block.name, block.class == types.Solid, block.voxels == blocks, block:get(COLOR).r, block:xyz())
    block:destroy()
    blocks:set(-1, 0, 0, 1)
    print(blocks:get(2, 0, 0, BLOCK_NAME), blocks:get(-1, 0, 0, BLOCK_ID), blocks:get(0, 500, 0))
end

craft.block.static.hardness, lamp.static.hardness = 1, 7
print(types.Solid.hardness, lamp.hardness, craft.block.hardness)
