//! `scene.physics`.

use glam::DVec3;
use mlua::{Table, Value};

use super::entity::values_by_slot;
use super::property::{Property, property};
use super::scene::SharedScene;
use super::{TITLE, linked_object, own_links, set_own_field};
use crate::api::declare::{Chapter, class, method, other_keys};
use crate::lua::{Call, Result};
use crate::scene::physics::{Cast, Hit, Physics};

const SPHERE_FORMS: &str = "origin, dir, distance: number, radius | origin, dir, distance: number, radius, group: number, mask: number -> table?";

pub static CHAPTER: Chapter = Chapter::new(
    TITLE,
    &[
        class::<PhysicsObject>("The rigid bodies of a scene, as `scene.physics`."),
        property!("craft.physics.gravity", physics.gravity: DVec3, "In metres a second squared."),
        property!("craft.physics.paused", physics.is_paused: bool, "Whether updates leave the bodies as they are."),
        method(
            "craft.physics.raycast",
            "origin, dir, distance: number | origin, dir, distance: number, group: number, mask: number -> table?",
            "The first hit, or nil: `entity`, `point`, `normal`, `fraction`, and on a model `triangleIndex`, `barycentric`, `uv`.",
            |call| cast(call, None, 5),
        ),
        method("craft.physics.spherecast", SPHERE_FORMS, "The same for a moving sphere.", cast_sphere),
        method("craft.physics.sphereCast", SPHERE_FORMS, "Another name for `spherecast`.", cast_sphere),
        other_keys("craft.physics", |call| call.own_field(), set_own_field),
    ],
);

linked_object!(PhysicsObject(SharedScene), "craft.physics");

fn physics<T>(call: &Call, work: impl FnOnce(&mut Physics) -> T) -> Result<T> {
    Ok(work(&mut call.object::<PhysicsObject>(1)?.0.open()?.physics))
}

fn cast_sphere(call: &Call) -> Result<Option<Table>> {
    cast(call, Some(f64::read(call, 5)?), 6)
}

/// The group is argument `filter`, and the mask follows it.
fn cast(call: &Call, radius: Option<f64>, filter: usize) -> Result<Option<Table>> {
    let (origin, direction) = (DVec3::read(call, 2)?, DVec3::read(call, 3)?);
    // A distance of `math.huge` is how programs ask for no limit.
    let distance = if call.number(4)? == f64::INFINITY { f64::MAX } else { f64::read(call, 4)? };
    let (group, mask) = (u32::read_or(call, filter, u32::MAX)?, u32::read_or(call, filter + 1, u32::MAX)?);
    let hit =
        call.object::<PhysicsObject>(1)?.0.open()?.cast(&Cast { origin, direction, distance, radius, group, mask })?;
    hit.map(|hit| describe(call, hit)).transpose()
}

fn describe(call: &Call, Hit { entity, point, normal, fraction, triangle }: Hit) -> Result<Table> {
    let (vm, table) = (call.vm(), call.lua().create_table()?);
    table.raw_set("entity", values_by_slot(call, &own_links(call)?)?.raw_get::<Value>(entity.slot)?)?;
    table.raw_set("point", vm.value(point.as_dvec3())?)?;
    table.raw_set("normal", vm.value(normal.as_dvec3())?)?;
    table.raw_set("fraction", fraction)?;
    if let Some(triangle) = triangle {
        table.raw_set("triangleIndex", triangle.index)?;
        table.raw_set("barycentric", vm.value(triangle.barycentric.as_dvec3())?)?;
        table.raw_set("uv", vm.value(triangle.uv.as_dvec2())?)?;
    }
    Ok(table)
}
