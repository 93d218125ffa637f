//! `scene.voxels.blocks` and `craft.block`. Each function here takes a scene and the id of a type.

use std::sync::Arc;

use glam::{DVec3, IVec3};

use super::keys::{self, pack_color};
use crate::api::assets;
use crate::api::craft::TITLE;
use crate::api::craft::property::Property;
use crate::api::craft::scene::scene;
use crate::api::declare::{Chapter, Entry, Kind, constant, declared};
use crate::lua::{Call, Error, Reply, Result};
use crate::scene::blocks::atlas::TILE_BYTES;
use crate::voxels::types::{BlockType, BlockTypes, Element, MAX_ELEMENTS, Opacity, Pass};
use crate::voxels::{self, Block};

const fn field(name: &'static str, kind: &'static str, summary: &'static str) -> Entry {
    declared(Kind::Field, name, kind, summary)
}

const fn method(name: &'static str, forms: &'static str, summary: &'static str) -> Entry {
    declared(Kind::Method, name, forms, summary)
}

const PLACE: &str = "Where a block is.";

pub static CHAPTER: Chapter = Chapter::new(
    TITLE,
    &[
        declared(Kind::Type, "craft.blocks", "", "A scene's block types. Each is a field, in any letter case."),
        method("craft.blocks.new", "name -> craft.block", "Makes a type, which is a white cube."),
        method("craft.blocks.get", "name | id: number -> craft.block?", "A type, or nil."),
        method("craft.blocks.all", "-> craft.block[]", "A new list of the types, from Empty and Solid on."),
        method("craft.blocks.addAssetPack", "name", "Is not needed, since a texture is read when it is named."),
        method("craft.blocks.addAsset", "asset", "The same for one picture."),
        declared(Kind::Type, "craft.block", "", "A block type, or one block. Methods set on it reach every block."),
        field("craft.block.id", "number", "The number that stands for its type."),
        field("craft.block.name", "string", "That of its type."),
        field(
            "craft.block.static",
            "table",
            "Fields of a type itself. Those of `craft.block` are every type's defaults.",
        ),
        field(
            "craft.block.state",
            "any",
            "A block's 32 bits. A type shares them out with `state:addFlag(name, on)` and `state:addRange(name, min, max, first)`.",
        ),
        field("craft.block.geometry", "number", "`SOLID`, `EMPTY`, `TRANSPARENT` or `TRANSLUCENT`."),
        field("craft.block.renderPass", "number", "`OPAQUE`, `CUTOUT` or `TRANSLUCENT`."),
        field("craft.block.tinted", "boolean", "Whether each block has a colour, which is its state."),
        field(
            "craft.block.scripted",
            "boolean",
            "Whether `created`, `destroyed`, `blockUpdate` and `buildModel` are called.",
        ),
        field(
            "craft.block.dynamic",
            "boolean",
            "The same, and each block keeps fields, has an entity and gets `update`.",
        ),
        field(
            "craft.block.setTexture",
            "function",
            "`setTexture(face, picture)` gives a type's face, or `ALL`, a picture.",
        ),
        field("craft.block.setColor", "function", "`setColor(face, color)` multiplies that picture."),
        field("craft.block.x", "number", PLACE),
        field("craft.block.y", "number", PLACE),
        field("craft.block.z", "number", PLACE),
        field("craft.block.class", "craft.block", "A block's type."),
        field("craft.block.voxels", "craft.voxels", "The terrain or the volume that a block is in."),
        field("craft.block.entity", "craft.entity?", "A dynamic block's, at its lowest corner."),
        method("craft.block.get", "... -> any", "The same as `get` at the block's place."),
        method("craft.block.set", "...", "The same as `set` at the block's place."),
        method("craft.block.xyz", "-> number, number, number", PLACE),
        method("craft.block.schedule", "ticks: number", "The same as `updateBlock` at the block's place."),
        method("craft.block.destroy", "", "Empties the block's place."),
        constant("BLOCK_ID", keys::BLOCK_ID, "A block's key: the id of its type."),
        constant("BLOCK_NAME", keys::BLOCK_NAME, "A block's key: the name of its type."),
        constant("BLOCK_STATE", keys::BLOCK_STATE, "A block's key: its 32 bits of state."),
        constant("COLOR", keys::COLOR, "A block's key: its colour, if its type is tinted."),
        constant("BLOCK_ENTITY", keys::BLOCK_ENTITY, "A block's key: its entity, if its type is dynamic."),
        constant("EMPTY", Opacity::Empty as i64, "A block's geometry: it is not drawn, and nothing collides with it."),
        constant("SOLID", Opacity::Solid as i64, "A block's geometry: it hides the faces that touch it."),
        constant(
            "TRANSLUCENT",
            TRANSLUCENT,
            "A block's geometry: it joins blocks of its type. A render pass: it blends.",
        ),
        constant("CUTOUT", 1, "A render pass: the clear parts of a block's texture are holes."),
        constant("EAST", 0, "A block's face, towards +x."),
        constant("SOUTH", 1, "A block's face, towards +z."),
        constant("WEST", 2, "A block's face, towards -x."),
        constant("NORTH", 3, "A block's face, towards -z."),
        constant("UP", 4, "A block's top face."),
        constant("DOWN", 5, "A block's bottom face."),
        constant("NONE", NO_FACE, "None of a block's faces."),
        constant("ALL", ALL_FACES, "All of a block's faces."),
    ],
);

const TRANSLUCENT: i64 = Opacity::Translucent as i64;
const NO_FACE: i64 = 6;
const ALL_FACES: i64 = 7;
/// In the order of their constants.
const OPACITIES: [Opacity; 4] = [Opacity::Empty, Opacity::Solid, Opacity::Transparent, Opacity::Translucent];
const PASSES: [Pass; 4] = [Pass::Opaque, Pass::Cutout, Pass::Blended, Pass::Blended];

