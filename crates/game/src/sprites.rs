//! Icons and sprites from the DATs, as textures for the panels.

use crate::panels::strip_layout;
use arwic_dat::{Dats, Element};
use arwic_wire::DataId;
use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2};
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

/// The images of one set of DATs, each decoded once.
pub(crate) struct Sprites {
    dats: Arc<Dats>,
    /// The loot strip's frame.
    strip: OnceCell<Option<Element>>,
    textures: RefCell<HashMap<DataId, Option<TextureHandle>>>,
}

impl Sprites {
    /// Keeps `sprites` those of `dats`: a server's own world brings other images under the same ids.
    pub(crate) fn follow(sprites: &mut Option<Self>, dats: Option<&Arc<Dats>>) {
        if sprites.as_ref().map(|sprites| Arc::as_ptr(&sprites.dats)) != dats.map(Arc::as_ptr) {
            *sprites = dats.map(|dats| Self {
                dats: dats.clone(),
                strip: OnceCell::new(),
                textures: RefCell::default(),
            });
        }
    }

    pub(crate) fn strip(&self) -> Option<&Element> {
        self.strip.get_or_init(|| strip_layout::load(&self.dats)).as_ref()
    }

    /// Stretches the image over `rect`, and tells whether there is one.
    pub(crate) fn stretch(&self, painter: &Painter, id: DataId, rect: Rect, tint: Color32) -> bool {
        let Some(texture) = self.texture(painter, id) else { return false };
        painter.image(texture.id(), rect, Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)), tint);
        true
    }

    /// Repeats the image over `rect`, at `scale` points to a pixel.
    pub(crate) fn tile(&self, painter: &Painter, id: DataId, rect: Rect, scale: f32) {
        if let Some(texture) = self.texture(painter, id) {
            let repeats = Rect::from_min_size(Pos2::ZERO, rect.size() / (texture.resolution_vec2() * scale));
            painter.image(texture.id(), rect, repeats, Color32::WHITE);
        }
    }

    fn texture(&self, painter: &Painter, id: DataId) -> Option<TextureHandle> {
        let load = || {
            let image = self.dats.report(self.dats.image(id))?;
            let size = [image.width as usize, image.height as usize];
            let largest = painter.ctx().input(|input| input.max_texture_side);
            let options = TextureOptions::LINEAR_REPEAT;
            size.iter().all(|side| (1..=largest).contains(side)).then(|| {
                painter.ctx().load_texture(
                    id.to_string(),
                    ColorImage::from_rgba_unmultiplied(size, &image.rgba),
                    options,
                )
            })
        };
        (id.0 != 0).then(|| self.textures.borrow_mut().entry(id).or_insert_with(load).clone())?
    }
}
