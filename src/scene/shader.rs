//! What a material is made from: GLSL, the properties that it takes and the options that choose among its variants.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec4;
use rustc_hash::FxHashMap;

use super::ShaderFault;
use super::material::{Appearance, PassState, Queue, Value};
use crate::canvas::Claim;
use crate::canvas::mesh::Compiled;
use crate::glsl::{self, Defines, Stage};

macro_rules! source {
    ($file:literal) => {
        include_str!(concat!("../../shaders/craft/", $file))
    };
}

/// Of one shader's properties, and of its options.
pub const MAX_DECLARATIONS: usize = 256;
const MAX_VARIANTS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum PropertyType {
    Boolean,
    /// A number, or a vector of this many.
    Numbers(usize),
    Matrix,
    Picture,
    CubeMap,
}

pub struct Property {
    pub name: String,
    pub kind: PropertyType,
    pub default: Value,
}

/// A macro that is defined while the option is on, or while one of the properties in `triggers` is set.
pub struct ShaderOption {
    pub name: String,
    pub default: bool,
    pub triggers: Vec<String>,
}

type Variant = Result<Rc<Compiled>, glsl::Error>;

#[derive(Default)]
pub struct Shader {
    pub name: String,
    /// The vertex and the fragment stage.
    pub sources: [String; 2],
    pub properties: Vec<Property>,
    pub options: Vec<ShaderOption>,
    pub state: PassState,
    /// Whether it takes each model's matrix and tint with the instance, so that many are drawn in one call.
    pub is_instanced: bool,
    pub _claim: Option<Claim>,
    /// By the macros that were defined.
    pub variants: RefCell<FxHashMap<Vec<(String, usize)>, Variant>>,
}

impl Shader {
    pub fn property(&self, name: &str) -> Option<(usize, PropertyType)> {
        let index = self.properties.iter().position(|property| property.name == name)?;
        Some((index, self.properties[index].kind))
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|option| option.name == name)
    }

    /// The fault is given only the first time.
    pub fn variant(&self, defines: Defines) -> Result<Rc<Compiled>, Option<ShaderFault>> {
        let key: Vec<_> = defines.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
        let variants = &mut *self.variants.borrow_mut();
        if let Some(known) = variants.get_mut(&key) {
            let refusal = known.as_ref().ok().and_then(|compiled| compiled.refusal.get().cloned());
            let Some(message) = refusal else { return known.clone().map_err(|_| None) };
            let error = glsl::Error { stage: Stage::Fragment, line: None, message };
            *known = Err(error.clone());
            return Err(Some(self.fault(error)));
        }
        if variants.len() == MAX_VARIANTS {
            variants.clear();
        }
        let variant = self.compile(defines);
        variants.insert(key, variant.clone());
        variant.map_err(|error| Some(self.fault(error)))
    }

    fn compile(&self, defines: Defines) -> Variant {
        let program = glsl::compile_material(&self.sources[0], &self.sources[1], defines)?;
        if program.interface.reads_backdrop {
            let message = "a material cannot read the colour that is already drawn".into();
            return Err(glsl::Error { stage: Stage::Fragment, line: None, message });
        }
        Ok(Rc::new(Compiled::new(program)))
    }

    /// A surface shader's lines are numbered after moonpad's own, so the line is quoted and its number left out.
    fn fault(&self, mut error: glsl::Error) -> ShaderFault {
        let source = &self.sources[usize::from(error.stage == Stage::Fragment)];
        let line = error.line.take().and_then(|line| source.lines().nth(line.checked_sub(1)?)).unwrap_or_default();
        ShaderFault { shader: self.name.clone(), error, line: line.trim().into() }
    }
}

/// The two stages of a surface shader, from its `vertex` and `surface` functions.
pub fn surface_sources(vertex: &str, surface: &str) -> [String; 2] {
    let start = concat!("#version 300 es\n", source!("surface.glsl"));
    [[start, source!("surface.vsh"), "", vertex], [start, source!("surface.fsh"), source!("lighting.glsl"), surface]]
        .map(|parts| parts.join("\n"))
}

/// Codea's own materials, with the defaults that it gives them.
pub struct Builtins([Rc<Appearance>; 5]);

impl Default for Builtins {
    fn default() -> Self {
        let shaders = [basic(), specular(), standard(), skybox(), voxel()];
        Self(shaders.map(|shader| Rc::new(Appearance::of(Rc::new(shader)))))
    }
}

impl Builtins {
    pub fn get(&self, name: &str) -> Option<&Rc<Appearance>> {
        self.0[..4].iter().find(|appearance| appearance.shader.name.eq_ignore_ascii_case(name))
    }

    pub fn basic(&self) -> &Rc<Appearance> {
        &self.0[0]
    }

    pub fn specular(&self) -> &Rc<Appearance> {
        &self.0[1]
    }

    pub fn standard(&self) -> &Rc<Appearance> {
        &self.0[2]
    }

