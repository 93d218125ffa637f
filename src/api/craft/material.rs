//! `craft.material`.

use std::rc::Rc;

use glam::{DVec2, DVec3, DVec4, Mat4, Vec4, Vec4Swizzles};

use super::cube_texture::CubeObject;
use super::property::finite;
use super::shader::{self, ShaderObject};
use super::{TITLE, linked_object, set_own_field};
use crate::api::assets;
use crate::api::declare::{
    Chapter, class, constant, field_mut, metamethod, method, other_keys, private, scripted, text_constant,
};
use crate::api::mesh::numbers::Numbers;
use crate::canvas::BlendMode;
use crate::canvas::view::SceneTexture;
use crate::lua::{Call, Error, Reply, Result};
use crate::scene::material::{Appearance, Material, PassState, Queue, Value};
use crate::scene::shader::PropertyType;

pub static CHAPTER: Chapter = Chapter {
    scripts: &[("materials", include_str!("material.lua"))],
    ..Chapter::new(
        TITLE,
        &[
            class::<MaterialObject>(
                "How a model looks. Each property of its shader, such as `diffuse` or `map`, is a field.",
            ),
            scripted(
                "craft.material",
                "asset | definition: craft.shader -> craft.material",
                "Makes one of `Materials:Basic`, `Specular`, `Standard` or `Skybox`, or of the program's own shader.",
            ),
            scripted(
                "craft.material.preset",
                "name -> craft.material",
                "Makes a Standard material with the maps of a surface, such as `Surfaces:Basic Bricks`.",
            ),
            field_mut(
                "craft.material.blendMode",
                "`NORMAL`, `ADDITIVE` or `MULTIPLY`; at first `DISABLED`.",
                blend,
                set_blend,
            )
            .typed("number"),
            field_mut(
                "craft.material.renderQueue",
                "`OPAQUE`, or `TRANSPARENT`, as it is once it blends.",
                queue,
                set_queue,
            )
            .typed("number"),
            constant("OPAQUE", OPAQUE, "A render queue or pass: drawn first, and hides what is behind it."),
            constant(
                "TRANSPARENT",
                TRANSPARENT,
                "A render queue: drawn last, from far to near. A block's geometry: it hides no neighbour.",
            ),
            method(
                "craft.material.setOption",
                "name, enabled",
                "Turns one of its shader's macros on or off.",
                set_option,
            ),
            other_keys("craft.material", get, set),
            metamethod("craft.material.__eq", |call| {
                let [one, other] = [1, 2].map(|position| call.arg(position).as_object::<MaterialObject>());
                Ok(one.zip(other).is_some_and(|(one, other)| one.0.is(&other.0)))
            }),
            text_constant("craft.material.float", "float", PROPERTY_TYPE),
            text_constant("craft.material.vec2", "vec2", PROPERTY_TYPE),
            text_constant("craft.material.vec3", "vec3", PROPERTY_TYPE),
            text_constant("craft.material.vec4", "vec4", PROPERTY_TYPE),
            text_constant("craft.material.texture2D", "texture2D", PROPERTY_TYPE),
            text_constant("craft.material.cubeTexture", "cubeTexture", PROPERTY_TYPE),
            class::<ShaderObject>("GLSL for materials, with its properties and options."),
            scripted("craft.shader", "definition: table -> craft.shader", "Makes one from a table."),
            scripted(
                "craft.shader.add",
                "definition: table",
                "Makes one that `craft.material(\"Custom:Name\")` finds.",
            ),
            private("builtin", builtin),
            private("of_shader", |call| {
                new(call, &Rc::new(Appearance::of(call.object::<ShaderObject>(1)?.0))).map(MaterialObject)
            }),
            private("new_shader", shader::new),
            private("read_folder", shader::read_folder),
            private("asset_name", |call| {
                (!assets::is_nil(call, 1, NO_SHADER)).then(|| assets::name_as_text(call, 1)).transpose()
            }),
            private("warn_once", |call| call.text(1).map(|message| call.warn_once(&message))),
        ],
    )
};

const OPAQUE: i64 = 0;
const TRANSPARENT: i64 = 2;
const PROPERTY_TYPE: &str = "A type of property, for a shader's `Setup.lua`.";
const NO_SHADER: &str = "the Basic material stands in for it";
/// In the order of their constants.
const BLEND_MODES: [BlendMode; 4] = [BlendMode::Normal, BlendMode::Additive, BlendMode::Multiply, BlendMode::Disabled];

linked_object!(MaterialObject(Material), "craft.material");

pub fn new(call: &Call, appearance: &Rc<Appearance>) -> Result<Material> {
    let bytes = size_of::<Appearance>() + size_of_val(&appearance.values[..]);
    Ok(Material::new(appearance.clone(), call.vm().claim(bytes)?))
}

/// One of Codea's own, if that is what the asset names.
fn builtin(call: &Call) -> Result<Option<MaterialObject>> {
    let name = assets::name_as_text(call, 1)?;
    let mut parts = name.trim_end_matches(".shader").rsplit([':', '/']);
    let (name, pack) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let appearance = call.engine().graphics.materials.get(name).filter(|_| pack.eq_ignore_ascii_case("Materials"));
    appearance.map(|appearance| new(call, appearance).map(MaterialObject)).transpose()
}

