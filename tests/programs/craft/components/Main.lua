local Counter = class()

function Counter:init(entity, name) self.entity, self.name = entity, name end
function Counter:fixedUpdate() print(self.name, "step") end
function Counter:update(seconds) print(self.name, ("update %.3f"):format(seconds)) end

function setup()
    local scene = craft.scene()
    local parent, child = scene:entity(), scene:entity()
    child.parent = parent
    local counter = child:add(Counter, "child")
    print(child:get(Counter) == counter, counter.entity == child, parent:get(Counter))
    scene:update(1 / 30)

    print("inactive")
    parent.active = false
    scene:update(1 / 60)
    parent.active = true

    print("removed")
    child:remove(Counter)
    local Quiet = class()
    child:remove(child:add(Quiet))
    assert(child:get(Quiet) == nil)
    scene:update(1 / 60)

    print("main")
    parent:add(Counter, "parent")
    craft.scene.main = scene
end

function draw() print("draw") end
