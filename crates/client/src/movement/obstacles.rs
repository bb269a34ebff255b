//! The server's solid objects near the player.

use super::actor::Actor;
use super::gait::stance;
use super::motion_tables::MotionTables;
use crate::objects::{Kind, Object};
use crate::view::View;
use arwic_protocol::PhysicsState;
use arwic_wire::Position;
use arwic_world::{Figure, Placement};
use std::time::Duration;

/// How often the list is made again while the player moves.
const REFRESH_INTERVAL: Duration = Duration::from_millis(200);
/// Metres within which objects are listed.
const RANGE: f32 = 48.0;

#[derive(Debug, Default)]
pub(super) struct Obstacles {
    list: Vec<Placement>,
    next_refresh: Duration,
}

impl Obstacles {
    pub(super) fn list(&self) -> &[Placement] {
        &self.list
    }

    pub(super) fn invalidate(&mut self) {
        self.next_refresh = Duration::ZERO;
    }

    /// Players never block each other, and on an authored map only doors and creatures do.
    pub(super) fn refresh(&mut self, view: View<'_>, here: Position, tables: &MotionTables) {
        let Some(place) = view.world.place().filter(|_| view.now >= self.next_refresh) else { return };
        let is_map = place.authored().is_some();
        let is_solid = |object: &&Object| {
            let can_block = !is_map || object.is_creature() || object.kind() == Kind::Door;
            let is_passable = object.physics.state.intersects(PhysicsState::ETHEREAL | PhysicsState::MISSILE);
            can_block && !is_passable && object.kind() != Kind::Player && object.id != view.player.id
        };
        let placed = |object: &Object| {
            let position = object.position().filter(|there| there.distance(&here) < RANGE)?;
            let model = object.setup().unwrap_or_default();
            let whole = Placement { model, position, scale: object.physics.valid_scale() };
            let mut still = Actor::new(position, Figure::default());
            still.stance =
                object.movement().and_then(|movement| stance(movement.stance)).unwrap_or(still.stance);
            let pose = tables.pose(place, object, still.pose().motion_input(object));
            Some(pose.and_then(|pose| place.posed_parts(&whole, &pose)).unwrap_or_else(|| vec![whole]))
        };
        self.list = view.objects.iter().filter(is_solid).filter_map(placed).flatten().collect();
        self.next_refresh = view.now + REFRESH_INTERVAL;
    }
}
