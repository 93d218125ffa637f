//! The updates that blocks are waiting for.

use std::collections::BTreeSet;

use glam::IVec3;

use super::{Error, Region};

const TICKS_A_SECOND: f64 = 60.0;
const MAX_UPDATES: usize = 1_000_000;

#[derive(Clone, Default)]
pub struct Schedule {
    ticks: f64,
    /// The tick at which each is due, and its place.
    updates: BTreeSet<(u64, [i32; 3])>,
}

impl Schedule {
    pub fn now(&self) -> u64 {
        // A sum of sixtieths can fall just short of a whole number of them.
        (self.ticks + 1e-3) as u64
    }

    pub fn bytes(&self) -> usize {
        self.updates.len() * 48
    }

    pub fn add(&mut self, at: IVec3, delay: u64) -> Result<(), Error> {
        Error::check("the number of scheduled block updates", self.updates.len() + 1, MAX_UPDATES)?;
        self.updates.insert((self.now().saturating_add(delay), at.into()));
        Ok(())
    }

    /// Each with the ticks that it still has to wait.
    pub fn waiting(&self) -> impl Iterator<Item = (IVec3, u64)> {
        self.updates.iter().map(|&(due, at)| (at.into(), due.saturating_sub(self.now())))
    }

    /// Moves time on, and takes those that are then due.
    pub fn advance(&mut self, seconds: f64) -> Vec<IVec3> {
        self.ticks += seconds.clamp(0.0, 3600.0) * TICKS_A_SECOND;
        let later = self.updates.split_off(&(self.now() + 1, [i32::MIN; 3]));
        std::mem::replace(&mut self.updates, later).into_iter().map(|(_, at)| at.into()).collect()
    }

    pub(super) fn copy_from(&mut self, other: &Self, region: Region, shift: IVec3) -> Result<(), Error> {
        other.waiting().filter(|&(at, _)| region.contains(at)).try_for_each(|(at, delay)| self.add(at + shift, delay))
    }

    pub(super) fn erase(&mut self, region: Region) {
        self.updates.retain(|&(_, at)| !region.contains(at.into()));
    }
}
