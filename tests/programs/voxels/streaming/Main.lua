-- Chunks come and go with the viewer. Every line is the same with threads and without.
local GENERATOR = [[
    made = 0
    function make(chunk)
        made = made + 1
        local corner = chunk.entity.position
        local ground = craft.noise.select()
        ground:setSource(0, craft.noise.const(0))
        ground:setSource(1, craft.noise.const(chunk:blockID("Clay")))
        ground:setSource(2, craft.noise.gradient())
        ground:setBounds(0.75, 1)
        chunk:setWithNoise(ground)
        chunk:set(0, 9, 0, BLOCK_ID, 1, BLOCK_STATE, math.random(1 << 30))
        chunk:set(1, 9, 0, "Seed")
        if corner.x == 8 and corner.z == 0 then print("generated", made, scene, io.open("/etc/passwd") == nil) end
    end
]]

scene = craft.scene()
local voxels, seeds = scene.voxels, 0
voxels.blocks:new("Clay")
local seed = voxels.blocks:new("Seed")
seed.scripted = true
function seed.created() seeds = seeds + 1 end

voxels:resize(vec3(40, 1, 3), vec3(8, 16, 8))
voxels.visibleRadius = 2
voxels:generate(GENERATOR, "make")

local function settle(x)
    local updates = 0
    voxels.coordinates = vec3(x, 0, 4)
    while voxels.generatingChunks + voxels.meshingChunks > 0 do
        scene:update(1 / 60)
        updates = updates + 1
    end
    print(updates, "updates", voxels.visibleChunks, "visible", seeds, "seeds")
end

print(voxels:get(0, 0, 0, BLOCK_ID), voxels:isRegionLoaded(0, 0, 0, 1, 1, 1), voxels.generatingChunks)
settle(4)
print(voxels:get(3, 4, 3, BLOCK_NAME), voxels:get(3, 5, 3, BLOCK_NAME))
local chance = voxels:get(8, 9, 0, BLOCK_STATE)
print(chance ~= voxels:get(0, 9, 0, BLOCK_STATE))
voxels:set(2, 2, 2, 0)
-- A change far from the viewer waits for its chunk.
voxels:set(300, 12, 2, "Clay")
print(voxels:get(300, 0, 2, BLOCK_NAME))

settle(200)
print(voxels:isRegionLoaded(0, 0, 0, 1, 1, 1), voxels:get(2, 2, 2, BLOCK_ID))
settle(4)
print(voxels:get(2, 2, 2, BLOCK_NAME), voxels:get(8, 9, 0, BLOCK_STATE) == chance)
settle(300)
print(voxels:get(300, 12, 2, BLOCK_NAME))
