//! Shows a texture that the renderer has drawn.

use egui::{Color32, Painter, Rect, TextureId, pos2};
use egui_wgpu::RenderState;
use wgpu::{FilterMode, TextureView};

/// The link between the renderer's picture and the toolkit's painter.
#[derive(Default)]
pub struct Viewport {
    shown: Option<(TextureView, TextureId)>,
}

impl Viewport {
    /// Paints `picture`, an `Rgba8Unorm` view of gamma-encoded colours, over `rect`.
    pub fn paint(&mut self, gpu: &RenderState, picture: &TextureView, painter: &Painter, rect: Rect) {
        let (device, mut renderer) = (&gpu.device, gpu.renderer.write());
        let id = match &self.shown {
            Some((view, id)) if view == picture => *id,
            Some((_, id)) => {
                renderer.update_egui_texture_from_wgpu_texture(device, picture, FilterMode::Linear, *id);
                *id
            }
            None => renderer.register_native_texture(device, picture, FilterMode::Linear),
        };
        self.shown = Some((picture.clone(), id));
        painter.image(id, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    }
}
