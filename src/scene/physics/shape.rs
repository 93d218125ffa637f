//! The shapes with which bodies collide. They do not follow their entity's scale.

use std::rc::Rc;

use glam::{DVec3, Vec3};
use rapier3d::prelude::{MassProperties, Pose, SharedShape};

use super::{MAX_MAGNITUDE, bounded};
use crate::canvas::Claim;
use crate::panics;
use crate::scene::geometry::Geometry;

/// In metres. A shape with no thickness would have no inertia.
const MIN_SIZE: f32 = 1e-3;

#[derive(Clone)]
pub enum ShapeKind {
    Box {
        size: DVec3,
    },
    Sphere {
        radius: f64,
    },
    /// Upright, with `height` between the centres of its ends.
    Capsule {
        radius: f64,
        height: f64,
    },
    /// Its indices must have been checked. The claim is for rapier's copy.
    Model {
        geometry: Rc<Geometry>,
        _claim: Rc<Claim>,
    },
}

#[derive(Clone)]
pub struct Shape {
    pub kind: ShapeKind,
    pub offset: DVec3,
}

fn length(given: f64) -> f32 {
    (given.abs().min(MAX_MAGNITUDE) as f32).max(MIN_SIZE)
}

impl Shape {
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.kind) == std::mem::discriminant(&other.kind)
    }

    /// A model keeps its triangles on a body that forces do not move, and is otherwise its convex hull.
    /// One with no triangles has no shape.
    pub(super) fn build(&self, is_dynamic: bool) -> Option<(Pose, SharedShape)> {
        let shape = match &self.kind {
            ShapeKind::Box { size } => cuboid(*size),
            ShapeKind::Sphere { radius } => SharedShape::ball(length(*radius)),
            ShapeKind::Capsule { radius, height } => SharedShape::capsule_y(length(height / 2.0), length(*radius)),
            ShapeKind::Model { geometry, .. } => {
                let points: Vec<Vec3> = geometry.positions.iter().map(|at| bounded(at.as_dvec3())).collect();
                if !is_dynamic {
                    SharedShape::trimesh(points, geometry.triangles().to_vec()).ok()?
                } else if let Some(hull) = hull(&points) {
                    hull
                } else {
                    let (low, high) = geometry.bounds()?;
                    let center = self.offset + low.midpoint(high).as_dvec3();
                    return Some((Pose::from_translation(bounded(center)), cuboid((high - low).as_dvec3())));
                }
            }
        };
        Some((Pose::from_translation(bounded(self.offset)), shape))
    }
}

fn cuboid(size: DVec3) -> SharedShape {
    SharedShape::cuboid(length(size.x / 2.0), length(size.y / 2.0), length(size.z / 2.0))
}

/// None for points that enclose no volume.
fn hull(points: &[Vec3]) -> Option<SharedShape> {
    let hull = panics::catch(|| SharedShape::convex_hull(points)).ok()??;
    (hull.mass_properties(1.0).mass() > MIN_SIZE.powi(3)).then_some(hull)
}

/// The shapes give the inertia. As in Bullet, the centre of mass is the entity's origin wherever they are. For blocks
/// that is a corner, so they turn about their own centre.
pub(super) fn mass_properties<'a>(
    shapes: impl Iterator<Item = (&'a Pose, &'a SharedShape)>,
    mass: f32,
    are_blocks: bool,
) -> MassProperties {
    let solid: MassProperties = shapes.map(|(pose, shape)| shape.mass_properties(1.0).transform_by(pose)).sum();
    let per_kilogram =
        Some(solid.principal_inertia() / solid.mass()).filter(|it| it.is_finite() && it.min_element() > 0.0);
    match per_kilogram {
        Some(inertia) => MassProperties::with_principal_inertia_frame(
            if are_blocks { solid.local_com } else { Vec3::ZERO },
            mass,
            inertia * mass,
            solid.principal_inertia_local_frame,
        ),
        None => MassProperties::new(Vec3::ZERO, mass, Vec3::splat(mass)),
    }
}
