//! What a caller asks of a scene, and what it reports back.

use crate::Mark;
use arwic_client::Session;
use arwic_render::{Camera, Gpu};
use arwic_terrain::Map;
use arwic_wire::{LandblockId, ObjectId};
use arwic_world::{Pack, Place};
use glam::{DVec3, UVec2};
use std::time::Duration;

/// The largest radius that is streamed, in landblocks.
const MAX_RADIUS: u8 = 16;

/// What a picture is of.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// A session's place and objects.
    Session(&'a Session),
    /// A place with no server.
    Place(&'a Place),
    /// A map with all its objects, as its author sees it.
    Map {
        /// The map. Changed chunks are found by their stamps.
        map: &'a Map,
        /// Its models.
        pack: &'a Pack,
        /// What to show on it.
        marks: &'a [Mark],
    },
}

/// How one picture is taken.
#[derive(Debug, Clone, Copy)]
pub struct Shot {
    /// From where.
    pub camera: Camera,
    /// In pixels, at most 8192 each way.
    pub size: UVec2,
    /// Any running clock. It moves animations, water and clouds.
    pub seconds: f64,
    /// The object to brighten.
    pub hover: Option<ObjectId>,
    /// Where to ring the ground, as the end of a walk.
    pub destination: Option<DVec3>,
    /// Whether an authored map shows the edges of its tiles.
    pub grid: bool,
    /// Whether an authored map shows what stands on it.
    pub objects: bool,
    /// A point of the ground to keep in sight, as a player is: roofs over it go, and what hides it fades.
    pub unhidden: Option<DVec3>,
    /// The landblock to load around, in place of the player's or the camera's.
    pub landblock: Option<LandblockId>,
}

impl Shot {
    /// A plain picture at time 0.
    pub fn new(camera: Camera, size: UVec2) -> Self {
        Self {
            camera,
            size,
            seconds: 0.0,
            hover: None,
            destination: None,
            grid: false,
            objects: true,
            unhidden: None,
            landblock: None,
        }
    }
}

/// How much is drawn, and how well.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Settings {
    /// How many landblocks each way have scenery and buildings.
    pub detail_radius: u8,
    /// How many have terrain, up to 16.
    pub terrain_radius: u8,
    /// Four samples a pixel. Off by default where the processor draws.
    pub antialias: bool,
    /// Whether buildings and scenery cast the sun's shadows.
    pub shadows: bool,
    /// The time of day, from 0 to 24.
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

    /// The radii of detail and of terrain, within their limits.
    pub(crate) fn radii(&self) -> (u8, u8) {
        let terrain = self.terrain_radius.max(self.detail_radius).min(MAX_RADIUS);
        (self.detail_radius.min(terrain), terrain)
    }
}

/// What the last picture held and cost.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls, without those for shadows.
    pub draw_calls: usize,
    /// Triangles sent to the device.
    pub triangles: usize,
    /// Instances of meshes, and pieces of terrain.
    pub instances: usize,
    /// Landblocks loaded.
    pub landblocks: usize,
    /// Trees, bushes and rocks that grow on them.
    pub scenery: usize,
    /// Objects placed outdoors on them, or on the nearby chunks of a map.
    pub statics: usize,
    /// Buildings on them.
    pub buildings: usize,
    /// Rooms loaded.
    pub interiors: usize,
    /// Objects placed in those rooms.
    pub furniture: usize,
    /// Rooms that the camera sees.
    pub rooms_seen: usize,
    /// The session's objects that stand nearby.
    pub objects: usize,
    /// Chunks of a map that were meshed for this picture.
    pub meshed: usize,
    /// Things that the picture lacks because they are still loading: 0 once it is whole.
    pub loading: usize,
    /// Time spent on asking for, taking in and letting go of parts of the world.
    pub streaming: Duration,
    /// Time spent before the driver was called, streaming included.
    pub preparing: Duration,
}
