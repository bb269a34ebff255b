//! The questions that protect unsaved work.

use super::form::{Form, button_row};
use crate::action::Answer;
use crate::state::State;
use arwic_ui::theme;
use egui::Ui;

pub(super) struct UnsavedChanges;

impl Form for UnsavedChanges {
    fn title(&self) -> &'static str {
        "Save your changes?"
    }

    fn show(&mut self, ui: &mut Ui, state: &State) -> Option<Answer> {
        ui.label(format!("{} has changes that are not saved.", state.file.name()));
        Some(match button_row(ui, &["Save", "Discard", "Cancel"])? {
            0 => Answer::Save,
            1 => Answer::DiscardChanges,
            _ => Answer::Cancel,
        })
    }
}

pub(super) struct Conflict;

impl Form for Conflict {
    fn title(&self) -> &'static str {
        "The file has changed"
    }

    fn show(&mut self, ui: &mut Ui, state: &State) -> Option<Answer> {
        ui.label(format!("Another program has written {} since you opened it.", state.file.name()));
        save_again(ui, "Overwrite")
    }
}

/// Holds the reason.
pub(super) struct SaveFailed(pub(super) String);

impl Form for SaveFailed {
    fn title(&self) -> &'static str {
        "The save failed"
    }

    fn show(&mut self, ui: &mut Ui, _: &State) -> Option<Answer> {
        ui.colored_label(theme::BAD, &self.0);
        ui.label("The old file is whole, and your changes are still here.");
        save_again(ui, "Try again")
    }
}

pub(super) struct Recover;

impl Form for Recover {
    fn title(&self) -> &'static str {
        "Recover unsaved work?"
    }

    fn show(&mut self, ui: &mut Ui, state: &State) -> Option<Answer> {
        ui.label(format!("The editor ended with changes to {} that were not saved.", state.file.name()));
        Some(match button_row(ui, &["Recover", "Delete them"])? {
            0 => Answer::Recover,
            _ => Answer::DeleteRecovery,
        })
    }
}

/// `same_file` names the button that writes to the map's own file.
fn save_again(ui: &mut Ui, same_file: &str) -> Option<Answer> {
    Some(match button_row(ui, &["Save as…", same_file, "Cancel"])? {
        0 => Answer::SaveAs,
        1 => Answer::Overwrite,
        _ => Answer::Cancel,
    })
}
