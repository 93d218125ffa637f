//! The methods that a volume and the terrain both have.

use glam::{DVec3, DVec4, IVec3};
use mlua::{Function, MultiValue, Value};

use super::keys::{Assignments, Key};
use super::owner::Owner;
use super::place;
use crate::api::craft::property::Property;
use crate::api::graphics::color::Color;
use crate::lua::{Call, Reply, Result, Type};
use crate::voxels::types::BlockTypes;
use crate::voxels::{Block, ray};

pub const GET_FORMS: &str = "at: vec3, ... | x, y, z, ... -> any";
pub const GET: &str = "A value for each key, or with no key the block itself. It is nil where there are no blocks.";
pub const SET_FORMS: &str = "at: vec3, ... | x, y, z, ...";
pub const SET: &str = "Sets a block from a type's id or name, from keys and values in turn, or from a table of them.";
pub const UPDATE_FORMS: &str = "at: vec3, ticks: number | x, y, z, ticks: number";
pub const UPDATE: &str = "Calls a scripted block's `blockUpdate` after so many sixtieths of a second.";
pub const RAYCAST_FORMS: &str = "origin, dir, distance: number, callback";

pub fn get(call: &Call) -> Reply {
    let (owner, (at, first)) = (Owner::of(call)?, place(call, 2)?);
    let keys = match call.arg(first).type_of() {
        Type::Table => call.elements(first, |_, key| Key::read(call, key))?,
        _ => (first..=call.count()).map(|position| Key::read(call, call.arg(position))).collect::<Result<_>>()?,
    };
    let Some(block) = owner.get(at)? else { return call.reply(None::<bool>) };
    match keys[..] {
        [] => call.reply(owner.notify_at("instance", at, block.id, ())?),
        [Key::Id] => call.reply(block.id),
        _ => {
            let types = owner.types()?;
            call.reply(keys.iter().map(|key| value_of(&owner, &types, at, block, key)).collect::<Result<MultiValue>>()?)
        }
    }
}

fn value_of(owner: &Owner, types: &BlockTypes, at: IVec3, block: Block, key: &Key) -> Result<Value> {
    let (vm, kind) = (owner.call.vm(), types.get(block.id));
    match key {
        Key::Id => vm.value(block.id),
        Key::Name => vm.value(&*kind.name),
        Key::State => vm.value(block.state),
        Key::Color => vm.value(kind.is_tinted.then(|| Color(DVec4::from(block.state.to_be_bytes().map(f64::from))))),
        Key::Property(name) => match kind.field(name) {
            Some(field) if field.is_flag => vm.value(field.read(block.state) != 0),
            Some(field) => vm.value(field.read(block.state)),
            None if kind.is_dynamic => owner.notify_at("read", at, block.id, &**name),
            None => Ok(Value::Nil),
        },
    }
}

pub fn set(call: &Call) -> Result<()> {
    let (owner, (at, first)) = (Owner::of(call)?, place(call, 2)?);
    let types = owner.types()?;
    let (mut assignments, mut id) = (Assignments::read(call, &types, first)?, 0);
    if !assignments.properties.is_empty() {
        let Some(old) = owner.get(at)?.map(|block| block.id).or(assignments.edit.id) else { return Ok(()) };
        id = assignments.edit.id.unwrap_or(old);
        assignments.resolve(&types, id, types.get(id).is_dynamic)?;
    }
    // A callback that changes a type would otherwise have to copy them all.
    drop(types);
    owner.put(at, |old, types| assignments.edit.apply(old, types))?;
    for (name, value) in assignments.properties {
        owner.notify_at("write", at, id, (name, value))?;
    }
    owner.charge()
}

pub fn update_block(call: &Call) -> Result<()> {
    let (owner, (at, next)) = (Owner::of(call)?, place(call, 2)?);
    let ticks = f64::read_or(call, next, 0.0)? as u64;
    if owner.get(at)?.is_some() {
        owner.with(|blocks, _| Ok(blocks.grid.schedule.add(at, ticks)?))?;
        owner.note_change(at)?;
    }
    owner.charge()
}

/// Whether a callback asks to stop.
pub fn visit(call: &Call, callback: &Function, arguments: impl crate::lua::Push) -> Result<bool> {
    Ok(!matches!(call.vm().call(callback, arguments)?.front(), None | Some(Value::Nil | Value::Boolean(false))))
}

pub fn raycast(call: &Call) -> Result<()> {
    let (owner, origin, direction) = (Owner::of(call)?, DVec3::read(call, 2)?, DVec3::read(call, 3)?);
    let (distance, callback, bounds) = (call.number(4)?, call.function(5)?, owner.bounds()?);
    for ray::Crossing { at, face, .. } in ray::crossings(origin, direction, distance) {
        // Codea's Voxel Editor finds a volume's walls by the places outside it.
        let place = (owner.terrain.is_none() || bounds.contains(at)).then(|| at.as_dvec3());
        if visit(call, &callback, (place, owner.get(at)?.map(|block| block.id), face.as_dvec3()))? {
            break;
        }
    }
    Ok(())
}
