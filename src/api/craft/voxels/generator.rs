//! A program's terrain generator, which runs in Lua states of its own.
//!
//! There are always as many states, and they take the chunks in turn. A chunk is collected a fixed number of updates
//! after it was asked for. So a run is the same with threads or without, however fast they are.

use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use glam::IVec2;
use mlua::Function;
use mlua::chunk::ChunkMode;

use super::volume::VolumeObject;
use crate::api::craft::entity::Entity;
use crate::api::craft::links;
use crate::api::craft::scene::{SceneCell, SharedScene};
use crate::api::{CHAPTERS, install};
use crate::backend::{Backends, Log};
use crate::canvas::Claim;
use crate::dialect::{self, Dialect};
use crate::engine::output::Note;
use crate::engine::{Engine, Options};
use crate::lua::{Call, Error, Result, Stopper, Vm};
use crate::project::{self, Node, Project};
use crate::scene::blocks::Blocks;
use crate::scene::material::Material;
use crate::voxels::Region;
use crate::voxels::grid::Grid;
use crate::voxels::types::BlockTypes;

const STATES: usize = 4;
/// How many updates a chunk has, before the program waits for it.
const LATENCY: u64 = 6;
/// Its share of the memory budget, which also bounds how many threads a program can start.
const GENERATOR_BYTES: usize = 64 << 20;
/// How soon a generator hears that the program that waits for it has been stopped.
const PATIENCE: Duration = Duration::from_millis(20);
/// Of those printed for one chunk.
const MAX_LINES: usize = 1000;

pub struct Generator {
    recipe: Arc<Recipe>,
    /// Made as they are needed.
    workers: Vec<Worker>,
    requests: usize,
    updates: u64,
    /// Each with its worker and the update in which it is due, the earliest first.
    pending: VecDeque<(Job, usize, u64)>,
    _claim: Claim,
}

struct Recipe {
    /// As Lua 5.4.
    code: String,
    /// What errors call the code.
    chunk_name: String,
    function: String,
    dialect: Dialect,
    seed: u64,
    clock: i64,
}

#[derive(Clone)]
struct Job {
    chunk: IVec2,
    region: Region,
    types: Arc<BlockTypes>,
}

struct Outcome {
    grid: Result<Grid, String>,
    notes: Vec<Note>,
}

enum Worker {
    /// It does a job when that is collected.
    Here(State),
    Thread {
        jobs: Sender<Job>,
        outcomes: Receiver<Outcome>,
        stopper: Stopper,
    },
}

/// One Lua state, with every device null.
struct State {
    recipe: Arc<Recipe>,
    stopper: Stopper,
    transcript: Arc<Transcript>,
    opened: Option<Opened>,
}

struct Opened {
    generate: Function,
    seed_random: Function,
    scene: SharedScene,
    /// Last, so that the values above are let go first.
    vm: Rc<Vm>,
}

/// In the app data of a generator's state.
struct IsGenerator;

#[derive(Default)]
struct Transcript(Mutex<Vec<Note>>);

impl Generator {
    pub fn new(call: &Call, code: &[u8], function: &str) -> Result<Self> {
        if call.lua().app_data_ref::<IsGenerator>().is_some() {
            return Err(Error::new("a generator cannot start another"));
        }
        let (engine, (code, _)) = (call.engine(), project::decode(code));
        let project = engine.project();
        let tab = project
            .tabs
            .iter()
            .find(|tab| tab.first_line == 1 && !tab.source.is_empty() && code.starts_with(&tab.source));
        let name = tab.map_or("generator", |tab| &tab.name);
        let code = dialect::prepare(&code, engine.dialect).map_err(|cause| Error::raised(format!("{name}:{cause}")))?;
        let (dialect, Options { seed, clock, .. }) = (engine.dialect, &engine.options);
        let recipe = Recipe {
            code,
            chunk_name: format!("@{name}"),
            function: function.into(),
            dialect,
            seed: *seed,
            clock: *clock,
        };
        recipe.compile(call.vm())?;
        let (workers, requests, updates, pending) = Default::default();
        Ok(Self {
            recipe: recipe.into(),
            workers,
            requests,
            updates,
            pending,
            _claim: call.vm().claim(GENERATOR_BYTES)?,
        })
    }

