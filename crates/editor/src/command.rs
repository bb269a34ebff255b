//! Everything that a menu item or a key can ask for.

use crate::editor::{Editor, Next};
use crate::panels::Dialog;
use crate::panels::files::{Browser, Purpose};
use crate::panels::finder::Finder;
use crate::piece::Piece;
use crate::tools::{FACES, MAX_RADIUS, MAX_STRENGTH};
use crate::workbench::Selection;
use crate::{playtest, problems};
use arwic_terrain::{Document, Map, Point, Rect};
use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    New,
    Open,
    Reload,
    Save,
    SaveAs,
    Import,
    Export,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Turn,
    Mirror,
    Delete,
    Cancel,
    Larger,
    Smaller,
    Stronger,
    Weaker,
    Camera,
    Grid,
    Refused,
    Heights,
    Contours,
    Objects,
    SeeThrough,
    Overhead,
    Fit,
    Find,
    Crop,
    ZoomIn,
    ZoomOut,
    ZoomReset,
    Home,
    GoTo,
    Play,
    Check,
    Resize,
    Help,
}

/// An action as a menu shows it.
pub(crate) struct Item {
    pub(crate) action: Action,
    pub(crate) name: &'static str,
    pub(crate) keys: Option<KeyboardShortcut>,
}

const fn item(action: Action, name: &'static str, modifiers: Modifiers, key: Key) -> Item {
    Item { action, name, keys: Some(KeyboardShortcut::new(modifiers, key)) }
}

const fn keyless(action: Action, name: &'static str) -> Item {
    Item { action, name, keys: None }
}

const BARE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub(crate) const MENUS: [(&str, &[Item]); 6] = [
    (
        "File",
        &[
            item(Action::New, "New map…", CTRL, Key::N),
            item(Action::Open, "Open…", CTRL, Key::O),
            keyless(Action::Reload, "Reload from disk"),
            item(Action::Save, "Save", CTRL, Key::S),
            item(Action::SaveAs, "Save as…", CTRL_SHIFT, Key::S),
            item(Action::Import, "Import heights…", CTRL, Key::I),
            item(Action::Export, "Export heights…", CTRL, Key::E),
            item(Action::Quit, "Quit", CTRL, Key::Q),
        ],
    ),
    (
        "Edit",
        &[
            item(Action::Undo, "Undo", CTRL, Key::Z),
            item(Action::Redo, "Redo", CTRL, Key::Y),
            item(Action::Cut, "Cut", CTRL, Key::X),
            item(Action::Copy, "Copy", CTRL, Key::C),
            item(Action::Paste, "Paste", CTRL, Key::V),
            item(Action::Turn, "Turn", BARE, Key::R),
            item(Action::Mirror, "Mirror what is pasted", BARE, Key::M),
            item(Action::Delete, "Delete selected objects", BARE, Key::Delete),
            item(Action::Cancel, "Cancel or deselect", BARE, Key::Escape),
        ],
    ),
    (
        "Brush",
        &[
            item(Action::Larger, "Larger", BARE, Key::CloseBracket),
            item(Action::Smaller, "Smaller", BARE, Key::OpenBracket),
            item(Action::Stronger, "Stronger", BARE, Key::Period),
            item(Action::Weaker, "Weaker", BARE, Key::Comma),
        ],
    ),
    (
        "View",
        &[
            item(Action::Camera, "3D camera", BARE, Key::V),
            item(Action::Overhead, "From above, north up", BARE, Key::N),
            item(Action::Grid, "Grid", BARE, Key::G),
            item(Action::Refused, "Refused steps", BARE, Key::O),
            item(Action::Heights, "Heights at the cursor", BARE, Key::Z),
            item(Action::Contours, "Contour lines", BARE, Key::C),
            item(Action::Objects, "Objects", BARE, Key::J),
            item(Action::SeeThrough, "See through to the cursor", BARE, Key::B),
            item(Action::ZoomIn, "Zoom in", BARE, Key::Plus),
            item(Action::ZoomOut, "Zoom out", BARE, Key::Minus),
            item(Action::ZoomReset, "Actual size", BARE, Key::End),
            item(Action::Fit, "Whole map", BARE, Key::F),
            item(Action::Home, "Go to the start", BARE, Key::Home),
            item(Action::GoTo, "Go to…", CTRL, Key::G),
        ],
    ),
    (
        "Map",
        &[
            item(Action::Play, "Play from the cursor", BARE, Key::P),
            item(Action::Check, "Check for problems", BARE, Key::F7),
            item(Action::Find, "Find objects…", CTRL, Key::F),
            keyless(Action::Resize, "Resize…"),
            keyless(Action::Crop, "Crop to the selection"),
        ],
    ),
    ("Help", &[item(Action::Help, "Keys and mouse", BARE, Key::F1)]),
];

