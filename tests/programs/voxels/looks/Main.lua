-- On a floor, from the left: a texture for each face, a tint, a cut-out, water, turned stairs, and an outlined model.
local function picture(shade, hasHole)
    local made = image(4, 4)
    for x = 1, 4 do
        for y = 1, 4 do made:set(x, y, shade) end
    end
    made:set(1, 4, 255, 255, 255, 255)
    if hasHole then made:set(2, 2, 0, 0, 0, 0) made:set(3, 2, 0, 0, 0, 0) end
    return made
end

function setup()
    scene = craft.scene()
    local types = scene.voxels.blocks
    local die, grate, water, stairs = types:new("Die"), types:new("Grate"), types:new("Water"), types:new("Stairs")
    die.setTexture(ALL, picture(color(40, 40, 220)))
    die.setTexture(UP, picture(color(40, 200, 40)))
    die.setTexture(NORTH, picture(color(220, 40, 40)))
    grate.setTexture(ALL, picture(color(230, 160, 40), true))
    grate.renderPass = CUTOUT
    water.setColor(ALL, color(0, 120, 255, 110))
    water.geometry, water.renderPass = TRANSLUCENT, TRANSLUCENT
    stairs.setColor(ALL, color(200, 120, 200))
    stairs.scripted, stairs.geometry = true, TRANSPARENT
    function stairs.buildModel(_, model)
        model:clear()
        model:addElement { lower = vec3(0, 0, 0), upper = vec3(255, 128, 255) }
        model:addElement { lower = vec3(128, 128, 0), upper = vec3(255, 255, 255) }
        model:rotateY(1)
    end

    scene.voxels:resize(vec3(1, 1, 1))
    scene.voxels:box(0, 0, 0, 9, 0, 2)
    for x, name in pairs { [9] = "Die", [6] = "Grate", [5] = "Water", [4] = "Water", [2] = "Stairs" } do
        scene.voxels:set(x, 1, 1, name)
    end
    scene.voxels:set(7, 1, 1, "name", "Solid", "color", color(250, 220, 0))

    local source, shown = scene:entity(), scene:entity()
    local volume = source:add(craft.volume, 1, 1, 1)
    volume:set(0, 0, 0, "name", "Solid", "color", color(0, 200, 200))
    shown.model, shown.position = volume.model, vec3(0, 1, 1)
    shown.model:getMaterial().showOutline = true
    source:destroy()

    local camera = scene.camera:get(craft.camera)
    camera.ortho, camera.orthoSize, scene.sky.active, scene.ambientColor = true, 2.6, false, color(90)
    scene.camera.eulerAngles = vec3(30, 15, 0)
    scene.camera.position = vec3(5, 1, 1.5) - scene.camera.forward * 20
end

function draw()
    scene:update(DeltaTime)
    scene:draw()
end
