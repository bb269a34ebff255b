//! The client steering by itself: for `goto`, and on the server's orders.

use super::rig::{OTHER, PLAYER, Rig, assert_near, at};
use arwic_client::{Failure, Goal, MoveCommand};
use arwic_protocol::{GameAction, MoveTo, MovementKind, TurnTo};
use glam::Vec3;

fn walk_to_other(origin: Vec3) -> MovementKind {
    MovementKind::MoveToObject {
        target: OTHER,
        goal: MoveTo { cell: at(0.0, 0.0).cell, origin, ..MoveTo::default() },
    }
}

#[test]
fn goto_runs_to_a_point_and_sends_no_turn_while_it_advances() {
    let mut rig = Rig::new();
    let goto = rig.command(MoveCommand::Goto(rig.session.goal_at(112.0, -7.0).unwrap()));
    assert_eq!(rig.finish(goto), Ok(()));
    assert_near(rig.position().distance(&at(112.0, -7.0)), 0.0, 0.1);
    assert_eq!(rig.position().cell.0, 0xA9B3_0028);
    let states = rig.take_sent().into_iter().filter_map(|(_, action)| match action {
        GameAction::MoveToState(state) => Some((state.motion.forward.is_some(), state.motion.turn)),
        _ => None,
    });
    assert_eq!(states.collect::<Vec<_>>(), [(true, None), (false, None)]);
}

#[test]
fn goto_follows_an_object_that_moves_and_a_key_ends_it() {
    let mut rig = Rig::new();
    rig.create(OTHER, at(100.0, 20.0));
    let goto = rig.command(MoveCommand::Goto(Goal::Object(OTHER)));
    rig.run_for(1.0);
    rig.place(OTHER, at(115.0, 10.0));
    assert_eq!(rig.finish(goto), Ok(()));
    assert_near(rig.position().distance(&at(115.0, 10.0)), 1.2, 0.15);

    let goto = rig.command(MoveCommand::Goto(Goal::Point(at(100.0, 2.0))));
    rig.hold("left");
    assert_eq!(rig.finish(goto), Err(Failure::Cancelled));
}

#[test]
fn goto_ends_when_its_object_is_gone() {
    let mut rig = Rig::new();
    rig.create(OTHER, at(100.0, 90.0));
    let goto = rig.command(MoveCommand::Goto(Goal::Object(OTHER)));
    rig.run_for(1.0);
    rig.hear(arwic_protocol::ServerMessage::DeleteObject { id: OTHER, instance_sequence: 0 });
    assert!(matches!(rig.finish(goto), Err(Failure::Invalid(_))));
    assert!(rig.position().frame.origin.y < 10.0);
}

#[test]
fn goto_gives_up_when_the_server_keeps_forcing_it_back() {
    let mut rig = Rig::new();
    let goto = rig.command(MoveCommand::Goto(Goal::Point(at(100.0, 90.0))));
    for _ in 0..4 {
        rig.run_for(1.0);
        rig.numbers(PLAYER).force_position += 1;
        rig.place(PLAYER, at(100.0, 2.0));
    }
    assert_eq!(rig.finish(goto), Err(Failure::Invalid("Something is in the way.".into())));
}

#[test]
fn a_goal_that_cannot_be_is_refused_at_once() {
    let mut rig = Rig::new();
    let nowhere = [f32::NAN, f32::INFINITY, 5000.0].map(|x| rig.session.goal_at(x, 0.0).unwrap());
    for goal in nowhere.into_iter().chain([Goal::Object(OTHER), Goal::Tile { x: 1, y: 1 }]) {
        let goto = rig.command(MoveCommand::Goto(goal));
        assert!(matches!(rig.finish(goto), Err(Failure::Invalid(_))), "{goal:?}");
    }
    assert!(rig.now.is_zero() && rig.take_sent().is_empty());
}

/// Any MoveToState would make ACE drop the errand that the order is for.
#[test]
fn an_order_to_walk_is_followed_with_positions_alone() {
    let mut rig = Rig::new();
    rig.create(OTHER, at(106.0, 2.0));
    rig.motion(PLAYER, 0x3D, walk_to_other(at(106.0, 2.0).frame.origin));
    rig.run_for(0.5);
    rig.hold("");
    rig.run_for(5.0);
    let sent = rig.take_sent();
    assert!(
        sent.iter().all(|(_, action)| matches!(action, GameAction::AutonomousPosition { .. })),
        "{sent:?}"
    );
    let Some((time, GameAction::AutonomousPosition { position, sequences, .. })) = sent.last() else {
        panic!()
    };
    assert!(
        position.distance(&at(106.0, 2.0)) < 0.6 && sequences.server_control == 1 && *time < 2.1,
        "{sent:?}"
    );
}

#[test]
fn an_order_to_turn_is_followed_and_reported_as_it_ends() {
    let mut rig = Rig::new();
    rig.create(OTHER, at(99.0, 2.0));
    rig.motion(
        PLAYER,
        0x3D,
        MovementKind::TurnToObject { target: OTHER, heading: 0.0, turn: TurnTo::default() },
    );
    rig.run_for(3.0);
    assert_near(rig.position().frame.heading(), 270.0, 0.1);
    assert_eq!(rig.story(), "0.70 position");
    rig.motion(PLAYER, 0x3D, MovementKind::TurnToHeading(TurnTo { heading: 300.0, ..TurnTo::default() }));
    rig.run_for(3.0);
    assert_near(rig.position().frame.heading(), 300.0, 0.1);
}

#[test]
fn orders_with_impossible_numbers_leave_the_player_somewhere_real() {
    for number in [f32::NAN, f32::INFINITY, f32::MAX, -1e9, 0.0] {
        let goal =
            MoveTo { cell: at(0.0, 0.0).cell, origin: Vec3::new(100.0, 9.0, 94.0), ..MoveTo::default() };
        for kind in [
            walk_to_other(Vec3::splat(number)),
            MovementKind::MoveToPosition(MoveTo {
                speed: number,
                run_rate: number,
                distance: number,
                heading: number,
                ..goal
            }),
            MovementKind::TurnToHeading(TurnTo { heading: number, speed: number, ..TurnTo::default() }),
        ] {
            let mut rig = Rig::new();
            rig.motion(PLAYER, 0x3D, kind.clone());
            rig.run_for(1.0);
            let position = rig.position();
            assert!(
                position.distance(&at(100.0, 2.0)) < 100.0 && position.frame.rotation.is_finite(),
                "{kind:?}: {position:?}"
            );
        }
    }
}

#[test]
fn an_order_to_run_with_no_run_rate_as_ace_gives_it_is_run_at_the_players_own() {
    let mut rig = Rig::new();
    rig.describe(100, 100, 0);
    let (cell, origin) = (at(0.0, 0.0).cell, Vec3::new(100.0, 90.0, 94.0));
    let flags = MoveTo::default().flags | arwic_protocol::MoveFlags::CAN_CHARGE;
    let goal = MoveTo { cell, origin, flags, run_rate: 0.0, ..MoveTo::default() };
    rig.motion(PLAYER, 0x3D, MovementKind::MoveToObject { target: OTHER, goal });
    rig.run_for(2.0);
    let before = rig.position();
    rig.run_for(1.0);
    assert_near(rig.position().distance(&before), 4.0 * rig.session.run_rate(), 0.2);
}
