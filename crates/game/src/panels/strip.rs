//! The open chest or corpse, along the bottom of the screen. Every bound and sprite comes from the layout.

use super::slot::{self, Slot};
use super::strip_layout::{CLOSE, CONTENTS, PACKS, ROOT_SLOT, SCROLLBAR, ScrollParts};
use super::{Announce, Hud};
use crate::keys::Action;
use arwic_client::{Command, DropTarget, ExternalView};
use arwic_dat::{Element, StateDesc};
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{Align2, Area, Id, Rect, Response, Sense, Ui, UiBuilder, vec2};

#[derive(Default)]
pub(crate) struct Strip {
    /// The container that `scrolled` belongs to.
    shown: Option<ObjectId>,
    /// Points of the contents that are off the left edge.
    scrolled: f32,
}

/// One frame's drawing of the strip.
struct Drawing<'a, 'h> {
    hud: &'a mut Hud<'h>,
    view: &'a ExternalView,
    /// Points to a pixel of the layout: under 1 only where the window is too narrow.
    scale: f32,
    /// How many slots the shown container has.
    slots: usize,
    /// The width of all those slots, and of the part of them that shows.
    whole: f32,
    visible: f32,
    scrolled: &'a mut f32,
}

impl Strip {
    /// Shows the open container, and gives the height that it takes.
    pub(crate) fn show(&mut self, ui: &Ui, hud: &mut Hud<'_>) -> f32 {
        let view = hud.session.external();
        let shown = view.as_ref().map(|view| view.shown);
        if self.shown != shown {
            *self = Self { shown, scrolled: 0.0 };
        }
        let Some(view) = view else { return 0.0 };
        let frame = hud.sprites.and_then(|sprites| sprites.strip());
        let Some((frame, contents)) = frame.and_then(|frame| Some((frame, frame.find(CONTENTS)?))) else {
            return plain(ui, hud, &view);
        };
        let scale = (ui.max_rect().width() / frame.xywh[2] as f32).min(1.0);
        let [visible, cell] = [2, 3].map(|side| contents.xywh[side] as f32 * scale);
        let capacity =
            hud.session.objects().get(view.shown).and_then(|container| container.weenie.item_capacity);
        let slots = (view.items.len() + 1).max(capacity.map_or(0, usize::from));
        let whole = slots as f32 * cell;
        let mut drawing =
            Drawing { hud, view: &view, scale, slots, whole, visible, scrolled: &mut self.scrolled };

        let size = vec2(frame.xywh[2] as f32, frame.xywh[3] as f32) * scale;
        Area::new(Id::unique("strip")).anchor(Align2::CENTER_BOTTOM, [0.0, 0.0]).fade_in(false).show(
            ui.ctx(),
            |ui| {
                let response = ui.allocate_response(size, Sense::CLICK).announced("Open container");
                if ui.rect_contains_pointer(response.rect) {
                    let wheel = ui.input(|input| input.smooth_scroll_delta());
                    drawing.scroll(-wheel.x - wheel.y);
                }
                drawing.element(ui, frame, response.rect);
            },
        );
        size.y
    }
}

impl Drawing<'_, '_> {
    fn scroll(&mut self, by: f32) {
        *self.scrolled = (*self.scrolled + by).clamp(0.0, (self.whole - self.visible).max(0.0));
    }

    fn bounds(&self, element: &Element, parent: Rect) -> Rect {
        let [x, y, width, height] = element.xywh.map(|side| side as f32 * self.scale);
        Rect::from_min_size(parent.min + vec2(x, y), vec2(width, height))
    }

    fn sprite(&self, ui: &Ui, element: &Element, state: u32, rect: Rect) {
        if let Some((sprites, id)) = self.hud.sprites.zip(element.image(state)) {
            sprites.tile(ui.painter(), id, rect, self.scale);
        }
    }

