//! `craft.scene`, and the names that a program which has no use for Craft keeps as its own.

use std::cell::RefMut;
use std::rc::Rc;

use glam::{DVec3, DVec4, Vec2, Vec3};
use mlua::{Table, Value};

use super::property::{Property, property};
use super::{TITLE, linked, linked_object, set_linked, set_own_field, voxels};
use crate::api::declare::{Chapter, Kind, class, declared, field, field_mut, method, other_keys, scripted};
use crate::api::vector::bounds::Bounds;
use crate::canvas::{Claim, Picture};
use crate::engine::Part;
use crate::lua::{Call, Result, Vm};
use crate::scene::{self, Drawing, Environment, Id, MAX_LIGHTS, MAX_VERTICES, Scene, ShaderFault};
use crate::syntax::{Ast, Binding};

pub static CHAPTER: Chapter = Chapter {
    open: Some(open),
    ..Chapter::new(
        TITLE,
        &[
            class::<SceneObject>("A world of entities, with a camera, a sun and a sky."),
            scripted("craft.scene", "-> craft.scene", "Makes a scene."),
            declared(
                Kind::Field,
                "craft.scene.main",
                "craft.scene",
                "Set on `craft.scene` itself: a scene to update and draw before `draw()`, unless the program does so.",
            ),
            declared(Kind::Method, "craft.scene.entity", "-> craft.entity", "Makes an entity."),
            declared(
                Kind::Method,
                "craft.scene.update",
                " | dt",
                "Removes destroyed entities, updates blocks, steps the physics, and calls the components' `fixedUpdate` and `update`.",
            ),
            declared(
                Kind::Method,
                "craft.scene.draw",
                "",
                "Draws with each active camera, on the screen or the context.",
            ),
            field_mut("craft.scene.camera", "The entity of the first camera.", linked, set_linked)
                .typed("craft.entity"),
            field_mut("craft.scene.sun", "The entity of a directional light.", linked, set_linked)
                .typed("craft.entity"),
            field("craft.scene.sky", "The entity that draws the background, with a Skybox material.", linked)
                .typed("craft.entity"),
            field("craft.scene.physics", "Its rigid bodies' world.", linked).typed("craft.physics"),
            field("craft.scene.ar", "Its augmented reality, which never runs.", linked).typed("craft.ar"),
            field("craft.scene.debug", "Draws lines in it.", linked).typed("craft.debug"),
            field("craft.scene.voxels", "Its terrain and its block types.", voxels::terrain::of_scene)
                .typed("craft.voxels"),
            property!("craft.scene.ambientColor", environment.ambient_color: DVec4, "The light that reaches everything."),
            property!("craft.scene.fogEnabled", environment.is_foggy: bool, "Whether lit materials fade with distance."),
            property!("craft.scene.fogNear", environment.fog_near: f64, "Where the fog begins."),
            property!("craft.scene.fogFar", environment.fog_far: f64, "Where the fog hides everything."),
            property!("craft.scene.fogColor", environment.fog_color: DVec4, "The colour of the fog."),
            field("craft.scene.renderBatchCount", "The draw calls of the last drawing.", |call| {
                Ok(scene(call)?.open()?.batch_count)
            })
            .typed("number"),
            field("craft.scene.renderBatchCullCount", "The models that it left out as out of view.", |call| {
                Ok(scene(call)?.open()?.culled_count)
            })
            .typed("number"),
            other_keys("craft.scene", |call| call.own_field(), set_own_field),
            class::<DebugObject>("Lines that show in a scene's next drawing only."),
            method("craft.debug.line", "from: vec3, to: vec3, shade: color", "Draws a line.", |call| {
                add_lines(call, &[DVec3::read(call, 2)?, DVec3::read(call, 3)?], 4)
            }),
            method("craft.debug.bounds", "box: bounds, shade: color", "Draws the edges of a box.", debug_bounds),
        ],
    )
};

pub struct SceneCell {
    scene: Part<Scene>,
    _claim: Claim,
}

pub type SharedScene = Rc<SceneCell>;

linked_object!(SceneObject(SharedScene), "craft.scene");
linked_object!(DebugObject(SharedScene), "craft.debug");

impl SceneCell {
    pub fn new(vm: &Vm) -> Result<SharedScene> {
        Ok(Rc::new(Self { scene: Part::default(), _claim: vm.claim(16 << 10)? }))
    }

    #[inline(always)]
    pub fn open(&self) -> Result<RefMut<'_, Scene>> {
        self.scene.open()
    }
}

pub fn scene(call: &Call) -> Result<SharedScene> {
    Ok(call.object::<SceneObject>(1)?.0)
}

fn environment<T>(call: &Call, work: impl FnOnce(&mut Environment) -> T) -> Result<T> {
    Ok(work(&mut scene(call)?.open()?.environment))
}

