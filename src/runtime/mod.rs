//! A running program: its Lua state, and the frame.

mod console;
pub(crate) mod describe;
mod error;
mod frame;
mod hint;
pub(crate) mod inspect;
pub(crate) mod load;
mod pause;
mod reload;
mod screen;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;

pub(crate) use error::file_of;
pub use error::{Location, ScriptError};
pub use frame::Stage;
use reload::Program;
pub use reload::Reload;

use crate::addons::Addons;
use crate::api::{self, Chapters};
use crate::backend::Backends;
use crate::dialect::Dialect;
use crate::engine::{Engine, Options, Request};
use crate::lua::{self, Native, Stopper, Vm};
use crate::project::{Project, Tab};

type Variables = Vec<(String, mlua::Value)>;

/// Gives pixels, sounds and text from a project, a seed and input. The host supplies time and events.
pub struct Runtime {
    program: RefCell<Program>,
    addons: Addons,
    input_filter: RefCell<pause::InputFilter>,
    /// What the function that last failed could see, until the program goes on.
    failed_variables: RefCell<Variables>,
    vm: Rc<Vm>,
}

impl Runtime {
    /// Sets up the API in `chapters` on these devices. None of the program runs until `start`.
    pub fn with_backends(
        project: Project,
        options: Options,
        backends: Backends,
        chapters: &Chapters,
    ) -> Result<Self, ScriptError> {
        let vm = Vm::new(Engine::with_backends(project, options, backends));
        vm.set_stopper(vm.engine().options.stopper.clone());
        vm.set_message_handler(Native::new(error::handle));
        let program = Program::new(&vm).map_err(|error| ScriptError::new(&vm, &error, &lua::Trace::default()))?;
        let runtime = Self {
            program: RefCell::new(program),
            addons: Addons::default(),
            input_filter: RefCell::default(),
            failed_variables: RefCell::default(),
            vm,
        };
        runtime.vm.set_old_numbers(runtime.engine().dialect == Dialect::Lua51);
        runtime.run(|vm| api::install(vm, chapters.as_slice()))?;
        Ok(runtime)
    }

    /// Gives the program its add-ons, before `start`. Those that have been in another runtime hear of a reset.
    pub fn attach(&mut self, addons: &Addons) -> Result<(), ScriptError> {
        self.addons = addons.clone();
        self.run(|vm| addons.start(vm))
    }

    /// Runs every tab, then `setup()`.
    pub fn start(&mut self) -> Result<(), ScriptError> {
        self.run(|vm| {
            let project = vm.engine().project();
            project.warnings.iter().for_each(|warning| vm.engine().warn_once(warning));
            self.program.borrow_mut().start(vm, &project.tabs)
        })
    }

    /// Compiles every tab, and runs none.
    pub fn check_syntax(&self) -> Result<(), ScriptError> {
        let compiles =
            |vm: &Vm, tab: &Tab| load::compile_prepared(vm, &tab.name, &load::prepare_tab(vm, tab)?).map(drop);
        self.run(|vm| vm.engine().project().tabs.iter().try_for_each(|tab| compiles(vm, tab)))
    }

    /// Runs Lua in the program's globals.
    pub fn eval(&mut self, code: &str) -> Result<(), ScriptError> {
        self.run(|vm| vm.call(&load::compile(vm, "eval", code)?, ()).map(drop))
    }

    /// What the program has asked for since the last call.
    pub fn take_request(&mut self) -> Option<Request> {
        self.engine().request.take()
    }

    /// For the runtime that follows a `restart()`: the screen as it now is, a later date and a new seed.
    pub fn options_for_restart(&self) -> Options {
        let (engine, old) = (self.engine(), &self.engine().options);
        let (size, scale) = engine.viewer.open().map_or((old.size, old.scale), |viewer| viewer.screen());
        Options {
            size,
            scale,
            seed: old.seed.wrapping_add(1),
            clock: old.clock.saturating_add(engine.elapsed.get() as i64),
            debug_physics: engine.physics.show_outlines.get(),
            replaying: false,
            ..old.clone()
        }
    }

    /// Can end `start`, `frame` or any other call here from another thread.
    pub fn stopper(&self) -> Stopper {
        self.engine().options.stopper.clone()
    }

    pub fn engine(&self) -> &Engine {
        self.vm.engine()
    }

    pub fn vm(&self) -> &Vm {
        &self.vm
    }

    /// Runs the program's own code. If it fails, the console can see the variables of the function that did.
    fn run<T>(&self, work: impl FnOnce(&Vm) -> lua::Result<T>) -> Result<T, ScriptError> {
        self.failed_variables.take();
        self.enter(work).map_err(|(error, variables)| {
            self.failed_variables.replace(variables);
            *error
        })
    }

    /// Runs code that is no part of the program.
    fn run_aside<T>(&self, work: impl FnOnce(&Vm) -> lua::Result<T>) -> Result<T, ScriptError> {
        self.enter(work).map_err(|(error, _)| *error)
    }

    /// Every entry into Lua comes through here.
    fn enter<T>(&self, work: impl FnOnce(&Vm) -> lua::Result<T>) -> Result<T, (Box<ScriptError>, Variables)> {
        self.vm.take_trace();
        self.vm.stoppably(|| work(&self.vm)).map_err(|error| {
            let trace = error::take_trace(&self.vm, &error);
            (ScriptError::new(&self.vm, &error, &trace).into(), trace.variables)
        })
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        api::craft::voxels::saves::finish(&self.vm);
        // Storage is in use only during a call from Lua, and there is none.
        let _ = api::storage::finish(self.engine());
    }
}
