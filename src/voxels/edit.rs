//! A change that can be made to any block, and the styles that say which blocks a fill makes it to.

use super::Block;
use super::types::BlockTypes;

/// The default changes nothing.
#[derive(Clone, Copy, Default)]
pub struct Edit {
    /// A type starts the state afresh.
    pub id: Option<u16>,
    /// It reaches tinted blocks alone.
    pub color: Option<u32>,
    /// Which bits of the state are set, and to what.
    mask: u32,
    bits: u32,
}

#[derive(Clone, Copy, Default)]
pub enum FillStyle {
    #[default]
    Replace,
    Union,
    Intersect,
    Clear,
}

impl Edit {
    pub fn of_type(id: u16) -> Self {
        Self { id: Some(id), ..Self::default() }
    }

    pub fn set_bits(&mut self, mask: u32, bits: u32) {
        (self.mask, self.bits) = (self.mask | mask, self.bits & !mask | bits);
    }

    pub fn apply(&self, old: Block, types: &BlockTypes) -> Block {
        let Block { id, state } = self.id.map_or(old, |id| types.block(id));
        let state = self.color.filter(|_| types.get(id).is_tinted).unwrap_or(state) & !self.mask | self.bits;
        Block { id, state: if id == 0 { 0 } else { state } }
    }
}

impl FillStyle {
    /// In the order of their constants.
    pub const ALL: [Self; 4] = [Self::Replace, Self::Union, Self::Intersect, Self::Clear];

    pub fn apply(self, edit: &Edit, old: Block, types: &BlockTypes) -> Block {
        match (self, old.id) {
            (Self::Replace, _) | (Self::Union, 0) | (Self::Intersect, 1..) => edit.apply(old, types),
            (Self::Clear, _) => Block::default(),
            _ => old,
        }
    }
}
