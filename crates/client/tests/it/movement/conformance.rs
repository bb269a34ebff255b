//! Against the retail client's recorded movement, and on the sample DAT files.

use super::rig::{OTHER_KIND, PLAYER, Rig, assert_near, at, kind_of};
use arwic_client::{Goal, Keys, MoveCommand, Options};
use arwic_dat::Dats;
use arwic_protocol::{
    ClientMessage, Direction, GameAction, HoldKey, MoveToState, ObjectSequences, RawMotion, Wire,
};
use arwic_testkit::{hex_bytes, shared, shared_json};
use arwic_wire::{Motion, ObjectId, Position};
use glam::Vec2;
use std::time::Duration;

fn action(bytes: &[u8]) -> Option<GameAction> {
    let ClientMessage::Action { action, .. } = ClientMessage::from_bytes(bytes).ok()? else { return None };
    Some(action).filter(|action| kind_of(action) != OTHER_KIND)
}

/// The messages of `walk-jump.pcap` from its first key on, and that key's report.
fn walk_jump() -> (Vec<arwic_capture::Recorded>, MoveToState) {
    let mut messages = arwic_capture::read_session(shared("captures/walk-jump.pcap")).unwrap();
    messages.drain(..messages.iter().position(|message| message.direction == Direction::ToServer).unwrap());
    let start = messages[0].time;
    messages.iter_mut().for_each(|message| message.time -= start);
    let Some(GameAction::MoveToState(first)) = action(&messages[0].bytes) else {
        panic!("it starts with a key")
    };
    (messages, first)
}

fn keys_of(motion: &RawMotion) -> Keys {
    Keys {
        forward: motion.forward == Some(Motion::WALK_FORWARD),
        turn_left: motion.turn == Some(Motion::TURN_LEFT),
        turn_right: motion.turn == Some(Motion::TURN_RIGHT),
        walk: motion.hold_key != Some(HoldKey::RUN),
        ..Keys::default()
    }
}

