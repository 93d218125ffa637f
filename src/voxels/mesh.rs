//! The faces of a section that can be seen, with their corners darkened by the blocks around them.

use std::array;

use glam::{IVec3, Vec2, Vec3, Vec4};

use super::grid::{Grid, SECTION_SIZE, Section};
use super::types::{BlockType, BlockTypes, Element, Opacity, Pass};
use super::{Block, Region};

/// A position, then three whole numbers of 24 bits that `shaders/craft/voxel.vsh` unpacks: the colour; alpha, v and u;
/// and the tile, the face and the light.
pub type Vertex = [f32; 6];

/// The corners of a face, clockwise.
pub type Quad = [Vertex; 4];

/// For each face in the order of its constant: its normal, and its texture's right and up.
const FACES: [[IVec3; 3]; 6] = [
    [IVec3::X, IVec3::NEG_Z, IVec3::Y],
    [IVec3::Z, IVec3::X, IVec3::Y],
    [IVec3::NEG_X, IVec3::Z, IVec3::Y],
    [IVec3::NEG_Z, IVec3::NEG_X, IVec3::Y],
    [IVec3::Y, IVec3::X, IVec3::NEG_Z],
    [IVec3::NEG_Y, IVec3::X, IVec3::Z],
];
const CORNERS: [[i32; 2]; 4] = [[0, 0], [0, 1], [1, 1], [1, 0]];
const FULL_LIGHT: u32 = 3;

/// The side of a section with a margin of one block.
const PADDED: i32 = 18;
const OCCLUDES: u8 = 1;
/// It is drawn, and is not an opaque cube.
const SPECIAL: u8 = 2;

struct Mesher<'a> {
    types: &'a BlockTypes,
    /// The section in the middle of its neighbours.
    sections: [Option<&'a Section>; 27],
    origin: IVec3,
    /// `OCCLUDES` or `SPECIAL` for each block of the padded section.
    classes: [u8; (PADDED * PADDED * PADDED) as usize],
    quads: [Vec<Quad>; 3],
}

/// The quads of each [`Pass`].
pub fn mesh(grid: &Grid, types: &BlockTypes, key: IVec3) -> [Vec<Quad>; 3] {
    if grid.section(key).is_none() {
        return Default::default();
    }
    let mut around = Region::between(key, key).expanded(1).places();
    let sections = array::from_fn(|_| grid.section(around.next()?));
    let mut mesher = Mesher { types, sections, origin: key * SECTION_SIZE, classes: [0; _], quads: Default::default() };
    mesher.classify();
    mesher.add_all();
    mesher.quads
}

/// What a vertex holds, as a model has it: position, normal, uv and colour.
pub fn unpack(&[x, y, z, color, place, look]: &Vertex) -> (Vec3, Vec3, Vec2, Vec4) {
    let ([_, r, g, b], [_, a, v, u]) = ((color as u32).to_be_bytes(), (place as u32).to_be_bytes());
    let (uv, color) = (Vec2::new(u.into(), v.into()), Vec4::from([r, g, b, a].map(f32::from)));
    (Vec3::new(x, y, z), FACES[look as usize >> 2 & 7][0].as_vec3(), uv / 255.0, color / 255.0)
}

/// How far apart in `classes` two blocks are.
#[inline(always)]
fn stride(offset: IVec3) -> isize {
    ((offset.x * PADDED + offset.y) * PADDED + offset.z) as isize
}

/// A corner of a face of the unit cube.
#[inline(always)]
fn corner(face: usize, [across, along]: [i32; 2]) -> IVec3 {
    let [normal, right, up] = FACES[face];
    IVec3::max(normal - right - up, IVec3::ZERO) + right * across + up * along
}

