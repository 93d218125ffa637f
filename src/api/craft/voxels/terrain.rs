//! `scene.voxels`.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::{DVec3, IVec3, Vec3Swizzles};
use mlua::{Function, Value};

use super::access::{self, GET, GET_FORMS, RAYCAST_FORMS, SET, SET_FORMS, UPDATE, UPDATE_FORMS, visit};
use super::generator::Generator;
use super::keys::Assignments;
use super::owner::{Owner, add_blocks};
use super::{place, saves};
use crate::api::craft::entity::{Entity, entity};
use crate::api::craft::property::Property;
use crate::api::craft::{TITLE, linked, linked_object, own_links, set_own_field};
use crate::api::declare::{Chapter, class, constant, field, field_mut, method, other_keys};
use crate::canvas::Claim;
use crate::engine::Part;
use crate::lua::{Call, Error, Result};
use crate::scene::physics::{BodySettings, BodyType};
use crate::storage::VirtualPath;
use crate::voxels::Region;
use crate::voxels::chunks::{Change, Chunks, DEFAULT_CHUNK_SIZE, MAX_RADIUS};
use crate::voxels::edit::{Edit, FillStyle};
use crate::voxels::grid::Grid;
use crate::voxels::shape::Shape;

const CORNERS: &str = "min: vec3, max: vec3 | x1, y1, z1, x2, y2, z2";

pub static CHAPTER: Chapter = Chapter::new(
    TITLE,
    &[
        class::<TerrainObject>("A scene's terrain of blocks, as `scene.voxels`."),
        field("craft.voxels.blocks", "The scene's block types.", linked).typed("craft.blocks"),
        field_mut(
            "craft.voxels.coordinates",
            "The place around which chunks are loaded and drawn.",
            |call| state(call, |it| it.chunks.viewer),
            |call| DVec3::read(call, 3).and_then(|viewer| look(call, |chunks| chunks.viewer = viewer)),
        )
        .typed("vec3"),
        field_mut(
            "craft.voxels.visibleRadius",
            "How many chunks out they are drawn; at first 8.",
            |call| state(call, |it| it.chunks.radius),
            set_radius,
        )
        .typed("number"),
        field("craft.voxels.visibleChunks", "How many are loaded within that radius.", |call| {
            state(call, |it| {
                it.chunks.visible().filter(|&chunk| !it.is_streaming() || it.chunks.is_loaded(chunk)).count()
            })
        })
        .typed("number"),
        field("craft.voxels.generatingChunks", "How many are still to be generated or read.", |call| {
            state(call, State::count_awaited)
        })
        .typed("number"),
        field("craft.voxels.meshingChunks", "How many have come, and are not yet all drawn.", count_meshing)
            .typed("number"),
        method(
            "craft.voxels.resize",
            "chunks: vec3 | chunks: vec3, chunkSize: vec3",
            "Makes it so many empty chunks along x and z. A chunk is 16 by 128 by 16 blocks unless a size is given.",
            resize,
        ),
        method(
            "craft.voxels.generate",
            "code, name",
            "Starts afresh, with each chunk made by the function of this name. The code has globals of its own.",
            generate,
        ),
        method("craft.voxels.get", GET_FORMS, GET, access::get),
        method("craft.voxels.set", SET_FORMS, SET, access::set),
        method("craft.voxels.updateBlock", UPDATE_FORMS, UPDATE, access::update_block),
        method(
            "craft.voxels.raycast",
            RAYCAST_FORMS,
            "Calls `callback(at, id, face)` along a ray, until that gives true. Outside the terrain, `at` and `id` are nil.",
            access::raycast,
        ),
        method("craft.voxels.fill", "...", "What the shapes set, in the forms that `set` takes.", fill),
        method(
            "craft.voxels.fillStyle",
            "style: number",
            "Which blocks the shapes change; at first `REPLACE`.",
            |call| {
                let style = usize::try_from(call.integer(2)?).ok().and_then(|number| FillStyle::ALL.get(number));
                let &style = style.ok_or_else(|| Error::argument(2, "expected REPLACE, UNION, INTERSECT or CLEAR"))?;
                state(call, |it| it.style = style)
            },
        ),
        constant("REPLACE", FillStyle::Replace as i64, "A fill style: it changes every block."),
        constant("UNION", FillStyle::Union as i64, "A fill style: it changes only empty blocks."),
        constant("INTERSECT", FillStyle::Intersect as i64, "A fill style: it changes only blocks that are not empty."),
        constant("CLEAR", FillStyle::Clear as i64, "A fill style: it empties every block."),
        method("craft.voxels.block", "at: vec3 | x, y, z", "Fills one block.", |call| {
            place(call, 2).and_then(|(at, _)| paint(call, Shape::Box(Region::between(at, at))))
        }),
        method("craft.voxels.box", CORNERS, "Fills a box, with both its corners.", |call| {
            paint(call, Shape::Box(region(call)?.0))
        }),
        method("craft.voxels.sphere", "at: vec3, radius | x, y, z, radius", "Fills a ball.", |call| {
            let (center, next) = place(call, 2)?;
            paint(call, Shape::Sphere { center, radius: f64::read(call, next)? })
        }),
        method("craft.voxels.line", "from: vec3, to: vec3 | x1, y1, z1, x2, y2, z2", "Fills a line.", |call| {
            let (from, next) = place(call, 2)?;
            paint(call, Shape::Line([from, place(call, next)?.0]))
        }),
        method(
            "craft.voxels.iterateBounds",
            "min: vec3, max: vec3, callback | x1, y1, z1, x2, y2, z2, callback",
            "Calls `callback(x, y, z, id)` for each place of a box that is within the terrain.",
            iterate,
        ),
        method(
            "craft.voxels.isRegionLoaded",
            "min: vec3, max: vec3 | x1, y1, z1, x2, y2, z2 -> boolean",
            "Whether a box reaches into the terrain, and all the chunks there are loaded.",
            is_region_loaded,
        ),
        method(
            "craft.voxels.enableStorage",
            "name",
            "Keeps the chunks in a folder of the project. Those that are there take the place of the terrain's.",
            saves::enable,
        ),
        method("craft.voxels.disableStorage", "", "Saves the chunks, and then no more.", saves::disable),
        method("craft.voxels.deleteStorage", "name", "Deletes saved chunks, and stops saving there.", saves::delete),
        other_keys("craft.voxels", |call| call.own_field(), set_own_field),
    ],
);

