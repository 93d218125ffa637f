local function try(action) print(select(2, pcall(action))) end

function setup()
    local scene = craft.scene()
    local a, b = scene:entity(), scene:entity()
    b.parent = a
    try(function() a.parent = b end)
    try(function() a.parent = craft.scene():entity() end)
    try(function() a.x = 0 / 0 end)
    try(function() a.scale = vec3(1, math.huge, 1) end)
    try(function() a:add("light") end)
    try(function() a:add(craft.volume, 1, 1) end)
    try(function() for _ = 1, 300 do a.parent = scene:entity() a = a.parent end end)

    local model = craft.model.cube()
    try(function() model:position(25, 0, 0, 0) end)
    try(function() model:resizeVertices(1e9) end)
    try(function() model.indices, b.model = { 1, 2, 99 }, model scene:draw() end)
    try(function() craft.model(asset.Damaged) end)
    try(function() craft.model(asset.Rigged) end)

    local sum = craft.noise.add()
    try(function() sum:getValue(0, 0, 0) end)
    try(function() sum:setSource(0, sum) sum:setSource(1, sum) sum:getValue(0, 0, 0) end)
end
