//! What a camera sees: the models that are in view, in order, and grouped into as few draw calls as they allow.

use std::rc::Rc;

use glam::{Affine3A, Mat4, Vec3A, Vec4};
use rustc_hash::FxHashMap;

use super::camera::{Camera, Lens};
use super::geometry::Geometry;
use super::light::{Light, LightType};
use super::material::{Appearance, Queue};
use super::model::Renderer;
use super::shader::Builtins;
use super::shading::{Prepared, Setting};
use super::{Error, Id, MAX_CAMERAS, MAX_LIGHTS, Scene, ShaderFault};
use crate::canvas::mesh::Contents;
use crate::canvas::view::{DepthCopy, Draw, Form, Instance, Shading, View};
use crate::canvas::{Canvas, Picture, Rgba};

/// One drawing of a scene, and what went wrong without stopping it.
pub struct Drawing<'a> {
    pub canvas: &'a mut Canvas,
    pub target: Picture,
    pub builtins: &'a Builtins,
    pub faults: Vec<ShaderFault>,
    pub has_too_many_lights: bool,
}

/// The parts of a scene that are drawn, each with its world matrix.
#[derive(Default)]
struct Gathered<'a> {
    renderers: Vec<(&'a Renderer, Affine3A)>,
    lights: Vec<(&'a Light, Affine3A)>,
    cameras: Vec<Id>,
}

/// Instances of one geometry with one look.
struct Batch {
    look: usize,
    geometry: Rc<Geometry>,
    instances: Vec<Instance>,
}

/// An appearance under the lights that reach a mask. It has no program if its shader is faulty.
struct Look {
    appearance: Rc<Appearance>,
    prepared: Option<(Rc<Shading>, Prepared)>,
}

struct Batcher<'a> {
    setting: Setting<'a>,
    looks: Vec<Look>,
    /// Most models share an appearance by its address, which is quicker to look up than its contents.
    look_by_address: FxHashMap<(usize, u32), usize>,
    look_by_contents: FxHashMap<(Rc<Appearance>, u32), usize>,
    /// By look and by the geometry's address.
    batches: indexmap::IndexMap<(usize, usize), Batch, rustc_hash::FxBuildHasher>,
    /// Each with its distance ahead of the camera and its batch.
    transparent: Vec<(f32, usize, Instance)>,
    culled: usize,
    faults: Vec<ShaderFault>,
}

impl Scene {
    pub fn lens(&self, id: Id, target: &Picture) -> Result<Lens<'_>, Error> {
        let camera = self.entities.get(id)?.camera.as_ref().ok_or(Error::Removed("camera"))?;
        let (position, rotation) = (self.entities.world_matrix(id).translation, self.entities.world_rotation(id));
        Ok(Lens { camera, position, rotation, target_size: target.size().as_dvec2() })
    }

    /// Draws with one camera, or with every active one in the order in which their entities were made.
    pub fn draw(&mut self, drawing: &mut Drawing, only: Option<Id>) -> Result<(), Error> {
        let lines = std::mem::take(&mut self.debug_lines);
        let mut contents = Gathered { renderers: Vec::with_capacity(self.entities.count()), ..Gathered::default() };
        self.entities.visit(|entity, matrix| {
            if let Some(renderer) = &entity.renderer {
                contents.renderers.push((renderer, matrix));
            }
            if let Some(blocks) = &entity.blocks {
                contents.renderers.extend(blocks.renderers().map(|renderer| (renderer, matrix)));
            }
            contents.lights.extend(entity.light.as_deref().map(|light| (light, matrix)));
            contents.cameras.extend(entity.camera.as_ref().map(|_| entity.id()));
        });
        contents.cameras.sort_by_key(|id| id.age());
        let cameras = only.map_or(contents.cameras.clone(), |id| vec![id]);
        Error::check("the number of active cameras", cameras.len(), MAX_CAMERAS)?;
        let count = |kind| contents.lights.iter().filter(|(light, _)| light.kind == kind).count();
        drawing.has_too_many_lights = LightType::ALL.into_iter().any(|kind| count(kind) > MAX_LIGHTS);

        let (mut batch_count, mut culled_count) = (0, 0);
        for id in cameras {
            let lens = self.lens(id, &drawing.target)?;
            let (view, projection) = (lens.view(), lens.projection());
            let mut batcher =
                Batcher::new(Setting { environment: self.environment, view, projection, lights: &contents.lights });
            batcher.add_visible(&contents.renderers, lens.camera.mask, drawing.builtins.standard())?;
            let mut view = empty_view(lens.camera, &drawing.target);
            batcher.write(&mut view)?;
            batcher.write_lines(&mut view, &lines, drawing.builtins.basic())?;
            (batch_count, culled_count) = (batch_count + view.draws.len(), culled_count + batcher.culled);
            drawing.faults.append(&mut batcher.faults);
            drawing.canvas.add_view(&drawing.target, view);
            if let Some(copy) = lens.camera.color_copy.as_ref().filter(|copy| is_like(copy, &drawing.target)) {
                drawing.canvas.keep_copy(&drawing.target, copy);
            }
        }
        (self.batch_count, self.culled_count) = (batch_count, culled_count);
        Ok(())
    }
}

