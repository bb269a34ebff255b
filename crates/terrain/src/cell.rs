//! The two triangles of a cell, for authored maps and for Asheron's Call's landblocks.
//!
//! Meshing, height queries and picking all ask [`Diagonal::triangles`], so they cannot disagree.

use glam::Vec3;

/// A value for each corner of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corners<T> {
    /// North-west: on a map (x, y), the top of the isometric diamond.
    pub nw: T,
    /// North-east: (x + 1, y), its right.
    pub ne: T,
    /// South-west: (x, y + 1), its left.
    pub sw: T,
    /// South-east: (x + 1, y + 1), its bottom.
    pub se: T,
}

impl<T> Corners<T> {
    /// Asks for each corner by its steps east and south of the north-west one, each 0 or 1.
    pub fn from_fn(mut corner: impl FnMut(i32, i32) -> T) -> Self {
        Self { nw: corner(0, 0), ne: corner(1, 0), sw: corner(0, 1), se: corner(1, 1) }
    }
}

/// Which two corners the edge across a cell joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagonal {
    /// South-west and north-east.
    SwNe,
    /// South-east and north-west.
    SeNw,
}

impl Diagonal {
    /// The diagonal of every cell of an authored map, as in ClassicUO: level on the isometric screen.
    pub const MAP: Self = Self::SwNe;

    /// The diagonal of a landblock's cell, counted in cells east and north of the world's south-west corner.
    pub fn hashed(gx: u32, gy: u32) -> Self {
        let hash = gx
            .wrapping_mul(gy)
            .wrapping_mul(0x0CCA_C033)
            .wrapping_sub(gx.wrapping_mul(0x421B_E3BD))
            .wrapping_add(gy.wrapping_mul(0x6C1A_C587))
            .wrapping_sub(0x519B_8F25);
        if hash >> 31 == 1 { Self::SwNe } else { Self::SeNw }
    }

    /// The cell's two triangles, the northern one first, each clockwise as seen from above.
    pub fn triangles<T: Copy>(self, Corners { nw, ne, sw, se }: Corners<T>) -> [[T; 3]; 2] {
        match self {
            Self::SwNe => [[nw, ne, sw], [ne, se, sw]],
            Self::SeNw => [[nw, ne, se], [nw, se, sw]],
        }
    }

    /// The height on the triangles at fractions of the cell east and south of its north-west corner.
    pub fn height(self, heights: Corners<f32>, east: f32, south: f32) -> f32 {
        let [northern, southern] = self.triangles(Corners {
            nw: Vec3::new(0.0, 0.0, heights.nw),
            ne: Vec3::new(1.0, 0.0, heights.ne),
            sw: Vec3::new(0.0, 1.0, heights.sw),
            se: Vec3::new(1.0, 1.0, heights.se),
        });
        let diagonal_south = if self == Self::SwNe { 1.0 - east } else { east };
        let [a, b, c] = if south <= diagonal_south { northern } else { southern };
        // Both triangles have a doubled area of 1, so the normal's z is 1.
        let normal = (b - a).cross(c - a);
        a.z - normal.x * (east - a.x) - normal.y * (south - a.y)
    }
}
