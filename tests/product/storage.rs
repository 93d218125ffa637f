//! Saved data across runs, crashes and data folders, and asset packs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use crate::support::{Outcome, Scratch, repository};

const SAVE_EVERYTHING: &str = r#"
    print(readLocalData("a"), readProjectData("a"), readText("Project:Notes"), Saved)
    saveLocalData("a", 1) saveProjectData("a", 2) saveText("Project:Notes", "3") saveProjectTab("Extra", "Saved = 4")
"#;

fn names_in(scratch: &Scratch, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(scratch.path(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn project_data_goes_in_the_project_unless_it_is_a_lone_file_or_there_is_a_data_dir() {
    let changed = ["Data.moonpad.json", "Extra.lua", "Main.lua", "Notes.txt"];
    let cases = [
        (&["Game"][..], &changed[..]),
        (&["Game", "--data-dir", "data"], &["Main.lua"]),
        (&["Game/Main.lua"], &["Main.lua"]),
    ];
    for (arguments, files) in cases {
        let scratch = Scratch::new();
        scratch.write("Game/Main.lua", format!("function setup() {SAVE_EVERYTHING} end"));
        for printed in ["nil\tnil\tnil\tnil", "1\t2\t3\t4"] {
            assert_eq!(
                Outcome::of(scratch.moonpad().args(arguments).args(["--headless", "--frames", "1"])).printed(),
                printed
            );
        }
        assert_eq!(names_in(&scratch, "Game"), files);
    }
}

#[test]
fn two_runs_at_once_lose_nothing() {
    let scratch = Scratch::new();
    scratch.write("Program.lua", "");
    thread::scope(|scope| {
        for name in ["a", "b", "c"] {
            let (code, scratch) = (
                format!("for i = 1, 400 do saveLocalData('{name}' .. i, i) io.open('log', 'a'):write('x'):close() end"),
                &scratch,
            );
            scope.spawn(move || scratch.run("Program.lua", &["--eval", &code]).printed().len());
        }
    });
    let count = "print(#listLocalData(), #io.open('log'):read('a'))";
    assert_eq!(scratch.run("Program.lua", &["--eval", count]).printed(), "1200\t1200");
    assert_eq!(names_in(&scratch, "data/projects/Program"), ["files", "local.json"]);
}

/// Each run checks what the last one left, reports, and then saves until it is killed.
const SAVE_FOR_EVER: &str = r#"
    local function padded(count) return count .. (" "):rep(20000) .. count end
    local function count_in(text) return math.tointeger(text:match("^%d+")) end
    local value, text = readLocalData("value", padded(0)), readText("Documents:Value") or padded(0)
    local count = count_in(value)
    print(value == padded(count) and text == padded(count_in(text)) and count - count_in(text) <= 1 and count)
    while true do
        saveText("Documents:Value", padded(count))
        count = count + 1
        saveLocalData("value", padded(count))
    end
"#;

/// The same for a store that is large enough to have a log, and for a file that is added to.
const ADD_FOR_EVER: &str = r#"
    local line, count = ("x"):rep(9000) .. "\n", readLocalData("count", 0)
    local lines = io.open("log.txt", "a"):seek("end") / #line
    local is_whole = lines % 1 == 0 and #listLocalData() >= math.min(count, 500)
    print(is_whole and lines >= count and (count == 0 or readLocalData("key" .. count % 500) >= count) and count)
    while true do
        count = count + 1
        io.open("log.txt", "a"):write(line):close()
        saveLocalData("key" .. count % 500, count)
        saveLocalData("count", count)
    end
"#;

#[test]
fn killed_200_times_while_saving_the_store_always_opens_whole() {
    kill_again_and_again(SAVE_FOR_EVER, 200);
}

#[test]
fn killed_while_adding_keys_and_lines_none_is_torn_or_lost() {
    kill_again_and_again(ADD_FOR_EVER, 60);
}

pub fn kill_again_and_again(program: &str, rounds: u32) {
    let scratch = Scratch::new();
    scratch.write("Program.lua", program);
    let mut random = fastrand::Rng::with_seed(1);
    let mut last = 0;
    for round in 0..rounds {
        let mut command = scratch.moonpad();
        let mut child =
            command.args(["Program.lua", "--headless", "--data-dir", "data"]).stdout(Stdio::piped()).spawn().unwrap();
        let report = BufReader::new(child.stdout.take().unwrap()).lines().next();
        // The first write waits for the drive, so until one has been seen to finish they are given longer.
        thread::sleep(Duration::from_micros(random.u64(..if last == 0 { 200_000 } else { 20_000 })));
        child.kill().unwrap();
        child.wait().unwrap();
        let count: u64 = report.unwrap().unwrap().parse().unwrap_or_else(|_| panic!("torn after {round} kills"));
        assert!(count >= last, "went back from {last} to {count}");
        last = count;
    }
    assert!(last > 0);
    assert!(names_in(&scratch, "data/projects/Program").iter().all(|name| !name.contains("damaged")));
}

#[test]
fn a_data_folder_that_cannot_be_written_is_an_error_in_the_script() {
    let scratch = Scratch::new();
    scratch.write("data", "a file is in the way");
    scratch.run_code("saveLocalData('best', 1)", &[]).assert_fails(1, "Main:1: cannot save local.json");
}

/// A limit on the size of files makes a write stop partway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_save_that_runs_out_of_room_is_an_error_and_keeps_the_old_value() {
    let scratch = Scratch::new();
    scratch.write(
        "Program.lua",
        "for _, save in ipairs({ saveLocalData, saveText }) do
        save('notes', 'old') print(pcall(save, 'notes', ('new'):rep(1e5))) end
        local log = io.open('log', 'a')
        while log:write(('x'):rep(1000)):flush() do end
        io.open('notes.txt', 'w'):write(('new'):rep(1e5)):close()
        Left = io.open('left', 'w'):write(('new'):rep(1e5))",
    );
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "ulimit -f 64 && exec \"$0\" Program.lua --headless --data-dir data",
        env!("CARGO_BIN_EXE_moonpad"),
    ]);
    let outcome = Outcome::of(limited.current_dir(scratch.path("")));
    assert_eq!(outcome.printed().matches("cannot save").count(), 2, "{outcome:?}");
    for name in ["log", "notes.txt", "left"] {
        assert_eq!(outcome.stderr.matches(&format!("cannot save {name}:")).count(), 1, "{outcome:?}");
    }
    assert_eq!(fs::metadata(scratch.path("data/projects/Program/files/log")).unwrap().len() % 1000, 0);
    assert_eq!(scratch.run_code("print(readLocalData('notes'), readText('notes'))", &[]).printed(), "old\told");
    assert_eq!(names_in(&scratch, "data/projects/Program"), ["files", "local.json"]);
}

