//! From a material, a camera and the lights to a program with values for its uniforms.

use glam::{Affine3A, Mat3, Mat4, Vec3, Vec4};

use super::light::{Light, LightType};
use super::material::{Appearance, Value};
use super::{Color, Environment, MAX_LIGHTS, ShaderFault};
use crate::canvas::mesh::Uniforms;
use crate::canvas::view::{DrawState, SceneTexture, Shading};
use crate::glsl::Type;

const GAMMA: f32 = 2.2;
/// For each type of light, the array that holds them and the macro that counts them.
const LIGHT_NAMES: [(&str, &str); 3] =
    [("directionalLights", "NUM_DIR_LIGHTS"), ("pointLights", "NUM_POINT_LIGHTS"), ("spotLights", "NUM_SPOT_LIGHTS")];

/// What every model in a view shares.
pub struct Setting<'a> {
    pub environment: Environment,
    pub view: Mat4,
    pub projection: Mat4,
    pub lights: &'a [(&'a Light, Affine3A)],
}

/// A program with all its values but those of a model's matrix.
pub struct Prepared {
    uniforms: Uniforms,
    textures: Vec<Option<SceneTexture>>,
    state: DrawState,
}

impl Setting<'_> {
    /// `mask` is the renderer's.
    pub fn prepare(&self, appearance: &Appearance, mask: u32) -> Result<Prepared, Option<ShaderFault>> {
        let mut defines: Vec<_> = appearance.enabled_options().map(|name| (name, 1)).collect();
        if self.environment.is_foggy && appearance.shader.has_option("USE_FOG") {
            defines.push(("USE_FOG", 1));
        }
        let is_lit = defines.contains(&("USE_LIGHTING", 1));
        let lights = LightType::ALL.map(|kind| {
            let reaching =
                self.lights.iter().filter(|(light, _)| is_lit && light.kind == kind && light.mask & mask != 0);
            reaching.take(MAX_LIGHTS).collect::<Vec<_>>()
        });
        // Counts are rounded up with dark lights, so that few changes to them need another variant.
        let counts =
            lights.each_ref().map(|lights| if lights.is_empty() { 0 } else { lights.len().next_power_of_two() });
        defines.extend(LIGHT_NAMES.map(|(_, count)| count).into_iter().zip(counts).chain([("NUM_HEMI_LIGHTS", 0)]));

        let compiled = appearance.shader.variant(&defines)?;
        let textures = vec![None; compiled.program.interface.size.unit];
        let mut prepared =
            Prepared { uniforms: Uniforms::new(compiled), textures, state: appearance.state.for_drawing() };
        for (property, value) in appearance.shader.properties.iter().zip(&appearance.values) {
            prepared.set(&property.name, value);
        }
        self.set_scene(&mut prepared);
        for (((array, _), lights), count) in LIGHT_NAMES.iter().zip(&lights).zip(counts) {
            let dark = (&Light { intensity: 0.0, ..Light::new(LightType::Spot) }, Affine3A::IDENTITY);
            for (index, (light, matrix)) in
                lights.iter().copied().chain(std::iter::repeat(&dark)).take(count).enumerate()
            {
                self.set_light(&mut prepared, &format!("{array}[{index}]"), light, matrix);
            }
        }
        Ok(prepared)
    }

    fn set_scene(&self, prepared: &mut Prepared) {
        let Environment { ambient_color, fog_near, fog_far, fog_color, .. } = self.environment;
        let camera = self.view.inverse();
        prepared.set_matrix("viewMatrix", || self.view);
        prepared.set_matrix("inverseViewMatrix", || camera);
        prepared.set_matrix("projectionMatrix", || self.projection);
        prepared.set_matrix("inverseProjectionMatrix", || self.projection.inverse());
        prepared.set_vector("cameraPosition", camera.w_axis);
        prepared.set_vector("ambientLightColor", unit_color(ambient_color).max(Vec4::ZERO).powf(GAMMA));
        prepared.set_vector("fogColor", unit_color(fog_color));
        prepared.set_vector("fogNear", Vec4::splat(fog_near as f32));
        prepared.set_vector("fogFar", Vec4::splat(fog_far as f32));
    }

    fn set_light(&self, prepared: &mut Prepared, path: &str, light: &Light, matrix: &Affine3A) {
        let to_light = self.view.transform_vector3(matrix.y_axis.into()).normalize_or(Vec3::Y);
        let [edge, fade] = [light.angle, light.penumbra].map(|degrees| (degrees / 2.0).to_radians().cos());
        let number = |number: f64| Vec4::splat(number as f32);
        for (field, value) in [
            ("position", self.view * matrix.translation.extend(1.0)),
            ("direction", to_light.extend(0.0)),
            ("color", unit_color(light.color * light.intensity)),
            ("distance", number(light.distance)),
            ("decay", number(light.decay.max(0.0))),
            ("coneCos", number(edge)),
            ("penumbraCos", number(fade.max(edge + 1e-5))),
        ] {
            prepared.set_vector(&format!("{path}.{field}"), value);
        }
    }

    /// For a shader that takes the model's matrix as a uniform.
    pub fn for_model(&self, prepared: &mut Prepared, model: Mat4) -> Shading {
        let model_view = self.view * model;
        prepared.set_matrix("modelMatrix", || model);
        prepared.set_matrix("inverseModelMatrix", || model.inverse());
        prepared.set_matrix("modelViewMatrix", || model_view);
        prepared.set_matrix("inverseModelViewMatrix", || model_view.inverse());
        prepared.set_matrix("modelViewProjection", || self.projection * model_view);
        prepared.set_matrix("normalMatrix", || Mat4::from_mat3(Mat3::from_mat4(model_view).inverse().transpose()));
        prepared.shading()
    }
}

fn unit_color(color: Color) -> Vec4 {
    (color / 255.0).as_vec4()
}

impl Prepared {
    pub fn shading(&self) -> Shading {
        let (compiled, slots) = (self.uniforms.compiled.clone(), self.uniforms.values().to_vec());
        Shading { compiled, slots, textures: self.textures.clone(), state: self.state }
    }

    fn set(&mut self, name: &str, value: &Value) {
        match value {
            Value::Numbers(numbers) => self.set_vector(name, *numbers),
            Value::Matrix(matrix) => self.set_matrix(name, || **matrix),
            Value::Texture(None) => {}
            Value::Texture(Some(texture)) => {
                let wanted = if let SceneTexture::Cube(_) = texture { Type::CubeSampler } else { Type::Sampler };
                let uniform = self.uniforms.compiled.program.interface.uniforms.get(name);
                if let Some(uniform) = uniform.filter(|uniform| uniform.ty == wanted) {
                    self.textures[uniform.place.unit] = Some(texture.resolved());
                }
            }
        }
    }

    fn set_vector(&mut self, name: &str, vector: Vec4) {
        self.set_matrix(name, || Mat4::from_cols(vector, Vec4::ZERO, Vec4::ZERO, Vec4::ZERO));
    }

    /// A uniform that is smaller takes the first columns and rows. One that the program does not use is left out.
    fn set_matrix(&mut self, name: &str, matrix: impl FnOnce() -> Mat4) {
        let uniform = self.uniforms.compiled.program.interface.uniforms.get(name);
        if let Some((&Type::Numeric(ty), slot)) = uniform.map(|uniform| (&uniform.ty, uniform.place.slot)) {
            let matrix = matrix();
            self.uniforms.set(slot, ty, |column, row| matrix.col(column)[row].into());
        }
    }
}
