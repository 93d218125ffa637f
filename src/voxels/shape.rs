//! The places that a fill covers.

use glam::IVec3;

use super::{Error, MAX_BLOCKS, Region};

const LONGEST_LINE: usize = 1 << 20;

pub enum Shape {
    Box(Region),
    Sphere { center: IVec3, radius: f64 },
    Line([IVec3; 2]),
}

impl Shape {
    /// Those that are within the bounds.
    pub fn places(self, bounds: Region) -> Result<Box<dyn Iterator<Item = IVec3>>, Error> {
        let within = |region: Region| {
            let region = region.intersection(bounds);
            Error::check("the number of blocks in a shape's box", region.count(), MAX_BLOCKS).map(|()| region.places())
        };
        Ok(match self {
            Self::Box(region) => Box::new(within(region)?),
            Self::Sphere { center, radius } => {
                let around = Region::between(center, center).expanded(radius.clamp(-1.0, 1e8) as i32);
                Box::new(
                    within(around)?.filter(move |&at| (at - center).as_dvec3().length_squared() <= radius * radius),
                )
            }
            Self::Line([from, to]) => {
                let steps = (to - from).abs().max_element();
                Error::check("the length of a line of blocks", steps as usize, LONGEST_LINE)?;
                let stride = (to - from).as_dvec3() / f64::from(steps.max(1));
                let places = (0..=steps).map(move |step| from + (stride * f64::from(step)).round().as_ivec3());
                Box::new(places.filter(move |&at| bounds.contains(at)))
            }
        })
    }
}
