std = "lua54"
max_line_length = 120
-- luacheck cannot read the syntax that only Lua 5.1 took.
exclude_files = { "target", "tests/programs/language/old-library" }

-- The API's globals are the names in the generated reference.
local api = {}
for line in io.lines("docs/reference.md") do
    api[#api + 1] = line:match("^| [`*]+([%a_][%w_]*)")
end
globals = api

-- The runtime's Lua also fills in the standard library.
files["src"] = { globals = { "coroutine", "debug", "io", "math", "os", "package", "string", "table" } }

-- These are Codea projects, whose tabs share their globals.
files["src/project/bundled"] = {
    globals = {
        "FirstPersonViewer", "IMAGE_FILL", "IMAGE_FIT", "IMAGE_STRETCH", "OrbitViewer", "touches", "ui",
        "basicBlocks", "blocks", "chest", "fence", "generateBlockPreview", "piston", "scene", "signBlock", "soundb",
        "stairsBlock", "tnt", "treeGenerator", "BasicPlayer", "BlockInventory", "FirstPersonTouch", "NavigationPad",
    },
}

-- Codea programs live on globals, which their tabs share.
for _, programs in ipairs { "benches", "lua-examples", "tests" } do
    files[programs] = { allow_defined = true, ignore = { "131" } }
end
