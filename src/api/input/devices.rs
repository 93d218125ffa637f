//! What `key`, `mouse` and `gamepad` share: the state of the devices, and when a program gets those three names.
//!
//! They are Codea 4's. Older programs use them as their own globals and expect nil, so each stays nil until code
//! reads one of its fields in a project that never assigns it.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use mlua::{Table, Value};

use super::gamepad;
use crate::api::names;
use crate::input::{Change, Devices, Event, Mapping};
use crate::lua::{Call, Result, Vm};
use crate::project::Project;
use crate::syntax::{Ast, Binding, Item};

const NAMES: [&str; 3] = ["key", "mouse", "gamepad"];

/// The names that have not been given yet, each with the project that was last found to have it as its own.
#[derive(Default)]
struct Withheld(RefCell<Vec<(&'static str, Weak<Project>)>>);

pub(super) fn open(vm: &Vm) -> Result<()> {
    for name in NAMES {
        vm.lua().set_named_registry_value(name, vm.lua().globals().raw_get::<Value>(name)?)?;
        vm.lua().globals().raw_remove(name)?;
    }
    vm.lua().set_app_data(Withheld(RefCell::new(NAMES.map(|name| (name, Weak::new())).into())));
    let mapping = Mapping::of(&vm.engine().project()).inspect_err(|cause| vm.engine().warn(cause));
    vm.engine().input.open()?.hardware.set_mapping(mapping.unwrap_or_default());
    Ok(())
}

/// The table that the name stands for, given or not.
pub(super) fn table(vm: &Vm, name: &str) -> Result<Table> {
    Ok(vm.lua().named_registry_value(name)?)
}

/// Gives the program those of the three names that this code uses as Codea 4's.
pub fn provide_for(vm: &Vm, code: &str) -> Result<()> {
    let project = vm.engine().project();
    let mut due = Vec::new();
    if let Some(withheld) = vm.lua().app_data_ref::<Withheld>() {
        withheld.0.borrow_mut().retain_mut(|(name, owner)| {
            if owner.ptr_eq(&Rc::downgrade(&project)) || !reads_field(vm, code, name) {
                return true;
            }
            let sources = project.tabs.iter().map(|tab| tab.source.as_str()).chain([code]);
            let is_own =
                sources.filter(|source| source.contains(*name)).any(|it| has_global(it, name, |it| it.is_assigned()));
            if is_own {
                *owner = Rc::downgrade(&project)
            } else {
                due.push(*name)
            }
            is_own
        });
    }
    let globals = vm.lua().globals();
    for name in due {
        if globals.raw_get::<Value>(name)?.is_nil() {
            globals.raw_set(name, table(vm, name)?)?;
        }
    }
    Ok(())
}

fn reads_field(vm: &Vm, code: &str, name: &str) -> bool {
    let mut uses =
        code.match_indices(name).map(|(at, _)| &code[at + name.len()..]).filter_map(|it| it.strip_prefix('.'));
    let Some(first) = uses.next() else { return false };
    let members: Vec<String> = names::members(vm, name).collect();
    let is_member = |field: &str| members.iter().any(|member| member == field);
    // Most code is ruled out without being parsed.
    let is_likely = [first]
        .into_iter()
        .chain(uses)
        .any(|rest| rest.split(|it: char| !it.is_alphanumeric()).next().is_some_and(is_member));
    is_likely && has_global(code, name, |global| global.with_fields().0.get(1).is_some_and(|field| is_member(field)))
}

fn has_global(code: &str, name: &str, is_wanted: impl Fn(Item) -> bool) -> bool {
    let is_it = |(item, binding): (Item, Binding)| binding == Binding::Global && item.text() == name && is_wanted(item);
    Ast::new(code.into()).is_some_and(|ast| ast.root().names().any(is_it))
}

/// Begins a frame. Gives its events, with the touches and the tilt that the devices add.
pub fn advance(vm: &Vm, events: &[Event], seconds: f64) -> Result<Vec<Event>> {
    let size = vm.engine().viewer.open()?.screen().0;
    Ok(vm.engine().input.open()?.hardware.advance(events, seconds, size))
}

/// Tells the program of the gamepads that have come and gone.
pub fn deliver_changes(vm: &Vm) -> Result<()> {
    let changes = vm.engine().input.open()?.hardware.take_changes();
    changes.into_iter().try_for_each(|change| match change {
        Change::Connected(slot) => gamepad::announce(vm, "connected", slot),
        Change::Disconnected(slot) => gamepad::announce(vm, "disconnected", slot),
    })
}

pub(super) fn read<T>(call: &Call, read: impl FnOnce(&Devices) -> T) -> Result<T> {
    Ok(read(&call.engine().input.open()?.hardware.devices))
}
