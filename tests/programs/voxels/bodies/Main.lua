-- Rigid bodies meet the terrain, and volumes that have a body.
local scene = craft.scene()
local voxels = scene.voxels
voxels:resize(vec3(4, 1, 1))
voxels:fill("Solid")
voxels:box(0, 0, 0, 63, 3, 15)

local slab = voxels.blocks:new("Slab")
slab.scripted, slab.geometry = true, TRANSPARENT
function slab.buildModel(_, model)
    model:clear()
    model:addElement { lower = vec3(0, 0, 0), upper = vec3(255, 51, 255) }
end
voxels:set(20, 4, 2, "Slab")

local function drop(x, z, shape, ...)
    local entity = scene:entity()
    entity.position = vec3(x, 8, z)
    local body = entity:add(craft.rigidbody, DYNAMIC, 1)
    entity:add(shape, ...)
    return entity, body
end

local function volumeAt(x, hasBody)
    local entity = scene:entity()
    entity.position = vec3(x, 4, 2)
    entity:add(craft.volume, 1, 1, 1):set(0, 0, 0, "Solid")
    if hasBody then entity:add(craft.rigidbody, STATIC) end
    return entity
end

local function run(seconds)
    for _ = 1, seconds * 60 do scene:update(1 / 60) end
end

local function height(entity) return ("%.1f"):format(entity.y) end

local post = volumeAt(30, true)
volumeAt(40, false)
local balls = {}
for index, x in ipairs { 10.5, 20.5, 30.5, 40.5 } do balls[index] = drop(x, 2.5, craft.shape.sphere, 0.3) end
local raft = drop(50, 2, craft.volume, 3, 1, 3)
for x = 0, 2 do raft:get(craft.volume):set(x, 0, 1, "Solid") end
run(4)
print(height(balls[1]), height(balls[2]), height(balls[3]), height(balls[4]), height(raft))

voxels:set(10, 3, 2, 0)
run(2)
print("dug", height(balls[1]))

-- The seams between blocks must not catch a box.
local sled, body = drop(2, 10, craft.shape.box, vec3(1, 1, 1))
body.friction, sled.y, body.linearVelocity = 0, 4.5, vec3(10, 0, 0)
run(5)
print(("%.0f"):format(sled.x), height(sled), ("%.1f"):format(body.linearVelocity.x))

local hit = scene.physics:raycast(vec3(60.5, 100, 14.5), vec3(0, -1, 0), 1000)
print(("%.2f"):format(hit.point.y), hit.normal.y)
print(scene.physics:spherecast(vec3(25, 4.5, 2.5), vec3(1, 0, 0), 10, 0.2).entity == post)
