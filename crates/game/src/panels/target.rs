//! The selected object: its health, how much of it to move, and what can be done with it.

use crate::hud::{Hud, Panel, action_buttons, slot};
use crate::widgets::{HEALTH, MANA, along_top, bar, kind_colour};
use arwic_ui::theme;
use egui::{RichText, Ui};

/// Points from the left edge, which leaves room for the vitals panel.
const LEFT: f32 = 226.0;

pub(super) struct TargetPanel;

impl Panel for TargetPanel {
    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let session = hud.session();
        if let Some(source) = session.targeting() {
            let name = session.objects().get(source).map_or("…".into(), |object| object.full_name());
            along_top(ui, "targeting", LEFT, |ui| {
                ui.colored_label(theme::GOLD, format!("Click what to use the {name} on"));
            });
        } else if let Some(object) = session.selection() {
            along_top(ui, "target", LEFT, |ui| {
                ui.set_width(300.0);
                let name = RichText::new(slot::name_with_count(object))
                    .font(theme::heading_font(14.0))
                    .color(kind_colour(object.kind()));
                ui.vertical_centered(|ui| ui.label(name));
                if let Some(health) = object.health.filter(|_| object.is_creature()) {
                    bar(ui, &format!("{:.0}% health", health * 100.0), health, HEALTH);
                }
                if let Some(mana) = object.mana {
                    bar(ui, &format!("{:.0}% mana", mana * 100.0), mana, MANA);
                }
                hud.stack_splitter().show(ui);
                ui.horizontal_wrapped(|ui| action_buttons(ui, hud, object.id));
            });
        }
    }
}
