//! The panels round the map.

mod dialogs;
pub(crate) mod files;
pub(crate) mod finder;
mod inspector;
mod palette;
mod toolbox;

pub(crate) use dialogs::Dialog;

use crate::actions::{Action, MENUS};
use crate::editor::Editor;
use arwic_ui::theme;
use egui::{Align, Button, Color32, Label, Layout, Panel, RichText, ScrollArea, Ui};

pub(crate) fn show(ui: &mut Ui, editor: &mut Editor) {
    Panel::top("menus").show(ui, |ui| egui::MenuBar::new().ui(ui, |ui| menus(ui, editor)));
    Panel::bottom("status").show(ui, |ui| ui.horizontal(|ui| status(ui, editor)));
    let side = |panel: Panel| panel.resizable(false).exact_size(216.0);
    side(Panel::left("toolbox")).show(ui, |ui| toolbox::show(ui, editor));
    side(Panel::right("inspector"))
        .show(ui, |ui| ScrollArea::vertical().show(ui, |ui| inspector::show(ui, editor)));
    dialogs::show(ui.ctx(), editor);
}

fn menus(ui: &mut Ui, editor: &mut Editor) {
    for (title, items) in MENUS {
        ui.menu_button(title, |ui| {
            for item in items {
                let keys = item.keys.map(|keys| ui.ctx().format_shortcut(&keys)).unwrap_or_default();
                let keys = keys.replace("OpenBracket", "[").replace("CloseBracket", "]");
                let button = Button::new(item.name).shortcut_text(keys).selected(editor.is_on(item.action));
                if ui.add_enabled(editor.is_possible(item.action), button).clicked() {
                    editor.act(ui.ctx(), item.action);
                }
            }
        });
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let switches = [
            (Action::Play, "▶ Play", "Play this map from the cursor, unsaved work included (P)"),
            (Action::Refused, "Refused steps", "Show the steps that the server will refuse (O)"),
            (Action::Contours, "Contours", "Draw lines of equal height (C)"),
            (Action::Heights, "Heights", "Write each tile's Z round the cursor (Z)"),
            (Action::Grid, "Grid", "Show the tiles (G)"),
            (Action::Objects, "Objects", "Show or hide all that stands on the ground (J)"),
            (Action::Camera, "3D", "Switch between the isometric and the 3D camera (V)"),
        ];
        for (action, name, help) in switches {
            if ui.add(Button::selectable(editor.is_on(action), name)).on_hover_text(help).clicked() {
                editor.act(ui.ctx(), action);
            }
        }
    });
}

fn status(ui: &mut Ui, editor: &Editor) {
    let map = editor.bench.map();
    let hover = editor.aim.and_then(|aim| Some((aim.tile, map.tile(aim.tile)?)));
    let hover = hover.map(|(at, tile)| format!("x {}  y {}  Z {}  {}", at.x, at.y, tile.z, tile.terrain));
    ui.allocate_ui_with_layout(egui::vec2(262.0, 20.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(262.0);
        ui.label(RichText::new(hover.unwrap_or_default()).monospace());
    });
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let (state, colour) =
            if editor.is_saved() { ("No changes", theme::FAINT) } else { ("Unsaved changes", theme::GOLD) };
        ui.colored_label(colour, state);
        ui.weak(format!("{} x {}  ·  {:.0}%  ·", map.width(), map.height(), editor.view.zoom * 100.0));
        let (text, colour) = match &editor.notice {
            _ if editor.bench.pasting.is_some() => {
                ("Click to paste. R turns, M mirrors, Escape stops.", theme::GOLD)
            }
            _ if editor.bench.linking => ("Click where the portal leads. Escape stops.", theme::GOLD),
            Some((text, bad)) => (text.as_str(), if *bad { theme::BAD } else { theme::GOOD }),
            None => (editor.bench.tools.mode.face().hint, theme::FAINT),
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(text).color(colour)).truncate());
        });
    });
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).font(theme::heading_font(13.5)).color(theme::GOLD));
}

fn swatch([r, g, b]: [u8; 3]) -> RichText {
    RichText::new("■").color(Color32::from_rgb(r, g, b))
}
