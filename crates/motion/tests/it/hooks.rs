//! Each hook fires exactly once each time that its frame goes by.

use crate::support::*;
use arwic_dat::{Animation, Clip, Hook};
use arwic_motion::{DefaultAnimation, Sampling};
use arwic_wire::Motion;
use proptest::prelude::*;

#[test]
fn a_hook_fires_when_its_frame_ends_and_again_in_each_loop() {
    let mut actor = Actor::at_rest();
    assert!(actor.sounds(0.125).is_empty());
    assert_eq!(actor.sounds(0.125), [10]);
    assert!(actor.sounds(0.0).is_empty());
    assert_eq!(actor.sounds(0.75), [11, 12, 13]);
    assert_eq!(actor.sounds(2.25), [10, 11, 12, 13, 10, 11, 12, 13, 10]);
}

#[test]
fn one_long_step_goes_through_links_actions_and_the_cycle_in_order() {
    let mut actor = Actor::at_rest();
    actor.set_forward(Motion::WALK_FORWARD, 1.0);
    actor.act(Motion::WAVE, 2.0);
    assert_eq!(actor.sounds(2.75), [30, 31, 32, 33, 40, 41, 42, 43, 20, 21, 22, 23, 20]);
}

/// Each frame has a hook for both ways, one for forwards that adds 100, and one for backwards that adds 200.
fn with_directions(number: u32) -> Animation {
    let mut animation = animation(number);
    for (label, frame) in (number..).zip(&mut animation.frames) {
        frame.hooks.push(Hook::SoundTable { direction: 1, sound: label + 100 });
        frame.hooks.push(Hook::SoundTable { direction: -1, sound: label + 200 });
    }
    animation
}

#[test]
fn the_direction_of_play_chooses_the_hooks_and_their_order() {
    let sounds =
        |frame_rate, speed| Actor::looping([clip(10, frame_rate)], with_directions, speed).sounds(0.5);
    assert_eq!(sounds(4.0, 1.0), [10, 110, 11, 111]);
    assert_eq!(sounds(-4.0, 1.0), [13, 213, 12, 212]);
    // A cycle starts on its first frame, so in reverse it leaves that one first.
    assert_eq!(sounds(4.0, -1.0), [10, 210, 13, 213]);
    assert_eq!(sounds(-4.0, -1.0), [13, 113, 10, 110]);
}

#[test]
fn turning_round_in_a_cycle_goes_back_over_the_same_frames() {
    let mut actor = Actor::looping([clip(20, 4.0)], animation, 1.0);
    assert_eq!(actor.sounds(0.625), [20, 21]);
    actor.set_forward(Motion::WALK_BACKWARDS, 1.0);
    assert_eq!(actor.sounds(1.0), [22, 21, 20, 23]);
}

#[test]
fn only_the_frames_in_a_clips_range_fire() {
    let middle = Clip { low_frame: 1, high_frame: 2, ..clip(10, 4.0) };
    let missing = clip(0, 4.0);
    let held = clip(30, 0.0);
    let mut actor = Actor::looping([middle, missing, held, clip(20, -8.0)], animation, 1.0);
    assert_eq!(actor.sounds(1.25), [11, 12, 23, 22, 21, 20, 11]);
}

#[test]
fn a_held_frame_fires_nothing_and_nor_does_what_is_first_seen_open() {
    let mut lid = Actor::at_rest();
    lid.set_forward(Motion::ON, 1.0);
    assert_eq!(lid.sounds(60.0), [50, 51, 52, 53]);
    assert!(lid.sounds(60.0).is_empty());
    assert!(Actor::new(usual_table(), animation, (Motion::ON, 1.0)).sounds(60.0).is_empty());
}

#[test]
fn an_interrupted_action_fires_no_more() {
    let mut actor = Actor::at_rest();
    actor.act(Motion::WAVE, 1.0);
    assert_eq!(actor.sounds(0.5), [40, 41]);
    actor.set_forward(Motion::WALK_FORWARD, 1.0);
    assert_eq!(actor.sounds(1.0), [30, 31, 32, 33]);
}

