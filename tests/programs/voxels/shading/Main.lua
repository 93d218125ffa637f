-- A white block's top and sides have the values that Codea gave them, in icons that Block Library saved on an iPad.
local function check(scene, top, left, right)
    local camera, icon = scene.camera:get(craft.camera), image(48, 48)
    camera.ortho, camera.orthoSize, scene.sky.active = true, 0.9, false
    scene.camera.eulerAngles = vec3(35, 45, 0)
    scene.camera.position = vec3(0.5, 0.5, 0.5) - scene.camera.forward * 5
    scene:entity():add(craft.volume, 1, 1, 1):set(0, 0, 0, "Solid")
    camera:draw(icon)
    for _, face in ipairs { { 24, 36, top }, { 14, 19, left }, { 34, 19, right } } do
        local red = icon:get(face[1], face[2])
        print(math.abs(red - face[3]) <= 1 or red)
    end
end

check(craft.scene(), 241, 213, 213)
local scene = craft.scene()
scene.ambientColor, scene.sun.rotation = color(127), quat.eulerAngles(25, 125, 0)
check(scene, 255, 179, 127)
