-- Scenes, and the components of their entities. This is in Lua so that a component's methods are called from Lua.

---@type table<string, function>
local private = ...

-- Held here, since a program may take any global name for its own use.
local craft, error, getmetatable, ipairs, setmetatable, type = craft, error, getmetatable, ipairs, setmetatable, type
local globals, links, takes_part, vec3, DIRECTIONAL = _G, private.links, private.takes_part, vec3, DIRECTIONAL
local material, select, typeof = craft.material, select, typeof

local STEP = 1 / 60

---@class Script One of the program's own classes as a component.
---@field entity userdata
---@field links table The entity's.
---@field component table
---@field kind table

---@type table<table, { add: function, remove: function }>
local builtins = {}

---@param owner table
---@param name string
---@param remove function
local function declare(owner, name, remove)
    owner[name] = {}
    builtins[owner[name]] = { add = private["add_" .. name], remove = remove }
end

---@diagnostic disable-next-line: missing-fields
craft.shape = {}
for _, name in ipairs { "box", "sphere", "capsule", "model" } do
    declare(craft.shape, name, function(_, shape) private.remove_shape(shape) end)
end
for _, name in ipairs { "renderer", "camera", "light", "rigidbody" } do
    declare(craft, name, private["remove_" .. name])
end
local Renderer, Camera, Light = craft.renderer, craft.camera, craft.light

-- Stands for the terrain among its entity's components.
local Terrain = {}

---Lets the blocks of a volume or the terrain take part in the scene's updates.
---@param owner userdata
---@param entity userdata
---@param kind table
local function enlist(owner, entity, kind)
    private.attach_blocks(owner, entity)
    local owners = links(links(entity).scene).block_owners
    owners[#owners + 1] = { entity = entity, links = links(entity), component = owner, kind = kind }
end

declare(craft, "volume", function(entity, volume)
    volume:clear()
    private.remove_volume(entity)
end)
local Volume = craft.volume

local bare_volume = { add = private.add_volume }

---@param entity any
---@param ... any A size, or an asset.
---@return userdata
builtins[Volume].add = function(entity, ...)
    local is_asset = select("#", ...) == 1 and typeof(...) ~= "vec3"
    entity:remove(Volume)
    local volume = is_asset and bare_volume.add(entity) or bare_volume.add(entity, ...)
    enlist(volume, entity, Volume)
    if is_asset then volume:load(...) end
    return volume
end

---@param entity userdata
---@param kind any
---@return table
local function links_for(entity, kind)
    private.check_entity(entity)
    if type(kind) ~= "table" then
        error("expected a kind of component, such as craft.light, or a class, got " .. type(kind), 3)
    end
    return links(entity)
end

---@param entity userdata
---@param kind table
---@param ... any
---@return any
local function add(entity, kind, ...)
    local own, builtin = links_for(entity, kind), builtins[kind]
    if not builtin then
        local component = kind(entity, ...)
        local scripts = links(own.scene).scripts
        own[kind] = component
        scripts[#scripts + 1] = { entity = entity, links = own, component = component, kind = kind }
        return component
    end
    local component = builtin.add(entity, ...)
    own[kind], links(component).entity = component, entity
    if kind == Renderer and ... then component.model = ... end
    return component
end

---@param entity userdata
---@param kind table
---@return any
local function get(entity, kind)
    local component = links_for(entity, kind)[kind]
    -- Setting an entity's model or material gives it a renderer.
    return component or kind == Renderer and private.has_renderer(entity) and add(entity, kind) or nil
end

---@param entity userdata
---@param kind table Or an object of that class.
local function remove(entity, kind)
    local class = getmetatable(kind)
    if class and links_for(entity, kind)[class] == kind then kind = class end
    local own, component = links_for(entity, kind), get(entity, kind)
    if component and builtins[kind] then builtins[kind].remove(entity, component) end
    own[kind] = nil
end

---@param scene userdata
---@return any
local function new_entity(scene)
    local entity, slot = private.entity(scene)
    links(scene).entities[slot], links(entity).scene = entity, scene
    return entity
end

---Lets go of the entities that were destroyed.
---@param scene userdata
local function sweep(scene)
    local entities = links(scene).entities
    for _, slot in ipairs(private.sweep(scene)) do
        links(entities[slot]).is_gone, entities[slot] = true, nil
    end
end

---@param script Script
---@return boolean
local function is_attached(script)
    return script.links[script.kind] == script.component and not script.links.is_gone
end

---@param scripts Script[]
---@return Script[]
local function attached(scripts)
    local kept = {}
    for _, script in ipairs(scripts) do
        if is_attached(script) then kept[#kept + 1] = script end
    end
    return kept
end

---Calls a method of each active component that has it, and forgets those that were removed.
---@param own table The scene's links.
---@param name string
---@param seconds number
local function call_scripts(own, name, seconds)
    local scripts, has_gaps = own.scripts, false
    for index = 1, #scripts do
        local script = scripts[index]
        local method = script.component[name]
        if not is_attached(script) then
            has_gaps = true
        elseif type(method) == "function" and takes_part(script.entity) then
            method(script.component, seconds)
        end
    end
    if has_gaps then own.scripts = attached(own.scripts) end
end

---@param own table The scene's links.
---@param seconds number
local function update_blocks(own, seconds)
    local owners, has_gaps = own.block_owners, false
    for index = 1, #owners do
        local owner = owners[index]
        if not is_attached(owner) then
            has_gaps = true
        elseif takes_part(owner.entity) then
            links(owner.component).notify("update", seconds)
        end
    end
    if has_gaps then own.block_owners = attached(own.block_owners) end
end

---@param scene userdata
---@return userdata
local function open_terrain(scene)
    local own = links(scene)
    if not own.terrain then
        local entity = new_entity(scene)
        own.terrain = private.new_terrain(entity)
        links(entity)[Terrain], links(own.terrain).blocks = own.terrain, private.block_types(scene)
        enlist(own.terrain, entity, Terrain)
    end
    return own.terrain
end

---@param scene userdata
---@param seconds number?
local function update(scene, seconds)
    seconds = seconds or globals.DeltaTime
    local steps, own = private.update(scene, seconds), links(scene)
    sweep(scene)
    update_blocks(own, seconds)
    for _ = 1, steps do
        call_scripts(own, "fixedUpdate", STEP)
        private.step(scene)
    end
    call_scripts(own, "update", seconds)
end

---@param scene userdata
local function draw(scene)
    if not private.is_updated(scene) then sweep(scene) end
    private.draw(scene)
end

---@return userdata
local function new_scene()
    local scene, physics, debug, ar = private.new_scene()
    local own = links(scene)
    own.entities, own.scripts, own.physics, own.debug, own.ar = {}, {}, physics, debug, ar
    own.block_owners, own.open_terrain = {}, open_terrain
    own.camera, own.sun, own.sky = new_entity(scene), new_entity(scene), new_entity(scene)
    links(physics).scene = scene
    Camera.main = add(own.camera, Camera)
    add(own.sun, Light, DIRECTIONAL)
    own.sun.eulerAngles = vec3(-45, 45, 0)
    own.sky.model, own.sky.material = private.sky_model(), material("Materials:Skybox")
    return scene
end

local sample = private.new_scene()
local Scene, Entity = getmetatable(sample), getmetatable((private.entity(sample)))
Scene.entity, Scene.update, Scene.draw = new_entity, update, draw
Entity.add, Entity.get, Entity.remove = add, get, remove
craft.scene = setmetatable({}, { __call = new_scene })
