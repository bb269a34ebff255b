//! Keeps clicks and double clicks working when frames are slow.
//!
//! egui gives every event the time of the frame that receives it. A press and a release that are a millisecond apart
//! can fall either side of a frame that takes a second, and would then not count as a click. So the time limits are
//! extended by the length of the last frame.

use egui::{Context, RawInput};

/// The most seconds from a press to its release.
const CLICK_SECONDS: f64 = 0.8;
/// The most seconds between the two clicks of a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.45;

pub(super) struct ClickTiming;

impl egui::Plugin for ClickTiming {
    fn debug_name(&self) -> &'static str {
        "click timing"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        let previous_frame = context.input(|input| input.time);
        let frame_time = input.time.map_or(0.0, |now| (now - previous_frame).max(0.0));
        context.options_mut(|options| {
            options.input_options.max_click_duration = CLICK_SECONDS + frame_time;
            options.input_options.max_double_click_delay = DOUBLE_CLICK_SECONDS + frame_time;
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::{Event, PointerButton, pos2};

    /// Runs frames, each a time and the presses and releases in it. Returns whether the last has a double click.
    fn is_double_click(frames: &[(f64, &[bool])]) -> bool {
        let context = Context::default();
        context.add_plugin(ClickTiming);
        let mut is_double = false;
        for &(time, presses) in frames {
            let event = |&pressed: &bool| Event::PointerButton {
                pos: pos2(5.0, 5.0),
                button: PointerButton::Primary,
                pressed,
                modifiers: Default::default(),
            };
            let events = presses.iter().map(event).collect();
            let output = context.run_ui(RawInput { time: Some(time), events, ..RawInput::default() }, |ui| {
                is_double = ui.input(|input| input.pointer.button_double_clicked(PointerButton::Primary));
            });
            output.drop_without_applying_deltas();
        }
        is_double
    }

    #[test]
    fn a_slow_frame_in_the_middle_of_a_double_click_does_not_spoil_it() {
        assert!(is_double_click(&[(9.9, &[]), (10.0, &[true, false]), (12.0, &[true, false])]));
        assert!(is_double_click(&[(9.9, &[]), (10.0, &[true, false, true]), (12.0, &[false])]));
    }

    #[test]
    fn two_clicks_that_are_really_far_apart_stay_single() {
        assert!(!is_double_click(&[(9.9, &[]), (10.0, &[true, false]), (10.9, &[]), (11.0, &[true, false])]));
    }
}
