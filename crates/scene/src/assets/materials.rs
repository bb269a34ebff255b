//! From Surface records to materials and textures.

use super::cache::Cache;
use super::placeholder;
use super::records::Records;
use arwic_dat::{Detail, Image, Palette, PixelFormat, RenderSurface, Surface};
use arwic_render::{Blend, Colour, Dxt, Flow, Gpu, Material, RgbaImage, Texture, TextureBuilder, Wrap};
use arwic_wire::{DataId, ObjDesc, SubPalette};
use glam::Vec2;

/// The colours of an indexed image: a base palette, and the ranges of other palettes that are copied onto it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
struct PaletteSpec {
    base: DataId,
    sub_palettes: Vec<SubPalette>,
}

/// What an ObjDesc and a default script change about the surfaces of one part.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Overrides {
    /// Pairs of SurfaceTextures, old and new.
    texture_swaps: Vec<(DataId, DataId)>,
    dye: Option<PaletteSpec>,
    texture_velocity: Flow,
}

impl Overrides {
    pub(super) fn for_part(obj_desc: &ObjDesc, part: usize, texture_velocity: Vec2) -> Self {
        let swaps = obj_desc.texture_swaps.iter().filter(|swap| usize::from(swap.part) == part);
        let dye = PaletteSpec { base: obj_desc.base_palette, sub_palettes: obj_desc.sub_palettes.clone() };
        Self {
            texture_swaps: swaps.map(|swap| (swap.old, swap.new)).collect(),
            dye: Some(dye).filter(|dye| !dye.sub_palettes.is_empty()),
            texture_velocity: texture_velocity.into(),
        }
    }