    /// Drops the chunks that were asked for, and the states.
    pub fn restart(&mut self) {
        (self.workers, self.requests, self.pending) = Default::default();
    }

    pub fn tick(&mut self) {
        self.updates += 1;
    }

    pub fn pending(&self) -> impl Iterator<Item = IVec2> {
        self.pending.iter().map(|(job, ..)| job.chunk)
    }

    pub fn is_due(&self) -> bool {
        self.pending.front().is_some_and(|&(.., due)| due <= self.updates)
    }

    pub fn request(&mut self, engine: &Engine, chunk: IVec2, region: Region, types: Arc<BlockTypes>) {
        let (job, turn) = (Job { chunk, region, types }, self.requests % STATES);
        if turn == self.workers.len() {
            self.workers.push(Worker::start(engine, &self.recipe));
        }
        if let Worker::Thread { jobs, .. } = &self.workers[turn] {
            // A thread that has ended is reported when the chunk is collected.
            let _ = jobs.send(job.clone());
        }
        self.requests += 1;
        self.pending.push_back((job, turn, self.updates + LATENCY));
    }

    /// The chunk that was asked for first. What the generator printed for it is printed now.
    pub fn collect(&mut self, vm: &Vm) -> Option<Result<(IVec2, Grid)>> {
        let (job, turn, _) = self.pending.pop_front()?;
        let Outcome { grid, notes } = self.workers[turn].finish(vm, &job);
        let grid = grid.map_err(|cause| format!("{cause} (in the terrain generator)"));
        // The error of a program that is stopped is about the program alone.
        grid.as_ref().err().filter(|_| vm.should_stop()).inspect(|cause| vm.engine().warn(cause));
        for note in notes {
            match note {
                Note::Printed(line) => vm.engine().print(line.as_bytes()),
                Note::Warning(message) => vm.engine().warn_once(&message),
                Note::Cleared => {}
            }
        }
        Some(grid.map(|grid| (job.chunk, grid)).map_err(Error::raised))
    }
}

impl Recipe {
    fn compile(&self, vm: &Vm) -> Result<Function> {
        Ok(vm.lua().load(&self.code).set_name(&self.chunk_name).set_mode(ChunkMode::Text).into_function()?)
    }
}

impl Worker {
    fn start(engine: &Engine, recipe: &Arc<Recipe>) -> Self {
        let ((jobs, inbox), (outbox, outcomes), stopper) = (mpsc::channel(), mpsc::channel(), Stopper::default());
        let (own_recipe, own_stopper) = (recipe.clone(), stopper.clone());
        let work = move || {
            let mut state = State::new(own_recipe, own_stopper);
            // The channel closes when the generator has gone.
            let _ = inbox.iter().try_for_each(|job| outbox.send(state.run(&job)).map_err(drop));
        };
        match engine.backends().threads.spawn(Box::new(work)) {
            true => Self::Thread { jobs, outcomes, stopper },
            false => Self::Here(State::new(recipe.clone(), engine.options.stopper.clone())),
        }
    }

    fn finish(&mut self, vm: &Vm, job: &Job) -> Outcome {
        let (outcomes, stopper) = match self {
            Self::Here(state) => return state.run(job),
            Self::Thread { outcomes, stopper, .. } => (outcomes, stopper),
        };
        loop {
            match outcomes.recv_timeout(PATIENCE) {
                Ok(outcome) => return outcome,
                Err(RecvTimeoutError::Timeout) if vm.should_stop() => stopper.stop("stopped"),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Outcome { grid: Err("moonpad itself failed; please report it".into()), notes: Vec::new() };
                }
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Self::Thread { stopper, .. } = self {
            stopper.stop_for_good("its terrain has gone");
        }
    }
}

impl State {
    fn new(recipe: Arc<Recipe>, stopper: Stopper) -> Self {
        Self { recipe, stopper, transcript: Arc::default(), opened: None }
    }

