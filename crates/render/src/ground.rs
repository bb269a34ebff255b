//! Authored terrain: one vertex a grid point, each with its signed distance to every kind of ground.

use crate::mesh::packed;
use crate::{Bounds, Gpu};
use arwic_terrain::{CHUNK, ChunkId, Corners, Diagonal, Map, Point, Rect, Terrain, Tile};
use glam::Vec3;

/// Vertices along a patch's side. The last row and column are the first of the next patch.
const SIDE: i32 = CHUNK + 1;
/// Distances are exact up to this many tiles, so a patch reads this far into its neighbours.
const MARGIN: i32 = 4;
const WINDOW: usize = (SIDE + 2 * MARGIN) as usize;
/// Distances are stored in these steps to the tile.
const STEPS: i32 = 32;
const FAR: i32 = MARGIN * STEPS;
/// How open to the sky level ground is.
const OPEN: f32 = 0.88;

/// One grid point of a patch.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct GroundVertex {
    /// Metres east and north of the chunk's north-west point, and metres up.
    pub position: Vec3,
    /// The texture coordinate: the point's x and y on the map.
    pub point: [u16; 2],
    /// The normal, and how open to the sky the point is: less in hollows.
    pub normal_and_openness: [i8; 4],
    /// For each [`Terrain`], how far inside it the point lies, in 32nds of a tile: negative outside.
    pub distances: [i8; 8],
}

impl GroundVertex {
    /// The side of [`of_sea`](Self::of_sea)'s square in tiles. The water's pattern repeats in it.
    pub const SEA_SIDE: i32 = 3 * CHUNK;

    /// The vertices of a square of deep water at Z 0.
    pub fn of_sea() -> Vec<Self> {
        let mut distances = [(STEPS / 2 - FAR) as i8; 8];
        distances[Terrain::Water as usize] *= -1;
        let vertex = |point: Point| {
            let point = [point.x, point.y].map(|n| (n * Self::SEA_SIDE / CHUNK) as u16);
            let position = Vec3::new(point[0].into(), -f32::from(point[1]), 0.0);
            Self { position, point, normal_and_openness: packed(Vec3::Z, OPEN), distances }
        };
        Rect::spanning(Point::new(0, 0), Point::new(CHUNK, CHUNK)).points().map(vertex).collect()
    }

    /// The points that a chunk's vertices depend on.
    pub fn sources(id: ChunkId) -> Rect {
        Rect { min: id.origin(), max: id.origin().offset(CHUNK, CHUNK) }.grown(MARGIN)
    }

    /// The vertices of one chunk, row by row from the north, unless the chunk is not loaded.
    ///
    /// A chunk on the map's edge repeats its last row or column, so that all patches share their triangles.
    pub fn of_chunk(map: &Map, id: ChunkId) -> Option<Vec<Self>> {
        map.chunk(id)?;
        let (origin, own, bounds) = (id.origin(), map.chunk_rect(id), map.bounds());
        let window = Self::sources(id);
        let read = |point: Point| map.tile(bounds.clamp(point)).or_else(|| map.tile(own.clamp(point)));
        let tiles: Vec<Tile> = window.points().map(read).collect::<Option<_>>()?;
        let fields = Terrain::ALL.map(|terrain| signed_distances(&tiles, terrain));
        let vertex = |point: Point| {
            let point = bounds.clamp(point);
            let at = (point.y - window.min.y) as usize * WINDOW + (point.x - window.min.x) as usize;
            let z = |at: usize| tiles[at].z.metres();
            // Sobel's weights hide the terraces that whole heights make of a gentle slope.
            let slope = |along: usize, across: usize| {
                let step = |at: usize| z(at + along) - z(at - along);
                (step(at - across) + 2.0 * step(at) + step(at + across)) / 8.0
            };
            let normal = Vec3::new(-slope(1, WINDOW), slope(WINDOW, 1), 1.0).normalize();
            let around = (z(at - 3) + z(at + 3) + z(at - 3 * WINDOW) + z(at + 3 * WINDOW)) / 4.0;
            let mut distances = [0; 8];
            for (distance, field) in distances.iter_mut().zip(&fields) {
                *distance = field[at];
            }
            Self {
                position: Vec3::new((point.x - origin.x) as f32, (origin.y - point.y) as f32, z(at)),
                point: [point.x as u16, point.y as u16],
                normal_and_openness: packed(normal, (OPEN + 0.22 * (z(at) - around)).clamp(0.6, 1.0)),
                distances,
            }
        };
        Some(window.grown(-MARGIN).points().map(vertex).collect())
    }
}

