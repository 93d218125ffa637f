//! The devices that a host hands to a runtime, as traits, with their null and replaying versions.
//!
//! The core reaches the world outside only through these. To add an effect, add a trait and a field of [`Backends`]
//! with a null version: a replay then leaves the effect out.

pub mod files;
pub mod fonts;
pub mod gpu;
pub mod network;
mod null;
pub(crate) mod replay;
pub mod sound;

use std::sync::Arc;

use files::{Files, MemoryFiles};
use fonts::FontSource;
use gpu::GpuSource;
use network::Network;
pub use null::Null;
use sound::SoundOutput;

/// One of each device. Start from [`Backends::null`] or, on a desktop, `Backends::desktop`, and replace some.
#[derive(Clone)]
#[non_exhaustive]
pub struct Backends {
    pub clock: Arc<dyn Clock>,
    /// Holds the data folder and the asset packs, and the project if that is a folder.
    pub files: Arc<dyn Files>,
    pub log: Arc<dyn Log>,
    pub network: Arc<dyn Network>,
    pub sound: Arc<dyn SoundOutput>,
    pub ui: Arc<dyn Ui>,
    pub fonts: Arc<dyn FontSource>,
    pub gpu: Arc<dyn GpuSource>,
    pub threads: Arc<dyn Threads>,
}

impl Backends {
    /// Devices that have no effect outside the runtime.
    pub fn null() -> Self {
        let null = Arc::new(Null);
        Self {
            clock: null.clone(),
            files: Arc::new(MemoryFiles::default()),
            log: null.clone(),
            network: null.clone(),
            sound: null.clone(),
            ui: null.clone(),
            fonts: null.clone(),
            gpu: null.clone(),
            threads: null,
        }
    }
}

/// Real time, which `os.clock` uses to measure within a frame.
pub trait Clock: Send + Sync {
    /// Seconds since any fixed moment. With `None`, the program sees game time alone and its run repeats exactly.
    fn seconds(&self) -> Option<f64>;
}

/// Other threads, for generating terrain. A program sees the same with them and without.
pub trait Threads: Send + Sync {
    /// Starts `work` on a thread of its own, with 8 MB of stack. Gives false if there is none to be had.
    fn spawn(&self, work: Box<dyn FnOnce() + Send>) -> bool;
}

/// Where printed lines and warnings go. Both may hold any characters, control characters too.
pub trait Log: Send + Sync {
    /// A line that the program printed, without its line end.
    fn print(&self, line: &[u8]);

    fn warn(&self, message: &str);
}

/// What a program asks of the user's desktop. An `Err` is shown as a warning, with the place of the call.
pub trait Ui: Send + Sync {
    /// Opens an `http://` or `https://` address, which is escaped to ASCII.
    fn open_url(&self, url: &str) -> Result<(), String>;

    /// Called as an alert is raised. A host that shows alerts finds it in the engine's viewer after the frame.
    fn alert(&self, _title: &str, _message: &str) -> Result<(), String> {
        Ok(())
    }

    /// Called by `startRecording`. A host that can record follows the viewer's `is_recording`.
    fn start_recording(&self) -> Result<(), String> {
        Ok(())
    }
}
