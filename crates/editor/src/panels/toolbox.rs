//! The left panel: the tools, and the settings of the chosen one.

use super::{heading, palette};
use crate::editor::Editor;
use crate::tools::{FACES, MAX_RADIUS, MAX_STRENGTH, Mode, Tools};
use arwic_terrain::{Falloff, Shape, Z};
use egui::{Button, RichText, Slider, Ui, vec2};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    heading(ui, "Tools");
    let half = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 24.0);
    ui.spacing_mut().slider_width = 84.0;
    ui.spacing_mut().button_padding.x = 4.0;
    for pair in FACES.chunks(2) {
        ui.horizontal(|ui| {
            for face in pair {
                let button = Button::new((face.icon, face.name))
                    .right_text(RichText::new(face.key.name()).small().weak());
                let button = button.selected(editor.bench.tools.mode == face.mode).min_size(half);
                if ui.add(button).on_hover_text(face.hint).clicked() {
                    editor.bench.choose(face.mode);
                }
            }
        });
    }
    let tools = &mut editor.bench.tools;
    if let Some(piece) = &editor.bench.pasting {
        heading(ui, "Paste");
        ui.add_enabled_ui(piece.has_ground(), |ui| {
            ui.checkbox(&mut tools.paste.objects, "Objects");
            ui.checkbox(&mut tools.paste.terrain, "Terrain");
            ui.checkbox(&mut tools.paste.heights, "Heights");
            ui.checkbox(&mut tools.paste.on_ground, "Fit heights to the ground");
        });
        return;
    }
    heading(ui, tools.mode.face().name);
    if tools.mode == Mode::Place {
        ui.add(Slider::new(&mut tools.heading, 0..=359).suffix("°").text("Heading"));
        ui.add(Slider::new(&mut tools.scatter, 0..=50).suffix("%").text("Scatter")).on_hover_text(
            "Above 0, dragging sows objects over this share of the tiles, each turned at random",
        );
    }
    brush(ui, tools);
    match tools.mode {
        Mode::Paint | Mode::Fill => palette::terrains(ui, editor),
        Mode::Place => palette::kinds(ui, editor),
        Mode::Ease | Mode::Route | Mode::Select | Mode::Start => drop(ui.weak(tools.mode.face().hint)),
        _ => {}
    }
}

fn brush(ui: &mut Ui, tools: &mut Tools) {
    if !tools.has_size() {
        return;
    }
    ui.add(Slider::new(&mut tools.radius, 0..=MAX_RADIUS).logarithmic(true).text("Radius"))
        .on_hover_text("[ and ]");
    if tools.mode.has_strength() {
        let slider = Slider::new(&mut tools.strength, 1..=MAX_STRENGTH).logarithmic(true).text("Strength");
        ui.add(slider).on_hover_text("The change in Z (comma and full stop)");
    } else if tools.mode == Mode::Set {
        ui.add(Slider::new(&mut tools.z, Z::MIN.get()..=Z::MAX.get()).text("Height"));
    }
    ui.horizontal(|ui| {
        ui.selectable_value(&mut tools.shape, Shape::Round, "● Round");
        ui.selectable_value(&mut tools.shape, Shape::Square, "■ Square");
    });
    if tools.mode.shapes_ground() {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut tools.falloff, Falloff::Hard, "⊓ Hard edge")
                .on_hover_text("Makes plateaus");
            ui.selectable_value(&mut tools.falloff, Falloff::Soft, "∩ Soft edge")
                .on_hover_text("Makes hills");
        });
    }
    if matches!(tools.mode, Mode::Raise | Mode::Lower) {
        ui.checkbox(&mut tools.builds_up, "Build up while held")
            .on_hover_text("Off, one stroke changes each point by the strength at most");
    }
}
