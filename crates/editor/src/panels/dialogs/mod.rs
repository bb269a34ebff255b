//! The modal dialog over the window.

mod file_browser;
mod find;
mod form;
mod go_to;
mod help;
mod map_size;
mod problem_list;
mod saving;

use super::panel::Panel;
use crate::action::{Action, Answer};
use crate::dialog::Dialog;
use crate::state::State;
use arwic_ui::theme;
use egui::{Key, Modal, RichText, Ui};
use form::Form;

#[derive(Default)]
pub(super) struct Dialogs {
    /// The form of the open dialog, with that dialog's id.
    form: Option<(u64, Box<dyn Form>)>,
}

impl Panel for Dialogs {
    fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        self.form.take_if(|(id, _)| state.dialog.as_ref().is_none_or(|open| open.id != *id));
        let Some(open) = &state.dialog else { return };
        let (_, form) = self.form.get_or_insert_with(|| (open.id, new_form(&open.dialog, state)));
        let modal = Modal::new(egui::Id::unique("dialog")).show(ui.ctx(), |ui| {
            ui.set_width(form.width());
            ui.heading(RichText::new(form.title()).color(theme::GOLD));
            ui.add_space(4.0);
            form.show(ui, state)
        });
        // The recovery file is the only copy of that work, so its dialog cannot be dismissed.
        let is_dismissed =
            !matches!(open.dialog, Dialog::Recover(_)) && ui.input(|input| input.key_pressed(Key::Escape));
        actions.extend(modal.inner.or(is_dismissed.then_some(Answer::Cancel)).map(Action::Answer));
    }
}

fn new_form(dialog: &Dialog, state: &State) -> Box<dyn Form> {
    match dialog {
        Dialog::NewMap(path) => Box::new(map_size::NewMap::new(path.clone())),
        Dialog::Resize => Box::new(map_size::Resize::new(state.map())),
        Dialog::Find => Box::new(find::Find::default()),
        Dialog::GoTo => Box::new(go_to::GoTo::default()),
        Dialog::ChooseFile(purpose) => Box::new(file_browser::FileBrowser::new(*purpose, state.file.path())),
        Dialog::UnsavedChanges => Box::new(saving::UnsavedChanges),
        Dialog::Conflict => Box::new(saving::Conflict),
        Dialog::SaveFailed(why) => Box::new(saving::SaveFailed(why.clone())),
        Dialog::Recover(_) => Box::new(saving::Recover),
        Dialog::Problems(problems) => Box::new(problem_list::ProblemList(problems.clone())),
        Dialog::Help => Box::new(help::Help),
    }
}
