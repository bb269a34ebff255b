//! What the player wears and carries.

use super::paper_doll;
use super::steady_grid::SteadyGrid;
use crate::hud::slot::{self, Slot};
use crate::hud::{Hud, OpenedBy, Panel, Window};
use crate::input::Action;
use crate::widgets::{SCROLLBAR, bar, counted, list_height, set_width};
use arwic_client::{Command, DropTarget};
use arwic_ui::theme;
use egui::{Color32, Rect, ScrollArea, Ui, Vec2};

const LEAST_COLUMNS: f32 = 7.0;
const GAP: f32 = 2.0;
/// From one square of the grid to the next.
const PITCH: f32 = slot::SIZE.x + GAP;
/// On a narrower screen than this, the figure leaves its room to an open shop or trade.
const ROOM_FOR_A_SHOP: f32 = 950.0;

#[derive(Default)]
pub(super) struct InventoryPanel {
    grid: SteadyGrid,
    /// Where the grid was in the last frame.
    grid_rect: Option<Rect>,
}

impl Panel for InventoryPanel {
    fn window(&self) -> Option<Window> {
        let opened_by = OpenedBy::Key { action: Action::Inventory, button: "Pack" };
        Some(Window { title: "Inventory", position: [1.0, 0.25], opened_by })
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let is_dealing = hud.session().vendor().is_some() || hud.session().trade().is_some();
        let has_figure = !is_dealing || ui.ctx().content_rect().width() >= ROOM_FOR_A_SHOP;
        let figure_width = if has_figure { paper_doll::WIDTH + ui.spacing().item_spacing.x } else { 0.0 };
        set_width(ui, figure_width + LEAST_COLUMNS * PITCH + SCROLLBAR);
        ui.horizontal_top(|ui| {
            if has_figure {
                paper_doll::show(ui, hud);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(GAP);
                ui.horizontal_wrapped(|ui| packs(ui, hud));
                ui.horizontal(|ui| {
                    ui.colored_label(theme::GOLD, bag_title(hud));
                    super::sort_menu::sort_menu(ui, hud);
                });
                self.items(ui, hud);
                ui.add_space(2.0);
                burden(ui, hud);
            });
        });
    }
}

impl InventoryPanel {
    /// Shows a square for every place in the open bag.
    fn items(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let objects = hud.session().objects();
        let bag = hud.session().open_bag();
        let items: Vec<_> = objects.items_in(bag).collect();
        let end = DropTarget::Inventory(items.len() as u32);
        let is_pointed_at = self.grid_rect.is_some_and(|rect| ui.rect_contains_pointer(rect));
        let squares = self.grid.arrange(bag, items, is_pointed_at);
        let capacity = objects.get(bag).and_then(|bag| bag.weenie.item_capacity);
        let count = capacity.map_or(squares.len() + 1, usize::from).max(squares.len());
        let columns = ((ui.available_width() - SCROLLBAR + GAP) / PITCH).max(1.0) as usize;
        let height = list_height(ui, 5.0 * PITCH + 8.0, 0.0);
        let area = ScrollArea::vertical().id_salt(bag).min_scrolled_height(height).max_height(height);
        let shown =
            area.auto_shrink(false).show_rows(ui, slot::SIZE.y, count.div_ceil(columns), |ui, rows| {
                for row in rows {
                    ui.horizontal(|ui| {
                        for index in row * columns..count.min((row + 1) * columns) {
                            let response = slot::allocate(ui);
                            let item = squares.get(index).copied().flatten();
                            Slot::in_list("Pack", item, end).show_item(ui, hud, &response);
                        }
                    });
                }
            });
        self.grid_rect = Some(shown.inner_rect);
    }
}

fn bag_title(hud: &Hud<'_>) -> String {
    let objects = hud.session().objects();
    let bag = hud.session().open_bag();
    let name = if bag == hud.session().player().id { "Backpack" } else { hud.name_of(bag) };
    let count = objects.items_in(bag).count();
    match objects.get(bag).and_then(|bag| bag.weenie.item_capacity) {
        Some(capacity) => format!("{name}  {count} / {capacity}"),
        None => name.to_owned(),
    }
}

fn packs(ui: &mut Ui, hud: &mut Hud<'_>) {
    let player = hud.session().player().id;
    let open = hud.session().open_bag();
    let backpack = ui.add_sized(slot::SIZE, egui::Button::new(egui::RichText::new("Main").size(9.0)).small());
    if open == player {
        slot::highlight(ui.painter(), backpack.rect, theme::GOOD);
    }
    slot::accept_drop(hud, &backpack, DropTarget::Object(player));
    if backpack.on_hover_text("The backpack").clicked() {
        hud.send(Command::Show { container: player });
    }
    // A focus takes up a pack's place but holds nothing, so the packs come first.
    let objects = hud.session().objects();
    let holds_items = |id| objects.get(id).is_some_and(|pack| pack.weenie.item_capacity.unwrap_or(0) > 0);
    let mut packs: Vec<_> = objects.packs_in(player).collect();
    packs.sort_by_key(|&id| !holds_items(id));
    for index in 0..packs.len().max(LEAST_COLUMNS as usize - 1) {
        let response = slot::allocate(ui);
        let slot = Slot::in_list("Side pack", packs.get(index).copied(), DropTarget::Object(player));
        slot.show_container(ui, hud, &response, open);
    }
}

fn burden(ui: &mut Ui, hud: &Hud<'_>) {
    let player = hud.session().player();
    let load = player.burden() as f32 / hud.session().burden_capacity().max(1) as f32;
    let colour = if load > 1.0 { Color32::from_rgb(170, 48, 40) } else { Color32::from_rgb(122, 92, 44) };
    bar(ui, &format!("Burden {:.0}%", load * 100.0), load, colour);
    ui.weak(counted(player.coins(), "coin"));
}
