//! Blocks on a grid: their types, the faces that show, and their files.

pub mod chunks;
pub mod edit;
pub mod file;
pub mod grid;
pub mod mesh;
pub mod ray;
pub mod schedule;
pub mod shape;
#[cfg(test)]
mod tests;
pub mod types;

use glam::IVec3;

/// In a volume, and in the box around a shape.
pub const MAX_BLOCKS: usize = 1 << 25;
pub const MAX_VOLUME_SIDE: usize = 4096;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{what} is past the limit of {most}")]
    Limit { what: &'static str, most: usize },
    #[error("a size cannot be negative")]
    NegativeSize,
    #[error("there is no block type named \"{0}\"")]
    UnknownName(String),
    #[error("there is no block type with the id {0}")]
    UnknownId(i64),
    #[error("\"{name}\" goes from {min} to {max}, so it cannot be {value}")]
    OutOfRange { name: String, min: i64, max: i64, value: i64 },
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it is in format {0}, which needs a newer moonpad")]
    Format(String),
}

impl Error {
    /// Fails if the count is more than the most.
    pub fn check(what: &'static str, count: usize, most: usize) -> Result<(), Self> {
        if count > most { Err(Self::Limit { what, most }) } else { Ok(()) }
    }
}

/// The default is the empty block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    pub id: u16,
    /// Its type's flags and ranges, or if that is tinted, its colour as 0xRRGGBBAA.
    pub state: u32,
}

/// The places from `min` to `max`, with both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub min: IVec3,
    pub max: IVec3,
}

impl Region {
    pub fn between(one: IVec3, other: IVec3) -> Self {
        Self { min: one.min(other), max: one.max(other) }
    }

    pub fn sized(min: IVec3, size: IVec3) -> Self {
        Self { min, max: min + size - 1 }
    }

    pub fn size(self) -> IVec3 {
        (self.max - self.min + 1).max(IVec3::ZERO)
    }

    pub fn count(self) -> usize {
        self.size().as_dvec3().element_product() as usize
    }

    #[inline]
    pub fn contains(self, at: IVec3) -> bool {
        (at.cmpge(self.min) & at.cmple(self.max)).all()
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn expanded(self, margin: i32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The cells of this size that it reaches into.
    pub fn divided(self, size: IVec3) -> Self {
        if self.count() == 0 { self } else { Self { min: self.min.div_euclid(size), max: self.max.div_euclid(size) } }
    }

    /// z changes fastest, and x slowest.
    pub fn places(self) -> impl Iterator<Item = IVec3> {
        let Self { min, max } = self;
        std::iter::successors((self.count() > 0).then_some(min), move |&at| match <[bool; 3]>::from(at.cmplt(max)) {
            [_, _, true] => Some(at + IVec3::Z),
            [_, true, _] => Some(IVec3::new(at.x, at.y + 1, min.z)),
            [true, ..] => Some(min.with_x(at.x + 1)),
            _ => None,
        })
    }
}

pub fn check_volume_size(size: IVec3) -> Result<(), Error> {
    if size.min_element() < 0 {
        return Err(Error::NegativeSize);
    }
    Error::check("a side of a volume", size.max_element() as usize, MAX_VOLUME_SIDE)?;
    Error::check("the number of blocks in a volume", Region::sized(IVec3::ZERO, size).count(), MAX_BLOCKS)
}
