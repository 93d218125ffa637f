-- Hills and trees from a tree of noise modules, as in Codea's Voxel Terrain. terrain.rs sets `speed`.

local GENERATOR = [[
    local noise = craft.noise

    local function join(module, ...)
        for index, source in ipairs { ... } do module:setSource(index - 1, source) end
        return module
    end

    local function below(height, above, under)
        local choice = join(noise.select(), above, under, noise.gradient())
        choice:setBounds(1 - height / 128, 1)
        return choice
    end

    function makeChunk(chunk)
        local function block(name) return noise.const(chunk:blockID(name)) end
        local shape, zero = noise.perlin(), noise.const(0)
        shape.frequency, shape.octaves = 0.2, 3
        local hills = join(noise.scaleOffset(), shape)
        hills.scale = 0.08
        local layers = below(60, below(63, below(64, zero, block("Grass")), block("Dirt")), block("Stone"))
        chunk:setWithNoise(join(noise.displace(), layers, zero, join(noise.chunkCache2D(chunk), hills), zero))
        local x, z = math.random(0, 15), math.random(0, 15)
        for y = 126, 0, -1 do
            if chunk:get(x, y, z, BLOCK_ID) ~= 0 then return chunk:set(x, y + 1, z, "Tree Generator") end
        end
    end
]]

-- luacheck: read globals blocks
function setup()
    scene = craft.scene()
    blocks()
    scene.voxels:resize(vec3(700, 1, 30))
    scene.voxels:generate(GENERATOR, "makeChunk")
    scene.voxels.visibleRadius = 8
    walker, speed = scene:entity(), 0
    walker.position, walker.eulerAngles = vec3(240, 90, 240), vec3(0, 90, 0)
    scene.camera.parent, scene.camera.y = walker, 0.8
    body = walker:add(craft.rigidbody, DYNAMIC, 1)
    body.angularFactor, body.friction, body.sleepingAllowed = vec3(0, 0, 0), 0, false
    walker:add(craft.shape.capsule, 0.4, 1)
end

function draw()
    local velocity = body.linearVelocity
    if speed > 10 then
        walker.y, velocity.y = 90, 0
    elseif speed > 0 and scene.physics:raycast(walker.position - vec3(0, 0.7, 0), vec3(1, 0, 0), 1) then
        velocity.y = 4
    end
    body.linearVelocity = vec3(speed, velocity.y, 0)
    scene.voxels.coordinates = walker.position
    scene:update(DeltaTime)
    scene:draw()
end
