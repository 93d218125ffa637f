-- The callbacks of scripted and dynamic blocks.
local scene = craft.scene()
local voxels, updates = scene.voxels, 0
voxels:resize(vec3(1, 1, 1))

local function advance(count)
    for _ = 1, count do
        updates = updates + 1
        scene:update(1 / 60)
    end
end

local fuse = voxels.blocks:new("Fuse")
fuse.scripted = true
fuse.state:addRange("left", 0, 2, 2)

function fuse:created()
    print("created", self:xyz())
    self:schedule(3)
end

function fuse:blockUpdate(ticks)
    print("blockUpdate", updates, ticks, self:get("left"))
    if self:get("left") == 0 then return self:destroy() end
    self:set("left", self:get("left") - 1)
    self:schedule(0)
end

function fuse:buildModel()
    print("buildModel", self:get("left"))
end

function fuse:destroyed()
    print("destroyed", self.name)
    self:destroy()
end

voxels:set(1, 2, 3, "Fuse")
advance(8)
print(voxels:get(1, 2, 3, BLOCK_NAME))

local clock = voxels.blocks:new("Clock")
clock.dynamic = true

function clock:created()
    self.seconds = 0
end

function clock:update(seconds)
    self.seconds = self.seconds + seconds
end

local volume = scene:entity():add(craft.volume, 3, 3, 3)
volume.entity.x = 10
volume:set(1, 1, 2, "name", "Clock", "label", "hall")
advance(30)
local block = volume:get(1, 1, 2)
local entity = volume:get(1, 1, 2, BLOCK_ENTITY)
print(block == volume:get(1, 1, 2), block.label, ("%.2f"):format(volume:get(1, 1, 2, "seconds")), entity.worldPosition)
volume:set(1, 1, 2, 0)
advance(30)
print(("%.2f"):format(block.seconds), (pcall(function() return entity.x end)))
