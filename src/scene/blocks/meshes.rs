//! A mesh for each section of a grid, and all of them as one model.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::{IVec3, Vec3};

use crate::canvas::mesh::Contents;
use crate::canvas::view::{Form, SceneTexture};
use crate::canvas::{BlendMode, Picture};
use crate::scene::geometry::{Geometry, Packed};
use crate::scene::material::{Material, Value};
use crate::scene::model::{Model, Renderer, Submesh};
use crate::scene::{Error, MAX_VERTICES};
use crate::voxels::grid::{Grid, SECTION_SIZE};
use crate::voxels::mesh::{self, Quad, Vertex};
use crate::voxels::types::{BlockTypes, Pass};

/// That show, in one volume or terrain.
const MAX_FACES: usize = 1 << 22;
/// With its indices, in memory and on the GPU.
const FACE_BYTES: usize = 2 * (size_of::<Quad>() + 6 * size_of::<u32>());

pub struct Meshes {
    /// For each pass.
    materials: [Material; 3],
    atlas: Option<Picture>,
    /// Each with how many faces it has.
    by_section: BTreeMap<[i32; 3], (Renderer, usize)>,
    faces: usize,
    stale: BTreeSet<[i32; 3]>,
    /// That of the block types when they were meshed.
    version: Option<u64>,
    /// Made when the program asks for it.
    model: Option<Model>,
    is_model_stale: bool,
}

impl Meshes {
    pub fn new(materials: [Material; 3]) -> Self {
        for (pass, name) in [(Pass::Cutout, "CUTOUT"), (Pass::Blended, "BLENDED")] {
            materials[pass as usize].change(|it| {
                it.shader.options.iter().zip(&mut it.options).for_each(|(option, is_on)| *is_on |= option.name == name);
            });
        }
        // The faces within a section are not sorted, so the nearest must hide the others.
        materials[Pass::Blended as usize]
            .change(|it| (it.state.blend, it.state.writes_depth) = (BlendMode::Normal, Some(true)));
        let (atlas, by_section, faces, stale, version, model, is_model_stale) = Default::default();
        Self { materials, atlas, by_section, faces, stale, version, model, is_model_stale }
    }

    pub fn bytes(&self) -> usize {
        self.faces * FACE_BYTES
    }

    pub fn renderers(&self) -> impl Iterator<Item = (IVec3, &Renderer)> {
        self.by_section.iter().map(|(&key, (renderer, _))| (key.into(), renderer))
    }

    pub fn mark_stale(&mut self, key: IVec3) {
        self.stale.insert(key.into());
    }

    pub fn set_atlas(&mut self, atlas: Option<Picture>) {
        if self.atlas != atlas {
            self.materials.iter().for_each(|it| it.set("map", Value::Texture(atlas.clone().map(SceneTexture::Flat))));
            self.atlas = atlas;
        }
    }

    /// Empty until the next `refresh`.
    pub fn model(&mut self) -> Model {
        self.is_model_stale |= self.model.is_none();
        self.model.get_or_insert_with(|| Model::new(Vec::new())).clone()
    }

    /// Gives how many sections were stale.
    pub fn refresh(&mut self, grid: &Grid, types: &BlockTypes) -> Result<usize, Error> {
        if self.version.replace(types.version()).is_some_and(|old| old != types.version()) {
            self.stale.extend(grid.keys().map(<[i32; 3]>::from));
        }
        let count = self.stale.len();
        while let Some(key) = self.stale.pop_first() {
            self.rebuild(grid, types, key.into())?;
        }
        if let Some(model) = self.model.as_ref().filter(|_| self.is_model_stale) {
            Error::check("the number of a model's vertices", self.faces * 4, MAX_VERTICES)?;
            *model.0.borrow_mut() = self.merge();
            self.is_model_stale = false;
        }
        Ok(count)
    }

    pub fn rebuild(&mut self, grid: &Grid, types: &BlockTypes, key: IVec3) -> Result<(), Error> {
        self.is_model_stale = true;
        self.stale.remove(key.as_ref());
        self.faces -= self.by_section.remove(key.as_ref()).map_or(0, |(_, faces)| faces);
        let passes = mesh::mesh(grid, types, key);
        let faces = passes.iter().map(Vec::len).sum();
        Error::check("the number of the faces that blocks show", self.faces + faces, MAX_FACES)?;
        if faces > 0 {
            let used = passes.into_iter().zip(&self.materials).filter(|(quads, _)| !quads.is_empty());
            let submesh = |(quads, material): (_, &Material)| Submesh {
                geometry: Rc::new(packed(quads, key)),
                material: Some(material.clone()),
            };
            let renderer = Renderer { model: Some(Model::new(used.map(submesh).collect())), ..Renderer::default() };
            self.by_section.insert(key.into(), (renderer, faces));
            self.faces += faces;
        }
        Ok(())
    }

    /// A submesh for the opaque faces, and one for each other pass that has any.
    fn merge(&self) -> Vec<Submesh> {
        let of_pass = |material: &Material| {
            let mut geometry = Geometry::default();
            for model in self.renderers().filter_map(|(_, renderer)| renderer.model.as_ref()) {
                let submeshes = model.0.borrow();
                let own = submeshes.iter().filter(|it| it.material.as_ref().is_some_and(|it| it.is(material)));
                for packed in own.filter_map(|submesh| submesh.geometry.packed().ok()) {
                    packed.vertices.values.as_chunks().0.iter().for_each(|vertex| add_vertex(&mut geometry, vertex));
                }
            }
            geometry.indices = quad_indices(geometry.positions.len() / 4);
            Submesh { geometry: Rc::new(geometry), material: Some(material.clone()) }
        };
        let submeshes = self.materials.iter().map(of_pass).enumerate();
        submeshes.filter(|(pass, it)| *pass == 0 || !it.geometry.indices.is_empty()).map(|(_, it)| it).collect()
    }
}

fn add_vertex(geometry: &mut Geometry, vertex: &Vertex) {
    let (position, normal, uv, color) = mesh::unpack(vertex);
    let index = geometry.push(position, normal, uv);
    geometry.colors[index as usize] = color;
    geometry.block_data.push(Vec3::from_slice(&vertex[3..]));
}

fn quad_indices(quads: usize) -> Vec<u32> {
    let of_quad = |first: u32| [first, first + 1, first + 2, first, first + 2, first + 3];
    (0..quads as u32).map(|quad| of_quad(quad * 4)).collect::<Vec<_>>().into_flattened()
}

fn packed(mut quads: Vec<Quad>, key: IVec3) -> Geometry {
    quads.shrink_to_fit();
    Geometry::from_packed(Packed {
        form: Form::Blocks,
        indices: Rc::new(Contents::new(quad_indices(quads.len()))),
        vertices: Rc::new(Contents::new(quads.into_flattened().into_flattened())),
        center: (key * SECTION_SIZE + SECTION_SIZE / 2).as_vec3a(),
        radius: SECTION_SIZE.as_vec3().length() / 2.0,
    })
}