#[cfg(unix)]
#[test]
fn links_in_a_project_lead_no_write_out_of_it() {
    let scratch = Scratch::new();
    scratch.write("Outside/Notes.txt", "private");
    scratch.write("Game/Main.lua", "for _, path in ipairs({ 'up/Notes.txt', 'up/New.txt', 'link.txt' }) do
        print((io.open(path)), (io.open(path, 'w')), (pcall(saveText, asset .. path, 'x'))) end saveText('Project:Own', 'x')");
    for (link, target) in
        [("up", "../Outside"), ("link.txt", "../Outside/Notes.txt"), (".moonpad-saving", "../Outside/Notes.txt")]
    {
        std::os::unix::fs::symlink(target, scratch.path("Game").join(link)).unwrap();
    }
    assert_eq!(
        Outcome::of(scratch.moonpad().args(["Game", "--headless"])).printed(),
        ["nil\tnil\tfalse"; 3].join("\n")
    );
    assert_eq!(names_in(&scratch, "Outside"), ["Notes.txt"]);
    assert_eq!(fs::read_to_string(scratch.path("Outside/Notes.txt")).unwrap(), "private");
}

#[test]
fn an_added_pack_is_listed_and_found_after_its_source_has_gone() {
    let scratch = Scratch::new();
    scratch.write("Download/Small World.spritepack/Story.txt", "once");
    scratch.write("Download/Loose/Ship.png", "");
    let assets = |arguments: &[&str]| Outcome::of(scratch.moonpad().arg("assets").args(arguments));
    assert_eq!(assets(&["add", "Download"]).printed(), "added Loose (1 files)\nadded Small World (1 files)");
    fs::remove_dir_all(scratch.path("Download/Loose")).unwrap();
    fs::remove_dir_all(scratch.path("Download/Small World.spritepack")).unwrap();
    assert!(assets(&["list"]).printed().contains("\nSmall World\t1 files"));
    assert_eq!(scratch.run_code("print(readText(asset.builtin.Small_World.Story))", &[]).printed(), "once");
    assets(&["add", "Download"]).assert_fails(2, "holds no asset pack");
    assets(&["add", "Gone"]).assert_fails(2, "cannot read Gone");
}

#[test]
fn a_file_that_is_left_open_is_saved_however_the_script_ends() {
    for ending in ["", "close()", "error('no')", "setmetatable(Left, nil)", "while true do end"] {
        let scratch = Scratch::new();
        let flags: &[&str] = if ending.starts_with("while") { &["--timeout", "3"] } else { &[] };
        scratch.run_code(&format!("Left = io.open('left.txt', 'w'):write('kept') {ending}"), flags);
        assert_eq!(scratch.run_code("print(readText(asset.left))", &[]).printed(), "kept", "{ending}");
    }
}

#[test]
fn saved_code_belongs_to_the_source_that_saved_it_and_follows_it_when_it_moves() {
    let scratch = Scratch::new();
    let show = |path: &str| {
        let code = "print(Saved, #listProjectTabs(), (pcall(require, 'lib.own')), readProjectData('shared'))";
        scratch.run(path, &["--eval", code]).printed().to_owned()
    };
    for (owner, before) in [("a", "nil\t1\tfalse\tnil"), ("b", "nil\t1\tfalse\ta")] {
        let path = format!("{owner}/game.lua");
        scratch.write(&path, format!("-- {owner}"));
        assert_eq!(show(&path), before);
        let save = format!("saveProjectTab('Saved', 'Saved = \"{owner}\"') saveProjectData('shared', '{owner}')");
        scratch.run(&path, &["--eval", &format!("{save} io.open('lib/own.lua', 'w'):close()")]).printed();
    }
    scratch.write("b/game.lua", "-- b, edited");
    assert_eq!([show("a/game.lua"), show("b/game.lua")], ["a\t2\ttrue\tb", "b\t2\ttrue\tb"]);
    fs::rename(scratch.path("b"), scratch.path("moved")).unwrap();
    scratch.write("c/game.lua", "-- c");
    scratch.write("copy/game.lua", "-- a");
    let shown = ["c/game.lua", "copy/game.lua", "moved/game.lua"].map(show);
    assert_eq!(shown, ["nil\t1\tfalse\tb", "nil\t1\tfalse\tb", "b\t2\ttrue\tb"]);
}

pub fn copy_into(scratch: &Scratch, from: &Path, to: &str) {
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let to = format!("{to}/{}", entry.file_name().to_str().unwrap());
        match fs::read(entry.path()) {
            Ok(bytes) => drop(scratch.write(&to, bytes)),
            Err(_) => copy_into(scratch, &entry.path(), &to),
        }
    }
}

