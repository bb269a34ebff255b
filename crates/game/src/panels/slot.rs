//! A square that holds an item: its icon, count and tooltip, and the clicks and drags on it.

use super::{Hud, grouped, outlined};
use arwic_client::{Command, DropTarget, Object};
use arwic_protocol::WeenieDesc;
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{
    Align2, Color32, DragAndDrop, FontId, Id, LayerId, Order, Painter, Rect, Response, Role, Sense, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

pub(crate) const SIZE: Vec2 = Vec2::splat(36.0);

/// The item on the pointer.
struct Dragged(ObjectId);

/// What a slot holds and what it stands for.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    /// Where it is, for screen readers: "Pack", "Loot".
    pub(crate) place: &'a str,
    pub(crate) item: Option<ObjectId>,
    /// Where an item that is let go here goes.
    pub(crate) target: DropTarget,
}

impl<'a> Slot<'a> {
    /// A slot of a container's list, on which a drop means its item, or else the place itself.
    pub(crate) fn listed(place: &'a str, item: Option<ObjectId>, empty: DropTarget) -> Self {
        Self { place, item, target: item.map_or(empty, DropTarget::Object) }
    }
}

/// The name with its count, if it is a stack.
pub(crate) fn counted(object: &Object) -> String {
    match object.stack().filter(|&count| count > 1) {
        Some(count) => format!("{} ×{}", object.name(), grouped(count)),
        None => object.name().to_owned(),
    }
}

pub(crate) fn allocate(ui: &mut Ui) -> Response {
    ui.allocate_response(SIZE, Sense::CLICK | Sense::DRAG)
}

/// The empty square.
pub(crate) fn well(painter: &Painter, rect: Rect) {
    painter.rect(
        rect,
        3,
        Color32::from_black_alpha(130),
        Stroke::new(1.0, theme::RAISED),
        StrokeKind::Inside,
    );
}

pub(crate) fn mark(painter: &Painter, rect: Rect, colour: Color32) {
    painter.rect_stroke(rect, 3, Stroke::new(1.5, colour), StrokeKind::Inside);
}

impl Hud<'_> {
    /// A slot on which a click selects and a double click uses.
    pub(crate) fn item_slot(&mut self, ui: &Ui, response: &Response, slot: Slot<'_>) {
        self.slot(ui, response, slot);
        if let Some(object) = slot.item {
            self.clicks(response, object);
        }
    }

    /// A slot on which a click shows the container's contents.
    pub(crate) fn container_slot(&mut self, ui: &Ui, response: &Response, slot: Slot<'_>, shown: ObjectId) {
        self.slot(ui, response, slot);
        let Some(container) = slot.item else { return };
        if container == shown {
            mark(ui.painter(), response.rect, theme::GOOD);
        }
        if response.clicked() && !response.double_clicked() {
            self.send(Command::Show { container });
        }
        self.clicks(response, container);
    }

    fn clicks(&mut self, response: &Response, object: ObjectId) {
        if response.double_clicked() {
            self.send(Command::DoubleClick { object });
        } else if response.clicked() {
            self.send(Command::Click { object });
        }
        response.context_menu(|ui| self.action_menu(ui, object));
    }

    /// Draws a slot, and handles drags from it and onto it.
    pub(crate) fn slot(&mut self, ui: &Ui, response: &Response, slot: Slot<'_>) {
        let (painter, rect) = (ui.painter(), response.rect);
        let object = slot.item.and_then(|item| self.session.objects().get(item));
        response.widget_info(|| {
            WidgetInfo::labeled(
                Role::Button,
                true,
                format!("{}: {}", slot.place, object.map_or("empty".into(), counted)),
            )
        });
        well(painter, rect);
        if let Some(object) = object {
            self.icon(painter, rect, object.id, &object.weenie);
            if self.selected() == Some(object.id) {
                mark(painter, rect, theme::GOLD);
            }
            response.dnd_set_drag_payload(Dragged(object.id));
            if !DragAndDrop::has_any_payload(ui.ctx()) {
                response.clone().on_hover_ui(|ui| tooltip(ui, object));
            }
        }
        if let Some(allowed) = self.take_drop(response, slot.target) {
            mark(painter, rect, if allowed { theme::GOOD } else { theme::BAD });
        }
    }

    /// Takes an item that is let go over `response`. While one hovers there, tells whether it may be.
    pub(crate) fn take_drop(&mut self, response: &Response, onto: DropTarget) -> Option<bool> {
        let item = response.dnd_hover_payload::<Dragged>()?.0;
        let amount = self.stack.amount_of(item);
        if response.dnd_release_payload::<Dragged>().is_some() && onto != DropTarget::Object(item) {
            self.send(Command::Drag { item, amount, onto });
        }
        Some(onto == DropTarget::Object(item) || self.session.meaning_of_drag(item, amount, onto).is_ok())
    }

    /// The icon with its count. It is dim while the server has yet to confirm a move.
    pub(crate) fn icon(&self, painter: &Painter, rect: Rect, id: ObjectId, weenie: &WeenieDesc) {
        let pending = self.session.pending_item() == Some(id);
        let tint = if pending { Color32::from_white_alpha(90) } else { Color32::WHITE };
        let inner = if rect.width() > 33.0 { rect.shrink(2.0) } else { rect };
        let layers = [weenie.icon_underlay, Some(weenie.icon), weenie.icon_overlay];
        let draw = |id| self.sprites.is_some_and(|sprites| sprites.stretch(painter, id, inner, tint));
        if !layers.map(|layer| layer.is_some_and(draw))[1] {
            let initials: String = weenie.name.chars().take(3).collect();
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                initials,
                FontId::proportional(13.0),
                theme::TEXT,
            );
        }
        if let Some(count) = weenie.stack_size.filter(|&count| count > 1) {
            let count = if count < 10_000 { count.to_string() } else { format!("{}k", count / 1000) };
            outlined(
                painter,
                rect.right_bottom() - vec2(2.0, 0.0),
                Align2::RIGHT_BOTTOM,
                &count,
                11.5,
                Color32::WHITE,
            );
        }
    }

    /// Shows the dragged item under the pointer.
    pub(crate) fn dragged_icon(&self, ui: &Ui) {
        let object =
            DragAndDrop::payload::<Dragged>(ui.ctx()).and_then(|item| self.session.objects().get(item.0));
        let Some((object, pointer)) = object.zip(ui.ctx().pointer_latest_pos()) else { return };
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("dragged item")));
        self.icon(&painter, Rect::from_center_size(pointer, SIZE), object.id, &object.weenie);
        if let Some(amount) = self.stack.amount_of(object.id) {
            outlined(
                &painter,
                pointer - vec2(0.0, 18.0),
                Align2::CENTER_BOTTOM,
                &format!("{amount} of"),
                13.0,
                theme::GOLD,
            );
        }
    }
}

fn tooltip(ui: &mut Ui, object: &Object) {
    ui.colored_label(theme::GOLD, counted(object));
    if let Some(value) = object.weenie.value.filter(|&value| value > 0) {
        ui.weak(format!("Value {}", grouped(value.unsigned_abs())));
    }
    if let Some(burden) = object.weenie.burden.filter(|&burden| burden > 0) {
        ui.weak(format!("Burden {}", grouped(burden)));
    }
}
