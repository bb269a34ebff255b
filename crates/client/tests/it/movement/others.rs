//! Everybody else, between the server's reports.

use super::rig::{OTHER, Rig, assert_near, at};
use arwic_client::Pose;
use arwic_protocol::{MotionState, MovementKind, ServerMessage};
use arwic_wire::Motion;
use glam::Vec3;

fn watching() -> Rig {
    let mut rig = Rig::new();
    rig.create(OTHER, at(110.0, 10.0));
    pose(&rig);
    rig
}

fn pose(rig: &Rig) -> Pose {
    rig.session.pose(OTHER).unwrap()
}

fn going(motion: Motion, speed: f32) -> MovementKind {
    MovementKind::State(MotionState {
        forward: Some(motion.number()),
        forward_speed: Some(speed),
        ..MotionState::default()
    })
}

#[test]
fn others_move_at_the_gait_and_speed_that_the_server_gives() {
    for (motion, speed, metres) in [
        (Motion::RUN_FORWARD, 2.0, 8.0),
        (Motion::WALK_FORWARD, 1.0, 3.12),
        (Motion::WALK_FORWARD, -0.65, -2.028),
    ] {
        let mut rig = watching();
        rig.motion(OTHER, 0, going(motion, speed));
        rig.run_for(1.0);
        assert_eq!(pose(&rig).forward, (motion, speed));
        assert_near(pose(&rig).position.frame.origin.y, 10.0 + metres, 0.01);
    }
}

#[test]
fn a_wrong_guess_fades_without_a_jerk_and_a_teleport_does_not_glide() {
    let mut rig = watching();
    rig.place(OTHER, at(112.0, 10.0));
    let mut before = at(110.0, 10.0);
    for _ in 0..100 {
        rig.run_for(0.01);
        assert!(std::mem::replace(&mut before, pose(&rig).position).distance(&pose(&rig).position) < 0.15);
    }
    assert_near(before.distance(&at(112.0, 10.0)), 0.0, 0.01);
    rig.numbers(OTHER).teleport += 1;
    rig.place(OTHER, at(114.0, 10.0));
    assert_eq!(pose(&rig).position, at(114.0, 10.0));
}

#[test]
fn a_runner_who_falls_silent_does_not_run_for_ever() {
    let mut rig = watching();
    rig.motion(OTHER, 0, going(Motion::RUN_FORWARD, 1.0));
    for _ in 0..20 {
        rig.run_for(1.0);
        assert!(pose(&rig).position.frame.origin.y < 20.01);
    }
}

/// ACE clears a jumper's motion before it sends the velocity, and never restores it.
#[test]
fn a_runner_runs_on_after_aces_notice_of_a_jump() {
    let mut rig = watching();
    rig.motion(OTHER, 0, going(Motion::RUN_FORWARD, 1.0));
    rig.run_for(0.5);
    rig.motion(OTHER, 0, MovementKind::default());
    let (velocity, omega) = (Vec3::new(0.0, 4.0, 4.9), Vec3::ZERO);
    rig.hear(ServerMessage::VectorUpdate {
        id: OTHER,
        velocity,
        omega,
        instance_sequence: 0,
        vector_sequence: 1,
    });
    rig.run_for(0.5);
    assert!(pose(&rig).airborne);
    assert_near(pose(&rig).position.frame.origin.z - 94.005, 1.225, 0.01);
    rig.run_for(1.0);
    assert_eq!((pose(&rig).airborne, pose(&rig).forward.0), (false, Motion::RUN_FORWARD));
    assert_near(pose(&rig).position.distance(&at(110.0, 18.0)), 0.0, 0.02);
}
