//! Materials: a shader with values for its properties.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use glam::{Mat4, Vec4};

use super::shader::{PropertyType, Shader};
use crate::canvas::mesh::Side;
use crate::canvas::view::{DrawState, SceneTexture};
use crate::canvas::{BlendMode, Claim};

/// Clones are the same material.
#[derive(Clone)]
pub struct Material(pub Rc<RefCell<MaterialData>>);

pub struct MaterialData {
    /// Shared with other materials until it is changed.
    pub appearance: Rc<Appearance>,
    /// `diffuse` and `opacity`, for a shader that takes them with each instance. Materials that differ only in these
    /// are drawn together.
    pub tint: Vec4,
    _claim: Claim,
}

/// All that must be equal for models to be drawn in one call.
#[derive(Clone)]
pub struct Appearance {
    pub shader: Rc<Shader>,
    /// For each of the shader's properties.
    pub values: Vec<Value>,
    /// For each of its options.
    pub options: Vec<bool>,
    pub state: PassState,
}

#[derive(Clone)]
pub enum Value {
    Numbers(Vec4),
    Matrix(Box<Mat4>),
    Texture(Option<SceneTexture>),
}

/// When a model is drawn. The transparent ones go from far to near.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Queue {
    Opaque,
    Sky,
    Transparent,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PassState {
    pub blend: BlendMode,
    pub culling: Option<Side>,
    pub tests_depth: bool,
    /// Without these two, a material that blends is transparent, and only an opaque one writes depth.
    pub queue: Option<Queue>,
    pub writes_depth: Option<bool>,
}

impl Default for PassState {
    fn default() -> Self {
        Self {
            blend: BlendMode::Disabled,
            culling: Some(Side::Back),
            tests_depth: true,
            queue: None,
            writes_depth: None,
        }
    }
}

impl PassState {
    pub fn queue(self) -> Queue {
        self.queue.unwrap_or(if self.blend == BlendMode::Disabled { Queue::Opaque } else { Queue::Transparent })
    }

    pub fn for_drawing(self) -> DrawState {
        let Self { blend, culling, tests_depth, writes_depth, .. } = self;
        DrawState { blend, culling, tests_depth, writes_depth: writes_depth.unwrap_or(self.queue() == Queue::Opaque) }
    }
}

impl Value {
    /// By their bits, so that every value equals itself.
    fn key(&self) -> (&[u32], Option<&SceneTexture>) {
        match self {
            Self::Numbers(numbers) => (bytemuck::cast_slice(numbers.as_ref()), None),
            Self::Matrix(matrix) => (bytemuck::cast_slice(Mat4::as_ref(matrix)), None),
            Self::Texture(texture) => (&[], texture.as_ref()),
        }
    }

    /// Whether it turns on the options that depend on its property.
    fn is_set(&self) -> bool {
        let (bits, texture) = self.key();
        texture.is_some() || bits.iter().any(|&bits| bits != 0)
    }
}

impl Appearance {
    pub fn of(shader: Rc<Shader>) -> Self {
        let values = shader.properties.iter().map(|property| property.default.clone()).collect();
        let options = shader.options.iter().map(|option| option.default).collect();
        Self { values, options, state: shader.state, shader }
    }

    /// The names of the options that are on.
    pub fn enabled_options(&self) -> impl Iterator<Item = &str> {
        let is_set = |name: &String| self.shader.property(name).is_some_and(|(index, _)| self.values[index].is_set());
        let options = self.shader.options.iter().zip(&self.options);
        options
            .filter(move |(option, is_on)| **is_on || option.triggers.iter().any(is_set))
            .map(|(option, _)| &*option.name)
    }
}

impl PartialEq for Appearance {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.shader, &other.shader)
            && (self.state, &self.options) == (other.state, &other.options)
            && self.values.iter().map(Value::key).eq(other.values.iter().map(Value::key))
    }
}

impl Eq for Appearance {}

impl Hash for Appearance {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.values.iter().for_each(|value| value.key().hash(hasher));
    }
}

impl Material {
    pub fn new(appearance: Rc<Appearance>, claim: Claim) -> Self {
        Self(Rc::new(RefCell::new(MaterialData { appearance, tint: Vec4::ONE, _claim: claim })))
    }

    /// Whether the two are clones.
    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub fn type_of(&self, name: &str) -> Option<PropertyType> {
        self.0.borrow().appearance.shader.property(name).map(|(_, kind)| kind)
    }

    pub fn get(&self, name: &str) -> Option<Value> {
        let MaterialData { appearance, tint, .. } = &*self.0.borrow();
        match (name, appearance.shader.is_instanced) {
            ("diffuse", true) => Some(Value::Numbers(*tint)),
            ("opacity", true) => Some(Value::Numbers(Vec4::splat(tint.w))),
            _ => appearance.shader.property(name).map(|(index, _)| appearance.values[index].clone()),
        }
    }

    /// The value must suit the property's type. A name that the shader lacks is ignored.
    pub fn set(&self, name: &str, value: Value) {
        let MaterialData { appearance, tint, .. } = &mut *self.0.borrow_mut();
        match (name, appearance.shader.is_instanced, value) {
            ("diffuse", true, Value::Numbers(color)) => *tint = color.with_w(tint.w),
            ("opacity", true, Value::Numbers(opacity)) => tint.w = opacity.x,
            (_, _, value) => {
                if let Some((index, _)) = appearance.shader.property(name) {
                    Rc::make_mut(appearance).values[index] = value;
                }
            }
        }
    }

    pub fn change(&self, change: impl FnOnce(&mut Appearance)) {
        change(Rc::make_mut(&mut self.0.borrow_mut().appearance));
    }
}
