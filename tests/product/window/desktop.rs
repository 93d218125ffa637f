//! A real window on an X server of its own, worked with xdotool. Everything waits for a condition, never for a time.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::FileExt;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::command_line::signals;
use crate::support::{Outcome, Scratch};

/// Only a test that is failing waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// In points. The program's screen starts this far across the window.
pub const SIDEBAR: u32 = 280;

/// Ends with the test, whether or not that passes.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    moonpad: Process,
    _server: Process,
    display: String,
    window: String,
    pub scratch: Scratch,
    /// How much of standard output and standard error earlier waits have used up.
    read: [usize; 2],
}

impl Desktop {
    /// Runs `code` as `Game/Main.lua`.
    pub fn run(code: &str, size: &str, flags: &[&str]) -> Self {
        Self::run_with(code, |command| command.args(["--size", size]).args(flags))
    }

    pub fn run_with(code: &str, adjust: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        Self::start(code, adjust).with_window()
    }

    /// The same from inside the project's folder, where what moonpad writes lands among the project's files.
    pub fn run_inside(code: &str, flags: &[&str]) -> Self {
        let scratch = project(code);
        let mut command = scratch.moonpad();
        command.current_dir(scratch.path("Game")).arg(".");
        Self::launch(scratch, command, |command| command.args(flags)).with_window()
    }

    /// Exports `code`, and runs the game that results.
    pub fn run_exported(code: &str) -> Self {
        let scratch = project(code);
        Outcome::of(scratch.moonpad().args(["export", "Game", "-o", "game"])).printed();
        let mut command = Command::new(scratch.path("game"));
        command.current_dir(scratch.path("")).env("HOME", scratch.path("home")).env_remove("XDG_DATA_HOME");
        Self::launch(scratch, command, |command| command.args(["--size", "300x400"])).with_window()
    }

    /// Runs moonpad with these arguments beside a project of `code`, and with a pipe to its standard input.
    pub fn command(code: &str, arguments: &[&str]) -> Self {
        let scratch = project(code);
        let command = scratch.moonpad();
        Self::launch(scratch, command, |command| command.args(arguments).stdin(Stdio::piped()))
    }

    pub fn write_to_moonpad(&mut self, text: &str) {
        self.moonpad.0.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    fn with_window(mut self) -> Self {
        self.go_to_window("Game");
        self
    }

    /// Waits for the window with this title, and gives it the focus.
    pub fn go_to_window(&mut self, title: &str) {
        self.window = self.wait("a window", |desktop| {
            let found = desktop.xdotool(&["search", "--onlyvisible", "--name", &format!("^{title}$")]);
            found.stdout.lines().next().map(Into::into)
        });
        self.act("windowmove WINDOW 0 0 windowfocus --sync WINDOW");
    }

    /// Does not wait for the window.
    pub fn start(code: &str, adjust: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        let scratch = project(code);
        let mut command = scratch.moonpad();
        command.arg("Game");
        Self::launch(scratch, command, adjust)
    }

    fn launch(scratch: Scratch, mut command: Command, adjust: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        let (server, display) = start_server(&scratch);
        command.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY");
        command.env("WINIT_X11_SCALE_FACTOR", "1");
        command.stdout(File::create(scratch.path("stdout")).unwrap());
        command.stderr(File::create(scratch.path("stderr")).unwrap());
        let moonpad = Process(adjust(&mut command).spawn().unwrap());
        Self { moonpad, _server: server, display, window: String::new(), scratch, read: [0; 2] }
    }

    /// Runs xdotool commands, in which `WINDOW` stands for moonpad's.
    pub fn act(&self, commands: &str) -> String {
        self.xdotool(&commands.replace("WINDOW", &self.window).split(' ').collect::<Vec<_>>()).printed().to_owned()
    }

    pub fn click(&self, x: u32, y: u32) {
        self.act(&format!("mousemove {x} {y} click 1"));
    }

    pub fn type_text(&self, text: &str) {
        self.xdotool(&["type", text]).printed();
    }

    /// Changes the code as most editors do: by writing another file and renaming it.
    pub fn edit(&self, old: &str, new: &str) {
        let code = self.file("Game/Main.lua");
        assert!(code.contains(old), "no {old:?} in {code}");
        let draft = self.scratch.write("Game/Main.lua.tmp", code.replace(old, new));
        fs::rename(draft, self.scratch.path("Game/Main.lua")).unwrap();
    }

    pub fn file(&self, name: &str) -> String {
        fs::read_to_string(self.scratch.path(name)).unwrap_or_default()
    }

    /// Waits for the next printed line that starts so, and gives the rest of it.
    #[track_caller]
    pub fn printed(&mut self, start: &str) -> String {
        self.next_line(0, start)
    }

    /// The same for standard error.
    #[track_caller]
    pub fn said(&mut self, start: &str) -> String {
        self.next_line(1, start)
    }

    /// Waits for a pixel of the window, counted from the top left, to have a colour.
    #[track_caller]
    pub fn shows(&self, x: u32, y: u32, colour: [u8; 3]) {
        let began = Instant::now();
        self.wait(&format!("{colour:?} at {x}, {y}"), |desktop| {
            // Wine may place a window again just after showing it, which undoes the move to the corner.
            if began.elapsed() > Duration::from_secs(2) {
                desktop.xdotool(&["windowmove", &desktop.window, "0", "0"]);
            }
            (desktop.pixel(x, y) == colour).then_some(())
        });
    }

    /// Reads the server's frame buffer, which it keeps in a file of the XWD format.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        let screen = File::open(self.scratch.path("Xvfb_screen0")).unwrap();
        let word = |offset: u32| {
            let mut bytes = [0; 4];
            screen.read_exact_at(&mut bytes, offset.into()).unwrap();
            bytes
        };
        let [header, row, colours] = [0, 12, 19].map(|field| u32::from_be_bytes(word(field * 4)));
        let [blue, green, red, _] = word(header + colours * 12 + y * row + x * 4);
        [red, green, blue]
    }

