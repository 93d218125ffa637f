use std::collections::HashMap;
use std::hint::black_box;
use std::io::Write;
use std::time::Instant;

use base64::prelude::{BASE64_STANDARD, Engine};
use block_mesh::ndshape::{ConstShape, ConstShape3u32};
use block_mesh::{RIGHT_HANDED_Y_UP_CONFIG, UnitQuadBuffer, VoxelVisibility};
use fastrand::Rng;
use glam::{DVec3, IVec3};

use super::grid::Grid;
use super::types::{BlockTypes, Opacity};
use super::{Block, Region, file, mesh, ray};

const CHUNK: IVec3 = IVec3::new(16, 128, 16);

fn place(rng: &mut Rng, size: IVec3) -> IVec3 {
    size.to_array().map(|side| rng.i32(0..side)).into()
}

fn scattered(rng: &mut Rng, size: IVec3, count: usize) -> Grid {
    let mut grid = Grid::new(size);
    for _ in 0..count {
        grid.set(place(rng, size), Block { id: rng.u16(0..3), state: rng.u32(0..2) * rng.u32(..) }).unwrap();
    }
    grid
}

fn contents(grid: &Grid) -> Vec<Block> {
    grid.bounds().places().map(|at| grid.get(at)).collect()
}

fn quads(grid: &Grid, types: &BlockTypes) -> Vec<mesh::Quad> {
    grid.keys_in(grid.bounds()).flat_map(|key| mesh::mesh(grid, types, key)).flatten().collect()
}

#[test]
fn a_grid_holds_what_a_map_would_and_gives_its_memory_back() {
    let (mut rng, size) = (Rng::with_seed(1), IVec3::new(37, 20, 18));
    let (mut grid, mut map) = (Grid::new(size), HashMap::new());
    for _ in 0..20_000 {
        let (at, id) = (place(&mut rng, size + 4) - 2, rng.u16(0..3));
        let block = Block { id, state: u32::from(id) * rng.u32(0..2) };
        grid.set(at, block).unwrap();
        map.insert(at, if grid.bounds().contains(at) { block } else { Block::default() });
    }
    assert!(map.iter().all(|(&at, &block)| grid.get(at) == block));
    grid.bounds().places().for_each(|at| grid.set(at, Block::default()).unwrap());
    assert_eq!(grid.bytes(), 0);
}

#[test]
fn a_region_that_is_taken_out_and_put_back_is_as_it_was() {
    let mut rng = Rng::with_seed(2);
    for (origin, size) in [([16, 0, 16], [16, 32, 16]), ([10, 0, 20], [10, 32, 10])] {
        let (mut grid, region) =
            (scattered(&mut rng, IVec3::splat(32), 9000), Region::sized(origin.into(), size.into()));
        grid.schedule.add(region.max, 5).unwrap();
        let (before, part) = (contents(&grid), grid.extract(region).unwrap());
        grid.erase(region).unwrap();
        let expected = grid
            .bounds()
            .places()
            .zip(&before)
            .map(|(at, &it)| if region.contains(at) { Block::default() } else { it });
        assert!(expected.eq(contents(&grid)) && grid.schedule.waiting().count() == 0);
        grid.paste(region.min, &part).unwrap();
        assert_eq!((contents(&grid), grid.schedule.waiting().collect()), (before, vec![(region.max, 5)]));
    }
}

#[test]
fn a_file_gives_back_its_grid_and_a_damaged_one_is_refused() {
    let mut rng = Rng::with_seed(3);
    for size in [IVec3::ZERO, IVec3::ONE, IVec3::new(5, 17, 33), IVec3::splat(50)] {
        let grid = scattered(&mut rng, size, size.min_element() as usize * 9);
        let bytes = file::encode(&grid).unwrap();
        let read = file::decode(&bytes).unwrap();
        assert_eq!((read.size(), contents(&read)), (size, contents(&grid)));
        for _ in 0..40 {
            let mut damaged = bytes.clone();
            damaged[rng.usize(..bytes.len())] ^= 1 << rng.u8(0..8);
            assert!(file::decode(&damaged).ok().is_none_or(|same| contents(&same) == contents(&grid)));
            assert!(file::decode(&bytes[..rng.usize(..bytes.len())]).is_err());
        }
    }
}