    fn element(&mut self, ui: &mut Ui, element: &Element, rect: Rect) {
        if element.id == CLOSE {
            if self.button(ui, element, rect, "Close the container").clicked() {
                self.hud.send(Command::Close);
            }
            return;
        }
        self.sprite(ui, element, StateDesc::NORMAL, rect);
        match element.id {
            ROOT_SLOT => self.containers(ui, rect, "Container", &[self.view.root]),
            PACKS => {
                self.containers(ui, rect, "Nested pack", &self.view.packs);
                self.caption(ui, rect);
            }
            CONTENTS => self.contents(ui, rect),
            SCROLLBAR => self.scrollbar(ui, element, rect),
            _ => element.children.iter().for_each(|child| self.element(ui, child, self.bounds(child, rect))),
        }
    }

    fn button(&self, ui: &Ui, element: &Element, rect: Rect, name: &str) -> Response {
        let response =
            ui.interact(rect, ui.scope_id().with(name), Sense::CLICK | Sense::DRAG).announced(name);
        let state = match (response.is_pointer_button_down_on(), response.hovered()) {
            (true, _) => StateDesc::PRESSED,
            (false, true) => StateDesc::ROLLOVER,
            (false, false) => StateDesc::NORMAL,
        };
        self.sprite(ui, element, state, rect);
        response
    }

    fn containers(&mut self, ui: &Ui, row: Rect, place: &str, containers: &[ObjectId]) {
        let pitch = row.height().min(row.width() / containers.len().max(1) as f32);
        for (index, &id) in containers.iter().enumerate() {
            let rect =
                Rect::from_min_size(row.min + vec2(pitch * index as f32, 0.0), vec2(pitch, row.height()));
            let response = ui.interact(rect, ui.scope_id().with(id), Sense::CLICK | Sense::DRAG);
            let slot = Slot { place, item: Some(id), target: DropTarget::Object(id) };
            self.hud.container_slot(ui, &response, slot, self.view.shown);
        }
    }

