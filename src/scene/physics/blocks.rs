//! Colliders for blocks. Those that stay still get them only where a body or a cast comes near.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec3, Vec3};
use rapier3d::parry::shape::Voxels;
use rapier3d::prelude::{Aabb, ColliderHandle, PhysicsWorld, Pose, Ray, SharedShape};

use super::body::{Body, collider_for};
use super::{Physics, STEP};
use crate::scene::{Error, Id, Scene};
use crate::voxels::grid::{Grid, SECTION_SIZE};
use crate::voxels::types::{BlockTypes, Opacity};
use crate::voxels::{Region, ray};

/// A cell is quick to make, so that walking into a new one does not slow the frame.
const CELL_SIZE: IVec3 = IVec3::splat(8);
const MAX_CELLS: usize = 1 << 14;
/// A cell goes when it has not been needed by this many steps and casts.
const LIFETIME: u64 = 512;

#[derive(Default)]
pub struct BlockColliders {
    cells: BTreeMap<[i32; 3], Cell>,
    /// Sections.
    stale: BTreeSet<[i32; 3]>,
    /// How many steps and casts there have been.
    uses: u64,
}

struct Cell {
    colliders: Vec<ColliderHandle>,
    last_use: u64,
}

/// Where blocks must be solid.
pub(super) enum Need<'a> {
    AroundBodies,
    AlongRay { ray: &'a Ray, distance: f32, radius: f32 },
}

impl BlockColliders {
    pub fn mark_stale(&mut self, section: IVec3) {
        self.stale.extend((!self.cells.is_empty()).then_some(section.to_array()));
    }

    pub fn clear(&mut self, physics: &mut Physics) {
        physics.world.iter_mut().for_each(|world| _ = self.remove_if(world, |_, _| true));
    }

    /// Gives whether any went.
    fn remove_if(&mut self, world: &mut PhysicsWorld, is_due: impl Fn(IVec3, &Cell) -> bool) -> bool {
        let removed: Vec<_> = self.cells.extract_if(.., |&key, cell| is_due(key.into(), cell)).collect();
        removed.iter().flat_map(|(_, cell)| &cell.colliders).for_each(|&collider| _ = world.remove_collider(collider));
        !removed.is_empty()
    }

    /// Gives whether anything changed.
    fn cover(
        &mut self,
        world: &mut PhysicsWorld,
        body: &Body,
        (grid, types): (&Grid, &BlockTypes),
        regions: &[Region],
    ) -> Result<bool, Error> {
        let (stale, mut has_changed) = (std::mem::take(&mut self.stale), false);
        if !stale.is_empty() {
            has_changed = self.remove_if(world, |key, _| stale.contains((key * CELL_SIZE / SECTION_SIZE).as_ref()));
        }
        self.uses += 1;
        for region in regions.iter().map(|region| region.intersection(grid.bounds())) {
            if region.divided(CELL_SIZE).count() > MAX_CELLS {
                check_cells(cells_in(grid, region).count())?;
            }
            for key in cells_in(grid, region) {
                if !self.cells.contains_key(key.as_ref()) {
                    check_cells(self.cells.len() + 1)?;
                    let colliders = shapes(grid, types, key).map(|shape| attach(world, body, shape)).collect();
                    self.cells.insert(key.into(), Cell { colliders, last_use: 0 });
                    has_changed = true;
                }
                self.cells.entry(key.into()).and_modify(|cell| cell.last_use = self.uses);
            }
        }
        let (now, lifetime) = (self.uses, if self.cells.len() > MAX_CELLS / 2 { 1 } else { LIFETIME });
        if now % lifetime == 0 {
            self.remove_if(world, |_, cell| cell.last_use + lifetime <= now);
        }
        Ok(has_changed)
    }
}

fn check_cells(count: usize) -> Result<(), Error> {
    Error::check("the number of 8x8x8 cells of blocks that collide", count, MAX_CELLS)
}

/// The cells of a region that are in sections with blocks.
fn cells_in(grid: &Grid, region: Region) -> impl Iterator<Item = IVec3> {
    // A region can be far larger than all the blocks.
    let mut keys: Vec<IVec3> = match region.divided(SECTION_SIZE) {
        sections if sections.count() > MAX_CELLS => grid.keys().filter(|&key| sections.contains(key)).collect(),
        _ => grid.keys_in(region).collect(),
    };
    keys.sort_by_key(IVec3::to_array);
    let within = move |key| Region::sized(key * SECTION_SIZE, SECTION_SIZE).intersection(region);
    keys.into_iter().flat_map(move |key| within(key).divided(CELL_SIZE).places())
}

fn attach(world: &mut PhysicsWorld, body: &Body, (pose, shape): (Pose, SharedShape)) -> ColliderHandle {
    let handle = world.insert_collider(collider_for(shape, &body.settings).position(pose), Some(body.handle));
    super::body::update_collider(world, body.handle, handle);
    handle
}

