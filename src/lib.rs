//! A desktop runtime for Lua projects written for Codea.
//!
//! To run a project in a host of your own, make a [`Runtime`] from a [`Project`], [`Options`], [`Backends`] and
//! [`Chapters`], then call [`Runtime::frame`] with the time step and the [`Event`]s:
//!
//! ```
//! use moonpad::{Backends, Chapters, Options, Project, Runtime};
//!
//! let project = Project::from_source("Counter", "frames = 0 function draw() frames = frames + 1 end");
//! let mut runtime = Runtime::with_backends(project, Options::default(), Backends::null(), &Chapters::codea())?;
//! runtime.start()?;
//! runtime.frame(1.0 / 60.0, &[])?;
//! runtime.eval("assert(frames == 1)")?;
//! # Ok::<(), moonpad::ScriptError>(())
//! ```
//!
//! To give programs more Lua functions, [`declare`] them in a [`Chapter`] and implement [`Addon`].
//!
//! The `desktop` feature, which is on by default, adds the `moonpad` command as `cli::main` and this computer's devices
//! as `Backends::desktop`.

// Some of the core is there only for the window and the tools.
#![cfg_attr(not(feature = "desktop"), allow(dead_code, unused_imports))]

pub mod backend;
#[cfg(feature = "desktop")]
pub mod cli;

// These stay public for programs that already use them. New ones need only the names at the end of this file.
#[doc(hidden)]
pub mod addons;
#[doc(hidden)]
pub mod api;
#[doc(hidden)]
pub mod audio;
#[doc(hidden)]
pub mod canvas;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod lua;
#[doc(hidden)]
pub mod project;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod runtime;
#[doc(hidden)]
pub mod storage;

// The player for a browser is a package of its own, and needs these.
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub use engine::{output::Note, panel::Widget};

#[cfg(feature = "desktop")]
mod check;
mod dialect;
mod engine;
#[cfg(feature = "desktop")]
mod export;
mod glsl;
#[cfg(feature = "desktop")]
mod host;
mod panics;
mod physics;
#[cfg(feature = "desktop")]
mod reference;
mod scene;
mod syntax;
mod text;
mod voxels;

#[doc(inline)]
pub use self::{
    addons::{Addon, Addons, Flow},
    api::Chapters,
    api::declare::{self, Chapter},
    backend::Backends,
    dialect::Dialect,
    engine::{Engine, Options, Request},
    input::{DeviceEvent, Event, Phase, Touch},
    lua::{Call, Error, Object, Push, Result, Stopper, Vm},
    project::{LoadError, Project},
    runtime::{Reload, Runtime, ScriptError},
};