    /// The container's name and a way to empty it, in what the packs leave of their row.
    fn caption(&mut self, ui: &mut Ui, row: Rect) {
        let free =
            row.with_min_x(row.left() + row.height() * self.view.packs.len() as f32).shrink2(vec2(8.0, 0.0));
        if free.width() > 220.0 {
            let layout = egui::Layout::right_to_left(egui::Align::Center);
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(free).layout(layout));
            take_all_button(ui, self.hud, self.view);
            let name = self.hud.name_of(self.view.shown);
            super::outlined(ui.painter(), free.left_center(), Align2::LEFT_CENTER, name, 15.0, theme::GOLD);
        }
    }

    fn contents(&mut self, ui: &mut Ui, row: Rect) {
        self.scroll(0.0);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(row));
        ui.shrink_clip_rect(row);
        let cell = row.height();
        let first = (*self.scrolled / cell) as usize;
        for index in (first..self.slots).take((row.width() / cell) as usize + 2) {
            let corner = row.min + vec2(cell * index as f32 - *self.scrolled, 0.0);
            let rect = Rect::from_min_size(corner, vec2(cell, cell));
            let response = ui.interact(rect, ui.scope_id().with(index), Sense::CLICK | Sense::DRAG);
            self.hud.item_slot(ui, &response, loot_slot(self.view, index));
        }
    }

    fn scrollbar(&mut self, ui: &Ui, bar: &Element, rect: Rect) {
        let parts = ScrollParts::of(bar);
        let width = |part: Option<&Element>| part.map_or(0.0, |part| part.xywh[2] as f32 * self.scale);
        let track =
            rect.with_min_x(rect.left() + width(parts.back)).with_max_x(rect.right() - width(parts.forward));
        let arrows = [
            (parts.back, rect.with_max_x(track.left()), "Scroll left", -1.0),
            (parts.forward, rect.with_min_x(track.right()), "Scroll right", 1.0),
        ];
        let length = (track.width() * self.visible / self.whole).max(rect.height()).min(track.width());
        let (travel, hidden) = (track.width() - length, (self.whole - self.visible).max(1.0));
        let left = track.left() + travel * *self.scrolled / hidden;
        let thumb = track.with_min_x(left).with_max_x(left + length);

        let page = ui.interact(track, ui.scope_id().with("track"), Sense::CLICK);
        if let Some(pointer) = page.interact_pointer_pos().filter(|_| page.clicked()) {
            self.scroll(self.visible.copysign(pointer.x - left));
        }
        let cell = self.whole / self.slots as f32;
        for (arrow, rect, name, way) in arrows {
            let Some(arrow) = arrow else { continue };
            let response = self.button(ui, arrow, rect, name);
            if response.clicked() {
                self.scroll(way * cell);
            } else if response.dragged() {
                self.scroll(way * cell * 12.0 * ui.input(|input| input.stable_dt.min(0.1)));
            }
        }
        let grip = ui
            .interact(thumb, ui.scope_id().with("thumb"), Sense::CLICK | Sense::DRAG)
            .announced("Scroll thumb");
        self.scroll(grip.drag_delta().x * hidden / travel.max(1.0));
        if let Some(element) = parts.thumb {
            self.thumb(ui, element, thumb);
        }
    }

    /// The first and last pieces keep their widths, and what is between them stretches.
    fn thumb(&self, ui: &Ui, thumb: &Element, rect: Rect) {
        self.sprite(ui, thumb, StateDesc::NORMAL, rect);
        let mut pieces: Vec<_> = thumb.children.iter().collect();
        pieces.sort_by_key(|piece| piece.xywh[0]);
        let (middles, between) = match &pieces[..] {
            [first, middles @ .., last] if !middles.is_empty() => {
                let [left, right] = [first, last].map(|cap| cap.xywh[2] as f32 * self.scale);
                let between = rect.with_min_x(rect.left() + left).with_max_x(rect.right() - right);
                self.sprite(ui, first, StateDesc::NORMAL, rect.with_max_x(between.left()));
                self.sprite(ui, last, StateDesc::NORMAL, rect.with_min_x(between.right()));
                (middles, between)
            }
            all => (all, rect),
        };
        middles.iter().for_each(|piece| self.sprite(ui, piece, StateDesc::NORMAL, between));
    }
}

fn loot_slot(view: &ExternalView, index: usize) -> Slot<'static> {
    let end = DropTarget::External(index.min(view.items.len()) as u32);
    Slot::listed("Loot", view.items.get(index).copied(), end)
}

fn take_all_button(ui: &mut Ui, hud: &mut Hud<'_>, view: &ExternalView) {
    let button = ui.add_enabled(!view.items.is_empty(), egui::Button::new("Take all"));
    if button.on_hover_text(hud.keys.name(Action::TakeAll)).clicked() {
        hud.take_all();
    }
}

/// The same lists in a panel of our own, for when there is no layout to draw from.
fn plain(ui: &Ui, hud: &mut Hud<'_>, view: &ExternalView) -> f32 {
    super::anchored(ui, "plain strip", Align2::CENTER_BOTTOM, 0.0, |ui| {
        ui.set_width(640.0);
        ui.horizontal(|ui| {
            for &id in [view.root].iter().chain(&view.packs) {
                let response = slot::allocate(ui);
                hud.container_slot(
                    ui,
                    &response,
                    Slot::listed("Container", Some(id), DropTarget::Ground),
                    view.shown,
                );
            }
            take_all_button(ui, hud, view);
            if ui.button("Close").clicked() {
                hud.send(Command::Close);
            }
        });
        ui.horizontal_wrapped(|ui| {
            for index in 0..=view.items.len() {
                let response = slot::allocate(ui);
                hud.item_slot(ui, &response, loot_slot(view, index));
            }
        });
    })
}