linked_object!(TerrainObject(Rc<Terrain>), "craft.voxels");

pub struct Terrain {
    /// It has the blocks, and a static body.
    pub(super) entity: Entity,
    pub(super) state: Part<State>,
    /// What a change to a block now counts as.
    pub(super) cause: Cell<Change>,
}

#[derive(Default)]
pub(super) struct State {
    pub chunks: Chunks,
    pub generator: Option<Generator>,
    /// Where chunks are saved.
    pub folder: Option<VirtualPath>,
    /// Why the last frame's chunks could not be saved.
    pub failure: Option<Error>,
    /// With no folder: the chunks that the program changed and that were then unloaded, as files.
    pub kept: BTreeMap<[i32; 2], (Vec<u8>, Claim)>,
    brush: Edit,
    style: FillStyle,
}

impl State {
    /// If not, all the terrain is in memory.
    pub fn is_streaming(&self) -> bool {
        self.generator.is_some() || self.folder.is_some()
    }

    fn count_awaited(&mut self) -> usize {
        self.chunks.follow_viewer();
        let pending = self.generator.iter().flat_map(Generator::pending);
        let wanted = self.chunks.wanted().filter(|_| self.is_streaming());
        wanted.chain(pending).map(<[i32; 2]>::from).collect::<BTreeSet<_>>().len()
    }
}

/// On the entity in argument 1.
pub fn new(call: &Call) -> Result<TerrainObject> {
    let entity = entity(call)?;
    add_blocks(call, &entity, Grid::default())?;
    entity.in_scene(|scene, id| scene.add_body(id, BodySettings::new(BodyType::Static, 0.0), None))?;
    let state = Part::new(State { brush: Edit::of_type(1), ..State::default() });
    Ok(TerrainObject(Rc::new(Terrain { entity, state, cause: Change::Direct.into() })))
}

/// That of the scene in argument 1. It is made when a program first asks for it.
pub fn of_scene(call: &Call) -> Result<Value> {
    let open: Function = own_links(call)?.raw_get("open_terrain")?;
    Ok(call.vm().call(&open, call.arg(1))?.pop_front().unwrap_or_default())
}

