//! How even the frames are on a walk through streaming terrain, and how memory goes over a long flight.
//!
//! `cargo bench --bench terrain [walk|flight]`

use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use moonpad::{Options, Project, Runtime};

const STEP: f64 = 1.0 / 60.0;
const WALKED_FRAMES: usize = 3600;

fn main() {
    let filter = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    for (_, run) in [("flight", flight as fn()), ("walk", walk)].into_iter().filter(|(name, _)| name.contains(&filter))
    {
        run();
    }
}

/// Once all that is in view has been generated.
fn settled(data: &Path) -> Runtime {
    let project = Project::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/terrain.lua")).unwrap();
    let options = Options { size: [128, 96], seed: 1, data_dir: Some(data.into()), ..Options::default() };
    let mut runtime = Runtime::new(project, options).unwrap();
    runtime.start().unwrap();
    (0..400).for_each(|_| runtime.frame(STEP, &[]).unwrap());
    runtime.screenshot().unwrap();
    runtime.eval("assert(scene.voxels.generatingChunks + scene.voxels.meshingChunks == 0)").unwrap();
    runtime
}

/// A software rasteriser starts as soon as it has work, and takes the processor away. This clock stops meanwhile.
fn time_on_this_thread() -> Duration {
    #[cfg(unix)]
    // SAFETY: a `timespec` is plain numbers, which the call fills in.
    return unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time);
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    };
    #[cfg(not(unix))]
    std::time::UNIX_EPOCH.elapsed().unwrap()
}

/// At 60 frames a second.
fn walk() {
    let data = tempfile::tempdir().unwrap();
    let (mut runtime, mut script, mut whole) = (settled(data.path()), Vec::new(), Vec::new());
    runtime.eval("speed = 5").unwrap();
    for _ in 0..WALKED_FRAMES {
        let start = Instant::now();
        runtime.frame(STEP, &[]).unwrap();
        let (scripted, before) = (start.elapsed(), time_on_this_thread());
        runtime.render().unwrap();
        script.push(scripted);
        whole.push(scripted + (time_on_this_thread() - before));
        runtime.screenshot().unwrap();
        thread::sleep(Duration::from_secs_f64(STEP).saturating_sub(start.elapsed()));
    }
    runtime.eval("print(('walked %.0f blocks'):format(walker.x - 240))").unwrap();
    for (name, mut times) in [("script and physics", script), ("with the draw calls", whole)] {
        times.sort_unstable();
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1000.0);
        println!("{name:20} 99th percentile / median: {slow:.3} / {median:.3} ms = {:.2}", slow / median);
    }
}

/// At a block a frame.
fn flight() {
    let data = tempfile::tempdir().unwrap();
    let mut runtime = settled(data.path());
    runtime.eval("speed = 60").unwrap();
    for frame in 1..=10_000 {
        runtime.frame(STEP, &[]).unwrap();
        if frame % 10 == 0 {
            runtime.screenshot().unwrap();
        }
        if frame % 1000 == 0 {
            // Only Linux has this file.
            let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
            let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or("unknown").trim();
            let report =
                "print(('%5.0f blocks, %d chunks in view: '):format(walker.x - 240, scene.voxels.visibleChunks)";
            runtime.eval(&format!("{report} .. '{resident}')")).unwrap();
        }
    }
}
