//! Codea's `.cvox` files, and moonpad's files of terrain. `docs/voxels.md` gives both formats.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::{MultiGzDecoder, ZlibDecoder, ZlibEncoder};
use glam::{IVec2, IVec3};
use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::{Block, Error, Region, check_volume_size};

/// Of a volume's JSON.
const MAX_UNPACKED_BYTES: usize = 128 << 20;
const RUN_BYTES: usize = 10;
const VERSION: &str = "1.0";
const TERRAIN_FORMAT: u64 = 1;
/// How many chunks a file of terrain holds along x and along z.
const CHUNKS_A_SIDE: i32 = 4;
pub const TERRAIN_ENDING: &str = "chunks";
pub const VOLUME_ENDING: &str = "cvox";

#[derive(Serialize, Deserialize)]
struct Volume {
    /// Runs of equal blocks, over the volume and a margin of one block.
    block_data: String,
    /// No published file has these two, so their form is not known.
    #[serde(skip_deserializing)]
    block_updates: (),
    #[serde(skip_deserializing)]
    entities: (),
    size: Size,
    #[serde(skip_deserializing)]
    ticks: u64,
    version: String,
    /// Each place, and the ticks that it has to wait.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moonpad_updates: Vec<([i32; 3], u64)>,
}

#[derive(Serialize, Deserialize)]
struct Size {
    x: i32,
    y: i32,
    z: i32,
}

fn damaged(cause: impl Display) -> Error {
    Error::Damaged(cause.to_string())
}

pub fn encode(grid: &Grid) -> Result<Vec<u8>, Error> {
    let mut runs: Vec<(u16, Block)> = Vec::new();
    for block in grid.bounds().expanded(1).places().map(|at| grid.get(at)) {
        match runs.last_mut() {
            Some((count, last)) if *last == block && *count < u16::MAX => *count += 1,
            _ => runs.push((1, block)),
        }
    }
    let mut data = Vec::with_capacity(runs.len() * RUN_BYTES);
    for (count, Block { id, state }) in runs {
        data.extend([count, id, 0].into_iter().flat_map(u16::to_le_bytes).chain(state.to_le_bytes()));
    }
    let IVec3 { x, y, z } = grid.size();
    let volume = Volume {
        block_data: BASE64_STANDARD.encode(data),
        block_updates: (),
        entities: (),
        size: Size { x, y, z },
        ticks: 0,
        version: VERSION.into(),
        moonpad_updates: grid.schedule.waiting().map(|(at, delay)| (at.into(), delay)).collect(),
    };
    let (json, mut packed) = (serde_json::to_vec(&volume).map_err(damaged)?, Vec::new());
    check_unpacked_size(&json)?;
    ZlibEncoder::new(&json[..], Compression::new(3)).read_to_end(&mut packed).map_err(damaged)?;
    Ok(packed)
}

fn check_unpacked_size(json: &[u8]) -> Result<(), Error> {
    Error::check("the number of bytes in a volume's file, unpacked,", json.len(), MAX_UNPACKED_BYTES)
}

/// Codea has written both zlib and gzip.
fn unpack(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let decoder: Box<dyn Read> = match bytes {
        [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(bytes)),
        _ => Box::new(ZlibDecoder::new(bytes)),
    };
    let mut json = Vec::new();
    decoder.take(MAX_UNPACKED_BYTES as u64 + 1).read_to_end(&mut json).map(|_| json)
}

pub fn decode(bytes: &[u8]) -> Result<Grid, Error> {
    let json = unpack(bytes).map_err(damaged)?;
    check_unpacked_size(&json)?;
    let volume: Volume = serde_json::from_slice(&json).map_err(damaged)?;
    if volume.version != VERSION {
        return Err(Error::Format(format!("{:.20}", volume.version)));
    }
    let mut grid = Grid::new(IVec3::new(volume.size.x, volume.size.y, volume.size.z));
    check_volume_size(grid.size())?;
    let (data, bounds) = (BASE64_STANDARD.decode(volume.block_data).map_err(damaged)?, grid.bounds());
    let (runs, rest) = data.as_chunks::<RUN_BYTES>();
    let length = |run: &[u8; RUN_BYTES]| usize::from(u16::from_le_bytes([run[0], run[1]]));
    if !rest.is_empty() || runs.iter().map(|run| length(run) as u64).sum::<u64>() != bounds.expanded(1).count() as u64 {
        return Err(damaged("its blocks do not fill its size"));
    }
    let mut places = bounds.expanded(1).places();
    for run @ &[_, _, low, high, _, _, a, b, g, r] in runs {
        let block = Block { id: u16::from_le_bytes([low, high]), state: u32::from_le_bytes([a, b, g, r]) };
        let mut filled = places.by_ref().take(length(run)).filter(|&at| block.id != 0 && bounds.contains(at));
        filled.try_for_each(|at| grid.write(at, block))?;
    }
    let mut updates = volume.moonpad_updates.into_iter().filter(|&(at, _)| bounds.contains(at.into()));
    updates.try_for_each(|(at, delay)| grid.schedule.add(at.into(), delay)).map(|()| grid)
}

/// Some neighbouring chunks.
#[derive(Serialize, Deserialize)]
pub struct TerrainFile {
    format: u64,
    /// A `.cvox` file in Base64, by "x,z".
    chunks: BTreeMap<String, String>,
}

impl Default for TerrainFile {
    fn default() -> Self {
        Self { format: TERRAIN_FORMAT, chunks: BTreeMap::new() }
    }
}

impl TerrainFile {
    /// The name of the file that holds a chunk.
    pub fn name_for(chunk: IVec2) -> String {
        format!("{},{}.{TERRAIN_ENDING}", chunk.x / CHUNKS_A_SIDE, chunk.y / CHUNKS_A_SIDE)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        match serde_json::from_slice::<Header>(bytes).map_err(damaged)?.format {
            TERRAIN_FORMAT => serde_json::from_slice(bytes).map_err(damaged),
            other => Err(Error::Format(other.to_string())),
        }
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        serde_json::to_vec(self).map_err(damaged)
    }

    pub fn has(&self, chunk: IVec2) -> bool {
        self.chunks.contains_key(&key(chunk))
    }

    pub fn get(&self, chunk: IVec2) -> Result<Option<Grid>, Error> {
        self.chunks.get(&key(chunk)).map(|text| decode(&BASE64_STANDARD.decode(text).map_err(damaged)?)).transpose()
    }

    pub fn insert(&mut self, chunk: IVec2, encoded: &[u8]) {
        self.chunks.insert(key(chunk), BASE64_STANDARD.encode(encoded));
    }
}

fn key(chunk: IVec2) -> String {
    format!("{},{}", chunk.x, chunk.y)
}

/// A region of a grid as a `.cvox` file.
pub fn encode_region(grid: &Grid, region: Region) -> Result<Vec<u8>, Error> {
    encode(&grid.extract(region)?)
}
