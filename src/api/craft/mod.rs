//! Craft, Codea's 3D engine.
//!
//! An object that belongs to a scene is one Lua value for as long as it lasts, so that programs can compare it, use it as
//! a key and give it fields. Its second user value is a table of links to the objects around it.

pub mod ar;
pub mod camera;
pub mod components;
pub mod cube_texture;
pub mod entity;
pub mod light;
pub mod material;
pub mod model;
mod model_files;
pub mod noise;
pub mod physics;
mod property;
pub mod renderer;
pub mod rigid_body;
pub mod scene;
mod shader;
mod vertices;
pub mod voxels;

use mlua::{Table, Value};

use crate::lua::{Call, Error, Object, Result, Vm};

const TITLE: &str = "Craft";
const LINKS: usize = 2;

/// Declares a type of userdata that has fields of the program's own, and links.
macro_rules! linked_object {
    ($(#[$doc:meta])* $name:ident($inner:ty), $lua_name:literal) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name(pub $inner);

        impl $crate::lua::Object for $name {
            const NAME: &'static str = $lua_name;
            const USER_VALUES: usize = 2;
        }
    };
}
use linked_object;

fn links(vm: &Vm, object: &Value) -> Result<Table> {
    if let Value::Table(links) = vm.user_value(object, LINKS)? {
        return Ok(links);
    }
    let links = vm.lua().create_table()?;
    vm.set_user_value(object, LINKS, &links).map(|()| links)
}

/// Those of argument 1.
fn own_links(call: &Call) -> Result<Table> {
    if !call.value(1)?.is_userdata() {
        return Err(Error::argument(1, "expected one of Craft's objects; a method is called with a colon"));
    }
    links(call.vm(), &call.value(1)?)
}

/// For a field that is the link of the same name.
fn linked(call: &Call) -> Result<Value> {
    Ok(own_links(call)?.raw_get(call.value(2)?)?)
}

fn set_linked(call: &Call) -> Result<()> {
    Ok(own_links(call)?.raw_set(call.value(2)?, call.value(3)?)?)
}

/// For `other_keys`.
fn set_own_field(call: &Call) -> Result<()> {
    call.set_own_field(call.value(3)?)
}

fn object_or_nil<T: Object>(call: &Call, position: usize) -> Result<Option<T>> {
    (!call.arg(position).is_nil()).then(|| call.object(position)).transpose()
}