    /// It is not in the Materials pack, since only blocks have the vertices that it needs.
    pub fn voxel(&self) -> &Rc<Appearance> {
        &self.0[4]
    }
}

/// A property whose type is that of its default, which has as many numbers.
type Numeric<'a> = (&'a str, &'a [f32]);

const OF_ALL: [Numeric; 3] = [("diffuse", &[1.0; 3]), ("opacity", &[1.0]), ("offsetRepeat", &[0.0, 0.0, 1.0, 1.0])];
const OF_LIT: [Numeric; 5] = [
    ("emissive", &[0.0; 3]),
    ("normalScale", &[0.1; 2]),
    ("displacementBias", &[0.0]),
    ("displacementScale", &[1.0]),
    ("aoMapIntensity", &[0.5]),
];

fn basic() -> Shader {
    let numbers = [&OF_ALL[..], &[("reflectivity", &[1.0])]];
    on_models(declare("Basic", &numbers.concat(), "map envMap", "CRAFT_INSTANCED"))
}

fn specular() -> Shader {
    let numbers = [&OF_ALL[..], &OF_LIT, &[("specular", &[1.0; 3]), ("shininess", &[100.0])]];
    let maps = "map normalMap specularMap displacementMap aoMap";
    on_models(declare("Specular", &numbers.concat(), maps, "CRAFT_INSTANCED USE_LIGHTING CRAFT_BLINN_PHONG"))
}

fn standard() -> Shader {
    let numbers = [&OF_ALL[..], &OF_LIT, &[("roughness", &[0.0]), ("metalness", &[0.0]), ("envMapIntensity", &[1.0])]];
    let maps = "map normalMap roughnessMap metalnessMap displacementMap aoMap envMap";
    on_models(declare("Standard", &numbers.concat(), maps, "CRAFT_INSTANCED USE_LIGHTING"))
}

fn skybox() -> Shader {
    let numbers: [Numeric; 4] =
        [("sky", &[0.35, 0.37, 0.42]), ("horizon", &[0.15; 3]), ("ground", &[0.12, 0.13, 0.15]), ("bias", &[0.0])];
    Shader {
        sources: [source!("skybox.vsh"), source!("skybox.fsh")].map(String::from),
        state: PassState { culling: None, queue: Some(Queue::Sky), ..PassState::default() },
        ..declare("Skybox", &numbers, "envMap envMapHDR", "")
    }
}

fn voxel() -> Shader {
    let numbers: [Numeric; 2] = [("outlineWidth", &[5.0]), ("outlineColor", &[0.0; 3])];
    let mut shader = declare("Voxel", &numbers, "map", "USE_LIGHTING");
    let off = Value::Numbers(Vec4::ZERO);
    shader.properties.push(Property { name: "showOutline".into(), kind: PropertyType::Boolean, default: off });
    let option = |name: &str| ShaderOption { name: name.into(), default: false, triggers: Vec::new() };
    shader.options.extend(["USE_FOG", "CUTOUT", "BLENDED"].map(option));
    shader.options.push(ShaderOption { triggers: vec!["showOutline".into()], ..option("USE_OUTLINE") });
    Shader { sources: [source!("voxel.vsh"), source!("voxel.fsh")].map(String::from), is_instanced: true, ..shader }
}

fn on_models(mut shader: Shader) -> Shader {
    // In Codea, fog reaches the materials that are lit.
    if shader.has_option("USE_LIGHTING") {
        shader.options.push(ShaderOption { name: "USE_FOG".into(), default: false, triggers: Vec::new() });
    }
    Shader { sources: surface_sources(source!("material.vsh"), source!("material.fsh")), is_instanced: true, ..shader }
}

/// Each map has an option of its own. `always` are the options that start on.
fn declare(name: &str, numbers: &[Numeric], maps: &str, always: &str) -> Shader {
    let numeric = |&(name, values): &Numeric| {
        let default = Vec4::from_array(std::array::from_fn(|at| values.get(at).copied().unwrap_or_default()));
        Property { name: name.into(), kind: PropertyType::Numbers(values.len()), default: Value::Numbers(default) }
    };
    let map = |name: &str| {
        let kind = if name == "envMap" { PropertyType::CubeMap } else { PropertyType::Picture };
        Property { name: name.into(), kind, default: Value::Texture(None) }
    };
    let of_map = |map: &str| {
        let name = format!("USE_{}", map.replace("HDR", "_HDR").to_uppercase());
        ShaderOption { name, default: false, triggers: vec![map.into()] }
    };
    let fixed = |name: &str| ShaderOption { name: name.into(), default: true, triggers: Vec::new() };
    Shader {
        name: name.into(),
        properties: numbers.iter().map(numeric).chain(maps.split_whitespace().map(map)).collect(),
        options: maps.split_whitespace().map(of_map).chain(always.split_whitespace().map(fixed)).collect(),
        ..Shader::default()
    }
}
