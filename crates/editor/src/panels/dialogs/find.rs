//! The map's objects as a list to search.

use super::dialogs::{choice, field};
use crate::editor::Editor;
use crate::tools::Mode;
use crate::workbench::Selection;
use arwic_terrain::Object;
use egui::{Button, RichText, ScrollArea, Ui};

#[derive(Default)]
pub(crate) struct Finder {
    text: String,
    /// Indices of the objects that match, with the text that they were found for.
    found: Option<(String, Vec<usize>)>,
}

impl Finder {
    /// Shows the dialog's body, and says whether it is done.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        field(ui, "Kind or name", &mut self.text);
        let (objects, wanted) = (editor.bench.map().objects(), self.text.trim().to_lowercase());
        self.found.take_if(|(known, _)| *known != wanted);
        let (_, found) = self.found.get_or_insert_with(|| {
            let matches = |index: &usize| caption(&objects[*index]).to_lowercase().contains(&wanted);
            (wanted.clone(), (0..objects.len()).filter(matches).collect())
        });
        ui.weak(format!("{} of {}", found.len(), objects.len()));
        let mut chosen = None;
        let list = ScrollArea::vertical().auto_shrink(false).max_height(260.0).min_scrolled_height(260.0);
        list.show_rows(ui, 22.0, found.len(), |ui, rows| {
            for &index in &found[rows] {
                let place = RichText::new(objects[index].at.to_string()).weak();
                let row = Button::selectable(false, caption(&objects[index])).truncate().right_text(place);
                if ui.add(row.min_size(egui::vec2(ui.available_width(), 22.0))).clicked() {
                    chosen = Some(index);
                }
            }
        });
        let answer = choice(ui, &["Go to the first", "Close"]);
        if let Some(index) = chosen.or(found.first().copied().filter(|_| answer == Some(0))) {
            editor.view.look_at(editor.bench.map(), objects[index].at.as_vec2());
            editor.bench.choose(Mode::Select);
            editor.bench.selection = Some(Selection::Object(index));
        }
        chosen.is_some() || answer.is_some()
    }
}

fn caption(object: &Object) -> String {
    object.name().map_or_else(|| object.kind.clone(), |name| format!("{name} ({})", object.kind))
}
