//! The blocks of a volume or a terrain. They are kept in cubic sections, and a section with none takes no memory.

use std::sync::Arc;

use glam::IVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::schedule::Schedule;
use super::{Block, Error, Region};

pub const SECTION_SIZE: IVec3 = IVec3::splat(16);
const SECTION_BLOCKS: usize = 16 * 16 * 16;
const MAX_SECTIONS: usize = 1 << 15;

#[derive(Clone)]
pub struct Section {
    /// In the order of [`Region::places`].
    pub ids: [u16; SECTION_BLOCKS],
    /// Made for the first block that has one.
    states: Option<Box<[u32; SECTION_BLOCKS]>>,
    filled: usize,
}

/// Clones share their sections until one is changed.
#[derive(Clone, Default)]
pub struct Grid {
    size: IVec3,
    sections: FxHashMap<IVec3, Arc<Section>>,
    /// How many of those have states.
    with_states: usize,
    /// The sections whose faces `set` may have changed.
    changed: FxHashSet<IVec3>,
    pub schedule: Schedule,
}

impl Section {
    /// Where a block is within its section.
    #[inline]
    pub fn index(at: IVec3) -> usize {
        ((at.x & 15) << 8 | (at.y & 15) << 4 | at.z & 15) as usize
    }

    #[inline]
    pub fn offset(index: usize) -> IVec3 {
        IVec3::new(index as i32 >> 8, index as i32 >> 4 & 15, index as i32 & 15)
    }

    #[inline]
    pub fn block(&self, index: usize) -> Block {
        Block { id: self.ids[index], state: self.states.as_ref().map_or(0, |states| states[index]) }
    }

    fn set(&mut self, index: usize, block: Block) {
        self.filled = self.filled + usize::from(block.id != 0) - usize::from(self.ids[index] != 0);
        self.ids[index] = block.id;
        if block.state != 0 || self.states.is_some() {
            self.states.get_or_insert_with(|| Box::new([0; SECTION_BLOCKS]))[index] = block.state;
        }
    }
}

impl Grid {
    pub fn new(size: IVec3) -> Self {
        Self { size, ..Self::default() }
    }

    pub fn size(&self) -> IVec3 {
        self.size
    }

    pub fn bounds(&self) -> Region {
        Region::sized(IVec3::ZERO, self.size)
    }

    pub fn bytes(&self) -> usize {
        self.sections.len() * size_of::<Section>() + self.with_states * 4 * SECTION_BLOCKS + self.schedule.bytes()
    }

    #[inline]
    pub fn section(&self, key: IVec3) -> Option<&Section> {
        self.sections.get(&key).map(|section| &**section)
    }

    /// Of the sections that hold blocks, in no order.
    pub fn keys(&self) -> impl Iterator<Item = IVec3> {
        self.sections.keys().copied()
    }

    /// The same within a region, in order.
    pub fn keys_in(&self, region: Region) -> impl Iterator<Item = IVec3> {
        region.divided(SECTION_SIZE).places().filter(|key| self.sections.contains_key(key))
    }

    /// Empty outside the bounds.
    #[inline]
    pub fn get(&self, at: IVec3) -> Block {
        self.section(at >> 4).map_or_else(Block::default, |section| section.block(Section::index(at)))
    }

    /// Does nothing outside the bounds.
    pub fn set(&mut self, at: IVec3, block: Block) -> Result<(), Error> {
        let block = if block.id == 0 { Block::default() } else { block };
        if self.bounds().contains(at) && self.get(at) != block {
            self.write(at, block)?;
            self.changed.extend(Region { min: (at - 1) >> 4, max: (at + 1) >> 4 }.places());
        }
        Ok(())
    }

    /// Like `set` for a place within the bounds, without noting the change.
    pub(super) fn write(&mut self, at: IVec3, block: Block) -> Result<(), Error> {
        let key = at >> 4;
        if !self.sections.contains_key(&key) {
            self.insert(key, Arc::new(Section { ids: [0; SECTION_BLOCKS], states: None, filled: 0 }))?;
        }
        let section = Arc::make_mut(self.sections.get_mut(&key).expect("it was just made"));
        self.with_states += usize::from(section.states.is_none() && block.state != 0);
        section.set(Section::index(at), block);
        if section.filled == 0 {
            self.remove(key);
        }
        Ok(())
    }

    fn insert(&mut self, key: IVec3, section: Arc<Section>) -> Result<(), Error> {
        self.remove(key);
        Error::check("the number of 16x16x16 sections that hold blocks", self.sections.len() + 1, MAX_SECTIONS)?;
        self.with_states += usize::from(section.states.is_some());
        self.sections.insert(key, section);
        Ok(())
    }

    fn remove(&mut self, key: IVec3) {
        self.with_states -= usize::from(self.sections.remove(&key).is_some_and(|section| section.states.is_some()));
    }

    pub fn take_changed(&mut self) -> FxHashSet<IVec3> {
        std::mem::take(&mut self.changed)
    }

    /// Takes on all of another grid, its size too.
    pub fn replace(&mut self, other: Self) {
        let old = std::mem::replace(self, other);
        self.changed = old.changed.iter().copied().chain(old.keys()).chain(self.keys()).collect();
    }

    /// The blocks of a region whose ids are wanted, section by section.
    pub fn find(&self, region: Region, is_wanted: impl Fn(u16) -> bool + Copy) -> impl Iterator<Item = (IVec3, Block)> {
        let in_section = move |key: IVec3| {
            let section = &self.sections[&key];
            let wanted = section.ids.iter().enumerate().filter(move |&(_, &id)| id != 0 && is_wanted(id));
            wanted.map(move |(index, _)| (key * SECTION_SIZE + Section::offset(index), section.block(index)))
        };
        self.keys_in(region).flat_map(in_section).filter(move |&(at, _)| region.contains(at))
    }

    /// A copy of a region, with its scheduled updates.
    pub fn extract(&self, region: Region) -> Result<Self, Error> {
        let mut part = Self::new(region.size());
        part.copy_from(self, region, -region.min).map(|()| part)
    }

    /// Puts a grid in a region that is empty. This and `erase` note no change.
    pub fn paste(&mut self, origin: IVec3, part: &Self) -> Result<(), Error> {
        self.copy_from(part, part.bounds(), origin)
    }

    fn copy_from(&mut self, other: &Self, region: Region, shift: IVec3) -> Result<(), Error> {
        self.schedule.copy_from(&other.schedule, region, shift)?;
        if is_whole_sections(region) && shift % SECTION_SIZE == IVec3::ZERO {
            other.keys_in(region).try_for_each(|key| self.insert(key + (shift >> 4), other.sections[&key].clone()))
        } else {
            other.find(region, |_| true).try_for_each(|(at, block)| self.write(at + shift, block))
        }
    }

    pub fn erase(&mut self, region: Region) -> Result<(), Error> {
        self.schedule.erase(region);
        if is_whole_sections(region) {
            region.divided(SECTION_SIZE).places().for_each(|key| self.remove(key));
            return Ok(());
        }
        let filled: Vec<_> = self.find(region, |_| true).collect();
        filled.into_iter().try_for_each(|(at, _)| self.write(at, Block::default()))
    }
}

fn is_whole_sections(region: Region) -> bool {
    (region.min | region.size()) % SECTION_SIZE == IVec3::ZERO
}
