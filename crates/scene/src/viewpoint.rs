//! Choosing where to put the camera, for a picture that nobody is steering.

use arwic_client::Session;
use arwic_render::{Bounds, Camera};
use arwic_terrain::Map;
use arwic_wire::{LANDBLOCK_SIZE, LandblockId, Position};
use arwic_world::{MapSpace, Place};
use glam::{DVec3, Vec2, Vec3};

/// In a room that the DATs lack, the picture frames the objects this near the player, in metres.
const FRAMED_RANGE: f32 = 25.0;

/// A point to look at, and from where.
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
    /// Frames the buildings and objects on a landblock, or else the whole landblock.
    /// Indoors it stands behind the player, and in a dungeon with no player, in the first room.
    pub fn of_landblock(place: &Place, id: LandblockId, session: Option<&Session>) -> Self {
        let from_south = |target, pitch, distance| Self { target, heading: 0.0, pitch, distance };
        if let Some(session) = session
            && let Some(player) = session.pose(session.player().id).map(|pose| pose.position)
            && player.cell.landblock() == id
            && player.cell.is_indoors()
        {
            return Self::behind_player(place, session, player);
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
        let positions = built.chain(objects).filter(|position| position.cell.landblock() == id);
        let bounds = Bounds::around(positions.map(|position| position.frame.origin));
        let (centre, radius) = if bounds.is_empty() {
            (Vec3::new(0.5, 0.5, 0.0) * LANDBLOCK_SIZE, 0.6 * LANDBLOCK_SIZE)
        } else {
            (bounds.centre(), bounds.radius())
        };
        let target = id.origin() + centre.as_dvec3();
        let target = target.with_z(place.ground(target).unwrap_or(target.z).max(target.z));
        from_south(target, -20.0, 1.35 * radius + 14.0).clear_of_ground(|point| place.ground(point))
    }

    /// Stands behind a player who is indoors, as far back as the walls allow.
    fn behind_player(place: &Place, session: &Session, player: Position) -> Self {
        let target = player.global() + DVec3::Z * 1.4;
        let behind = Self { target, heading: player.frame.heading(), pitch: -20.0, distance: 9.0 };
        if place
            .landblock(player.cell.landblock())
            .is_none_or(|block| block.interior(player.cell.index()).is_none())
        {
            // The DATs lack the room, so no wall is in the way, and the camera can stand back to frame the objects.
            let positions = session.objects().iter().filter_map(|object| object.position());
            let offsets = positions.map(|position| (position.global() - player.global()).as_vec3());
            let near = Bounds::around(offsets.filter(|offset| offset.length() < FRAMED_RANGE));
            let target = player.global() + near.centre().as_dvec3();
            return Self { target, pitch: -32.0, distance: 1.3 * near.radius() + 6.0, ..behind };
        }
        let mut head = player;
        head.frame.origin.z += 1.4;
        let free = place.sweep(&head, behind.camera().eye(), 0.2).fraction;
        Self { distance: behind.distance * free, ..behind }
    }

    /// Looks at a point on a map.
    pub fn of_map(map: &Map, point: Vec2) -> Self {
        let space = MapSpace::of(map);
        let target = space.global(point, map.ground(point).unwrap_or(0.0)) + DVec3::Z;
        let ground = |at: DVec3| Some(space.global(point, map.ground(space.point(at))?).z);
        Self { target, heading: 0.0, pitch: -20.0, distance: 26.0 }.clear_of_ground(ground)
    }

    /// Looks down more steeply until no ground is in the way.
    fn clear_of_ground(mut self, ground: impl Fn(DVec3) -> Option<f64>) -> Self {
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
