local scene = craft.scene()
local voxels, volume = scene.voxels, scene:entity():add(craft.volume, 2, 2, 2)
local lamp = voxels.blocks:new("Lamp")
lamp.state:addRange("level", 0, 3, 0)

local function generate(code)
    voxels:resize(vec3(1, 1, 1))
    voxels:generate(code, "make")
    for _ = 1, 10 do scene:update(0) end
end

for _, attempt in ipairs {
    function() volume:set(0, 0, 0, "Lump") end,
    function() volume:set(0, 0, 0, 99) end,
    function() volume:set(0, 0, 0, "name", "Lamp", "level", 4) end,
    function() volume:set(0, 0, 0, "name", "Lamp", "colour", 4) end,
    function() volume:set(0, 0, 0, COLOR, "red") end,
    function() volume:get(0 / 0, 0, 0) end,
    function() volume:resize(1000, 1000, 1000) end,
    function() volume:resize(-1, 1, 1) end,
    function() lamp.state:addRange("wide", 0, 1 << 31, 0) end,
    function() lamp.setTexture(12, image(1, 1)) end,
    function() lamp.geometry = "round" end,
    function() voxels:resize(vec3(1e6, 1, 1)) end,
    function()
        voxels:resize(vec3(1000, 1, 1000))
        voxels:box(0, 0, 0, 1e9, 1e9, 1e9)
    end,
    function() voxels:enableStorage("../Elsewhere") end,
    function() generate("function make(") end,
    function() generate("function other() end") end,
    function() generate("function make(chunk)\n chunk:set(0, 0, 0, 'Lump') end") end,
    function() generate("function make() craft.scene().voxels:generate('', '') end") end,
} do
    print((select(2, pcall(attempt))))
end
