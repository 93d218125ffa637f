//! Craft's 3D scenes: entities with their components, and the views that cameras make of them.
//!
//! The world is right-handed with y up. An entity looks along its z axis, and a triangle faces the side from which its
//! corners run clockwise.

pub mod blocks;
pub mod camera;
pub mod cube_map;
pub mod geometry;
mod graph;
pub mod import;
pub mod light;
pub mod material;
pub mod model;
pub mod noise;
pub mod physics;
pub mod primitives;
pub mod shader;
mod shading;
pub mod stand_ins;
#[cfg(test)]
mod tests;
mod view;

use glam::DVec4;

pub use graph::{Entity, Id, Transform};
pub use view::Drawing;

use crate::glsl;

pub const MAX_ENTITIES: usize = 1_000_000;
/// How many ancestors an entity may have.
pub const MAX_DEPTH: usize = 256;
/// Of each type, on one model.
pub const MAX_LIGHTS: usize = 32;
pub const MAX_CAMERAS: usize = 64;
pub const MAX_VERTICES: usize = 1 << 22;
pub const MAX_INDICES: usize = 1 << 24;
pub const MAX_BODIES: usize = 50_000;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the entity has been destroyed")]
    Destroyed,
    #[error("the {0} has been removed from its entity")]
    Removed(&'static str),
    #[error("an entity cannot be its own parent or ancestor")]
    Cycle,
    #[error("{what} is past the limit of {most}")]
    Limit { what: &'static str, most: usize },
    #[error("a model has {vertices} vertices, but its indices go up to {index}")]
    Index { index: usize, vertices: usize },
    #[error(transparent)]
    Voxels(#[from] crate::voxels::Error),
}

impl Error {
    /// Fails if the count is more than the most.
    pub fn check(what: &'static str, count: usize, most: usize) -> Result<(), Self> {
        if count > most { Err(Self::Limit { what, most }) } else { Ok(()) }
    }
}

/// A shader that could not be used, for a warning.
pub struct ShaderFault {
    pub shader: String,
    pub error: glsl::Error,
    /// The text of the line that the error is on.
    pub line: String,
}

/// Red, green, blue and alpha from 0 to 255, as a program gave them.
pub type Color = DVec4;

#[derive(Default)]
pub struct Scene {
    pub environment: Environment,
    pub entities: graph::Graph,
    pub physics: physics::Physics,
    pub voxels: blocks::Voxels,
    /// Pairs of points for the next drawing only.
    pub debug_lines: geometry::Geometry,
    /// The draw calls of the last drawing, and the models that were out of view.
    pub batch_count: usize,
    pub culled_count: usize,
    /// The frame in which the program last updated it, and last drew it.
    pub last_update: Option<u64>,
    pub last_drawing: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Environment {
    pub ambient_color: Color,
    pub is_foggy: bool,
    pub fog_near: f64,
    pub fog_far: f64,
    pub fog_color: Color,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            ambient_color: Color::new(115.0, 115.0, 115.0, 255.0),
            is_foggy: false,
            fog_near: 10.0,
            fog_far: 100.0,
            fog_color: Color::splat(255.0),
        }
    }
}

impl Scene {
    /// Removes the entities that were marked for it, and gives their ids.
    pub fn sweep(&mut self) -> Vec<Id> {
        let removed = self.entities.sweep();
        removed.iter().filter_map(|(_, entity)| entity.body.as_ref()).for_each(|body| self.physics.remove(body));
        if removed.iter().any(|(_, entity)| entity.blocks.is_some()) {
            self.voxels.owners.retain(|&id| self.entities.get(id).is_ok());
        }
        removed.into_iter().map(|(id, _)| id).collect()
    }
}
