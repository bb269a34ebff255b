//! Shows a texture that the renderer has drawn.
//!
//! It has a shader of its own: on a software renderer, egui's shader would cost more than drawing the world.

use egui::{PaintCallbackInfo, Painter, Rect};
use egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState};
use wgpu::{BindGroup, BindGroupEntry, BindingResource, FilterMode, RenderPipeline, Sampler, TextureView};

/// Paints the renderer's picture into an egui frame.
#[derive(Default)]
pub struct Viewport(Option<Resources>);

struct Resources {
    pipeline: RenderPipeline,
    nearest: Sampler,
    linear: Sampler,
}

struct PaintPicture(RenderPipeline, BindGroup);

impl Viewport {
    /// Paints `picture`, an `Rgba8Unorm` view of gamma-encoded colours, over `rect`.
    pub fn paint(&mut self, gpu: &RenderState, picture: &TextureView, painter: &Painter, rect: Rect) {
        let resources = self.0.get_or_insert_with(|| Resources::new(gpu));
        let is_same_size =
            (rect.width() * painter.pixels_per_point()).round() as u32 == picture.texture().width();
        let sampler = if is_same_size { &resources.nearest } else { &resources.linear };
        let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &resources.pipeline.get_bind_group_layout(0),
            entries: &[
                BindGroupEntry { binding: 0, resource: BindingResource::TextureView(picture) },
                BindGroupEntry { binding: 1, resource: BindingResource::Sampler(sampler) },
            ],
        });
        painter.add(Callback::new_paint_callback(rect, PaintPicture(resources.pipeline.clone(), bindings)));
    }
}

impl Resources {
    fn new(RenderState { device, target_format, .. }: &RenderState) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("viewport.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("viewport"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(if target_format.is_srgb() { "decode" } else { "copy" }),
                compilation_options: Default::default(),
                targets: &[Some((*target_format).into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let sampler = |filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        };
        Self { pipeline, nearest: sampler(FilterMode::Nearest), linear: sampler(FilterMode::Linear) }
    }
}

impl CallbackTrait for PaintPicture {
    fn paint(&self, _: PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, _: &CallbackResources) {
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &self.1, &[]);
        pass.draw(0..3, 0..1);
    }
}
