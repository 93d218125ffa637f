//! `moonpad new`, `check` and `reference`.

use std::fs;

use crate::support::{Outcome, Scratch, repository};

fn moonpad(scratch: &Scratch, arguments: &[&str]) -> Outcome {
    Outcome::of(scratch.moonpad().args(arguments))
}

fn check(code: &str) -> Outcome {
    let scratch = Scratch::new();
    scratch.write("Game/Main.lua", code);
    scratch.write("Game/Rocket.png", "");
    moonpad(&scratch, &["check", "Game"])
}

#[test]
fn a_new_project_runs_checks_clean_and_is_never_overwritten() {
    let scratch = Scratch::new();
    assert!(moonpad(&scratch, &["new", "My Game 1.5"]).printed().contains("My Game 1.5.codea"));
    let run = scratch.run("My Game 1.5.codea", &["--frames", "2", "--eval", "print(type(draw))"]);
    assert_eq!((run.printed(), run.stderr.as_str()), ("function", ""));
    assert_eq!(moonpad(&scratch, &["check", "My Game 1.5.codea"]).printed(), "No problems found.");
    let info = plist::Value::from_file(scratch.path("My Game 1.5.codea/Info.plist")).unwrap();
    assert_eq!(info.as_dictionary().unwrap()["Buffer Order"], vec!["Main".into()].into());

    let edited = scratch.write("My Game 1.5.codea/Main.lua", "-- mine");
    moonpad(&scratch, &["new", "My Game 1.5.codea"]).assert_fails(2, "already exists");
    assert_eq!(fs::read_to_string(edited).unwrap(), "-- mine");
}

#[test]
fn the_editor_definitions_are_lua_and_name_the_api() {
    let scratch = Scratch::new();
    let definitions = moonpad(&scratch, &["reference", "--lua"]).stdout;
    assert!(definitions.contains("function ellipse(") && definitions.contains("---@class vec2"));
    let outcome = scratch.run_code(&format!("local function compiled_only()\n{definitions}\nend print('ok')"), &[]);
    assert_eq!(outcome.printed(), "ok");
}

#[test]
fn check_reports_each_kind_of_problem_with_advice_and_runs_nothing() {
    for (code, finding) in [
        ("\nif a != 1 then end", "Game/Main.lua:2: 'then' expected near '!'; Lua writes ~="),
        ("function draw()", "add the missing 'end'"),
        ("view = objc.UIView()", "Game/Main.lua:1: objc is not supported"),
        ("elipse(1, 2, 3)", "'elipse' is not defined; did you mean 'ellipse'?"),
        ("x = WIDHT", "did you mean 'WIDTH'?"),
        ("physics.boddy()", "did you mean 'physics.body'?"),
        ("function spawn() end spwan()", "did you mean 'spawn'?"),
        ("function Setup() end", "did you mean the callback 'setup'?"),
        ("function touch(t) end", "did you mean the callback 'touched'?"),
        ("sprite('Project:Rockit')", "did you mean 'Rocket'?"),
        ("sprite(asset.Rockit, 1, 2)", "did you mean 'Rocket'?"),
        ("sprite('Planet Cute:Charcter Boy')", "did you mean 'Character Boy'?"),
        ("sound(asset.documents.Boom)", "the asset 'Boom' is not in Documents"),
    ] {
        let outcome = check(&format!("{code}\nprint('it ran')"));
        outcome.assert_fails(1, "1 problem");
        assert!(outcome.stdout.contains(finding) && !outcome.stdout.contains("it ran"), "{code}: {outcome:?}");
    }
}

