//! The right panel: the minimap, the selection, the overlay's key and the history.

use super::{heading, swatch};
use crate::actions::Action;
use crate::editor::Editor;
use crate::piece::facing;
use crate::workbench::Selection;
use crate::{minimap, pen};
use arwic_terrain::{Document, Object, StepLimit, Z};
use egui::{Button, DragValue, Grid, RichText, TextEdit, Ui};

/// How many steps of history are listed each side of the present.
const LISTED: usize = 12;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    heading(ui, "Overview");
    minimap::show(ui, editor);
    if editor.shown.refused {
        refusal_key(ui, editor);
    }
    if editor.shown.contours {
        heading(ui, "Contours");
        ui.add(
            DragValue::new(&mut editor.shown.interval).range(2..=64).speed(0.1).prefix("Every ").suffix(" Z"),
        );
    }
    if let Some((index, object)) =
        editor.bench.selected_object().map(|(index, object)| (index, object.clone()))
    {
        properties(ui, editor, index, object);
        buttons(ui, editor, &[(Action::Turn, "Turn"), (Action::Delete, "Delete")]);
    } else if let Some(Selection::Area(area)) = editor.bench.selection {
        heading(ui, "Area");
        ui.label(format!("{} x {}, from {}", area.width(), area.height(), area.min));
        buttons(ui, editor, &[(Action::Copy, "Copy"), (Action::Delete, "Clear objects")]);
    }
    history(ui, editor);
}

fn buttons(ui: &mut Ui, editor: &mut Editor, actions: &[(Action, &str)]) {
    ui.horizontal(|ui| {
        for &(action, name) in actions {
            if ui.button(name).clicked() {
                editor.act(ui.ctx(), action);
            }
        }
    });
}

fn refusal_key(ui: &mut Ui, editor: &mut Editor) {
    heading(ui, "Refused steps");
    let key = [
        (pen::TOO_STEEP, "Too steep"),
        (pen::STEEP_DIAGONAL, "Too steep diagonally"),
        (pen::BLOCKED, "Unwalkable or occupied"),
    ];
    for ([r, g, b, _], meaning) in key {
        ui.horizontal(|ui| (ui.label(swatch([r, g, b])), ui.label(meaning)));
    }
    ui.horizontal(|ui| {
        let mut limit = editor.bench.tools.step_limit.get();
        ui.label("Step limit").on_hover_text("The server's --max-step-z");
        ui.add(DragValue::new(&mut limit).range(0..=Z::MAX.get() - Z::MIN.get()).speed(0.1).suffix(" Z"));
        editor.bench.tools.step_limit = StepLimit::new(limit);
    });
}

/// Edits an object. All that is done in one field is one step of undo.
fn properties(ui: &mut Ui, editor: &mut Editor, index: usize, old: Object) {
    heading(ui, &old.kind);
    let (mut object, last) = (old.clone(), editor.bench.map().bounds().max);
    let usual: &[&str] = match editor.pack.kinds().get(&old.kind).and_then(|kind| kind.behaviour.as_deref()) {
        Some("portal") => &["name", "to"],
        Some("door") => &["name", "locked"],
        _ => &["name"],
    };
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
            object = facing(object.clone(), degrees.round());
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
    if usual.contains(&"to") {
        ui.toggle_value(&mut editor.bench.linking, "Pick the destination");
    }
    let id = ui.scope_id().with("new property");
    let mut pair = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_default();
    if ui.add(TextEdit::singleline(&mut pair).hint_text("Add key=value")).lost_focus() && !pair.is_empty() {
        match std::mem::take(&mut pair).split_once('=') {
            Some((key, value)) => object = object.with(key.trim(), value.trim()),
            None => editor.warn("Write a property as key=value."),
        }
    }
    ui.data_mut(|data| data.insert_temp(id, pair));

    match object.check() {
        Ok(()) if object != old => editor.bench.document.stroke("Properties").replace_object(index, object),
        Ok(()) => {}
        Err(why) => editor.warn(why),
    }
    if editor.bench.gesture.is_none() && !fields.iter().any(|field| field.has_focus() || field.dragged()) {
        editor.bench.document.finish();
    }
}

fn hint(key: &str) -> &'static str {
    match key {
        "to" => "X,Y",
        "locked" => "yes or no",
        _ => "",
    }
}

/// The steps round the present, newest first. A click goes to the state after that step.
fn history(ui: &mut Ui, editor: &mut Editor) {
    heading(ui, "History");
    let document = &editor.bench.document;
    let ahead: Vec<_> = document.redoable().take(LISTED).zip(1..).collect();
    let behind = document.undoable().chain(["As opened"]).take(LISTED).zip((0..).map(|back: i32| -back));
    let mut travel = 0;
    ui.spacing_mut().item_spacing.y = 1.0;
    for (name, steps) in ahead.into_iter().rev().chain(behind) {
        let text = if steps > 0 { RichText::new(name).weak().italics() } else { RichText::new(name) };
        let button = Button::selectable(steps == 0, text)
            .right_text("")
            .min_size(egui::vec2(ui.available_width(), 0.0));
        if ui.add(button).clicked() {
            travel = steps;
        }
    }
    for _ in 0..travel.abs() {
        editor.bench.travel(if travel > 0 { Document::redo } else { Document::undo });
    }
}