impl Mesher<'_> {
    /// The section of a place that is at most one block outside the middle one.
    #[inline(always)]
    fn section(&self, at: IVec3) -> Option<&Section> {
        self.sections[IVec3::new(9, 3, 1).dot((at + SECTION_SIZE) >> 4) as usize]
    }

    #[inline(always)]
    fn block(&self, at: IVec3) -> Block {
        self.section(at).map_or_else(Block::default, |section| section.block(Section::index(at)))
    }

    #[inline(always)]
    fn occludes(&self, at: IVec3) -> bool {
        self.classes[stride(at + 1) as usize] == OCCLUDES
    }

    fn classify(&mut self) {
        let class = |kind: &BlockType| match kind.opacity {
            Opacity::Empty => 0,
            _ if kind.occludes() => OCCLUDES,
            _ => SPECIAL,
        };
        let by_id: Vec<u8> = self.types.all().iter().map(class).collect();
        let class_of = |id: u16| by_id.get(usize::from(id)).copied().unwrap_or(OCCLUDES);
        for x in -1..=16 {
            for y in -1..=16 {
                let (at, mut row) = (IVec3::new(x, y, 0), [0; PADDED as usize]);
                let first = Section::index(at);
                if let Some(ids) = self.section(at).and_then(|section| section.ids[first..].first_chunk::<16>()) {
                    match *ids == [ids[0]; 16] {
                        true => row.fill(class_of(ids[0])),
                        false => row[1..].iter_mut().zip(ids).for_each(|(class, &id)| *class = class_of(id)),
                    }
                }
                row[0] = self.section(at.with_z(-1)).map_or(0, |section| class_of(section.ids[first + 15]));
                row[17] = self.section(at.with_z(16)).map_or(0, |section| class_of(section.ids[first]));
                self.classes[stride(at.with_z(-1) + 1) as usize..][..row.len()].copy_from_slice(&row);
            }
        }
    }

    /// The 16 blocks from a place along z, a byte each, with 1 for those of a class.
    #[inline(always)]
    fn row(&self, start: IVec3, class: u8) -> u128 {
        let bytes = self.classes[stride(start + 1) as usize..].first_chunk().copied().unwrap_or_default();
        u128::from_le_bytes(bytes) >> (class - 1) & (u128::MAX / 255)
    }

    fn add_all(&mut self) {
        for start in (0..256).map(|row| Section::offset(row << 4)) {
            let cubes = self.row(start, OCCLUDES);
            if cubes != 0 {
                self.add_cube_faces::<0>(start, cubes);
                self.add_cube_faces::<1>(start, cubes);
                self.add_cube_faces::<2>(start, cubes);
                self.add_cube_faces::<3>(start, cubes);
                self.add_cube_faces::<4>(start, cubes);
                self.add_cube_faces::<5>(start, cubes);
            }
            places_in(start, self.row(start, SPECIAL)).for_each(|at| self.add_special(at));
        }
    }

    #[inline(always)]
    fn add_cube_faces<const FACE: usize>(&mut self, start: IVec3, cubes: u128) {
        for at in places_in(start, cubes & !self.row(start + FACES[FACE][0], OCCLUDES)) {
            let block = self.block(at);
            let kind = self.types.get(block.id);
            let (color, look) = (color_of(kind, block, FACE), u32::from(kind.tiles[FACE]) << 5 | (FACE as u32) << 2);
            let (place, light) = (self.origin + at, self.light(at, FACE));
            let vertex = |index: usize| {
                let position = (place + corner(FACE, CORNERS[index])).as_vec3();
                pack(position, color, [CORNERS[index][0] * 255, CORNERS[index][1] * 255], look | light[index])
            };
            self.quads[Pass::Opaque as usize].push(split_evenly([vertex(0), vertex(1), vertex(2), vertex(3)], light));
        }
    }

    /// Ambient occlusion: each corner loses a third for each block that touches it in front of the face.
    #[inline(always)]
    fn light(&self, at: IVec3, face: usize) -> [u32; 4] {
        let [normal, right, up] = FACES[face];
        let dark = |across: i32, along: i32| u32::from(self.occludes(at + normal + right * across + up * along));
        let of_corner = |across, along| match dark(across, 0) + dark(0, along) {
            2 => 0,
            sides => FULL_LIGHT - sides - dark(across, along),
        };
        [of_corner(-1, -1), of_corner(-1, 1), of_corner(1, 1), of_corner(1, -1)]
    }

    #[inline(never)]
    fn add_special(&mut self, at: IVec3) {
        let block = self.block(at);
        let kind = self.types.get(block.id);
        let (model, is_translucent) = (kind.model(block.state), kind.opacity == Opacity::Translucent);
        let pass = if kind.pass == Pass::Blended { Pass::Blended } else { Pass::Cutout };
        let cube: &[Element] = if kind.shows_cube() { &[Element::CUBE] } else { &[] };
        for (element, face) in model.unwrap_or(cube).iter().flat_map(|it| (0..6).map(move |face| (it, face))) {
            let [normal, right, up] = FACES[face];
            let (extent, turned) =
                (element.upper - element.lower, if face < 4 { (face + element.turns) % 4 } else { face });
            let is_on_surface =
                element.upper.dot(normal) == 255 || (face_is_low(normal) && element.lower.dot(normal) == 0);
            let neighbour = at + FACES[turned][0];
            let is_joined = || is_translucent && model.is_none() && self.block(neighbour).id == block.id;
            if (is_on_surface && (self.occludes(neighbour) || is_joined())) || extent.dot(right) * extent.dot(up) == 0 {
                continue;
            }
            let light = if model.is_none() && !is_translucent { self.light(at, face) } else { [FULL_LIGHT; 4] };
            let look = u32::from(element.tiles[face].unwrap_or(kind.tiles[face])) << 5 | (turned as u32) << 2;
            let quad = array::from_fn(|index| {
                let point = element.lower + extent * corner(face, CORNERS[index]);
                let uv = [right, up].map(|axis| point.dot(axis) + if face_is_low(axis) { 255 } else { 0 });
                let position = (self.origin + at).as_vec3() + element.turned(point).as_vec3() / 255.0;
                pack(position, color_of(kind, block, face), uv, look | light[index])
            });
            self.quads[pass as usize].push(split_evenly(quad, light));
        }
    }
}

fn face_is_low(normal: IVec3) -> bool {
    normal.min_element() < 0
}

/// The places of a row whose bytes are set.
#[inline(always)]
fn places_in(start: IVec3, mut row: u128) -> impl Iterator<Item = IVec3> {
    std::iter::from_fn(move || {
        let at = (row != 0).then(|| start.with_z(row.trailing_zeros() as i32 / 8))?;
        row &= row - 1;
        Some(at)
    })
}

#[inline(always)]
fn color_of(kind: &BlockType, block: Block, face: usize) -> u32 {
    if !kind.is_tinted {
        return kind.colors[face];
    }
    let (own, tint) = (kind.colors[face].to_be_bytes(), block.state.to_be_bytes());
    u32::from_be_bytes(array::from_fn(|at| (u32::from(own[at]) * u32::from(tint[at]) / 255) as u8))
}

#[inline(always)]
fn pack(Vec3 { x, y, z }: Vec3, color: u32, [u, v]: [i32; 2], look: u32) -> Vertex {
    [x, y, z, (color >> 8) as i32 as f32, ((color as i32 & 255) << 16 | v << 8 | u) as f32, look as i32 as f32]
}

/// A quad is split between its first and third corners. Along the lighter diagonal, a dark corner stays in its corner.
#[inline(always)]
fn split_evenly([a, b, c, d]: Quad, light: [u32; 4]) -> Quad {
    if light[0] + light[2] < light[1] + light[3] { [b, c, d, a] } else { [a, b, c, d] }
}
