//! Questions that need an answer before the work goes on.

use super::files::{Browser, Purpose};
use super::finder::Finder;
use crate::editor::Editor;
use crate::problems::Problem;
use crate::tools::FACES;
use arwic_terrain::{MAX_SIDE, Map, Overwrite, Point, Rect};
use arwic_ui::theme;
use egui::{Align, Button, Context, DragValue, Grid, Key, Layout, Modal, RichText, ScrollArea, TextEdit, Ui};

pub(crate) enum Dialog {
    New {
        path: String,
        size: [i32; 2],
    },
    /// The anchor is 0, 1 or 2 from the west and from the north: the part of the map that stays put.
    Resize {
        size: [i32; 2],
        anchor: [i32; 2],
    },
    Find(Finder),
    GoTo(String),
    Files(Browser),
    Unsaved,
    /// Another program has written the map's file.
    Conflict,
    NotSaved(String),
    /// Work that an earlier run did not save.
    Recover(Map),
    Problems(Vec<Problem>),
    Help,
}

pub(super) fn show(context: &Context, editor: &mut Editor) {
    let Some(mut dialog) = editor.dialog.take() else { return };
    let modal = Modal::new(egui::Id::unique("dialog")).show(context, |ui| {
        ui.set_width(if matches!(dialog, Dialog::Help) { 700.0 } else { 440.0 });
        ui.heading(RichText::new(dialog.title()).color(theme::GOLD));
        ui.add_space(4.0);
        dialog.body(ui, editor)
    });
    // The recovery file is the only copy of that work, so a stray click must not settle its fate.
    let dismissed =
        !matches!(dialog, Dialog::Recover(_)) && context.input(|input| input.key_pressed(Key::Escape));
    if dismissed {
        editor.next = None;
    } else if !modal.inner {
        editor.dialog = Some(dialog);
        return;
    }
    context.request_repaint();
}

impl Dialog {
    fn title(&self) -> &'static str {
        match self {
            Self::New { .. } => "New map",
            Self::Resize { .. } => "Resize the map",
            Self::Find(_) => "Find objects",
            Self::GoTo(_) => "Go to a tile",
            Self::Files(browser) => browser.wording().0,
            Self::Unsaved => "Save your changes?",
            Self::Conflict => "The file has changed",
            Self::NotSaved(_) => "The save failed",
            Self::Recover(_) => "Recover unsaved work?",
            Self::Problems(_) => "Problems",
            Self::Help => "Keys and mouse",
        }
    }

    /// Says whether the dialog is done.
    fn body(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let name = editor.storage.name();
        match self {
            Self::New { path, size } => return new_map(ui, editor, path, size),
            Self::Resize { size, anchor } => return resize(ui, editor, size, anchor),
            Self::Find(finder) => return finder.show(ui, editor),
            Self::Files(browser) => return browser.show(ui, editor),
            Self::Problems(problems) => return list_problems(ui, editor, problems),
            Self::Help => return help(ui),
            Self::GoTo(text) => {
                field(ui, "X,Y", text);
                let spot =
                    text.trim().replacen(' ', if text.contains(',') { "" } else { "," }, 1).parse::<Point>();
                match (choice(ui, &["Go", "Cancel"]), spot) {
                    (Some(0), Ok(spot)) => editor.view.look_at(editor.bench.map(), spot.as_vec2()),
                    (Some(0), Err(why)) => editor.warn(why),
                    (answer, _) => return answer.is_some(),
                }
            }
            Self::Unsaved => {
                ui.label(format!("{name} has changes that are not saved."));
                match choice(ui, &["Save", "Discard", "Cancel"]) {
                    Some(0) => editor.save(),
                    Some(1) => editor.go_on(),
                    Some(_) => editor.next = None,
                    None => return false,
                }
            }
            Self::Conflict => {
                ui.label(format!("Another program has written {name} since you opened it."));
                return save_again(ui, editor, "Overwrite");
            }
            Self::NotSaved(why) => {
                ui.colored_label(theme::BAD, why.as_str());
                ui.label("The old file is whole, and your changes are still here.");
                return save_again(ui, editor, "Try again");
            }
            Self::Recover(map) => {
                ui.label(format!("The editor ended with changes to {name} that were not saved."));
                let Some(answer) = choice(ui, &["Recover", "Delete them"]) else { return false };
                editor.storage.adopt_recovery();
                if answer == 0 {
                    editor.replace_map(map.clone());
                }
            }
        }
        true
    }
}

fn save_again(ui: &mut Ui, editor: &mut Editor, again: &str) -> bool {
    match choice(ui, &["Save as…", again, "Cancel"]) {
        Some(0) => editor.show(editor.browser(Purpose::SaveAs)),
        Some(1) => editor.save_to(editor.storage.path().into()),
        Some(_) => editor.next = None,
        None => return false,
    }
    true
}

