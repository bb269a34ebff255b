//! Paints egui's meshes with the least shader that will do, for a software renderer.
//!
//! egui's own shader chooses between ways of filtering as it runs, and a software renderer pays for all of them in every
//! pixel. That made a few panels cost as much as the world behind them.

use egui::epaint::{ClippedShape, Primitive, Vertex};
use egui::mutex::RwLock;
use egui::{
    ClippedPrimitive, Context, FullOutput, Mesh, PaintCallbackInfo, Rect, Shape, TextureFilter, TextureId,
    TextureWrapMode, pos2,
};
use egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState, Renderer};
use std::sync::Arc;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindGroupEntry, BindingResource, BufferUsages, FilterMode};

/// Takes over the painting, unless there is a graphics card or the window encodes what is written to it.
pub(crate) fn install_if_software(context: &Context, gpu: &RenderState) {
    if gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu && !gpu.target_format.is_srgb() {
        context.add_plugin(PlainPainter(Arc::new(Resources::new(gpu))));
    }
}

struct PlainPainter(Arc<Resources>);

struct Resources {
    device: wgpu::Device,
    /// It holds the textures.
    renderer: Arc<RwLock<Renderer>>,
    pipeline: wgpu::RenderPipeline,
    nearest: wgpu::Sampler,
    linear: wgpu::Sampler,
}

struct PaintMesh {
    resources: Arc<Resources>,
    texture: TextureId,
    filter: TextureFilter,
    /// The vertices, and then the indices.
    buffers: [wgpu::Buffer; 2],
    index_count: u32,
}

impl egui::Plugin for PlainPainter {
    fn debug_name(&self) -> &'static str {
        "plain painter"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let window = context.viewport_rect();
        let primitives = context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let shape = match primitive {
                Primitive::Mesh(mesh) => match filter_of(context, mesh.texture_id) {
                    Some(filter) => self.callback(mesh, filter, window),
                    None => Shape::mesh(mesh),
                },
                Primitive::Callback(callback) => Shape::Callback(callback),
                Primitive::Clear(rect) => Shape::Clear(rect),
            };
            output.shapes.push(ClippedShape::new(clip_rect, shape));
        }
    }
}

/// How a texture is filtered, if it is egui's own and needs only a plain sampler. Any other is left to egui.
fn filter_of(context: &Context, id: TextureId) -> Option<TextureFilter> {
    let options = context.tex_manager().read().meta(id)?.options;
    let is_plain =
        options.wrap_mode == TextureWrapMode::ClampToEdge && options.magnification == options.minification;
    is_plain.then_some(options.magnification)
}

impl PlainPainter {
    fn callback(&self, mut mesh: Mesh, filter: TextureFilter, window: Rect) -> Shape {
        if mesh.indices.is_empty() {
            return Shape::Noop;
        }
        for vertex in &mut mesh.vertices {
            let share = (vertex.pos - window.min) / window.size();
            vertex.pos = pos2(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y);
        }
        let buffer = |usage: BufferUsages, contents: &[u8]| {
            self.0.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
        };
        let buffers = [
            buffer(BufferUsages::VERTEX, bytemuck::cast_slice(&mesh.vertices)),
            buffer(BufferUsages::INDEX, bytemuck::cast_slice(&mesh.indices)),
        ];
        let index_count = mesh.indices.len() as u32;
        let paint =
            PaintMesh { resources: self.0.clone(), texture: mesh.texture_id, filter, buffers, index_count };
        Shape::Callback(Callback::new_paint_callback(window, paint))
    }
}

impl Resources {
    fn new(RenderState { device, target_format, renderer, .. }: &RenderState) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("plain_painter.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("plain painter"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<Vertex>() as u64,
                    step_mode: wgpu::VertexStepMode::Vertex,
                    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
                })],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: *target_format,
                    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let [nearest, linear] = [FilterMode::Nearest, FilterMode::Linear].map(|filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        });
        Self { device: device.clone(), renderer: renderer.clone(), pipeline, nearest, linear }
    }
}

impl CallbackTrait for PaintMesh {
    fn paint(&self, _: PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, _: &CallbackResources) {
        let Resources { device, renderer, pipeline, nearest, linear } = &*self.resources;
        let texture = renderer.read().texture(&self.texture).and_then(|known| known.texture.clone());
        let Some(texture) = texture else { return };
        let view = texture.create_view(&Default::default());
        let sampler = if self.filter == TextureFilter::Nearest { nearest } else { linear };
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                BindGroupEntry { binding: 0, resource: BindingResource::TextureView(&view) },
                BindGroupEntry { binding: 1, resource: BindingResource::Sampler(sampler) },
            ],
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.set_vertex_buffer(0, self.buffers[0].slice(..));
        pass.set_index_buffer(self.buffers[1].slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.index_count, 0, 0..1);
    }
}
