//! The triangles of a chunk of authored terrain, at each level of detail.

use arwic_terrain::{CHUNK, Corners, Diagonal, Point, Rect};

/// Vertices along a patch's side. The last row and column are the first of the next patch.
pub(super) const SIDE: i32 = CHUNK + 1;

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

    /// The triangles, clockwise from above, as indices into the list of
    /// [`GroundVertex::of_chunk`](crate::GroundVertex::of_chunk).
    pub fn triangles(self) -> Vec<[u16; 3]> {
        let step = 1 << self as i32;
        let index = |x: i32, y: i32| (y * SIDE + x) as u16;
        let on_border = |n: i32| n == 0 || n == CHUNK;
        let mut triangles = Vec::new();
        for cell in Rect::spanning(Point::new(0, 0), Point::new(CHUNK / step - 1, CHUNK / step - 1)).points()
        {
            let (x, y) = (cell.x * step, cell.y * step);
            if step == 1 || ![x, y, x + step, y + step].into_iter().any(on_border) {
                let corners = Corners::from_fn(|east, south| index(x + east * step, y + south * step));
                triangles.extend(Diagonal::MAP.triangles(corners));
                continue;
            }
            // A coarse cell on the border is a fan around its centre, with every point of the border in it.
            let centre = index(x + step / 2, y + step / 2);
            for (x, y, dx, dy) in
                [(x, y, 1, 0), (x + step, y, 0, 1), (x + step, y + step, -1, 0), (x, y + step, 0, -1)]
            {
                let stride = if on_border(if dx == 0 { x } else { y }) { 1 } else { step };
                let along = |n: i32| index(x + dx * n * stride, y + dy * n * stride);
                triangles.extend((0..step / stride).map(|n| [centre, along(n), along(n + 1)]));
            }
        }
        triangles
    }
}
