//! An entity's rigid body, and its copy in rapier's world.

use glam::{DVec3, Vec3};
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, ColliderHandle, Group, InteractionGroups, InteractionTestMode,
    PhysicsWorld, Pose, RigidBody, RigidBodyActivation, RigidBodyBuilder, RigidBodyHandle, RigidBodyType, SharedShape,
};

use super::shape::mass_properties;
use super::{MAX_MAGNITUDE, Push, STEP, Shape, bounded};
use crate::canvas::Claim;
use crate::scene::{Error, Id, MAX_BODIES, Scene};

/// In degrees a second. Bullet allows a quarter turn in a step.
const MAX_SPIN: f32 = 90.0 / STEP as f32;

#[derive(Clone, Copy, PartialEq)]
pub enum BodyType {
    Static,
    Kinematic,
    Dynamic,
}

#[derive(Clone, Copy, PartialEq)]
pub struct BodySettings {
    pub kind: BodyType,
    pub mass: f64,
    /// Two bodies' frictions are multiplied, and so are their restitutions.
    pub friction: f64,
    pub restitution: f64,
    pub rolling_friction: f64,
    /// The share of its speed that it loses in a second.
    pub linear_damping: f64,
    pub angular_damping: f64,
    /// A 0 locks an axis.
    pub linear_factor: DVec3,
    pub angular_factor: DVec3,
    pub can_sleep: bool,
    pub group: u32,
    pub mask: u32,
}

pub struct Body {
    pub(super) handle: RigidBodyHandle,
    pub(super) settings: BodySettings,
    /// For a kinematic body: its velocity, its spin in radians, and where the last step left it.
    pub(super) velocity: Vec3,
    pub(super) spin: Vec3,
    pub(super) stepped_pose: Option<Pose>,
    _claim: Option<Claim>,
}

impl BodySettings {
    pub fn new(kind: BodyType, mass: f64) -> Self {
        Self {
            kind,
            mass,
            friction: 0.5,
            restitution: 0.0,
            rolling_friction: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            linear_factor: DVec3::ONE,
            angular_factor: DVec3::ONE,
            can_sleep: true,
            group: 1,
            mask: u32::MAX,
        }
    }

    /// As in Bullet, a body with no mass stays where it is.
    fn rapier_type(&self) -> RigidBodyType {
        match self.kind {
            BodyType::Dynamic if self.mass > 0.0 => RigidBodyType::Dynamic,
            BodyType::Kinematic => RigidBodyType::KinematicPositionBased,
            _ => RigidBodyType::Fixed,
        }
    }
}

pub(super) fn groups(group: u32, mask: u32) -> InteractionGroups {
    InteractionGroups::new(Group::from_bits_retain(group), Group::from_bits_retain(mask), InteractionTestMode::And)
}

/// The coefficient with which rapier loses in a step what Bullet does.
fn damping(share_a_second: f64) -> f32 {
    (((1.0 - share_a_second.clamp(0.0, 1.0)).powf(-STEP) - 1.0) / STEP).min(MAX_MAGNITUDE) as f32
}

/// Makes queries find a body's colliders where it now is, with no step.
pub(super) fn update_colliders(world: &mut PhysicsWorld, handle: RigidBodyHandle) {
    for index in 0..world.bodies[handle].colliders().len() {
        update_collider(world, handle, world.bodies[handle].colliders()[index]);
    }
}

pub(super) fn update_collider(world: &mut PhysicsWorld, body: RigidBodyHandle, id: ColliderHandle) {
    let (body, collider) = (&world.bodies[body], &mut world.colliders[id]);
    let pose = *body.position() * collider.position_wrt_parent().copied().unwrap_or_default();
    collider.set_position(pose);
    if body.is_enabled() {
        world.broad_phase.set_aabb(&world.integration_parameters, id, collider.compute_aabb());
    }
}

fn coefficient(given: f64) -> f32 {
    given.clamp(0.0, 100.0) as f32
}

pub(super) fn collider_for(shape: SharedShape, settings: &BodySettings) -> ColliderBuilder {
    ColliderBuilder::new(shape)
        .density(0.0)
        .friction(coefficient(settings.friction))
        .friction_combine_rule(CoefficientCombineRule::Multiply)
        .restitution(coefficient(settings.restitution))
        .restitution_combine_rule(CoefficientCombineRule::Multiply)
        .collision_groups(groups(settings.group, settings.mask))
}

