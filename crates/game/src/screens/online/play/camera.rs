//! The camera that follows the player.

use crate::settings::View;
use arwic_scene::Camera;
use arwic_wire::Position;
use arwic_world::Place;
use glam::{DVec3, Vec2};
use std::ops::RangeInclusive;

/// The camera looks at this point above the feet.
const HEAD: DVec3 = DVec3::new(0.0, 0.0, 1.6);
/// The metres that the camera keeps from walls and ground, so that its near plane does not cut into them.
const CLEARANCE: f32 = 0.3;
/// The distances of the view from behind. Zooming in from the least gives the view through the character's eyes.
const DISTANCES: RangeInclusive<f32> = 1.6..=40.0;

/// Where the player has put the camera, relative to the character.
pub(super) struct FollowCamera {
    /// Degrees clockwise from straight behind.
    yaw: f32,
    pitch: f32,
    desired_distance: f32,
    is_first_person: bool,
    /// The distance in use, which is less than the desired one while something is in the way.
    distance: f32,
    /// The magnification of the isometric view.
    zoom: f32,
}

impl Default for FollowCamera {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            pitch: -10.0,
            desired_distance: 6.0,
            is_first_person: false,
            distance: 6.0,
            zoom: 1.5,
        }
    }
}

impl FollowCamera {
    /// Swings right and tilts up, in degrees.
    pub(super) fn turn(&mut self, by: Vec2) {
        self.yaw = (self.yaw + by.x + 180.0).rem_euclid(360.0) - 180.0;
        self.pitch = (self.pitch + by.y).clamp(-85.0, 80.0);
    }

    /// Returns the yaw and sets it to zero, so that the character can turn by that much instead.
    pub(super) fn take_yaw(&mut self) -> f32 {
        std::mem::take(&mut self.yaw)
    }

    /// Eases back to behind the character.
    pub(super) fn recentre(&mut self, seconds: f32) {
        self.yaw *= (-3.0 * seconds).exp();
    }

    /// A factor above 1 moves closer.
    pub(super) fn zoom(&mut self, view: View, factor: f32) {
        match view {
            View::Perspective if factor == 1.0 => {}
            View::Perspective if self.is_first_person => self.is_first_person = factor > 1.0,
            View::Perspective => {
                let wanted = self.desired_distance / factor;
                self.is_first_person = wanted < *DISTANCES.start();
                self.desired_distance = wanted.clamp(*DISTANCES.start(), *DISTANCES.end());
            }
            View::Isometric => self.zoom = (self.zoom * factor).clamp(0.5, 4.0),
        }
    }

    pub(super) fn toggle_first_person(&mut self) {
        self.is_first_person = !self.is_first_person;
    }

    /// The compass heading of the top of the screen.
    pub(super) fn heading(&self, view: View, player: &Position) -> f32 {
        match view {
            View::Perspective => player.frame.heading() + self.yaw,
            View::Isometric => -45.0,
        }
    }

    /// The camera for this frame, which has `scale` pixels to a point and lasts `seconds`.
    ///
    /// It moves in at once when a wall or the ground is in the way, and eases out again afterwards.
    pub(super) fn update(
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
        let heading = self.heading(view, player);
        let target = player.global() + HEAD;
        let desired_distance = if self.is_first_person { 0.0 } else { self.desired_distance };
        let desired = Camera::orbit(target, heading, self.pitch, desired_distance);
        let mut head = *player;
        head.frame.origin += HEAD.as_vec3();
        let unobstructed = desired_distance
            * place.map_or(1.0, |place| place.sweep(&head, desired.eye(), CLEARANCE).fraction);
        self.distance =
            unobstructed.min(unobstructed + (self.distance - unobstructed) * (-5.0 * seconds).exp());
        Camera::orbit(target, heading, self.pitch, self.distance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_all_the_way_in_looks_through_the_eyes_and_zooming_out_comes_back() {
        let player = Position::outdoors(DVec3::new(500.0, 500.0, 0.0), glam::Quat::IDENTITY);
        let mut camera = FollowCamera::default();
        let mut distance_after = |factor: f32, times: usize| {
            for _ in 0..times {
                camera.zoom(View::Perspective, factor);
            }
            camera.update(View::Perspective, 1.0, &player, None, 10.0).eye().distance(player.global() + HEAD)
        };
        assert!((distance_after(1.5, 3) - 6.0 / 3.375).abs() < 0.01);
        assert_eq!(distance_after(1.5, 5), 0.0);
        assert_eq!(distance_after(1.0, 1), 0.0);
        assert!((distance_after(0.9, 1) - 1.6).abs() < 0.01);
    }
}
