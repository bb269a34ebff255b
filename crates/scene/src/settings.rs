//! The quality settings.

use arwic_render::Gpu;

/// The largest radius that is streamed, in landblocks.
const MAX_RADIUS: u8 = 16;

/// How much is drawn, and how well.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Settings {
    /// How many landblocks each way have scenery and buildings.
    pub detail_radius: u8,
    /// How many have terrain, up to 16.
    pub terrain_radius: u8,
    /// Four samples a pixel. Off by default on a software renderer.
    pub antialias: bool,
    /// Whether buildings and scenery cast the sun's shadows. Inside a building they always do.
    pub shadows: bool,
    /// The time of day, from 0 to 24, where no server's clock sets it.
    pub hour: f32,
    /// Whether a picture waits until all that it shows is loaded.
    pub wait: bool,
}

impl Settings {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            detail_radius: 4,
            terrain_radius: 8,
            antialias: !gpu.is_software(),
            shadows: true,
            hour: 15.0,
            wait: false,
        }
    }

    pub(crate) fn radii(&self) -> Radii {
        let terrain = self.terrain_radius.max(self.detail_radius).min(MAX_RADIUS);
        Radii { detail: self.detail_radius.min(terrain), terrain }
    }
}

/// How many landblocks each way are loaded, within the limits.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Radii {
    /// With their scenery and buildings.
    pub(crate) detail: u8,
    /// With their terrain. It is never less than `detail`.
    pub(crate) terrain: u8,
}

impl Radii {
    /// With the server's objects.
    pub(crate) fn objects(self) -> u8 {
        self.detail.clamp(1, 2)
    }
}
