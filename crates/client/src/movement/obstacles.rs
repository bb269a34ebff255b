//! The server's solid objects near the player, and the houses that keep the player out.

use super::actor::{Actor, Ground};
use super::gait::stance;
use super::motion_tables::MotionTables;
use crate::objects::{Kind, Object};
use crate::view::View;
use arwic_protocol::{ObjectFlags, PhysicsState};
use arwic_wire::{ObjectId, Position};
use arwic_world::{Figure, Place, Placement};
use std::time::Duration;

/// How often the list is made again while the player moves.
const REFRESH_INTERVAL: Duration = Duration::from_millis(200);
/// Metres within which objects are listed.
const RANGE: f32 = 48.0;

#[derive(Debug, Default)]
pub(super) struct Obstacles {
    list: Vec<Placement>,
    /// The place with its barriers, while any house keeps the player out.
    barred: Option<Place>,
    next_refresh: Duration,
}

impl Obstacles {
    pub(super) fn on<'a>(&'a self, place: Option<&'a Place>) -> Ground<'a> {
        Ground { place: self.barred.as_ref().or(place), obstacles: &self.list }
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
        let shut = view.objects.iter().filter(|it| view.player_object().is_some_and(|me| keeps_out(it, me)));
        let shut = Vec::from_iter(shut.map(|house| house.id));
        self.barred = (!is_map && !shut.is_empty()).then(|| place.with_barriers_of(&shut));
        self.next_refresh = view.now + REFRESH_INTERVAL;
    }
}

/// Whether an object is a house whose barrier stops the player. The owner's other characters are among its guests.
fn keeps_out(house: &Object, player: &Object) -> bool {
    let Some(access) = &house.weenie.house_restrictions else { return false };
    let is_anothers =
        house.weenie.house_owner.is_some_and(|owner| ![ObjectId(0), player.id].contains(&owner));
    let is_welcome = access.open
        || access.guests.get(player.id).is_some()
        || access.monarch != ObjectId(0) && player.weenie.monarch == Some(access.monarch)
        || player.weenie.flags.contains(ObjectFlags::IMMUNE_CELL_RESTRICTIONS);
    is_anothers && !is_welcome
}
