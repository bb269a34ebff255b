//! Cutting time into steps.

use arwic_motion::{FixedStep, Step};
use std::time::Duration;

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn clock() -> FixedStep {
    FixedStep::new(ms(50), ms(200), ms(1000))
}

/// The end and the length of every step that is due, in milliseconds.
fn drain(next: impl FnMut() -> Option<Step>) -> Vec<(u128, f32)> {
    std::iter::from_fn(next).map(|step| (step.end.as_millis(), (step.seconds * 1e3).round())).collect()
}

#[test]
fn time_that_does_not_fill_a_step_is_kept_for_the_next() {
    let mut clock = clock();
    assert_eq!(drain(|| clock.next_step(ms(1049))), []);
    assert_eq!(drain(|| clock.next_step(ms(1120))), [(1050, 50.0), (1100, 50.0)]);
    assert_eq!(clock.time(), ms(1100));
    assert_eq!(drain(|| clock.next_step(ms(1150))), [(1150, 50.0)]);
}

#[test]
fn the_remainder_can_be_taken_as_a_short_step() {
    let mut clock = clock();
    assert_eq!(drain(|| clock.next_step_or_remainder(ms(1070))), [(1050, 50.0), (1070, 20.0)]);
    assert_eq!(drain(|| clock.next_step_or_remainder(ms(1120))), [(1120, 50.0)]);
}

#[test]
fn only_the_end_of_a_long_stall_is_simulated() {
    for next in [FixedStep::next_step, FixedStep::next_step_or_remainder] {
        let mut clock = clock();
        let steps = drain(|| next(&mut clock, ms(60_010)));
        assert_eq!(steps, [(59_860, 50.0), (59_910, 50.0), (59_960, 50.0), (60_010, 50.0)]);
    }
}

#[test]
fn skipped_time_and_time_that_runs_backwards_give_no_steps() {
    let mut clock = clock();
    clock.skip_to(ms(1100));
    assert_eq!(clock.next_step_or_remainder(ms(1100)), None);
    assert_eq!(clock.next_step_or_remainder(ms(5)), None);
    assert_eq!(clock.time(), ms(1100));
}

#[test]
fn a_clock_with_no_length_of_step_still_comes_to_an_end() {
    let mut clock = FixedStep::new(Duration::ZERO, Duration::ZERO, Duration::ZERO);
    assert_eq!(drain(|| clock.next_step(ms(10))), [(10, 1.0)]);
}
