//! The pass for a 3D scene. A camera's view is drawn off screen, with several samples a pixel, and then put on its
//! target.

mod bloom;
mod filters;
mod framebuffer;
mod mipmaps;
mod programs;

use std::rc::Rc;

use filters::{Filter, Filters, Job};
use framebuffer::{Framebuffer, Framebuffers};
use mipmaps::Mipmaps;
use programs::Programs;
use rustc_hash::FxHashMap;
use wgpu::{BindGroup, BindingResource, BufferUsages, CommandEncoder, LoadOp, StoreOp};

use super::mesh::storage::{BufferCache, Stream};
use super::resources::group;
use super::{Gpu, Textures, state};
use crate::canvas::Picture;
use crate::canvas::view::{Draw, SceneTexture, Shading, View};
use crate::glsl::binding;

pub struct Scenes {
    gpu: Gpu,
    uniforms: Stream,
    instances: Stream,
    geometry: BufferCache,
    programs: Programs,
    filters: Filters,
    mipmaps: Mipmaps,
    framebuffers: Framebuffers,
}

/// The two bind groups of a program with some textures.
type Groups = FxHashMap<(usize, Vec<Option<SceneTexture>>), [BindGroup; 2]>;

impl Scenes {
    pub fn new(gpu: &Gpu) -> Self {
        let alignment = gpu.device.limits().min_uniform_buffer_offset_alignment.into();
        Self {
            gpu: gpu.clone(),
            uniforms: Stream::new(gpu, BufferUsages::UNIFORM, alignment),
            instances: Stream::new(gpu, BufferUsages::VERTEX, wgpu::VERTEX_ALIGNMENT),
            geometry: BufferCache::default(),
            programs: Programs::new(gpu),
            filters: Filters::new(gpu),
            mipmaps: Mipmaps::new(gpu),
            framebuffers: Framebuffers::new(gpu),
        }
    }

