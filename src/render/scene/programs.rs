//! A pipeline for each material's program and each way that it is drawn, made once.

use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;
use wgpu::{BindGroupLayout, BindingType, RenderPipeline, ShaderModule, ShaderStages, TextureFormat};

use super::framebuffer::Framebuffer;
use crate::canvas::Blend;
use crate::canvas::mesh::{Compiled, Layout, Side};
use crate::canvas::view::{
    BLOCK_FLOATS, BLOCK_LAYOUT, Draw, DrawState, Form, INSTANCE_LAYOUT, Instance, VERTEX_FLOATS, VERTEX_LAYOUT,
};
use crate::glsl::{Interface, Program, binding};
use crate::render::mesh::pipelines::{attributes, for_straight_alpha, guarded, module};
use crate::render::resources::{SAMPLER, layout};
use crate::render::{DEPTH_FORMAT, Gpu, state};

pub struct Programs {
    device: wgpu::Device,
    /// By the program's address, which the weak reference keeps from being used again.
    families: FxHashMap<usize, (Weak<Compiled>, Family)>,
}

/// The pipelines of one program.
struct Family {
    stages: [ShaderModule; 2],
    layouts: [BindGroupLayout; 2],
    variants: FxHashMap<Variant, RenderPipeline>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    state: DrawState,
    form: Form,
    format: TextureFormat,
    samples: u32,
}

impl Programs {
    pub fn new(gpu: &Gpu) -> Self {
        Self { device: gpu.device.clone(), families: FxHashMap::default() }
    }

    /// Those of the uniforms and of the textures.
    pub fn layouts(&mut self, compiled: &Rc<Compiled>) -> &[BindGroupLayout; 2] {
        &self.family(compiled).layouts
    }

    /// `None` if the driver refuses the program. The reason is then in its `refusal`.
    pub fn pipeline(&mut self, draw: &Draw, framebuffer: &Framebuffer) -> Option<&RenderPipeline> {
        let (compiled, target, device) = (&draw.shading.compiled, framebuffer.color.texture(), self.device.clone());
        let (format, samples) = (target.format(), target.sample_count());
        let variant = Variant { state: draw.shading.state, form: draw.form, format, samples };
        let Family { stages, layouts, variants } = self.family(compiled);
        let make = || compile(&device, &compiled.program.interface, stages, layouts, variant);
        let pipeline = variants.entry(variant).or_insert_with(|| guarded(&device, Some(compiled), make));
        compiled.refusal.get().is_none().then_some(pipeline)
    }

    pub fn release_unused(&mut self) {
        self.families.retain(|_, (compiled, _)| compiled.strong_count() > 0);
    }

    fn family(&mut self, compiled: &Rc<Compiled>) -> &mut Family {
        let family = || guarded(&self.device, Some(compiled), || Family::new(&self.device, &compiled.program));
        &mut self.families.entry(Rc::as_ptr(compiled).addr()).or_insert_with(|| (Rc::downgrade(compiled), family())).1
    }
}

impl Family {
    fn new(device: &wgpu::Device, Program { vertex, fragment, fragment_with_depth, interface }: &Program) -> Self {
        let ty = wgpu::BufferBindingType::Uniform;
        let uniforms = BindingType::Buffer { ty, has_dynamic_offset: true, min_binding_size: None };
        let texture = |unit| BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: match interface.cube_units.contains(&unit) {
                true => wgpu::TextureViewDimension::Cube,
                false => wgpu::TextureViewDimension::D2,
            },
            multisampled: false,
        };
        let units =
            (0..interface.size.unit).flat_map(|unit| binding::of_unit(unit).into_iter().zip([texture(unit), SAMPLER]));
        let both = ShaderStages::VERTEX_FRAGMENT;
        Self {
            stages: [vertex, fragment_with_depth.as_ref().unwrap_or(fragment)].map(|stage| module(device, stage)),
            layouts: [layout(device, both, [(binding::UNIFORMS, uniforms)]), layout(device, both, units)],
            variants: FxHashMap::default(),
        }
    }
}

/// The program's attributes that come from each vertex, and from each instance. One that models lack reads `uv`.
fn inputs(interface: &Interface, of_vertex: &[(&'static str, usize, usize)]) -> [Vec<wgpu::VertexAttribute>; 2] {
    let mut inputs = [Vec::new(), Vec::new()];
    for (name, first, ty) in interface.attributes.iter().filter_map(|it| Some((&*it.name, it.location?, it.ty))) {
        let find = |layout: &[(&'static str, usize, usize)], name| layout.iter().copied().find(|it| it.0 == name);
        let of_instance = find(&INSTANCE_LAYOUT, name);
        let (_, start, width) = of_instance.or(find(of_vertex, name)).unwrap_or(VERTEX_LAYOUT[2]);
        let columns = attributes(&Layout { location: first, columns: ty.columns, width, stride: 0, instanced: false });
        let offset = (start * size_of::<f32>()) as u64;
        inputs[usize::from(of_instance.is_some())]
            .extend(columns.into_iter().map(|it| wgpu::VertexAttribute { offset, ..it }));
    }
    inputs
}

fn compile(
    device: &wgpu::Device,
    interface: &Interface,
    [vertex, fragment]: &[ShaderModule; 2],
    layouts: &[BindGroupLayout; 2],
    Variant { state, form, format, samples }: Variant,
) -> RenderPipeline {
    let (vertex_layout, floats) =
        if form == Form::Blocks { (&BLOCK_LAYOUT[..], BLOCK_FLOATS) } else { (&VERTEX_LAYOUT[..], VERTEX_FLOATS) };
    let ([of_vertex, of_instance], is_lines) = (inputs(interface, vertex_layout), form == Form::Lines);
    let buffer = |bytes: usize, step_mode, attributes| {
        Some(wgpu::VertexBufferLayout { array_stride: bytes as u64, step_mode, attributes })
    };
    let layout =
        wgpu::PipelineLayoutDescriptor { bind_group_layouts: &layouts.each_ref().map(Some), ..Default::default() };
    let blend = Blend { mode: for_straight_alpha(state.blend), ..Blend::NORMAL };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("material"),
        layout: Some(&device.create_pipeline_layout(&layout)),
        vertex: wgpu::VertexState {
            module: vertex,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[
                buffer(floats * size_of::<f32>(), wgpu::VertexStepMode::Vertex, &of_vertex),
                buffer(size_of::<Instance>(), wgpu::VertexStepMode::Instance, &of_instance),
            ],
        },
        primitive: wgpu::PrimitiveState {
            topology: if is_lines { wgpu::PrimitiveTopology::LineList } else { wgpu::PrimitiveTopology::TriangleList },
            // Craft's clockwise, once the vertex stage has negated y.
            front_face: wgpu::FrontFace::Ccw,
            cull_mode: state.culling.map(|side| if side == Side::Front { wgpu::Face::Front } else { wgpu::Face::Back }),
            ..Default::default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(state.writes_depth),
            depth_compare: Some(match state.tests_depth {
                true => wgpu::CompareFunction::LessEqual,
                false => wgpu::CompareFunction::Always,
            }),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module: fragment,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(state::color_target(format, blend))],
        }),
        multiview_mask: None,
        cache: None,
    })
}
