-- A Craft model reshaped by noise, with a see-through sea and a glowing moon that lights it. Drag to look around.
-- In Codea, add Craft's Cameras project as a dependency.
-- luacheck: read globals OrbitViewer

local MOUNTAINS = 0.16
local BANDS = {
    { 0.06, color(200, 180, 120) },
    { 0.4, color(70, 140, 60) },
    { 0.75, color(110, 100, 90) },
    { math.huge, color(240, 240, 245) },
}

local function shadeAt(height)
    for _, band in ipairs(BANDS) do
        if height < band[1] then return band[2] end
    end
end

local function buildLand(seed)
    local heights = craft.noise.perlin()
    heights.seed, heights.frequency, heights.octaves = seed, 1.3, 4

    -- A flat-shaded sphere gives each triangle three vertices of its own.
    local model = craft.model.icosphere(1, 4, true)
    local positions, indices, normals, colors = model.positions, model.indices, {}, {}
    for index, point in ipairs(positions) do
        local height = heights:getValue(point.x, point.y, point.z)
        positions[index], colors[index] = point * (1 + height * MOUNTAINS), shadeAt(height)
    end
    for first = 1, #indices, 3 do
        local a, b, c = indices[first], indices[first + 1], indices[first + 2]
        local normal = (positions[c] - positions[a]):cross(positions[b] - positions[a]):normalize()
        normals[a], normals[b], normals[c] = normal, normal, normal
    end
    model.positions, model.normals, model.colors = positions, normals, colors
    land.model = model
end

local function addSphere(parent, radius, materialName)
    local sphere = scene:entity()
    sphere.parent, sphere.model = parent, craft.model.icosphere(radius, 3)
    sphere.material = craft.material("Materials:" .. materialName)
    return sphere
end

function setup()
    scene = craft.scene()
    scene.sky.active, scene.ambientColor = false, color(53)
    scene.sun.eulerAngles = vec3(-50, 0, 60)
    scene.camera:add(OrbitViewer, vec3(), 5, 2.5, 12).rx = 15

    land = addSphere(nil, 1, "Standard")
    land.material.roughness = 1
    parameter.integer("Seed", 1, 50, 1, buildLand)

    local sea = addSphere(land, 1, "Standard").material
    sea.diffuse, sea.roughness, sea.opacity, sea.blendMode = color(20, 80, 180), 0.45, 0.85, NORMAL

    -- The moon circles because its parent turns.
    orbit = scene:entity()
    moon = addSphere(orbit, 0.1, "Basic")
    moon.x, moon.material.diffuse = 1.8, vec3(2.2, 1.5, 0.9)
    local lamp = moon:add(craft.light, POINT)
    lamp.color, lamp.distance = color(255, 150, 70), 2.5

    -- With hdr, a colour brighter than white lasts until the bloom spreads it.
    local lens = scene.camera:get(craft.camera)
    lens.hdr, lens.clearColor = true, color(4, 5, 14)
    lens:addPostEffect(craft.bloomEffect())
end

function draw()
    land.eulerAngles, orbit.eulerAngles = vec3(0, ElapsedTime * 8, 0), vec3(15, ElapsedTime * 30, 0)
    scene:update(DeltaTime)
    scene:draw()
end
