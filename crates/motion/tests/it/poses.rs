//! Which animation plays, and where it puts the parts.

use crate::support::*;
use arwic_dat::MotionTable;
use arwic_motion::{DefaultAnimation, Sampling};
use arwic_wire::Motion;

/// The number of the animation plus the frame that shows after so many more seconds.
fn frame_after(actor: &mut Actor, seconds: f32) -> f32 {
    actor.sounds(seconds);
    actor.pose(Sampling::Interpolated)[0].origin.x
}

#[test]
fn frames_are_interpolated_or_stepped_and_a_loop_leads_back_to_its_start() {
    let mut actor = Actor::at_rest();
    assert_eq!(frame_after(&mut actor, 0.375), 11.5);
    assert_eq!(actor.pose(Sampling::Stepped)[0].origin.x, 11.0);
    assert_eq!(frame_after(&mut actor, 0.4375), 12.25);
}

#[test]
fn a_new_animation_fades_in_from_the_last_pose() {
    let mut actor = Actor::at_rest();
    actor.act(Motion::WAVE, 1.0);
    assert_eq!(frame_after(&mut actor, 0.0), 10.0);
    assert!((25.0..26.0).contains(&frame_after(&mut actor, 0.07)));
    assert_eq!(frame_after(&mut actor, 0.18), 41.0);
}

#[test]
fn a_state_with_no_cycle_holds_the_last_frame_of_its_link() {
    let mut lid = Actor::at_rest();
    lid.set_forward(Motion::ON, 1.0);
    assert_eq!(frame_after(&mut lid, 0.5), 52.0);
    assert_eq!(frame_after(&mut lid, 60.0), 53.0);
}

#[test]
fn a_run_that_the_table_lacks_is_a_walk_at_twice_the_speed() {
    let mut actor = Actor::new(usual_table(), animation, (Motion::RUN_FORWARD, 1.0));
    assert_eq!(frame_after(&mut actor, 0.25), 22.0);
}

#[test]
fn an_attack_that_comes_as_the_forward_motion_plays_once_for_each_message() {
    let mut actor = Actor::at_rest();
    for _ in 0..2 {
        actor.set_forward(Motion::WAVE, 1.0);
        assert_eq!(frame_after(&mut actor, 0.5), 42.0);
        actor.send_input();
        assert_eq!(frame_after(&mut actor, 0.75), 11.0);
    }
}

#[test]
fn a_change_of_stance_plays_its_link_and_then_the_new_stances_rest() {
    let play = |number| entry([clip(number, 4.0)]);
    let mut table = table(&[], &[(Motion::MAGIC, play(60))]);
    let stances = [(STANCE, 10), (Motion::MAGIC, 70)];
    table.stance_defaults = stances.iter().map(|&(stance, _)| (stance, Motion::READY)).collect();
    table.cycles = stances
        .iter()
        .map(|&(stance, number)| (MotionTable::key(stance, Motion::READY), play(number)))
        .collect();
    let mut actor = Actor::new(table, animation, (Motion::READY, 1.0));
    actor.input.stance = Motion::MAGIC;
    actor.send_input();
    assert_eq!(frame_after(&mut actor, 0.5), 62.0);
    assert_eq!(frame_after(&mut actor, 0.75), 71.0);
}

#[test]
fn a_default_animation_loops_at_thirty_frames_a_second() {
    let pose: Vec<_> = DefaultAnimation::new(animation(10).into()).unwrap().parts(0.25).collect();
    assert_eq!(pose[0].origin.x, 11.5, "half way from the last frame back to the first");
}

#[test]
fn a_change_of_stance_with_no_link_goes_by_way_of_the_default_stance() {
    let play = |number| entry([clip(number, 4.0)]);
    let rest = |stance| MotionTable::key(stance, Motion::READY);
    let stances = [(STANCE, 10), (Motion::MAGIC, 20), (Motion::BOW_COMBAT, 30)];
    let table = MotionTable {
        default_stance: STANCE,
        stance_defaults: stances.iter().map(|&(stance, _)| (stance, Motion::READY)).collect(),
        cycles: stances.iter().map(|&(stance, number)| (rest(stance), play(number))).collect(),
        links: vec![
            (rest(STANCE), vec![(Motion::MAGIC, play(40)), (Motion::BOW_COMBAT, play(50))].into()),
            (rest(Motion::MAGIC), vec![(STANCE, play(60))].into()),
            (rest(Motion::BOW_COMBAT), vec![(STANCE, play(70)), (Motion::MAGIC, play(80))].into()),
        ]
        .into(),
        ..MotionTable::default()
    };
    let mut actor = Actor::new(table, animation, (Motion::READY, 1.0));
    let mut animations_to = |stance| {
        actor.input.stance = stance;
        actor.send_input();
        Vec::from_iter(actor.sounds(3.0).into_iter().step_by(4))
    };
    assert_eq!(animations_to(Motion::MAGIC), [40, 20, 20]);
    assert_eq!(animations_to(Motion::BOW_COMBAT), [60, 50, 30]);
    assert_eq!(animations_to(Motion::MAGIC), [80, 20, 20], "a direct link is preferred");
}