/// A file as Codea's Voxel Editor writes them, with each run's length, id and state.
fn published(size: [i64; 3], version: &str, runs: &[(u16, u16, u32)]) -> Vec<u8> {
    let run = |&(count, id, state): &(u16, u16, u32)| {
        [&count.to_le_bytes()[..], &id.to_le_bytes(), &[0; 2], &state.to_le_bytes()].concat()
    };
    let json = serde_json::json!({
        "block_data": BASE64_STANDARD.encode(runs.iter().flat_map(run).collect::<Vec<_>>()),
        "block_updates": null, "entities": null, "ticks": 32472, "version": version,
        "size": { "x": size[0], "y": size[1], "z": size[2] },
    });
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(json.to_string().as_bytes()).and_then(|()| encoder.finish()).unwrap()
}

#[test]
fn codeas_files_have_a_margin_and_run_along_z() {
    // Padded, it is 4 by 3 by 4. An erased block keeps its colour there.
    let runs = [(17, 0, 0), (1, 0, 0xff), (1, 1, 0x7541_2bff), (10, 0, 0), (1, 1, 0x0000_ffff), (18, 0, 0)];
    let grid = file::decode(&published([2, 1, 2], "1.0", &runs)).unwrap();
    let [brown, blue] = [0x7541_2bff, 0x0000_ffff].map(|state| Block { id: 1, state });
    assert_eq!(contents(&grid), [Block::default(), brown, blue, Block::default()]);

    let refusal = |size, version| file::decode(&published(size, version, &runs)).err().unwrap().to_string();
    assert_eq!(refusal([2, 2, 2], "1.0"), "it is damaged: its blocks do not fill its size");
    assert_eq!(refusal([2, 1, 2], "2.0"), "it is in format 2.0, which needs a newer moonpad");
    assert_eq!(refusal([4000; 3], "1.0"), "the number of blocks in a volume is past the limit of 33554432");
    assert_eq!(refusal([-2, 1, 2], "1.0"), "a size cannot be negative");
}

#[test]
fn a_ray_goes_from_face_to_face_and_ends_at_its_length() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..300 {
        let [origin, direction] =
            [(); 2].map(|()| DVec3::from([(); 3].map(|()| (rng.f64() * 20.0 - 10.0) * f64::from(rng.u8(0..4).min(1)))));
        let crossings: Vec<_> = ray::crossings(origin, direction, 30.25).collect();
        assert!(crossings.windows(2).all(|pair| pair[1].at + pair[1].face == pair[0].at));
        assert_eq!(crossings.last().unwrap().at, (origin + direction.normalize_or_zero() * 30.25).floor().as_ivec3());
    }
}

#[derive(Clone, Copy)]
struct Peer(u16);

impl block_mesh::Voxel for Peer {
    fn get_visibility(&self) -> VoxelVisibility {
        [VoxelVisibility::Empty, VoxelVisibility::Opaque, VoxelVisibility::Translucent, VoxelVisibility::Opaque]
            [self.0 as usize]
    }
}

type PaddedChunk = ConstShape3u32<18, 130, 18>;

/// The chunk at `origin` with its margin, as the block-mesh crate takes it.
fn padded(grid: &Grid, origin: IVec3) -> Vec<Peer> {
    let place = |index| glam::UVec3::from(PaddedChunk::delinearize(index)).as_ivec3() - 1 + origin;
    (0..PaddedChunk::SIZE).map(|index| Peer(grid.get(place(index)).id)).collect()
}