fn is_like(copy: &Picture, target: &Picture) -> bool {
    copy != target && (copy.area(), copy.is_float()) == (target.area(), target.is_float())
}

fn empty_view(camera: &Camera, target: &Picture) -> View {
    let (near, far) = camera.planes();
    let near_over_far = if camera.is_orthographic { 1.0 } else { (near / far) as f32 };
    View {
        viewport: camera.area_of(target),
        scissor: camera.area_of(target),
        clear_color: camera.clears_color.then(|| Rgba::from_channels(camera.clear_color)),
        clears_depth: camera.clears_depth,
        is_hdr: camera.is_hdr,
        blooms: camera.effects.iter().map(|effect| effect.get()).collect(),
        depth_copy: camera.depth_copy.clone().map(|picture| DepthCopy { picture, near_over_far }),
        draws: Vec::new(),
        instances: Vec::new(),
    }
}

/// The planes that bound what a camera sees. Each has a normal of length 1 that points inwards, and is a row of a
/// matrix, so that one product tests four.
struct Frustum([Mat4; 2]);

impl Frustum {
    fn new(view_projection: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| view_projection.row(row));
        let rows = |planes: [Vec4; 4]| {
            let [a, b, c, d] = planes.map(|plane| plane / plane.truncate().length());
            Mat4::from_cols(a, b, c, d).transpose()
        };
        Self([rows([w + x, w - x, w + y, w - y]), rows([w + z, w - z, w + z, w - z])])
    }

    #[inline]
    fn excludes(&self, center: Vec3A, radius: f32) -> bool {
        let [sides, ends] = &self.0;
        (*sides * center.extend(1.0)).min(*ends * center.extend(1.0)).cmplt(Vec4::splat(-radius)).any()
    }
}

#[inline]
fn instance(matrix: &Affine3A, color: Vec4) -> Instance {
    let Mat4 { x_axis, y_axis, z_axis, .. } = Mat4::from(*matrix).transpose();
    Instance { rows: [x_axis, y_axis, z_axis], color }
}

impl<'a> Batcher<'a> {
    fn new(setting: Setting<'a>) -> Self {
        let (looks, look_by_address, look_by_contents, batches, transparent, faults) = Default::default();
        Self { setting, looks, look_by_address, look_by_contents, batches, transparent, culled: 0, faults }
    }

