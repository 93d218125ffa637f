-- The blocks of the Block Library that do something when they are tapped or left alone.

local BLAST_RADIUS = 10
local TICKS_TO_GROW = 60

---A number that is always the same for a place, so that the program's own `math.random` is left alone.
---@param block any
---@return integer
local function hashOf(block)
    return (block.x * 73856093 ~ block.y * 19349663 ~ block.z * 83492791) * 2654435761 >> 20 & 0xffffff
end

---@param parent craft.entity
---@param size vec3
---@param shade color
---@return craft.entity
local function addPart(parent, size, shade)
    local part = parent.scene:entity()
    part.parent, part.model = parent, craft.model.cube(size, size / 2)
    part.material = craft.material("Materials:Specular")
    part.material.diffuse = shade
    return part
end

---@return any
function chest()
    ---@type any
    local kind = scene.voxels.blocks:new("Chest")
    kind.dynamic, kind.geometry = true, TRANSPARENT

    function kind:created()
        self.base = addPart(self.entity, vec3(0.8, 0.55, 0.8), color(140, 86, 38))
        self.top = addPart(self.entity, vec3(0.8, 0.2, 0.8), color(84, 54, 28))
        self.base.position, self.top.position, self.angle = vec3(0.1, 0, 0.1), vec3(0.1, 0.55, 0.1), 0
    end

    function kind:interact()
        self.open = not self.open
    end

    ---@param seconds number
    function kind:update(seconds)
        self.angle = math.max(0, math.min(self.angle + (self.open and 240 or -240) * seconds, 90))
        self.top.eulerAngles = vec3(0, 0, self.angle)
    end
    return kind
end

---@return any
function soundb()
    ---@type any
    local kind = scene.voxels.blocks:new("Sound")
    kind.scripted, kind.tinted = true, true

    function kind:created()
        self:set(BLOCK_STATE, (hashOf(self) | 0x808080) << 8 | 255)
    end

    function kind:interact()
        sound(SOUND_RANDOM, hashOf(self))
    end
    return kind
end

---@return any
function tnt()
    ---@type any
    local kind = scene.voxels.blocks:new("TNT")
    kind.scripted = true
    kind.setColor(ALL, color(205, 60, 50))

    function kind:interact()
        self.voxels:fillStyle(REPLACE)
        self.voxels:fill(0)
        self.voxels:sphere(self.x, self.y, self.z, BLAST_RADIUS)
        sound(SOUND_EXPLODE, 4)
    end
    return kind
end

---@param voxels craft.voxels
---@param foot vec3
---@param height integer
local function growTree(voxels, foot, height)
    local crown, radius = foot + vec3(0, height, 0), height // 2
    voxels:iterateBounds(crown - vec3(1, 1, 1) * radius, crown + vec3(1, 1, 1) * radius, function(x, y, z, id)
        if id == 0 and crown:dist(vec3(x, y, z)) <= radius + 0.3 then voxels:set(x, y, z, "Leaves") end
    end)
    for rise = 0, height do voxels:set(foot + vec3(0, rise, 0), "Wood") end
end

---An unseen seed, which becomes a tree once the chunks around it are there.
---@return any
function treeGenerator()
    ---@type any
    local kind = scene.voxels.blocks:new("Tree Generator")
    kind.scripted, kind.geometry = true, EMPTY
    kind.static.canDig, kind.static.canPlace, kind.static.hasIcon = false, false, false

    function kind:created()
        self:schedule(TICKS_TO_GROW)
    end

    function kind:blockUpdate()
        local foot, reach = vec3(self:xyz()), vec3(3, 0, 3)
        if not self.voxels:isRegionLoaded(foot - reach, foot + reach) then return self:schedule(TICKS_TO_GROW) end
        self:destroy()
        local soil = self.voxels:get(foot - vec3(0, 1, 0), BLOCK_NAME)
        if soil == "Grass" or soil == "Dirt" then growTree(self.voxels, foot, 4 + hashOf(self) % 4) end
    end
    return kind
end