fn material(call: &Call) -> Result<Material> {
    Ok(call.object::<MaterialObject>(1)?.0)
}

fn state(call: &Call) -> Result<PassState> {
    Ok(material(call)?.0.borrow().appearance.state)
}

fn blend(call: &Call) -> Result<Option<usize>> {
    state(call).map(|state| BLEND_MODES.iter().position(|&mode| mode == state.blend))
}

fn set_blend(call: &Call) -> Result<()> {
    let mode = usize::try_from(call.integer_or(3, 3)?).ok().and_then(|number| BLEND_MODES.get(number));
    let &mode = mode.ok_or_else(|| Error::argument(3, "expected NORMAL, ADDITIVE, MULTIPLY or DISABLED"))?;
    material(call).map(|material| material.change(|it| it.state.blend = mode))
}

fn queue(call: &Call) -> Result<i64> {
    Ok(if state(call)?.queue() == Queue::Transparent { TRANSPARENT } else { OPAQUE })
}

fn set_queue(call: &Call) -> Result<()> {
    let queue = if call.integer(3)? == OPAQUE { Queue::Opaque } else { Queue::Transparent };
    material(call).map(|material| material.change(|it| it.state.queue = Some(queue)))
}

fn set_option(call: &Call) -> Result<()> {
    let (material, name) = (material(call)?, call.text(2)?);
    let index = material.0.borrow().appearance.shader.options.iter().position(|option| option.name == name);
    match index {
        Some(index) => material.change(|it| it.options[index] = call.arg(3).is_true()),
        None => call.warn_once(&format!("the material has no option \"{name}\"")),
    }
    Ok(())
}

/// The property that argument 2 names.
fn property<'a>(call: &Call<'a>, material: &Material) -> Option<(&'a str, PropertyType)> {
    let name = str::from_utf8(call.arg(2).as_bytes()?).ok()?;
    Some((name, material.type_of(name)?))
}

/// As in Codea, a colour reads back as a vector from 0 to 1.
fn get(call: &Call) -> Reply {
    let material = material(call)?;
    let Some((name, kind)) = property(call, &material) else { return call.own_field() };
    match (material.get(name), kind) {
        (Some(Value::Numbers(it)), PropertyType::Boolean) => call.reply(it.x != 0.0),
        (Some(Value::Numbers(it)), PropertyType::Numbers(1)) => call.reply(it.x),
        (Some(Value::Numbers(it)), PropertyType::Numbers(2)) => call.reply(DVec2::from(it.xy())),
        (Some(Value::Numbers(it)), PropertyType::Numbers(3)) => call.reply(DVec3::from(it.xyz())),
        (Some(Value::Numbers(it)), _) => call.reply(DVec4::from(it)),
        (Some(Value::Matrix(matrix)), _) => call.reply(matrix.as_dmat4()),
        (Some(Value::Texture(Some(SceneTexture::Flat(picture)))), _) => call.reply(picture),
        (Some(Value::Texture(Some(SceneTexture::Cube(faces)))), _) => call.reply(CubeObject(faces)),
        _ => call.reply(None::<bool>),
    }
}

fn set(call: &Call) -> Result<()> {
    let material = material(call)?;
    let Some((name, kind)) = property(call, &material) else { return set_own_field(call) };
    if call.arg(3).is_nil() && !matches!(kind, PropertyType::Picture | PropertyType::CubeMap) {
        call.ignore(Error::argument(3, "it is nil"));
        return Ok(());
    }
    material.set(name, read_value(call, 3, kind)?);
    Ok(())
}

fn read_value(call: &Call, position: usize, kind: PropertyType) -> Result<Value> {
    let arg = call.arg(position);
    let numbers = |rows, columns, wanted| {
        let numbers =
            Numbers::read(arg).filter(|it| it.suit(rows, columns)).ok_or_else(|| call.expected(position, wanted))?;
        finite(position, numbers.floats::<16>(), numbers.values.iter().all(|number| number.is_finite()))
    };
    Ok(match kind {
        PropertyType::Boolean => Value::Numbers(Vec4::splat(arg.is_true().into())),
        PropertyType::Numbers(1) => Value::Numbers(Vec4::splat(numbers(1, 1, "a number")?[0])),
        // One number serves for every part of a vector, as in GLSL.
        PropertyType::Numbers(_) if arg.as_number().is_some() => {
            Value::Numbers(Vec4::splat(numbers(1, 1, "a number")?[0]))
        }
        PropertyType::Numbers(rows) => Value::Numbers(Vec4::from_slice(&numbers(rows, 1, "a color or a vector")?)),
        PropertyType::Matrix => Value::Matrix(Box::new(Mat4::from_cols_array(&numbers(4, 4, "a matrix")?))),
        PropertyType::Picture | PropertyType::CubeMap if arg.is_nil() => {
            assets::warn_of_missed_key(call, "the material has no texture there")?;
            Value::Texture(None)
        }
        PropertyType::Picture => Value::Texture(call.picture(position)?.map(SceneTexture::Flat)),
        PropertyType::CubeMap => Value::Texture(Some(SceneTexture::Cube(call.object::<CubeObject>(position)?.0))),
    })
}
