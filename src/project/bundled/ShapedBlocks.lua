-- The blocks of the Block Library that are not cubes. A block is 255 units across.

local MAX_PUSH = 5
local SIDES = { [EAST] = { 1, 0 }, [SOUTH] = { 0, 1 }, [WEST] = { -1, 0 }, [NORTH] = { 0, -1 } }

---@param model table
---@param corners number[]
---@param picture string?
local function addBox(model, corners, picture)
    local lower, upper = vec3(table.unpack(corners, 1, 3)), vec3(table.unpack(corners, 4, 6))
    model:addElement { lower = lower, upper = upper, textures = picture }
end

---@param name string
---@param picture string
---@return any
local function newShaped(name, picture)
    local kind = scene.voxels.blocks:new(name)
    kind.setTexture(ALL, picture)
    kind.scripted, kind.geometry = true, TRANSPARENT
    return kind
end

---The side that is towards someone who looks this way.
---@param heading vec3
---@return integer
local function sideFacing(heading)
    return craft.block.static.directionToFace(vec3(heading.x, 0, heading.z))
end

---A type whose front is one of the four sides. `shape` adds its boxes, as they are when that is the east.
---@param name string
---@param picture string
---@param shape fun(block: any, model: table)
---@return any
local function newTurning(name, picture, shape)
    local kind = newShaped(name, picture)
    kind.state:addRange("facing", EAST, NORTH, EAST)

    ---@param heading vec3
    function kind:placed(_, _, heading)
        self:set("facing", sideFacing(heading))
    end

    ---@param model table
    function kind:buildModel(model)
        model:clear()
        shape(self, model)
        model:rotateY(self:get("facing"))
    end
    return kind
end

---@return any
function signBlock()
    local sign = newTurning("Sign", "Blocks:Wood", function(block, model)
        if block:get("wall") then return addBox(model, { 0, 56, 8, 20, 200, 247 }) end
        addBox(model, { 136, 112, 8, 156, 255, 247 })
        addBox(model, { 119, 0, 119, 136, 240, 136 })
    end)
    sign.state:addFlag("wall", false)

    ---@param normal vec3
    ---@param heading vec3
    function sign:placed(_, normal, heading)
        self:set("wall", normal.y == 0, "facing", sideFacing(normal.y == 0 and -normal or heading))
    end
    return sign
end

---@param name string
---@param picture string
---@return any
function stairsBlock(name, picture)
    return newTurning(name, picture, function(_, model)
        addBox(model, { 0, 0, 0, 255, 128, 255 })
        addBox(model, { 0, 128, 0, 128, 255, 255 })
    end)
end

---A post, with rails to the blocks beside it.
---@param name string
---@param picture string
---@return any
function fence(name, picture)
    local kind = newShaped(name, picture)
    kind.state:addRange("rails", 0, 15, 0)

    function kind:created()
        self:schedule(0)
        for _, step in pairs(SIDES) do self.voxels:updateBlock(self.x + step[1], self.y, self.z + step[2], 0) end
    end
    kind.destroyed = kind.created

    function kind:blockUpdate()
        local rails = 0
        for side, step in pairs(SIDES) do
            local id = self.voxels:get(self.x + step[1], self.y, self.z + step[2], BLOCK_ID)
            if id and id ~= 0 then rails = rails | 1 << side end
        end
        self:set("rails", rails)
    end

    ---@param model table
    function kind:buildModel(model)
        model:clear()
        -- Each turn carries the rails so far one side further round.
        for side = NORTH, EAST, -1 do
            model:rotateY(1)
            for height = 80, self:get("rails") >> side & 1 == 1 and 176 or 0, 96 do
                addBox(model, { 160, height, 112, 255, height + 48, 143 })
            end
        end
        addBox(model, { 96, 0, 96, 160, 255, 160 })
    end
    return kind
end

---@param block any
---@param distance integer
---@return vec3
local function ahead(block, distance)
    return vec3(block:xyz()) + craft.block.static.faceToDirection(block:get("facing")) * distance
end

---Moves the row of blocks in front of a piston on by one, if there is room.
---@param block any
---@return boolean
local function push(block)
    for distance = 1, MAX_PUSH + 1 do
        local other = block.voxels:get(ahead(block, distance))
        if not (other and other.class.canPush) or other:get("on") then return false end
        if other.id == 0 then
            for place = distance, 2, -1 do
                local id, state = block.voxels:get(ahead(block, place - 1), BLOCK_ID, BLOCK_STATE)
                block.voxels:set(ahead(block, place), BLOCK_ID, id, BLOCK_STATE, state)
            end
            return true
        end
    end
    return false
end

---@return any
function piston()
    local head = newTurning("Pusher", "Blocks:Wood", function(_, model)
        addBox(model, { 192, 0, 0, 255, 255, 255 })
        addBox(model, { 0, 96, 96, 192, 160, 160 })
    end)
    head.static.canDig, head.static.canPlace, head.static.canPush, head.static.hasIcon = false, false, false, false

    local base = newTurning("Piston", "Blocks:Stone", function(block, model)
        addBox(model, { 0, 0, 0, 192, 255, 255 })
        addBox(model, block:get("on") and { 192, 96, 96, 255, 160, 160 } or { 192, 0, 0, 255, 255, 255 }, "Blocks:Wood")
    end)
    base.state:addFlag("on", false)

    function base:destroyed()
        if self:get("on") then self.voxels:set(ahead(self, 1), 0) end
    end

    function base:interact()
        if self:get("on") then
            self:destroyed()
            self:set("on", false)
        elseif push(self) then
            self.voxels:set(ahead(self, 1), BLOCK_ID, head.id, "facing", self:get("facing"))
            self:set("on", true)
        end
    end
    return base
end
