//! How far animations move their objects.

use crate::support::*;
use arwic_dat::{Animation, MotionData, MotionTable};
use arwic_motion::{FixedStep, Sampling};
use arwic_wire::{Frame, Motion};
use glam::{Quat, Vec3, vec3};
use std::time::Duration;

/// Each frame goes a metre ahead.
fn striding(number: u32) -> Animation {
    Animation { root_motion: vec![Frame::facing(Vec3::Y, 0.0); 4], ..animation(number) }
}

/// Each frame goes a metre ahead and then turns right, so a loop walks round a square.
fn circling(number: u32) -> Animation {
    Animation { root_motion: vec![Frame::facing(Vec3::Y, 90.0); 4], ..animation(number) }
}

#[track_caller]
fn assert_moved(root: Frame, origin: Vec3, heading: f32) {
    let rotation = Frame::facing(origin, heading).rotation;
    assert!(root.origin.abs_diff_eq(origin, 1e-4) && root.rotation.dot(rotation).abs() > 0.99999, "{root:?}");
}

#[test]
fn each_frame_that_goes_by_adds_its_motion_and_takes_it_back_in_reverse() {
    let moved = |frame_rate, speed| Actor::looping([clip(10, frame_rate)], striding, speed).root_motion(2.5);
    assert_moved(moved(4.0, 1.0), Vec3::Y * 10.0, 0.0);
    assert_moved(moved(4.0, 2.0), Vec3::Y * 20.0, 0.0);
    assert_moved(moved(4.0, -1.0), Vec3::Y * -10.0, 0.0);
    assert_moved(moved(-4.0, 1.0), Vec3::Y * -10.0, 0.0);
    assert_moved(Actor::at_rest().root_motion(2.5), Vec3::ZERO, 0.0);
}

#[test]
fn a_frame_moves_in_the_direction_that_the_frames_before_it_left() {
    let moved = |clips: &[_], seconds| Actor::looping(clips, circling, 1.0).root_motion(seconds);
    assert_moved(moved(&[clip(10, 4.0)], 0.5), vec3(1.0, 1.0, 0.0), 180.0);
    assert_moved(moved(&[clip(10, 4.0)], 1.0), Vec3::ZERO, 0.0);
    assert_moved(moved(&[clip(10, 4.0), clip(10, -4.0)], 1.25), Vec3::X, 270.0);
}

/// A walk of 3 m/s, a side step of 1 m/s and a turn of 90 degrees a second, none of them by root motion in frames.
fn gliding(cycle_bits: u8) -> Actor {
    let walk = MotionData { velocity: Some(Vec3::Y * 3.0), bits: cycle_bits, ..entry([clip(20, 4.0)]) };
    let sidestep = MotionData { velocity: Some(Vec3::X), ..MotionData::default() };
    let turn = MotionData { omega: Some(Vec3::Z * -90_f32.to_radians()), ..MotionData::default() };
    let mut table = table(&[(Motion::WALK_FORWARD, walk), (Motion::TURN_RIGHT, turn.clone())], &[]);
    table.modifiers = vec![
        (MotionTable::key(STANCE, Motion::SIDE_STEP_RIGHT), sidestep),
        (MotionTable::key(Motion(0), Motion::TURN_RIGHT), turn),
    ]
    .into();
    Actor::new(table, animation, (Motion::WALK_FORWARD, 2.0))
}

#[test]
fn the_cycles_velocity_and_its_modifiers_add_up() {
    for (cycle_bits, sideways, heading) in [(0, -0.5, 45.0), (1, 0.0, 0.0)] {
        let mut actor = gliding(cycle_bits);
        actor.input.sidestep = (Motion::SIDE_STEP_LEFT, 1.0);
        actor.input.turn = (Motion::TURN_RIGHT, 1.0);
        actor.send_input();
        assert_moved(actor.root_motion(0.5), vec3(sideways, 3.0, 0.0), heading);
    }
}

#[test]
fn a_turn_on_the_spot_counts_once_though_it_is_both_a_cycle_and_a_modifier() {
    let mut actor = gliding(0);
    actor.input.turn = (Motion::TURN_LEFT, 1.0);
    actor.set_forward(Motion::READY, 1.0);
    assert_moved(actor.root_motion(0.5), Vec3::ZERO, 315.0);
}

#[test]
fn at_a_fixed_step_a_body_takes_the_same_curve_at_any_frame_rate() {
    let end_of_walk = |frame_ms: usize| {
        let mut actor = gliding(0);
        actor.input.turn = (Motion::TURN_RIGHT, 1.0);
        actor.send_input();
        let mut clock = FixedStep::new(Duration::from_millis(20), Duration::from_secs(5), Duration::ZERO);
        let mut origin = Vec3::ZERO;
        let mut rotation = Quat::IDENTITY;
        for now in (0..2000).step_by(frame_ms).chain([2000]) {
            while let Some(step) = clock.next_step(Duration::from_millis(now)) {
                let root = actor.root_motion(step.seconds);
                origin += rotation * root.origin;
                rotation *= root.rotation;
            }
        }
        origin
    };
    // Half a circle of 12 m ends one diameter to the right.
    assert!(end_of_walk(7).distance(Vec3::X * 24.0 / std::f32::consts::PI) < 0.15);
    assert_eq!(end_of_walk(7), end_of_walk(333));
}

#[test]
fn advancing_in_place_gives_the_same_hooks_and_poses() {
    let starting_to_walk = || {
        let mut actor = Actor::new(usual_table(), striding, (Motion::READY, 1.0));
        actor.set_forward(Motion::WALK_FORWARD, 1.0);
        actor
    };
    let mut moving = starting_to_walk();
    let mut in_place = starting_to_walk();
    let mut heard = Vec::new();
    for seconds in [0.1, 0.5, f32::NAN, -1.0, 1.0] {
        let sounds = in_place.sounds_in_place(seconds);
        assert_eq!(sounds, moving.sounds(seconds));
        assert_eq!(in_place.pose(Sampling::Interpolated), moving.pose(Sampling::Interpolated));
        heard.extend(sounds);
    }
    assert_eq!(heard, [30, 31, 32, 33, 20, 21]);
}

#[test]
fn an_animation_with_no_hooks_still_gives_its_root_motion() {
    let silent = |number| {
        let mut animation = striding(number);
        for frame in &mut animation.frames {
            frame.hooks.clear();
        }
        animation
    };
    let root = Actor::looping([clip(20, 4.0)], silent, 1.0).root_motion(1.1);
    assert_ne!(root.origin, Vec3::ZERO);
    assert_eq!(root, Actor::looping([clip(20, 4.0)], striding, 1.0).root_motion(1.1));
}

#[test]
fn the_mean_velocity_is_that_of_a_whole_cycle_at_its_speed() {
    let mean = |speed| Actor::looping([clip(10, 4.0)], striding, speed).animator.mean_velocity();
    assert_eq!([mean(1.0), mean(-0.5)], [(Vec3::Y * 4.0, Vec3::ZERO), (Vec3::Y * -2.0, Vec3::ZERO)]);
}
