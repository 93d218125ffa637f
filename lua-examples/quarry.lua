-- A world of blocks to walk in and dig. W, A, S and D walk, and Space jumps. Click to take hold of the view: then the
-- mouse looks around, its left button digs and its right button builds. 1 to 4 choose a block, and Esc frees the mouse.

local WORLD_CHUNKS, CHUNK, VIEW_CHUNKS = 12, vec3(16, 48, 16), 4
local WALK_SPEED, JUMP_SPEED, REACH, DEGREES_A_POINT = 5, 6.5, 6, 0.15
local SKY = color(150, 200, 240)
local PALETTE = {
    { name = "Turf", shade = color(105, 170, 65) },
    { name = "Soil", shade = color(150, 105, 65) },
    { name = "Rock", shade = color(135, 138, 145) },
    { name = "Brick", shade = color(190, 85, 65) },
}

-- This runs apart from the program, once for each chunk, so it cannot see the program's variables.
local GENERATOR = [[
    local hills = craft.noise.perlin()
    hills.frequency, hills.octaves = 1 / 48, 3

    function makeChunk(chunk)
        local width, _, depth = chunk:size()
        local corner = chunk.entity.position
        for x = 0, width - 1 do
            for z = 0, depth - 1 do
                local top = math.floor(20.5 + 8 * hills:getValue(corner.x + x, 0.5, corner.z + z))
                for y = 0, top do
                    chunk:set(x, y, z, y == top and "Turf" or y > top - 3 and "Soil" or "Rock")
                end
                if math.random(120) == 1 then chunk:set(x, top + 1, z, "Seed") end
            end
        end
    end
]]

local function speckled(shade)
    local picture = image(8, 8)
    for x = 1, 8 do
        for y = 1, 8 do
            local light = 0.85 + 0.15 * math.random()
            picture:set(x, y, shade.r * light, shade.g * light, shade.b * light)
        end
    end
    return picture
end

local function addBlockType(name, shade)
    local kind = scene.voxels.blocks:new(name)
    kind.setTexture(ALL, speckled(shade))
    return kind
end

-- A scripted block. A tree can reach into other chunks, so it waits until those are there.
local function addSeed()
    local seed = scene.voxels.blocks:new("Seed")
    seed.scripted, seed.geometry = true, EMPTY

    function seed:created()
        self:schedule(0)
    end

    function seed:blockUpdate()
        local x, y, z = self:xyz()
        local voxels = self.voxels
        if not voxels:isRegionLoaded(x - 3, y, z - 3, x + 3, y, z + 3) then return self:schedule(10) end
        voxels:fillStyle(UNION)
        voxels:fill("Leaves")
        voxels:sphere(x, y + 5, z, 2.5)
        voxels:fillStyle(REPLACE)
        voxels:fill("Trunk")
        voxels:line(x, y, z, x, y + 4, z)
    end
end

local function addPlayer(place)
    player = scene:entity()
    player.position = place
    body = player:add(craft.rigidbody, DYNAMIC, 1)
    body.angularFactor, body.friction, body.sleepingAllowed = vec3(0, 0, 0), 0, false
    player:add(craft.shape.capsule, 0.35, 1.1)
    scene.camera.parent, scene.camera.position = player, vec3(0, 0.7, 0)
    scene.camera:get(craft.camera).fieldOfView = 70
end

