//! The Region's terrain textures and blend masks, on the GPU.

use super::materials::rgba_image;
use arwic_dat::{Dats, Detail, HeightTable, Region, TerrainTextures};
use arwic_render::{Colour, Gpu, LandTextures, RgbaImage};
use arwic_wire::DataId;

/// The colour of terrain whose texture cannot be read.
const FALLBACK_COLOUR: Colour = [120, 124, 104, 255];
/// A vertex names its texture and its mask with one byte each.
const MAX_LAYERS: usize = 256;

/// What every landblock's terrain needs from the Region.
pub(crate) struct TerrainAtlas {
    heights: HeightTable,
    records: TerrainTextures,
    textures: LandTextures,
    /// For each terrain type in the Region's order, its layer of the texture array. Many share one.
    layers: Vec<u8>,
}

impl TerrainAtlas {
    pub(super) fn load(gpu: &Gpu, dats: &Dats) -> Self {
        let region: Region = dats.load(Region::ID).unwrap_or_default();
        let records = region.textures;
        let mut distinct: Vec<_> = records.grounds.iter().map(|ground| ground.texture).collect();
        distinct.sort();
        distinct.dedup();
        let layers = records
            .grounds
            .iter()
            .map(|ground| distinct.partition_point(|&id| id < ground.texture) as u8)
            .collect();
        let mut images: Vec<_> =
            distinct.iter().take(MAX_LAYERS).map(|&id| load_image(dats, id, FALLBACK_COLOUR)).collect();
        if images.is_empty() {
            images.push(RgbaImage::from_pixel(1, 1, FALLBACK_COLOUR.into()));
        }
        let masks = records.corner_masks.iter().chain(&records.side_masks).chain(&records.road_masks);
        let masks = masks.take(MAX_LAYERS).map(|mask| load_image(dats, mask.texture, [255; 4])).collect();
        Self {
            heights: region.land.heights,
            textures: LandTextures::new(gpu, images, masks),
            layers,
            records,
        }
    }

    pub(crate) fn heights(&self) -> &HeightTable {
        &self.heights
    }

    pub(crate) fn records(&self) -> &TerrainTextures {
        &self.records
    }

    pub(crate) fn textures(&self) -> &LandTextures {
        &self.textures
    }

    /// A terrain type's layer of the texture array, and how often it repeats across a cell.
    pub(crate) fn layer_and_tiling(&self, terrain_type: u32) -> (u8, f32) {
        let grounds = &self.records.grounds;
        let index = grounds.iter().position(|ground| ground.terrain_type == terrain_type).unwrap_or(0);
        grounds.get(index).map_or((0, 1.0), |ground| (self.layers[index], ground.tiling.max(1) as f32))
    }
}

/// The pixels of a terrain texture or mask, or one pixel of `fallback`.
fn load_image(dats: &Dats, texture: DataId, fallback: Colour) -> RgbaImage {
    let pixels =
        dats.texture(texture, Detail::Lowest).and_then(|(id, stored)| dats.pixels(id, &stored, None, false));
    let image = dats.report(pixels).and_then(rgba_image);
    let mut image = image.unwrap_or_else(|| RgbaImage::from_pixel(1, 1, fallback.into()));
    // Terrain is opaque, whatever the image's alpha channel holds.
    for pixel in image.pixels_mut() {
        pixel[3] = 255;
    }
    image
}
