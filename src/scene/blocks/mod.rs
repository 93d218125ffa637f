//! The component that holds blocks, which a volume's entity has and so has the terrain's.

pub mod atlas;
mod meshes;
pub mod stand_in;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use atlas::Atlas;
use glam::{IVec3, Vec2, Vec3Swizzles};
use meshes::Meshes;

use super::material::Material;
use super::model::{Model, Renderer};
use super::physics::BlockColliders;
use super::{Error, Id, Scene};
use crate::canvas::Claim;
use crate::voxels::Region;
use crate::voxels::grid::{Grid, SECTION_SIZE};
use crate::voxels::types::BlockTypes;

/// One more of the waiting sections is meshed in an update for each time that this many wait.
const BACKLOG_A_SECTION: usize = 16;

/// In blocks. What callbacks change within this distance of the viewer shows in the next drawing.
const NEAR: f32 = 64.0;

/// What the blocks of a scene share.
#[derive(Default)]
pub struct Voxels {
    /// A generator's threads share them too.
    pub types: Arc<BlockTypes>,
    pub atlas: Atlas,
    /// The entities that have blocks.
    pub(super) owners: Vec<Id>,
}

pub struct Blocks {
    pub grid: Grid,
    /// Where a chunk that is being generated is in its terrain.
    pub origin: IVec3,
    /// The centre and the radii, along x and z, of what is drawn.
    pub reach: Option<(Vec2, Vec2)>,
    meshes: Meshes,
    /// Sections that have streamed in and are not drawn yet, even if they are edited.
    hidden: BTreeSet<[i32; 3]>,
    /// These are meshed a few at a time. Edited sections are meshed before the next drawing.
    waiting: VecDeque<IVec3>,
    pub(super) colliders: BlockColliders,
    /// Its share of the memory budget, and how many bytes that is.
    pub claim: Option<(Claim, usize)>,
}

/// Of a section, along x and z.
fn center_of(key: IVec3) -> Vec2 {
    (key * SECTION_SIZE + SECTION_SIZE / 2).xz().as_vec2()
}

impl Blocks {
    /// There is a material for each pass.
    pub fn new(grid: Grid, materials: [Material; 3]) -> Self {
        let (origin, reach, hidden, waiting, colliders, claim) = Default::default();
        Self { grid, origin, reach, meshes: Meshes::new(materials), hidden, waiting, colliders, claim }
    }

    pub fn bytes(&self) -> usize {
        self.grid.bytes() + self.meshes.bytes()
    }

    pub(super) fn renderers(&self) -> impl Iterator<Item = &Renderer> {
        let is_in_reach =
            |key| self.reach.is_none_or(|(viewer, radii)| ((center_of(key) - viewer) / radii).length_squared() <= 1.0);
        self.meshes.renderers().filter(move |&(key, _)| is_in_reach(key)).map(|(_, renderer)| renderer)
    }

    /// Tells the meshes and the colliders what has been edited.
    pub fn pass_on_changes(&mut self) {
        self.sort_changes(|_| false);
    }

    /// The same, but far sections wait their turn, as when trees grow at the edge of the view.
    pub fn put_off_far_changes(&mut self) {
        let viewer = self.reach.map(|(viewer, _)| viewer);
        self.sort_changes(|key| viewer.is_some_and(|viewer| center_of(key).distance(viewer) > NEAR));
    }

    fn sort_changes(&mut self, can_wait: impl Fn(IVec3) -> bool) {
        for key in self.grid.take_changed() {
            self.colliders.mark_stale(key);
            if self.hidden.contains(key.as_ref()) {
                continue;
            }
            if can_wait(key) { self.waiting.push_back(key) } else { self.meshes.mark_stale(key) }
        }
    }

    pub fn replace(&mut self, grid: Grid) {
        self.grid.replace(grid);
        (self.hidden, self.waiting) = Default::default();
    }

    /// Puts in a chunk, which is not drawn until it is shown.
    pub fn load(&mut self, region: Region, chunk: &Grid) -> Result<(), Error> {
        self.hidden.extend(region.divided(SECTION_SIZE).places().map(<[i32; 3]>::from));
        Ok(self.grid.paste(region.min, chunk)?)
    }

    pub fn show_now(&mut self, region: Region) {
        let shown = region.divided(SECTION_SIZE).places().filter(|key| self.hidden.remove(key.as_ref()));
        shown.for_each(|key| self.meshes.mark_stale(key));
    }

    pub fn show_soon(&mut self, region: Region) {
        for key in region.divided(SECTION_SIZE).places() {
            match self.grid.section(key) {
                Some(_) => self.waiting.push_back(key),
                None => _ = self.hidden.remove(key.as_ref()),
            }
        }
    }

    pub fn waiting(&self) -> impl Iterator<Item = IVec3> {
        self.waiting.iter().map(|key| key * SECTION_SIZE)
    }

    pub fn mesh_some(&mut self, types: &BlockTypes) -> Result<(), Error> {
        let count = self.waiting.len().div_ceil(BACKLOG_A_SECTION);
        self.waiting.drain(..count).try_for_each(|key| {
            self.hidden.remove(key.as_ref());
            self.meshes.rebuild(&self.grid, types, key)
        })
    }

    pub fn unload(&mut self, region: Region, types: &BlockTypes) -> Result<(), Error> {
        self.grid.erase(region)?;
        region.divided(SECTION_SIZE).places().try_for_each(|key| {
            self.hidden.remove(key.as_ref());
            self.meshes.rebuild(&self.grid, types, key)
        })
    }

    /// Meshes what is stale, and gives how many sections that was.
    fn refresh(&mut self, voxels: &mut Voxels) -> Result<usize, Error> {
        self.pass_on_changes();
        self.meshes.set_atlas(voxels.atlas.picture());
        self.meshes.refresh(&self.grid, &voxels.types)
    }
}

impl Scene {
    pub fn add_blocks(&mut self, id: Id, blocks: Blocks) -> Result<(), Error> {
        self.remove_blocks(id)?;
        self.entities.get_mut(id)?.blocks = Some(Box::new(blocks));
        self.voxels.owners.push(id);
        Ok(())
    }

    pub fn remove_blocks(&mut self, id: Id) -> Result<(), Error> {
        if let Some(mut blocks) = self.entities.get_mut(id)?.blocks.take() {
            self.voxels.owners.retain(|&owner| owner != id);
            blocks.colliders.clear(&mut self.physics);
        }
        Ok(())
    }

    #[inline]
    pub fn blocks(&mut self, id: Id) -> Result<(&mut Blocks, &mut Voxels), Error> {
        Ok((self.entities.get_mut(id)?.blocks.as_deref_mut().ok_or(Error::Removed("volume"))?, &mut self.voxels))
    }

    /// For a drawing. Gives the entities that had sections meshed, with how many.
    pub fn refresh_blocks(&mut self) -> Result<Vec<(Id, usize)>, Error> {
        let mut meshed = Vec::new();
        for id in self.voxels.owners.clone() {
            if self.entities.takes_part(id) {
                let (blocks, voxels) = self.blocks(id)?;
                meshed.extend(Some((id, blocks.refresh(voxels)?)).filter(|&(_, count)| count > 0));
            }
        }
        Ok(meshed)
    }

    /// The same model each time. From now on it follows the blocks.
    pub fn model_of_blocks(&mut self, id: Id) -> Result<Model, Error> {
        let (blocks, voxels) = self.blocks(id)?;
        let model = blocks.meshes.model();
        blocks.refresh(voxels).map(|_| model)
    }
}