impl Scene {
    pub fn add_body(&mut self, id: Id, settings: BodySettings, claim: Option<Claim>) -> Result<(), Error> {
        self.remove_body(id)?;
        Error::check("the number of rigid bodies in a scene", self.physics.world().bodies.len() + 1, MAX_BODIES)?;
        let builder = RigidBodyBuilder::new(settings.rapier_type()).pose(self.pose_of(id)).user_data(id.to_bits());
        let handle = self.physics.world().insert_body(builder.enabled(self.entities.takes_part(id)));
        let body = Body { handle, settings, velocity: Vec3::ZERO, spin: Vec3::ZERO, stepped_pose: None, _claim: claim };
        self.entities.get_mut(id)?.body = Some(Box::new(body));
        self.rebuild_colliders(id)
    }

    pub fn remove_body(&mut self, id: Id) -> Result<(), Error> {
        let entity = self.entities.get_mut(id)?;
        entity.blocks.iter_mut().for_each(|blocks| blocks.colliders.clear(&mut self.physics));
        entity.body.take().inspect(|body| self.physics.remove(body));
        Ok(())
    }

    /// It takes the place of a shape of the same kind.
    pub fn add_shape(&mut self, id: Id, shape: Shape) -> Result<(), Error> {
        self.edit_shapes(id, |shapes| {
            shapes.retain(|other| !other.is_like(&shape));
            shapes.push(shape);
        })
    }

    /// Like `add_shape`, for a shape that is there already.
    pub fn change_shape(&mut self, id: Id, shape: Shape) -> Result<(), Error> {
        let is_there = self.entities.get(id)?.shapes.iter().any(|other| other.is_like(&shape));
        if is_there { self.add_shape(id, shape) } else { Err(Error::Removed("shape")) }
    }

    pub fn remove_shape(&mut self, id: Id, shape: &Shape) -> Result<(), Error> {
        self.edit_shapes(id, |shapes| shapes.retain(|other| !other.is_like(shape)))
    }

    fn edit_shapes(&mut self, id: Id, edit: impl FnOnce(&mut Vec<Shape>)) -> Result<(), Error> {
        let entity = self.entities.get_mut(id)?;
        edit(&mut entity.shapes);
        if entity.body.is_some() { self.rebuild_colliders(id) } else { Ok(()) }
    }

    pub(super) fn pose_of(&self, id: Id) -> Pose {
        let rotation = self.entities.world_rotation(id).normalize().as_quat();
        Pose::from_parts(bounded(self.entities.world_matrix(id).translation), rotation)
    }

    /// The body and rapier's copy of it.
    fn body_parts(&mut self, id: Id) -> Result<(&mut Body, &mut RigidBody), Error> {
        let body = self.entities.get_mut(id)?.body.as_deref_mut().ok_or(Error::Removed("rigid body"))?;
        let rigid = &mut self.physics.world().bodies[body.handle];
        Ok((body, rigid))
    }

    pub fn body_settings(&mut self, id: Id) -> Result<BodySettings, Error> {
        Ok(self.body_parts(id)?.0.settings)
    }

    pub fn set_body_settings(&mut self, id: Id, settings: BodySettings) -> Result<(), Error> {
        let old = std::mem::replace(&mut self.body_parts(id)?.0.settings, settings);
        if old.rapier_type() == settings.rapier_type() { self.apply_settings(id) } else { self.rebuild_colliders(id) }
    }

    fn rebuild_colliders(&mut self, id: Id) -> Result<(), Error> {
        self.follow_entities();
        let &mut Body { handle, settings, .. } = self.body_parts(id)?.0;
        self.entities.get_mut(id)?.blocks.iter_mut().for_each(|blocks| blocks.colliders.clear(&mut self.physics));
        let (world, kind) = (self.physics.world(), settings.rapier_type());
        world.bodies[handle].set_body_type(kind, true);
        for collider in world.bodies[handle].colliders().to_vec() {
            world.remove_collider(collider);
        }
        for (index, shape) in self.entities.get(id)?.shapes.iter().enumerate() {
            let Some((pose, shape)) = shape.build(kind.is_dynamic()) else { continue };
            world.insert_collider(collider_for(shape, &settings).position(pose).user_data(index as u128), Some(handle));
        }
        update_colliders(world, handle);
        self.physics.is_rearranged = true;
        if kind.is_kinematic() && !self.physics.kinematic.contains(&id) {
            self.physics.kinematic.push(id);
        }
        self.apply_settings(id)
    }