/// Draws with one camera or all, on a picture or on the canvas's target.
pub fn draw(call: &Call, scene: &SceneCell, camera: Option<Id>, target: Option<Picture>) -> Result<()> {
    voxels::refresh_for_drawing(call, scene)?;
    let canvas = &mut *call.drawing()?;
    let target = target.unwrap_or_else(|| canvas.target().clone());
    let builtins = &call.engine().graphics.materials;
    let mut drawing = Drawing { canvas, target, builtins, faults: Vec::new(), has_too_many_lights: false };
    let scene = &mut *scene.open()?;
    scene.last_drawing = Some(call.engine().frame.get());
    scene.draw(&mut drawing, camera)?;
    for ShaderFault { shader, error, line } in drawing.faults {
        call.warn_once(format!("the material \"{shader}\" is not drawn: {error}\n    {line:.200}").trim_end());
    }
    if drawing.has_too_many_lights {
        call.warn_once(&format!("only the first {MAX_LIGHTS} lights of each type reach a model"));
    }
    Ok(())
}

fn add_lines(call: &Call, ends: &[DVec3], color_position: usize) -> Result<()> {
    let color = (DVec4::read_or(call, color_position, DVec4::splat(255.0))? / 255.0).as_vec4();
    let scene = call.object::<DebugObject>(1)?.0;
    let mut lines = std::mem::take(&mut scene.open()?.debug_lines);
    scene::Error::check("the number of the debug lines' ends", lines.positions.len() + ends.len(), MAX_VERTICES)?;
    for end in ends {
        let index = lines.push(end.as_vec3(), Vec3::Y, Vec2::ZERO);
        lines.colors[index as usize] = color;
    }
    lines.charge(|bytes| call.vm().claim(bytes))?;
    scene.open()?.debug_lines = lines;
    Ok(())
}

fn debug_bounds(call: &Call) -> Result<()> {
    let Bounds { min, max } = call.object(2)?;
    let corner =
        |bits: usize| DVec3::from([0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { min[axis] } else { max[axis] }));
    let edges = (0..8)
        .flat_map(|from| [1, 2, 4].into_iter().filter(move |bit| from & bit == 0).map(move |bit| [from, from | bit]));
    add_lines(call, &edges.flatten().map(corner).collect::<Vec<_>>(), 3)
}

/// Where Lua's registry keeps `craft.scene`, whatever the program does with the global.
const SCENE_TABLE: &str = "craft.scene";

/// Programs from before Craft may use its global names as their own, and expect them to start as nil.
fn open(vm: &Vm) -> Result<()> {
    let (globals, project) = (vm.lua().globals(), vm.engine().project());
    vm.lua().set_named_registry_value(SCENE_TABLE, globals.raw_get::<Table>("craft")?.raw_get::<Table>("scene")?)?;
    let sources = || project.tabs.iter().map(|tab| tab.source.as_str());
    if sources().any(|source| source.contains("craft.scene") || source.contains("craft.noise")) {
        return Ok(());
    }
    let chapters = crate::api::CHAPTERS.iter().filter(|chapter| chapter.title == TITLE);
    let constants =
        chapters.flat_map(|chapter| chapter.entries).filter(|it| it.kind == Kind::Constant && !it.name.contains('.'));
    let names: Vec<&str> = constants.map(|entry| entry.name).chain(["craft"]).collect();
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    // Most tabs are ruled out without being parsed.
    let is_named = |word: &str| word.starts_with(|it: char| it.is_uppercase() || it == 'c') && names.contains(&word);
    let mentioning = sources().filter(|source| source.split(|it| !is_letter(it)).any(is_named));
    for ast in mentioning.filter_map(|source| Ast::new(source.into())) {
        for (name, _) in ast.root().names().filter(|(name, binding)| *binding == Binding::Global && name.is_assigned())
        {
            names.contains(&name.text()).then(|| globals.raw_remove(name.text())).transpose()?;
        }
    }
    Ok(())
}

/// Updates and draws `craft.scene.main`. What the program itself did in the last frame is left to it.
pub fn run_main(vm: &Vm, seconds: f64) -> Result<()> {
    let Some(scenes) = vm.lua().named_registry_value::<Option<Table>>(SCENE_TABLE)? else { return Ok(()) };
    let main: Value = scenes.raw_get("main")?;
    let (Some(SceneObject(scene)), Some(methods)) = (vm.object(&main), vm.raw_metatable(&main)) else { return Ok(()) };
    let (last_update, last_drawing) = scene.open().map(|scene| (scene.last_update, scene.last_drawing))?;
    for (method, last) in [("update", last_update), ("draw", last_drawing)] {
        if last.is_none_or(|frame| frame + 1 < vm.engine().frame.get()) {
            vm.call(&methods.raw_get(method)?, (&main, seconds))?;
        }
    }
    // These record only the program's own calls.
    let scene = &mut *scene.open()?;
    (scene.last_update, scene.last_drawing) = (last_update, last_drawing);
    Ok(())
}