pub(super) fn terrain(call: &Call) -> Result<Rc<Terrain>> {
    Ok(call.object::<TerrainObject>(1)?.0)
}

fn state<T>(call: &Call, work: impl FnOnce(&mut State) -> T) -> Result<T> {
    Ok(work(&mut *terrain(call)?.state.open()?))
}

/// Changes what is in view.
fn look(call: &Call, change: impl FnOnce(&mut Chunks)) -> Result<()> {
    let reach = state(call, |State { chunks, .. }| {
        change(chunks);
        (chunks.viewer.xz().as_vec2(), chunks.size().xz().as_vec2() * (chunks.radius as f32 + 0.75))
    })?;
    Owner::of(call)?.change(|blocks| blocks.reach = Some(reach))
}

fn set_radius(call: &Call) -> Result<()> {
    let radius = f64::read(call, 3)?;
    if radius > MAX_RADIUS {
        call.warn_once(&format!("visibleRadius is held to the limit of {MAX_RADIUS} chunks"));
    }
    look(call, |chunks| chunks.radius = radius.clamp(0.0, MAX_RADIUS))
}

fn count_meshing(call: &Call) -> Result<usize> {
    let waiting: Vec<IVec3> = Owner::of(call)?.with(|blocks, _| Ok(blocks.waiting().collect()))?;
    state(call, |it| waiting.into_iter().map(|at| it.chunks.of_block(at).to_array()).collect::<BTreeSet<_>>().len())
}

fn resize(call: &Call) -> Result<()> {
    let (count, next) = place(call, 2)?;
    let size = if call.arg(next).is_nil() { DEFAULT_CHUNK_SIZE } else { place(call, next)?.0 };
    if size.min_element() < 1 {
        return Err(Error::argument(next, "a chunk needs at least one block along each axis"));
    }
    Chunks::terrain_size(count.xz(), size)?;
    if count.y > 1 {
        call.warn_once("as in Codea, the terrain is one chunk high");
    }
    saves::save_all(call.engine(), &*terrain(call)?)?;
    look(call, |chunks| chunks.resize(count.xz(), size))?;
    Owner::of(call)?.start_afresh()
}

fn generate(call: &Call) -> Result<()> {
    let (terrain, generator) = (terrain(call)?, Generator::new(call, call.bytes(2)?, &call.text(3)?)?);
    saves::save_all(call.engine(), &terrain)?;
    terrain.state.open()?.generator = Some(generator);
    Owner::of(call)?.start_afresh()
}

fn fill(call: &Call) -> Result<()> {
    let types = terrain(call).and_then(|_| Owner::of(call)?.types())?;
    let mut assignments = Assignments::read(call, &types, 2)?;
    assignments.resolve(&types, assignments.edit.id.unwrap_or_default(), false)?;
    state(call, |it| it.brush = assignments.edit)
}

fn paint(call: &Call, shape: Shape) -> Result<()> {
    let ((brush, style), owner) = (state(call, |it| (it.brush, it.style))?, Owner::of(call)?);
    shape.places(owner.bounds()?)?.try_for_each(|at| owner.put(at, |old, types| style.apply(&brush, old, types)))?;
    owner.charge()
}

/// Between two places, and the position of the argument that follows them.
fn region(call: &Call) -> Result<(Region, usize)> {
    let (one, next) = place(call, 2)?;
    place(call, next).map(|(other, next)| (Region::between(one, other), next))
}

fn iterate(call: &Call) -> Result<()> {
    let (owner, (region, next)) = (terrain(call).and_then(|_| Owner::of(call))?, region(call)?);
    let callback = call.function(next)?;
    Shape::Box(region)
        .places(owner.bounds()?)?
        .try_for_each(|at| visit(call, &callback, (at.x, at.y, at.z, owner.get(at)?.map(|block| block.id))).map(drop))
}

fn is_region_loaded(call: &Call) -> Result<bool> {
    let region = region(call)?.0.intersection(Owner::of(call)?.bounds()?);
    let is_loaded =
        |it: &mut State| !it.is_streaming() || it.chunks.under(region).all(|chunk| it.chunks.is_loaded(chunk));
    Ok(region.count() > 0 && state(call, is_loaded)?)
}
