//! Tests of the built binary, a module for each area.

mod addons;
mod art;
mod authoring;
mod command_line;
mod craft;
mod debugging;
mod devices;
mod drawing;
mod errors;
mod export;
mod gallery;
mod hostile;
mod network;
mod physics;
mod pictures;
mod projects;
mod restore;
mod scenario;
mod sound;
mod storage;
mod support;
mod voxels;
#[cfg(target_os = "linux")]
mod window;
mod windows;
