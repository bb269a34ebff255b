//! From a record's triangles and Surfaces to a mesh with materials.

use super::{Library, placeholder};
use arwic_dat::{Detail, Image, Palette, Surface, Triangle};
use arwic_render::{Blend, Colour, Flow, Material, Mesh, MeshBuilder, RgbaImage, Texture, Vertex, Wrap};
use arwic_wire::{DataId, ObjDesc, SubPalette};
use glam::Vec2;

/// The colours of indexed images: a palette, and the ranges copied onto it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
struct Dye {
    base: DataId,
    ranges: Vec<SubPalette>,
}

/// What an ObjDesc and a script change on one part.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Paint {
    /// SurfaceTextures, old and new.
    swaps: Vec<(DataId, DataId)>,
    dye: Dye,
    flow: Flow,
}

impl Paint {
    pub(super) fn of(looks: &ObjDesc, part: usize, flow: Vec2) -> Self {
        let swaps = looks.texture_swaps.iter().filter(|swap| usize::from(swap.part) == part);
        Self {
            swaps: swaps.map(|swap| (swap.old, swap.new)).collect(),
            dye: Dye { base: looks.base_palette, ranges: looks.sub_palettes.clone() },
            flow: flow.into(),
        }
    }
}

/// A SurfaceTexture, whether it is a clip map, and its colours once it is known to be indexed.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct PictureKey(DataId, bool, Option<Dye>);

#[derive(Clone)]
pub(super) enum Picture {
    Ready(Texture),
    /// It has this palette of its own, and is asked for again with its colours. So other images are shared by all dyes.
    Indexed(DataId),
    Missing,
}

impl Picture {
    pub(super) fn is_shared(&self) -> bool {
        matches!(self, Self::Ready(texture) if texture.is_shared())
    }
}

/// A Surface, ready for the vertices that use it.
struct Finish {
    material: Material,
    colour: Colour,
    glow: f32,
}

fn rgba(image: Image) -> Option<RgbaImage> {
    RgbaImage::from_raw(image.width, image.height, image.rgba)
}

impl Library {
    pub(super) fn mesh(
        &self,
        triangles: impl Iterator<Item = Triangle>,
        surfaces: &[DataId],
        paint: &Paint,
    ) -> Option<Mesh> {
        let mut triangles: Vec<_> = triangles.collect();
        triangles.sort_by_key(|triangle| triangle.surface);
        let mut builder = MeshBuilder::default();
        for group in triangles.chunk_by(|a, b| a.surface == b.surface) {
            // An image that is used once across is clamped, or its far edge would show as a line.
            let within = |uv: Vec2| uv.min_element() >= -0.001 && uv.max_element() <= 1.001;
            let once = paint.flow == Flow::default()
                && group.iter().flat_map(|triangle| &triangle.corners).all(|corner| within(corner.uv));
            let surface = surfaces.get(group[0].surface).and_then(|&id| self.record(id));
            let finish = self.finish(surface, paint, if once { Wrap::Clamp } else { Wrap::Repeat });
            for triangle in group.iter().filter(|_| finish.colour[3] > 0) {
                let [a, b, c] = triangle.corners.each_ref().map(|corner| corner.position);
                let flat = (b - a).cross(c - a).normalize_or_zero();
                let corners = triangle.corners.each_ref().map(|corner| {
                    let uv = if finish.material.texture.is_some() { corner.uv } else { Vec2::ZERO };
                    Vertex::new(
                        corner.position,
                        corner.normal.normalize_or(flat),
                        uv,
                        finish.colour,
                        finish.glow,
                    )
                    .flowing(paint.flow)
                });
                builder.polygon(&finish.material, &corners);
            }
        }
        builder.build(&self.gpu)
    }

    fn finish(&self, surface: Option<Surface>, paint: &Paint, wrap: Wrap) -> Finish {
        let missing = Finish { material: Material::default(), colour: placeholder::COLOUR, glow: 0.0 };
        let Some(surface) = surface else { return missing };
        let opacity = if surface.translucency > 0.0 { 1.0 - surface.translucency } else { 1.0 };
        let blend = match () {
            () if surface.has(Surface::ADDITIVE) => Blend::Additive,
            () if opacity == 1.0 && surface.has(Surface::CLIP_MAP) => Blend::Clip,
            () if opacity < 1.0 || surface.has(Surface::ALPHA | Surface::INVERSE_ALPHA) => Blend::Alpha,
            () => Blend::Opaque,
        };
        let (texture, [red, green, blue, alpha]) = if surface.is_textured() {
            let Some(texture) = self.texture(&surface, paint) else { return missing };
            (Some((texture, wrap)), [255; 4])
        } else {
            (None, surface.colour.rgba())
        };
        let alpha = if surface.has(Surface::ALPHA) { alpha } else { 255 };
        let colour = [red, green, blue, (f32::from(alpha) * opacity) as u8];
        Finish { material: Material { texture, blend }, colour, glow: surface.luminosity }
    }

    fn texture(&self, surface: &Surface, paint: &Paint) -> Option<Texture> {
        let clip = surface.has(Surface::CLIP_MAP);

        let load = |id: DataId| {
            let picture = |dye| self.pictures.get(PictureKey(id, clip, dye), |key| self.picture(key));
            let found = match picture(None) {
                Picture::Indexed(own) => {
                    let base = if own.0 == 0 { surface.palette } else { own };
                    // A costume that was painted in another palette would turn to noise in its wearer's.
                    let is_dyed = paint.dye.base == base || paint.dye.base.0 == 0;
                    picture(Some(Dye {
                        base,
                        ranges: if is_dyed { paint.dye.ranges.clone() } else { Vec::new() },
                    }))
                }
                direct => direct,
            };
            if let Picture::Ready(texture) = found { Some(texture) } else { None }
        };
        // The last swap wins, and one that names an unknown texture is skipped.
        let swapped =
            paint.swaps.iter().rev().filter(|(old, _)| *old == surface.texture).map(|(_, new)| *new);
        swapped.chain([surface.texture]).find_map(load)
    }

    fn picture(&self, PictureKey(texture, clip, dye): &PictureKey) -> Picture {
        let Some((id, stored)) = self.dats.report(self.dats.texture(*texture, Detail::Highest)) else {
            return Picture::Missing;
        };
        if stored.format.is_indexed() && dye.is_none() {
            return Picture::Indexed(stored.palette);
        }
        let palette = dye.as_ref().and_then(|dye| self.palette(dye));
        let image = self.dats.report(self.dats.pixels(id, &stored, palette.as_ref(), *clip)).and_then(rgba);
        image.map_or(Picture::Missing, |image| Picture::Ready(Texture::new(&self.gpu, image)))
    }

    fn palette(&self, dye: &Dye) -> Option<Palette> {
        let mut palette: Palette = self.record(dye.base)?;
        for range in &dye.ranges {
            if let Some(source) = self.record(range.palette) {
                palette.copy_range(&source, range.colours());
            }
        }
        Some(palette)
    }

    /// The pixels of a ground texture or mask, or one pixel of `otherwise`.
    pub(crate) fn ground_image(&self, texture: DataId, otherwise: Colour) -> RgbaImage {
        let pixels = |(id, stored)| self.dats.pixels(id, &stored, None, false);
        let image =
            self.dats.report(self.dats.texture(texture, Detail::Lowest).and_then(pixels)).and_then(rgba);
        let mut image = image.unwrap_or_else(|| RgbaImage::from_pixel(1, 1, otherwise.into()));
        // Ground has no holes, whatever its format's alpha holds.
        image.pixels_mut().for_each(|pixel| pixel[3] = 255);
        image
    }
}
