//! Loading and unloading the terrain's chunks. Each step falls in an update that no thread's speed has a say in.

use std::rc::Rc;

use glam::{IVec2, IVec3};

use super::owner::Owner;
use super::saves;
use super::terrain::{Terrain, terrain};
use crate::lua::Result;
use crate::voxels::chunks::{Change, Chunks};
use crate::voxels::file;
use crate::voxels::grid::Grid;

/// With more chunks than this to come, an update asks for two and not for one.
const BACKLOG: usize = 24;
const UNLOADS_AN_UPDATE: usize = 2;

impl Terrain {
    pub(super) fn is_loaded(&self, at: IVec3) -> Result<bool> {
        let state = self.state.open()?;
        Ok(!state.is_streaming() || state.chunks.is_loaded(state.chunks.of_block(at)))
    }

    /// For the callbacks of blocks.
    pub(super) fn automatically(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let outer = self.cause.replace(Change::Automatic);
        let result = work();
        self.cause.set(outer);
        result
    }
}

impl Owner<'_> {
    fn streamed(&self) -> Result<Rc<Terrain>> {
        self.terrain.clone().map_or_else(|| terrain(self.call), Ok)
    }

    /// Empties the terrain. What has been saved comes back as it is needed.
    pub fn start_afresh(&self) -> Result<()> {
        let terrain = self.streamed()?;
        let size = {
            let state = &mut *terrain.state.open()?;
            state.kept.clear();
            state.generator.iter_mut().for_each(|generator| generator.restart());
            state.chunks.resize(state.chunks.count(), state.chunks.size());
            Chunks::terrain_size(state.chunks.count(), state.chunks.size())?
        };
        self.replace_grid(Grid::new(size), "load")
    }

    /// A chunk that the program changes is drawn at once, whether or not those around it have come.
    pub fn note_change(&self, at: IVec3) -> Result<()> {
        let Some(terrain) = &self.terrain else { return Ok(()) };
        let (chunks, cause) = (&mut terrain.state.open()?.chunks, terrain.cause.get());
        if chunks.note_change(chunks.of_block(at), cause) && cause == Change::Direct {
            self.change(|blocks| blocks.show_now(chunks.region(chunks.of_block(at))))?;
        }
        Ok(())
    }

    /// Reading never waits for the generator. Gives whether the place is then loaded.
    pub fn load_to_read(&self, at: IVec3) -> Result<bool> {
        let has_generator = self.streamed()?.state.open()?.generator.is_some();
        if has_generator { Ok(false) } else { self.load_to_write(at) }
    }

    /// The program's own change waits for its chunk. A block's callback does not, or a cave could load without end.
    pub fn load_to_write(&self, at: IVec3) -> Result<bool> {
        let Some(terrain) = &self.terrain else { return Ok(true) };
        if terrain.is_loaded(at)? {
            return Ok(true);
        }
        if terrain.cause.get() == Change::Direct && self.bounds()?.contains(at) {
            let chunk = terrain.state.open()?.chunks.of_block(at);
            self.request(terrain, chunk)?;
            while is_pending(terrain, chunk)? {
                self.collect(terrain)?;
            }
        }
        terrain.is_loaded(at)
    }

    /// One update's share of the work.
    pub fn stream(&self) -> Result<()> {
        let terrain = &*self.streamed()?;
        let requests = {
            let state = &mut *terrain.state.open()?;
            state.failure.take().map_or(Ok(()), Err)?;
            if !state.is_streaming() {
                return self.with(|blocks, types| blocks.mesh_some(types));
            }
            state.chunks.follow_viewer();
            state.generator.iter_mut().for_each(|generator| generator.tick());
            1 + usize::from(state.chunks.wanted().nth(BACKLOG).is_some())
        };
        for _ in 0..UNLOADS_AN_UPDATE * requests {
            let unwanted = terrain.state.open()?.chunks.next_unwanted();
            unwanted.map_or(Ok(()), |chunk| self.unload(terrain, chunk))?;
        }
        for _ in 0..requests {
            self.request_next(terrain)?;
        }
        while terrain.state.open()?.generator.as_ref().is_some_and(|generator| generator.is_due()) {
            self.collect(terrain)?;
        }
        self.with(|blocks, types| blocks.mesh_some(types))?;
        self.charge()
    }

    fn request_next(&self, terrain: &Terrain) -> Result<()> {
        loop {
            let Some(chunk) = terrain.state.open()?.chunks.next_wanted() else { return Ok(()) };
            if !is_pending(terrain, chunk)? {
                return self.request(terrain, chunk);
            }
        }
    }

    /// Loads a chunk at once, unless the generator has to make it.
    fn request(&self, terrain: &Terrain, chunk: IVec2) -> Result<()> {
        if is_pending(terrain, chunk)? {
            return Ok(());
        }
        let (types, mut state) = (self.types()?, terrain.state.open()?);
        let region = state.chunks.region(chunk);
        let stored = match (&state.folder, state.kept.get(chunk.as_ref())) {
            (Some(folder), _) => saves::read(self.call.engine(), folder, chunk, region.size())?,
            (None, kept) => kept.map(|(bytes, _)| file::decode(bytes)).transpose()?,
        };
        if let (None, Some(generator)) = (&stored, &mut state.generator) {
            generator.request(self.call.engine(), chunk, region, types);
            return Ok(());
        }
        drop((state, types));
        self.arrive(terrain, chunk, &stored.unwrap_or_default(), Change::None)
    }

    /// Waits for the chunk that was asked for first.
    fn collect(&self, terrain: &Terrain) -> Result<()> {
        let made = terrain.state.open()?.generator.as_mut().and_then(|generator| generator.collect(self.call.vm()));
        made.transpose()?.map_or(Ok(()), |(chunk, grid)| self.arrive(terrain, chunk, &grid, Change::Automatic))
    }

    fn arrive(&self, terrain: &Terrain, chunk: IVec2, grid: &Grid, change: Change) -> Result<()> {
        let region = {
            let chunks = &mut terrain.state.open()?.chunks;
            chunks.note_loaded(chunk, change);
            // A chunk's faces and shading depend on all those around it.
            let is_surrounded = |&chunk: &IVec2| chunks.around(chunk).all(|other| chunks.is_loaded(other));
            self.with(|blocks, _| {
                blocks.load(chunks.region(chunk), grid)?;
                chunks.around(chunk).filter(is_surrounded).for_each(|chunk| blocks.show_soon(chunks.region(chunk)));
                Ok(chunks.region(chunk))
            })?
        };
        terrain.automatically(|| self.announce(if change == Change::None { "load" } else { "created" }, region))
    }

    fn unload(&self, terrain: &Terrain, chunk: IVec2) -> Result<()> {
        saves::save(self.call.engine(), terrain, [chunk])?;
        let (region, must_keep) = {
            let state = terrain.state.open()?;
            let least = if state.kept.contains_key(chunk.as_ref()) { Change::Automatic } else { Change::Direct };
            (state.chunks.region(chunk), state.chunks.loaded.get(chunk.as_ref()).is_some_and(|&change| change >= least))
        };
        if must_keep {
            let bytes = self.with(|blocks, _| Ok(file::encode_region(&blocks.grid, region)?))?;
            let claim = self.call.vm().claim(bytes.len())?;
            terrain.state.open()?.kept.insert(chunk.into(), (bytes, claim));
        }
        terrain.state.open()?.chunks.loaded.remove(chunk.as_ref());
        self.with(|blocks, types| blocks.unload(region, types))?;
        self.forget(region)
    }
}

fn is_pending(terrain: &Terrain, chunk: IVec2) -> Result<bool> {
    Ok(terrain.state.open()?.generator.iter().flat_map(|generator| generator.pending()).any(|other| other == chunk))
}
