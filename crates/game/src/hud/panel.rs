//! The trait of every panel.

use super::context::{Hud, PanelRequest};
use super::windows::Window;
use arwic_client::Event;
use egui::{Context, Ui};

/// A part of the interface over the world.
///
/// A panel reads the session through the [`Hud`] and sends commands through it. It cannot change the session, and it
/// decides no rule of the game. Its own fields hold only the state of its widgets, such as the chosen tab.
pub(crate) trait Panel {
    /// The window that the panel lives in, if the player opens and closes it.
    ///
    /// With `None`, [`Self::show`] is called in every frame, and the panel places itself on the screen.
    fn window(&self) -> Option<Window> {
        None
    }

    /// Draws the panel and handles its input. `ui` is the inside of its window, or else the whole screen.
    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>);

    /// Takes an event of the session.
    fn on_event(&mut self, _event: &Event) {}

    /// Called in place of [`Self::show`] in each frame in which the panel's window is closed.
    fn while_closed(&mut self) {}

    /// Takes a request from a key or from another panel, at the end of the frame. Every panel is offered each one.
    fn on_request(&mut self, _context: &Context, _request: &PanelRequest) {}
}
