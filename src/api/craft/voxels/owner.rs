//! What a volume and the terrain have in common: changing a block, and telling scripted blocks of it.

use std::rc::Rc;
use std::sync::Arc;

use glam::IVec3;
use mlua::{Function, Value};

use super::terrain::{Terrain, TerrainObject};
use super::volume::VolumeObject;
use crate::api::craft::entity::Entity;
use crate::api::craft::property::Property;
use crate::api::craft::scene::SceneCell;
use crate::api::craft::{material, own_links};
use crate::lua::{Call, Push, Result};
use crate::scene::blocks::Blocks;
use crate::scene::{self, Id};
use crate::voxels::grid::Grid;
use crate::voxels::types::BlockTypes;
use crate::voxels::{Block, Region};

/// The volume or the terrain that is argument 1 of a call. A callback can change anything, so nothing stays open.
pub struct Owner<'a> {
    pub call: &'a Call<'a>,
    pub entity: Entity,
    pub terrain: Option<Rc<Terrain>>,
}

impl<'a> Owner<'a> {
    pub fn of(call: &'a Call<'a>) -> Result<Self> {
        Ok(match call.arg(1).as_object() {
            Some(TerrainObject(terrain)) => Self { call, entity: terrain.entity.clone(), terrain: Some(terrain) },
            None => Self { call, entity: call.object::<VolumeObject>(1)?.0, terrain: None },
        })
    }

    #[inline]
    pub fn with<T>(&self, work: impl FnOnce(&mut Blocks, &BlockTypes) -> Result<T, scene::Error>) -> Result<T> {
        self.entity.in_scene(|scene, id| scene.blocks(id).and_then(|(blocks, voxels)| work(blocks, &voxels.types)))
    }

    /// The same for a change that cannot fail.
    pub fn change(&self, work: impl FnOnce(&mut Blocks)) -> Result<()> {
        self.with(|blocks, _| {
            work(blocks);
            Ok(())
        })
    }

    pub fn types(&self) -> Result<Arc<BlockTypes>> {
        Ok(self.entity.scene.open()?.voxels.types.clone())
    }

    pub fn bounds(&self) -> Result<Region> {
        self.with(|blocks, _| Ok(blocks.grid.bounds()))
    }

    /// None outside the bounds, and where the terrain has not been generated.
    pub fn get(&self, at: IVec3) -> Result<Option<Block>> {
        let read = || self.with(|blocks, _| Ok(blocks.grid.bounds().contains(at).then(|| blocks.grid.get(at))));
        match (read()?, &self.terrain) {
            (Some(Block { id: 0, .. }), Some(terrain)) if !terrain.is_loaded(at)? => match self.load_to_read(at)? {
                true => read(),
                false => Ok(None),
            },
            (block, _) => Ok(block),
        }
    }

    /// Does nothing outside the bounds.
    pub fn put(&self, at: IVec3, change: impl FnOnce(Block, &BlockTypes) -> Block) -> Result<()> {
        if self.terrain.is_some() && !self.load_to_write(at)? {
            return Ok(());
        }
        let plan = self.with(|blocks, types| {
            let old = blocks.grid.get(at);
            let new = if blocks.grid.bounds().contains(at) { change(old, types) } else { old };
            let is_scripted = [old, new].map(|block| types.get(block.id).has_callbacks());
            if is_scripted == [false; 2] {
                blocks.grid.set(at, new)?;
            }
            Ok((new != old).then_some((old, new, is_scripted)))
        })?;
        let Some((old, new, [was_scripted, is_scripted])) = plan else { return Ok(()) };
        if was_scripted && new.id != old.id {
            self.notify_at("destroyed", at, old.id, ())?;
        }
        if was_scripted || is_scripted {
            self.with(|blocks, _| Ok(blocks.grid.set(at, new)?))?;
        }
        self.note_change(at)?;
        if is_scripted && new.id != old.id {
            self.notify_at("created", at, new.id, ())?;
        }
        if is_scripted { self.build_model(at) } else { Ok(()) }
    }

    fn build_model(&self, at: IVec3) -> Result<()> {
        let (block, lacks_one) = self.with(|blocks, types| {
            let block = blocks.grid.get(at);
            let kind = types.get(block.id);
            Ok((block, kind.has_callbacks() && kind.model(block.state).is_none()))
        })?;
        if lacks_one { self.notify_at("buildModel", at, block.id, block.state).map(drop) } else { Ok(()) }
    }

