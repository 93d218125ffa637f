//! `craft.volume`.

use std::io;
use std::rc::Rc;

use glam::{DVec3, IVec3};

use super::access::{self, GET, GET_FORMS, RAYCAST_FORMS, SET, SET_FORMS, UPDATE, UPDATE_FORMS};
use super::owner::{Owner, add_blocks};
use super::place;
use crate::api::assets;
use crate::api::craft::entity::{Entity, entity};
use crate::api::craft::model::ModelObject;
use crate::api::craft::noise::ModuleObject;
use crate::api::craft::{TITLE, linked, linked_object, set_own_field};
use crate::api::declare::{Chapter, class, field, method, other_keys};
use crate::api::storage::with_storage;
use crate::canvas::Claim;
use crate::lua::{Call, Error, Result};
use crate::storage::VirtualPath;
use crate::voxels::grid::Grid;
use crate::voxels::{Region, check_volume_size, file};

pub static CHAPTER: Chapter = Chapter::new(
    TITLE,
    &[
        class::<VolumeObject>("A component of blocks: `entity:add(craft.volume, x, y, z)`, or with a `.cvox` asset."),
        field("craft.volume.entity", "Its entity.", linked).typed("craft.entity"),
        field("craft.volume.model", "Its faces as a model, which other entities can show.", model).typed("craft.model"),
        method("craft.volume.size", "-> number, number, number", "Its size along x, y and z.", |call| {
            volume(call)?.bounds().map(|bounds| <(i32, i32, i32)>::from(bounds.size()))
        }),
        method("craft.volume.get", GET_FORMS, GET, access::get),
        method("craft.volume.set", SET_FORMS, SET, access::set),
        method("craft.volume.updateBlock", UPDATE_FORMS, UPDATE, access::update_block),
        method(
            "craft.volume.raycast",
            RAYCAST_FORMS,
            "Calls `callback(at, id, face)` along a ray in its own space, until that gives true. Outside it, `id` is nil.",
            access::raycast,
        ),
        method("craft.volume.resize", "x, y, z", "Changes its size, and keeps the blocks that still fit.", |call| {
            let (volume, region) = (volume(call)?, Region::sized(IVec3::ZERO, size(call, 2)?));
            volume.replace_grid(volume.with(|blocks, _| Ok(blocks.grid.extract(region)?))?, "load")
        }),
        method("craft.volume.clear", "", "Empties it.", |call| {
            volume(call).and_then(|volume| volume.replace_grid(Grid::new(volume.bounds()?.size()), "load"))
        }),
        method("craft.volume.blockID", "name -> number", "The id of a block type.", |call| {
            Ok(volume(call)?.types()?.named(&call.text(2)?)?)
        }),
        method(
            "craft.volume.setWithNoise",
            "source: craft.noise.module",
            "Gives each block the id that is the noise's value there. The volume is 1 unit of noise along each axis.",
            set_with_noise,
        ),
        method("craft.volume.load", "asset", "Takes on the size and the blocks of a `.cvox` file.", load),
        method("craft.volume.save", "asset", "Saves it as a `.cvox` file.", |call| {
            let (path, bytes) = (path(call)?, volume(call)?.with(|blocks, _| Ok(file::encode(&blocks.grid)?))?);
            with_storage(call, |storage| storage.write(&path, Some(&bytes)))
        }),
        method("craft.volume.saveSnapshot", "-> craft.snapshot", "A copy of its size and blocks.", |call| {
            let grid = volume(call)?.with(|blocks, _| Ok(blocks.grid.clone()))?;
            Ok(SnapshotObject(Rc::new((call.vm().claim(grid.bytes())?, grid))))
        }),
        method("craft.volume.loadSnapshot", "snapshot: craft.snapshot", "Goes back to a copy.", |call| {
            volume(call)?.replace_grid(call.object::<SnapshotObject>(2)?.0.1.clone(), "load")
        }),
        other_keys("craft.volume", |call| call.own_field(), set_own_field),
        class::<SnapshotObject>("The blocks of a volume, as they once were."),
    ],
);

linked_object!(VolumeObject(Entity), "craft.volume");
linked_object!(SnapshotObject(Rc<(Claim, Grid)>), "craft.snapshot");

fn volume<'a>(call: &'a Call) -> Result<Owner<'a>> {
    call.object::<VolumeObject>(1).and_then(|_| Owner::of(call))
}

fn size(call: &Call, first: usize) -> Result<IVec3> {
    let (size, _) = place(call, first)?;
    Ok(check_volume_size(size).map(|()| size)?)
}

/// To the entity in argument 1, with the size that may follow it.
pub fn add(call: &Call) -> Result<VolumeObject> {
    let (entity, size) = (entity(call)?, if call.count() > 1 { size(call, 2)? } else { IVec3::ZERO });
    add_blocks(call, &entity, Grid::new(size)).map(|()| VolumeObject(entity))
}

fn model(call: &Call) -> Result<ModelObject> {
    let model = volume(call)?.entity.in_scene(|scene, id| scene.model_of_blocks(id))?;
    let geometries: Vec<_> = model.0.borrow().iter().map(|submesh| submesh.geometry.clone()).collect();
    geometries.iter().try_for_each(|geometry| geometry.charge(|bytes| call.vm().claim(bytes)))?;
    Ok(ModelObject(model))
}

fn set_with_noise(call: &Call) -> Result<()> {
    let (volume, ModuleObject(noise)) = (volume(call)?, call.object(2)?);
    let (types, (origin, size)) = (volume.types()?, volume.with(|blocks, _| Ok((blocks.origin, blocks.grid.size())))?);
    let (mut grid, sample) = (Grid::new(size), noise.sampler());
    for foot in Region::sized(IVec3::ZERO, size.with_y(1)).places() {
        if call.vm().should_stop() {
            return Err(Error::new("setWithNoise was stopped"));
        }
        for at in (0..size.y).map(|y| foot.with_y(y)) {
            let point: DVec3 = (origin + at).as_dvec3() / size.as_dvec3();
            match (sample(point)? + 0.5) as u16 {
                0 => {}
                id => grid.set(at, types.block(id))?,
            }
        }
    }
    volume.replace_grid(grid, "created")
}

/// Of the asset in argument 2.
fn path(call: &Call) -> Result<VirtualPath> {
    let (name, storage) = (assets::name_as_text(call, 2)?, call.engine().storage.open()?);
    let path = storage.asset_path(&name)?;
    Ok(if path.extension().eq_ignore_ascii_case(file::VOLUME_ENDING) {
        path
    } else {
        storage.asset_path(&format!("{name}.{}", file::VOLUME_ENDING))?
    })
}

fn load(call: &Call) -> Result<()> {
    let (volume, path) = (volume(call)?, path(call)?);
    let cannot_load = |cause: &dyn std::fmt::Display| Error::new(format!("cannot load {}: {cause}", path.name()));
    let bytes = {
        // Authors publish the files of their Documents inside the project.
        let storage = call.engine().storage.open()?;
        let in_project = |cause| storage.read(&storage.project_folder().join(path.name())?).or(Err(cause));
        let elsewhere =
            |cause: io::Error| if cause.kind() == io::ErrorKind::NotFound { in_project(cause) } else { Err(cause) };
        storage.read(&path).or_else(elsewhere).map_err(|cause| cannot_load(&cause))?
    };
    volume.replace_grid(file::decode(&bytes).map_err(|cause| cannot_load(&cause))?, "load")
}
