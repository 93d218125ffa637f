-- What the attack passes as arguments.

local pcall, setmetatable, getmetatable, type, rawget = pcall, setmetatable, getmetatable, type, rawget
local huge, pack, rep, unpack, yield = math.huge, table.pack, string.rep, table.unpack, coroutine.yield

assert(not _G.Values, "the attack must not replace itself through require or dofile")
local Values = {}
_G.Values = Values

-- The attack also calls math.randomseed, so it needs a generator of its own.
local state = math.random(1, 1 << 62)
local function random(count)
    state = state * 6364136223846793005 + 1442695040888963407
    return (state >> 33) % count + 1
end
local function pick(list) return list[random(#list)] end
Values.random, Values.pick = random, pick

local ORDINARY = { 0, 1, 2, 3, 4, 10, 16, 64, 255, 0.5, 1.5 }
local NUMBERS = {
    0 / 0, huge, -huge, 1e308, -1e308, 3e38, 1e19, 1e9, -1e9, 1e-38, 5e-324, -0.0, -1, 65536, 100000,
    2 ^ 31, 1 << 32, math.maxinteger, math.mininteger,
}
local STRINGS = {
    "", " ", "a", "x", "1", "w", "*a", "%", "%s%n", "[", "(.-)(.-)%1", "\0", "a\0b", "\255\254", "é😀\n\u{202e}",
    rep("w ", 5000), rep("[", 5000), "..", "../escaped", "Project:../escaped", "Documents:../../escaped", ":", "a:b:c",
    "Project:Dot", "Project:Tone", "Project:Broken", "Documents:Saved", "Planet Cute:Star", "Game Sounds One:Pop 1",
    "Basic:Invert", "Main", "hit", "data", "encode", "decode", "position", "__index", "__gc", "return 1", "\27Lua",
    "void main() {}", "Helvetica",
}

--- Set by the attack: calls back into the API.
Values.reenter = nil

--- Fails only under the attack's own pcall: anywhere else an error rightly ends the program.
local function callback(...)
    Values.reenter()
    if Values.guarded and random(4) == 1 then pick({ error, yield })(Values.any()) end
    return pick({ Values.any, function(...) return ... end })(...)
end

local EVENTS = {
    "__index", "__newindex", "__call", "__len", "__eq", "__lt", "__add", "__sub", "__mul", "__concat", "__tostring",
    "__pairs", "__gc", "__close", "__name", "__tojson",
}
local function treacherous()
    local meta = {}
    for index = 1, #EVENTS do meta[EVENTS[index]] = random(3) > 1 and callback or nil end
    return meta
end

local function square() return vec2(0, 0), vec2(40, 0), vec2(40, 40), vec2(0, 40) end
local function ball() return physics.body(CIRCLE, 20) end
local function triangles()
    local made = mesh()
    made:addRect(10, 10, 20, 20)
    return made
end

local scene
--- Now and then in a new scene, since the attack ruins each.
local function entity()
    if not scene or random(8) == 1 then scene = craft.scene() end
    local made = scene:entity()
    made.model, made.z = craft.model.cube(), 4
    return made
end
local function solid()
    local made = entity()
    return made:add(craft.rigidbody, pick({ STATIC, KINEMATIC, DYNAMIC })), made:add(craft.shape.box)
end
--- The methods of a scripted block call back in.
local function terrain()
    local voxels = entity().scene.voxels
    if not voxels.blocks.Lively then
        local kind = voxels.blocks:new("Lively")
        kind[pick({ "scripted", "dynamic" })] = true
        kind.state:addRange("x", 0, 3, 0)
        for _, name in ipairs({ "created", "destroyed", "load", "update", "blockUpdate" }) do kind[name] = callback end
        function kind.buildModel(_, model)
            model:addElement({ lower = vec3(Values.number(), 0, 0), upper = vec3(9, Values.number(), 9) })
            model:rotateY(random(4))
        end
        voxels:resize(vec3(2, 1, 2), vec3(pick({ 5, 16 }), 16, 16))
        voxels:box(0, 0, 0, 8, 1, 8)
    end
    return voxels
end
local function volume()
    terrain()
    local made = scene:entity():add(craft.volume, 4, 4, 4)
    made:set(1, 1, 1, "solid")
    if random(2) == 1 then made.entity:add(craft.rigidbody, pick({ STATIC, KINEMATIC, DYNAMIC })) end
    return made
end
local function customShader()
    return craft.shader({ properties = { tint = { "vec3", { 1, 0, 0 } } }, pass = { surface = [[
        uniform vec3 tint; void surface(in Input IN, inout SurfaceOutput o) { o.diffuse = tint; }]] } })
end

--- How to make one of each type that has methods or fields. A few kinds come from callbacks: see `Values.keep`.
local MAKERS = {
    function() return vec2(Values.number(), Values.number()) end,
    function() return vec3(Values.number(), Values.number(), Values.number()) end,
    function() return vec4(Values.number(), Values.number(), Values.number(), Values.number()) end,
    function() return color(Values.number(), Values.number(), Values.number(), Values.number()) end,
    function() return matrix():scale(Values.number()) end,
    function() return quat(Values.number(), 0, 1, 0) end,
    function() return bounds(vec3(), vec3(1, 1, 1)) end,
    function() return image(8, 8) end,
    triangles,
    function() return triangles():buffer("position") end,
    function() return shader("Basic:Invert") end,
    ball,
    function() return physics.body(POLYGON, square()) end,
    function() return physics.body(CHAIN, true, square()) end,
    function() return physics.joint(REVOLUTE, ball(), ball(), vec2()) end,
    function() return physics.joint(DISTANCE, ball(), ball(), vec2(), vec2(9, 9)) end,
    function() return physics.joint(PRISMATIC, ball(), ball(), vec2(), vec2(1, 0)) end,
    function() return soundbuffer("abcd") end,
    function() return sound(SOUND_BLIT, 1) end,
    function() return CurrentTouch end,
    function() return key.pressing(key.a) or mouse.left end,
    function() return gamepad.current end,
    function() return gamepad.current.a end,
    function() return gamepad.current.dpad end,
    function() return asset end,
    function() return asset.Dot end,
    function() return io.open("Notes.txt", "w+") end,
    function() return tween(1, { x = 0 }, { x = 1 }) end,
    function() return coroutine.create(callback) end,
    entity,
    solid,
    customShader,
    terrain,
    volume,
    function() return volume():saveSnapshot() end,
    function() return terrain().blocks end,
    function() return terrain().blocks.Lively end,
    function() return terrain():get(1, 1, 1) end,
    function() return select(2, solid()) end,
    function() return entity().scene end,
    function() return entity().scene.physics end,
    function() return entity().scene.debug end,
    function() return entity().scene.ar end,
    function() return entity():get(craft.renderer) end,
    function() return entity():add(craft.camera) end,
    function() return entity():add(craft.light, SPOT) end,
    function() return entity().material end,
    function() return entity().model end,
    function() return craft.bloomEffect() end,
    function() return craft.cubeTexture(image(4, 3)) end,
    function() return craft.noise[pick({ "perlin", "select", "turbulence", "add", "cache" })]() end,
}

local MAX_OF_A_KIND = 6
local kinds = {}
--- Lists of objects, by the name of their type.
Values.specimens = {}

--- Adds an object to those that later calls get. It may since have been destroyed, closed or finalised.
function Values.keep(object, kind)
    local meta = getmetatable(object)
    kind = kind or type(meta) == "table" and rawget(meta, "__name")
    if type(kind) ~= "string" then kind = type(object) end
    if not Values.specimens[kind] then Values.specimens[kind], kinds[#kinds + 1] = {}, kind end
    local list = Values.specimens[kind]
    list[#list < MAX_OF_A_KIND and #list + 1 or random(MAX_OF_A_KIND)] = object
end

function Values.restock()
    Values.keep(class(class())(), "object")
    for index = 1, #MAKERS do
        local made, object = pcall(MAKERS[index])
        if made and object then Values.keep(object) end
    end
end

function Values.number() return pick(random(3) == 1 and NUMBERS or ORDINARY) end
local function text() return pick(STRINGS) end
local function object() return pick(Values.specimens[pick(kinds)]) end

local function list()
    local items, kind = {}, Values.specimens[pick(kinds)]
    for index = 1, random(7) - 1 do items[index] = random(8) == 1 and Values.number() or pick(kind) end
    return items
end

local function record()
    local made = { [pick({ "x", "n", "easing", "method", "headers", "Waveform", "DecayTime" })] = Values.any() }
    if random(4) == 1 then made[1] = made end
    return made
end

local SOURCES = {
    function() return pick(ORDINARY) end, function() return pick(NUMBERS) end, text, object, object, list, record,
    function() return nil end,
    function() return random(2) == 1 end,
    function() return callback end,
    function() return setmetatable(list(), treacherous()) end,
}

function Values.any() return (pick(SOURCES)()) end

local function of(kind) return function() return pick(Values.specimens[kind]) end end
local function small() return random(5) - 1 end
local SORTS = { small, small, Values.number, Values.number, text, object, list, of("vec2"), of("vec2"), of("vec3") }

--- A first argument of one sort and others of another, since a call has to be nearly right to get past its checks.
--- The object that owns a method, if any, comes before them all.
function Values.arguments(owner)
    local function sort() return owner and random(5) == 1 and of(owner) or pick(SORTS) end
    local first = random(6) == 1 and Values.any or sort()
    local rest = random(2) == 1 and first or sort()
    local arguments = { n = random(pick({ 2, 3, 3, 4, 6, 9, 17 })) - 1 }
    for index = 1, arguments.n do
        arguments[index] = (random(10) == 1 and Values.any or index == 1 and first or rest)()
    end
    if not owner or random(12) == 1 then return arguments end
    return pack(of(owner)(), unpack(arguments, 1, arguments.n))
end

--- Valid calls that chance would hardly find, for the attack to vary.
function Values.examples()
    local a, b, at, picture = ball(), ball(), vec2(5, 5), image(8, 8)
    local near, far, generator = vec3(1, 1, 1), vec3(3, 2, 3), "function make(chunk) chunk:set(0, 0, 0, 1) end"
    local corners, vertex = { square() }, "attribute vec4 position; void main() { gl_Position = position; }"
    return {
        { "physics.body", POLYGON, square() },
        { "physics.body", CHAIN, true, square() },
        { "physics.body", EDGE, at, vec2(9, 9) },
        { "physics.joint", WELD, a, b, at },
        { "physics.joint", ROPE, a, b, at, vec2(), 30 },
        { "physics.joint", PRISMATIC, a, b, at, vec2(1, 0) },
        { "tween", 0.01, { x = 0 }, { x = 1 }, { easing = "quadIn" }, callback },
        { "tween.path", 0.01, { x = 0 }, { { x = 1 }, { x = 2 } }, "linear", callback },
        { "shader", vertex, "uniform lowp vec4 x; void main() { gl_FragColor = x; }" },
        { "triangulate", corners },
        { "mesh.vertices =", triangles(), corners },
        { "mesh.setRect", triangles(), 1, 5, 5, 9, 9, 0.5 },
        { "mesh.color", triangles(), 1, 255, 0, 0 },
        { "mesh.normal", triangles(), 1, 0, 0, 1 },
        { "image.get", picture, 1, 1 },
        { "image.set", picture, 1, 1, 255, 0, 0 },
        { "image.copy", picture, 1, 1, 2, 2 },
        { "perspective", 45, 1, 0.1, 100 },
        { "camera", 0, 0, 9, 0, 0, 0, 0, 1, 0 },
        { "sprite", picture, 5, 5, 20, 20 },
        { "text", "words", 5, 5 },
        { "saveImage", "Documents:Saved", picture },
        { "sound", DATA, sound(ENCODE, {}), 1, 1, 0, true },
        { "sound", { Waveform = 3, SustainTime = 0.1 } },
        { "soundbuffer", "abcd", FORMAT_STEREO16, 8000 },
        { "parameter.number", "x", 0, 1, 0.5, callback },
        { "http.request", "Main", callback, callback, { method = "GET" } },
        { "quat.angleAxis", 90, vec3(1, 0, 0) },
        { "craft.entity.add", entity(), craft.shape.capsule, 1, 2 },
        { "craft.entity.add", solid().entity, craft.shape.model, craft.model.icosphere(1, 1) },
        { "craft.entity.add", entity(), craft.rigidbody, DYNAMIC, 1 },
        { "craft.entity.add", entity(), craft.camera, 45, 0.1, 100, false },
        { "craft.entity.remove", solid().entity, craft.rigidbody },
        { "craft.entity.parent =", entity(), entity() },
        { "craft.entity.add", entity(), craft.volume, 2, 2, 2 },
        { "craft.volume.set", volume(), 1, 2, 1, "name", "Lively", "x", 1 },
        { "craft.volume.set", volume(), near, { name = "Solid", color = color(9) } },
        { "craft.volume.get", volume(), near, BLOCK_NAME, COLOR, "x" },
        { "craft.volume.raycast", volume(), near, far, 2, callback },
        { "craft.volume.setWithNoise", volume(), craft.noise.billow() },
        { "craft.volume.save", volume(), "Documents:Saved" },
        { "craft.volume.load", volume(), "Documents:Saved" },
        { "craft.voxels.set", terrain(), 1, 2, 1, "Lively" },
        { "craft.voxels.fill", terrain(), BLOCK_ID, 1, COLOR, color(9) },
        { "craft.voxels.box", terrain(), 0, 0, 0, 2, 2, 2 },
        { "craft.voxels.line", terrain(), 0, 0, 0, 9, 2, 2 },
        { "craft.voxels.sphere", terrain(), near, 1 },
        { "craft.voxels.updateBlock", terrain(), 1, 2, 1, 0 },
        { "craft.voxels.iterateBounds", terrain(), near, far, callback },
        { "craft.voxels.resize", terrain(), far, vec3(8, 8, 8) },
        { "craft.voxels.generate", terrain(), generator, "make" },
        { "craft.voxels.enableStorage", terrain(), "World" },
        { "craft.scene.update", scene, 0.1 },
        { "craft.physics.raycast", scene.physics, vec3(), vec3(0, 0, 1), 10, 1, 1 },
        { "craft.physics.spherecast", scene.physics, vec3(), vec3(0, 0, 1), 10, 1 },
        { "craft.camera.viewport", scene.camera:get(craft.camera), 0, 0, 0.5, 0.5 },
        { "craft.material", customShader() },
        { "craft.material", "Materials:Standard" },
        { "craft.model.position", entity().model, 1, 0, 0, 0 },
        { "craft.model.indices =", entity().model, { 1, 2, 3 } },
        { "table.insert", corners, 1, at },
        { "table.move", corners, 1, 2, 3 },
        { "table.sort", { 3, 1, 2 }, callback },
        { "string.gsub", "words", "%w", callback },
        { "string.unpack", "i2", "ab" },
        { "debug.setmetatable", vec2(), treacherous() },
        { "debug.setmetatable", image(2, 2), getmetatable(a) },
    }
end

--- Gives a type's shared metatable one of another type's metamethods, or a treacherous one. Returns the undoing.
function Values.tamper()
    local meta, donor, event = getmetatable(object()), getmetatable(object()), pick(EVENTS)
    if type(meta) ~= "table" or type(donor) ~= "table" or event == "__name" then return function() end end
    local before = rawget(meta, event)
    meta[event] = random(2) == 1 and callback or rawget(donor, event)
    return function() meta[event] = before end
end
