//! Every way in which a server's order to walk ends. ACE sends a new motion for few of them.

use crate::stage::*;
use arwic_protocol::{
    ClientMessage, CombatMode, GameAction, GameEvent, ItemType, MotionState, MotionUpdate, MoveFlags, MoveTo,
    Movement, MovementKind, ObjectFlags, PropertyInt, ServerMessage, WeenieError,
};
use arwic_wire::ObjectId;

const RAT: ObjectId = ObjectId(0x8000_0300);
const WOLF: ObjectId = ObjectId(0x8000_0301);

/// The player, ready to fight, with a wolf beside it and a rat 60 m to the north.
fn far_from_the_rat() -> Stage {
    let mut stage = Stage::entered(ME, at(10.0, 10.0));
    for (id, name, position) in [(RAT, "Rat", at(10.0, 70.0)), (WOLF, "Wolf", at(12.0, 10.0))] {
        let mut creature = standing(id, name, ObjectFlags::ATTACKABLE, position);
        creature.weenie.item_type = ItemType::CREATURE;
        stage.create(creature);
    }
    let value = CombatMode::MELEE.0 as i32;
    stage.hear(ServerMessage::PrivateUpdateInt { sequence: 0, key: PropertyInt::COMBAT_MODE, value });
    stage.forget()
}

fn order(stage: &mut Stage, id: ObjectId, kind: MovementKind) {
    let known = stage.session.objects().get(id).unwrap().physics.sequences;
    let update = MotionUpdate {
        movement_sequence: known.movement + 1,
        server_control_sequence: known.server_control + 1,
        autonomous: false,
        movement: Movement { stance: 0x3D, kind, ..Movement::default() },
    };
    stage.hear(ServerMessage::UpdateMotion { id, instance_sequence: known.instance, update });
}

fn walk(flags: MoveFlags, fail_distance: f32) -> MovementKind {
    let there = at(10.0, 70.0);
    let flags = MoveFlags::USUAL | MoveFlags::CAN_CHARGE | flags;
    let goal =
        MoveTo { cell: there.cell, origin: there.frame.origin, flags, fail_distance, ..MoveTo::default() };
    MovementKind::MoveToObject { target: RAT, goal }
}

fn metres_gone(stage: &Stage, id: ObjectId) -> f32 {
    stage.session.pose(id).unwrap().position.distance(&at(10.0, 10.0))
}

#[test]
fn an_order_ends_with_its_request_its_attack_its_object_or_the_next_motion() {
    type Happening = fn(&mut Stage);
    let attack_done: Happening =
        |stage| stage.event(GameEvent::AttackDone { error: WeenieError::ACTION_CANCELLED });
    let too_far: Happening = |stage| {
        stage.error(WeenieError::CHARGED_TOO_FAR);
        stage.event(GameEvent::AttackDone { error: WeenieError::ACTION_CANCELLED });
    };
    let next_blow: Happening = |stage| stage.event(GameEvent::AttackDone { error: WeenieError::NONE });
    let use_done: Happening = |stage| stage.use_done(WeenieError::NONE);
    let deleted: Happening =
        |stage| stage.hear(ServerMessage::DeleteObject { id: RAT, instance_sequence: 0 });
    let stance: Happening = |stage| order(stage, ME, MovementKind::State(MotionState::default()));
    let (plain, charge) = (MoveFlags::empty(), MoveFlags::STICKY);
    let cases = [
        ("a refused charge", Some("attack Rat"), charge, too_far, true),
        ("a cancelled charge", Some("attack Rat"), charge, attack_done, true),
        ("a repeating attack's charge", None, charge, too_far, true),
        ("a use that is given up", Some("use Rat"), plain, use_done, true),
        ("an object that goes", None, plain, deleted, true),
        ("another motion", None, plain, stance, true),
        ("the pause between two blows", None, charge, next_blow, false),
        ("the end of an earlier attack", Some("use Rat"), plain, attack_done, false),
        ("a stance during a use", Some("use Rat"), plain, stance, false),
    ];
    for (name, line, flags, happening, stops) in cases {
        let mut stage = far_from_the_rat();
        if let Some(line) = line {
            stage.give(line);
        }
        order(&mut stage, ME, walk(flags, f32::MAX));
        stage.wait(1.0);
        happening(&mut stage);
        stage.wait(2.0);
        let before = metres_gone(&stage, ME);
        stage.wait(2.0);
        assert!(before > 3.0, "{name}: {before}");
        assert_eq!(metres_gone(&stage, ME) == before, stops, "{name}");
        let sent = stage.take_messages();
        let last = sent.iter().rev().find_map(|message| match message {
            ClientMessage::Action { action: GameAction::AutonomousPosition { position, .. }, .. } => {
                Some(*position)
            }
            _ => None,
        });
        assert!(!stops || last == stage.session.position(), "{name}: the server knows where it stopped");
    }
}

#[test]
fn an_order_ends_at_its_fail_distance_for_the_player_and_for_others() {
    for id in [ME, WOLF] {
        let mut stage = far_from_the_rat();
        let start = stage.session.pose(id).unwrap().position;
        order(&mut stage, id, walk(MoveFlags::STICKY, 15.0));
        let mut gone = 0.0;
        for _ in 0..10 {
            stage.wait(1.0);
            gone = stage.session.pose(id).unwrap().position.distance(&start);
        }
        assert!((15.0..15.2).contains(&gone), "{id} went {gone} m");
    }
}

#[test]
fn another_creature_stops_when_what_it_runs_to_is_gone() {
    let mut stage = far_from_the_rat();
    metres_gone(&stage, WOLF);
    order(&mut stage, WOLF, walk(MoveFlags::empty(), f32::MAX));
    stage.wait(1.0);
    let before = metres_gone(&stage, WOLF);
    stage.hear(ServerMessage::DeleteObject { id: RAT, instance_sequence: 0 });
    stage.wait(2.0);
    assert!(before > 3.0 && metres_gone(&stage, WOLF) == before);
}
