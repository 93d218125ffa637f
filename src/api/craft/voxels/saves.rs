//! Keeping the terrain's chunks in a folder of the project.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io;
use std::rc::Rc;

use glam::{IVec2, IVec3};

use super::owner::Owner;
use super::terrain::{Terrain, terrain};
use crate::api::storage::with_storage;
use crate::engine::Engine;
use crate::lua::{Call, Error, Result, Vm};
use crate::storage::VirtualPath;
use crate::voxels::Region;
use crate::voxels::chunks::Change;
use crate::voxels::file::{self, TerrainFile};
use crate::voxels::grid::{Grid, SECTION_SIZE};

/// A chunk that only the generator or callbacks have changed is saved each time that this many frames have passed.
const FRAMES_A_SAVE: u64 = 15;

/// The terrains that have a folder.
#[derive(Default)]
struct Stored(RefCell<Vec<Rc<Terrain>>>);

/// What is saved when the folder already has the chunk.
#[derive(PartialEq)]
enum Winner {
    Memory,
    Folder,
}

fn folder(call: &Call) -> Result<VirtualPath> {
    let project = call.engine().storage.open()?.project_folder().clone();
    let folder = project.join(&call.text(2)?)?;
    if folder == project { Err(Error::argument(2, "the name is empty")) } else { Ok(folder) }
}

fn cannot_load(path: &VirtualPath, cause: impl Display) -> Error {
    Error::new(format!("cannot load {}/{}: {cause}", path.parent().name(), path.name()))
}

