-- Adds the Block Library's types to the global `scene`.

local ICON_SIDE = 48
-- Far from anything else that the scene may hold.
local STUDIO = vec3(0, -5000, 0)

---@param kind craft.block
---@return image
function generateBlockPreview(kind)
    local stand, eye, icon = scene:entity(), scene:entity(), image(ICON_SIDE, ICON_SIDE)
    stand.position = STUDIO
    stand:add(craft.volume, 1, 1, 1):set(0, 0, 0, kind.id)
    local camera = eye:add(craft.camera)
    camera.ortho, camera.orthoSize, camera.clearColorEnabled = true, 0.9, false
    eye.eulerAngles = vec3(35, 45, 0)
    eye.position = STUDIO + vec3(0.5, 0.5, 0.5) - eye.forward * 3

    local hadSky = scene.sky.active
    scene.sky.active = false
    camera:draw(icon)
    scene.sky.active = hadSky
    stand:destroy()
    eye:destroy()
    return icon
end

---@return craft.block[]
function blocks()
    basicBlocks()
    signBlock()
    piston()
    for _, make in ipairs { { stairsBlock, "Stairs" }, { fence, "Fence" } } do
        make[1]("Wooden " .. make[2], "Blocks:Wood")
        make[1]("Stone " .. make[2], "Blocks:Stone")
    end
    chest()
    soundb()
    treeGenerator()
    tnt()

    ---@type any[]
    local all = scene.voxels.blocks:all()
    for _, kind in ipairs(all) do
        if kind.hasIcon then kind.static.icon = generateBlockPreview(kind) end
    end
    return all
end