    /// `blank` is for a model with no material.
    fn add_visible(
        &mut self,
        renderers: &[(&Renderer, Affine3A)],
        mask: u32,
        blank: &Rc<Appearance>,
    ) -> Result<(), Error> {
        let (frustum, ahead) = (Frustum::new(self.setting.projection * self.setting.view), -self.setting.view.row(2));
        // Neighbours are often alike, which spares both lookups.
        let mut last = ((0, 0, 0), 0);
        for (renderer, matrix) in renderers.iter().filter(|(renderer, _)| renderer.mask & mask != 0) {
            let Some(model) = &renderer.model else { continue };
            // The longest axis, squared. A parent's uneven scale can shear a sphere a little further.
            let stretch =
                matrix.x_axis.length_squared().max(matrix.y_axis.length_squared()).max(matrix.z_axis.length_squared());
            for submesh in model.0.borrow().iter() {
                let packed = submesh.geometry.packed()?;
                let material = renderer.material.as_ref().or(submesh.material.as_ref()).map(|it| it.0.borrow());
                let (appearance, tint) = material.as_ref().map_or((blank, Vec4::ONE), |it| (&it.appearance, it.tint));
                let (queue, center) = (appearance.state.queue(), matrix.transform_point3a(packed.center));
                if packed.indices.values.is_empty() {
                    continue;
                }
                if queue != Queue::Sky && frustum.excludes(center, packed.radius * stretch.sqrt()) {
                    self.culled += 1;
                    continue;
                }
                let key = (Rc::as_ptr(appearance).addr(), Rc::as_ptr(&submesh.geometry).addr(), renderer.mask);
                if last.0 != key {
                    last = (key, self.batch_of(appearance, renderer.mask, &submesh.geometry));
                }
                match queue {
                    Queue::Transparent => {
                        self.transparent.push((ahead.dot(center.extend(1.0)), last.1, instance(matrix, tint)))
                    }
                    _ => self.batches[last.1].instances.push(instance(matrix, tint)),
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn batch_of(&mut self, appearance: &Rc<Appearance>, mask: u32, geometry: &Rc<Geometry>) -> usize {
        let look = self.look_of(appearance, mask);
        let entry = self.batches.entry((look, Rc::as_ptr(geometry).addr()));
        let index = entry.index();
        entry.or_insert_with(|| Batch { look, geometry: geometry.clone(), instances: Vec::new() });
        index
    }

    fn look_of(&mut self, appearance: &Rc<Appearance>, mask: u32) -> usize {
        *self.look_by_address.entry((Rc::as_ptr(appearance).addr(), mask)).or_insert_with(|| {
            *self.look_by_contents.entry((appearance.clone(), mask)).or_insert_with(|| {
                let prepared = self.setting.prepare(appearance, mask).map_err(|fault| self.faults.extend(fault)).ok();
                let prepared = prepared.map(|prepared| (Rc::new(prepared.shading()), prepared));
                self.looks.push(Look { appearance: appearance.clone(), prepared });
                self.looks.len() - 1
            })
        })
    }

    fn write(&mut self, view: &mut View) -> Result<(), Error> {
        let batches: Vec<Batch> = std::mem::take(&mut self.batches).into_values().collect();
        let mut unsorted: Vec<&Batch> = batches.iter().filter(|batch| !batch.instances.is_empty()).collect();
        unsorted.sort_by_key(|batch| (self.looks[batch.look].appearance.state.queue(), batch.look));
        for batch in unsorted {
            self.write_batch(view, batch, &batch.instances)?;
        }
        let mut transparent = std::mem::take(&mut self.transparent);
        transparent.sort_by(|(one, ..), (other, ..)| other.total_cmp(one));
        for run in transparent.chunk_by(|one, next| one.1 == next.1) {
            let instances: Vec<Instance> = run.iter().map(|(.., instance)| *instance).collect();
            self.write_batch(view, &batches[run[0].1], &instances)?;
        }
        Ok(())
    }

    fn write_batch(&mut self, view: &mut View, batch: &Batch, instances: &[Instance]) -> Result<(), Error> {
        let Look { appearance, prepared: Some((shared, prepared)) } = &mut self.looks[batch.look] else {
            return Ok(());
        };
        let packed = batch.geometry.packed()?;
        for instances in instances.chunks(if appearance.shader.is_instanced { instances.len() } else { 1 }) {
            let [x, y, z] = instances[0].rows;
            let shading = match appearance.shader.is_instanced {
                true => shared.clone(),
                false => Rc::new(self.setting.for_model(prepared, Mat4::from_cols(x, y, z, Vec4::W).transpose())),
            };
            let (vertices, indices) = (packed.vertices.clone(), packed.indices.clone());
            let instances = view.add_instances(instances);
            view.draws.push(Draw { shading, vertices, indices, form: packed.form, instances });
        }
        Ok(())
    }

    fn write_lines(&mut self, view: &mut View, lines: &Geometry, basic: &Rc<Appearance>) -> Result<(), Error> {
        if lines.positions.is_empty() {
            return Ok(());
        }
        let look = self.look_of(basic, 0);
        let Some((shading, _)) = &self.looks[look].prepared else { return Ok(()) };
        let (vertices, indices) = (lines.packed()?.vertices.clone(), (0..lines.positions.len() as u32).collect());
        let (indices, instances) =
            (Rc::new(Contents::new(indices)), view.add_instances(&[instance(&Affine3A::IDENTITY, Vec4::ONE)]));
        view.draws.push(Draw { shading: shading.clone(), vertices, indices, form: Form::Lines, instances });
        Ok(())
    }
}