    pub(super) fn apply_settings(&mut self, id: Id) -> Result<(), Error> {
        let &mut Body { handle, settings, .. } = self.body_parts(id)?.0;
        self.physics.has_rolling_friction |= settings.rolling_friction > 0.0;
        let PhysicsWorld { bodies, colliders, .. } = self.physics.world();
        let (body, are_blocks) = (&mut bodies[handle], self.entities.get(id)?.shapes.is_empty());
        for &collider in body.colliders() {
            colliders[collider].set_friction(coefficient(settings.friction));
            colliders[collider].set_restitution(coefficient(settings.restitution));
            colliders[collider].set_collision_groups(groups(settings.group, settings.mask));
        }
        if body.is_dynamic() {
            let shapes = body.colliders().iter().map(|&collider| &colliders[collider]);
            let shapes = shapes.filter_map(|collider| Some((collider.position_wrt_parent()?, collider.shared_shape())));
            let mass =
                mass_properties(shapes, settings.mass.clamp(1.0 / MAX_MAGNITUDE, MAX_MAGNITUDE) as f32, are_blocks);
            body.set_additional_mass_properties(mass, true);
        }
        let [linear, angular] = [settings.linear_factor, settings.angular_factor].map(|it| it.cmpne(DVec3::ZERO));
        body.set_enabled_translations(linear.x, linear.y, linear.z, true);
        body.set_enabled_rotations(angular.x, angular.y, angular.z, true);
        body.recompute_mass_properties_from_colliders(colliders);
        body.set_linear_damping(damping(settings.linear_damping));
        body.set_angular_damping(damping(settings.angular_damping));
        let limits =
            if settings.can_sleep { RigidBodyActivation::active() } else { RigidBodyActivation::cannot_sleep() };
        let activation = body.activation_mut();
        activation.normalized_linear_threshold = limits.normalized_linear_threshold;
        activation.angular_threshold = limits.angular_threshold;
        body.wake_up(!settings.can_sleep);
        Ok(())
    }

    /// In metres a second, and in degrees a second.
    pub fn velocities(&mut self, id: Id) -> Result<(DVec3, DVec3), Error> {
        let (body, rigid) = self.body_parts(id)?;
        let (velocity, spin) =
            if rigid.is_kinematic() { (body.velocity, body.spin) } else { (rigid.linvel(), rigid.angvel()) };
        Ok((velocity.as_dvec3(), spin.as_dvec3().map(f64::to_degrees)))
    }

    pub fn set_velocity(&mut self, id: Id, velocity: DVec3) -> Result<(), Error> {
        let (body, rigid) = self.body_parts(id)?;
        body.velocity = bounded(velocity);
        rigid.set_linvel(body.velocity, true);
        Ok(())
    }

    pub fn set_spin(&mut self, id: Id, degrees: DVec3) -> Result<(), Error> {
        let (body, rigid) = self.body_parts(id)?;
        body.spin = bounded(degrees).clamp_length_max(MAX_SPIN).map(f32::to_radians);
        rigid.set_angvel(body.spin, true);
        Ok(())
    }

    pub fn is_awake(&mut self, id: Id) -> Result<bool, Error> {
        Ok(!self.body_parts(id)?.1.is_sleeping())
    }

    pub fn set_awake(&mut self, id: Id, is_awake: bool) -> Result<(), Error> {
        let (_, rigid) = self.body_parts(id)?;
        if is_awake {
            rigid.wake_up(true)
        } else {
            rigid.sleep()
        }
        Ok(())
    }

    /// For the next update. Without a point, the force acts at the centre of mass.
    pub fn push_body(&mut self, id: Id, force: DVec3, point: Option<DVec3>, torque: DVec3) -> Result<(), Error> {
        let body = self.body_parts(id)?.0.handle;
        let arm = point.map_or(DVec3::ZERO, |point| point - self.entities.world_matrix(id).translation);
        let push = Push { body, force: bounded(force), torque: bounded(torque + arm.cross(force)) };
        match self.physics.forces.last_mut().filter(|last| last.body == body) {
            Some(last) => (last.force, last.torque) = (last.force + push.force, last.torque + push.torque),
            None => {
                Error::check("the number of forces between updates", self.physics.forces.len() + 1, 20 * MAX_BODIES)?;
                self.physics.forces.push(push);
            }
        }
        Ok(())
    }
}
