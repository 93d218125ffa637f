//! What a failing or endless script tells its author.

use crate::support::Scratch;

#[test]
fn an_error_shows_its_line_and_the_calls_that_led_there() {
    let code =
        "--# Ship\nfunction move(ship)\n  ship.x = ship.x + 1\nend\n--# Main\nfunction draw()\n  move({})\nend\n";
    let expected = "Ship:3: attempt to perform arithmetic on a nil value (field 'x')
    3 | ship.x = ship.x + 1
stack traceback:
    Ship:3: in move (FILE:3)
    Main:7: in draw (FILE:7)
";
    let scratch = Scratch::new();
    assert_eq!(scratch.run_code(code, &[]).stderr, expected.replace("FILE", &real_path(&scratch, "Program.lua")));
}

fn real_path(scratch: &Scratch, name: &str) -> String {
    scratch.path(name).canonicalize().unwrap().display().to_string()
}

#[test]
fn an_error_names_the_file_of_a_tab_or_a_module_for_an_editor() {
    let scratch = Scratch::new();
    scratch.write("Game/Main.lua", "local tools = require 'lib.tools'\ntools.fail()");
    scratch.write("Game/lib/tools.lua", "return {\nfail = function()\nerror('no')\nend }");
    let outcome = scratch.run("Game", &[]);
    outcome.assert_fails(1, &format!("({}:3)", real_path(&scratch, "Game/lib/tools.lua")));
    outcome.assert_fails(1, &format!("({}:2)", real_path(&scratch, "Game/Main.lua")));

    scratch.write("Game/Main.lua", "\n\n\nx = = 1");
    scratch.run("Game", &[]).assert_fails(1, &format!("({}:4)", real_path(&scratch, "Game/Main.lua")));
}

#[test]
fn a_slip_gets_a_suggestion_and_a_missing_feature_its_name() {
    for (code, hint) in [
        ("colour(1)", "(global 'colour'); did you mean 'color'?"),
        ("vec2(1, 1):rotate(WIDHT)", "got nil); did you mean 'WIDTH'?"),
        ("local v = vec2(1, 1)\nv:normalise()", "did you mean 'normalize'?"),
        ("math.flor(1)", "did you mean 'floor'?"),
        ("Ship = class() function Ship:move() end ship = Ship()\nship:Move()", "did you mean 'move'?"),
        ("style.fill(255)", "style is not supported: It belongs to Codea 4"),
    ] {
        Scratch::new().run_code(code, &[]).assert_fails(1, hint);
    }
}

#[test]
fn the_first_error_names_codea_4_or_a_module_that_is_lacking() {
    for (code, hint) in [
        ("rect({}, 1, 2, 3)\nfunction draw() style.fill(9) end", "Codea 4 (Main uses style.fill)"),
        ("ink = color.red", "Codea 4 (Main uses color.red)"),
        ("sky = shader{ name = 'Sky' }", "belongs to Codea 4"),
        ("local letter = require('lpeg').P\nletter('a')", "lpeg.P, from a module that Codea has"),
        ("require('socket').tcp()", "socket.tcp, from a module that Codea has"),
        ("require('lfs').dir('.')", "lfs.dir, from a module that Codea has"),
        ("lpeg.P('a')", "lpeg is not supported"),
    ] {
        Scratch::new().run_code(code, &[]).assert_fails(1, hint);
    }
}

#[test]
fn a_program_with_its_own_use_for_codea_4s_names_is_not_taken_for_one() {
    for code in ["function paint(style) fill(style.fill) end", "if style then style.fill(9) end"] {
        let outcome = Scratch::new().run_code(&format!("{code}\nerror('stop')"), &[]);
        outcome.assert_fails(1, "Main:2: stop\n");
    }
}

#[test]
fn a_slip_that_codea_lets_pass_warns_once_for_each_place() {
    let outcome = Scratch::new().run_code("for _ = 1, 3 do\nrect(1)\nrect(1)\nend", &[]);
    let warning = "bad argument #2 to 'rect' (it is missing); as in Codea, this does nothing";
    assert_eq!(outcome.stderr, format!("warning: Main:2: {warning}\nwarning: Main:3: {warning}\n"));
}

#[test]
fn looking_through_the_globals_gives_no_warning() {
    let code = "local seen, found = {}, 0
        local function search(value)
            if type(value) ~= 'table' or seen[value] then return end
            seen[value] = true
            for _, member in pairs(value) do search(member) end
        end
        search(_G)
        for _, value in pairs(_G) do
            if type(value) == 'table' and (value.is_a or value._base or value[1]) then found = found + 1 end
        end
        print(found)";
    let outcome = Scratch::new().run_code(code, &[]);
    assert_eq!((outcome.printed(), &*outcome.stderr), ("0", ""));
}

#[test]
fn an_error_without_a_place_is_given_one() {
    for (code, message) in [
        ("\nerror('plain', 0)", "Main:2: plain"),
        ("error({code = 7})", "Main:1: {code = 7}"),
        ("error(setmetatable({}, {__tostring = function() return 'told' end}))", "Main:1: told"),
        ("local function f() return 1 + f() end f()", "Main:1: stack overflow"),
    ] {
        let outcome = Scratch::new().run_code(code, &[]);
        outcome.assert_fails(1, message);
        assert!(outcome.stderr.lines().count() < 10, "{outcome:?}");
    }
}

#[test]
fn a_timeout_ends_any_loop_and_says_where_it_was() {
    let spin = "local function spin()\nwhile true do end\nend\n";
    for code in [
        "spin()",
        "while true do pcall(spin) end",
        "while true do xpcall(error, spin) end",
        "coroutine.wrap(function() while true do coroutine.resume(coroutine.create(spin)) end end)()",
        "setmetatable({}, {__gc = spin}) collectgarbage()",
        "setmetatable({}, {__gc = function() while true do pcall(spin) end end}) collectgarbage()",
        "table.sort({1, 2}, spin)",
        "local x <close> = setmetatable({}, {__close = spin}) spin()",
    ] {
        let outcome = Scratch::new().run_code(&format!("{spin}{code}"), &["--timeout", "1"]);
        outcome.assert_fails(1, "Main:2: still running after the --timeout of 1 s\n    2 | while true do end");
    }
}

#[test]
fn a_timeout_ends_a_pattern_that_backtracks() {
    let code = "\nlocal found = string.rep('a', 100):find(string.rep('.-', 30) .. 'b')";
    let outcome = Scratch::new().run_code(code, &["--timeout", "1"]);
    outcome.assert_fails(1, "Main:2: still running after the --timeout of 1 s\n    2 | local found");
}

#[test]
fn a_timeout_ends_a_long_run_and_leaves_a_short_one_alone() {
    let scratch = Scratch::new();
    scratch.run_code("", &["--timeout", "0.2", "--frames", "99999999999"]).assert_fails(1, "still running");
    assert_eq!(scratch.run_code("print(1)", &["--timeout", "600"]).printed(), "1");
    scratch.run_code("", &["--timeout", "soon"]).assert_fails(2, "seconds");
}