    /// What moonpad has resident.
    pub fn memory_mb(&self) -> u64 {
        let pages = fs::read_to_string(format!("/proc/{}/statm", self.moonpad.0.id())).unwrap();
        pages.split(' ').nth(1).unwrap().parse::<u64>().unwrap() * 4096 / 1_000_000
    }

    pub fn signal(&self, signal: i32) {
        signals::send(&self.moonpad.0, signal);
    }

    /// Presses Ctrl+Q, and gives the exit status.
    pub fn quit(&mut self) -> Option<i32> {
        self.act("key ctrl+q");
        self.ended()
    }

    pub fn ended(&mut self) -> Option<i32> {
        let began = Instant::now();
        while self.moonpad.0.try_wait().unwrap().is_none() {
            self.be_patient("the end", began);
        }
        self.moonpad.0.wait().unwrap().code()
    }

    #[track_caller]
    pub fn wait<T>(&self, what: &str, mut find: impl FnMut(&Self) -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            match find(self) {
                Some(found) => return found,
                None => self.be_patient(what, began),
            }
        }
    }

    #[track_caller]
    fn be_patient(&self, what: &str, began: Instant) {
        assert!(began.elapsed() < PATIENCE, "never saw {what}\n{}\n{}", self.file("stdout"), self.file("stderr"));
        thread::sleep(Duration::from_millis(20));
    }

    #[track_caller]
    fn next_line(&mut self, stream: usize, start: &str) -> String {
        let (used, rest) = self.wait(&format!("a line that starts {start:?}"), |desktop| {
            let (text, mut used) = (desktop.file(["stdout", "stderr"][stream]), desktop.read[stream]);
            text[used..].split_inclusive('\n').find_map(|line| {
                used += line.len();
                Some((used, line.strip_suffix('\n')?.strip_prefix(start)?.trim().replace('\t', " ")))
            })
        });
        self.read[stream] = used;
        rest
    }

    fn xdotool(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(Command::new("xdotool").env("DISPLAY", &self.display).args(arguments))
    }
}

fn project(code: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("Game/Main.lua", code);
    scratch
}

pub fn start_server(scratch: &Scratch) -> (Process, String) {
    let mut command = Command::new("Xvfb");
    command.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1200x900x24", "-fbdir"]);
    let server = command.arg(scratch.path("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut server = Process(server.expect("the window tests need Xvfb and xdotool"));
    let mut number = String::new();
    BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
    (server, format!(":{}", number.trim()))
}
