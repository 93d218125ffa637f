use glam::{DQuat, DVec3, IVec3, Vec2, Vec3};

use super::blocks::Blocks;
use super::material::Material;
use super::shader::Builtins;
use super::{Id, Scene, import, primitives};
use crate::canvas::Budget;
use crate::voxels::Block;
use crate::voxels::grid::Grid;

#[test]
fn changing_a_block_remeshes_only_the_sections_that_it_touches() {
    let (mut scene, mut grid) = (Scene::default(), Grid::new(IVec3::splat(48)));
    grid.bounds().places().for_each(|at| grid.set(at, Block { id: 1, state: 0 }).unwrap());
    let materials =
        [(); 3].map(|()| Material::new(Builtins::default().voxel().clone(), Budget::default().claim(0).unwrap()));
    let id = scene.entities.create(None).unwrap();
    scene.add_blocks(id, Blocks::new(grid, materials)).unwrap();
    scene.refresh_blocks().unwrap();
    for (at, sections) in
        [([20, 20, 20], 1), ([16, 20, 20], 2), ([31, 16, 20], 4), ([32, 32, 32], 8), ([20, 20, 20], 0)]
    {
        scene.blocks(id).unwrap().0.grid.set(at.into(), Block::default()).unwrap();
        assert_eq!(scene.refresh_blocks().unwrap().iter().map(|(_, count)| count).sum::<usize>(), sections, "{at:?}");
    }
}

#[test]
fn random_reparenting_and_destruction_keep_a_tree_that_is_drawn_where_it_says() {
    for seed in 0..20 {
        let (mut random, mut scene, mut ids) = (fastrand::Rng::with_seed(seed), Scene::default(), Vec::<Id>::new());
        for _ in 0..300 {
            let id = scene.entities.create(None).unwrap();
            let transform = scene.entities.transform_mut(id).unwrap();
            transform.position = DVec3::new(random.f64(), random.f64(), random.f64());
            transform.rotation = DQuat::from_rotation_y(random.f64()) * DQuat::from_rotation_x(random.f64());
            ids.push(id);
            let [one, other] = [(); 2].map(|()| ids[random.usize(..ids.len())]);
            match random.u8(..20) {
                0 => scene.entities.destroy(one),
                1 => drop(scene.sweep()),
                // Cycles and entities that have gone are refused.
                _ => drop(scene.entities.set_parent(one, Some(other))),
            }
        }
        scene.sweep();
        let (entities, mut visits) = (&scene.entities, 0);
        entities.visit(|entity, matrix| {
            visits += 1;
            assert!(matrix.translation.as_dvec3().abs_diff_eq(entities.world_matrix(entity.id()).translation, 1e-3));
            assert!(entity.children().iter().all(|&id| entities.get(id).unwrap().parent() == Some(entity.id())));
        });
        assert_eq!(visits, ids.iter().filter(|&&id| entities.get(id).is_ok()).count(), "seed {seed}");
    }
}

#[test]
fn every_primitive_runs_clockwise_seen_from_where_its_normals_point() {
    for (name, model) in [
        ("cube", primitives::cube(Vec3::ONE, Vec3::ZERO)),
        ("plane", primitives::plane(Vec2::ONE, Vec3::ZERO)),
        ("rounded cube", primitives::rounded_cube()),
        ("sphere", primitives::sphere()),
        ("capsule", primitives::capsule()),
        ("cylinder", primitives::cylinder()),
        ("cone", primitives::cone()),
        ("torus", primitives::torus()),
        ("icosphere", primitives::icosphere(1.0, 2, false)),
        ("flat icosphere", primitives::icosphere(1.0, 2, true)),
    ] {
        assert!(!model.triangles().is_empty(), "{name}");
        for triangle in model.triangles() {
            let [a, b, c] = triangle.map(|index| model.positions[index as usize]);
            assert!((c - a).cross(b - a).dot(model.normals[triangle[0] as usize]) > -1e-7, "{name}");
        }
    }
}

#[test]
fn a_damaged_obj_is_refused_or_has_indices_within_its_vertices() {
    let whole = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\nf -1 -2 -3\n";
    let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..2000 {
        let mut bytes = whole.as_bytes().to_vec();
        for _ in 0..3 {
            bytes[random.usize(..whole.len())] = random.choice(*b"0189-/ \nefvn").unwrap();
        }
        match import::obj(str::from_utf8(&bytes).unwrap(), |_| None) {
            Ok(parts) => assert!(parts.iter().all(|part| part.geometry.check().is_ok())),
            Err(_) => refused += 1,
        }
    }
    assert!((1..2000).contains(&refused));
}
