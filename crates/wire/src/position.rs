//! Where things are: X east, Y north, Z up, in metres.

use crate::primitives::stored_order;
use crate::{CellId, LandblockId, Wire};
use glam::{DVec3, Quat, Vec3};
use serde::{Serialize, Serializer};

/// The side of a landblock, in metres.
pub const LANDBLOCK_SIZE: f32 = 192.0;
/// The side of an outdoor cell, in metres.
pub const LANDCELL_SIZE: f32 = 24.0;

/// A point and a rotation. Unturned, a model faces north.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct Frame {
    /// The point.
    pub origin: Vec3,
    /// The rotation: W, X, Y, Z on the wire and in JSON.
    #[serde(serialize_with = "serialize_rotation")]
    pub rotation: Quat,
}

fn serialize_rotation<S: Serializer>(rotation: &Quat, serializer: S) -> Result<S::Ok, S::Error> {
    stored_order(*rotation).serialize(serializer)
}

impl Frame {
    /// A frame at `origin` that faces `heading` degrees clockwise from north.
    pub fn facing(origin: Vec3, heading: f32) -> Self {
        Self { origin, rotation: Quat::from_rotation_z(-heading.to_radians()) }
    }

    /// The rotation at unit length. One that is zero or not a number, as untrusted data can be, gives the identity.
    #[inline]
    pub fn unit_rotation(&self) -> Quat {
        glam::Vec4::from(self.rotation).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
    }

    /// Degrees clockwise from north, from 0 up to 360.
    pub fn heading(&self) -> f32 {
        let forward = self.unit_rotation() * Vec3::Y;
        forward.x.atan2(forward.y).to_degrees().rem_euclid(360.0) % 360.0
    }
}

/// A frame measured from the south-west corner of its cell's landblock.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct Position {
    /// The cell.
    pub cell: CellId,
    /// The point and rotation.
    #[serde(flatten)]
    pub frame: Frame,
}

impl LandblockId {
    /// The south-west corner, in metres from the world's.
    pub fn origin(self) -> DVec3 {
        DVec3::new(self.x().into(), self.y().into(), 0.0) * f64::from(LANDBLOCK_SIZE)
    }

    /// The landblock under a point of the world, or the nearest one.
    pub fn containing(global: DVec3) -> Self {
        let blocks = global / f64::from(LANDBLOCK_SIZE);
        Self::new(blocks.x as u8, blocks.y as u8)
    }
}

impl Position {
    /// The outdoor position at a point of the world.
    pub fn outdoors(global: DVec3, rotation: Quat) -> Self {
        let block = LandblockId::containing(global);
        let origin = (global - block.origin()).as_vec3();
        let cell = |metres: f32| ((metres / LANDCELL_SIZE) as u16).min(7);
        Self { cell: block.cell(cell(origin.x) * 8 + cell(origin.y) + 1), frame: Frame { origin, rotation } }
    }

    /// Metres from the world's south-west corner.
    pub fn global(&self) -> DVec3 {
        self.cell.landblock().origin() + self.frame.origin.as_dvec3()
    }

    /// The straight distance to `other`, in metres.
    pub fn distance(&self, other: &Self) -> f32 {
        self.global().distance(other.global()) as f32
    }
}