    /// Runs a handler of `blocks.lua`. A chunk that is being generated has none.
    pub fn notify(&self, event: &str, arguments: impl Push) -> Result<Value> {
        let Some(notify) = own_links(self.call)?.raw_get::<Option<Function>>("notify")? else { return Ok(Value::Nil) };
        Ok(self.call.vm().call(&notify, (event, arguments))?.pop_front().unwrap_or_default())
    }

    pub fn notify_at(&self, event: &str, at: IVec3, id: u16, rest: impl Push) -> Result<Value> {
        self.notify(event, (at.x, at.y, at.z, id, rest))
    }

    /// Tells each scripted block of a region that it has been "created" or is to "load".
    pub fn announce(&self, event: &str, region: Region) -> Result<()> {
        let scripted: Vec<(IVec3, Block)> = self.with(|blocks, types| {
            let has_callbacks: Vec<bool> = types.all().iter().map(|kind| kind.has_callbacks()).collect();
            let found = blocks.grid.find(region, |id| has_callbacks.get(usize::from(id)) == Some(&true));
            Ok(if has_callbacks.contains(&true) { found.collect() } else { Vec::new() })
        })?;
        for (at, block) in scripted {
            if self.with(|blocks, _| Ok(blocks.grid.get(at).id == block.id))? {
                self.notify_at(event, at, block.id, ())?;
                self.build_model(at)?;
            }
        }
        Ok(())
    }

    /// Lets go of the dynamic blocks in the columns of a region.
    pub fn forget(&self, Region { min, max }: Region) -> Result<()> {
        self.notify("forget", (min.x, min.z, max.x, max.z)).map(drop)
    }

    pub fn replace_grid(&self, grid: Grid, event: &str) -> Result<()> {
        self.forget(self.bounds()?)?;
        let occupied = grid.keys().next().map(|_| grid.bounds());
        self.change(|blocks| blocks.replace(grid))?;
        self.charge()?;
        occupied.map_or(Ok(()), |bounds| self.announce(event, bounds))
    }

    pub fn charge(&self) -> Result<()> {
        charge(self.call, &self.entity.scene, self.entity.id)
    }
}

pub fn add_blocks(call: &Call, entity: &Entity, grid: Grid) -> Result<()> {
    let material = || material::new(call, call.engine().graphics.materials.voxel());
    let blocks = Blocks::new(grid, [material()?, material()?, material()?]);
    entity.in_scene(|scene, id| scene.add_blocks(id, blocks))
}

/// Makes the claim on the memory budget follow what the blocks take, with room to grow.
fn charge(call: &Call, scene: &SceneCell, id: Id) -> Result<()> {
    let bytes = {
        let scene = &mut *scene.open()?;
        let (blocks, _) = scene.blocks(id)?;
        let (needed, held) = (blocks.bytes(), blocks.claim.as_ref().map_or(0, |(_, bytes)| *bytes));
        if (held / 2..=held).contains(&needed) {
            return Ok(());
        }
        blocks.claim = None;
        needed + needed / 4
    };
    let claim = call.vm().claim(bytes)?;
    scene.open()?.blocks(id)?.0.claim = Some((claim, bytes));
    Ok(())
}

pub fn refresh_for_drawing(call: &Call, scene: &SceneCell) -> Result<()> {
    let meshed = scene.open()?.refresh_blocks()?;
    meshed.into_iter().try_for_each(|(id, _)| charge(call, scene, id))
}

/// Moves an owner on by the seconds in argument 2.
pub fn update(call: &Call) -> Result<()> {
    let (owner, seconds) = (Owner::of(call)?, f64::read(call, 2)?);
    let run_scheduled = || {
        let (due, now) = owner.with(|it, _| Ok((it.grid.schedule.advance(seconds), it.grid.schedule.now())))?;
        for at in due {
            let id =
                owner.with(|it, types| Ok(Some(it.grid.get(at).id).filter(|&id| types.get(id).has_callbacks())))?;
            owner.note_change(at)?;
            id.map(|id| owner.notify_at("blockUpdate", at, id, now)).transpose()?;
        }
        Ok(())
    };
    match &owner.terrain {
        Some(terrain) => {
            owner.change(Blocks::pass_on_changes)?;
            owner.stream()?;
            terrain.automatically(run_scheduled)?;
            owner.change(Blocks::put_off_far_changes)
        }
        None => run_scheduled(),
    }
}
