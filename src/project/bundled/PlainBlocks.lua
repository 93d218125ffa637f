-- The cubes of the Block Library, and what every block type has by default.

local DIRECTIONS = {
    [EAST] = vec3(1, 0, 0), [SOUTH] = vec3(0, 0, 1), [WEST] = vec3(-1, 0, 0),
    [NORTH] = vec3(0, 0, -1), [UP] = vec3(0, 1, 0), [DOWN] = vec3(0, -1, 0),
}

-- A name, and the pictures of the sides, the top and the bottom. Their order gives the ids that saved worlds hold.
local CUBES = {
    { "Grass", "Dirt Grass", "Grass Top", "Dirt" },
    { "Dirt", "Dirt" },
    { "Sand", "Sand" },
    { "Stone", "Stone" },
    { "Bedrock", "Greystone", tint = color(128), isFixed = true },
    { "Water", "Water", tint = color(100, 100, 200, 170), isClear = true },
    { "Glass", "Glass", isClear = true },
    { "Glass Frame", "Glass Frame", isClear = true },
    { "Red Brick", "Brick Red" },
    { "Brick", "Brick Grey" },
    { "Coal Ore", "Stone Coal" },
    { "Gold Ore", "Stone Gold" },
    { "Diamond Ore", "Stone Diamond" },
    { "Redstone Ore", "Redstone" },
    { "Planks", "Wood" },
    { "Wood", "Trunk Side", "Trunk Top", "Trunk Top" },
    { "Leaves", "Leaves" },
    { "Crafting Table", "Table" },
}

---@param face integer
---@return vec3
local function faceToDirection(face)
    return DIRECTIONS[face]
end

---The face that something heading this way would meet. A slope counts for half, so that sides are preferred.
---@param heading vec3
---@return integer
local function directionToFace(heading)
    local flattened, best = vec3(heading.x, heading.y / 2, heading.z), EAST
    for face = EAST, DOWN do
        if flattened:dot(DIRECTIONS[face]) < flattened:dot(DIRECTIONS[best]) then best = face end
    end
    return best
end

function basicBlocks()
    local defaults, types = craft.block.static, scene.voxels.blocks
    defaults.faceToDirection, defaults.directionToFace = faceToDirection, directionToFace
    defaults.canDig, defaults.canPlace, defaults.canPush, defaults.hasIcon = true, true, true, true
    local empty = types:all()[1].static
    empty.canPlace, empty.hasIcon = false, false

    for _, cube in ipairs(CUBES) do
        local kind = types:new(cube[1])
        for index, face in ipairs { ALL, UP, DOWN } do
            if cube[index + 1] then kind.setTexture(face, "Blocks:" .. cube[index + 1]) end
        end
        if cube.tint then kind.setColor(ALL, cube.tint) end
        if cube.isClear then kind.geometry, kind.renderPass = TRANSLUCENT, TRANSLUCENT end
        if cube.isFixed then kind.static.canDig, kind.static.canPlace = false, false end
    end
end
