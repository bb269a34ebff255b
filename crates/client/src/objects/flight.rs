//! Arrows and spells in flight. The server tells where they start and when they hit, and nothing in between.

use super::Object;
use arwic_protocol::PhysicsState;
use arwic_wire::Position;
use arwic_world::pace::GRAVITY;
use glam::{Quat, Vec3};
use std::time::Duration;

/// How long a missile flies on with no news of it.
const LONGEST_FLIGHT: Duration = Duration::from_secs(5);
/// Metres a second.
const MAX_SPEED: f32 = 500.0;

impl Object {
    /// Where it has flown to by a time, and how it is turned there. `None` unless it is a missile in the world.
    pub(crate) fn flight_position(&self, now: Duration) -> Option<Position> {
        let state = self.physics.state;
        let mut position = self.position().filter(|_| state.contains(PhysicsState::MISSILE))?;
        let Some(velocity) = self.physics.velocity.filter(|it| it.is_finite() && *it != Vec3::ZERO) else {
            return Some(position);
        };
        let velocity = velocity.clamp_length_max(MAX_SPEED);
        let seconds = now.saturating_sub(self.position_at).min(LONGEST_FLIGHT).as_secs_f32();
        let fall = Vec3::NEG_Z * if state.contains(PhysicsState::GRAVITY) { GRAVITY * seconds } else { 0.0 };
        let frame = &mut position.frame;
        frame.origin += (velocity + fall / 2.0) * seconds;
        if state.contains(PhysicsState::ALIGN_PATH) {
            let way = velocity + fall;
            let pitch = way.z.atan2(way.truncate().length());
            frame.rotation = Quat::from_rotation_z((-way.x).atan2(way.y)) * Quat::from_rotation_x(pitch);
        } else if let Some(omega) = self.physics.omega.filter(|omega| omega.length().is_normal()) {
            frame.rotation = Quat::from_scaled_axis(omega * seconds) * frame.unit_rotation();
        }
        Some(position)
    }
}