function setup()
    scene = craft.scene()
    scene.physics.gravity = vec3(0, -16, 0)
    scene.ambientColor, scene.sun:get(craft.light).intensity = color(175), 0.6
    scene.sky.active, scene.camera:get(craft.camera).clearColor = false, SKY
    -- Fog hides the edge of what is drawn.
    scene.fogEnabled, scene.fogColor = true, SKY
    scene.fogNear, scene.fogFar = (VIEW_CHUNKS - 2) * CHUNK.x, VIEW_CHUNKS * CHUNK.x

    for _, entry in ipairs(PALETTE) do addBlockType(entry.name, entry.shade) end
    addBlockType("Trunk", color(110, 80, 50))
    addBlockType("Leaves", color(50, 130, 60))
    addSeed()

    scene.voxels:resize(vec3(WORLD_CHUNKS, 1, WORLD_CHUNKS), CHUNK)
    scene.voxels.visibleRadius = VIEW_CHUNKS
    scene.voxels:generate(GENERATOR, "makeChunk")

    start = vec3(WORLD_CHUNKS * CHUNK.x / 2 + 0.5, 32, WORLD_CHUNKS * CHUNK.z / 2 + 0.5)
    addPlayer(start)
    pitch, yaw, chosen, dug, built = 15, 0, 4, 0, 0
end

local function axis(less, more)
    return (key.pressing(more) and 1 or 0) - (key.pressing(less) and 1 or 0)
end

local function walk()
    -- An entity's x axis points to the left of what its camera sees.
    local heading = quat.eulerAngles(0, yaw, 0) * vec3(axis(key.d, key.a), 0, axis(key.s, key.w))
    local velocity = heading:len() > 0 and heading:normalize() * WALK_SPEED or heading
    local isStanding = scene.physics:spherecast(player.position, vec3(0, -1, 0), 0.65, 0.3)
    velocity.y = isStanding and key.pressing(key.space) and JUMP_SPEED or body.linearVelocity.y
    body.linearVelocity = velocity
    if player.y < -20 then player.position, body.linearVelocity = start, vec3(0, 0, 0) end
end

-- The block in the middle of the view, and the face of it that shows.
local function aim()
    local target, side
    scene.voxels:raycast(scene.camera.worldPosition, scene.camera.forward, REACH, function(at, id, face)
        if id and id ~= 0 then target, side = at, face end
        return target ~= nil
    end)
    return target, side
end

local function isInPlayer(at)
    local gap = at + vec3(0.5, 0.5, 0.5) - player.position
    return math.abs(gap.x) < 0.85 and math.abs(gap.z) < 0.85 and math.abs(gap.y) < 1.35
end

local function useMouse()
    if not viewer.pointerLocked then
        viewer.pointerLocked = mouse.left.pressed
        return
    end
    yaw = yaw - mouse.dx * DEGREES_A_POINT
    pitch = math.max(-89, math.min(pitch - mouse.dy * DEGREES_A_POINT, 89))

    local target, side = aim()
    if not target then return end
    scene.debug:bounds(bounds(target - vec3(0.01, 0.01, 0.01), target + vec3(1.01, 1.01, 1.01)), color(255))
    if mouse.left.pressed and target.y > 0 then
        scene.voxels:set(target, "Empty")
        dug = dug + 1
    elseif mouse.right.pressed and not isInPlayer(target + side) then
        scene.voxels:set(target + side, PALETTE[chosen].name)
        built = built + 1
    end
end

local function drawOverlay()
    stroke(255)
    for index, entry in ipairs(PALETTE) do
        fill(entry.shade)
        strokeWidth(index == chosen and 4 or 0)
        rect(WIDTH / 2 + (index - 3) * 56 + 4, 20, 48, 48)
    end
    fill(255)
    noStroke()
    ellipse(WIDTH / 2, HEIGHT / 2, 6)
    local hint = viewer.pointerLocked and "Left digs, right builds, 1 to 4 choose" or "Click to look around"
    text(hint .. ". W, A, S and D walk; Space jumps.", WIDTH / 2, HEIGHT - 30)
end

function draw()
    for index = 1, #PALETTE do
        if key.wasPressed(key["num" .. index]) then chosen = index end
    end
    useMouse()
    walk()
    scene.camera.eulerAngles = vec3(pitch, yaw, 0)
    scene.voxels.coordinates = player.position
    scene:update(DeltaTime)
    scene:draw()
    drawOverlay()
end