#[test]
fn what_the_first_release_stored_opens_whole() {
    let scratch = Scratch::new();
    copy_into(&scratch, &repository("tests/fixtures/storage-version-1"), ".");
    let show = |path: &str, code: &str| scratch.run(path, &["--eval", &format!("print({code})")]).printed().to_owned();
    // Running first does not give the old tabs to a source that saves none.
    scratch.write("other/Lone.lua", "-- another");
    show("other/Lone.lua", "");
    for (path, code, printed) in [
        ("Lone.lua", "readLocalData('integer'), readLocalData('float'), readLocalData('flag')", "42 1.0 false"),
        ("Lone.lua", "readLocalData('text'), readLocalData('bytes'):byte(1, 2)", "moon 255 0"),
        ("Lone.lua", "readGlobalData('volume'), readProjectData('level'), readProjectInfo('Author')", "0.5 3 Ann"),
        ("Lone.lua", "Levels, readText('Project:Notes'), readText('Documents:Notes')", "7 own shared"),
        ("Lone.lua", "readImage('Project:Dot').height, hasProject('Made')", "3 true"),
        ("other/Lone.lua", "Levels", "nil"),
        ("Folder", "Ship, Rock", "saved nil"),
        ("InPlace", "readProjectData('level'), readProjectInfo('Author')", "4 Bo"),
    ] {
        assert_eq!(show(path, code).replace('\t', " "), printed);
    }
    show("Lone.lua", "saveScore(5)");
    let scores = names_in(&scratch, "data/projects/Lone").into_iter().find(|name| name.starts_with("addon")).unwrap();
    assert!(fs::read_to_string(scratch.path("data/projects/Lone").join(scores)).unwrap().contains("[12.0,5.0]"));
}
