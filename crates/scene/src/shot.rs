//! The camera, the size and the time of one picture.

use arwic_render::Camera;
use arwic_wire::{LandblockId, ObjectId};
use glam::{DVec3, UVec2};

/// How one picture is taken.
#[derive(Debug, Clone, Copy)]
pub struct Shot {
    /// The camera.
    pub camera: Camera,
    /// In pixels, at most 8192 each way.
    pub size: UVec2,
    /// The time on any running clock. It drives animations, water and clouds.
    pub seconds: f64,
    /// The object to brighten.
    pub hover: Option<ObjectId>,
    /// Where to draw a ring on the ground, to mark the end of a walk.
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
