//! Runs a window's frames with no display.

use crate::window::WindowError;
use crate::{gpu_setup, theme};
use egui::epaint::ClippedShape;
use egui::{Context, RawInput, Rect, Ui, vec2};
use egui_wgpu::{RenderState, RendererOptions, ScreenDescriptor};
use std::time::Instant;

/// A themed context and a GPU, with a texture in place of a window.
pub struct Offscreen {
    context: Context,
    gpu: RenderState,
    size: [u32; 2],
    start: Instant,
    shapes: Vec<ClippedShape>,
}

impl Offscreen {
    /// Finds a GPU to draw frames of `size` pixels with.
    pub fn new(size: [u32; 2]) -> Result<Self, WindowError> {
        let config = gpu_setup::configuration();
        let options = RendererOptions { dithering: false, ..Default::default() };
        let instance = pollster::block_on(config.wgpu_setup.new_instance());
        let gpu = pollster::block_on(RenderState::create(&config, &instance, None, options));
        let gpu = gpu.map_err(eframe::Error::Wgpu)?;
        let context = Context::default();
        theme::apply(&context);
        context.all_styles_mut(|style| style.animation_time = 0.0);
        Ok(Self { context, gpu, size, start: Instant::now(), shapes: Vec::new() })
    }

    /// The egui context.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The device that frames are drawn on.
    pub fn gpu(&self) -> &RenderState {
        &self.gpu
    }

    /// Lays out one frame. Only the last before [`Self::draw`] is drawn.
    pub fn frame(&mut self, contents: impl FnMut(&mut Ui)) {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(
                egui::Pos2::ZERO,
                vec2(self.size[0] as f32, self.size[1] as f32),
            )),
            time: Some(self.start.elapsed().as_secs_f64()),
            ..Default::default()
        };
        let mut output = self.context.run_ui(input, contents);
        let mut renderer = self.gpu.renderer.write();
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas {
                renderer.update_texture(&self.gpu.device, &self.gpu.queue, id, &delta);
            }
        }
        for id in output.textures_delta.free.drain() {
            renderer.free_texture(&id);
        }
        self.shapes = output.shapes;
    }

    /// Draws the last frame into a new RGBA texture, which can be copied from.
    pub fn draw(&mut self) -> wgpu::Texture {
        let RenderState { device, queue, renderer, target_format, .. } = &self.gpu;
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("offscreen frame"),
            size: wgpu::Extent3d { width: self.size[0], height: self.size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: *target_format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let screen =
            ScreenDescriptor { size_in_pixels: self.size, pixels_per_point: self.context.pixels_per_point() };
        let meshes = self.context.tessellate(std::mem::take(&mut self.shapes), screen.pixels_per_point);
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut renderer = renderer.write();
        let uploads = renderer.update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let target = wgpu::RenderPassColorAttachment {
            view: &texture.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            },
        };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
        renderer.render(&mut encoder.begin_render_pass(&pass).forget_lifetime(), &meshes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        texture
    }
}
