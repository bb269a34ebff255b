//! Keeps clicks and double clicks working when frames are slow.
//!
//! egui gives every event the time of the frame that receives it. A press and a release that are a millisecond apart
//! can fall either side of a frame that takes a second, and would then not count as a click. So the time limits are
//! extended by the length of the last frame.

use egui::{Context, Event, Id, PointerButton, Pos2, RawInput, Response};

/// The most seconds from a press to its release.
const CLICK_SECONDS: f64 = 0.8;
/// The most seconds between the two clicks of a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.45;

/// Points within which two clicks are on the same spot.
const SAME_SPOT: f32 = 6.0;

/// Whether the widget was double-clicked.
///
/// egui calls a double click a triple one if any click came shortly before it, even somewhere else.
pub(crate) fn is_double_clicked(response: &Response) -> bool {
    response.double_clicked() || response.triple_clicked() && !is_third_on_the_spot(&response.ctx)
}

fn is_third_on_the_spot(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::unique("third click on the spot"))).unwrap_or(false)
}

#[derive(Default)]
pub(super) struct ClickTiming {
    /// Where the last three clicks were, the latest last.
    clicks: [Pos2; 3],
}

impl egui::Plugin for ClickTiming {
    fn debug_name(&self) -> &'static str {
        "click timing"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        for event in &input.events {
            if let Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } = *event {
                self.clicks = [self.clicks[1], self.clicks[2], pos];
                let is_on_the_spot = self.clicks[0].distance(pos) < SAME_SPOT;
                context
                    .data_mut(|data| data.insert_temp(Id::unique("third click on the spot"), is_on_the_spot));
            }
        }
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
    use egui::{Sense, pos2};

    /// Runs frames, each a time and the presses and releases in it. Returns whether the last has a double click.
    fn is_double_click(frames: &[(f64, &[bool])]) -> bool {
        let context = Context::default();
        context.add_plugin(ClickTiming::default());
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
    fn a_click_elsewhere_before_a_double_click_does_not_spoil_it_and_a_third_click_is_not_another() {
        let context = Context::default();
        context.add_plugin(ClickTiming::default());
        let mut doubles = Vec::new();
        for (time, spots) in [(8.0, &[][..]), (9.0, &[80.0]), (10.0, &[40.0, 40.0]), (10.1, &[40.0])] {
            let click = |&x: &f32| {
                let (pos, button) = (pos2(x, 40.0), PointerButton::Primary);
                [true, false].map(|pressed| Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    modifiers: Default::default(),
                })
            };
            let events = spots.iter().flat_map(click).collect();
            let mut is_double = false;
            let output = context.run_ui(RawInput { time: Some(time), events, ..RawInput::default() }, |ui| {
                is_double = is_double_clicked(&ui.allocate_rect(ui.max_rect(), Sense::click()));
            });
            output.drop_without_applying_deltas();
            doubles.push(is_double);
        }
        assert_eq!(doubles, [false, false, true, false]);
    }

    #[test]
    fn two_clicks_that_are_really_far_apart_stay_single() {
        assert!(!is_double_click(&[(9.9, &[]), (10.0, &[true, false]), (10.9, &[]), (11.0, &[true, false])]));
    }
}
