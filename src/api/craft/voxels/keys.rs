//! The keys with which a block's type, state and colour are read and set.

use mlua::Value;

use crate::api::graphics::color::Color;
use crate::canvas::Rgba;
use crate::lua::{Arg, Call, Error, Result, Type};
use crate::voxels::edit::Edit;
use crate::voxels::types::BlockTypes;

pub const BLOCK_ID: i64 = 0;
pub const BLOCK_NAME: i64 = 1;
pub const BLOCK_STATE: i64 = 2;
pub const COLOR: i64 = 3;
pub const BLOCK_ENTITY: i64 = 6;

pub enum Key {
    Id,
    Name,
    State,
    Color,
    /// A flag or a range of the block's type, or a field of a dynamic block.
    Property(String),
}

/// What `set` and `fill` are given.
#[derive(Default)]
pub struct Assignments {
    pub edit: Edit,
    /// What they mean depends on the block's type.
    pub properties: Vec<(String, Value)>,
}

impl Key {
    pub fn read(call: &Call, arg: Arg) -> Result<Self> {
        Ok(match (arg.as_number().map(|number| number as i64), arg.as_bytes()) {
            (Some(BLOCK_ID), _) | (_, Some(b"id" | b"type")) => Self::Id,
            (Some(BLOCK_NAME), _) | (_, Some(b"name")) => Self::Name,
            (Some(BLOCK_STATE), _) | (_, Some(b"state")) => Self::State,
            (Some(COLOR), _) | (_, Some(b"color")) => Self::Color,
            (Some(BLOCK_ENTITY), _) => Self::Property("entity".into()),
            (_, Some(name)) => Self::Property(String::from_utf8_lossy(name).into()),
            _ => return Err(unexpected(call, arg, "a key such as BLOCK_ID, or a property's name")),
        })
    }
}

fn unexpected(call: &Call, arg: Arg, wanted: &str) -> Error {
    let got = arg.as_number().map_or_else(|| call.vm().type_name(arg).into(), |number| number.to_string());
    Error::new(format!("expected {wanted}, got {got}"))
}

pub fn pack_color(color: Color) -> u32 {
    u32::from_be_bytes(Rgba::from(color).0)
}

/// By its id or its name.
fn block_type(call: &Call, types: &BlockTypes, arg: Arg) -> Result<u16> {
    match (arg.as_number(), arg.as_bytes()) {
        (Some(id), _) => Ok(types.numbered(id as i64)?),
        (_, Some(name)) => Ok(types.named(&String::from_utf8_lossy(name))?),
        _ => Err(unexpected(call, arg, "the id or the name of a block type")),
    }
}

impl Assignments {
    /// The arguments from `first` on: a type, keys and values in turn, or a table of either.
    pub fn read(call: &Call, types: &BlockTypes, first: usize) -> Result<Self> {
        let mut all = Self::default();
        if call.arg(first).type_of() == Type::Table {
            all.read_table(call, types, first)?;
        } else if call.count() <= first {
            all.edit = Edit::of_type(block_type(call, types, call.arg(first))?);
        } else {
            for position in (first..=call.count()).step_by(2) {
                all.add(call, types, Key::read(call, call.arg(position))?, call.arg(position + 1))?;
            }
        }
        Ok(all)
    }

    fn read_table(&mut self, call: &Call, types: &BlockTypes, position: usize) -> Result<()> {
        let (vm, table) = (call.vm(), call.table(position)?);
        let mut pairs: Vec<(Value, Value)> = table.pairs().collect::<Result<_, _>>()?;
        // `{ [BLOCK_NAME] = name, [BLOCK_STATE] = state }` looks like a list too. A list starts with a key.
        let is_key = |arg: Arg| match arg.as_bytes() {
            Some(name) => types.named(&String::from_utf8_lossy(name)).is_err(),
            None => arg.as_number().is_some(),
        };
        if table.raw_len() >= 2 && vm.inspect(&table.raw_get(1)?, is_key)? {
            let pair = |index: usize| Ok((table.raw_get(index)?, table.raw_get(index + 1)?));
            pairs = (1..=table.raw_len().min(2 * pairs.len())).step_by(2).map(pair).collect::<Result<_>>()?;
        }
        pairs.iter().try_for_each(|(key, value)| {
            let key = vm.inspect(key, |key| Key::read(call, key))??;
            vm.inspect(value, |value| self.add(call, types, key, value))?
        })
    }

    fn add(&mut self, call: &Call, types: &BlockTypes, key: Key, value: Arg) -> Result<()> {
        match key {
            Key::Id | Key::Name => self.edit.id = Some(block_type(call, types, value)?),
            Key::State => {
                let state = value.as_number().ok_or_else(|| unexpected(call, value, "a number for the state"))?;
                self.edit.set_bits(u32::MAX, state as i64 as u32);
            }
            Key::Color => {
                self.edit.color =
                    Some(pack_color(value.as_object().ok_or_else(|| unexpected(call, value, "a color"))?));
            }
            Key::Property(name) => self.properties.push((name, call.vm().value(value)?)),
        }
        Ok(())
    }

    /// Moves a type's flags and ranges into the edit. The other properties stay if `takes_any`, and are otherwise errors.
    pub fn resolve(&mut self, types: &BlockTypes, id: u16, takes_any: bool) -> Result<()> {
        for (name, value) in std::mem::take(&mut self.properties) {
            let number = match (types.get(id).field(&name), &value) {
                (None, _) if takes_any => {
                    self.properties.push((name, value));
                    continue;
                }
                (None, _) => return Err(no_property(types, id, &name)),
                (Some(field), Value::Integer(number)) => (field, *number),
                (Some(field), Value::Number(number)) => (field, *number as i64),
                (Some(field), _) if field.is_flag => {
                    (field, (!matches!(value, Value::Nil | Value::Boolean(false))).into())
                }
                _ => return Err(Error::new(format!("expected a number for \"{name}\", got {}", value.type_name()))),
            };
            self.edit.set_bits(number.0.mask, number.0.bits(number.1)?);
        }
        Ok(())
    }
}

fn no_property(types: &BlockTypes, id: u16, name: &str) -> Error {
    Error::new(format!("the block type \"{}\" has no flag or range named \"{name:.100}\"", types.get(id).name))
}