/// Keys that people try first, and that the menus do not list.
const ALIASES: [Item; 4] = [
    item(Action::Redo, "", CTRL_SHIFT, Key::Z),
    item(Action::Play, "", BARE, Key::F5),
    item(Action::ZoomIn, "", BARE, Key::Equals),
    item(Action::Delete, "", BARE, Key::Backspace),
];

/// The action of a key. Some keyboards need Shift for a sign, so Shift counts only where a shortcut has it.
fn action_for(key: Key, held: Modifiers) -> Option<Action> {
    let items = MENUS.iter().flat_map(|menu| menu.1).chain(&ALIASES);
    let fitting = items.filter_map(|item| Some((item.keys?, item.action))).filter(|(keys, _)| {
        keys.logical_key == key
            && keys.modifiers.command == held.command
            && (held.shift || !keys.modifiers.shift)
    });
    fitting.max_by_key(|(keys, _)| keys.modifiers.shift).map(|(_, action)| action)
}

impl Editor {
    /// Handles an event if it is a shortcut or the clipboard's.
    pub(crate) fn key(&mut self, context: &Context, event: &Event) {
        match *event {
            Event::Key { key, pressed: true, modifiers, .. } => {
                if let Some(face) = FACES.iter().find(|face| face.key == key && !modifiers.command) {
                    self.bench.choose(face.mode);
                } else if let Some(action) = action_for(key, modifiers) {
                    self.act(context, action);
                }
            }
            Event::Cut => self.act(context, Action::Cut),
            Event::Copy => self.act(context, Action::Copy),
            Event::Paste(ref text) => {
                self.clipboard = Map::parse(text).ok().or(self.clipboard.take());
                self.act(context, Action::Paste);
            }
            _ => {}
        }
    }

    pub(crate) fn is_possible(&self, action: Action) -> bool {
        match action {
            Action::Undo => self.bench.document.undoable().len() > 0,
            Action::Redo => self.bench.document.redoable().len() > 0,
            Action::Crop => matches!(self.bench.selection, Some(Selection::Area(_))),
            Action::Cut | Action::Copy | Action::Delete => self.bench.selection.is_some(),
            Action::Paste => self.clipboard.is_some(),
            Action::Mirror => self.bench.pasting.is_some(),
            _ => true,
        }
    }