fn peer_faces(voxels: &[Peer]) -> usize {
    let (mut faces, sides) = (UnitQuadBuffer::new(), &RIGHT_HANDED_Y_UP_CONFIG.faces);
    block_mesh::visible_block_faces(voxels, &PaddedChunk {}, [0; 3], [17, 129, 17], sides, &mut faces);
    faces.num_quads()
}

/// Those of `Peer`.
fn with_water_and_stone() -> BlockTypes {
    let mut types = BlockTypes::default();
    let water = types.add("Water").unwrap();
    types.change(water.into(), |kind| kind.opacity = Opacity::Translucent).unwrap();
    types.add("Stone").unwrap();
    types
}

#[test]
fn the_faces_are_as_many_as_block_mesh_finds_and_face_outwards() {
    let (mut rng, types) = (Rng::with_seed(5), with_water_and_stone());
    for count in [1, 500, 30_000] {
        let grid = scattered(&mut rng, CHUNK, count);
        let quads = quads(&grid, &types);
        assert_eq!(quads.len(), peer_faces(&padded(&grid, IVec3::ZERO)));
        for quad in quads {
            let [(a, normal, ..), (b, ..), (c, ..), _] = quad.each_ref().map(mesh::unpack);
            assert_eq!((c - a).cross(b - a), normal);
            assert_ne!(grid.get((a.midpoint(c) - normal / 2.0).floor().as_ivec3()).id, 0);
        }
    }
}

#[test]
fn a_corner_is_darker_for_each_block_beside_it() {
    let mut grid = Grid::new(IVec3::splat(20));
    for at in [[15, 0, 15], [16, 1, 15], [15, 1, 16]] {
        grid.set(at.into(), Block { id: 1, state: 0 }).unwrap();
    }
    let all = quads(&grid, &BlockTypes::default());
    let top = all.iter().find(|quad| quad.iter().all(|it| it[1] == 1.0 && mesh::unpack(it).1.y == 1.0)).unwrap();
    let mut light = top.map(|[x, _, z, .., look]| (x as i32, z as i32, look as i32 & 3));
    light.sort_unstable();
    assert_eq!(light, [(15, 15, 3), (15, 16, 2), (16, 15, 2), (16, 16, 0)]);
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_meshing_against_block_mesh() {
    let wave = |at: IVec3, length: f64| (at.as_dvec3() / length).map(f64::sin);
    let hills = |at: IVec3| f64::from(at.y) < 64.0 + 6.0 * (wave(at, 7.0).x + wave(at, 9.0).z);
    let caves = |at: IVec3| hills(at) && wave(at, 3.0).element_sum() < 1.2;
    let (types, origin) = (with_water_and_stone(), CHUNK.with_y(0));
    for (name, is_filled) in [("hills", &hills as &dyn Fn(IVec3) -> bool), ("hills with caves", &caves)] {
        let mut grid = Grid::new(CHUNK * IVec3::new(3, 1, 3));
        grid.bounds().places().filter(|&at| is_filled(at)).for_each(|at| grid.set(at, types.block(3)).unwrap());
        let (voxels, chunk) = (padded(&grid, origin), Region::sized(origin, CHUNK));
        let ours =
            || grid.keys_in(chunk).flat_map(|key| mesh::mesh(&grid, &types, key)).map(|it| black_box(it).len()).sum();
        let theirs = || peer_faces(black_box(&voxels));
        assert_eq!(ours(), theirs());
        let time = |work: &dyn Fn() -> usize| {
            let start = Instant::now();
            (0..200).for_each(|_| _ = black_box(work()));
            start.elapsed().as_secs_f64() * 1e6 / 200.0
        };
        let mut rounds: Vec<[f64; 2]> = (0..5).map(|_| [time(&ours), time(&theirs)]).collect();
        rounds.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
        let [own, peer] = rounds[2];
        println!("{name}, {} faces: {own:.0} / {peer:.0} µs = {:.2}", ours(), own / peer);
    }
}
