//! A first place for the camera, when there is no player to follow.

use arwic_client::Session;
use arwic_render::{Bounds, Camera};
use arwic_terrain::Map;
use arwic_wire::{LANDBLOCK_SIZE, LandblockId};
use arwic_world::{MapSpace, Place};
use glam::{DVec3, Vec2, Vec3};

/// The objects this near a player in an unknown room are taken in, in metres.
const NEAR: f32 = 25.0;

/// A spot and a way to look at it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Viewpoint {
    /// What is in the middle of the picture.
    pub target: DVec3,
    /// Degrees clockwise from north.
    pub heading: f32,
    /// Degrees above the horizon.
    pub pitch: f32,
    /// Metres from the target.
    pub distance: f32,
}

impl Viewpoint {
    /// Takes in what was built on a landblock and the session's objects there, or else the whole landblock.
    /// In a dungeon it stands behind the player, or in the first room.
    pub fn of_landblock(place: &Place, id: LandblockId, session: Option<&Session>) -> Self {
        let from_south = |target, pitch, distance| Self { target, heading: 0.0, pitch, distance };
        let player = session.and_then(|session| session.pose(session.player().id)).map(|pose| pose.position);
        if let Some(player) =
            player.filter(|player| player.cell.landblock() == id && player.cell.is_indoors())
        {
            let behind = Self {
                heading: player.frame.heading(),
                ..from_south(player.global() + DVec3::Z * 1.4, -20.0, 9.0)
            };
            let head = arwic_wire::Position {
                frame: arwic_wire::Frame { origin: player.frame.origin + Vec3::Z * 1.4, ..player.frame },
                ..player
            };
            if place.landblock(id).is_none_or(|block| block.interior(player.cell.index()).is_none()) {
                // There are no walls in the way, so it stands back to take in the objects around.
                let spots = session
                    .iter()
                    .flat_map(|session| session.objects().iter())
                    .filter_map(|object| object.position());
                let offsets = spots.map(|spot| (spot.global() - player.global()).as_vec3());
                let near = Bounds::around(offsets.filter(|offset| offset.length() < NEAR));
                let target = player.global() + near.centre().as_dvec3();
                return Self { target, pitch: -32.0, distance: 1.3 * near.radius() + 6.0, ..behind };
            }
            let free = place.sweep(&head, behind.camera().eye(), 0.2).fraction;
            return Self { distance: behind.distance * free, ..behind };
        }
        let block = place.landblock(id);
        if let Some(room) =
            block.iter().filter(|block| block.is_dungeon()).find_map(|block| block.interiors.first())
        {
            return from_south(
                id.origin() + (room.record.frame.origin + Vec3::Z * 1.6).as_dvec3(),
                -5.0,
                0.0,
            );
        }
        let built = block
            .iter()
            .flat_map(|block| block.statics.iter().chain(&block.buildings))
            .map(|placement| placement.position);
        let objects = session
            .iter()
            .flat_map(|session| session.objects().iter())
            .filter_map(|object| object.position());
        let spots = built.chain(objects).filter(|position| position.cell.landblock() == id);
        let bounds = Bounds::around(spots.map(|position| position.frame.origin));
        let (centre, radius) = if bounds.is_empty() {
            (Vec3::new(0.5, 0.5, 0.0) * LANDBLOCK_SIZE, 0.6 * LANDBLOCK_SIZE)
        } else {
            (bounds.centre(), bounds.radius())
        };
        let target = id.origin() + centre.as_dvec3();
        let target = target.with_z(place.ground(target).unwrap_or(target.z).max(target.z));
        from_south(target, -20.0, 1.35 * radius + 14.0).above(|point| place.ground(point))
    }

    /// Looks at a place on a map.
    pub fn of_map(map: &Map, point: Vec2) -> Self {
        let space = MapSpace::of(map);
        let target = space.global(point, map.ground(point).unwrap_or(0.0)) + DVec3::Z;
        let ground = |at: DVec3| Some(space.global(point, map.ground(space.point(at))?).z);
        Self { target, heading: 0.0, pitch: -20.0, distance: 26.0 }.above(ground)
    }

    /// The same, made steeper until no ground is in the way.
    fn above(mut self, ground: impl Fn(DVec3) -> Option<f64>) -> Self {
        let is_hidden = |view: &Self| {
            let point = |step: u8| view.target.lerp(view.camera().eye(), f64::from(step) / 16.0);
            (2..=16).map(point).any(|point| ground(point).is_some_and(|height| point.z < height + 0.5))
        };
        while self.pitch > -80.0 && is_hidden(&self) {
            self.pitch -= 5.0;
        }
        self
    }

    /// The perspective camera there.
    pub fn camera(&self) -> Camera {
        Camera::orbit(self.target, self.heading, self.pitch, self.distance)
    }
}
