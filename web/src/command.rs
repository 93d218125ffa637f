//! What the worker can ask of the player. Each comes as JSON, and some with bytes.

use std::path::PathBuf;

use moonpad::{DeviceEvent, Event};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "camelCase")]
pub enum Command {
    /// The bytes are a file that an earlier visit saved.
    Restore {
        path: PathBuf,
    },
    /// How many bytes may be saved, or why none can be.
    Storage {
        room: u64,
        refusal: Option<String>,
    },
    /// The bytes are an exported game, which also lists the fonts.
    Game,
    /// The bytes are a `.lua` file or a `.zip` of this name, to run in the game's place.
    Open {
        name: String,
    },
    /// The bytes are the project's own tabs, with their markers.
    Edit,
    /// The pixels that the page has for the picture.
    Room {
        pixels: [f64; 2],
    },
    Start(Start),
    Input {
        event: Event,
    },
    Device {
        event: DeviceEvent,
    },
    /// The bytes are an input file, which is played from the next start.
    Play,
    /// This much real time has passed.
    Tick {
        seconds: f64,
    },
    /// Runs frames with no regard to real time, and shows none.
    Skip {
        frames: u64,
    },
    /// Runs a frame, rasterises it, and reports its times.
    Measure,
    Eval {
        code: String,
    },
    Screenshot,
    /// The bytes are the body of the answer to an HTTP request.
    Answer {
        request: u64,
        status: u16,
        headers: Vec<(String, String)>,
    },
    NoAnswer {
        request: u64,
        cause: String,
    },
    /// Ends the run, and saves the files that it has open.
    Close,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub struct Start {
    pub seed: u64,
    /// In seconds since 1970. With none, the date and `os.clock` are those of `--seed`, and the run repeats.
    pub clock: Option<i64>,
    pub size: Option<[u32; 2]>,
    #[serde(default)]
    pub outlines: bool,
}
