//! The textures of the sky. Those that cover it run round the horizon in `u`, and from the zenith down in `v`.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use super::noise::tiled;
use super::{fractal, hash_noise, noise, smoothstep};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SkyTexture {
    /// Blue overhead, and clear at the horizon, where the fog's colour shows.
    Blue,
    Clouds,
    /// Cloud with no gap in it.
    Overcast,
    Sun,
    Moon,
    Rain,
}

impl SkyTexture {
    /// The angle over the horizon, in radians, at a `v`. Most of the image goes to the low sky, which is most seen.
    pub(crate) fn elevation(v: f32) -> f32 {
        let up = (1.0 - v).clamp(0.0, 1.0);
        FRAC_PI_2 * up * (0.25 + 0.75 * up * up)
    }

    pub(super) fn size(self) -> (u32, u32) {
        match self {
            Self::Blue => (2, 64),
            Self::Clouds => (512, 128),
            Self::Overcast | Self::Rain => (256, 64),
            Self::Sun | Self::Moon => (64, 64),
        }
    }

    pub(super) fn at(self, u: f32, v: f32) -> [u8; 4] {
        let (up, level) = Self::elevation(v).sin_cos();
        // The point of a level layer of cloud that is seen this way.
        let overhead = Vec2::from_angle(TAU * u) * level / (up + 0.22) + 8.0;
        let from_middle = 2.0 * (u - 0.5).hypot(v - 0.5);
        match self {
            Self::Blue => pixel([0.22, 0.46, 0.84], 1.0, 1.0 - (1.0 - up).powi(4)),
            Self::Clouds => {
                let density =
                    |at: Vec2| 0.86 * fractal(at.x, at.y, 0.8, 31) + 0.14 * noise(at.x, at.y, 0.11, 33);
                let cover = smoothstep(0.55, 0.66, density(overhead)) * smoothstep(0.02, 0.16, up);
                // A cloud's top is lit, and its base, which is nearer the horizon, is in shade.
                let shade = smoothstep(0.52, 0.8, density((overhead - 8.0) * 0.95 + 8.0));
                pixel([1.0, 0.99, 1.0], if cover > 0.0 { 1.0 - 0.24 * shade } else { 1.0 }, 0.95 * cover)
            }
            Self::Overcast => {
                let folds = fractal(overhead.x, overhead.y, 0.7, 35);
                pixel([0.96, 0.98, 1.0], 0.5 + 0.42 * folds, smoothstep(0.02, 0.25, up))
            }
            Self::Sun => {
                let disc = smoothstep(0.17, 0.13, from_middle);
                let halo = 0.7 * (1.0 - from_middle).max(0.0).powi(3);
                pixel([1.0, 0.88 + 0.11 * disc, 0.6 + 0.3 * disc], 1.0, disc.max(halo))
            }
            Self::Moon => {
                let disc = smoothstep(0.5, 0.46, from_middle);
                let seas = disc * smoothstep(0.45, 0.7, tiled(u, v, 9, 9, 37));
                pixel(
                    [0.92, 0.95, 1.0],
                    1.0 - 0.22 * seas,
                    disc.max(0.6 * (1.0 - from_middle).max(0.0).powi(2)),
                )
            }
            Self::Rain => {
                let column = (u * self.size().0 as f32) as i32;
                let along =
                    (v + hash_noise(column, 0, 39)).fract() / (0.1 + 0.14 * hash_noise(column, 1, 39));
                let has_streak = along < 1.0 && hash_noise(column, 2, 39) < 0.45;
                pixel([0.88, 0.92, 1.0], 1.0, if has_streak { 0.5 * along } else { 0.0 })
            }
        }
    }
}

fn pixel([red, green, blue]: [f32; 3], brightness: f32, alpha: f32) -> [u8; 4] {
    [red * brightness, green * brightness, blue * brightness, alpha].map(|channel| (channel * 255.0) as u8)
}
