//! The object table, and the order of what is said about it.

use crate::stage::*;
use arwic_client::Event;
use arwic_protocol::{
    GameAction, ObjectFlags, PhysicsState, PositionSequences, PositionUpdate, ServerMessage,
};
use arwic_wire::{CellId, ObjectId, Position};

const WOLF: ObjectId = ObjectId(0x8000_0300);

fn create_wolf(stage: &mut Stage, instance: u16, position: u16, x: f32) {
    let mut wolf = standing(WOLF, "Wolf", ObjectFlags::ATTACKABLE, at(x, 5.0));
    (wolf.physics.sequences.instance, wolf.physics.sequences.position) = (instance, position);
    stage.create(wolf);
}

fn place(stage: &mut Stage, id: ObjectId, [instance, number, teleport]: [u16; 3], position: Position) {
    let sequences = PositionSequences { instance, position: number, teleport, force_position: 0 };
    stage.hear(ServerMessage::UpdatePosition {
        id,
        update: PositionUpdate { position, sequences, ..PositionUpdate::default() },
    });
}

fn x_of_wolf(stage: &Stage) -> f32 {
    stage.session.objects().get(WOLF).unwrap().position().unwrap().frame.origin.x
}

#[test]
fn a_position_counts_only_if_it_is_newer_even_across_the_wrap() {
    let mut stage = Stage::by_the_chest();
    create_wolf(&mut stage, 3, 65_534, 1.0);
    let updates = [
        ([3, 65_535, 0], true),
        ([3, 65_535, 0], false),
        ([3, 1, 1], true),
        ([3, 0, 1], false),
        ([2, 9, 1], false),
        ([3, 9, 0], false),
    ];
    for (x, (numbers, counts)) in (2..).map(|x: u8| f32::from(x)).zip(updates) {
        place(&mut stage, WOLF, numbers, at(x, 5.0));
        assert_eq!(x_of_wolf(&stage) == x, counts, "{numbers:?}");
    }
}

#[test]
fn word_of_an_earlier_life_changes_nothing_and_each_object_spawns_once() {
    let mut stage = Stage::by_the_chest();
    create_wolf(&mut stage, 3, 0, 1.0);
    create_wolf(&mut stage, 2, 0, 2.0);
    stage.hear(ServerMessage::DeleteObject { id: WOLF, instance_sequence: 2 });
    assert_eq!(x_of_wolf(&stage), 1.0);
    for (state, state_sequence) in [(PhysicsState::ETHEREAL, 2), (PhysicsState::MISSILE, 1)] {
        stage.hear(ServerMessage::SetState { id: WOLF, state, instance_sequence: 3, state_sequence });
    }
    assert_eq!(stage.session.objects().get(WOLF).unwrap().physics.state, PhysicsState::ETHEREAL);
    create_wolf(&mut stage, 4, 0, 3.0);
    assert_eq!(x_of_wolf(&stage), 3.0);
    stage.hear(ServerMessage::DeleteObject { id: WOLF, instance_sequence: 4 });
    assert!(
        matches!(stage.events[..], [Event::Spawned(_), Event::Removed { id: WOLF }]),
        "{:?}",
        stage.events
    );
}

#[test]
fn an_unknown_or_broken_message_is_counted_and_passed_over() {
    let mut stage = Stage::by_the_chest();
    for bytes in [&[][..], &[0x45, 0xF7, 0, 0, 1], &[0xEF, 0xBE, 0xAD, 0xDE]] {
        stage.hear_bytes(bytes);
    }
    assert_eq!(
        (stage.session.message_counts().undecoded, stage.session.is_over(), stage.events.len()),
        (3, false, 0)
    );
}

#[test]
fn each_teleport_is_answered_and_what_was_left_behind_is_forgotten() {
    let mut stage = Stage::by_the_chest();
    stage.hear(ServerMessage::PlayerTeleport { teleport_sequence: 1 });
    stage.wait(0.1);
    stage.hear(ServerMessage::PlayerTeleport { teleport_sequence: 2 });
    assert!(stage.session.in_portal_space());
    let far = Position { cell: CellId(0x2020_0001), ..at(5.0, 5.0) };
    place(&mut stage, ME, [0, 1, 2], far);
    stage.wait(40.0);
    assert_eq!(stage.sent(), [GameAction::LoginComplete, GameAction::LoginComplete]);
    assert_eq!((stage.session.position(), stage.has(CHEST), stage.has(APPLES)), (Some(far), false, true));
}

#[test]
fn a_raised_teleport_or_force_sequence_is_obeyed_whatever_the_position_sequence() {
    let mut stage = Stage::entered(ME, at(10.0, 10.0));
    for (teleport, force_position, x, expected) in [(1, 0, 20.0, 20.0), (1, 1, 15.0, 15.0), (0, 2, 5.0, 15.0)]
    {
        let mut update = arwic_protocol::PositionUpdate { position: at(x, 10.0), ..Default::default() };
        (update.sequences.teleport, update.sequences.force_position) = (teleport, force_position);
        stage.hear(ServerMessage::UpdatePosition { id: ME, update });
        assert_eq!(stage.session.position().unwrap().frame.origin.x, expected);
    }
}