    /// Uploads the uniforms and instances of the views. Each must then be drawn, in order.
    pub fn upload<'a>(&mut self, views: impl Iterator<Item = &'a View> + Clone) {
        self.geometry.recycle();
        self.instances.fill(&self.gpu, views.clone().map(|view| bytemuck::cast_slice(&view.instances)));
        self.uniforms.fill(&self.gpu, views.flat_map(runs).map(|run| bytemuck::cast_slice(&run[0].shading.slots)));
    }

    pub fn draw(&mut self, encoder: &mut CommandEncoder, view: &View, target: &Picture, textures: &mut Textures) {
        let mut groups = Groups::default();
        for run in runs(view) {
            let shading = &run[0].shading;
            groups.entry(key(shading)).or_insert_with(|| self.bind(encoder, shading, textures));
        }
        let output = textures.target(target);
        let format = if view.is_hdr { textures.float_format } else { output.texture().format() };
        let framebuffer = self.framebuffers.get(target.pixel_size(), format, view.depth_copy.is_some());
        if view.clear_color.is_none() {
            self.filters.run(encoder, Job::new(Filter::Copy, &output, &framebuffer.color));
        }
        self.draw_models(encoder, view, &framebuffer, &groups);
        for bloom in &view.blooms {
            bloom::apply(encoder, &mut self.filters, &framebuffer, bloom);
        }
        let to_target = Job::new(Filter::Copy, &framebuffer.resolved, &output);
        self.filters.run(encoder, Job { scissor: Some(view.scissor), ..to_target });
        if let Some(copy) = &view.depth_copy {
            let filter = Filter::LinearDepth { near_over_far: copy.near_over_far };
            self.filters.run(encoder, Job::new(filter, &framebuffer.depth, &textures.target(&copy.picture)));
        }
    }

    pub fn release_unused(&mut self) {
        self.geometry.release_spares();
        self.programs.release_unused();
        self.mipmaps.release_unused();
    }

    fn bind(&mut self, encoder: &mut CommandEncoder, shading: &Shading, textures: &mut Textures) -> [BindGroup; 2] {
        let cube_units = &shading.compiled.program.interface.cube_units;
        let view_of = |(unit, texture): (usize, &Option<SceneTexture>)| match texture {
            Some(texture) => self.mipmaps.get(encoder, &mut self.filters, textures, texture),
            None => self.mipmaps.black(cube_units.contains(&unit)),
        };
        let views: Vec<_> = shading.textures.iter().enumerate().map(view_of).collect();
        let units = views.iter().enumerate().flat_map(|(unit, view)| {
            let resources = [BindingResource::TextureView(view), BindingResource::Sampler(&self.mipmaps.sampler)];
            binding::of_unit(unit).into_iter().zip(resources)
        });
        let size = wgpu::BufferSize::new(size_of_val(&shading.slots[..]) as u64);
        let uniforms = BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.uniforms.buffer, offset: 0, size });
        let [uniform_layout, texture_layout] = self.programs.layouts(&shading.compiled);
        let device = &self.gpu.device;
        [group(device, uniform_layout, [(binding::UNIFORMS, uniforms)]), group(device, texture_layout, units)]
    }

    fn draw_models(&mut self, encoder: &mut CommandEncoder, view: &View, framebuffer: &Framebuffer, groups: &Groups) {
        let mut pass = begin(encoder, view, framebuffer);
        let first_instance = self.instances.take(size_of_val(&view.instances[..]));
        for run in runs(view) {
            let shading = &run[0].shading;
            let first_slot = self.uniforms.take(size_of_val(&shading.slots[..]));
            let Some(pipeline) = self.programs.pipeline(&run[0], framebuffer) else { continue };
            let [uniforms, textures] = &groups[&key(shading)];
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, uniforms, &[first_slot as u32]);
            pass.set_bind_group(1, textures, &[]);
            for draw in run {
                // WebGL 2 cannot start from another instance than the first, so the buffer starts there.
                let start = first_instance + size_of_val(&view.instances[..draw.instances.start as usize]) as u64;
                pass.set_vertex_buffer(0, self.geometry.get(&self.gpu, &draw.vertices, BufferUsages::VERTEX).slice(..));
                pass.set_vertex_buffer(1, self.instances.buffer.slice(start..));
                let indices = self.geometry.get(&self.gpu, &draw.indices, BufferUsages::INDEX);
                pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(0..draw.indices.values.len() as u32, 0, 0..draw.instances.len() as u32);
            }
        }
    }
}

/// The draws, in runs that share a pipeline and its values.
fn runs(view: &View) -> impl Iterator<Item = &[Draw]> {
    view.draws.chunk_by(|one, next| Rc::ptr_eq(&one.shading, &next.shading) && one.form == next.form)
}

fn key(shading: &Shading) -> (usize, Vec<Option<SceneTexture>>) {
    (Rc::as_ptr(&shading.compiled).addr(), shading.textures.clone())
}

fn begin<'a>(encoder: &'a mut CommandEncoder, view: &View, framebuffer: &Framebuffer) -> wgpu::RenderPass<'a> {
    let load = view.clear_color.map_or(LoadOp::Load, |color| LoadOp::Clear(state::clear_color(color)));
    let is_fresh = !framebuffer.has_depth.replace(true);
    let depth_load = if view.clears_depth || is_fresh { LoadOp::Clear(1.0) } else { LoadOp::Load };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &framebuffer.color,
            depth_slice: None,
            resolve_target: (framebuffer.color != framebuffer.resolved).then_some(&framebuffer.resolved),
            ops: wgpu::Operations { load, store: StoreOp::Store },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &framebuffer.depth,
            depth_ops: Some(wgpu::Operations { load: depth_load, store: StoreOp::Store }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    let (corner, size) = (view.viewport.min.as_vec2(), view.viewport.size().as_vec2());
    pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
    pass
}
