//! Casting a ray or a sphere.

use glam::{DVec3, Vec2, Vec3};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Ball, Collider, FeatureId, Pose, QueryFilter, Ray};

use super::blocks::Need;
use super::body::groups;
use super::{MAX_MAGNITUDE, ShapeKind, bounded};
use crate::scene::geometry::Geometry;
use crate::scene::{Error, Id, Scene};

pub struct Cast {
    pub origin: DVec3,
    pub direction: DVec3,
    pub distance: f64,
    /// None for a ray.
    pub radius: Option<f64>,
    pub group: u32,
    pub mask: u32,
}

pub struct Hit {
    pub entity: Id,
    pub point: Vec3,
    pub normal: Vec3,
    /// The share of the distance that was travelled.
    pub fraction: f32,
    pub triangle: Option<TriangleHit>,
}

/// Where a ray met a model's shape.
pub struct TriangleHit {
    /// Counted from 0.
    pub index: usize,
    pub barycentric: Vec3,
    pub uv: Vec2,
}

impl Scene {
    pub fn cast(&mut self, cast: &Cast) -> Result<Option<Hit>, Error> {
        self.follow_entities();
        let Some(direction) = (cast.direction * cast.distance.signum()).try_normalize() else { return Ok(None) };
        let ray = Ray::new(bounded(cast.origin), direction.as_vec3());
        let [distance, radius] =
            [cast.distance, cast.radius.unwrap_or(0.0)].map(|it| it.abs().min(MAX_MAGNITUDE) as f32);
        self.make_blocks_solid(&Need::AlongRay { ray: &ray, distance, radius })?;
        Ok(self.first_hit(cast, ray, distance))
    }

    fn first_hit(&self, cast: &Cast, ray: Ray, distance: f32) -> Option<Hit> {
        let world = self.physics.world.as_ref()?;
        let body_of = |collider: &Collider| world.bodies.get(collider.parent()?).filter(|body| body.is_enabled());
        // As in Bullet, a ray does not hit a solid that it starts in.
        let can_hit = |_, collider: &Collider| {
            let is_around =
                || collider.shape().is_convex() && collider.shape().contains_point(collider.position(), ray.origin);
            body_of(collider).is_some() && (cast.radius.is_some() || !is_around())
        };
        let queries = world
            .query_pipeline_with_filter(QueryFilter::new().groups(groups(cast.group, cast.mask)).predicate(&can_hit));
        let (collider, travelled, point, normal, feature) = match cast.radius {
            None => {
                let (collider, hit) = queries.cast_ray_and_get_normal(&ray, distance, true)?;
                (collider, hit.time_of_impact, ray.point_at(hit.time_of_impact), hit.normal, hit.feature)
            }
            Some(radius) => {
                let options =
                    ShapeCastOptions { max_time_of_impact: distance, stop_at_penetration: false, ..Default::default() };
                let ball = Ball::new(radius.clamp(1e-4, MAX_MAGNITUDE) as f32);
                let (collider, hit) =
                    queries.cast_shape(&Pose::from_translation(ray.origin), ray.dir, &ball, options)?;
                (collider, hit.time_of_impact, hit.witness1, hit.normal1, FeatureId::Unknown)
            }
        };
        let collider = &world.colliders[collider];
        let entity = Id::from_bits(body_of(collider)?.user_data);
        let shape = self.entities.get(entity).ok()?.shapes.get(collider.user_data as usize);
        let triangle = match (shape.map(|shape| &shape.kind), feature) {
            (Some(ShapeKind::Model { geometry, .. }), FeatureId::Face(face))
                if collider.shape().as_trimesh().is_some() =>
            {
                Some(locate(geometry, face as usize, collider.position().inverse_transform_point(point)))
            }
            _ => None,
        };
        Some(Hit { entity, point, normal, fraction: if distance > 0.0 { travelled / distance } else { 0.0 }, triangle })
    }
}

/// The backs of the faces are numbered after their fronts.
fn locate(geometry: &Geometry, face: usize, point: Vec3) -> TriangleHit {
    let index = face % geometry.triangles().len();
    let corners = geometry.triangles()[index].map(|corner| corner as usize);
    let [a, b, c] = corners.map(|corner| geometry.positions[corner] - point);
    let areas = Vec3::new(b.cross(c).length(), c.cross(a).length(), a.cross(b).length());
    let barycentric = areas / areas.element_sum();
    let uvs = corners.map(|corner| geometry.uvs.get(corner).copied().unwrap_or_default());
    TriangleHit {
        index,
        barycentric,
        uv: uvs.into_iter().zip(barycentric.to_array()).map(|(uv, share)| uv * share).sum(),
    }
}
