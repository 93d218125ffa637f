-- Volumes as files, snapshots and models.
local scene = craft.scene()
local volume = scene:entity():add(craft.volume, 3, 4, 20)
volume:set(2, 3, 19, "name", "solid", "color", color(10, 20, 30))
volume:set(0, 0, 0, "solid")
volume:save("Documents:Pair")

local copy = scene:entity():add(craft.volume, asset.documents.Pair)
print(copy:get(2, 3, 19, COLOR), copy:size())
local model = copy.model
print(model.vertexCount, model.indexCount, model.bounds.size, model == copy.model)

local snapshot = copy:saveSnapshot()
copy:resize(1, 1, 1)
print(copy:get(0, 0, 0, BLOCK_NAME), copy.model.vertexCount, copy:size())
copy:clear()
print(copy:get(0, 0, 0, BLOCK_NAME))
copy:loadSnapshot(snapshot)
print(copy:get(2, 3, 19, BLOCK_NAME), volume:get(0, 0, 0, BLOCK_NAME))

volume:save("Project:Published")
copy:load("Documents:Published")

saveText(asset .. "Broken.cvox", "not a volume")
print(pcall(function() copy:load("Project:Broken") end))
print(pcall(function() copy:load("Project:Absent") end))
print(copy:get(2, 3, 19, BLOCK_NAME), readText(asset .. "Broken.cvox"))