    /// For a switch, whether it is on.
    pub(crate) fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Camera => !self.view.isometric,
            Action::Grid => self.shown.grid,
            Action::Refused => self.shown.refused,
            Action::Heights => self.shown.heights,
            Action::Contours => self.shown.contours,
            Action::Objects => self.shown.objects,
            Action::SeeThrough => self.shown.see_through,
            _ => false,
        }
    }

    pub(crate) fn act(&mut self, context: &Context, action: Action) {
        let (tools, middle) = (&mut self.bench.tools, self.view.size.as_vec2() / 2.0);
        match action {
            Action::New => self.leave(Next::Show(Dialog::New { path: "new.map".into(), size: [128; 2] })),
            Action::Open => self.leave(Next::Show(self.browser(Purpose::Open))),
            Action::Reload => self.leave(Next::Open(self.storage.path().into())),
            Action::Save => self.save(),
            Action::SaveAs => self.show(self.browser(Purpose::SaveAs)),
            Action::Import => self.show(self.browser(Purpose::Import)),
            Action::Export => self.show(self.browser(Purpose::Export)),
            Action::Quit => self.leave(Next::Close),
            Action::Undo => self.travel(Document::undo, "undo", "Undid"),
            Action::Redo => self.travel(Document::redo, "redo", "Redid"),
            Action::Cut => {
                self.copy(context);
                self.bench.delete_selected();
            }
            Action::Copy => self.copy(context),
            Action::Paste if self.clipboard.is_none() => {
                self.warn("Nothing is copied: select an area first.")
            }
            Action::Paste => self.bench.pasting = self.clipboard.clone().map(Piece),
            Action::Turn => self.bench.turn(),
            Action::Mirror => self.bench.pasting = self.bench.pasting.as_ref().and_then(Piece::mirrored),
            Action::Delete => self.bench.delete_selected(),
            Action::Cancel => self.bench.cancel(),
            Action::Larger => tools.radius = (tools.radius + 1 + tools.radius / 8).min(MAX_RADIUS),
            Action::Smaller => tools.radius = tools.radius.saturating_sub(1 + tools.radius / 9),
            Action::Stronger => tools.strength = (tools.strength + 1).min(MAX_STRENGTH),
            Action::Weaker => tools.strength = (tools.strength - 1).max(1),
            Action::Camera => self.view.switch(self.bench.map()),
            Action::Grid => self.shown.grid ^= true,
            Action::Refused => self.shown.refused ^= true,
            Action::Heights => self.shown.heights ^= true,
            Action::Contours => self.shown.contours ^= true,
            Action::Objects => self.shown.objects ^= true,
            Action::SeeThrough => self.shown.see_through ^= true,
            Action::Overhead => self.view.look_down(self.bench.map()),
            Action::Fit => self.view.fit(self.bench.map()),
            Action::Find => self.show(Dialog::Find(Finder::default())),
            Action::Crop => {
                if let Some(Selection::Area(area)) = self.bench.selection {
                    self.reframe(area);
                }
            }
            Action::ZoomIn => self.view.zoom_by(self.bench.map(), 2f32.sqrt(), middle),
            Action::ZoomOut => self.view.zoom_by(self.bench.map(), 0.5f32.sqrt(), middle),
            Action::ZoomReset => self.view.zoom = 1.0,
            Action::Home => self.view.go_home(self.bench.map()),
            Action::GoTo => self.show(Dialog::GoTo(String::new())),
            Action::Play => self.play(context),
            Action::Check => {
                self.show(Dialog::Problems(problems::find(
                    self.bench.map(),
                    self.pack.kinds(),
                    self.bench.tools.step_limit,
                )));
            }
            Action::Resize => self.show(Dialog::Resize {
                size: [self.bench.map().width(), self.bench.map().height()],
                anchor: [0; 2],
            }),
            Action::Help => self.show(Dialog::Help),
        }
    }

    pub(crate) fn browser(&self, purpose: Purpose) -> Dialog {
        Dialog::Files(Browser::new(purpose, self.storage.path()))
    }

    pub(crate) fn reframe(&mut self, area: Rect) {
        match self.bench.reframe(area) {
            Ok(()) => self.view.look_at(self.bench.map(), self.view.target.truncate() - area.min.as_vec2()),
            Err(error) => self.warn(error),
        }
    }

    fn travel(&mut self, way: fn(&mut Document) -> Option<&'static str>, verb: &str, done: &str) {
        let name = self.bench.travel(way);
        self.say(name.map_or_else(|| format!("Nothing to {verb}."), |name| format!("{done} {name}.")));
    }

    fn copy(&mut self, context: &Context) {
        let area = match (self.bench.selection, self.bench.selected_object()) {
            (Some(Selection::Area(area)), _) => area,
            (_, Some((_, object))) => Rect::around(object.at, 0),
            _ => return self.warn("Nothing is selected: drag out an area with Select first."),
        };
        if let Some(Piece(map)) = Piece::copy(self.bench.map(), area) {
            context.copy_text(map.to_text());
            self.clipboard = Some(map);
            self.say(format!(
                "Copied {} x {}. Ctrl+V pastes it, here or in another editor.",
                area.width(),
                area.height()
            ));
        }
    }

    fn play(&mut self, context: &Context) {
        let map = self.bench.map().clone();
        let middle = map.bounds().clamp(Point::nearest(self.view.target.truncate()));
        let at = self.aim.map_or(middle, |aim| aim.tile);
        playtest::start(
            map,
            at,
            self.bench.tools.step_limit,
            self.launcher,
            self.failures.0.clone(),
            context.clone(),
        );
        self.say(format!("Playing from {at} in a window of its own."));
    }
}
