//! What the player wears and wields, laid out on a figure. An item that is dropped anywhere on it is put on.

use crate::hud::Hud;
use crate::hud::slot::{self, Slot};
use crate::widgets::{LabelButton, outlined_text};
use arwic_client::DropTarget;
use arwic_protocol::EquipMask as Mask;
use arwic_ui::theme;
use egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

pub(super) const WIDTH: f32 = 212.0;
const HEIGHT: f32 = 298.0;
const SKIN: Color32 = Color32::from_rgb(112, 90, 62);

const WEAPON: Mask = Mask::MELEE_WEAPON.union(Mask::MISSILE_WEAPON).union(Mask::HELD).union(Mask::TWO_HANDED);

/// Each square: its name, the places on the body that it stands for, and its middle. The figure faces the player.
const SQUARES: [(&str, Mask, [f32; 2]); 24] = [
    ("Charm", Mask::TRINKET_ONE, [18.0, 20.0]),
    ("Neck", Mask::NECK_WEAR, [58.0, 20.0]),
    ("Head", Mask::HEAD_WEAR, [106.0, 20.0]),
    ("Cloak", Mask::CLOAK, [194.0, 20.0]),
    ("Upper\narms", Mask::UPPER_ARM_ARMOR, [62.0, 68.0]),
    ("Chest", Mask::CHEST_ARMOR, [106.0, 68.0]),
    ("Shirt", Mask::CHEST_WEAR, [194.0, 60.0]),
    ("Right\nwrist", Mask::WRIST_WEAR_RIGHT, [18.0, 108.0]),
    ("Lower\narms", Mask::LOWER_ARM_ARMOR, [58.0, 108.0]),
    ("Waist", Mask::ABDOMEN_ARMOR, [106.0, 112.0]),
    ("Left\nwrist", Mask::WRIST_WEAR_LEFT, [194.0, 108.0]),
    ("Right\nring", Mask::FINGER_WEAR_RIGHT, [18.0, 148.0]),
    ("Hands", Mask::HAND_WEAR, [58.0, 148.0]),
    ("Upper\nlegs", Mask::UPPER_LEG_ARMOR, [106.0, 158.0]),
    ("Left\nring", Mask::FINGER_WEAR_LEFT, [194.0, 148.0]),
    ("Arms", WEAPON, [18.0, 196.0]),
    ("Lower\nlegs", Mask::LOWER_LEG_ARMOR, [106.0, 204.0]),
    ("Shield", Mask::SHIELD, [194.0, 196.0]),
    ("Ammo", Mask::MISSILE_AMMO, [18.0, 236.0]),
    ("Feet", Mask::FOOT_WEAR, [106.0, 250.0]),
    ("Pants", Mask::UPPER_LEG_WEAR, [194.0, 236.0]),
    ("Sigil", Mask::SIGIL_ONE, [18.0, 280.0]),
    ("Sigil", Mask::SIGIL_TWO, [58.0, 280.0]),
    ("Sigil", Mask::SIGIL_THREE, [194.0, 280.0]),
];

/// The places that come in a left and a right. Only on these does the square that an item is dropped on say where it
/// goes; the session chooses the place for any other drop.
const PAIRED: Mask = Mask::WRIST_WEAR_LEFT
    .union(Mask::WRIST_WEAR_RIGHT)
    .union(Mask::FINGER_WEAR_LEFT)
    .union(Mask::FINGER_WEAR_RIGHT);

pub(super) fn show(ui: &mut Ui, hud: &mut Hud<'_>) {
    ui.vertical(|ui| {
        ui.set_width(WIDTH);
        let figure = ui.allocate_response(vec2(WIDTH, HEIGHT), Sense::hover()).label_button("Your figure");
        paint_figure(ui.painter(), figure.rect.center_top());
        let worn: Vec<_> = hud.session().equipment().collect();
        let fits = slot::dragged_item(ui, hud).and_then(|item| item.weenie.valid_locations);
        let mut placed = Vec::new();
        for (index, (name, mask, middle)) in SQUARES.into_iter().enumerate() {
            let rect = Rect::from_center_size(figure.rect.min + Vec2::from(middle), slot::SIZE);
            let response = ui.interact(rect, figure.id.with(index), Sense::CLICK | Sense::DRAG);
            let item = worn.iter().find(|item| item.worn_at().intersects(mask)).map(|item| item.id);
            let target = DropTarget::Equipment(PAIRED.contains(mask).then_some(mask));
            Slot { place: "Worn", item, target }.show_item(ui, hud, &response);
            if item.is_none() {
                outlined_text(ui.painter(), rect.center(), Align2::CENTER_CENTER, name, 10.0, theme::FAINT);
            }
            if fits.is_some_and(|fits| fits.intersects(mask)) {
                slot::highlight(ui.painter(), rect, theme::GOOD);
            }
            placed.extend(item);
        }
        slot::accept_drop(hud, &figure, DropTarget::Equipment(None));

        // Anything worn in a place that has no square gets an extra one, so that it can still be taken off.
        for item in worn.iter().filter(|item| !placed.contains(&item.id)) {
            let response = slot::allocate(ui);
            Slot { place: "Worn", item: Some(item.id), target: DropTarget::Equipment(None) }
                .show_item(ui, hud, &response);
        }
    });
}

/// Paints a standing figure, down from the top of its head.
fn paint_figure(painter: &Painter, top: Pos2) {
    let at = |x: f32, y: f32| top + vec2(x, y);
    let limb = |from: Pos2, to: Pos2, width: f32| {
        painter.line_segment([from, to], Stroke::new(width, SKIN));
        painter.circle_filled(from, width / 2.0, SKIN);
        painter.circle_filled(to, width / 2.0, SKIN);
    };
    painter.circle_filled(at(0.0, 20.0), 17.0, SKIN);
    limb(at(0.0, 30.0), at(0.0, 50.0), 15.0);
    let trunk = vec![at(-36.0, 47.0), at(36.0, 47.0), at(26.0, 136.0), at(-26.0, 136.0)];
    painter.add(Shape::convex_polygon(trunk, SKIN, Stroke::NONE));
    for side in [-1.0, 1.0] {
        limb(at(side * 36.0, 57.0), at(side * 47.0, 102.0), 20.0);
        limb(at(side * 47.0, 102.0), at(side * 50.0, 142.0), 15.0);
        painter.circle_filled(at(side * 50.0, 151.0), 10.0, SKIN);
        limb(at(side * 14.0, 134.0), at(side * 18.0, 194.0), 25.0);
        limb(at(side * 18.0, 194.0), at(side * 19.0, 252.0), 19.0);
        limb(at(side * 17.0, 259.0), at(side * 31.0, 261.0), 13.0);
    }
}
