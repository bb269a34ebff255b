//! Icons and sprites from the DATs, as textures for the panels.

use super::icon::{self, Icon};
use arwic_dat::Dats;
use arwic_wire::DataId;
use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

/// The most textures that are kept. A server can combine an icon's layers without end.
const MAX_TEXTURES: usize = 4096;

/// The images of one set of DATs, each decoded once.
pub(crate) struct Sprites {
    dats: Arc<Dats>,
    has_outlines: bool,
    textures: RefCell<HashMap<Sprite, Option<TextureHandle>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sprite {
    Icon(Icon),
    Tile(DataId),
}

impl Sprites {
    /// Replaces `sprites` when the DATs change, since a server's own world uses the same ids for other images.
    ///
    /// It also starts afresh when it holds too many.
    pub(crate) fn sync(sprites: &mut Option<Self>, dats: Option<&Arc<Dats>>) {
        sprites.take_if(|sprites| sprites.textures.get_mut().len() > MAX_TEXTURES);
        if sprites.as_ref().map(|sprites| Arc::as_ptr(&sprites.dats)) != dats.map(Arc::as_ptr) {
            *sprites = dats.map(|dats| Self {
                dats: dats.clone(),
                has_outlines: icon::has_outlines(dats),
                textures: RefCell::default(),
            });
        }
    }

    pub(crate) fn dats(&self) -> &Arc<Dats> {
        &self.dats
    }

    /// Whether icons show an item's magic as the retail client's do.
    pub(crate) fn has_outlines(&self) -> bool {
        self.has_outlines
    }

    /// Stretches an icon over `rect`, and returns whether the DATs have it.
    pub(crate) fn stretch(&self, painter: &Painter, icon: Icon, rect: Rect, tint: Color32) -> bool {
        let Some(texture) = self.texture(painter, Sprite::Icon(icon)) else { return false };
        painter.image(texture.id(), rect, Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)), tint);
        true
    }

    /// Repeats the image over `rect`, at `scale` points to a pixel.
    pub(crate) fn tile(&self, painter: &Painter, id: DataId, rect: Rect, scale: f32) {
        if let Some(texture) = self.texture(painter, Sprite::Tile(id)) {
            let repeats = Rect::from_min_size(Pos2::ZERO, rect.size() / (texture.resolution_vec2() * scale));
            painter.image(texture.id(), rect, repeats, Color32::WHITE);
        }
    }

    fn texture(&self, painter: &Painter, sprite: Sprite) -> Option<TextureHandle> {
        let load = || {
            let (image, options) = match sprite {
                Sprite::Icon(icon) => (icon.compose(&self.dats)?, TextureOptions::LINEAR),
                Sprite::Tile(id) => (self.dats.report(self.dats.image(id))?, TextureOptions::LINEAR_REPEAT),
            };
            let size = [image.width as usize, image.height as usize];
            let largest = painter.ctx().input(|input| input.max_texture_side);
            size.iter().all(|side| (1..=largest).contains(side)).then(|| {
                painter.ctx().load_texture(
                    "sprite",
                    ColorImage::from_rgba_unmultiplied(size, &image.rgba),
                    options,
                )
            })
        };
        self.textures.borrow_mut().entry(sprite).or_insert_with(load).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_many_textures_are_dropped() {
        let dats = Arc::new(Dats::default());
        let painter = egui::Context::default().debug_painter();
        let mut sprites = None;
        let mut most = 0;
        for id in 1..2 * MAX_TEXTURES as u32 {
            Sprites::sync(&mut sprites, Some(&dats));
            let sprites = sprites.as_ref().unwrap();
            most = most.max(sprites.textures.borrow().len());
            sprites.texture(&painter, Sprite::Tile(DataId(id)));
        }
        assert_eq!(most, MAX_TEXTURES);
    }
}
