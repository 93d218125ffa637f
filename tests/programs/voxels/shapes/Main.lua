-- Fills, their styles, and rays.
local voxels = craft.scene().voxels
local clay, gold = voxels.blocks:new("Clay"), voxels.blocks:new("Gold")

local function counts()
    local found = { [0] = 0, 0, 0, 0 }
    voxels:iterateBounds(vec3(-5, -5, -5), vec3(40, 15, 40), function(_, _, _, id) found[id] = found[id] + 1 end)
    return found[clay.id], found[gold.id]
end

for _, style in ipairs { "REPLACE", "UNION", "INTERSECT", "CLEAR" } do
    voxels:resize(vec3(2, 1, 2))
    voxels:fillStyle(REPLACE)
    voxels:fill("Clay")
    voxels:box(17, 3, 17, 14, 0, 14)
    voxels:fillStyle(_G[style])
    voxels:fill(BLOCK_ID, gold.id)
    voxels:box(vec3(16, 0, 16), vec3(19, 1, 19))
    print(style, counts())
end

voxels:fillStyle(REPLACE)
for _, shape in ipairs { { "block", 3, 3, 3 }, { "sphere", vec3(16, 8, 16), 2 }, { "line", -3, 1, 0, 20, 9, 5 } } do
    voxels:resize(vec3(2, 1, 2))
    voxels[shape[1]](voxels, table.unpack(shape, 2))
    print(shape[1], select(2, counts()))
end
print(voxels:isRegionLoaded(0, 0, 0, 31, 127, 31), voxels:isRegionLoaded(vec3(40, 0, 0), vec3(50, 0, 0)))

voxels:set(1, 2, 20, "Clay")
voxels:raycast(vec3(-1.5, 2.5, 20.5), vec3(3, 0, 0), 10, function(at, id, face)
    print(at and at.x, id, face.x)
    return id == clay.id
end)
local volume = craft.scene():entity():add(craft.volume, 1, 1, 1)
volume:raycast(vec3(0.5, 1.5, 0.5), vec3(0, -1, 0), 2, function(at, id, face) print(at.y, id, face.y) end)
