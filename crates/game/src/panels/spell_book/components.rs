//! The page of spell components: how many are carried, and how many are wanted.

use crate::hud::{Hud, slot, spell_slot};
use crate::widgets::{list, name_and_tail, with_commas};
use arwic_client::{Command, Component, MOST_WANTED};
use arwic_ui::theme;
use egui::{DragValue, Ui};

#[derive(Default)]
pub(super) struct Components {
    /// The class and the amount while that is being dragged or typed. The server is told when it is let go.
    editing: Option<(u32, u32)>,
}

impl Components {
    pub(super) fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let all = hud.session().components();
        if all.is_empty() {
            ui.weak("You carry no components. Those of an open shop are listed here too.");
            return;
        }
        ui.weak("Set how many to keep. A shop can top you up.");
        list(ui, "components", 250.0).show(ui, |ui| {
            for component in &all {
                ui.push_id(component.class, |ui| ui.horizontal(|ui| self.row(ui, hud, component)));
            }
        });
        if hud.session().vendor().is_some() && all.iter().any(|it| it.carried < it.wanted) {
            hud.button(ui, "Buy what is missing", Command::BuyComponents);
        }
    }

    fn row(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, component: &Component) {
        let Component { class, carried, wanted, .. } = *component;
        let (_, rect) = ui.allocate_space(slot::SIZE);
        spell_slot::paint(ui.painter(), hud, rect, component.icon, &component.name);
        name_and_tail(ui, &component.name, |ui| {
            let mut amount =
                self.editing.take_if(|(edited, _)| *edited == class).map_or(wanted, |(_, it)| it);
            let field = DragValue::new(&mut amount).range(0..=MOST_WANTED).clamp_existing_to_range(false);
            let field = ui.add(field).accessible_name(format!("{} wanted", component.name));
            if field.dragged() || field.has_focus() {
                self.editing = Some((class, amount));
            } else if amount != wanted {
                hud.send(Command::WantComponent { class, amount });
            }
            ui.weak("of");
            ui.colored_label(if carried < wanted { theme::BAD } else { theme::TEXT }, with_commas(carried));
        });
    }
}
