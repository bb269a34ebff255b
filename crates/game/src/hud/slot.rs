//! A square that holds an item: its icon, count and tooltip, and the clicks and drags on it.

use super::actions::action_buttons;
use super::context::Hud;
use crate::input::{Action, Bindings, is_double_clicked};
use crate::widgets::{Icon, Sprites, clock, outlined_text, with_commas};
use arwic_client::{Command, DropTarget, Object};
use arwic_protocol::WeenieDesc;
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{
    Align2, Color32, DragAndDrop, FontId, Id, LayerId, Order, Painter, Rect, Response, Role, Sense, Stroke,
    StrokeKind, TextWrapMode, Ui, Vec2, WidgetInfo, vec2,
};

pub(crate) const SIZE: Vec2 = Vec2::splat(36.0);

/// The payload of a drag: the item that is being dragged.
struct Dragged(ObjectId);

/// What a slot holds, and what dropping an item on it means.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    /// Where the slot is, for screen readers: "Pack", "Loot".
    pub(crate) place: &'a str,
    pub(crate) item: Option<ObjectId>,
    /// Where an item that is dropped here goes.
    pub(crate) target: DropTarget,
}

impl<'a> Slot<'a> {
    /// A slot in a container's list. A drop goes onto the item in it, or to `if_empty`.
    pub(crate) fn in_list(place: &'a str, item: Option<ObjectId>, if_empty: DropTarget) -> Self {
        Self { place, item, target: item.map_or(if_empty, DropTarget::Object) }
    }

    /// Shows the slot. A click selects its item, and a double click uses it.
    pub(crate) fn show_item(self, ui: &Ui, hud: &mut Hud<'_>, response: &Response) {
        self.show(ui, hud, response);
        if let Some(item) = self.item {
            handle_clicks(hud, response, item);
        }
    }

    /// Shows a slot that holds a container. A click lists its contents. `listed` is the one that is listed now.
    pub(crate) fn show_container(self, ui: &Ui, hud: &mut Hud<'_>, response: &Response, listed: ObjectId) {
        self.show(ui, hud, response);
        let Some(container) = self.item else { return };
        if container == listed {
            highlight(ui.painter(), response.rect, theme::GOOD);
        }
        if response.clicked() && !is_double_clicked(response) {
            hud.send(Command::Show { container });
        }
        handle_clicks(hud, response, container);
    }

    /// Draws the slot in the rectangle of `response`, and handles drags from it and onto it. Clicks are left alone.
    pub(crate) fn show(self, ui: &Ui, hud: &mut Hud<'_>, response: &Response) {
        let painter = ui.painter();
        let rect = response.rect;
        let object = self.item.and_then(|item| hud.session().objects().get(item));
        response.widget_info(|| {
            let contents = object.map_or("empty".into(), name_with_count);
            WidgetInfo::labeled(Role::Button, true, format!("{}: {contents}", self.place))
        });
        background(painter, rect);
        if let Some(object) = object {
            paint_icon(painter, hud, rect, object.id, &object.weenie);
            if let Some(seconds) = hud.session().cooldown(object) {
                paint_cooldown(painter, rect, seconds);
            }
            if hud.session().is_on_offer(object.id) {
                outlined_text(painter, rect.center_top(), Align2::CENTER_TOP, "offered", 9.0, theme::GOLD);
            }
            if hud.selected() == Some(object.id) {
                highlight(painter, rect, theme::GOLD);
            }
            response.dnd_set_drag_payload(Dragged(object.id));
            if !DragAndDrop::has_any_payload(ui.ctx()) {
                response.clone().on_hover_ui(|ui| tooltip(ui, object));
            }
        }
        if let Some(is_allowed) = accept_drop(hud, response, self.target) {
            highlight(painter, rect, if is_allowed { theme::GOOD } else { theme::BAD });
        }
    }
}

