//! Rigid bodies on rapier3d. Codea's are Bullet's, so the defaults and units are Bullet's.

mod blocks;
mod body;
mod query;
mod shape;
mod step;

use glam::{DVec3, Vec3};
use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle};

pub use blocks::BlockColliders;
pub use body::{Body, BodySettings, BodyType};
pub use query::{Cast, Hit};
pub use shape::{Shape, ShapeKind};
pub use step::STEP;

/// In metres, or metres a second and so on. A larger number counts as this, since the solver's floats must not overflow.
pub const MAX_MAGNITUDE: f64 = 1e6;
/// How many pairs of shapes may overlap.
pub const MAX_PAIRS: usize = 500_000;

pub struct Physics {
    pub gravity: DVec3,
    pub is_paused: bool,
    /// Made for the first body.
    world: Option<Box<PhysicsWorld>>,
    /// The time that has not been stepped through yet.
    leftover: f64,
    /// The forces and torques of the step to come, and those from before the update, which last through all its steps.
    forces: Vec<Push>,
    lasting_forces: Vec<Push>,
    kinematic: Vec<super::Id>,
    has_rolling_friction: bool,
    /// Whether the program has added or moved a shape since the last step.
    is_rearranged: bool,
}

#[derive(Clone, Copy)]
struct Push {
    body: RigidBodyHandle,
    force: Vec3,
    torque: Vec3,
}

impl Default for Physics {
    fn default() -> Self {
        Self {
            gravity: DVec3::new(0.0, -9.8, 0.0),
            is_paused: false,
            world: None,
            leftover: 0.0,
            forces: Vec::new(),
            lasting_forces: Vec::new(),
            kinematic: Vec::new(),
            has_rolling_friction: false,
            is_rearranged: false,
        }
    }
}

impl Physics {
    fn world(&mut self) -> &mut PhysicsWorld {
        self.world.get_or_insert_default()
    }

    pub(super) fn remove(&mut self, body: &Body) {
        self.world().remove_body(body.handle);
    }
}

fn bounded(vector: DVec3) -> Vec3 {
    vector.map(|part| if part.is_nan() { 0.0 } else { part.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE) }).as_vec3()
}
