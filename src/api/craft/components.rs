//! What `components.lua` and `blocks.lua` build scenes and entities from.

use super::camera::{self, CameraObject};
use super::entity::{Entity, entity};
use super::light::{self, LightObject};
use super::physics::PhysicsObject;
use super::property::Property;
use super::renderer::RendererObject;
use super::rigid_body::{self, BodyObject};
use super::scene::{self, DebugObject, SceneCell, SceneObject, scene};
use super::voxels::{self, block_types, terrain, volume};
use super::{TITLE, ar, own_links};
use crate::api::declare::{Chapter, Kind, declared, private};
use crate::lua::{Call, Result, Sequence};

pub static CHAPTER: Chapter = Chapter {
    scripts: &[("blocks", include_str!("voxels/blocks.lua")), ("craft", include_str!("components.lua"))],
    ..Chapter::new(
        TITLE,
        &[
            declared(Kind::Type, "craft", "", "Codea's 3D engine."),
            private("links", own_links),
            private("new_scene", new_scene),
            private("entity", new_entity),
            private("check_entity", |call| entity(call)?.with(|_| ())),
            private("takes_part", |call| entity(call).and_then(|it| Ok(it.scene.open()?.entities.takes_part(it.id)))),
            private("update", begin_update),
            private("sweep", |call| Ok(Sequence(scene(call)?.open()?.sweep().into_iter().map(|id| id.slot)))),
            private("is_updated", |call| Ok(scene(call)?.open()?.last_update.is_some())),
            private("step", |call| Ok(scene(call)?.open()?.step()?)),
            private("draw", |call| scene::draw(call, &*scene(call)?, None, None)),
            private("new_terrain", terrain::new),
            private("add_volume", volume::add),
            private("remove_volume", |call| entity(call)?.in_scene(|scene, id| scene.remove_blocks(id))),
            private("update_blocks", voxels::update),
            private("get_block", voxels::access::get),
            private("set_block", voxels::access::set),
            private("add_block_type", block_types::add),
            private("block_setting", block_types::setting),
            private("change_block_setting", block_types::change_setting),
            private("set_block_texture", block_types::set_texture),
            private("set_block_color", block_types::set_color),
            private("add_block_field", block_types::add_field),
            private("block_tile", |call| block_types::tile(call, 2)),
            private("set_block_model", block_types::set_model),
            private("has_renderer", |call| entity(call)?.with(|it| it.renderer.is_some())),
            private("add_renderer", |call| {
                entity(call)?.with(|it| _ = it.renderer.get_or_insert_default())?;
                entity(call).map(RendererObject)
            }),
            private("remove_renderer", |call| entity(call)?.with(|it| it.renderer = None)),
            private("add_camera", |call| camera::add(call).map(CameraObject)),
            private("remove_camera", |call| entity(call)?.with(|it| it.camera = None)),
            private("add_light", |call| light::add(call).map(LightObject)),
            private("remove_light", |call| entity(call)?.with(|it| it.light = None)),
            private("add_rigidbody", |call| rigid_body::add(call).map(BodyObject)),
            private("remove_rigidbody", |call| entity(call)?.in_scene(|scene, id| scene.remove_body(id))),
            private("add_box", rigid_body::add_box),
            private("add_sphere", rigid_body::add_sphere),
            private("add_capsule", rigid_body::add_capsule),
            private("add_model", rigid_body::add_model),
            private("remove_shape", rigid_body::remove_shape),
            private("sky_model", super::model::sky),
        ],
    )
};

fn new_scene(call: &Call) -> Result<(SceneObject, PhysicsObject, DebugObject, ar::ArObject)> {
    let scene = SceneCell::new(call.vm())?;
    Ok((SceneObject(scene.clone()), PhysicsObject(scene.clone()), DebugObject(scene), ar::ArObject(())))
}

/// Gives the entity and its slot.
fn new_entity(call: &Call) -> Result<(Entity, u32)> {
    let (scene, claim) = (scene(call)?, call.vm().claim(size_of::<crate::scene::Entity>() + 512)?);
    let id = scene.open()?.entities.create(Some(claim))?;
    Ok((Entity { scene, id }, id.slot))
}

/// Gives how many steps are due.
fn begin_update(call: &Call) -> Result<usize> {
    let (scene, seconds) = (scene(call)?, f64::read(call, 2)?);
    let scene = &mut *scene.open()?;
    scene.last_update = Some(call.engine().frame.get());
    Ok(scene.begin_update(seconds))
}
