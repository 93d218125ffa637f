//! The places that a ray passes through, by the method of Amanatides and Woo.

use glam::{DVec3, IVec3};

/// In blocks. A longer ray stops here.
pub const LONGEST_RAY: f64 = 10_000.0;

pub struct Crossing {
    pub at: IVec3,
    /// The normal of the face that the ray came in by, which is zero where it starts.
    pub face: IVec3,
    pub distance: f64,
}

/// A ray with no direction has only its start.
pub fn crossings(origin: DVec3, direction: DVec3, length: f64) -> impl Iterator<Item = Crossing> {
    let (origin, direction) = (origin.clamp(DVec3::splat(-1e9), DVec3::splat(1e9)), direction.normalize_or_zero());
    let (step, spacing) = (direction.signum().as_ivec3(), direction.abs().recip());
    let to_face = DVec3::select(step.cmpgt(IVec3::ZERO), origin.floor() + 1.0 - origin, origin - origin.floor());
    // How far along the ray the next face is, on each axis.
    let mut next = DVec3::select(spacing.is_finite_mask(), to_face * spacing, DVec3::INFINITY);
    let first = Crossing { at: origin.floor().as_ivec3(), face: IVec3::ZERO, distance: 0.0 };
    std::iter::successors(Some(first), move |last| {
        let axis = next.min_position();
        let (distance, stride) = (next[axis], IVec3::AXES[axis] * step);
        next[axis] += spacing[axis];
        (distance <= length.clamp(-1.0, LONGEST_RAY)).then_some(Crossing {
            at: last.at + stride,
            face: -stride,
            distance,
        })
    })
}