#[test]
fn check_follows_the_rules_of_scope() {
    for (code, finding) in [
        ("local function f(objc) objc.go() end\nobjc.UIView()", ":2: objc is not supported"),
        ("do local elipse end\nelipse()", ":2: 'elipse' is not defined; the local at Main:1 cannot be seen from here"),
        ("function draw() helper() end\nlocal function helper() end", ":1: 'helper' is not defined; the local at"),
        ("function move(speed) return sped * 2 end", "did you mean 'speed'?"),
        ("function move(speed) end sped()", "define it, or add"),
        ("A = {} function A.move() self.x = 1 end", "'self' is not defined; only a function that is declared with ':'"),
        ("A = {} function A:fire() end function A:move() fire() end", "did you mean 'self:fire'?"),
        ("local function draw() end", "a callback must be global"),
        ("local function f(asset) sprite(asset.Gone) end\nsprite(asset.Rockit)", ":2: the asset 'Rockit'"),
        ("local m, n = mesh()\nn, m.texture = 1, 'Project:Rockit'", ":2: the asset 'Rockit'"),
    ] {
        let outcome = check(code);
        outcome.assert_fails(1, "1 problem");
        assert!(outcome.stdout.contains(finding), "{code}: {outcome:?}");
    }
    let code = "local function sprite(name) end sprite('Project:Gone')
        local function setup() end setup()
        _G.made = print made()
        if type(optional) == 'function' then optional() end";
    assert_eq!(check(code).printed(), "No problems found.");
}

#[test]
fn a_finding_starts_with_the_real_file_and_line() {
    let scratch = Scratch::new();
    let code = "--# Ship\r\nfunction fly()\r\n  x = = 1\r\nend\r\n--# Main\r\n\r\nfly() elipse()\r\n-- ";
    scratch.write("games/Lone.lua", [code.as_bytes(), b"\xe9"].concat());
    let found = moonpad(&scratch, &["check", "games/Lone.lua"]).stdout;
    let lines: Vec<&str> = found.lines().collect();
    let starts = ["games/Lone.lua:8: note: the file is", "games/Lone.lua:3: unexpected", "games/Lone.lua:7: 'elipse'"];
    assert!(lines.len() == 3 && lines.iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{found}");
}

#[test]
fn check_passes_what_works() {
    let outcome = check(
        "local style, elipse = {}, nil
        a.b, widht, c[1] = 1, 2, 3
        function Draw(rekt) style.fill(rekt, widht, elipse, Speed) end
        function setup() parameter.number('Speed') Draw() saveImage('Documents:Map', image(1, 1)) end
        function draw() sprite('Documents:Map') sprite(asset.rocket) sprite(asset.builtin.Planet_Cute.Star) end",
    );
    let lines: Vec<&str> = outcome.printed().lines().collect();
    assert!(matches!(lines[..], [note, "No problems found."] if note.contains("Planet Cute")), "{lines:?}");
}

#[test]
fn stand_ins_and_partial_names_are_marked_for_readers_editors_and_check() {
    let page = moonpad(&Scratch::new(), &["reference"]).stdout;
    let definitions = moonpad(&Scratch::new(), &["reference", "--lua"]).stdout;
    assert!(page.contains("| `touch.radius` | **stand-in** | Always 20"));
    assert!(
        page.contains("| `pasteboard.text` | **partial** | The text") && page.contains("| `touch.x` | supported |")
    );
    assert!(definitions.contains("---@field radius number Stand-in: Always 20"));
    assert!(definitions.contains("---@field latitude any Not supported by moonpad."));

    let outcome = check(
        "function touched(touch) print(touch.radius, touch.x, touch.radius) end
        print(pasteboard.text:len())
        local function localized(text) return text end localized('mine')",
    );
    let lines: Vec<&str> = outcome.printed().lines().collect();
    let [radius, text, "No problems found."] = lines[..] else { panic!("{lines:?}") };
    assert!(radius.starts_with("Game/Main.lua:1: note: touch.radius is a stand-in: Always 20"), "{radius}");
    assert!(text.starts_with("Game/Main.lua:2: note: pasteboard.text is only partly supported"), "{text}");
}

#[test]
fn the_reference_page_is_current() {
    let page = fs::read_to_string(repository("docs/reference.md")).unwrap().replace("\r\n", "\n");
    assert!(page == moonpad(&Scratch::new(), &["reference"]).stdout, "run: moonpad reference > docs/reference.md");
}
