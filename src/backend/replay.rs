//! Back ends that record what a run receives, and back ends that give it to a replay in the same frames.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::Sender;

use super::files::MemoryFiles;
use super::network::{Network, Outcome, Pending, Request};
use super::{Backends, Clock};

/// Where something came from that a replay cannot ask for again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// The answer to the run's request of this number.
    Network(u64),
    /// The real time at the frame's reading of this number.
    Clock(u64),
}

/// A store of what a run received, which its replays share.
pub trait Received: Send + Sync {
    fn keep(&self, frame: u64, source: Source, bytes: &[u8]);

    fn recall(&self, frame: u64, source: Source) -> Option<Arc<[u8]>>;
}

/// A runtime's two sets of back ends: one for live frames, and one for a replay.
pub struct Switch {
    live: Backends,
    replay: Backends,
    cursor: Arc<Cursor>,
}

impl Switch {
    pub fn new(backends: &Backends, received: impl Received + 'static) -> Self {
        let cursor = Arc::new(Cursor { received: Box::new(received), frame: 0.into(), clock_readings: 0.into() });
        Self { live: backends.recording(&cursor), replay: backends.replaying(&cursor), cursor }
    }

    pub fn get(&self, is_replaying: bool) -> &Backends {
        if is_replaying { &self.replay } else { &self.live }
    }

    pub fn begin_frame(&self, frame: u64) {
        self.cursor.frame.store(frame, Relaxed);
        self.cursor.clock_readings.store(0, Relaxed);
    }
}

/// One runtime's position in what was received.
struct Cursor {
    received: Box<dyn Received>,
    frame: AtomicU64,
    clock_readings: AtomicU64,
}

impl Cursor {
    fn next_clock_reading(&self) -> Source {
        Source::Clock(self.clock_readings.fetch_add(1, Relaxed) + 1)
    }

    fn keep(&self, source: Source, bytes: &[u8]) {
        self.received.keep(self.frame.load(Relaxed), source, bytes);
    }

    fn recall(&self, source: Source) -> Option<Arc<[u8]>> {
        self.received.recall(self.frame.load(Relaxed), source)
    }
}

impl Backends {
    /// The same devices, with what they give kept for a replay.
    fn recording(&self, cursor: &Arc<Cursor>) -> Self {
        let recorder = Arc::new(Recorder { live: self.clone(), cursor: cursor.clone() });
        Self { clock: recorder.clone(), network: recorder, ..self.clone() }
    }

    /// The devices for frames that the user has already seen. Whatever is not named here is null.
    fn replaying(&self, cursor: &Arc<Cursor>) -> Self {
        let player = Arc::new(Player(cursor.clone()));
        let files = Arc::new(MemoryFiles::over(self.files.clone()));
        Self {
            clock: player.clone(),
            files,
            network: player,
            threads: self.threads.clone(),
            fonts: self.fonts.clone(),
            gpu: self.gpu.clone(),
            ..Self::null()
        }
    }
}

struct Recorder {
    live: Backends,
    cursor: Arc<Cursor>,
}

struct Player(Arc<Cursor>);

impl Clock for Recorder {
    fn seconds(&self) -> Option<f64> {
        let seconds = self.live.clock.seconds()?;
        self.cursor.keep(self.cursor.next_clock_reading(), &seconds.to_le_bytes());
        Some(seconds)
    }
}

impl Clock for Player {
    fn seconds(&self) -> Option<f64> {
        let bytes = self.0.recall(self.0.next_clock_reading())?;
        Some(f64::from_le_bytes((*bytes).try_into().ok()?))
    }
}

impl Network for Recorder {
    fn send(&self, request: Request, reply: Sender<Outcome>) {
        self.live.network.send(request, reply);
    }

    fn receive(&self, open: &[Pending]) -> Vec<Option<Outcome>> {
        let outcomes = self.live.network.receive(open);
        for (request, outcome) in open.iter().zip(&outcomes) {
            let mut bytes = Vec::new();
            if outcome.as_ref().is_some_and(|outcome| plist::to_writer_binary(&mut bytes, outcome).is_ok()) {
                self.cursor.keep(Source::Network(request.number), &bytes);
            }
        }
        outcomes
    }
}

impl Network for Player {
    fn send(&self, _request: Request, _reply: Sender<Outcome>) {}

    /// A request that was refused before it reached the back end has its outcome waiting.
    fn receive(&self, open: &[Pending]) -> Vec<Option<Outcome>> {
        let recall = |request: &Pending| plist::from_bytes(&self.0.recall(Source::Network(request.number))?).ok();
        open.iter().map(|request| request.outcome.try_recv().ok().or_else(|| recall(request))).collect()
    }
}