    fn run(&mut self, job: &Job) -> Outcome {
        let opened = self.opened.take().map_or_else(|| self.open(), Ok);
        let grid = opened.and_then(|opened| {
            let opened = self.opened.insert(opened);
            guarded(&opened.vm, || opened.generate(job, self.recipe.seed))
        });
        Outcome { grid, notes: std::mem::take(&mut *self.transcript.0.lock().unwrap_or_else(PoisonError::into_inner)) }
    }

    fn open(&self) -> Result<Opened, String> {
        let Recipe { dialect, seed, clock, ref function, .. } = *self.recipe;
        let (stopper, backends) = (self.stopper.clone(), Backends { log: self.transcript.clone(), ..Backends::null() });
        let options = Options { size: [1, 1], seed, clock, dialect: Some(dialect), stopper, ..Options::default() };
        let project = Project::empty("generator", Node::empty(Path::new("generator")));
        let vm = Vm::new(Engine::with_backends(project, options, backends));
        vm.set_stopper(self.stopper.clone());
        vm.set_old_numbers(dialect == Dialect::Lua51);
        vm.lua().set_app_data(IsGenerator);
        guarded(&vm, || {
            install(&vm, CHAPTERS)?;
            let seed_random = vm.lua().globals().raw_get::<mlua::Table>("math")?.raw_get("randomseed")?;
            vm.call(&self.recipe.compile(&vm)?, ())?;
            let missing = || Error::new(format!("there is no function named \"{function:.100}\""));
            let generate = vm.global_function(function).ok_or_else(missing)?;
            Ok(Opened { generate, seed_random, scene: SceneCell::new(&vm)?, vm: vm.clone() })
        })
    }
}

/// Lets the stopper end the work, and then says where it was.
fn guarded<T>(vm: &Vm, work: impl FnOnce() -> Result<T>) -> Result<T, String> {
    vm.stoppably(work).map_err(|error| {
        let frames = vm.take_trace().map(|trace| trace.frames).unwrap_or_default();
        let place = frames.iter().find_map(|frame| Some(format!("{}:{}: ", frame.chunk, frame.line?)));
        place.unwrap_or_default() + &error.to_string()
    })
}

impl Opened {
    fn generate(&self, Job { chunk, region, types }: &Job, seed: u64) -> Result<Grid> {
        let vm = &*self.vm;
        let material = || Ok::<_, Error>(Material::new(vm.engine().graphics.materials.voxel().clone(), vm.claim(0)?));
        let mut blocks = Blocks::new(Grid::new(region.size()), [material()?, material()?, material()?]);
        blocks.origin = region.min;
        let entity = {
            let scene = &mut *self.scene.open()?;
            scene.sweep();
            scene.voxels.types = types.clone();
            let id = scene.entities.create(None)?;
            scene.entities.transform_mut(id)?.position = region.min.as_dvec3();
            scene.entities.destroy(id);
            scene.add_blocks(id, blocks).map(|()| Entity { scene: self.scene.clone(), id })?
        };
        let volume = vm.value(VolumeObject(entity.clone()))?;
        links(vm, &volume)?.raw_set("entity", vm.value(entity.clone())?)?;
        // A chunk is then the same whenever the viewer comes back to it.
        vm.call(&self.seed_random, (seed, i64::from(chunk.x) << 32 | i64::from(chunk.y)))?;
        vm.call(&self.generate, volume)?;
        let whole = Region::sized(glam::IVec3::ZERO, region.size());
        entity.in_scene(|scene, id| Ok(scene.blocks(id)?.0.grid.extract(whole)?))
    }
}

impl Transcript {
    fn add(&self, note: Note) {
        let mut notes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if notes.len() < MAX_LINES {
            notes.push(note);
        }
    }
}

impl Log for Transcript {
    fn print(&self, line: &[u8]) {
        self.add(Note::Printed(String::from_utf8_lossy(&line[..line.len().min(1 << 16)]).into()));
    }

    fn warn(&self, message: &str) {
        self.add(Note::Warning(message.into()));
    }
}