#[test]
fn an_action_goes_on_without_repeating_itself_when_the_object_comes_to_rest() {
    let mut actor = Actor::new(usual_table(), animation, (Motion::WALK_FORWARD, 1.0));
    actor.act(Motion::WAVE, 1.0);
    assert_eq!(actor.sounds(0.5), [40, 41]);
    actor.set_forward(Motion::READY, 1.0);
    assert_eq!(actor.sounds(0.75), [42, 43, 10]);
}

#[test]
fn at_most_four_actions_wait() {
    let mut actor = Actor::at_rest();
    for _ in 0..10 {
        actor.act(Motion::WAVE, 1.0);
    }
    assert_eq!(actor.sounds(20.0).iter().filter(|&&sound| sound == 40).count(), 4);
}

#[test]
fn an_absurd_step_plays_a_limited_number_of_loops_and_ends_on_the_right_frame() {
    let mut actor = Actor::at_rest();
    assert_eq!(actor.sounds(1_000_000.5).len(), 4096 + 2);
    assert_eq!(actor.sounds(0.25), [12]);
}

#[test]
fn a_default_animation_fires_its_hooks_by_the_clock() {
    let windmill = DefaultAnimation::new(with_directions(10).into()).unwrap();
    let sounds = |from_frame: f64, to_frame: f64| {
        let mut sounds = Vec::new();
        windmill.fire_hooks(from_frame / 30.0, to_frame / 30.0, |hook| sounds.push(sound(hook)));
        sounds
    };
    assert_eq!(sounds(2.5, 5.5), [12, 112, 13, 113, 10, 110]);
    assert_eq!(sounds(-0.5, 0.5), [13, 113]);
    assert!(sounds(5.5, 5.9).is_empty() && sounds(5.5, 2.5).is_empty());
    assert_eq!(sounds(0.5, 4e9 + 0.5).len(), 2 * 4096);
    assert!(DefaultAnimation::new(Animation::default().into()).is_none());
}

proptest! {
    #[test]
    fn however_time_is_cut_no_frame_is_missed_or_repeated(
        steps in prop::collection::vec(prop_oneof![0.0_f32..0.02, 0.0_f32..5.0], 1..60),
        rates in [1.0_f32..60.0, 1.0_f32..60.0],
        speed in 0.1_f32..4.0,
        backwards: bool,
    ) {
        let clips = [clip(10, rates[0]), clip(20, -rates[1])];
        let mut actor = Actor::looping(clips, animation, if backwards { -speed } else { speed });
        let sounds: Vec<_> = steps.iter().flat_map(|&seconds| actor.sounds(seconds)).collect();
        let order = if backwards { [10, 20, 21, 22, 23, 13, 12, 11] } else { [10, 11, 12, 13, 23, 22, 21, 20] };
        prop_assert!(sounds.iter().eq(order.iter().cycle().take(sounds.len())), "{sounds:?}");
        let loops = steps.iter().sum::<f32>() * speed / (4.0 / rates[0] + 4.0 / rates[1]);
        prop_assert!((sounds.len() as f32 / 8.0 - loops).abs() <= 1.0);
    }

    #[test]
    fn no_number_from_a_file_or_a_server_panics_or_hangs(
        frames in [-2..6, -2..6],
        numbers in prop::array::uniform4(prop::num::f32::ANY),
    ) {
        let [frame_rate, speed, first_step, second_step] = numbers;
        let data = entry([Clip { low_frame: frames[0], high_frame: frames[1], ..clip(10, frame_rate) }]);
        let table = table(&[(Motion::WALK_FORWARD, data.clone())], &[(Motion::WAVE, data)]);
        let mut actor = Actor::new(table, animation, (Motion::WALK_FORWARD, speed));
        for seconds in [first_step, second_step] {
            prop_assert!(actor.sounds(seconds).len() <= 4096 + 16);
            prop_assert!(actor.root_motion(seconds).origin.is_finite());
            actor.pose(Sampling::Interpolated);
            actor.act(Motion::WAVE, speed);
        }
    }
}