/// How far inside `terrain` each tile of the window lies. The border runs halfway between tiles.
fn signed_distances(tiles: &[Tile], terrain: Terrain) -> Vec<i8> {
    let inside: Vec<bool> = tiles.iter().map(|tile| tile.terrain == terrain).collect();
    let signed = |inside: bool, distance: i32| (if inside { distance } else { -distance }) as i8;
    if inside.iter().all(|&each| each == inside[0]) {
        return vec![signed(inside[0], FAR - STEPS / 2); tiles.len()];
    }
    // Two sweeps of a chamfer mask find the distance to the nearest tile on the other side of the border.
    let mut nearest = vec![FAR; tiles.len()];
    let mut sweep = |at: usize, direction: isize| {
        let (x, y) = ((at % WINDOW) as isize, (at / WINDOW) as isize);
        for (dx, dy, cost) in
            [(1, 0, STEPS), (0, 1, STEPS), (1, 1, STEPS * 45 / 32), (-1, 1, STEPS * 45 / 32)]
        {
            let (x, y) = ((x - dx * direction) as usize, (y - dy * direction) as usize);
            if x < WINDOW && y < WINDOW {
                let from = y * WINDOW + x;
                nearest[at] =
                    nearest[at].min(cost + if inside[from] == inside[at] { nearest[from] } else { 0 });
            }
        }
    };
    (0..tiles.len()).for_each(|at| sweep(at, 1));
    (0..tiles.len()).rev().for_each(|at| sweep(at, -1));
    // A tile on the border counts for less the more it juts out, which rounds off the grid's stair steps.
    let rounded = |at: usize| {
        if nearest[at] > STEPS || at <= WINDOW || at + WINDOW + 1 >= tiles.len() {
            return nearest[at] - STEPS / 2;
        }
        let row = |at: usize| (at - 1..=at + 1).map(|at| inside[at]);
        let alike =
            [at - WINDOW, at, at + WINDOW].into_iter().flat_map(row).filter(|&each| each == inside[at]);
        [9, 9, 9, 9, 7, 9, 16, 21, 25, 25][alike.count()]
    };
    (0..tiles.len()).map(|at| signed(inside[at], rounded(at))).collect()
}

/// How many of a patch's points are drawn. Its border always has all of them, so that neighbours meet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GroundDetail {
    /// Every point.
    Full,
    /// Every second point each way.
    Half,
    /// Every fourth point each way.
    Quarter,
}

impl GroundDetail {
    pub(crate) const ALL: [Self; 3] = [Self::Full, Self::Half, Self::Quarter];

    /// The triangles, as places in [`GroundVertex::of_chunk`]'s list, clockwise from above.
    pub fn triangles(self) -> Vec<[u16; 3]> {
        let step = 1 << self as i32;
        let number = |x: i32, y: i32| (y * SIDE + x) as u16;
        let on_border = |n: i32| n == 0 || n == CHUNK;
        let mut triangles = Vec::new();
        for cell in Rect::spanning(Point::new(0, 0), Point::new(CHUNK / step - 1, CHUNK / step - 1)).points()
        {
            let (x, y) = (cell.x * step, cell.y * step);
            if step == 1 || ![x, y, x + step, y + step].into_iter().any(on_border) {
                let corners = Corners::from_fn(|east, south| number(x + east * step, y + south * step));
                triangles.extend(Diagonal::MAP.triangles(corners));
                continue;
            }
            let centre = number(x + step / 2, y + step / 2);
            for (x, y, dx, dy) in
                [(x, y, 1, 0), (x + step, y, 0, 1), (x + step, y + step, -1, 0), (x, y + step, 0, -1)]
            {
                let stride = if on_border(if dx == 0 { x } else { y }) { 1 } else { step };
                let along = |n: i32| number(x + dx * n * stride, y + dy * n * stride);
                triangles.extend((0..step / stride).map(|n| [centre, along(n), along(n + 1)]));
            }
        }
        triangles
    }
}

/// One chunk of an authored map on the device.
#[derive(Debug, Clone)]
pub struct GroundPatch {
    pub(crate) vertices: wgpu::Buffer,
    /// Whether any water shows on it. Dry ground has a cheaper shader.
    pub(crate) wet: bool,
    bounds: Bounds,
}

impl GroundPatch {
    /// Uploads what [`GroundVertex::of_chunk`] gave.
    pub fn new(gpu: &Gpu, vertices: &[GroundVertex]) -> Self {
        Self {
            vertices: gpu.buffer(wgpu::BufferUsages::VERTEX, vertices),
            wet: vertices
                .iter()
                .any(|vertex| i32::from(vertex.distances[Terrain::Water as usize]) > -2 * STEPS),
            bounds: Bounds::around(vertices.iter().map(|vertex| vertex.position)),
        }
    }

    /// The box around it.
    pub fn bounds(&self) -> &Bounds {
        &self.bounds
    }
}
