//! What a picture is of.

use crate::ground::Ground;
use crate::landblocks::Landscape;
use crate::map::{MapSource, Mark};
use arwic_client::Session;
use arwic_render::Camera;
use arwic_terrain::Map;
use arwic_wire::Position;
use arwic_world::{Pack, Place};

/// A camera farther than this from the player, in metres, is not following the player.
const FOLLOW_RANGE: f64 = 100.0;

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

impl<'a> Subject<'a> {
    pub(crate) fn session(self) -> Option<&'a Session> {
        if let Self::Session(session) = self { Some(session) } else { None }
    }

    pub(crate) fn place(self) -> Option<&'a Place> {
        if let Self::Place(place) = self { Some(place) } else { self.session()?.place() }
    }

    /// Its authored map, or `None` for a world of landblocks.
    pub(crate) fn map(self) -> Option<MapSource<'a>> {
        if let Self::Map { map, pack, .. } = self {
            return Some(MapSource { map, kinds: pack.kinds(), scenery_only: false });
        }
        let authored = self.place()?.authored()?;
        Some(MapSource {
            map: authored.map(),
            kinds: authored.kinds(),
            scenery_only: self.session().is_some(),
        })
    }

    /// Its map's terrain, or else that of the landblocks that are loaded.
    pub(crate) fn ground(self, landscape: &'a Landscape) -> Ground<'a> {
        self.map().map_or(Ground::Landblocks(landscape), |source| Ground::Map(source.map))
    }

    /// Where the player is, if the camera is following the player.
    pub(crate) fn followed_player(self, camera: &Camera) -> Option<Position> {
        let session = self.session()?;
        let position = session.pose(session.player().id)?.position;
        (position.global().distance(camera.eye()) < FOLLOW_RANGE).then_some(position)
    }
}