    pub(super) fn texture_velocity(&self) -> Flow {
        self.texture_velocity
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct TextureKey {
    surface_texture: DataId,
    is_clip_map: bool,
    is_alpha_tested: bool,
    /// Given only once the image is known to be indexed, so that other images are shared whatever the palette.
    palette: Option<PaletteSpec>,
}

#[derive(Clone)]
enum CachedTexture {
    Ready(Texture),
    /// The image is indexed, and names this palette as its own. Ask again with a palette in the key.
    NeedsPalette(DataId),
    Missing,
}

/// A Surface as the renderer needs it: a material, and what goes into each vertex.
pub(super) struct SurfaceMaterial {
    pub(super) material: Material,
    pub(super) colour: Colour,
    pub(super) luminosity: f32,
}

pub(super) fn rgba_image(image: Image) -> Option<RgbaImage> {
    RgbaImage::from_raw(image.width, image.height, image.rgba)
}

/// An indexed image's own palette, or else the one that its Surface names.
fn base_palette(own: DataId, surface: &Surface) -> DataId {
    if own.0 == 0 { surface.palette } else { own }
}

/// Makes materials, and keeps the textures that they share.
pub(super) struct Materials {
    gpu: Gpu,
    records: Records,
    textures: Cache<TextureKey, CachedTexture>,
}

impl Materials {
    pub(super) fn new(gpu: &Gpu, records: Records) -> Self {
        Self { gpu: gpu.clone(), records, textures: Cache::default() }
    }

    /// The overrides that apply to a part whose nearest degrade level has these surfaces.
    ///
    /// In the game a dye is for whole parts: those whose first indexed image, before any swap, has the dye's base
    /// palette. It would turn a part that was painted for another palette into noise.
    pub(super) fn fit_dye(&self, overrides: &Overrides, surfaces: impl FnOnce() -> Vec<DataId>) -> Overrides {
        if self.records.rules().dyes_each_image() {
            return overrides.clone();
        }
        let own_palette = |id| {
            let surface = self.records.load::<Surface>(id).filter(Surface::is_textured)?;
            let (_, image) = self.records.dats().texture(surface.texture, Detail::Highest).ok()?;
            image.format.is_indexed().then(|| base_palette(image.palette, &surface))
        };
        let dye = overrides
            .dye
            .clone()
            .filter(|dye| dye.base.0 != 0 && surfaces().into_iter().find_map(own_palette) == Some(dye.base));
        Overrides { dye, ..overrides.clone() }
    }

    /// The material of a Surface. If that or its texture cannot be read, it has the placeholder's colour.
    pub(super) fn get(&self, surface: DataId, overrides: &Overrides, wrap: Wrap) -> SurfaceMaterial {
        let missing =
            SurfaceMaterial { material: Material::default(), colour: placeholder::COLOUR, luminosity: 0.0 };
        let Some(surface) = self.records.load::<Surface>(surface) else { return missing };
        let opacity = if surface.translucency > 0.0 { 1.0 - surface.translucency } else { 1.0 };
        let blend = if surface.has(Surface::ADDITIVE) {
            Blend::Additive
        } else if opacity == 1.0 && surface.has(Surface::CLIP_MAP) {
            Blend::Clip
        } else if opacity < 1.0 || surface.has(Surface::ALPHA | Surface::INVERSE_ALPHA) {
            Blend::Alpha
        } else {
            Blend::Opaque
        };
        let (texture, [red, green, blue, alpha]) = if surface.is_textured() {
            let Some(texture) = self.swapped_texture(&surface, blend, overrides) else { return missing };
            (Some((texture, wrap)), [255; 4])
        } else {
            (None, surface.colour.rgba())
        };
        let alpha = if surface.has(Surface::ALPHA) { alpha } else { 255 };
        let colour = [red, green, blue, (f32::from(alpha) * opacity) as u8];
        SurfaceMaterial { material: Material { texture, blend }, colour, luminosity: surface.luminosity }
    }

    /// The last swap wins, and one that names an unknown texture is skipped.
    fn swapped_texture(&self, surface: &Surface, blend: Blend, overrides: &Overrides) -> Option<Texture> {
        let swaps = overrides.texture_swaps.iter().rev().filter(|(old, _)| *old == surface.texture);
        swaps
            .map(|(_, new)| *new)
            .chain([surface.texture])
            .find_map(|id| self.texture(id, surface, blend, overrides.dye.as_ref()))
    }

    fn texture(
        &self,
        surface_texture: DataId,
        surface: &Surface,
        blend: Blend,
        dye: Option<&PaletteSpec>,
    ) -> Option<Texture> {
        let is_clip_map = surface.has(Surface::CLIP_MAP);
        let is_alpha_tested = blend == Blend::Clip;
        let cached = |palette| {
            self.textures.get(TextureKey { surface_texture, is_clip_map, is_alpha_tested, palette }, |key| {
                self.load_texture(key)
            })
        };
        let mut found = cached(None);
        if let CachedTexture::NeedsPalette(own) = found {
            let base = base_palette(own, surface);
            let palette = match dye {
                Some(dye) if !self.records.rules().dyes_each_image() => dye.clone(),
                Some(dye) if dye.base == base || dye.base.0 == 0 => PaletteSpec { base, ..dye.clone() },
                _ => PaletteSpec { base, sub_palettes: Vec::new() },
            };
            found = cached(Some(palette));
        }
        if let CachedTexture::Ready(texture) = found { Some(texture) } else { None }
    }

    fn load_texture(&self, key: &TextureKey) -> CachedTexture {
        let dats = self.records.dats();
        let Some((id, stored)) = dats.report(dats.texture(key.surface_texture, Detail::Highest)) else {
            return CachedTexture::Missing;
        };
        if stored.format.is_indexed() && key.palette.is_none() {
            return CachedTexture::NeedsPalette(stored.palette);
        }
        let palette = key.palette.as_ref().and_then(|spec| self.load_palette(spec));
        let image =
            dats.report(dats.pixels(id, &stored, palette.as_ref(), key.is_clip_map)).and_then(rgba_image);
        image.map_or(CachedTexture::Missing, |image| CachedTexture::Ready(self.upload(image, &stored, key)))
    }

    fn upload(&self, mut image: RgbaImage, stored: &RenderSurface, key: &TextureKey) -> Texture {
        let rules = self.records.rules();
        let mut dxt = match stored.format {
            PixelFormat::Dxt1 => Some(Dxt::Dxt1),
            PixelFormat::Dxt3 => Some(Dxt::Dxt3),
            PixelFormat::Dxt5 => Some(Dxt::Dxt5),
            _ => None,
        };
        if dxt.is_some() && key.is_clip_map && rules.black_is_a_hole() {
            for pixel in image.pixels_mut().filter(|pixel| pixel.0[..3] == [0; 3]) {
                pixel[3] = 0;
            }
            // The stored blocks lack these holes.
            dxt = None;
        }
        let mut builder = TextureBuilder::new(image);
        if key.is_alpha_tested {
            builder = builder.alpha_test(rules.alpha_test(stored.format));
        }
        if let Some(dxt) = dxt {
            builder = builder.compressed(dxt, &stored.data);
        }
        builder.build(&self.gpu)
    }

    fn load_palette(&self, spec: &PaletteSpec) -> Option<Palette> {
        let mut palette: Palette = self.records.load(spec.base)?;
        for sub_palette in &spec.sub_palettes {
            if let Some(source) = self.records.load(sub_palette.palette) {
                palette.copy_range(&source, sub_palette.colours());
            }
        }
        Some(palette)
    }

    pub(super) fn evict_unused(&self) {
        self.textures
            .evict_unused(|cached| matches!(cached, CachedTexture::Ready(texture) if texture.is_shared()));
    }
}
