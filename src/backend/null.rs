//! The back end that does nothing.

use std::sync::mpsc::Sender;

use super::gpu::{Gpu, GpuError, GpuSource};
use super::network::{Network, Outcome, Request};
use super::sound::{SoundOutput, SoundSource, SoundStream};
use super::{Clock, Log, Threads, Ui};

/// Stands in for any device.
pub struct Null;

impl Clock for Null {
    fn seconds(&self) -> Option<f64> {
        None
    }
}

impl Threads for Null {
    fn spawn(&self, _work: Box<dyn FnOnce() + Send>) -> bool {
        false
    }
}

impl Log for Null {
    fn print(&self, _line: &[u8]) {}

    fn warn(&self, _message: &str) {}
}

impl Network for Null {
    fn send(&self, _request: Request, reply: Sender<Outcome>) {
        let _ = reply.send(Outcome::Failure("there is no network here".into()));
    }
}

impl Ui for Null {
    fn open_url(&self, _url: &str) -> Result<(), String> {
        Ok(())
    }
}

impl GpuSource for Null {
    fn get(&self) -> Result<Gpu, GpuError> {
        Err(GpuError::Failed("the host gave this run none".into()))
    }
}

impl SoundOutput for Null {
    fn open(&self, _source: Box<dyn SoundSource>) -> Box<dyn SoundStream> {
        Box::new(Self)
    }
}

impl SoundStream for Null {}
