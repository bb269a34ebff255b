//! The fields of the selected object.

use super::widgets::heading;
use crate::action::Action;
use crate::clip::with_heading;
use crate::state::State;
use arwic_terrain::{Object, Point};
use egui::{DragValue, Grid, Response, TextEdit, Ui};

#[derive(Default)]
pub(super) struct PropertyEditor {
    /// What is typed in the field that adds a property.
    new_property: String,
    /// Whether edits were sent that are not yet a step of undo.
    has_open_edit: bool,
}

impl PropertyEditor {
    /// All that is done before the fields lose the keyboard and the pointer is one step of undo.
    pub(super) fn show(&mut self, ui: &mut Ui, state: &State, old: &Object, actions: &mut Vec<Action>) {
        heading(ui, &old.kind);
        let usual: &[&str] =
            match state.pack.kinds().get(&old.kind).and_then(|kind| kind.behaviour.as_deref()) {
                Some("portal") => &["name", "to"],
                Some("door") => &["name", "locked"],
                _ => &["name"],
            };
        let (mut object, fields) = fields(ui, old, usual, state.map().bounds().max);
        if usual.contains(&"to") {
            let mut is_linking = state.workbench.is_linking();
            if ui.toggle_value(&mut is_linking, "Pick the destination").changed() {
                actions.push(Action::SetLinking(is_linking));
            }
        }
        let field = ui.add(TextEdit::singleline(&mut self.new_property).hint_text("Add key=value"));
        if field.lost_focus() && !self.new_property.is_empty() {
            match std::mem::take(&mut self.new_property).split_once('=') {
                Some((key, value)) => object = object.with(key.trim(), value.trim()),
                None => actions.push(Action::Warn("Write a property as key=value.".into())),
            }
        }

        if object != *old {
            actions.push(Action::EditObject(object));
            self.has_open_edit = true;
        }
        if self.has_open_edit && !fields.iter().any(|field| field.has_focus() || field.dragged()) {
            actions.push(Action::FinishObjectEdit);
            self.has_open_edit = false;
        }
    }
}

/// Shows the position, the heading, the `usual` properties and any others. Returns the edited object and the fields.
fn fields(ui: &mut Ui, old: &Object, usual: &[&str], last: Point) -> (Object, Vec<Response>) {
    let mut object = old.clone();
    let others = old
        .properties
        .iter()
        .map(|(key, _)| key.as_str())
        .filter(|key| *key != "heading" && !usual.contains(key));
    let mut fields = Vec::new();
    Grid::new("properties").num_columns(2).show(ui, |ui| {
        ui.label("at");
        ui.horizontal(|ui| {
            fields.push(ui.add(DragValue::new(&mut object.at.x).range(0..=last.x).speed(0.1).prefix("x ")));
            fields.push(ui.add(DragValue::new(&mut object.at.y).range(0..=last.y).speed(0.1).prefix("y ")));
        });
        ui.end_row();
        let mut degrees = object.heading();
        ui.label("heading");
        if fields.push_mut(ui.add(DragValue::new(&mut degrees).max_decimals(0).suffix("°"))).changed() {
            object = with_heading(object.clone(), degrees.round());
        }
        ui.end_row();
        for key in usual.iter().copied().chain(others) {
            let (label, mut value) = (ui.label(key), old.get(key).unwrap_or_default().to_owned());
            let field = TextEdit::singleline(&mut value).id_salt(key).char_limit(250).hint_text(hint(key));
            if fields.push_mut(ui.add(field).labelled_by(label.id)).changed() {
                object = object.clone().with(key, &value);
                object.properties.retain(|(known, _)| known != key || !value.is_empty());
            }
            ui.end_row();
        }
    });
    (object, fields)
}

fn hint(key: &str) -> &'static str {
    match key {
        "to" => "X,Y",
        "locked" => "yes or no",
        _ => "",
    }
}