fn read_file(engine: &Engine, path: &VirtualPath) -> Result<TerrainFile> {
    match engine.storage.open()?.read(path) {
        Ok(bytes) => TerrainFile::parse(&bytes).map_err(|cause| cannot_load(path, cause)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(TerrainFile::default()),
        Err(cause) => Err(cannot_load(path, cause)),
    }
}

pub(super) fn read(engine: &Engine, folder: &VirtualPath, chunk: IVec2, size: IVec3) -> Result<Option<Grid>> {
    let path = folder.join(&TerrainFile::name_for(chunk))?;
    match read_file(engine, &path)?.get(chunk).map_err(|cause| cannot_load(&path, cause))? {
        Some(grid) if grid.size() != size => {
            Err(cannot_load(&path, format!("its chunks are {} blocks, and the terrain's are {size}", grid.size())))
        }
        grid => Ok(grid),
    }
}

/// Each file is read first, so one that is damaged is never replaced.
fn write(engine: &Engine, folder: &VirtualPath, chunks: Vec<(IVec2, Vec<u8>)>, winner: &Winner) -> Result<()> {
    let mut by_file: BTreeMap<String, Vec<_>> = BTreeMap::new();
    chunks.into_iter().for_each(|chunk| by_file.entry(TerrainFile::name_for(chunk.0)).or_default().push(chunk));
    for (name, mut chunks) in by_file {
        let path = folder.join(&name)?;
        let mut file = read_file(engine, &path)?;
        chunks.retain(|&(chunk, _)| *winner == Winner::Memory || !file.has(chunk));
        chunks.iter().for_each(|(chunk, bytes)| file.insert(*chunk, bytes));
        if !chunks.is_empty() {
            engine.storage.open()?.write(&path, Some(&file.to_bytes()?))?;
        }
    }
    Ok(())
}

fn encode(terrain: &Terrain, chunks: impl IntoIterator<Item = IVec2>) -> Result<Vec<(IVec2, Vec<u8>)>> {
    let state = terrain.state.open()?;
    let encode = |chunk| {
        let region = state.chunks.region(chunk);
        terrain.entity.in_scene(|scene, id| Ok((chunk, file::encode_region(&scene.blocks(id)?.0.grid, region)?)))
    };
    chunks.into_iter().map(encode).collect()
}

/// Those that have changed by at least this much.
fn changed(terrain: &Terrain, least: Change) -> Result<Vec<IVec2>> {
    let state = terrain.state.open()?;
    Ok(state.chunks.loaded.iter().filter(|&(_, &change)| change >= least).map(|(&chunk, _)| chunk.into()).collect())
}

/// Saves those of the chunks that have changed, if there is a folder.
pub(super) fn save(engine: &Engine, terrain: &Terrain, chunks: impl IntoIterator<Item = IVec2>) -> Result<()> {
    let (folder, chunks) = {
        let state = terrain.state.open()?;
        let Some(folder) = state.folder.clone() else { return Ok(()) };
        let has_changed = |chunk: &IVec2| state.chunks.loaded.get(chunk.as_ref()).is_some_and(|&it| it > Change::None);
        (folder, chunks.into_iter().filter(has_changed).collect::<Vec<_>>())
    };
    write(engine, &folder, encode(terrain, chunks.iter().copied())?, &Winner::Memory)?;
    terrain.state.open()?.chunks.loaded.extend(chunks.into_iter().map(|chunk| (chunk.to_array(), Change::None)));
    Ok(())
}

pub(super) fn save_all(engine: &Engine, terrain: &Terrain) -> Result<()> {
    save(engine, terrain, changed(terrain, Change::Automatic)?)
}

fn stored(vm: &Vm) -> Vec<Rc<Terrain>> {
    vm.lua().app_data_ref::<Stored>().map(|stored| stored.0.borrow().clone()).unwrap_or_default()
}

fn set_folder(vm: &Vm, terrain: &Rc<Terrain>, folder: Option<VirtualPath>) -> Result<()> {
    let mut all = stored(vm);
    all.retain(|other| !Rc::ptr_eq(other, terrain));
    all.extend(folder.is_some().then(|| terrain.clone()));
    vm.lua().set_app_data(Stored(all.into()));
    terrain.state.open().map(|mut state| state.folder = folder)
}

/// What the program itself has changed is saved by the end of the frame. No call of the program's is under way then, so
/// a failure is a warning, and an error in the scene's next update.
pub fn end_frame(vm: &Vm) -> Result<()> {
    for terrain in stored(vm).iter().filter(|terrain| terrain.entity.with(|_| ()).is_ok()) {
        let failure = save_due(vm.engine(), terrain).err();
        failure.iter().for_each(|error| vm.engine().warn_once(&error.to_string()));
        terrain.state.open()?.failure = failure;
    }
    Ok(())
}

fn save_due(engine: &Engine, terrain: &Terrain) -> Result<()> {
    let is_time = engine.frame.get().is_multiple_of(FRAMES_A_SAVE);
    let others = if is_time { changed(terrain, Change::Automatic)? } else { Vec::new() };
    // Taken in turn, since a chunk with flowing water changes all the time.
    let next = others.get((engine.frame.get() / FRAMES_A_SAVE) as usize % others.len().max(1));
    save(engine, terrain, changed(terrain, Change::Direct)?.into_iter().chain(next.copied()))
}

/// As the run ends. Each failure is a warning.
pub fn finish(vm: &Vm) {
    for error in stored(vm).iter().filter_map(|terrain| save_all(vm.engine(), terrain).err()) {
        vm.engine().warn_once(&error.to_string());
    }
}

pub(super) fn enable(call: &Call) -> Result<()> {
    let (terrain, folder, owner) = (terrain(call)?, folder(call)?, Owner::of(call)?);
    // A name that cannot be saved under is refused now, and not at the first save.
    call.engine().storage.open()?.target(&folder.join(&TerrainFile::name_for(IVec2::ZERO))?)?;
    save_all(call.engine(), &terrain)?;
    let mut built: BTreeSet<[i32; 2]> = changed(&terrain, Change::Direct)?.into_iter().map(Into::into).collect();
    let mut chunks: Vec<_> = {
        let state = terrain.state.open()?;
        if !state.is_streaming() {
            let sections: Vec<IVec3> = owner.with(|blocks, _| Ok(blocks.grid.keys().collect()))?;
            let under = |key| state.chunks.under(Region::sized(key * SECTION_SIZE, SECTION_SIZE));
            built.extend(sections.into_iter().flat_map(under).map(<[i32; 2]>::from));
        }
        state.kept.iter().map(|(&chunk, (bytes, _))| (chunk.into(), bytes.clone())).collect()
    };
    chunks.extend(encode(&terrain, built.into_iter().map(IVec2::from))?);
    write(call.engine(), &folder, chunks, &Winner::Folder)?;
    set_folder(call.vm(), &terrain, Some(folder))?;
    owner.start_afresh()
}

pub(super) fn disable(call: &Call) -> Result<()> {
    let terrain = terrain(call)?;
    save_all(call.engine(), &terrain)?;
    set_folder(call.vm(), &terrain, None)
}

/// Only moonpad's own files go, so the name of another folder costs nothing.
pub(super) fn delete(call: &Call) -> Result<()> {
    let (terrain, folder) = (terrain(call)?, folder(call)?);
    if terrain.state.open()?.folder.as_ref().is_some_and(|own| own.identity() == folder.identity()) {
        set_folder(call.vm(), &terrain, None)?;
    }
    with_storage(call, |storage| {
        let (own, others): (Vec<_>, Vec<_>) = storage
            .list(&folder)
            .into_iter()
            .partition(|it| !it.is_folder && it.path.extension() == file::TERRAIN_ENDING);
        let emptied = (others.is_empty() && !own.is_empty()).then_some(&folder);
        own.iter().map(|entry| &entry.path).chain(emptied).try_for_each(|path| storage.write(path, None))
    })
}