fn types<T>(call: &Call, work: impl FnOnce(&mut BlockTypes) -> Result<T, voxels::Error>) -> Result<T> {
    Ok(work(Arc::make_mut(&mut scene(call)?.open()?.voxels.types))?)
}

fn change<T>(call: &Call, work: impl FnOnce(&mut BlockType) -> T) -> Result<T> {
    call.integer(2).and_then(|id| types(call, |types| types.change(id, work)))
}

/// It takes a name in place of the id, and gives the id.
pub fn add(call: &Call) -> Result<u16> {
    call.text(2).and_then(|name| types(call, |types| types.add(&name)))
}

/// The setting that argument 3 names.
pub fn setting(call: &Call) -> Reply {
    let types = scene(call)?.open()?.voxels.types.clone();
    let kind = types.get(types.numbered(call.integer(2)?)?);
    match call.bytes(3)? {
        b"geometry" => call.reply(kind.opacity as i64),
        b"renderPass" => call.reply(PASSES.iter().rposition(|&pass| pass == kind.pass)),
        b"tinted" => call.reply(kind.is_tinted),
        b"scripted" => call.reply(kind.is_scripted),
        _ => call.reply(kind.is_dynamic),
    }
}

pub fn change_setting(call: &Call) -> Result<()> {
    let is_on = call.arg(4).is_true();
    let choice = |wanted: &str| {
        let number = call.arg(4).as_number().filter(|number| (0.0..4.0).contains(number));
        number.map(|number| number as usize).ok_or_else(|| Error::new(wanted))
    };
    match call.bytes(3)? {
        b"geometry" => choice("a block's geometry must be SOLID, EMPTY, TRANSPARENT or TRANSLUCENT")
            .and_then(|number| change(call, |kind| kind.opacity = OPACITIES[number])),
        b"renderPass" => choice("a block's renderPass must be OPAQUE, CUTOUT or TRANSLUCENT")
            .and_then(|number| change(call, |kind| kind.pass = PASSES[number])),
        b"tinted" => change(call, |kind| kind.is_tinted = is_on),
        b"scripted" => change(call, |kind| kind.is_scripted = is_on),
        _ => change(call, |kind| kind.is_dynamic = is_on),
    }
}

/// Those that argument 3 stands for.
fn faces(call: &Call) -> Result<std::ops::Range<usize>> {
    match call.arg(3).as_number().map(|number| number as i64) {
        Some(ALL_FACES) => Ok(0..6),
        Some(NO_FACE) => Ok(0..0),
        Some(face @ 0..6) => Ok(face as usize..face as usize + 1),
        _ => Err(Error::new("a face must be ALL, NORTH, EAST, SOUTH, WEST, UP or DOWN")),
    }
}

/// The place in the atlas of the picture or the asset in an argument.
pub fn tile(call: &Call, position: usize) -> Result<u16> {
    let (scene, asset) = (scene(call)?, assets::name(call, position).ok());
    if let Some(tile) = scene.open().map(|scene| asset.as_deref().and_then(|asset| scene.voxels.atlas.find(asset)))? {
        return Ok(tile);
    }
    if assets::is_nil(call, position, "the face is white") {
        return Ok(0);
    }
    let Some(picture) = call.picture(position)? else { return Ok(0) };
    call.engine().read_back(&picture)?;
    let claim = call.vm().claim(TILE_BYTES)?;
    Ok(scene.open()?.voxels.atlas.add(asset.as_deref(), &picture.to_image(), claim)?)
}

pub fn set_texture(call: &Call) -> Result<()> {
    let (faces, tile) = (faces(call)?, tile(call, 4)?);
    change(call, |kind| kind.tiles[faces].fill(tile))
}

pub fn set_color(call: &Call) -> Result<()> {
    let (faces, color) = (faces(call)?, pack_color(call.color(4)?));
    change(call, |kind| kind.colors[faces].fill(color))
}

/// From a name, whether it is a flag, the least and the most that it holds, and its first value.
pub fn add_field(call: &Call) -> Result<()> {
    let (name, min) = (call.text(3)?, i64::read(call, 5)?);
    let values = [min, i64::read(call, 6)?, i64::read_or(call, 7, min)?];
    Ok(change(call, |kind| kind.add_field(&name, call.arg(4).is_true(), values))??)
}

/// For the state in argument 3, from a list that holds the corners, the turns and the six tiles of each element.
pub fn set_model(call: &Call) -> Result<()> {
    let block = Block { id: call.integer(2)? as u16, state: call.integer(3)? as u32 };
    let items = call.elements(4, |_, item| Ok((item.as_object::<DVec3>(), item.as_integer())))?;
    let elements: Vec<Element> = items.as_chunks::<9>().0.iter().map(element).collect::<Result<_>>()?;
    voxels::Error::check("the number of a block model's elements", elements.len(), MAX_ELEMENTS)?;
    types(call, |types| types.set_model(block, elements))
}

fn element([(lower, _), (upper, _), (_, turns), tiles @ ..]: &[(Option<DVec3>, Option<i64>); 9]) -> Result<Element> {
    let corners = lower.zip(*upper).ok_or_else(|| Error::new("an element's lower and upper corners must be vec3s"))?;
    let [one, other] =
        <[DVec3; 2]>::from(corners).map(|corner| corner.as_ivec3().clamp(IVec3::ZERO, IVec3::splat(255)));
    let (tiles, turns) =
        (tiles.map(|(_, tile)| tile.map(|tile| tile as u16)), turns.unwrap_or(0).rem_euclid(4) as usize);
    Ok(Element { lower: one.min(other), upper: one.max(other), tiles, turns })
}
