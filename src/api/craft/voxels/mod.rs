//! Craft's voxels: `craft.volume`, `scene.voxels` and block types. `blocks.lua` makes the types' classes and calls their
//! methods.

pub mod access;
pub mod block_types;
mod generator;
mod keys;
mod owner;
pub mod saves;
mod streaming;
pub mod terrain;
pub mod volume;

use glam::{DVec3, IVec3};
pub use owner::{refresh_for_drawing, update};

use super::property::Property;
use crate::lua::{Call, Result};

/// The place of a block, as a `vec3` or three numbers, and the position of the argument that follows it.
#[inline]
fn place(call: &Call, first: usize) -> Result<(IVec3, usize)> {
    let (point, next) = match call.arg(first).is::<DVec3>() {
        true => (DVec3::read(call, first)?, first + 1),
        false => {
            let x = call.number(first).map_err(|_| call.expected(first, "a vec3 or a number"))?;
            let x = super::property::finite(first, x, x.is_finite())?;
            (DVec3::new(x, f64::read(call, first + 1)?, f64::read(call, first + 2)?), first + 3)
        }
    };
    // Far outside any grid, and far from overflowing.
    Ok((point.clamp(DVec3::splat(-1e8), DVec3::splat(1e8)).floor().as_ivec3(), next))
}
