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
    /// The distances at which the fog starts, and at which it would hide everything.
    pub(crate) fog: Vec2,
    /// Whether the renderer paints a sky of its own. If not, the sky is the fog's colour behind the list's sky meshes.
    pub(crate) paints_sky: bool,
}

/// The light that comes from straight above when lamps start to matter, and when they matter in full.
const LAMP_LIGHT: (f32, f32) = (0.7, 0.42);
/// The sines of the lowest and the highest angle from which shadows are cast.
const SHADOW_ELEVATIONS: (f32, f32) = (0.2, 0.99);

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
            fog: Vec2::new(0.0, visibility / 0.3),
            paints_sky: true,
        }
    }

    /// Light from the direction `sun` and from all round, under a sky that is made of
    /// [meshes](crate::DrawList::sky_mesh). It has no fog but the one that hides all beyond `visibility` metres.
    pub fn lit_by(sun: Vec3, sunlight: Vec3, ambient: Vec3, visibility: f32) -> Self {
        let sane =
            |light: Vec3| if light.is_finite() { light.clamp(Vec3::ZERO, Vec3::ONE) } else { Vec3::ZERO };
        let (sunlight, ambient) = (sane(sunlight), sane(ambient));
        let sun = sun.normalize_or(Vec3::Z);
        let brightness = (ambient + sunlight * sun.z.max(0.0)).dot(vec3(0.3, 0.6, 0.1));
        let up = sun.z.clamp(SHADOW_ELEVATIONS.0, SHADOW_ELEVATIONS.1);
        Self {
            sun: (sun.truncate().normalize_or(Vec2::NEG_Y) * (1.0 - up * up).sqrt()).extend(up),
            sunlight,
            skylight: ambient,
            zenith: ambient,
            horizon: ambient,
            darkness: ((LAMP_LIGHT.0 - brightness) / (LAMP_LIGHT.0 - LAMP_LIGHT.1)).clamp(0.0, 1.0),
            visibility,
            fog: Vec2::new(visibility, 2.0 * visibility),
            paints_sky: false,
        }
    }

    /// The same light in a fog of this colour, which thickens evenly from `start` metres to `end`.
    pub fn with_fog(self, colour: Vec3, start: f32, end: f32) -> Self {
        let fog = Some(Vec2::new(start, end)).filter(|fog| fog.is_finite()).unwrap_or(self.fog);
        Self { zenith: colour, horizon: colour, fog, ..self }
    }

    /// This atmosphere, `share` of the way to a thick fog that ends at `end` metres and has its own `ambient` light.
    pub fn engulfed(self, colour: Vec3, end: f32, ambient: Vec3, share: f32) -> Self {
        // A fog looks half way there when it is half as dense, and not when it reaches half as far.
        let density = self.fog.y.max(1.0).recip() * (1.0 - share) + end.recip() * share;
        Self {
            sunlight: self.sunlight * (1.0 - 0.7 * share),
            skylight: self.skylight.lerp(ambient, share),
            zenith: self.zenith.lerp(colour, share),
            horizon: self.horizon.lerp(colour, share),
            fog: Vec2::new(self.fog.x / self.fog.y.max(1.0) * (1.0 - share), 1.0) / density,
            paints_sky: self.paints_sky && share < 0.5,
            ..self
        }
    }

    /// The direction towards what casts the shadows, at unit length.
    pub fn sun(&self) -> Vec3 {
        self.sun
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
