-- Walks, jumps and flies over the global `scene`'s terrain. A tap places a block or works one, and a hold digs.

---@class BasicPlayer
BasicPlayer = class()
BasicPlayer.GROUP = 1 << 11

local REACH, DIG_SECONDS, HOTBAR_SLOTS = 100, 0.6, 8
local RADIUS, HEIGHT_BETWEEN_ENDS, EYE_HEIGHT = 0.45, 1, 0.8
local GRAVITY, DOWNWARDS = vec3(0, -14.8, 0), vec3(0, -1, 0)
-- There is no keyboard for a program that has a global `key` of its own.
local pressing = key and key.pressing
local KEYS = pressing and { forward = key.w, backward = key.s, left = key.a, right = key.d, middle = key.space }

---@param entity craft.entity
---@param camera craft.camera
---@param x number
---@param y number
---@param z number
function BasicPlayer:init(entity, camera, x, y, z)
    self.entity, self.camera = entity, camera
    self.speed, self.maxForce, self.jumpForce = 4, 35, 5.5
    entity.position, camera.ortho = vec3(x, y, z), false
    camera.entity.parent, camera.entity.position = entity, vec3(0, EYE_HEIGHT, 0)
    self.viewer = camera.entity:add(FirstPersonViewer)
    self.viewer.rx, self.viewer.ry = 45, -45

    self.rb = entity:add(craft.rigidbody, DYNAMIC, 1)
    self.rb.angularFactor, self.rb.sleepingAllowed = vec3(0, 0, 0), false
    self.rb.friction, self.rb.group = 0, BasicPlayer.GROUP
    entity:add(craft.shape.capsule, RADIUS, HEIGHT_BETWEEN_ENDS)
    self:setFlying(false)
    self:addControls()
    self:addInventory()
end

function BasicPlayer:addControls()
    self.navPad = NavigationPad()
    self.navPad.buttons.middle.onPressed = function(_, touch)
        if touch.tapCount == 2 then self:setFlying(not self.flying) end
    end

    ---@param touch touch
    local function dig(touch)
        self.digTimer = 0
        self:digBlock(touch.x, touch.y)
    end
    self.fpsTouch = self.camera.entity:add(FirstPersonTouch, DIG_SECONDS, 5, {
        tapped = function(touch) self:tapBlock(touch.x, touch.y) end,
        longPressed = dig,
        longPressing = function(touch)
            self.digTimer = self.digTimer + DeltaTime
            if self.digTimer >= DIG_SECONDS then dig(touch) end
        end,
    })
end

function BasicPlayer:addInventory()
    local placeable = {}
    for _, kind in ipairs(scene.voxels.blocks:all()) do
        ---@cast kind any
        if kind.id ~= 0 and kind.canPlace ~= false then placeable[#placeable + 1] = kind end
    end
    self.inventory = BlockInventory(math.max(2, (#placeable + 7) // 8), 8, function(_, slot)
        if slot.block then self.hotbar:setBlock(self.slot.index, slot.block) end
    end)
    self.hotbar = BlockInventory(1, HOTBAR_SLOTS, function(hotbar, slot)
        if slot.index == HOTBAR_SLOTS then
            self.isInventoryOpen = not self.isInventoryOpen
            return self.inventory:show(self.isInventoryOpen)
        end
        self.slot = slot
        hotbar:setSelected(slot)
    end)
    for index, kind in ipairs(placeable) do
        self.inventory:addBlock(kind)
        if index < HOTBAR_SLOTS then self.hotbar:setBlock(index, kind) end
    end
    self.inventory:show(false)
    self.slot, self.hotbar:getSlot(HOTBAR_SLOTS).button.label.text = self.hotbar:getSlot(1), "INV"
    self.hotbar:setSelected(self.slot)
end

---@param isFlying boolean
function BasicPlayer:setFlying(isFlying)
    self.flying, scene.physics.gravity = isFlying, isFlying and vec3(0, 0, 0) or GRAVITY
end

---@param name string
---@return integer 1 while its button or its key is down, and otherwise 0.
function BasicPlayer:effort(name)
    return (self.navPad.buttons[name].highlighted or KEYS and pressing(KEYS[name])) and 1 or 0
end

---@param origin vec3
---@param direction vec3
---@param distance number
---@return boolean
local function isBlocked(origin, direction, distance)
    return scene.physics:sphereCast(origin, direction, distance, RADIUS - 0.05, ~0, ~BasicPlayer.GROUP) ~= nil
end

---@param seconds number
function BasicPlayer:update(seconds)
    local eye, place, velocity = self.camera.entity, self.entity.position, self.rb.linearVelocity
    local heading = eye.forward * (self:effort("forward") - self:effort("backward"))
        + eye.right * (self:effort("left") - self:effort("right"))
    heading.y = self.flying and heading.y + self:effort("middle") or 0
    local wanted = heading:len() > 0.01 and heading:normalize() * self.speed or vec3(0, 0, 0)
    if not self.flying then wanted.y = velocity.y end
    local change = wanted - velocity
    self.rb.linearVelocity = velocity + change * math.min(1, self.maxForce * seconds / math.max(change:len(), 1e-6))

    self.grounded = isBlocked(place, DOWNWARDS, HEIGHT_BETWEEN_ENDS / 2 + 0.1)
    local isAtStep = heading:len() > 0.01 and isBlocked(place + DOWNWARDS * 0.4, heading, 0.2)
        and not isBlocked(place - DOWNWARDS * 0.6, heading, 0.3)
    if not self.flying and (isAtStep or self:effort("middle") == 1) then self:jump() end
end

function BasicPlayer:jump()
    local velocity = self.rb.linearVelocity
    if self.grounded then self.rb.linearVelocity = vec3(velocity.x, self.jumpForce, velocity.z) end
end

---@param x number On the screen.
---@param y number
---@return any block
---@return vec3 face
function BasicPlayer:blockAt(x, y)
    local origin, direction = self.camera:screenToRay(vec2(x, y))
    local block, side
    scene.voxels:raycast(origin, direction, REACH, function(at, id, face)
        if id and id ~= 0 then block, side = scene.voxels:get(at), face end
        return block ~= nil
    end)
    return block, side
end

---@param x number
---@param y number
function BasicPlayer:digBlock(x, y)
    local block = self:blockAt(x, y)
    if block and block.class.canDig ~= false then
        block:destroy()
        sound(SOUND_HIT, 7)
    end
end

---@param x number
---@param y number
function BasicPlayer:tapBlock(x, y)
    local block, face = self:blockAt(x, y)
    if block and block.interact then return block:interact() end
    if not (block and self.slot.block) then return end
    local place = vec3(block:xyz()) + face
    scene.voxels:set(place, self.slot.block.id)
    local placed = scene.voxels:get(place)
    if placed and placed.placed then placed:placed(self.entity, face, self.camera.entity.forward) end
    sound(SOUND_BLIT, 7)
end

function BasicPlayer:draw()
    local progress = self.fpsTouch:longPressProgress()
    if progress > 0 then
        pushStyle()
        noFill()
        stroke(255)
        strokeWidth(3)
        ellipseMode(CENTER)
        ellipse(self.fpsTouch.lastTouch.x, self.fpsTouch.lastTouch.y, 60 + 40 * progress)
        popStyle()
    end
    self.navPad:draw()
    self.inventory:draw()
    self.hotbar:draw()
end
