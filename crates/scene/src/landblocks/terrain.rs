//! The terrain of a landblock as a mesh: each cell's base texture, and then its masked layers.

use super::blending;
use crate::assets::Assets;
use arwic_dat::LandBlock;
use arwic_render::{LandPatch, LandVertex};
use arwic_terrain::{Corners, Diagonal};
use arwic_wire::{LANDCELL_SIZE, LandblockId};
use glam::{Vec2, Vec3};

/// Cells along a landblock's side.
const CELLS: i32 = 8;
/// Terrain is drawn this many metres under its height, as in the game, so that floors at ground level cover it.
const SINK: f32 = 0.01;

/// The terrain of a landblock, if the DATs have it.
pub(super) fn load(assets: &Assets, id: LandblockId) -> Option<LandPatch> {
    let dats = assets.records().dats();
    let read = |id| dats.report(dats.find::<LandBlock>(LandBlock::id(id))).flatten();
    let block = read(id)?;
    let atlas = assets.terrain_atlas();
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
        atlas.heights().get(from.heights[x as usize][y as usize])
    };
    let mut base = Vec::new();
    let mut masked = Vec::new();
    for (x, y) in (0..CELLS).flat_map(|x| (0..CELLS).map(move |y| (x, y))) {
        let words = [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(dx, dy)| block.terrain[(x + dx) as usize][(y + dy) as usize]);
        let diagonal =
            Diagonal::hashed((i32::from(id.x()) * CELLS + x) as u32, (i32::from(id.y()) * CELLS + y) as u32);
        // Each corner is given by its offset east and south from the north-west one, which is also its UV.
        let corners = diagonal.triangles(Corners::from_fn(|east, south| [east as u8, south as u8]));
        let vertex = |terrain_type: u32, [u, v]: [u8; 2]| {
            let (x, y) = (x + i32::from(u), y + 1 - i32::from(v));
            let position = Vec3::new(x as f32 * LANDCELL_SIZE, y as f32 * LANDCELL_SIZE, height(x, y) - SINK);
            let normal = Vec3::new(
                height(x - 1, y) - height(x + 1, y),
                height(x, y - 1) - height(x, y + 1),
                2.0 * LANDCELL_SIZE,
            );
            let (image, tiling) = atlas.layer_and_tiling(terrain_type);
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
        let (base_type, layers) = blending::cell_layers(atlas.records(), words);
        base.extend(corners.as_flattened().iter().map(|&uv| vertex(base_type, uv)));
        for layer in layers {
            let turned = |uv| (0..layer.turns).fold(uv, |[u, v]: [u8; 2], _| [1 - v, u]);
            let corners = corners.as_flattened().iter();
            masked.extend(
                corners.map(|&uv| vertex(layer.terrain_type, uv).masked(layer.mask as u8, turned(uv))),
            );
        }
    }
    Some(LandPatch::new(assets.gpu(), atlas.textures(), &base, &masked))
}