/// An object's name, with its count if it is a stack.
pub(crate) fn name_with_count(object: &Object) -> String {
    match object.stack().filter(|&count| count > 1) {
        Some(count) => format!("{} ×{}", object.full_name(), with_commas(count)),
        None => object.full_name().into_owned(),
    }
}

/// Makes room for a slot in a layout.
pub(crate) fn allocate(ui: &mut Ui) -> Response {
    ui.allocate_response(SIZE, Sense::CLICK | Sense::DRAG)
}

/// Paints the empty square.
pub(crate) fn background(painter: &Painter, rect: Rect) {
    let edge = Stroke::new(1.0, theme::RAISED);
    painter.rect(rect, 3, Color32::from_black_alpha(130), edge, StrokeKind::Inside);
}

pub(crate) fn highlight(painter: &Painter, rect: Rect, colour: Color32) {
    painter.rect_stroke(rect, 3, Stroke::new(1.5, colour), StrokeKind::Inside);
}

/// Shows an icon in a square that takes no input, and returns the square.
pub(crate) fn icon(ui: &mut Ui, hud: &Hud<'_>, id: ObjectId, weenie: &WeenieDesc) -> Rect {
    let (_, rect) = ui.allocate_space(SIZE);
    background(ui.painter(), rect);
    paint_icon(ui.painter(), hud, rect, id, weenie);
    rect
}

/// Sends a drag if an item is dropped on `response`. While one hovers there, returns whether it could be dropped.
pub(crate) fn accept_drop(hud: &mut Hud<'_>, response: &Response, onto: DropTarget) -> Option<bool> {
    let item = response.dnd_hover_payload::<Dragged>()?.0;
    let amount = hud.chosen_amount(item);
    let is_onto_itself = onto == DropTarget::Object(item);
    if response.dnd_release_payload::<Dragged>().is_some() && !is_onto_itself {
        hud.send(Command::Drag { item, amount, onto });
    }
    Some(is_onto_itself || hud.session().meaning_of_drag(item, amount, onto).is_ok())
}

/// The item that has just been dropped on `response`, for a panel that only lists it.
pub(crate) fn dropped_on(response: &Response) -> Option<ObjectId> {
    response.dnd_release_payload::<Dragged>().map(|dragged| dragged.0)
}

/// The item that is being dragged, if any.
pub(crate) fn dragged_item<'a>(ui: &Ui, hud: &Hud<'a>) -> Option<&'a Object> {
    DragAndDrop::payload::<Dragged>(ui.ctx()).and_then(|item| hud.session().objects().get(item.0))
}

/// Draws the item that is being dragged, if any, under the pointer.
pub(crate) fn paint_dragged_item(ui: &Ui, hud: &Hud<'_>) {
    let Some((object, pointer)) = dragged_item(ui, hud).zip(ui.ctx().pointer_latest_pos()) else { return };
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("dragged item")));
    paint_icon(&painter, hud, Rect::from_center_size(pointer, SIZE), object.id, &object.weenie);
    if let Some(amount) = hud.chosen_amount(object.id) {
        let above = pointer - vec2(0.0, 18.0);
        outlined_text(&painter, above, Align2::CENTER_BOTTOM, &format!("{amount} of"), 13.0, theme::GOLD);
    }
}

fn handle_clicks(hud: &mut Hud<'_>, response: &Response, object: ObjectId) {
    if is_double_clicked(response) {
        hud.send(Command::DoubleClick { object });
    } else if response.clicked() {
        hud.send(Command::Click { object });
    }
    response.context_menu(|ui| {
        // A short menu would otherwise break "Use on…" in two.
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        action_buttons(ui, hud, object);
    });
}

