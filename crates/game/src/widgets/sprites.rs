//! Icons and sprites from the DATs, as textures for the panels.

use arwic_dat::{Dats, Image, Role};
use arwic_wire::DataId;
use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

/// The images of one set of DATs, each decoded once.
pub(crate) struct Sprites {
    dats: Arc<Dats>,
    textures: RefCell<HashMap<(DataId, Purpose), Option<TextureHandle>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Purpose {
    Icon,
    Tile,
}

impl Sprites {
    /// Replaces `sprites` when the DATs change, since a server's own world uses the same ids for other images.
    pub(crate) fn sync(sprites: &mut Option<Self>, dats: Option<&Arc<Dats>>) {
        if sprites.as_ref().map(|sprites| Arc::as_ptr(&sprites.dats)) != dats.map(Arc::as_ptr) {
            *sprites = dats.map(|dats| Self { dats: dats.clone(), textures: RefCell::default() });
        }
    }

    pub(crate) fn dats(&self) -> &Arc<Dats> {
        &self.dats
    }

    /// Stretches an icon over `rect`, and returns whether the DATs have it.
    pub(crate) fn stretch(&self, painter: &Painter, id: DataId, rect: Rect, tint: Color32) -> bool {
        let Some(texture) = self.texture(painter, id, Purpose::Icon) else { return false };
        painter.image(texture.id(), rect, Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)), tint);
        true
    }

    /// Repeats the image over `rect`, at `scale` points to a pixel.
    pub(crate) fn tile(&self, painter: &Painter, id: DataId, rect: Rect, scale: f32) {
        if let Some(texture) = self.texture(painter, id, Purpose::Tile) {
            let repeats = Rect::from_min_size(Pos2::ZERO, rect.size() / (texture.resolution_vec2() * scale));
            painter.image(texture.id(), rect, repeats, Color32::WHITE);
        }
    }

    /// Decodes an image. Retail icons are stored with a pure white outline, which the retail client draws black.
    ///
    /// The icons of a server's own world, which is told apart by having no cell file, keep their white.
    fn pixels(&self, id: DataId, purpose: Purpose) -> Option<Image> {
        let mut image = self.dats.report(self.dats.image(id))?;
        if purpose == Purpose::Icon && self.dats.archive(Role::Cell).is_some() {
            for pixel in image.rgba.chunks_mut(4).filter(|pixel| *pixel == [255; 4]) {
                pixel[..3].fill(0);
            }
        }
        Some(image)
    }

    fn texture(&self, painter: &Painter, id: DataId, purpose: Purpose) -> Option<TextureHandle> {
        let load = || {
            let image = self.pixels(id, purpose)?;
            let size = [image.width as usize, image.height as usize];
            let largest = painter.ctx().input(|input| input.max_texture_side);
            let options = match purpose {
                Purpose::Icon => TextureOptions::LINEAR,
                Purpose::Tile => TextureOptions::LINEAR_REPEAT,
            };
            size.iter().all(|side| (1..=largest).contains(side)).then(|| {
                painter.ctx().load_texture(
                    id.to_string(),
                    ColorImage::from_rgba_unmultiplied(size, &image.rgba),
                    options,
                )
            })
        };
        (id.0 != 0).then(|| self.textures.borrow_mut().entry((id, purpose)).or_insert_with(load).clone())?
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arwic_dat::{Archive, ArchiveWriter, PixelFormat, RenderSurface};

    #[test]
    fn only_the_games_icons_lose_their_white_outline() {
        let id = DataId(0x0600_0001);
        let stored = [[255; 4], [255, 255, 254, 255]].concat();
        let format = PixelFormat::A8R8G8B8;
        let data = [[255; 4], [254, 255, 255, 255]].concat();
        let surface = RenderSurface { width: 2, height: 1, format, data, ..RenderSurface::default() };
        let pixels = |roles: &[Role], purpose| {
            let archive = |&role: &Role| {
                let mut writer = ArchiveWriter::new(role);
                if role == Role::Portal {
                    writer.insert(id, &surface);
                }
                Archive::from_bytes(role.file_name(), writer.finish()).unwrap()
            };
            let mut sprites = None;
            Sprites::sync(&mut sprites, Some(&Dats::from_archives(roles.iter().map(archive)).into()));
            sprites.unwrap().pixels(id, purpose).unwrap().rgba
        };
        assert_eq!(pixels(&[Role::Portal, Role::Cell], Purpose::Icon), [0, 0, 0, 255, 255, 255, 254, 255]);
        assert_eq!(pixels(&[Role::Portal, Role::Cell], Purpose::Tile), stored);
        assert_eq!(pixels(&[Role::Portal], Purpose::Icon), stored);
    }
}
