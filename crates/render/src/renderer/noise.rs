//! The two noise textures that the shaders make authored ground, water and clouds from. Both tile without a seam.

use image::{Rgba, RgbaImage};
use std::sync::OnceLock;

const SIDE: u32 = 256;

/// The [`detail_noise`] and the [`broad_noise`], made once for the whole process.
pub(super) fn images() -> &'static [RgbaImage; 2] {
    static IMAGES: OnceLock<[RgbaImage; 2]> = OnceLock::new();
    IMAGES.get_or_init(|| [detail_noise(), broad_noise()])
}

/// A random number from 0 to 1 for each point of a grid that wraps around.
struct Lattice {
    columns: usize,
    rows: usize,
    values: Vec<f32>,
}

impl Lattice {
    fn new(columns: usize, rows: usize, seed: u32) -> Self {
        let value = |n: u32| {
            let mixed = (n.wrapping_add(seed << 20)).wrapping_mul(0x9E37_79B1);
            let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x85EB_CA6B);
            let mixed = (mixed ^ (mixed >> 13)).wrapping_mul(0xC2B2_AE35);
            (mixed >> 16) as f32 / 65535.0
        };
        Self { columns, rows, values: (0..(columns * rows) as u32).map(value).collect() }
    }

    fn at(&self, x: usize, y: usize) -> f32 {
        self.values[y % self.rows * self.columns + x % self.columns]
    }

    /// Smooth noise from -0.5 to 0.5, at fractions of the image.
    fn smooth(&self, u: f32, v: f32) -> f32 {
        let (u, v) = (u * self.columns as f32, v * self.rows as f32);
        let (x, y) = (u as usize, v as usize);
        let (s, t) = (u - x as f32, v - y as f32);
        let (s, t) = (s * s * (3.0 - 2.0 * s), t * t * (3.0 - 2.0 * t));
        let upper = self.at(x, y) * (1.0 - s) + self.at(x + 1, y) * s;
        let lower = self.at(x, y + 1) * (1.0 - s) + self.at(x + 1, y + 1) * s;
        upper * (1.0 - t) + lower * t - 0.5
    }

    /// Worley noise that looks like stones, one for each grid point. Returns the distance to the nearest stone's edge,
    /// that stone's shade, and its slope.
    fn stones(&self, u: f32, v: f32) -> (f32, f32, f32) {
        let (u, v) = ((u + 2.0) * self.columns as f32, (v + 2.0) * self.rows as f32);
        let mut first = 9.0;
        let mut second = 9.0;
        let mut shade = 0.0;
        let mut slope = 0.0;
        for n in 0..9 {
            let (x, y) = (u as usize + n % 3 - 1, v as usize + n / 3 - 1);
            let own = self.at(x, y);
            let (dx, dy) = (x as f32 + own - u, y as f32 + own * 251.0 % 1.0 - v);
            let distance = dx * dx + dy * dy;
            if distance < first {
                second = first;
                first = distance;
                shade = own * 61.0 % 1.0 - 0.5;
                slope = dx - dy;
            } else if distance < second {
                second = distance;
            }
        }
        (second.sqrt() - first.sqrt(), shade, slope)
    }
}

fn paint(side: u32, texel: impl Fn(f32, f32) -> [f32; 4]) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        let [r, g, b, a] = texel(x as f32 / side as f32, y as f32 / side as f32);
        let byte = |value: f32| (128.0 + value * 255.0) as u8;
        // Alpha is never 0, because mipmapping would leave such a texel out.
        Rgba([byte(r), byte(g), byte(b), byte(a).max(1)])
    })
}

/// Close-up grain in four channels: grass, earth, gravel and rock.
fn detail_noise() -> RgbaImage {
    let [blades, speckle, tufts, lumps, pebbles, slabs] =
        [(128, 64), (128, 128), (40, 40), (12, 12), (26, 26), (4, 6)]
            .map(|(x, y)| Lattice::new(x, y, (x + y) as u32));
    paint(SIDE, |u, v| {
        let fine = speckle.smooth(u, v);
        let tuft = tufts.smooth(u, v);
        let lump = lumps.smooth(u, v);
        let (edge, shade, slope) = pebbles.stones(u, v);
        let pebble = (edge * 5.0).min(1.0);
        let (crack, slab, tilt) = slabs.stones(u + 0.04 * lump + 0.012 * tuft, v - 0.04 * lump);
        let grit = if shade > 0.41 { pebble * (0.16 - 0.3 * slope) } else { 0.0 };
        [
            0.5 * blades.smooth(u + 0.02 * tuft + 1.0, v) + 0.3 * tuft + 0.2 * lump + 0.2 * fine,
            0.3 * fine + 0.2 * tuft + 0.2 * lump + grit,
            if shade > -0.2 {
                pebble * (0.22 + 0.35 * shade - 0.25 * slope) - 0.16
            } else {
                0.3 * fine - 0.08
            },
            0.26 * (crack * 9.0).min(1.0) - 0.23 + 0.24 * slab - 0.12 * tilt
                + 0.16 * tuft
                + 0.14 * fine
                + 0.15 * lump,
        ]
    })
}

/// Broad noise in four channels: two that roughen borders, one for patches of colour, one for clouds.
fn broad_noise() -> RgbaImage {
    let octaves = [4, 8, 16, 32, 64].map(|side| Lattice::new(side, side, side as u32));
    paint(SIDE / 2, |u, v| {
        let [a, b, c, d, e] = octaves.each_ref().map(|lattice| lattice.smooth(u, v));
        let across = |octave: usize| octaves[octave].smooth(v + 0.37, u + 0.61);
        [
            0.55 * d + 0.45 * e,
            0.55 * across(3) + 0.45 * across(4),
            0.45 * across(0) + 0.35 * across(1) + 0.2 * c + 0.1 * d,
            0.55 * a + 0.3 * b + 0.16 * across(2) + 0.08 * d + 0.04 * e,
        ]
    })
}
