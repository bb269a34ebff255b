//! The camera that follows the player.

use crate::settings::View;
use arwic_scene::Camera;
use arwic_wire::Position;
use arwic_world::Place;
use glam::{DVec3, Vec2};

/// The camera looks at this point above the feet.
const HEAD: DVec3 = DVec3::new(0.0, 0.0, 1.6);
/// The room that the camera keeps from walls and ground, which covers its near plane.
const CLEARANCE: f32 = 0.3;

/// Where the player has put the camera, relative to the figure.
pub(crate) struct Rig {
    /// Degrees clockwise from straight behind.
    swing: f32,
    pitch: f32,
    wanted_distance: f32,
    distance: f32,
    zoom: f32,
}

impl Default for Rig {
    fn default() -> Self {
        Self { swing: 0.0, pitch: -10.0, wanted_distance: 6.0, distance: 6.0, zoom: 1.5 }
    }
}

impl Rig {
    /// Swings right and tilts up, in degrees.
    pub(crate) fn turn(&mut self, by: Vec2) {
        self.swing = (self.swing + by.x + 180.0).rem_euclid(360.0) - 180.0;
        self.pitch = (self.pitch + by.y).clamp(-85.0, 60.0);
    }

    /// Hands the swing over, for the figure to turn by.
    pub(crate) fn take_swing(&mut self) -> f32 {
        std::mem::take(&mut self.swing)
    }

    /// Eases back behind the figure.
    pub(crate) fn recentre(&mut self, seconds: f32) {
        self.swing *= (-3.0 * seconds).exp();
    }

    /// A factor above 1 moves closer.
    pub(crate) fn zoom(&mut self, view: View, factor: f32) {
        match view {
            View::Perspective => self.wanted_distance = (self.wanted_distance / factor).clamp(1.2, 40.0),
            View::Isometric => self.zoom = (self.zoom * factor).clamp(0.5, 4.0),
        }
    }

    /// The compass heading of the top of the screen.
    pub(crate) fn heading(&self, view: View, player: &Position) -> f32 {
        match view {
            View::Perspective => player.frame.heading() + self.swing,
            View::Isometric => -45.0,
        }
    }

    /// The camera for a frame of `scale` pixels to a point. It jumps in ahead of a wall or the ground, and eases out again.
    pub(crate) fn camera(
        &mut self,
        view: View,
        scale: f32,
        player: &Position,
        place: Option<&Place>,
        seconds: f32,
    ) -> Camera {
        if view == View::Isometric {
            return Camera::isometric(player.global(), self.zoom * scale);
        }
        let (heading, target) = (self.heading(view, player), player.global() + HEAD);
        let wanted = Camera::orbit(target, heading, self.pitch, self.wanted_distance);
        let mut head = *player;
        head.frame.origin += HEAD.as_vec3();
        let free = self.wanted_distance
            * place.map_or(1.0, |place| place.sweep(&head, wanted.eye(), CLEARANCE).fraction);
        self.distance = free.min(free + (self.distance - free) * (-5.0 * seconds).exp());
        Camera::orbit(target, heading, self.pitch, self.distance)
    }
}