fn new_map(ui: &mut Ui, editor: &mut Editor, path: &mut String, size: &mut [i32; 2]) -> bool {
    field(ui, "File", path);
    sides(ui, size);
    if let Some((error, true)) = &editor.notice {
        ui.colored_label(theme::BAD, error);
    }
    match choice(ui, &["Create", "Cancel"]) {
        Some(0) => {
            let made = Map::new(size[0], size[1]).and_then(|mut map| {
                map.set_start(Point::new(size[0] / 2, size[1] / 2));
                map.save(&*path, Overwrite::No).map(|()| editor.take_up(map, path.as_str().into()))
            });
            made.inspect_err(|error| editor.warn(error)).is_ok()
        }
        answer => answer.is_some(),
    }
}

fn resize(ui: &mut Ui, editor: &mut Editor, size: &mut [i32; 2], anchor: &mut [i32; 2]) -> bool {
    sides(ui, size);
    ui.label("Keep the map against");
    Grid::new("anchor").min_col_width(0.0).spacing([2.0; 2]).show(ui, |ui| {
        for (row, y) in [["NW", "N", "NE"], ["W", "•", "E"], ["SW", "S", "SE"]].into_iter().zip(0..) {
            for (name, x) in row.into_iter().zip(0..) {
                if ui.add_sized([42.0, 26.0], Button::new(name).selected(*anchor == [x, y])).clicked() {
                    *anchor = [x, y];
                }
            }
            ui.end_row();
        }
    });
    let map = editor.bench.map();
    let min = Point::new((map.width() - size[0]) * anchor[0] / 2, (map.height() - size[1]) * anchor[1] / 2);
    let area = Rect { min, max: min.offset(size[0] - 1, size[1] - 1) };
    if let cut @ 1.. = map.objects().iter().filter(|object| !area.contains(object.at)).count() {
        ui.colored_label(theme::BAD, format!("Objects that would be cut off: {cut}"));
    }
    let answer = choice(ui, &["Resize", "Cancel"]);
    if answer == Some(0) && area != map.bounds() {
        editor.reframe(area);
    }
    answer.is_some()
}

fn sides(ui: &mut Ui, size: &mut [i32; 2]) {
    ui.horizontal(|ui| {
        for (name, side) in ["Width", "Height"].into_iter().zip(size) {
            let label = ui.label(name);
            ui.add(DragValue::new(side).range(2..=MAX_SIDE)).labelled_by(label.id);
        }
    });
}

fn list_problems(ui: &mut Ui, editor: &mut Editor, problems: &[Problem]) -> bool {
    let mut chosen = None;
    if problems.is_empty() {
        ui.colored_label(theme::GOOD, "None found: the map is ready to play.");
    }
    ScrollArea::vertical().max_height(300.0).show_rows(ui, 22.0, problems.len(), |ui, rows| {
        for Problem { at, text } in &problems[rows] {
            let row =
                Button::selectable(false, text).truncate().right_text(RichText::new(at.to_string()).weak());
            if ui.add(row.min_size(egui::vec2(ui.available_width(), 22.0))).clicked() {
                editor.view.look_at(editor.bench.map(), at.as_vec2());
                chosen = Some(text);
            }
        }
    });
    chosen.inspect(|text| editor.warn(text)).is_some() | choice(ui, &["Close"]).is_some()
}

fn help(ui: &mut Ui) -> bool {
    let moving = [
        ("Right-drag", "Pan. In 3D it turns the camera, and so do Q and E."),
        ("Middle-drag", "Pan. So do Space with a drag, W A S D and the arrows."),
        ("Wheel", "Zoom about the pointer."),
    ];
    Grid::new("keys").striped(true).show(ui, |ui| {
        let tools = FACES.iter().map(|face| (format!("{}   {}", face.key.name(), face.name), face.hint));
        for (keys, what) in tools.chain(moving.map(|(keys, what)| (keys.into(), what))) {
            ui.colored_label(theme::GOLD, keys);
            ui.label(what);
            ui.end_row();
        }
    });
    ui.weak("The menus show every other key.");
    choice(ui, &["Close"]).is_some()
}

/// A labelled line of text, which has the keyboard unless something else does.
pub(super) fn field(ui: &mut Ui, label: &str, text: &mut String) {
    ui.horizontal(|ui| {
        let label = ui.label(label);
        let mut edit = TextEdit::singleline(text).desired_width(f32::INFINITY).show(ui);
        let id = edit.response.id;
        edit.response.response.clone().labelled_by(label.id);
        if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down()) {
            ui.memory_mut(|memory| memory.request_focus(id));
            edit.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&edit.galley)));
            edit.state.store(ui.ctx(), id);
        }
    });
}

/// A row of buttons, and the index of the one pressed. Enter presses the first, unless another has the keyboard.
pub(super) fn choice(ui: &mut Ui, names: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    let mut pressed = None;
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            for (index, &name) in names.iter().enumerate().rev() {
                if ui.add(Button::new(name).selected(index == 0).min_size(egui::vec2(84.0, 26.0))).clicked() {
                    pressed = Some(index);
                }
            }
        },
    );
    pressed.or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
}
