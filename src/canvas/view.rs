//! What one camera of a 3D scene sees, as plain data for the draw list.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use glam::Vec4;

use super::mesh::{Compiled, Contents, Side, Slot};
use super::{Area, BlendMode, Canvas, Picture, Rgba};

/// Each attribute's name in a shader, and its first float and width in a vertex. A model of blocks has no tangents.
pub const VERTEX_LAYOUT: [(&str, usize, usize); 6] =
    [("position", 0, 3), ("normal", 3, 3), ("uv", 6, 2), ("color", 8, 4), ("tangent", 12, 4), ("blockData", 12, 3)];
pub const VERTEX_FLOATS: usize = 16;
/// The same for [`Form::Blocks`].
pub const BLOCK_LAYOUT: [(&str, usize, usize); 2] = [("position", 0, 3), ("blockData", 3, 3)];
pub const BLOCK_FLOATS: usize = 6;
/// The same for an [`Instance`].
pub const INSTANCE_LAYOUT: [(&str, usize, usize); 4] =
    [("instanceRow0", 0, 4), ("instanceRow1", 4, 4), ("instanceRow2", 8, 4), ("instanceColor", 12, 4)];

pub struct View {
    /// The pixels of the target that the camera's picture fills.
    pub viewport: Area,
    /// The part of the viewport that is inside the canvas's clip.
    pub scissor: Area,
    /// Without one, the scene is drawn over what the target has.
    pub clear_color: Option<Rgba>,
    pub clears_depth: bool,
    /// Whether colours can go above 1 until the effects have run.
    pub is_hdr: bool,
    pub blooms: Vec<Bloom>,
    pub depth_copy: Option<DepthCopy>,
    pub draws: Vec<Draw>,
    pub instances: Vec<Instance>,
}

/// A picture that gets each pixel's distance, from 0 at the near plane to 1 at the far one.
pub struct DepthCopy {
    pub picture: Picture,
    /// The near plane's distance over the far plane's, or 1 for a camera with no perspective.
    pub near_over_far: f32,
}

#[derive(Clone, Copy)]
pub struct Bloom {
    pub threshold: f64,
    pub soft_threshold: f64,
    pub intensity: f64,
    pub iterations: f64,
}

/// One draw call.
pub struct Draw {
    pub shading: Rc<Shading>,
    pub vertices: Rc<Contents<f32>>,
    pub indices: Rc<Contents<u32>>,
    pub form: Form,
    pub instances: Range<u32>,
}

/// What a draw's vertices make.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Triangles,
    Lines,
    /// Triangles with small vertices, which only the voxel shader reads.
    Blocks,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// The rows of the model matrix.
    pub rows: [Vec4; 3],
    pub color: Vec4,
}

/// A program with all its values.
pub struct Shading {
    pub compiled: Rc<Compiled>,
    pub slots: Vec<Slot>,
    /// For each texture unit. One that has none reads as black.
    pub textures: Vec<Option<SceneTexture>>,
    pub state: DrawState,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DrawState {
    pub blend: BlendMode,
    pub culling: Option<Side>,
    pub tests_depth: bool,
    pub writes_depth: bool,
}

#[derive(Clone)]
pub enum SceneTexture {
    Flat(Picture),
    /// In OpenGL's order: +x, -x, +y, -y, +z, -z.
    Cube(Rc<[Picture; 6]>),
}

impl SceneTexture {
    /// The pictures that hold its pixels.
    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        let all = match self {
            Self::Flat(picture) => std::slice::from_ref(picture),
            Self::Cube(faces) => &faces[..],
        };
        all.iter().map(Picture::owner)
    }

    /// The same pixels, in pictures that a later change to a shared one does not redirect.
    pub fn resolved(&self) -> Self {
        match self {
            Self::Flat(picture) => Self::Flat(picture.owner().clone()),
            Self::Cube(faces) => Self::Cube(Rc::new(faces.each_ref().map(|face| face.owner().clone()))),
        }
    }
}

impl PartialEq for SceneTexture {
    fn eq(&self, other: &Self) -> bool {
        self.pictures().eq(other.pictures())
    }
}

impl Eq for SceneTexture {}

impl Hash for SceneTexture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.pictures().for_each(|picture| picture.id().hash(state));
    }
}

impl View {
    /// Gives their place, for a draw.
    pub fn add_instances(&mut self, instances: &[Instance]) -> Range<u32> {
        let first = self.instances.len() as u32;
        self.instances.extend_from_slice(instances);
        first..self.instances.len() as u32
    }

    fn sources(&self) -> impl Iterator<Item = &Picture> {
        self.draws.iter().flat_map(|draw| &draw.shading.textures).flatten().flat_map(SceneTexture::pictures)
    }

    /// The memory that it adds to the list. Geometry counts only while nothing but its model holds it too.
    fn bytes(&self) -> usize {
        let of_draw = |draw: &Draw| {
            let geometry = size_of_val(&draw.vertices.values[..]) + size_of_val(&draw.indices.values[..]);
            let shared = size_of_val(&draw.shading.slots[..]) / Rc::strong_count(&draw.shading);
            size_of::<Draw>() + shared + if Rc::strong_count(&draw.vertices) <= 2 { geometry } else { 0 }
        };
        size_of_val(&self.instances[..]) + self.draws.iter().map(of_draw).sum::<usize>()
    }
}

impl Canvas {
    /// Draws a camera's view on a picture. The clip counts if that is the target.
    pub(crate) fn add_view(&mut self, target: &Picture, mut view: View) {
        if let Some(clip) = self.scissor().filter(|_| *target == self.target) {
            let min = view.scissor.min.max(clip.min);
            view.scissor = Area { min, max: view.scissor.max.min(clip.max).max(min) };
        }
        if view.scissor.size().min_element() == 0 {
            return;
        }
        let depth_tested = *target == self.target && self.depth_tested;
        match view.clear_color.filter(|_| view.scissor == target.area()) {
            Some(color) => self.list.clear(target, depth_tested, color),
            None => self.list.begin_keeping(target, depth_tested),
        }
        view.sources().for_each(|picture| self.list.read_from(picture));
        view.depth_copy.iter().for_each(|copy| copy.picture.mark_drawn_on());
        let bytes = view.bytes();
        self.list.add_view(view, bytes);
        self.restated = true;
    }

    /// Copies what has been drawn on a picture to one that is like it.
    pub(crate) fn keep_copy(&mut self, of: &Picture, copy: &Picture) {
        self.list.copy(of, copy);
        copy.mark_drawn_on();
        self.restated = true;
    }
}
