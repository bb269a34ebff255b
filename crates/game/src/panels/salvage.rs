//! The items that an Ust can break down, and what the ticked ones would give.

use crate::hud::{Hud, OpenedBy, Panel, Window, slot};
use crate::widgets::{counted, list, name_and_tail, with_commas};
use arwic_client::{Command, Event, Object};
use arwic_protocol::ItemType;
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{Button, ScrollArea, Sense, TextEdit, Ui};
use std::collections::BTreeSet;

const WIDTH: f32 = 330.0;
/// The height of three lines.
const ESTIMATE_HEIGHT: f32 = 60.0;

#[derive(Default)]
pub(super) struct SalvagePanel {
    search: String,
    ticked: BTreeSet<ObjectId>,
}

impl Panel for SalvagePanel {
    fn window(&self) -> Option<Window> {
        let opened_by = OpenedBy::Event(|event| matches!(event, Event::SalvageOpened));
        Some(Window { title: "Salvage", position: [0.0, 0.21], opened_by })
    }

    /// Ticks from an earlier visit would be forgotten by the player, and salvaged by mistake.
    fn while_closed(&mut self) {
        *self = Self::default();
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        crate::widgets::set_width(ui, WIDTH);
        let mut items = Vec::from_iter(hud.session().salvageable());
        self.ticked.retain(|id| items.iter().any(|item| item.id == *id));
        if items.is_empty() {
            ui.weak(
                "You carry nothing to salvage. It must have a material and a workmanship, and be in a pack.",
            );
            return;
        }
        // What is ticked always stays in the list.
        let search = self.search.to_lowercase();
        items.retain(|item| {
            self.ticked.contains(&item.id) || item.full_name().to_lowercase().contains(&search)
        });
        items.sort_by_cached_key(|item| item.full_name().into_owned());
        ui.horizontal(|ui| {
            ui.add(TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(190.0))
                .accessible_name("Search salvage");
            if ui.button("All").accessible_name("Tick all").clicked() {
                // Combining bags can spill them, so they are left out unless nothing else is listed.
                let is_bag = |item: &Object| item.weenie.item_type == ItemType::TINKERING_MATERIAL;
                let has_only_bags = items.iter().all(|item| is_bag(item));
                self.ticked
                    .extend(items.iter().filter(|item| has_only_bags || !is_bag(item)).map(|item| item.id));
            }
            if ui.button("None").accessible_name("Tick none").clicked() {
                self.ticked.clear();
            }
        });
        list(ui, "salvage", 290.0).show(ui, |ui| {
            for item in items {
                self.row(ui, hud, item);
            }
        });
        ui.separator();
        self.estimate(ui, hud);
        self.ticked.extend(slot::dropped_on(&ui.response()));
    }
}

impl SalvagePanel {
    fn row(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, item: &Object) {
        ui.horizontal(|ui| {
            ui.set_min_height(slot::SIZE.y);
            let (name, mut is_ticked) = (item.full_name(), self.ticked.contains(&item.id));
            let is_box_clicked =
                ui.checkbox(&mut is_ticked, "").accessible_name(format!("Tick {name}")).clicked();
            let rect = slot::icon(ui, hud, item.id, &item.weenie);
            let icon = ui.interact(rect, egui::Id::unique(("salvage row", item.id)), Sense::CLICK);
            if icon.on_hover_text("Click to examine").clicked() {
                hud.examine(item.id);
            }
            let is_name_clicked = name_and_tail(ui, &*name, |ui| {
                let grade = (item.weenie.workmanship.unwrap_or(0.0) * 100.0).round() / 100.0;
                ui.weak(format!("Work. {grade}")).on_hover_text("Workmanship");
            });
            if (is_box_clicked || is_name_clicked) && !self.ticked.remove(&item.id) {
                self.ticked.insert(item.id);
            }
        });
    }

    fn estimate(&self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let items = Vec::from_iter(self.ticked.iter().copied());
        let label = if items.is_empty() {
            "Nothing is ticked".to_owned()
        } else {
            format!("Salvage {}", counted(items.len() as u64, "item"))
        };
        let mut heaps = hud.session().estimate_salvage(&items);
        heaps.sort_by_key(|heap| heap.lost == 0);
        if ui.add_enabled(!items.is_empty(), Button::new(label)).clicked() {
            hud.send(Command::Salvage { items });
        }
        ScrollArea::vertical().id_salt("estimate").max_height(ESTIMATE_HEIGHT).show(ui, |ui| {
            if heaps.is_empty() {
                ui.weak("Tick items, or drag them here. They are destroyed.");
            }
            for heap in heaps {
                let bags = counted(heap.bags, "bag");
                let line = format!("{}: {} in {bags}", heap.material, counted(heap.units, "unit"));
                if heap.lost == 0 {
                    ui.label(line);
                } else {
                    ui.colored_label(theme::BAD, format!("{line}, and {} spilt", with_commas(heap.lost)));
                }
            }
        });
    }
}
