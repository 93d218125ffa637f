//! The Lua bindings, a file or folder for each chapter of Codea's reference.

pub(crate) mod absent;
mod access;
mod chapters;
pub mod declare;
mod install;
mod lenient;
pub(crate) mod names;

pub(crate) mod assets;
pub(crate) mod craft;
pub(crate) mod device;
pub(crate) mod display;
pub(crate) mod graphics;
pub(crate) mod input;
pub(crate) mod json;
pub(crate) mod language;
pub(crate) mod mesh;
pub(crate) mod network;
pub(crate) mod output;
pub(crate) mod parameter;
pub(crate) mod physics;
pub(crate) mod sandbox;
pub(crate) mod sound;
pub(crate) mod storage;
pub(crate) mod tween;
pub(crate) mod vector;

pub use chapters::Chapters;
use declare::{Chapter, Entry};
pub use install::install;

pub use crate::engine::{Engine, Options, Part, Request};

/// Scripts and `open` functions run in this order. `vec2` comes first because that makes it the quickest to create.
/// The sandbox comes last, so that the other scripts can hold on to what it takes away.
pub static CHAPTERS: &[&Chapter] = &[
    &vector::vec2::CHAPTER,
    &vector::spatial::VEC3,
    &language::CHAPTER,
    &language::STANDARD,
    &graphics::color::CHAPTER,
    &graphics::frame::CHAPTER,
    &graphics::shapes::CHAPTER,
    &graphics::style::CHAPTER,
    &graphics::blend::CHAPTER,
    &graphics::transform::CHAPTER,
    &graphics::image::CHAPTER,
    &graphics::sprites::CHAPTER,
    &graphics::named::CHAPTER,
    &graphics::text::CHAPTER,
    &mesh::object::CHAPTER,
    &mesh::buffer::CHAPTER,
    &mesh::shader::CHAPTER,
    &vector::spatial::VEC4,
    &vector::matrix::CHAPTER,
    &vector::quat::CHAPTER,
    &vector::bounds::CHAPTER,
    &vector::noise::CHAPTER,
    &tween::CHAPTER,
    &json::CHAPTER,
    &sound::effect::CHAPTER,
    &sound::source::CHAPTER,
    &sound::buffer::CHAPTER,
    &sound::music::CHAPTER,
    &sound::refused::CHAPTER,
    &output::CHAPTER,
    &parameter::CHAPTER,
    &display::CHAPTER,
    &display::layout::CHAPTER,
    &input::keyboard::CHAPTER,
    &input::touch::CHAPTER,
    &input::gesture::CHAPTER,
    &input::motion::CHAPTER,
    &input::key::CHAPTER,
    &input::mouse::CHAPTER,
    &input::gamepad::CHAPTER,
    &device::location::CHAPTER,
    &device::CHAPTER,
    &device::pasteboard::CHAPTER,
    &storage::CHAPTER,
    &assets::CHAPTER,
    &assets::KEYS,
    &network::CHAPTER,
    &physics::world::CHAPTER,
    &physics::body::CHAPTER,
    &physics::joint::CHAPTER,
    &physics::contact::CHAPTER,
    &physics::queries::CHAPTER,
    &craft::entity::CHAPTER,
    &craft::camera::CHAPTER,
    &craft::light::CHAPTER,
    &craft::model::CHAPTER,
    &craft::renderer::CHAPTER,
    &craft::material::CHAPTER,
    &craft::cube_texture::CHAPTER,
    &craft::rigid_body::CHAPTER,
    &craft::physics::CHAPTER,
    &craft::noise::CHAPTER,
    &craft::voxels::volume::CHAPTER,
    &craft::voxels::terrain::CHAPTER,
    &craft::voxels::block_types::CHAPTER,
    &craft::ar::CHAPTER,
    &craft::components::CHAPTER,
    &craft::scene::CHAPTER,
    &absent::MODULES,
    &absent::CHAPTER,
    &sandbox::CHAPTER,
];

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    CHAPTERS.iter().flat_map(|chapter| chapter.entries)
}
