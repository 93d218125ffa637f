//! Stepping the simulation, and keeping entities and bodies in the same places.

use glam::{Quat, Vec3};
use rapier3d::prelude::{PhysicsWorld, Pose, RigidBodyHandle};

use super::blocks::Need;
use super::body::update_colliders;
use super::{MAX_MAGNITUDE, MAX_PAIRS, Push, bounded};
use crate::scene::{Error, Id, Scene};

pub const STEP: f64 = 1.0 / 60.0;
/// In one update. Time past that is dropped, so that a slow frame does not make the next one slower.
const MAX_STEPS: f64 = 8.0;

impl Scene {
    /// Begins an update, and gives how many steps it is to have.
    pub fn begin_update(&mut self, seconds: f64) -> usize {
        let physics = &mut self.physics;
        if physics.is_paused {
            physics.forces.clear();
            return 0;
        }
        physics.leftover += seconds.clamp(0.0, MAX_STEPS * STEP);
        // A sum of sixtieths can fall just short of a whole number of them.
        let steps = (physics.leftover / STEP + 1e-3).floor();
        physics.leftover -= steps * STEP;
        if steps > 0.0 {
            physics.lasting_forces = std::mem::take(&mut physics.forces);
        }
        steps as usize
    }

    pub fn step(&mut self) -> Result<(), Error> {
        self.follow_entities();
        self.steer_kinematic_bodies();
        self.make_blocks_solid(&Need::AroundBodies)?;
        let physics = &mut self.physics;
        let Some(world) = &mut physics.world else { return Ok(()) };
        // Only the program can put many shapes in one place at once.
        if physics.is_rearranged {
            Error::check("the number of overlapping pairs of shapes", count_pairs(world), MAX_PAIRS)?;
            physics.is_rearranged = false;
        }
        for &Push { body, force, torque } in physics.lasting_forces.iter().chain(&physics.forces) {
            if let Some(body) = world.bodies.get_mut(body) {
                body.add_force(force, true);
                body.add_torque(torque, true);
            }
        }
        world.gravity = bounded(physics.gravity);
        world.step();
        for push in physics.lasting_forces.iter().copied().chain(physics.forces.drain(..)) {
            if let Some(body) = world.bodies.get_mut(push.body) {
                body.reset_forces(false);
                body.reset_torques(false);
            }
        }
        if physics.has_rolling_friction {
            self.resist_rolling();
        }
        self.follow_bodies()
    }

    /// Puts each body where the program has moved its entity.
    pub(super) fn follow_entities(&mut self) {
        for id in self.entities.take_changed_bodies() {
            let (pose, takes_part) = (self.pose_of(id), self.entities.takes_part(id));
            let Some(handle) = self.handle_of(id) else { continue };
            let world = self.physics.world();
            let (body, old) = (&world.bodies[handle], world.bodies[handle].position());
            // An entity that was moved to follow its body comes back a rounding away.
            let has_moved =
                !old.translation.abs_diff_eq(pose.translation, 1e-5) || !old.rotation.abs_diff_eq(pose.rotation, 1e-6);
            if has_moved || body.is_enabled() != takes_part {
                world.bodies[handle].set_enabled(takes_part);
                world.bodies[handle].set_position(pose, true);
                update_colliders(world, handle);
                self.physics.is_rearranged = true;
            }
        }
    }

    fn handle_of(&self, id: Id) -> Option<RigidBodyHandle> {
        Some(self.entities.get(id).ok()?.body.as_ref()?.handle)
    }

    /// A kinematic body travels from where the last step left it, so that it pushes and carries what it meets.
    fn steer_kinematic_bodies(&mut self) {
        let Some(world) = &mut self.physics.world else { return };
        self.physics.kinematic.retain(|&id| {
            let Some(body) = self.entities.get_mut(id).ok().and_then(|entity| entity.body.as_mut()) else {
                return false;
            };
            let rigid = &mut world.bodies[body.handle];
            if !rigid.is_kinematic() {
                body.stepped_pose = None;
                return false;
            }
            let now = *rigid.position();
            let turn = Quat::from_scaled_axis(body.spin * STEP as f32) * now.rotation;
            let place = bounded(now.translation.as_dvec3() + body.velocity.as_dvec3() * STEP);
            let next = Pose::from_parts(place, turn.normalize());
            rigid.set_position(body.stepped_pose.replace(next).unwrap_or(now), false);
            rigid.set_next_kinematic_position(next);
            true
        });
    }

    /// rapier has no rolling friction. Bullet's is a torque of up to the normal force times a length, which is each
    /// body's rolling friction times the other's friction.
    fn resist_rolling(&mut self) {
        let Some(world) = &mut self.physics.world else { return };
        for pair in world.narrow_phase.contact_pairs() {
            let body_of = |collider| {
                let rigid = world.bodies.get(world.colliders.get(collider)?.parent()?)?;
                self.entities.get(Id::from_bits(rigid.user_data)).ok()?.body.as_deref()
            };
            let (Some(one), Some(other)) = (body_of(pair.collider1), body_of(pair.collider2)) else { continue };
            let [a, b] = [one.settings, other.settings];
            let length = (a.rolling_friction * b.friction + b.rolling_friction * a.friction).min(MAX_MAGNITUDE) as f32;
            let most = length * pair.total_impulse_magnitude();
            for handle in [one.handle, other.handle] {
                let rigid = &world.bodies[handle];
                if most > 0.0 && rigid.is_dynamic() && !rigid.is_sleeping() {
                    let (spin, inverse_inertia) = (rigid.angvel(), rigid.mass_properties().effective_world_inv_inertia);
                    let loss = (inverse_inertia * spin.normalize_or_zero()).length() * most;
                    world.bodies[handle].set_angvel(spin.move_towards(Vec3::ZERO, loss), false);
                }
            }
        }
    }

    fn follow_bodies(&mut self) -> Result<(), Error> {
        let Some(world) = &self.physics.world else { return Ok(()) };
        let moving = world.active_bodies().map(|(_, body)| body).filter(|body| !body.is_fixed());
        for (id, pose) in moving.map(|body| (Id::from_bits(body.user_data), body.position())) {
            if pose.translation.is_finite() && pose.rotation.is_finite() {
                self.entities.follow_body(id, pose.translation.as_dvec3(), pose.rotation.as_dquat())?;
            }
        }
        Ok(())
    }
}

/// Counts no further than the limit, and not at all in a world that is too small to reach it.
fn count_pairs(world: &PhysicsWorld) -> usize {
    let count = world.colliders.len();
    if count * count / 2 <= MAX_PAIRS {
        return 0;
    }
    let queries = world.query_pipeline();
    let overlaps =
        world.colliders.iter().flat_map(|(_, collider)| queries.intersect_aabb_conservative(collider.compute_aabb()));
    overlaps.take(2 * MAX_PAIRS + count + 2).count().saturating_sub(count) / 2
}
