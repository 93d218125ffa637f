//! Block types: how each looks, and what its state holds.

use glam::IVec3;
use rustc_hash::FxHashMap;

use super::{Block, Error};

const MAX_TYPES: usize = 4096;
const LONGEST_NAME: usize = 256;
/// Of all types together, each of which has one for each state that its blocks have been in.
const MAX_MODELS: usize = 1 << 14;
pub const MAX_ELEMENTS: usize = 256;

/// Which of its own faces, and of its neighbours', a block shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Opacity {
    /// It is not drawn, and nothing collides with it.
    Empty,
    Solid,
    /// It hides no neighbour.
    Transparent,
    /// It hides only the faces between blocks of its own type.
    Translucent,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    Opaque,
    /// The clear parts of its texture are holes.
    Cutout,
    Blended,
}

/// A box within a block, whose side is 255.
#[derive(Clone, Copy)]
pub struct Element {
    pub lower: IVec3,
    pub upper: IVec3,
    /// In place of the type's own.
    pub tiles: [Option<u16>; 6],
    /// Quarter turns about y, each of which takes +z to -x.
    pub turns: usize,
}

/// Some bits of a state, which hold a number from `min` to `max`.
#[derive(Clone)]
pub struct Field {
    name: String,
    pub is_flag: bool,
    min: i64,
    max: i64,
    pub mask: u32,
}

#[derive(Clone)]
pub struct BlockType {
    pub name: String,
    pub opacity: Opacity,
    pub pass: Pass,
    pub is_tinted: bool,
    pub is_scripted: bool,
    pub is_dynamic: bool,
    /// For each face, its texture's place in the atlas. Tile 0 is white.
    pub tiles: [u16; 6],
    /// As 0xRRGGBBAA.
    pub colors: [u32; 6],
    fields: Vec<Field>,
    first_state: u32,
    /// By state. A block that has none is a cube.
    models: FxHashMap<u32, Vec<Element>>,
}

#[derive(Clone)]
pub struct BlockTypes {
    all: Vec<BlockType>,
    /// In lower case.
    by_name: FxHashMap<String, u16>,
    /// For an id from a file or from noise that no type has.
    undefined: BlockType,
    model_count: usize,
    /// Goes up with each change to how blocks look.
    version: u64,
}

impl Element {
    pub const CUBE: Self = Self { lower: IVec3::ZERO, upper: IVec3::splat(255), tiles: [None; 6], turns: 0 };

    /// Where a point of the element is after its turns.
    pub fn turned(&self, point: IVec3) -> IVec3 {
        (0..self.turns).fold(point, |point, _| IVec3::new(255 - point.z, point.y, point.x))
    }
}

impl Field {
    pub fn read(&self, state: u32) -> i64 {
        i64::from((state & self.mask) >> self.mask.trailing_zeros()) + self.min
    }

    /// The value in its place in a state.
    pub fn bits(&self, value: i64) -> Result<u32, Error> {
        match (self.min..=self.max).contains(&value) {
            true => Ok(((value - self.min) as u32) << self.mask.trailing_zeros()),
            false => Err(Error::OutOfRange { name: self.name.clone(), min: self.min, max: self.max, value }),
        }
    }
}

impl BlockType {
    fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            opacity: Opacity::Solid,
            pass: Pass::Opaque,
            is_tinted: false,
            is_scripted: false,
            is_dynamic: false,
            tiles: [0; 6],
            colors: [u32::MAX; 6],
            fields: Vec::new(),
            first_state: 0,
            models: FxHashMap::default(),
        }
    }

    pub fn has_callbacks(&self) -> bool {
        self.is_scripted || self.is_dynamic
    }

    /// Whether it fills its place, and hides what touches it.
    pub fn occludes(&self) -> bool {
        self.opacity == Opacity::Solid && self.pass == Pass::Opaque && self.models.is_empty()
    }

    /// For a block with no model. A see-through dynamic block with no texture shows only its entity, as Codea's chest does.
    pub fn shows_cube(&self) -> bool {
        !(self.is_dynamic && self.opacity == Opacity::Transparent && self.tiles == [0; 6])
    }

    pub fn model(&self, state: u32) -> Option<&[Element]> {
        self.models.get(&state).map(Vec::as_slice)
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub fn add_field(&mut self, name: &str, is_flag: bool, [min, max, first]: [i64; 3]) -> Result<(), Error> {
        let used = self.fields.iter().map(|field| field.mask.count_ones()).sum::<u32>();
        let width = max.abs_diff(min).max(1).ilog2() + 1;
        Error::check("the number of bits in a block's state", (used + width) as usize, 32)?;
        Error::check("the length of a name", name.len(), LONGEST_NAME)?;
        let field = Field { name: name.into(), is_flag, min, max, mask: u32::MAX >> (32 - width) << used };
        self.first_state |= field.bits(first)?;
        self.fields.push(field);
        Ok(())
    }
}

impl Default for BlockTypes {
    fn default() -> Self {
        let empty = BlockType { opacity: Opacity::Empty, ..BlockType::new("Empty") };
        let solid = BlockType { is_tinted: true, ..BlockType::new("Solid") };
        let by_name =
            [("empty", 0), ("air", 0), ("solid", 1)].into_iter().map(|(name, id)| (name.into(), id)).collect();
        Self { all: vec![empty, solid], by_name, undefined: BlockType::new("Undefined"), model_count: 0, version: 0 }
    }
}

impl BlockTypes {
    /// A name that is taken now means the new type.
    pub fn add(&mut self, name: &str) -> Result<u16, Error> {
        Error::check("the number of block types", self.all.len() + 1, MAX_TYPES)?;
        Error::check("the length of a name", name.len(), LONGEST_NAME)?;
        let id = self.all.len() as u16;
        self.all.push(BlockType::new(name));
        self.by_name.insert(name.to_lowercase(), id);
        Ok(id)
    }

    pub fn all(&self) -> &[BlockType] {
        &self.all
    }

    #[inline]
    pub fn get(&self, id: u16) -> &BlockType {
        self.all.get(usize::from(id)).unwrap_or(&self.undefined)
    }

    pub fn named(&self, name: &str) -> Result<u16, Error> {
        self.by_name.get(&name.to_lowercase()).copied().ok_or_else(|| Error::UnknownName(format!("{name:.100}")))
    }

    pub fn numbered(&self, id: i64) -> Result<u16, Error> {
        u16::try_from(id).ok().filter(|&id| usize::from(id) < self.all.len()).ok_or(Error::UnknownId(id))
    }

    /// A block of a type, as it is before anything is set on it.
    pub fn block(&self, id: u16) -> Block {
        let kind = self.get(id);
        Block { id, state: if kind.is_tinted { u32::MAX } else { kind.first_state } }
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    /// The empty type stays empty.
    pub fn change<T>(&mut self, id: i64, change: impl FnOnce(&mut BlockType) -> T) -> Result<T, Error> {
        let id = self.numbered(id)?;
        let result = change(&mut self.all[usize::from(id)]);
        self.all[0].opacity = Opacity::Empty;
        self.version += 1;
        Ok(result)
    }

    pub fn set_model(&mut self, block: Block, elements: Vec<Element>) -> Result<(), Error> {
        Error::check("the number of block models", self.model_count + 1, MAX_MODELS)?;
        let id = self.numbered(block.id.into())?;
        self.model_count += usize::from(self.all[usize::from(id)].models.insert(block.state, elements).is_none());
        Ok(())
    }
}
