-- Block types as classes, and their blocks as objects. components.lua takes the functions at the end.

---@type table<string, any>
local private = ...

-- Held here, since a program may take any global name for its own use.
local error, ipairs, pairs, rawget, rawset, select = error, ipairs, pairs, rawget, rawset, select
local setmetatable, type, vec3, floor, lower = setmetatable, type, vec3, math.floor, string.lower
local links, move = private.links, table.move

local SETTINGS = { geometry = true, renderPass = true, tinted = true, scripted = true, dynamic = true }
-- Fields of a block that are read from its place.
local KEYS = { id = true, type = true, name = true, state = true, color = true }

-- What every block can do.
local Block = {}

---@return integer, integer, integer
function Block:xyz()
    return self.x, self.y, self.z
end

---@param ... any
---@return any ...
function Block:get(...)
    return private.get_block(self.voxels, self.x, self.y, self.z, ...)
end

---@param ... any
function Block:set(...)
    private.set_block(self.voxels, self.x, self.y, self.z, ...)
end

---@param ticks number
function Block:schedule(ticks)
    self.voxels:updateBlock(self.x, self.y, self.z, ticks)
end

function Block:destroy()
    self:set(0)
end

local defaults = {}
---@diagnostic disable-next-line: missing-fields
craft.block = setmetatable({ static = defaults }, {
    __index = function(_, key)
        if defaults[key] ~= nil then return defaults[key] end
        return Block[key]
    end,
    __newindex = Block,
})

---@class BlockType
---@field class table What the program sees.
---@field methods table
---@field of_blocks table The metatable of its blocks.
---@field is_dynamic boolean?

---@param scene userdata
---@param id integer
---@param name string
---@return BlockType
local function new_type(scene, id, name)
    local methods, static = setmetatable({}, { __index = Block }), setmetatable({}, { __index = defaults })
    ---@type table<string, any>
    local class = { id = id, name = name, static = static, state = {} }
    local kind = { class = class, methods = methods, of_blocks = { __name = "craft.block" } }

    for key, set in pairs { setTexture = private.set_block_texture, setColor = private.set_block_color } do
        ---Codea's are called with a dot. A colon works too.
        ---@param ... any
        class[key] = function(...) set(scene, id, select(... == class and 2 or 1, ...)) end
    end

    ---@param flag string
    ---@param is_on boolean?
    function class.state.addFlag(_, flag, is_on)
        private.add_block_field(scene, id, flag, true, 0, 1, is_on and 1 or 0)
    end

    ---@param range string
    ---@param min integer
    ---@param max integer
    ---@param first integer?
    function class.state.addRange(_, range, min, max, first)
        private.add_block_field(scene, id, range, false, min, max, first)
    end

    ---@param block table
    ---@param key any
    ---@return any
    function kind.of_blocks.__index(block, key)
        if KEYS[key] then return Block.get(block, key) end
        return methods[key]
    end

    ---@param block table
    ---@param key any
    ---@param value any
    function kind.of_blocks.__newindex(block, key, value)
        if KEYS[key] then Block.set(block, key, value) else rawset(block, key, value) end
    end

    setmetatable(class, {
        __name = "craft.block",
        __index = function(_, key)
            if SETTINGS[key] then return private.block_setting(scene, id, key) end
            if static[key] ~= nil then return static[key] end
            return methods[key]
        end,
        __newindex = function(_, key, value)
            if SETTINGS[key] then private.change_block_setting(scene, id, key, value) else methods[key] = value end
            if key == "dynamic" then kind.is_dynamic = value and true end
        end,
    })
    return kind
end

---@param scene userdata
---@return table blocks What the program sees.
---@return table<integer, BlockType> by_id
local function types_of(scene)
    local own = links(scene)
    if own.blocks then return own.blocks, own.types end
    local blocks, by_id, by_name = {}, {}, {}

    ---@param id integer
    ---@param name string
    ---@return table
    local function add(id, name)
        by_id[id] = new_type(scene, id, name)
        by_name[lower(name)] = by_id[id].class
        return by_id[id].class
    end
    by_name.air = add(0, "Empty")
    add(1, "Solid")

    ---@param name string
    ---@return table
    function blocks.new(_, name)
        if type(name) ~= "string" then error("a block type needs a name, as in blocks:new(\"Stone\")", 2) end
        return add(private.add_block_type(scene, name), name)
    end

    ---@return table[]
    function blocks.all()
        local all = {}
        for id = 0, #by_id do all[id + 1] = by_id[id].class end
        return all
    end

    ---@param name string|integer Or an id.
    ---@return table?
    function blocks.get(_, name)
        if type(name) == "string" then return by_name[lower(name)] end
        return by_id[name] and by_id[name].class
    end

    function blocks.addAssetPack() end
    blocks.addAsset = blocks.addAssetPack

    own.blocks, own.types = setmetatable(blocks, {
        __name = "craft.blocks",
        __index = blocks.get,
    }), by_id
    return blocks, by_id
end

