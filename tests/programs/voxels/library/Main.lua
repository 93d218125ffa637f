-- A listing that uses Codea's Block Library and Voxel Player gets moonpad's.
-- luacheck: read globals blocks BasicPlayer
function setup()
    scene = craft.scene()
    local all, voxels = blocks(), scene.voxels
    print(#all, all[3].name, all[3].icon.width, voxels.blocks.Bedrock.canDig, craft.block.faceToDirection(NORTH).z)
    voxels:resize(vec3(2, 1, 2))
    voxels:fill("Grass")
    voxels:box(0, 0, 0, 31, 1, 31)
    voxels:set(25, 2, 25, "Tree Generator")

    voxels:set(2, 2, 2, "name", "Piston", "facing", SOUTH)
    voxels:set(2, 2, 3, "Sand")
    voxels:get(2, 2, 2):interact()
    print(voxels:get(2, 2, 3, BLOCK_NAME), voxels:get(2, 2, 4, BLOCK_NAME))
    voxels:get(2, 2, 2):interact()
    print(voxels:get(2, 2, 3, BLOCK_NAME))

    voxels:fill("Stone")
    voxels:box(10, 2, 12, 20, 2, 20)
    player = scene:entity():add(BasicPlayer, scene.camera:get(craft.camera), 15.5, 3, 10)
    player.viewer.ry = 0
end

local function count(name)
    local total = 0
    scene.voxels:iterateBounds(0, 0, 0, 31, 12, 31, function(_, _, _, id)
        if id == scene.voxels.blocks[name].id then total = total + 1 end
    end)
    return total
end

local frame = 0

function draw()
    frame = frame + 1
    scene:update(DeltaTime)
    if frame < 170 then return end
    print("climbed", ("%.1f"):format(player.entity.y), player.entity.z > 12, player.grounded)
    print("placed", count("Solid"), "dug", 99 - count("Stone"), "grown", count("Wood") > 3)
    scene:draw()
    player:draw()
end
