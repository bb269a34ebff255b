//! Holds the pointer in the window during mouse look.

use egui::{Context, CursorGrab, ViewportCommand};

#[derive(Default)]
pub(crate) struct PointerGrab {
    is_wanted: bool,
    is_held: bool,
}

impl PointerGrab {
    /// Asks for the pointer in this frame. It is let go in the first frame that does not ask, whatever the screen.
    pub(crate) fn hold(&mut self) {
        self.is_wanted = true;
    }

    /// Tells the window of a change. Call it at the end of each frame.
    pub(crate) fn apply(&mut self, context: &Context) {
        let is_wanted = std::mem::take(&mut self.is_wanted);
        if self.is_held == is_wanted {
            return;
        }
        self.is_held = is_wanted;
        // macOS can only lock the pointer and X11 can only confine it. egui does not say when a mode is refused, but
        // a refusal changes nothing, so both are asked for and the last that works stays.
        let modes: &[_] =
            if is_wanted { &[CursorGrab::Locked, CursorGrab::Confined] } else { &[CursorGrab::None] };
        for &mode in modes {
            context.send_viewport_cmd(ViewportCommand::CursorGrab(mode));
        }
    }
}
