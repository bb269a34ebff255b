//! The left panel: the tools, and the settings of the chosen one.

use super::{heading, swatch};
use crate::editor::Editor;
use crate::tools::{FACES, MAX_RADIUS, MAX_STRENGTH, Mode, Tools};
use arwic_terrain::{Falloff, Shape, Terrain, Z};
use arwic_world::Kinds;
use egui::{Button, RichText, Slider, TextEdit, Ui, vec2};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    heading(ui, "Tools");
    let half = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 26.0);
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
    if editor.bench.pasting.is_some() {
        heading(ui, "Paste");
        ui.checkbox(&mut tools.paste_on_ground, "Fit heights to the ground");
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
        Mode::Paint | Mode::Fill => terrains(ui, tools),
        Mode::Place => kinds(ui, tools, editor.pack.kinds()),
        Mode::Select | Mode::Start => drop(ui.weak(tools.mode.face().hint)),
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

fn terrains(ui: &mut Ui, tools: &mut Tools) {
    heading(ui, "Terrain");
    for terrain in Terrain::ALL {
        let note = RichText::new(if terrain.walkable() { "" } else { "not walkable" }).small().weak();
        let button = Button::selectable(tools.terrain == terrain, (swatch(terrain.color()), terrain.name()));
        if ui.add(button.right_text(note).min_size(vec2(ui.available_width(), 0.0))).clicked() {
            tools.terrain = terrain;
        }
    }
}

/// The kinds that match a search, scenery first.
fn kinds(ui: &mut Ui, tools: &mut Tools, kinds: &Kinds) {
    let id = ui.scope_id().with("search");
    let mut search = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_default();
    ui.add(TextEdit::singleline(&mut search).hint_text("Search kinds"));
    let wanted = search.trim().to_lowercase();
    ui.data_mut(|data| data.insert_temp(id, search));
    for (title, active) in [("Scenery", false), ("Creatures and things", true)] {
        let matching = kinds.iter().filter(|(key, kind)| {
            let named = key.contains(&wanted) || kind.name.to_lowercase().contains(&wanted);
            named && kind.behaviour.is_some() == active && !["player", "corpse"].contains(key)
        });
        let matching: Vec<_> = matching.collect();
        if !matching.is_empty() {
            heading(ui, title);
        }
        ui.horizontal_wrapped(|ui| {
            for (key, kind) in matching {
                if ui.add(Button::new(key).selected(tools.kind == key)).on_hover_text(&kind.name).clicked() {
                    tools.kind = key.into();
                }
            }
        });
    }
}
