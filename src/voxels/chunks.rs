//! Which chunks of a terrain are in memory, and which should come and go as the viewer moves.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, IVec2, IVec3, Vec3Swizzles};

use super::{Error, Region};

pub const DEFAULT_CHUNK_SIZE: IVec3 = IVec3::new(16, 128, 16);
pub const MAX_RADIUS: f64 = 64.0;
const MAX_CHUNK_SIDE: usize = 256;
const MAX_CHUNK_BLOCKS: usize = 1 << 20;
/// In blocks. Further out, a float could not place the corners of a fence.
const MAX_TERRAIN_SIDE: usize = 1 << 18;
/// How far beyond the visible radius chunks are loaded, so that each visible one has all its neighbours.
const LOAD_MARGIN: f64 = 1.5;
/// How far they stay, so that walking to and fro does not load them again and again.
const KEEP_MARGIN: f64 = 2.5;

/// What has changed a chunk since it was generated or saved.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Change {
    None,
    /// The generator, or the callbacks of blocks, which would do the same again.
    Automatic,
    Direct,
}

pub struct Chunks {
    /// Of a chunk, in blocks.
    size: IVec3,
    /// Along x and z.
    count: IVec2,
    pub viewer: DVec3,
    /// In chunks.
    pub radius: f64,
    pub loaded: BTreeMap<[i32; 2], Change>,
    /// The nearest is last.
    wanted: Vec<IVec2>,
    unwanted: Vec<IVec2>,
    /// The viewer's place in quarters of a chunk, and the radius, for which those two were listed.
    listed_for: Option<(DVec2, f64)>,
}

impl Default for Chunks {
    fn default() -> Self {
        let (count, viewer, loaded, wanted, unwanted) = Default::default();
        Self { size: DEFAULT_CHUNK_SIZE, count, viewer, radius: 8.0, loaded, wanted, unwanted, listed_for: None }
    }
}

impl Chunks {
    /// The size in blocks of a terrain of so many chunks.
    pub fn terrain_size(count: IVec2, size: IVec3) -> Result<IVec3, Error> {
        if count.min_element() < 0 {
            return Err(Error::NegativeSize);
        }
        Error::check("a side of a chunk", size.max_element() as usize, MAX_CHUNK_SIDE)?;
        Error::check("the number of blocks in a chunk", size.element_product() as usize, MAX_CHUNK_BLOCKS)?;
        let sides = count.saturating_mul(size.xz());
        Error::check("a side of the terrain, in blocks,", sides.max_element() as usize, MAX_TERRAIN_SIDE)?;
        Ok(IVec3::new(sides.x, size.y, sides.y))
    }

    /// Leaves nothing loaded.
    pub fn resize(&mut self, count: IVec2, size: IVec3) {
        *self = Self { size, count, viewer: self.viewer, radius: self.radius, ..Self::default() };
    }

    pub fn size(&self) -> IVec3 {
        self.size
    }

    pub fn count(&self) -> IVec2 {
        self.count
    }

    #[inline]
    pub fn of_block(&self, at: IVec3) -> IVec2 {
        at.xz().div_euclid(self.size.xz())
    }

    pub fn region(&self, chunk: IVec2) -> Region {
        Region::sized(IVec3::new(chunk.x, 0, chunk.y) * self.size, self.size)
    }

    /// Those of the terrain that a region reaches into.
    pub fn under(&self, region: Region) -> impl Iterator<Item = IVec2> + use<> {
        let all = Region::sized(IVec3::ZERO, IVec3::new(self.count.x, 1, self.count.y));
        let columns = Region { min: region.min.with_y(0), max: region.max.with_y(0) };
        columns.divided(self.size).intersection(all).places().map(|at| at.xz())
    }

    pub fn is_loaded(&self, chunk: IVec2) -> bool {
        self.loaded.contains_key(chunk.as_ref())
    }

    /// The chunk and those that touch it.
    pub fn around(&self, chunk: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        self.under(self.region(chunk).expanded(1))
    }

    fn center(&self) -> DVec2 {
        self.viewer.xz() / self.size.xz().as_dvec2()
    }

    fn distance(&self, chunk: IVec2) -> f64 {
        self.center().distance(chunk.as_dvec2() + 0.5)
    }

    fn within(&self, radius: f64) -> impl Iterator<Item = IVec2> {
        let viewer = self.viewer.clamp(DVec3::splat(-1e8), DVec3::splat(1e8)).as_ivec3();
        let reach = self.size * (radius as i32 + 1);
        self.under(Region::between(viewer - reach, viewer + reach)).filter(move |&chunk| self.distance(chunk) <= radius)
    }

    pub fn visible(&self) -> impl Iterator<Item = IVec2> {
        self.within(self.radius)
    }

    /// Lists the chunks to load and to unload again, if the viewer has moved far enough.
    pub fn follow_viewer(&mut self) {
        let place = Some(((self.center() * 4.0).floor(), self.radius));
        if std::mem::replace(&mut self.listed_for, place) != place {
            let missing = self.within(self.radius + LOAD_MARGIN).filter(|&chunk| !self.is_loaded(chunk));
            let mut wanted: Vec<IVec2> = missing.collect();
            wanted.sort_by_key(|&chunk| std::cmp::Reverse(self.distance(chunk).to_bits()));
            self.wanted = wanted;
            self.unwanted = self.loaded.keys().map(|&chunk| chunk.into()).filter(|&chunk| self.is_far(chunk)).collect();
        }
    }

    fn is_far(&self, chunk: IVec2) -> bool {
        self.distance(chunk) > self.radius + KEEP_MARGIN
    }

    pub fn wanted(&self) -> impl Iterator<Item = IVec2> {
        self.wanted.iter().copied().filter(|&chunk| !self.is_loaded(chunk))
    }

    pub fn next_wanted(&mut self) -> Option<IVec2> {
        std::iter::from_fn(|| self.wanted.pop()).find(|chunk| !self.loaded.contains_key(chunk.as_ref()))
    }

    pub fn next_unwanted(&mut self) -> Option<IVec2> {
        std::iter::from_fn(|| self.unwanted.pop()).find(|chunk| self.loaded.contains_key(chunk.as_ref()))
    }

    pub fn note_loaded(&mut self, chunk: IVec2, change: Change) {
        self.loaded.insert(chunk.into(), change);
        self.unwanted.extend(self.is_far(chunk).then_some(chunk));
    }

    /// Gives whether that is more than was known.
    pub fn note_change(&mut self, chunk: IVec2, change: Change) -> bool {
        self.loaded.get_mut(chunk.as_ref()).filter(|known| **known < change).map(|known| *known = change).is_some()
    }
}