---What `buildModel` is given. It starts as a cube.
---@param scene userdata
---@return table model
---@return any[] items Nine for each element: its corners, its turns, and a tile or false for each face.
local function new_model(scene)
    local model, items = {}, {}

    function model.clear()
        move({}, 1, #items, 1, items)
    end

    ---@param element { lower: vec3?, upper: vec3?, textures: any }
    function model.addElement(_, element)
        ---@type any[]
        local added = { element.lower or vec3(0, 0, 0), element.upper or vec3(255, 255, 255), 0 }
        for face = 0, 5 do
            local texture = element.textures
            if type(texture) == "table" then texture = texture[face] end
            added[face + 4] = texture ~= nil and private.block_tile(scene, texture)
        end
        move(added, 1, #added, #items + 1, items)
    end

    ---@param turns integer Quarters.
    function model.rotateY(_, turns)
        for index = 3, #items, 9 do items[index] = items[index] + floor(turns) end
    end

    model:addElement {}
    return model, items
end

---@param x integer
---@param y integer
---@param z integer
---@return integer
local function key_of(x, y, z)
    return x << 40 | z << 20 | y
end

---@param block table
---@param name string
---@param ... any
local function call(block, name, ...)
    local method = block[name]
    if type(method) == "function" then method(block, ...) end
end

---Lets a volume or the terrain call its blocks' methods.
---@param owner userdata
---@param entity any The one that has its blocks.
local function attach(owner, entity)
    local scene = links(entity).scene
    local _, types = types_of(scene)
    -- By place. `dying` keeps a block that empties its own place from being destroyed again.
    local dynamic, dying, on = {}, {}, {}

    ---@param x integer
    ---@param y integer
    ---@param z integer
    ---@param id integer
    ---@return table
    function on.instance(x, y, z, id)
        local kind, key = types[id] or types[1], key_of(x, y, z)
        if dynamic[key] then return dynamic[key] end
        local block = { x = x, y = y, z = z, voxels = owner, class = kind.class }
        if kind.is_dynamic then
            block.entity, dynamic[key] = scene:entity(), block
            block.entity.parent, block.entity.position = entity, vec3(x, y, z)
        end
        return setmetatable(block, kind.of_blocks)
    end

    ---@param key integer
    local function release(key)
        local own_entity = dynamic[key] and rawget(dynamic[key], "entity")
        dynamic[key], dying[key] = nil, nil
        if own_entity then own_entity:destroy() end
    end

    ---@param ... integer The place and the id.
    function on.created(...)
        release(key_of(...))
        call(on.instance(...), "created")
    end

    ---A dynamic block's fields are not saved, so one with no `load` is created anew.
    ---@param ... integer
    function on.load(...)
        local block = on.instance(...)
        call(block, dynamic[key_of(...)] and not block.load and "created" or "load")
    end

    ---@param ... integer
    function on.destroyed(...)
        local key = key_of(...)
        if dying[key] then return end
        dying[key] = true
        call(on.instance(...), "destroyed")
        release(key)
    end

    ---@param x integer
    ---@param y integer
    ---@param z integer
    ---@param id integer
    ---@param ticks integer
    function on.blockUpdate(x, y, z, id, ticks)
        call(on.instance(x, y, z, id), "blockUpdate", ticks)
    end

    ---@param x integer
    ---@param y integer
    ---@param z integer
    ---@param id integer
    ---@param state integer
    function on.buildModel(x, y, z, id, state)
        if not types[id].methods.buildModel then return end
        local model, items = new_model(scene)
        call(on.instance(x, y, z, id), "buildModel", model)
        private.set_block_model(scene, id, state, items)
    end

    ---@param x integer
    ---@param y integer
    ---@param z integer
    ---@param id integer
    ---@param name string
    ---@return any
    function on.read(x, y, z, id, name)
        return on.instance(x, y, z, id)[name]
    end

    ---@param x integer
    ---@param y integer
    ---@param z integer
    ---@param name string
    ---@param value any
    function on.write(x, y, z, _, name, value)
        local block = dynamic[key_of(x, y, z)]
        if block then block[name] = value end
    end

    ---@param x1 integer
    ---@param z1 integer
    ---@param x2 integer
    ---@param z2 integer
    function on.forget(x1, z1, x2, z2)
        for key in pairs(dynamic) do
            local x, z = key >> 40, key >> 20 & 0xfffff
            if x >= x1 and x <= x2 and z >= z1 and z <= z2 then release(key) end
        end
    end

    ---@param seconds number
    function on.update(seconds)
        private.update_blocks(owner, seconds)
        -- An update may add blocks, which `pairs` does not allow.
        local keys
        for key in pairs(dynamic) do
            keys = keys or {}
            keys[#keys + 1] = key
        end
        if not keys then return end
        for _, key in ipairs(keys) do
            if dynamic[key] then call(dynamic[key], "update", seconds) end
        end
    end

    ---@param event string
    ---@param ... any
    ---@return any
    links(owner).notify = function(event, ...) return on[event](...) end
end

private.block_types, private.attach_blocks = types_of, attach
