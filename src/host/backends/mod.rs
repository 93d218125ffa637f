//! The desktop's devices.

pub mod fonts;
pub mod network;
mod speaker;

use std::sync::Arc;
use std::time::Instant;

use super::terminal;
use crate::api::Chapters;
use crate::backend::files::DiskFiles;
use crate::backend::fonts::FontSource;
use crate::backend::{Backends, Clock, Log, Null, Threads, Ui};
use crate::engine::{Engine, Options};
use crate::project::Project;
use crate::runtime::{Runtime, ScriptError};

impl Backends {
    /// This computer's devices, as far as `options.headless` and `options.real_time` ask for them.
    pub fn desktop(options: &Options) -> Self {
        Self::desktop_with(options, Arc::new(fonts::DesktopFonts))
    }

    pub(super) fn desktop_with(options: &Options, fonts: Arc<dyn FontSource>) -> Self {
        Self {
            clock: if options.real_time { Arc::new(SystemClock(Instant::now())) } else { Arc::new(Null) },
            files: DiskFiles::shared(),
            log: Arc::new(StandardStreams),
            network: Arc::new(network::Client { waits_for_answers: options.headless }),
            sound: if options.headless { Arc::new(Null) } else { Arc::new(speaker::Speaker) },
            ui: if options.headless { Arc::new(HeadlessUi) } else { Arc::new(WindowUi) },
            fonts,
            gpu: Arc::new(options.gpu.clone()),
            threads: Arc::new(SystemThreads),
        }
    }
}

impl Runtime {
    /// A runtime with Codea's API and the desktop's back ends. None of the program runs until `start`.
    pub fn new(project: Project, options: Options) -> Result<Self, ScriptError> {
        let backends = Backends::desktop(&options);
        Self::with_backends(project, options, backends, &Chapters::codea())
    }
}

impl Engine {
    /// An engine with the desktop's back ends.
    pub fn new(project: Project, options: Options) -> Self {
        let backends = Backends::desktop(&options);
        Self::with_backends(project, options, backends)
    }
}

struct SystemClock(Instant);

impl Clock for SystemClock {
    fn seconds(&self) -> Option<f64> {
        Some(self.0.elapsed().as_secs_f64())
    }
}

struct SystemThreads;

impl Threads for SystemThreads {
    fn spawn(&self, work: Box<dyn FnOnce() + Send>) -> bool {
        let work = || {
            // A batch thread that is woken does not take the processor from the one that is drawing the frame.
            // SAFETY: it changes only this thread's policy, and a refusal is harmless.
            #[cfg(target_os = "linux")]
            unsafe {
                libc::sched_setscheduler(0, libc::SCHED_BATCH, &std::mem::zeroed())
            };
            work();
        };
        std::thread::Builder::new().name("terrain".into()).stack_size(8 << 20).spawn(work).is_ok()
    }
}

struct StandardStreams;

impl Log for StandardStreams {
    fn print(&self, line: &[u8]) {
        terminal::print(line);
    }

    fn warn(&self, message: &str) {
        terminal::err(format!("warning: {message}"));
    }
}

struct WindowUi;

impl Ui for WindowUi {
    fn open_url(&self, url: &str) -> Result<(), String> {
        webbrowser::open(url).map_err(|cause| format!("cannot open \"{url}\": {cause}"))
    }
}

struct HeadlessUi;

impl Ui for HeadlessUi {
    fn open_url(&self, url: &str) -> Result<(), String> {
        Err(format!("openURL opens no browser in a headless run: \"{url}\""))
    }

    fn alert(&self, title: &str, message: &str) -> Result<(), String> {
        Err(format!("{title}: {message}"))
    }

    fn start_recording(&self) -> Result<(), String> {
        Err("startRecording makes a GIF only in a window; use --video for a headless run".into())
    }
}
