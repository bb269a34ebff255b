//! The ground of one landblock.

use arwic_dat::{Dats, LandBlock, Region, TerrainWord, VertexGrid};
use arwic_terrain::{Corners, Diagonal};
use arwic_wire::{LANDCELL_SIZE, LandblockId};
use glam::{Vec2, Vec3};

/// Cells along a landblock's side.
pub(super) const CELLS: usize = 8;
/// Metres from a road's middle to its edge.
const ROAD_WIDTH: f32 = 5.0;

/// 9 × 9 vertices, counted east and north. Metres are from the landblock's south-west corner.
#[derive(Debug, Clone, PartialEq)]
pub struct Terrain {
    id: LandblockId,
    heights: VertexGrid<f32>,
    words: VertexGrid<TerrainWord>,
}

impl Terrain {
    /// Reads only the terrain of a landblock, or returns `None` if the DATs lack it.
    pub fn load(dats: &Dats, id: LandblockId) -> arwic_dat::Result<Option<Self>> {
        let Some(record) = dats.find(LandBlock::id(id))? else { return Ok(None) };
        Ok(Some(Self::new(id, &record, &dats.get(Region::ID)?)))
    }

    /// The terrain of a record, whose heights are looked up in the Region's table.
    pub fn new(id: LandblockId, record: &LandBlock, region: &Region) -> Self {
        let heights = record.heights.map(|column| column.map(|byte| region.land.heights.get(byte)));
        Self { id, heights, words: record.terrain }
    }

    /// The terrain type, road and scenery of a vertex.
    pub fn word(&self, x: usize, y: usize) -> TerrainWord {
        self.words[x][y]
    }

    /// The diagonal of a cell, each index from 0 to 7.
    pub fn diagonal(&self, x: usize, y: usize) -> Diagonal {
        let (gx, gy) = self.global_index(x, y);
        Diagonal::hashed(gx, gy)
    }

    /// The height of the triangles at a point.
    pub fn height(&self, x: f32, y: f32) -> f32 {
        let (column, row, within) = cell_at(Vec2::new(x, y));
        let heights = Corners::from_fn(|east, south| self.corner(column, row, east, south).z);
        self.diagonal(column, row).height(heights, within.x / LANDCELL_SIZE, 1.0 - within.y / LANDCELL_SIZE)
    }

    /// The upward unit normal of the triangle at a point.
    pub fn normal(&self, x: f32, y: f32) -> Vec3 {
        let point = Vec2::new(x, y);
        let (column, row, _) = cell_at(point);
        let corners = Corners::from_fn(|east, south| self.corner(column, row, east, south));
        // Seen from above, the two triangles are mirror images, so a point is in the one whose centroid is nearer.
        let distance = |[a, b, c]: [Vec3; 3]| ((a + b + c) / 3.0).truncate().distance_squared(point);
        let [first, second] = self.diagonal(column, row).triangles(corners);
        let [a, b, c] = if distance(first) <= distance(second) { first } else { second };
        (c - a).cross(b - a).normalize_or(Vec3::Z)
    }

    fn corner(&self, column: usize, row: usize, east: i32, south: i32) -> Vec3 {
        let (x, y) = (column + east as usize, row + 1 - south as usize);
        Vec3::new(x as f32 * LANDCELL_SIZE, y as f32 * LANDCELL_SIZE, self.heights[x][y])
    }

    /// A cell or vertex, counted from the world's south-west corner.
    pub(super) fn global_index(&self, x: usize, y: usize) -> (u32, u32) {
        let global = |block: u8, index: usize| (usize::from(block) * CELLS + index) as u32;
        (global(self.id.x(), x), global(self.id.y(), y))
    }

    /// How far feet sink into water at a point, at right angles to the ground. The figures are ACE's.
    pub(crate) fn water_depth(&self, point: Vec2) -> f32 {
        let (column, row, within) = cell_at(point);
        let is_wet = |east: bool, north: bool| {
            self.words[column + usize::from(east)][row + usize::from(north)].is_water()
        };
        match [is_wet(false, false), is_wet(true, false), is_wet(false, true), is_wet(true, true)] {
            [false, false, false, false] => 0.0,
            [true, true, true, true] => 0.9,
            _ if is_wet(within.x >= LANDCELL_SIZE / 2.0, within.y >= LANDCELL_SIZE / 2.0) => 0.45,
            _ => 0.1,
        }
    }

    pub(crate) fn is_sea(&self) -> bool {
        self.words.as_flattened().iter().all(|word| word.is_water())
    }

    /// Whether a road covers a point.
    pub fn is_on_road(&self, point: Vec2) -> bool {
        let (column, row, within) = cell_at(point);
        // For each corner with a road, how far the point is from it along each axis.
        let corner = |(east, north): (usize, usize)| {
            let offset = (within - Vec2::new(east as f32, north as f32) * LANDCELL_SIZE).abs();
            (self.words[column + east][row + north].road() != 0).then_some(offset)
        };
        let road_corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(corner);
        let along_edge = |edge: usize| {
            road_corners[edge]
                .zip(road_corners[(edge + 1) % 4])
                .is_some_and(|(offset, _)| offset[1 - edge % 2] < ROAD_WIDTH)
        };
        match road_corners {
            [Some(_), Some(_), Some(_), Some(_)] => true,
            [Some(offset), None, Some(_), None] | [None, Some(offset), None, Some(_)] => {
                (offset.x - offset.y).abs() < ROAD_WIDTH
            }
            _ => {
                (0..4).any(along_edge)
                    || road_corners.iter().flatten().any(|offset| offset.x + offset.y < ROAD_WIDTH)
            }
        }
    }
}

/// The column and row of the cell at a point, and the metres from that cell's south-west corner.
pub(super) fn cell_at(point: Vec2) -> (usize, usize, Vec2) {
    let [column, row] = point.to_array().map(|metres| ((metres / LANDCELL_SIZE) as usize).min(CELLS - 1));
    (column, row, point - Vec2::new(column as f32, row as f32) * LANDCELL_SIZE)
}