/// Paints an item's icon with its count. It is dim while the server has yet to confirm a move.
fn paint_icon(painter: &Painter, hud: &Hud<'_>, rect: Rect, id: ObjectId, weenie: &WeenieDesc) {
    let is_pending = hud.session().pending_item() == Some(id);
    let tint = if is_pending { Color32::from_white_alpha(90) } else { Color32::WHITE };
    let inner = if rect.width() > 33.0 { rect.shrink(2.0) } else { rect };
    let icon = Icon::of_item(weenie);
    let has_icon = hud.sprites().is_some_and(|sprites| sprites.stretch(painter, icon, inner, tint));
    let is_outlined = has_icon && hud.sprites().is_some_and(Sprites::has_outlines);
    if let Some(colour) = icon.effect_colour().filter(|_| !is_outlined) {
        glow(painter, inner, colour * tint);
    }
    let count = weenie.stack_size.filter(|&count| count > 1);
    if !has_icon {
        let initials: String = weenie.name.chars().take(3).collect();
        let middle = rect.center() - vec2(0.0, if count.is_some() { 6.0 } else { 0.0 });
        painter.text(middle, Align2::CENTER_CENTER, initials, FontId::proportional(13.0), theme::TEXT);
    }
    if let Some(count) = count {
        paint_count(painter, rect, count.into());
    }
}

/// Writes a stack's size on a dark plate, since an outline alone is lost on a bright icon.
fn paint_count(painter: &Painter, slot: Rect, count: u64) {
    let text = painter.layout_no_wrap(short_count(count), FontId::proportional(11.0), Color32::WHITE);
    let plate = Align2::RIGHT_BOTTOM.align_size_within_rect(text.size() + vec2(3.0, -1.0), slot.shrink(1.0));
    painter.rect_filled(plate, 2, Color32::from_black_alpha(215));
    painter.galley(plate.center() - text.size() / 2.0, text, Color32::WHITE);
}

/// A count in at most five characters, rounded down. The tooltip has it in full.
fn short_count(count: u64) -> String {
    match count {
        ..10_000 => count.to_string(),
        10_000..100_000 => format!("{}.{}k", count / 1000, count / 100 % 10),
        100_000..1_000_000 => format!("{}k", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}

/// Marks a magic item whose icon may have no outline to colour. It fades inwards, unlike the selection's hard edge.
fn glow(painter: &Painter, rect: Rect, colour: Color32) {
    for (inset, strength) in [(0.0, 0.9), (1.0, 0.5), (2.0, 0.25), (3.0, 0.1)] {
        painter.rect_stroke(
            rect.shrink(inset),
            2,
            Stroke::new(1.0, colour.gamma_multiply(strength)),
            StrokeKind::Inside,
        );
    }
}

fn tooltip(ui: &mut Ui, object: &Object) {
    ui.colored_label(theme::GOLD, name_with_count(object));
    if let Some(value) = object.weenie.value.filter(|&value| value > 0) {
        ui.weak(format!("Value {}", with_commas(value.unsigned_abs())));
    }
    if let Some(burden) = object.weenie.burden.filter(|&burden| burden > 0) {
        ui.weak(format!("Burden {}", with_commas(burden)));
    }
}

/// Writes the name of an action's key in the corner of a slot.
pub(crate) fn key_hint(ui: &Ui, keys: &Bindings, slot: Rect, action: Action) {
    corner_hint(ui, slot, keys.name(action));
}

pub(crate) fn corner_hint(ui: &Ui, slot: Rect, text: &str) {
    let corner = slot.left_top() + vec2(3.0, 1.0);
    outlined_text(ui.painter(), corner, Align2::LEFT_TOP, text, 10.0, theme::TEXT);
}

/// Shades an item's square, and writes on it how long the item must wait.
fn paint_cooldown(painter: &Painter, rect: Rect, seconds: f64) {
    painter.rect_filled(rect, 3, Color32::from_black_alpha(190));
    let text = if seconds < 3600.0 { clock(seconds) } else { format!("{:.0}h", seconds / 3600.0) };
    painter.text(rect.center(), Align2::CENTER_CENTER, text, FontId::proportional(11.0), theme::GOLD);
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_count_fits_its_square() {
        let counts = [9_999, 10_000, 24_999, 999_999, u32::MAX.into()].map(super::short_count);
        assert_eq!(counts, ["9999", "10.0k", "24.9k", "999k", "4294M"]);
    }
}
