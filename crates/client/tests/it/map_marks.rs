//! What a map shows besides the player.

use crate::stage::*;
use arwic_client::MapMarkKind::{Corpse, Fellow, FellowLastSeen};
use arwic_protocol::{GameEvent, ObjectFlags, ServerMessage};
use arwic_wire::{CellId, ObjectId, Position};

const BOB: ObjectId = ObjectId(0x5000_000B);

fn marks(stage: &mut Stage) -> Vec<(arwic_client::MapMarkKind, CellId, f32)> {
    stage.wait(0.1);
    let marks = stage.session.map_marks().into_iter();
    marks.map(|mark| (mark.kind, mark.position.cell, mark.position.frame.origin.x)).collect()
}

#[test]
fn a_fellow_is_marked_where_last_seen_until_they_leave() {
    let (mut stage, there) = (Stage::entered(ME, at(10.0, 10.0)), at(20.0, 10.0));
    let fellows = [ME, BOB].into_iter().map(|id| (id, Default::default())).collect();
    let fellowship = arwic_protocol::Fellowship { members: fellows, leader: ME, ..Default::default() };
    stage.event(GameEvent::FellowshipFullUpdate { fellowship: Some(fellowship.into()) });
    assert_eq!(marks(&mut stage), []);
    stage.create(standing(BOB, "Bob", ObjectFlags::PLAYER, there));
    assert_eq!(marks(&mut stage), [(Fellow, there.cell, 20.0)]);
    stage.hear(ServerMessage::DeleteObject { id: BOB, instance_sequence: 0 });
    assert_eq!(marks(&mut stage), [(FellowLastSeen, there.cell, 20.0)]);
    stage.event(GameEvent::FellowshipQuit { id: BOB });
    assert_eq!(marks(&mut stage), []);
}

/// ACE gives the place only of a death outdoors.
#[test]
fn a_death_in_a_dungeon_is_marked() {
    let room = Position { cell: CellId(0x8602_0102), ..at(12.0, -34.0) };
    let mut stage = Stage::entered(ME, room);
    stage.event(GameEvent::VictimNotification { text: "You are killed.".into() });
    assert_eq!(marks(&mut stage), [(Corpse, room.cell, 12.0)]);
}