fn position_of(action: &GameAction) -> Option<Position> {
    match action {
        GameAction::MoveToState(state) => Some(state.position),
        GameAction::AutonomousPosition { position, .. } => Some(*position),
        GameAction::Jump(jump) => Some(jump.position),
        _ => None,
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_keys_of_walk_jump_send_what_retail_sent_when_it_sent_it() {
    let (messages, first) = walk_jump();
    let mut rig = Rig::entering(Options::new("ada"), first.position);
    // The skills that give ACE's run rate and retail's jump in this capture.
    rig.describe(110, 0, 0);
    rig.take_sent();
    let (mut retail, mut last_state) = (Vec::new(), None);
    for message in &messages {
        rig.run_to(message.time);
        if message.direction == Direction::ToClient {
            rig.hear_bytes(&message.bytes);
        }
        let Some(action) = action(&message.bytes) else { continue };
        match &action {
            GameAction::MoveToState(state) if state.standing_jump => {}
            // Retail repeats its idle state once, for a key that moves nothing.
            GameAction::MoveToState(state) if last_state.as_ref() == Some(&state.motion) => continue,
            GameAction::MoveToState(state) => {
                last_state = Some(state.motion.clone());
                rig.command(MoveCommand::Hold(keys_of(&state.motion)));
            }
            GameAction::CancelAttack => drop(rig.command(MoveCommand::ChargeJump)),
            GameAction::Jump(_) => drop(rig.command(MoveCommand::Jump { extent: None })),
            _ => {}
        }
        retail.push((message.time.as_secs_f32(), action));
    }
    rig.run_for(5.0);

    let ours = rig.take_sent();
    let kinds =
        |sent: &[(f32, GameAction)]| sent.iter().map(|(_, action)| kind_of(action)).collect::<Vec<_>>();
    assert_eq!((kinds(&ours), retail.len()), (kinds(&retail), 15));
    for ((our_time, ours), (time, retail)) in ours.iter().zip(&retail) {
        assert_near(*our_time, *time, 0.015);
        if let Some((ours, retail)) = position_of(ours).zip(position_of(retail)) {
            // Retail's figure eases into and out of a run, by its animations.
            assert_near(ours.distance(&retail), 0.0, 0.6);
            assert_near(ours.frame.heading(), retail.frame.heading(), 1.0);
        }
        match (ours, retail) {
            (GameAction::MoveToState(ours), GameAction::MoveToState(retail)) => {
                let plain = RawMotion { forward_hold_key: None, turn_speed: None, ..ours.motion.clone() };
                assert_eq!(
                    (&plain, ours.sequences, ours.on_ground),
                    (&retail.motion, retail.sequences, true)
                );
            }
            (GameAction::Jump(ours), GameAction::Jump(retail)) => {
                assert_near(ours.extent, retail.extent, 0.005);
                assert_near(ours.velocity.distance(retail.velocity), 0.0, 0.01);
            }
            _ => {}
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn aces_broadcasts_of_walk_jump_show_the_run_the_turns_and_the_jump() {
    let (messages, first) = walk_jump();
    let mut rig = Rig::entering(Options::new("ada"), at(120.0, 30.0));
    // Renumbered, the recorded player is somebody else.
    let watched = ObjectId(PLAYER.0 + 1);
    rig.numbers(watched).instance = first.sequences.instance;
    rig.create(watched, first.position);
    let (mut seen, mut highest, mut last) = (Vec::new(), 0.0_f32, first.position);
    for message in messages {
        while rig.now < message.time {
            rig.run_to(message.time.min(rig.now + Duration::from_millis(20)));
            let pose = rig.session.pose(watched).unwrap();
            assert!(pose.position.distance(&last) < 0.3, "a jerk at {:?}", rig.now);
            (last, highest) = (pose.position, highest.max(pose.position.frame.origin.z - 94.005));
            seen.push((pose.forward.0 == Motion::RUN_FORWARD, pose.turn.1, pose.airborne));
        }
        if message.direction == Direction::ToClient && message.bytes[4..8] == PLAYER.0.to_le_bytes() {
            rig.hear_bytes(&[&message.bytes[..4], &watched.0.to_le_bytes(), &message.bytes[8..]].concat());
        }
    }
    seen.dedup();
    seen.retain(|seen| *seen != (false, 0.0, false));
    let run = (true, 0.0, false);
    assert_eq!(seen, [run, run, (false, -1.5, false), (false, 1.5, false), (false, 0.0, true)]);
    assert_near(highest, 0.64, 0.01);
    assert_near(last.distance(&at(132.801, 27.217)), 0.0, 0.01);
}

#[test]
#[ignore = "needs ../shared"]
fn a_recorded_teleport_is_answered_with_retails_reports() {
    let scenes = shared_json("captures/messages.json");
    let scene =
        scenes["messages"].as_array().unwrap().iter().filter(|message| message["scene"] == "teleport");
    let numbers = ObjectSequences { instance: 2, server_control: 237, ..ObjectSequences::default() };
    let mut rig = Rig::with_numbers(Options::new("ada"), at(120.0, 30.0), numbers);
    rig.take_sent();
    let mut retail = Vec::new();
    for message in scene {
        let mut bytes = hex_bytes(&message["hex"]);
        if message["dir"] == "c2s" {
            retail.extend(action(&bytes));
        } else {
            if bytes[4..].starts_with(&0x5000_000A_u32.to_le_bytes()) {
                bytes[4..8].copy_from_slice(&PLAYER.0.to_le_bytes());
            }
            rig.hear_bytes(&bytes);
        }
    }
    // Retail reports once more, when its feet have settled by 5 mm.
    retail.remove(2);
    assert_eq!(rig.take_sent().into_iter().map(|(_, action)| action).collect::<Vec<_>>(), retail);
}

fn on_the_samples(position: Position) -> Rig {
    let dats = Some(Dats::open(shared("dats")).unwrap().into());
    Rig::entering(Options { dats, ..Options::new("ada") }, position)
}

#[test]
#[ignore = "needs ../shared"]
fn goto_enters_the_building_and_each_cell_is_reported_as_it_is_entered() {
    let by_the_building = |x, y| {
        let point = Vec2::new(108.0, 58.0) + Vec2::from_angle(20_f32.to_radians()).rotate(Vec2::new(x, y));
        at(point.x, point.y)
    };
    let mut rig = on_the_samples(by_the_building(0.0, 11.0));
    for (x, y) in [(3.0, 6.0), (0.0, -7.0)] {
        let goto = rig.command(MoveCommand::Goto(Goal::Point(by_the_building(x, y))));
        assert_eq!(rig.finish(goto), Ok(()));
        assert_near(rig.position().distance(&by_the_building(x, y)), 0.0, 0.15);
    }
    let reported = rig.take_sent().into_iter().filter_map(|(_, action)| position_of(&action));
    let mut cells: Vec<_> = reported.map(|position| position.cell.index()).collect();
    cells.dedup();
    assert_eq!(cells, [0x23, 0x100, 0x101, 0x100, 0x23]);
}

#[test]
#[ignore = "needs ../shared"]
fn a_run_over_the_hills_reports_the_grounds_height_and_the_cell_under_it() {
    let mut rig = on_the_samples(at(150.0, 60.0));
    rig.command(MoveCommand::Face { heading: 60.0 });
    rig.hold("forward");
    rig.run_for(25.0);
    let reported: Vec<_> =
        rig.take_sent().into_iter().filter_map(|(_, action)| position_of(&action)).collect();
    for position in &reported {
        let ground = rig.session.place().unwrap().ground(position.global()).unwrap();
        assert_near(position.frame.origin.z, ground as f32, 0.01);
        assert_eq!(position.cell, Position::outdoors(position.global(), position.frame.rotation).cell);
    }
    assert!(
        reported
            .iter()
            .any(|position| position.cell.landblock().0 == 0xAAB4 && position.frame.origin.z != 94.005)
    );
}
