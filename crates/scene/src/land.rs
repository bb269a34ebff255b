//! The terrain of a landblock as layered triangles.

use crate::layers;
use crate::library::Library;
use arwic_dat::{HeightTable, LandBlock, Region, TerrainTextures};
use arwic_render::{LandPatch, LandTextures, LandVertex};
use arwic_terrain::{Corners, Diagonal};
use arwic_wire::{LANDCELL_SIZE, LandblockId};
use glam::{Vec2, Vec3};

/// What ground looks like when its texture cannot be read.
const BARE: [u8; 4] = [120, 124, 104, 255];
/// Cells along a landblock's side.
const CELLS: i32 = 8;

/// The Region's ground textures, on the device.
pub(crate) struct Grounds {
    heights: HeightTable,
    records: TerrainTextures,
    textures: LandTextures,
    /// For each of the Region's grounds, its image's number. Many share one.
    images: Vec<u8>,
}

impl Grounds {
    pub(crate) fn load(library: &Library) -> Self {
        let region: Region = library.dats.load(Region::ID).unwrap_or_default();
        let records = region.textures;
        let mut distinct: Vec<_> = records.grounds.iter().map(|ground| ground.texture).collect();
        distinct.sort();
        distinct.dedup();
        let images = records
            .grounds
            .iter()
            .map(|ground| distinct.partition_point(|&id| id < ground.texture) as u8)
            .collect();
        let mut pictures: Vec<_> =
            distinct.iter().take(256).map(|&id| library.ground_image(id, BARE)).collect();
        if pictures.is_empty() {
            pictures.push(arwic_render::RgbaImage::from_pixel(1, 1, BARE.into()));
        }
        let masks = records.corner_masks.iter().chain(&records.side_masks).chain(&records.road_masks);
        let masks = masks.take(256).map(|mask| library.ground_image(mask.texture, [255; 4])).collect();
        Self {
            heights: region.land.heights,
            textures: LandTextures::new(&library.gpu, pictures, masks),
            images,
            records,
        }
    }

    /// A terrain type's image, and how often it repeats across a cell.
    fn image(&self, terrain_type: u32) -> (u8, f32) {
        let grounds = &self.records.grounds;
        let number = grounds.iter().position(|ground| ground.terrain_type == terrain_type).unwrap_or(0);
        grounds.get(number).map_or((0, 1.0), |ground| (self.images[number], ground.tiling.max(1) as f32))
    }
}

/// The terrain of a landblock, if the DATs have it.
pub(crate) fn load(library: &Library, id: LandblockId) -> Option<LandPatch> {
    let read = |id| library.dats.report(library.dats.find::<LandBlock>(LandBlock::id(id))).flatten();
    let block = read(id)?;
    let grounds = library.grounds();
    // The neighbours' heights give both sides of a border the same normals.
    let [west, east, south, north] =
        [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dy)| read(id.offset(dx, dy)?));
    let height = |x: i32, y: i32| {
        let (other, at) = match (x, y) {
            (..0, _) => (west.as_ref(), (x + CELLS, y)),
            (9.., _) => (east.as_ref(), (x - CELLS, y)),
            (_, ..0) => (south.as_ref(), (x, y + CELLS)),
            (_, 9..) => (north.as_ref(), (x, y - CELLS)),
            _ => (None, (x, y)),
        };
        let (from, (x, y)) =
            other.map_or((&block, (x.clamp(0, CELLS), y.clamp(0, CELLS))), |other| (other, at));
        grounds.heights.get(from.heights[x as usize][y as usize])
    };
    let (mut base, mut masked) = (Vec::new(), Vec::new());
    for (x, y) in (0..CELLS).flat_map(|x| (0..CELLS).map(move |y| (x, y))) {
        let words = [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(dx, dy)| block.terrain[(x + dx) as usize][(y + dy) as usize]);
        let diagonal =
            Diagonal::hashed((i32::from(id.x()) * CELLS + x) as u32, (i32::from(id.y()) * CELLS + y) as u32);
        // A corner's steps east and south of the north-west one are also its U and V.
        let corners = diagonal.triangles(Corners::from_fn(|east, south| [east as u8, south as u8]));
        let vertex = |terrain_type: u32, [u, v]: [u8; 2]| {
            let (x, y) = (x + i32::from(u), y + 1 - i32::from(v));
            let position = Vec3::new(x as f32 * LANDCELL_SIZE, y as f32 * LANDCELL_SIZE, height(x, y));
            let normal = Vec3::new(
                height(x - 1, y) - height(x + 1, y),
                height(x, y - 1) - height(x, y + 1),
                2.0 * LANDCELL_SIZE,
            );
            let (image, tiling) = grounds.image(terrain_type);
            let water =
                words.iter().any(|word| word.is_water() && u32::from(word.terrain_type()) == terrain_type);
            LandVertex::new(
                position,
                normal.normalize_or(Vec3::Z),
                image,
                Vec2::new(u.into(), v.into()) * tiling,
                water,
            )
        };
        let (base_type, layers) = layers::of_cell(&grounds.records, words);
        base.extend(corners.as_flattened().iter().map(|&uv| vertex(base_type, uv)));
        for layer in layers {
            let turned = |uv| (0..layer.turns).fold(uv, |[u, v]: [u8; 2], _| [1 - v, u]);
            let corners = corners.as_flattened().iter();
            masked.extend(
                corners.map(|&uv| vertex(layer.terrain_type, uv).masked(layer.mask as u8, turned(uv))),
            );
        }
    }
    Some(LandPatch::new(&library.gpu, &grounds.textures, &base, &masked))
}
