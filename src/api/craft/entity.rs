//! `craft.entity`: a place in a scene, its parent and its children.

use glam::{DQuat, DVec3, EulerRot};
use mlua::{Table, Value};

use super::property::Property;
use super::scene::SharedScene;
use super::{TITLE, linked, links, own_links, renderer, set_own_field};
use crate::api::declare::{Chapter, Entry, Kind, class, declared, field, field_mut, method, other_keys};
use crate::lua::{Call, Error, Object, Result, Sequence};
use crate::scene::{self, Id, Scene, Transform};

pub static CHAPTER: Chapter = Chapter::new(
    TITLE,
    &[
        class::<Entity>("Something in a scene. Components say what it is, and it takes fields of the program's own."),
        field_mut(
            "craft.entity.position",
            "Its place within its parent.",
            |call| Ok(transform(call)?.position),
            |call| change(call, |it, position| it.position = position),
        )
        .typed("vec3"),
        coordinate::<0>("craft.entity.x", "`position.x`."),
        coordinate::<1>("craft.entity.y", "`position.y`."),
        coordinate::<2>("craft.entity.z", "`position.z`."),
        field_mut(
            "craft.entity.rotation",
            "Its turn within its parent.",
            |call| Ok(transform(call)?.rotation),
            |call| change(call, |it, rotation| it.rotation = rotation),
        )
        .typed("quat"),
        field_mut("craft.entity.eulerAngles", "The same in degrees: about z, then x, then y.", angles, set_angles)
            .typed("vec3"),
        field_mut(
            "craft.entity.scale",
            "Its size along each of its own axes.",
            |call| Ok(transform(call)?.scale),
            |call| change(call, |it, scale| it.scale = scale),
        )
        .typed("vec3"),
        field_mut(
            "craft.entity.worldPosition",
            "Its place in the scene.",
            |call| Ok(world_matrix(call)?.translation),
            |call| set_in_world(call, Some(DVec3::read(call, 3)?), None),
        )
        .typed("vec3"),
        field_mut("craft.entity.worldRotation", "Its turn in the scene.", world_rotation, |call| {
            set_in_world(call, None, Some(DQuat::read(call, 3)?))
        })
        .typed("quat"),
        axis::<0>("craft.entity.right", "Its x axis in the scene. Seen through its camera, that points left."),
        axis::<1>("craft.entity.up", "Its y axis in the scene."),
        axis::<2>("craft.entity.forward", "Its z axis in the scene, along which its camera looks."),
        field_mut("craft.entity.parent", "The entity that it moves with, or nil.", parent, set_parent)
            .typed("craft.entity?"),
        field("craft.entity.children", "A new list of the entities that it is the parent of.", children)
            .typed("craft.entity[]"),
        field("craft.entity.scene", "The scene that it is in.", linked).typed("craft.scene"),
        field_mut(
            "craft.entity.active",
            "Whether it and its children are drawn, updated and simulated.",
            |call| entity(call)?.with(|it| it.is_active()),
            |call| entity(call)?.in_scene(|scene, id| scene.entities.set_active(id, call.arg(3).is_true())),
        )
        .typed("boolean"),
        field_mut(
            "craft.entity.model",
            "Its renderer's model. Setting it adds a renderer.",
            |call| renderer::model_of(call, &entity(call)?, &call.value(1)?),
            |call| renderer::set_model(call, &entity(call)?, &call.value(1)?),
        )
        .typed("craft.model"),
        field_mut(
            "craft.entity.material",
            "Its renderer's material, or else its model's. Setting it adds a renderer.",
            |call| renderer::material_of(call, &entity(call)?, &call.value(1)?),
            |call| renderer::set_material(call, &entity(call)?, &call.value(1)?),
        )
        .typed("craft.material"),
        declared(
            Kind::Method,
            "craft.entity.add",
            "kind: table, ... -> any",
            "Adds a component, such as `craft.light`, and gives it. A class's `init` gets the entity first.",
        ),
        declared(Kind::Method, "craft.entity.get", "kind: table -> any", "Gives its component of that kind, or nil."),
        declared(
            Kind::Method,
            "craft.entity.remove",
            "kind: table",
            "Removes its component of that kind, or that very one.",
        ),
        method("craft.entity.destroy", "", "It and its children stop at once, and go at the next update.", |call| {
            entity(call).and_then(|Entity { scene, id }| scene.open().map(|mut scene| scene.entities.destroy(id)))
        }),
        method("craft.entity.transformPoint", "point -> vec3", "From its own space to the scene's.", |call| {
            Ok(world_matrix(call)?.transform_point3(call.object(2)?))
        }),
        method("craft.entity.inverseTransformPoint", "point -> vec3", "From the scene's space to its own.", |call| {
            Ok(world_matrix(call)?.inverse().transform_point3(call.object(2)?))
        }),
        method("craft.entity.transformDirection", "dir -> vec3", "Turns a direction as it is turned.", |call| {
            Ok(world_rotation(call)? * call.object::<DVec3>(2)?)
        }),
        method("craft.entity.inverseTransformDirection", "dir -> vec3", "Turns a direction back.", |call| {
            Ok(world_rotation(call)?.conjugate() * call.object::<DVec3>(2)?)
        }),
        other_keys("craft.entity", |call| call.own_field(), set_own_field),
    ],
);