/// One for a cell's cubes, and one for the boxes of its other blocks.
fn shapes(grid: &Grid, types: &BlockTypes, key: IVec3) -> impl Iterator<Item = (Pose, SharedShape)> + use<> {
    let (cell, origin) = (Region::sized(IVec3::ZERO, CELL_SIZE), key * CELL_SIZE);
    let (mut cubes, mut margin, mut boxes) = (Vec::new(), Vec::new(), Vec::new());
    for at in cell.expanded(1).places() {
        let block = grid.get(origin + at);
        match (types.get(block.id).model(block.state), cell.contains(at)) {
            _ if types.get(block.id).opacity == Opacity::Empty => {}
            (None, true) => cubes.push(at),
            (None, false) => margin.push(at),
            (Some(elements), true) => {
                // One with no thickness, such as a blade of grass, can be walked through.
                for element in elements.iter().filter(|element| element.upper.cmpgt(element.lower).all()) {
                    let [one, other] = [element.lower, element.upper].map(|it| element.turned(it).as_vec3() / 255.0);
                    let Vec3 { x, y, z } = (other - one).abs() / 2.0;
                    boxes.push((
                        Pose::from_translation(at.as_vec3() + one.midpoint(other)),
                        SharedShape::cuboid(x, y, z),
                    ));
                }
            }
            (Some(_), false) => {}
        }
    }
    let cubes = (!cubes.is_empty()).then(|| {
        let mut cubes = Voxels::new(Vec3::ONE, &cubes);
        // Without this, a body would catch on the seams between cells.
        cubes.combine_voxel_states(&mut Voxels::new(Vec3::ONE, &margin), IVec3::ZERO);
        SharedShape::new(cubes)
    });
    let boxes = (!boxes.is_empty()).then(|| SharedShape::compound(boxes));
    cubes.into_iter().chain(boxes).map(move |shape| (Pose::from_translation(origin.as_vec3()), shape))
}

fn blocks_in(bounds: Aabb) -> Region {
    let [min, max] = [bounds.mins, bounds.maxs].map(|at| at.clamp(Vec3::splat(-1e8), Vec3::splat(1e8)).floor());
    Region { min: min.as_ivec3(), max: max.as_ivec3() }
}

/// All that the dynamic bodies could reach in a step.
fn reach_of_bodies(world: &PhysicsWorld) -> Vec<Aabb> {
    let moving = world.bodies.iter().map(|(_, body)| body).filter(|body| body.is_dynamic() && body.is_enabled());
    let reach = moving.flat_map(|body| {
        let margin = Vec3::splat(0.5 + (body.linvel().length() * STEP as f32).min(16.0));
        let bounds = body.colliders().iter().map(|&collider| world.colliders[collider].compute_aabb());
        bounds.map(move |bounds| Aabb::new(bounds.mins - margin, bounds.maxs + margin))
    });
    reach.collect()
}

/// What a ray or a sphere passes before its centre meets a cube.
fn along_ray(ray: Ray, distance: f32, radius: f32, (grid, types): (&Grid, &BlockTypes)) -> Vec<Region> {
    let margin = Vec3::splat(radius.abs() + 0.1);
    let Some((near, far)) = Aabb::new(-margin, grid.size().as_vec3() + margin).clip_ray_parameters(&ray) else {
        return Vec::new();
    };
    let (start, length) = (ray.point_at(near.max(0.0)), f64::from(far.min(distance) - near.max(0.0)));
    let mut crossings = ray::crossings(start.as_dvec3(), ray.dir.as_dvec3(), length).skip(1);
    let stop = crossings.find(|it| types.get(grid.get(it.at).id).occludes());
    let length = stop.map_or(length, |it| it.distance).min(ray::LONGEST_RAY) as f32;
    let stride = CELL_SIZE.x as f32;
    let piece = |index: i32| {
        let [from, to] = [index, index + 1].map(|index| start + ray.dir * (index as f32 * stride).min(length));
        blocks_in(Aabb::new(from.min(to) - margin, from.max(to) + margin))
    };
    (0..=(length / stride).floor() as i32).map(piece).collect()
}

impl Scene {
    /// Blocks collide if their entity has a rigid body and no shape.
    pub(super) fn make_blocks_solid(&mut self, need: &Need) -> Result<(), Error> {
        let mut reach = None;
        for index in 0..self.voxels.owners.len() {
            let id: Id = self.voxels.owners[index];
            let (entity, Some(world)) = (self.entities.get_mut(id)?, &mut self.physics.world) else { break };
            let (Some(blocks), Some(body), []) = (&mut entity.blocks, &entity.body, &entity.shapes[..]) else {
                continue;
            };
            blocks.pass_on_changes();
            let (contents, rigid) = ((&blocks.grid, &*self.voxels.types), &world.bodies[body.handle]);
            let (to_local, is_dynamic) = (rigid.position().inverse(), rigid.is_dynamic());
            let regions = match *need {
                _ if is_dynamic => vec![blocks.grid.bounds()],
                _ if blocks.grid.keys().next().is_none() || !rigid.is_enabled() => Vec::new(),
                Need::AlongRay { ray, distance, radius } => {
                    along_ray(ray.transform_by(&to_local), distance, radius, contents)
                }
                Need::AroundBodies => {
                    let reach = reach.get_or_insert_with(|| reach_of_bodies(world));
                    reach.iter().map(|bounds| blocks_in(bounds.transform_by(&to_local))).collect()
                }
            };
            if blocks.colliders.cover(world, body, contents, &regions)? && is_dynamic {
                self.apply_settings(id)?;
            }
        }
        Ok(())
    }
}
