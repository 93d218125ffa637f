//! One run of a program, from its start to its end.

use std::mem;

use moonpad::audio::SAMPLE_RATE;
use moonpad::input::{Inbox, STANDARD_STEP, Script};
use moonpad::runtime::Stage;
use moonpad::{Addons, Backends, Chapters, Event, Options, Project, Reload, Request, Runtime};
use serde_json::json;

use crate::command::Command;
use crate::player::Result;
use crate::report::Reporter;
use crate::{gpu, host};

/// In seconds. After missed frames the game moves on by at most this.
const LONGEST_STEP: f64 = 0.1;
/// The share of a step by which a frame may come early, since a display's rate is never exact.
const EARLINESS: f64 = 0.25;
/// In pixels. Every device with WebGL 2 in use today can draw this much.
const LONGEST_SIDE: f64 = 4096.0;

pub struct Run {
    runtime: Runtime,
    addons: Addons,
    backends: Backends,
    script: Script,
    inbox: Inbox,
    reporter: Reporter,
    frame: u64,
    /// The seconds of real time that the game is behind.
    lag: f64,
    has_failed: bool,
    is_closed: bool,
}

impl Run {
    pub fn new(
        project: Project,
        options: Options,
        backends: Backends,
        script: Script,
        room: Option<[f64; 2]>,
    ) -> Result<Self> {
        let options = Options { scale: room.map_or(1.0, |room| scale_to_fit(options.size, room)), ..options };
        let runtime = Runtime::with_backends(project, options, backends.clone(), &Chapters::codea())?;
        let (inbox, reporter, frame, lag, has_failed, is_closed) = Default::default();
        Ok(Self {
            runtime,
            addons: Addons::standard(),
            backends,
            script,
            inbox,
            reporter,
            frame,
            lag,
            has_failed,
            is_closed,
        })
    }

    pub fn start(&mut self) -> Result {
        self.has_failed = true;
        self.runtime.attach(&self.addons)?;
        self.runtime.start()?;
        self.has_failed = false;
        Ok(())
    }

    pub fn has_started(&self) -> bool {
        self.runtime.has_started() && !self.is_closed
    }

    /// A run that had failed goes on, unless the new code is rejected.
    pub fn reload(&mut self, project: Project) -> Result<Reload> {
        let had_failed = mem::replace(&mut self.has_failed, true);
        let outcome = self.runtime.reload(project)?;
        self.has_failed = had_failed && matches!(outcome, Reload::Rejected(_));
        Ok(outcome)
    }

    pub fn end(self) -> Result {
        drop(self.runtime);
        Ok(self.addons.close()?)
    }

    pub fn report(&mut self) {
        self.reporter.report(&mut self.runtime);
    }

    pub fn carry_out(&mut self, command: Command, room: Option<[f64; 2]>) -> Result {
        match command {
            Command::Input { event } if self.is_playing() => self.inbox.push(event),
            Command::Device { event } if self.is_playing() => self.runtime.queue_device_events(&[event]),
            Command::Tick { seconds } if self.is_playing() => self.tick(seconds, room)?,
            Command::Skip { frames } => (0..frames).try_for_each(|_| self.skip(|_| {}))?,
            Command::Measure => self.measure()?,
            Command::Eval { code } => self.runtime.eval(&code)?,
            Command::Screenshot => {
                let picture = self.runtime.screenshot()?;
                host::tell_with("screenshot", json!(picture.dimensions()), &picture);
            }
            _ => {}
        }
        Ok(())
    }

    fn is_playing(&self) -> bool {
        !self.has_failed && !self.is_closed
    }

    /// Runs and shows a frame if one is due. Its step is a whole number of frames, as in a window.
    fn tick(&mut self, seconds: f64, room: Option<[f64; 2]>) -> Result {
        let mut viewer = self.runtime.engine().viewer.open()?;
        self.lag += seconds;
        let steps = (self.lag / viewer.step() + EARLINESS).floor();
        if steps < 1.0 {
            return Ok(());
        }
        self.lag -= steps * viewer.step();
        let step = steps.min((LONGEST_STEP / viewer.step()).floor()).max(1.0) * viewer.step();
        let size = viewer.wanted_size.take().unwrap_or(viewer.screen().0);
        let scale = room.map_or(1.0, |room| scale_to_fit(size, room));
        if (size, scale) != viewer.screen() {
            self.inbox.push(Event::Resize { size, scale });
        }
        drop(viewer);
        let played = self.play_frame(step, |_| {});
        gpu::present(&self.runtime.render()?)?;
        let sound = self.take_sound()?;
        let samples: Vec<u8> = sound.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()).collect();
        if samples.iter().any(|byte| *byte != 0) {
            host::tell_with("sound", SAMPLE_RATE, &samples);
        }
        played
    }

    fn skip(&mut self, finished: impl FnMut(Stage)) -> Result {
        if self.is_playing() {
            self.play_frame(self.script.time_step(self.frame + 1).unwrap_or(STANDARD_STEP), finished)?;
        }
        self.take_sound().map(drop)
    }

    fn measure(&mut self) -> Result {
        let (mut since, mut script, mut physics) = (host::seconds(), 0.0, 0.0);
        self.skip(|stage| {
            let seconds = host::seconds() - mem::replace(&mut since, host::seconds());
            *(if stage == Stage::Script { &mut script } else { &mut physics }) += seconds * 1000.0;
        })?;
        self.runtime.screenshot()?;
        host::tell("times", json!({ "script_ms": script, "physics_ms": physics }));
        Ok(())
    }

    fn play_frame(&mut self, step: f64, finished: impl FnMut(Stage)) -> Result {
        if self.runtime.engine().request.get() == Some(Request::Restart) {
            self.restart()?;
        }
        self.has_failed = true;
        if self.runtime.engine().request.get() != Some(Request::Close) {
            self.frame += 1;
            let events = [self.script.events(self.frame), &self.inbox.take()].concat();
            self.inbox.note_delivered(&events);
            self.runtime.queue_device_events(self.script.device_events(self.frame));
            self.runtime.frame_in_stages(step, &events, finished)?;
        }
        self.is_closed = self.runtime.engine().request.get() == Some(Request::Close);
        if self.is_closed {
            self.runtime.will_close()?;
            host::tell("closed", ());
        }
        self.has_failed = false;
        Ok(())
    }

    /// For a program that called `restart()`.
    fn restart(&mut self) -> Result {
        self.report();
        let options = self.runtime.options_for_restart();
        let project = Project::clone(&self.runtime.engine().project());
        self.runtime = Runtime::with_backends(project, options, self.backends.clone(), &Chapters::codea())?;
        self.runtime.resume_devices(self.script.device_events_until(self.frame));
        self.start()
    }

    fn take_sound(&self) -> Result<Vec<[f32; 2]>> {
        Ok(self.runtime.engine().audio.open()?.take_captured())
    }
}

/// The pixels a point at which a screen of this size fills the room.
fn scale_to_fit(size: [u32; 2], [width, height]: [f64; 2]) -> f64 {
    let [across, up] = size.map(f64::from);
    (width.min(LONGEST_SIDE) / across).min(height.min(LONGEST_SIDE) / up).max(1.0 / across.min(up))
}
