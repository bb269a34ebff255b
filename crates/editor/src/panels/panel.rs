//! What every panel is.

use crate::action::Action;
use crate::state::State;
use egui::Ui;

/// A part of the window. It keeps only what is its own, such as half-typed text or a cached picture.
pub(crate) trait Panel {
    /// Lays the panel out in what is left of the window, and adds what the user asks for to `actions`.
    fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>);
}
