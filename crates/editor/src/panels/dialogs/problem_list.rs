//! What would go wrong if the map were played. A click on a row goes there.

use super::form::{Form, button_row};
use crate::action::Answer;
use crate::problems::Problem;
use crate::state::State;
use arwic_ui::theme;
use egui::{Button, RichText, ScrollArea, Ui};

pub(super) struct ProblemList(pub(super) Vec<Problem>);

impl Form for ProblemList {
    fn title(&self) -> &'static str {
        "Problems"
    }

    fn show(&mut self, ui: &mut Ui, _: &State) -> Option<Answer> {
        let problems = &self.0;
        let mut chosen = None;
        if problems.is_empty() {
            ui.colored_label(theme::GOOD, "None found: the map is ready to play.");
        }
        ScrollArea::vertical().max_height(300.0).show_rows(ui, 22.0, problems.len(), |ui, rows| {
            for problem @ Problem { at, text } in &problems[rows] {
                let row = Button::selectable(false, text)
                    .truncate()
                    .right_text(RichText::new(at.to_string()).weak());
                if ui.add(row.min_size(egui::vec2(ui.available_width(), 22.0))).clicked() {
                    chosen = Some(Answer::ShowProblem(problem.clone()));
                }
            }
        });
        let closed = button_row(ui, &["Close"]).map(|_| Answer::Cancel);
        chosen.or(closed)
    }
}
