//! Where an authored map lies in Asheron's Call's coordinates. This is the one place where y is flipped.

use arwic_terrain::{Map, Point, Z_METRES};
use arwic_wire::{Frame, LandblockId, Position};
use glam::{DVec2, DVec3, Vec2, Vec3};

/// The landblock whose south-west corner is the map's.
const CORNER: LandblockId = LandblockId::new(0x10, 0x10);

/// Converts between a map's coordinates (tiles east and south, with whole numbers in their middles) and the world's.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MapSpace {
    /// The middle of tile (0, 0).
    origin: DVec2,
}

impl MapSpace {
    /// The space of a map. Only its height matters.
    pub fn of(map: &Map) -> Self {
        Self { origin: CORNER.origin().truncate() + DVec2::new(0.5, f64::from(map.height()) - 0.5) }
    }

    /// The point of the world at a place on the map and a height in Z.
    pub fn global(self, point: Vec2, z: f32) -> DVec3 {
        (self.origin + DVec2::new(point.x.into(), (-point.y).into())).extend((z * Z_METRES).into())
    }

    /// The place on the map under a point of the world.
    pub fn point(self, global: DVec3) -> Vec2 {
        Vec2::new((global.x - self.origin.x) as f32, (self.origin.y - global.y) as f32)
    }

    /// The tile under a position.
    pub fn tile(self, position: &Position) -> Point {
        Point::nearest(self.point(position.global()))
    }

    /// The position of feet on the ground, facing `heading` degrees clockwise from north. Off the map, Z is 0.
    pub fn position(self, map: &Map, point: Vec2, heading: f32) -> Position {
        let global = self.global(point, map.ground(point).unwrap_or(0.0));
        Position::outdoors(global, Frame::facing(Vec3::ZERO, heading).rotation)
    }
}
