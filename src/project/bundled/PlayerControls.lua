-- What a BasicPlayer shows on the screen, and how it tells a tap from a hold.

local BUTTON_SIDE, GAP = 64, 5

---A square that is drawn with no art.
---@param parent table
---@param column integer
---@param row integer
---@return any
local function newButton(parent, column, row)
    local button = ui.button {
        parent = parent, w = BUTTON_SIDE, h = BUTTON_SIDE,
        x = GAP + column * (BUTTON_SIDE + GAP), y = GAP + row * (BUTTON_SIDE + GAP),
    }
    function button:draw()
        if not self.visible then return end
        fill(self.selected and color(40, 150, 210) or color(self.highlighted and 130 or 70, 220))
        rect(self.frame.x, self.frame.y, self.frame.w, self.frame.h)
        ui.button.draw(self)
    end
    return button
end

---@param columns integer
---@param rows integer
---@param pivot vec2 Which of its points lies on the anchor.
---@param anchor vec2
---@return any
local function newPanel(columns, rows, pivot, anchor)
    local w, h = GAP + columns * (BUTTON_SIDE + GAP), GAP + rows * (BUTTON_SIDE + GAP)
    local align = { h = pivot.x == 1 and ui.RIGHT or ui.CENTER, v = ui.BOTTOM }
    return ui.panel { w = w, h = h, pivot = pivot, anchor = anchor, align = align }
end

---@param panel any
local function drawPanel(panel)
    pushStyle()
    noStroke()
    rectMode(CORNER)
    panel:update()
    panel:draw()
    popStyle()
end

---@class NavigationPad
NavigationPad = class()

function NavigationPad:init()
    self.panel, self.buttons = newPanel(3, 3, vec2(1, 0), vec2(0.98, 0.03)), {}
    for _, place in ipairs {
        { "forward", "▲", 1, 2 }, { "left", "◄", 0, 1 }, { "middle", "●", 1, 1 },
        { "right", "►", 2, 1 }, { "backward", "▼", 1, 0 },
    } do
        local button = newButton(self.panel, place[3], place[4])
        button.label.text, button.share, self.buttons[place[1]] = place[2], true, button
    end
end

function NavigationPad:draw()
    drawPanel(self.panel)
end

---@class BlockInventory
BlockInventory = class()

---@param rows integer
---@param columns integer
---@param onPick fun(inventory: BlockInventory, slot: table)
function BlockInventory:init(rows, columns, onPick)
    self.panel, self.slots = newPanel(columns, rows, vec2(0.5, 0), vec2(0.5, rows == 1 and 0.02 or 0.16)), {}
    for index = 1, rows * columns do
        local button = newButton(self.panel, (index - 1) % columns, rows - 1 - (index - 1) // columns)
        local slot = { index = index, button = button }
        self.slots[index], button.onPressed = slot, function() onPick(self, slot) end
    end
end

---@param index integer
---@return table
function BlockInventory:getSlot(index)
    return self.slots[index]
end

---@return integer
function BlockInventory:slotCount()
    return #self.slots
end

---@param index integer
---@param kind any
function BlockInventory:setBlock(index, kind)
    self.slots[index].block = kind
    self.slots[index].button.icon:setImage(kind and kind.icon)
end

---Puts a block type in the first free slot, if there is one.
---@param kind any
function BlockInventory:addBlock(kind)
    for index, slot in ipairs(self.slots) do
        if not slot.block then return self:setBlock(index, kind) end
    end
end

---@param chosen table
function BlockInventory:setSelected(chosen)
    self.selected = chosen
    for _, slot in ipairs(self.slots) do slot.button.selected = slot == chosen end
end

---@return table?
function BlockInventory:getSelected()
    return self.selected
end

---@param isOpen boolean
function BlockInventory:show(isOpen)
    for _, slot in ipairs(self.slots) do slot.button.visible = isOpen end
end

function BlockInventory:draw()
    drawPanel(self.panel)
end

---@class FirstPersonTouch
FirstPersonTouch = class()

---@param holdSeconds number?
---@param dragPoints number?
---@param callbacks table<string, fun(touch: touch)>? Any of `tapped`, `longPressed`, `longPressing` and `dragging`.
function FirstPersonTouch:init(_, holdSeconds, dragPoints, callbacks)
    self.longPressDuration, self.dragThreshold, self.callbacks = holdSeconds or 1, dragPoints or 5, callbacks or {}
    touches.addHandler(self, -1, false)
end

---@param name string
function FirstPersonTouch:report(name)
    if self.callbacks[name] then self.callbacks[name](self.lastTouch) end
end

---@return number From 0 to 1.
function FirstPersonTouch:longPressProgress()
    if self.phase == "held" then return 1 end
    return self.phase == "down" and math.min((ElapsedTime - self.startTime) / self.longPressDuration, 1) or 0
end

function FirstPersonTouch:update()
    if self.phase == "down" and self:longPressProgress() == 1 then
        self.phase = "held"
        self:report("longPressed")
    elseif self.phase == "held" or self.phase == "dragged" then
        self:report(self.phase == "held" and "longPressing" or "dragging")
    end
end

---@param touch touch
---@return boolean
function FirstPersonTouch:touched(touch)
    local place = vec2(touch.x, touch.y)
    self.lastTouch = touch
    if touch.state == BEGAN then
        self.phase, self.startPos, self.startTime = "down", place, ElapsedTime
        -- The viewer gets the touch too.
        touches.share(self, touch, 0)
    elseif touch.state ~= MOVING then
        if self.phase == "down" and touch.state == ENDED then self:report("tapped") end
        self.phase = nil
    elseif self.phase == "down" and place:dist(self.startPos) >= self.dragThreshold then
        self.phase = "dragged"
    end
    return true
end