#[derive(Clone)]
pub struct Entity {
    pub scene: SharedScene,
    pub id: Id,
}

impl Object for Entity {
    const NAME: &'static str = "craft.entity";
    const USER_VALUES: usize = 2;
}

impl Entity {
    /// Fails once the entity has gone.
    #[inline(always)]
    pub fn in_scene<T>(&self, work: impl FnOnce(&mut Scene, Id) -> Result<T, scene::Error>) -> Result<T> {
        let scene = &mut *self.scene.open()?;
        scene.entities.get(self.id)?;
        Ok(work(scene, self.id)?)
    }

    #[inline(always)]
    pub fn with<T>(&self, work: impl FnOnce(&mut scene::Entity) -> T) -> Result<T> {
        Ok(work(self.scene.open()?.entities.get_mut(self.id)?))
    }
}

#[inline(always)]
pub fn entity(call: &Call) -> Result<Entity> {
    call.object(1)
}

/// The Lua values of the entities of a scene, which `links` belong to or lead to.
pub fn values_by_slot(call: &Call, own: &Table) -> Result<Table> {
    Ok(links(call.vm(), &own.raw_get("scene")?)?.raw_get("entities")?)
}

#[inline(always)]
fn transform(call: &Call) -> Result<Transform> {
    entity(call)?.with(|it| *it.transform())
}

/// Sets part of the transform from argument 3.
#[inline(always)]
fn change<T: Property>(call: &Call, set: impl FnOnce(&mut Transform, T)) -> Result<()> {
    let (Entity { scene, id }, value) = (entity(call)?, T::read(call, 3)?);
    set(scene.open()?.entities.transform_mut(id)?, value);
    Ok(())
}

const fn coordinate<const AXIS: usize>(name: &'static str, summary: &'static str) -> Entry {
    let set = |call: &Call| change(call, |it, value: f64| it.position[AXIS] = value);
    field_mut(name, summary, |call| Ok(transform(call)?.position[AXIS]), set).typed("number")
}

const fn axis<const AXIS: usize>(name: &'static str, summary: &'static str) -> Entry {
    field(name, summary, |call| Ok(world_rotation(call)? * DVec3::AXES[AXIS])).typed("vec3")
}

fn angles(call: &Call) -> Result<DVec3> {
    let (y, x, z) = transform(call)?.rotation.to_euler(EulerRot::YXZ);
    Ok(DVec3::new(x, y, z).map(f64::to_degrees))
}

fn set_angles(call: &Call) -> Result<()> {
    change(call, |it, degrees: DVec3| {
        let DVec3 { x, y, z } = degrees.map(f64::to_radians);
        it.rotation = DQuat::from_euler(EulerRot::YXZ, y, x, z);
    })
}

fn world_matrix(call: &Call) -> Result<glam::DAffine3> {
    entity(call)?.in_scene(|scene, id| Ok(scene.entities.world_matrix(id)))
}

fn world_rotation(call: &Call) -> Result<DQuat> {
    entity(call)?.in_scene(|scene, id| Ok(scene.entities.world_rotation(id)))
}

fn set_in_world(call: &Call, position: Option<DVec3>, rotation: Option<DQuat>) -> Result<()> {
    entity(call)?.in_scene(|Scene { entities, .. }, id| {
        let wanted = entities.transform_for(id, position.unwrap_or_default(), rotation.unwrap_or_default())?;
        let transform = entities.transform_mut(id)?;
        transform.position = position.map_or(transform.position, |_| wanted.position);
        transform.rotation = rotation.map_or(transform.rotation, |_| wanted.rotation);
        Ok(())
    })
}

fn parent(call: &Call) -> Result<Value> {
    let Some(parent) = entity(call)?.with(|it| it.parent())? else { return Ok(Value::Nil) };
    Ok(values_by_slot(call, &own_links(call)?)?.raw_get(parent.slot)?)
}

fn set_parent(call: &Call) -> Result<()> {
    let (child, parent) = (entity(call)?, (!call.arg(3).is_nil()).then(|| call.object::<Entity>(3)).transpose()?);
    if parent.as_ref().is_some_and(|parent| !SharedScene::ptr_eq(&parent.scene, &child.scene)) {
        return Err(Error::argument(3, "it is an entity of another scene"));
    }
    child.in_scene(|scene, id| scene.entities.set_parent(id, parent.map(|parent| parent.id)))
}

fn children(call: &Call) -> Result<Sequence<Vec<Value>>> {
    let (children, values) =
        (entity(call)?.with(|it| it.children().to_vec())?, values_by_slot(call, &own_links(call)?)?);
    Ok(Sequence(children.into_iter().map(|child| values.raw_get(child.slot)).collect::<Result<_, _>>()?))
}
