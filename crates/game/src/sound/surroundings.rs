//! Which world is heard, and from where.

use arwic_audio::{Hour, Listener};
use arwic_client::{PlayerOption, Session, State};
use arwic_scene::Camera;
use arwic_wire::Position;
use arwic_world::Place;
use glam::{DVec3, Quat, Vec3};

/// The ears, from the feet.
const HEAD: DVec3 = DVec3::new(0.0, 0.0, 1.6);
/// The ears are at the camera, as in retail, but stay within this many metres of the player. Our camera can go so far
/// back that the player's own blows would not be heard.
const MAX_DISTANCE: f64 = 6.0;

#[derive(Clone, Copy)]
pub(crate) enum Surroundings<'a> {
    /// No world at all, as at the start screen.
    None,
    Session(&'a Session),
    /// Land that is flown over, with nobody in it.
    Place(&'a Place),
}

impl<'a> Surroundings<'a> {
    pub(super) fn place(self) -> Option<&'a Place> {
        match self {
            Self::None => None,
            Self::Session(session) => session.place(),
            Self::Place(place) => Some(place),
        }
    }

    pub(super) fn session_in_world(self) -> Option<&'a Session> {
        match self {
            Self::Session(session) if session.state() == State::InWorld => Some(session),
            _ => None,
        }
    }

    pub(super) fn hour(self) -> Hour {
        let mut hour = Hour::default();
        if let Self::Session(session) = self {
            hour.server_time = session.server_time();
            hour.always_daylight = session.player().option(PlayerOption::AlwaysDaylight);
            hour.no_weather = session.player().option(PlayerOption::NoWeather);
        }
        hour
    }

    /// The listener, and the position whose ambient sounds it hears. In portal space there is none.
    pub(super) fn ears(self, camera: Option<Camera>) -> Option<(Listener, Position)> {
        if let Self::Place(_) = self {
            let camera = camera?;
            let position = Position::outdoors(camera.eye(), Quat::IDENTITY);
            return Some((Listener::new(camera.eye(), camera.forward()), position));
        }
        let player = self.session_in_world().filter(|session| !session.in_portal_space())?.position()?;
        let head = player.global() + HEAD;
        let listener = match camera {
            Some(camera) => {
                Listener::new(head + (camera.eye() - head).clamp_length_max(MAX_DISTANCE), camera.forward())
            }
            None => Listener::new(head, player.frame.unit_rotation() * Vec3::Y),
        };
        Some((listener, player))
    }
}
