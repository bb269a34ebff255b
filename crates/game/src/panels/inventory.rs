//! What the player wears and carries.

use crate::hud::slot::{self, Slot};
use crate::hud::{Hud, OpenedBy, Panel, Window};
use crate::input::Action;
use crate::widgets::{bar, counted};
use arwic_client::{Command, DropTarget};
use arwic_protocol::EquipMask as Mask;
use arwic_ui::theme;
use egui::{Align2, Color32, FontId, ScrollArea, Ui, Vec2};

const COLUMNS: usize = 7;
const GAP: f32 = 2.0;

/// Each square of the equipment panel, and the places on the body that it stands for.
const EQUIPMENT: [(&str, Mask); 24] = [
    ("Arms", Mask::MELEE_WEAPON.union(Mask::MISSILE_WEAPON).union(Mask::HELD).union(Mask::TWO_HANDED)),
    ("Shield", Mask::SHIELD),
    ("Ammo", Mask::MISSILE_AMMO),
    ("Head", Mask::HEAD_WEAR),
    ("Chest", Mask::CHEST_ARMOR),
    ("Waist", Mask::ABDOMEN_ARMOR),
    ("Hands", Mask::HAND_WEAR),
    ("Feet", Mask::FOOT_WEAR),
    ("Shirt", Mask::CHEST_WEAR),
    ("Pants", Mask::UPPER_LEG_WEAR),
    ("Cloak", Mask::CLOAK),
    ("Upper\narms", Mask::UPPER_ARM_ARMOR),
    ("Lower\narms", Mask::LOWER_ARM_ARMOR),
    ("Upper\nlegs", Mask::UPPER_LEG_ARMOR),
    ("Lower\nlegs", Mask::LOWER_LEG_ARMOR),
    ("Neck", Mask::NECK_WEAR),
    ("Left\nwrist", Mask::WRIST_WEAR_LEFT),
    ("Right\nwrist", Mask::WRIST_WEAR_RIGHT),
    ("Left\nring", Mask::FINGER_WEAR_LEFT),
    ("Right\nring", Mask::FINGER_WEAR_RIGHT),
    ("Charm", Mask::TRINKET_ONE),
    ("Sigil", Mask::SIGIL_ONE),
    ("Sigil", Mask::SIGIL_TWO),
    ("Sigil", Mask::SIGIL_THREE),
];

/// The places that come in a left and a right. Only on these does the square that an item is dropped on say where it
/// goes; the session chooses the place for any other drop.
const PAIRED: Mask = Mask::WRIST_WEAR_LEFT
    .union(Mask::WRIST_WEAR_RIGHT)
    .union(Mask::FINGER_WEAR_LEFT)
    .union(Mask::FINGER_WEAR_RIGHT);

pub(super) struct InventoryPanel;

impl Panel for InventoryPanel {
    fn window(&self) -> Option<Window> {
        let opened_by = OpenedBy::Key { action: Action::Inventory, button: "Pack" };
        Some(Window { title: "Inventory", position: [0.875, 0.0], opened_by })
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        ui.set_width((COLUMNS + 1) as f32 * (slot::SIZE.x + GAP));
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        equipment(ui, hud);
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.colored_label(theme::GOLD, bag_title(hud));
            super::sort_menu::sort_menu(ui, hud);
        });
        ui.horizontal_top(|ui| {
            let column =
                |name| ScrollArea::vertical().id_salt(name).min_scrolled_height(150.0).max_height(150.0);
            column("packs").show(ui, |ui| ui.vertical(|ui| packs(ui, hud)));
            ui.add_space(GAP);
            column("items").show(ui, |ui| ui.vertical(|ui| items(ui, hud)));
        });
        ui.add_space(4.0);
        burden(ui, hud);
    }
}

fn equipment(ui: &mut Ui, hud: &mut Hud<'_>) {
    let worn: Vec<_> = hud.session().equipment().collect();
    let at = |mask: Mask| worn.iter().find(|item| item.worn_at().intersects(mask)).map(|item| item.id);
    let mut squares: Vec<_> = EQUIPMENT.iter().map(|&(name, mask)| (name, Some(mask), at(mask))).collect();
    // Anything worn in a place that has no square gets an extra one, so that it can still be taken off.
    let unplaced: Vec<_> =
        worn.iter().filter(|item| squares.iter().all(|square| square.2 != Some(item.id))).collect();
    squares.extend(unplaced.iter().map(|item| ("", None, Some(item.id))));
    for row in squares.chunks(COLUMNS + 1) {
        ui.horizontal(|ui| {
            for &(name, mask, item) in row {
                let response = slot::allocate(ui);
                let target = DropTarget::Equipment(mask.filter(|mask| PAIRED.contains(*mask)));
                Slot { place: "Worn", item, target }.show_item(ui, hud, &response);
                if item.is_none() {
                    let font = FontId::proportional(10.0);
                    let colour = theme::FAINT.gamma_multiply(0.6);
                    ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, name, font, colour);
                }
            }
        });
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
    let packs: Vec<_> = hud.session().objects().packs_in(player).map(Some).collect();
    for index in 0..(packs.len() + 1).max(3) {
        let response = slot::allocate(ui);
        let slot =
            Slot::in_list("Side pack", packs.get(index).copied().flatten(), DropTarget::Object(player));
        slot.show_container(ui, hud, &response, open);
    }
}

fn items(ui: &mut Ui, hud: &mut Hud<'_>) {
    let items: Vec<_> = hud.session().objects().items_in(hud.session().open_bag()).collect();
    for row in 0..(items.len() / COLUMNS + 1).max(4) {
        ui.horizontal(|ui| {
            for index in row * COLUMNS..(row + 1) * COLUMNS {
                let response = slot::allocate(ui);
                let end = DropTarget::Inventory(items.len() as u32);
                Slot::in_list("Pack", items.get(index).copied(), end).show_item(ui, hud, &response);
            }
        });
    }
}

fn burden(ui: &mut Ui, hud: &Hud<'_>) {
    let player = hud.session().player();
    let load = player.burden() as f32 / hud.session().burden_capacity().max(1) as f32;
    let colour = if load > 1.0 { Color32::from_rgb(170, 48, 40) } else { Color32::from_rgb(122, 92, 44) };
    bar(ui, &format!("Burden {:.0}%", load * 100.0), load, colour);
    ui.weak(counted(player.coins(), "coin"));
}
