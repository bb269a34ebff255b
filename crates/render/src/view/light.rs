//! Sun, sky, fog and lamps.

use glam::{DVec3, Vec2, Vec3, vec3};

/// A point light.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lamp {
    /// Where it is, in the world.
    pub position: DVec3,
    /// Its colour, times its strength.
    pub colour: Vec3,
    /// The distance at which it has faded to nothing.
    pub reach: f32,
}

/// The sun, the sky and the fog of a picture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Atmosphere {
    /// The direction towards the sun, or at night the moon.
    pub(crate) sun: Vec3,
    pub(crate) sunlight: Vec3,
    pub(crate) skylight: Vec3,
    pub(crate) zenith: Vec3,
    pub(crate) horizon: Vec3,
    pub(crate) darkness: f32,
    pub(crate) visibility: f32,
}

/// Sunlight, skylight, the zenith and the horizon.
type SkyColours = [Vec3; 4];
const DAY: SkyColours =
    [vec3(0.80, 0.69, 0.48), vec3(0.56, 0.62, 0.76), vec3(0.22, 0.46, 0.84), vec3(0.78, 0.87, 0.94)];
const DUSK: SkyColours =
    [vec3(0.80, 0.48, 0.22), vec3(0.48, 0.46, 0.58), vec3(0.22, 0.30, 0.56), vec3(0.93, 0.70, 0.54)];
const NIGHT: SkyColours =
    [vec3(0.12, 0.15, 0.22), vec3(0.20, 0.24, 0.38), vec3(0.02, 0.03, 0.10), vec3(0.09, 0.12, 0.22)];

impl Atmosphere {
    /// The sky at an hour from 0 to 24, with fog that hides all beyond `visibility` metres.
    pub fn at(hour: f32, visibility: f32) -> Self {
        let (west, up) = ((hour - 12.0) / 24.0 * std::f32::consts::TAU).sin_cos();
        let (other, fraction) = if up >= 0.0 { (DAY, up / 0.45) } else { (NIGHT, -up / 0.2) };
        let [sunlight, skylight, zenith, horizon] =
            [0, 1, 2, 3].map(|i| DUSK[i].lerp(other[i], fraction.min(1.0)));
        Self {
            sun: vec3(-west, -0.42, 0.2 + 0.75 * up.abs()).normalize(),
            sunlight,
            skylight,
            zenith,
            horizon,
            darkness: ((0.25 - up) / 0.35).clamp(0.0, 1.0),
            visibility,
        }
    }

    /// How far east and north the shadow of something a metre high reaches.
    pub fn shadow(&self) -> Vec2 {
        -self.sun.truncate() / self.sun.z
    }

    /// From 0 by day to 1 at night: how much outdoor lamps matter.
    pub fn darkness(&self) -> f32 {
        self.darkness
    }
}
