//! The retail client's loot strip. Every position, size and sprite comes from the DATs' layout.

use super::layout::{CLOSE, CONTENTS, PACKS, ROOT_SLOT, StripLayout};
use super::parts::{loot_slot, take_all_button};
use super::scrollbar::{ScrollParts, hides_when_disabled};
use crate::hud::Hud;
use crate::hud::slot::Slot;
use crate::widgets::{LabelButton, outlined_text};
use arwic_client::{Command, DropTarget, ExternalView};
use arwic_dat::{Element, StateDesc};
use arwic_ui::theme;
use arwic_wire::{DataId, ObjectId};
use egui::{Align2, Area, Id, Rect, Response, Sense, Ui, UiBuilder, vec2};

/// Shows the strip, and returns the height that it takes up.
pub(super) fn show(
    ui: &Ui,
    hud: &mut Hud<'_>,
    view: &ExternalView,
    layout: &StripLayout,
    scroll_offset: &mut f32,
) -> f32 {
    let frame = layout.frame();
    let scale = (ui.max_rect().width() / frame.xywh[2] as f32).min(1.0);
    let size = vec2(frame.xywh[2] as f32, frame.xywh[3] as f32) * scale;
    // The contents are one row of square slots.
    let row = layout.contents_size() * scale;
    let container = hud.session().objects().get(view.shown);
    let capacity = container.and_then(|container| container.weenie.item_capacity).map_or(0, usize::from);
    let slots = capacity.max(view.items.len() + 1);
    let content_width = slots as f32 * row.y;
    let mut strip = Strip {
        hud,
        view,
        scrollbar: layout.scrollbar(),
        scale,
        slots,
        content_width,
        visible_width: row.x,
        scroll_offset,
    };

    let area = Area::new(Id::unique("strip")).anchor(Align2::CENTER_BOTTOM, [0.0, 0.0]).fade_in(false);
    area.show(ui.ctx(), |ui| {
        let response = ui.allocate_response(size, Sense::CLICK).label_button("Open container");
        if ui.rect_contains_pointer(response.rect) {
            let wheel = ui.input(|input| input.smooth_scroll_delta());
            strip.scroll(-wheel.x - wheel.y);
        }
        strip.element(ui, frame, response.rect);
    });
    size.y
}

/// The strip while one frame of it is drawn.
struct Strip<'a, 'h> {
    hud: &'a mut Hud<'h>,
    view: &'a ExternalView,
    /// The id of the contents' scrollbar.
    scrollbar: DataId,
    /// Points to a pixel of the layout. It is under 1 only when the window is narrower than the strip.
    scale: f32,
    /// How many slots the shown container has.
    slots: usize,
    /// The width of all those slots together.
    content_width: f32,
    /// The width of the part of them that shows.
    visible_width: f32,
    scroll_offset: &'a mut f32,
}

impl Strip<'_, '_> {
    /// Scrolls by that many points, but not past either end.
    fn scroll(&mut self, by: f32) {
        let most = (self.content_width - self.visible_width).max(0.0);
        *self.scroll_offset = (*self.scroll_offset + by).clamp(0.0, most);
    }

    fn bounds(&self, element: &Element, parent: Rect) -> Rect {
        let [x, y, width, height] = element.xywh.map(|side| side as f32 * self.scale);
        Rect::from_min_size(parent.min + vec2(x, y), vec2(width, height))
    }

    fn sprite(&self, ui: &Ui, element: &Element, state: u32, rect: Rect) {
        if let Some((sprites, id)) = self.hud.sprites().zip(element.image(state)) {
            sprites.tile(ui.painter(), id, rect, self.scale);
        }
    }

    /// Draws an element of the layout and all that is inside it.
    fn element(&mut self, ui: &mut Ui, element: &Element, rect: Rect) {
        if element.id == CLOSE {
            if self.button(ui, element, rect, "Close the container").clicked() {
                self.hud.send(Command::Close);
            }
            return;
        }
        // The nested packs shrink to fit their row, so only the contents ever scroll.
        let scrolls = element.id == self.scrollbar && self.content_width > self.visible_width;
        if hides_when_disabled(element) && !scrolls {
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
            id if id == self.scrollbar => self.scrollbar(ui, element, rect),
            _ => {
                for child in element.back_to_front() {
                    self.element(ui, child, self.bounds(child, rect));
                }
            }
        }
    }

    fn button(&self, ui: &Ui, element: &Element, rect: Rect, name: &str) -> Response {
        let response =
            ui.interact(rect, ui.scope_id().with(name), Sense::CLICK | Sense::DRAG).label_button(name);
        self.sprite(ui, element, state_of(&response), rect);
        response
    }

    fn containers(&mut self, ui: &Ui, row: Rect, place: &str, containers: &[ObjectId]) {
        let pitch = row.height().min(row.width() / containers.len().max(1) as f32);
        for (index, &id) in containers.iter().enumerate() {
            let rect =
                Rect::from_min_size(row.min + vec2(pitch * index as f32, 0.0), vec2(pitch, row.height()));
            let response = ui.interact(rect, ui.scope_id().with(id), Sense::CLICK | Sense::DRAG);
            let slot = Slot { place, item: Some(id), target: DropTarget::Object(id) };
            slot.show_container(ui, self.hud, &response, self.view.shown);
        }
    }

    /// Shows the container's name and "Take all" in the part of the row that the nested packs leave free.
    fn caption(&mut self, ui: &mut Ui, row: Rect) {
        let free =
            row.with_min_x(row.left() + row.height() * self.view.packs.len() as f32).shrink2(vec2(8.0, 0.0));
        if free.width() > 220.0 {
            let layout = egui::Layout::right_to_left(egui::Align::Center);
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(free).layout(layout));
            take_all_button(ui, self.hud, self.view);
            let name = self.hud.name_of(self.view.shown);
            outlined_text(ui.painter(), free.left_center(), Align2::LEFT_CENTER, name, 15.0, theme::GOLD);
        }
    }

    fn contents(&mut self, ui: &mut Ui, row: Rect) {
        // The container may have shrunk since the last frame.
        self.scroll(0.0);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(row));
        ui.shrink_clip_rect(row);
        let cell = row.height();
        let first = (*self.scroll_offset / cell) as usize;
        for index in (first..self.slots).take((row.width() / cell) as usize + 2) {
            let corner = row.min + vec2(cell * index as f32 - *self.scroll_offset, 0.0);
            let rect = Rect::from_min_size(corner, vec2(cell, cell));
            let response = ui.interact(rect, ui.scope_id().with(index), Sense::CLICK | Sense::DRAG);
            loot_slot(self.view, index).show_item(ui, self.hud, &response);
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
        let shortest = parts.min_thumb_length as f32 * self.scale;
        let length =
            (track.width() * self.visible_width / self.content_width).max(shortest).min(track.width());
        let travel = track.width() - length;
        let hidden = (self.content_width - self.visible_width).max(1.0);
        let left = track.left() + travel * *self.scroll_offset / hidden;
        let thumb = track.with_min_x(left).with_max_x(left + length);

        let page = ui.interact(track, ui.scope_id().with("track"), Sense::CLICK);
        if let Some(pointer) = page.interact_pointer_pos().filter(|_| page.clicked()) {
            self.scroll(self.visible_width.copysign(pointer.x - left));
        }
        let cell = self.content_width / self.slots as f32;
        for (arrow, rect, name, direction) in arrows {
            let Some(arrow) = arrow else { continue };
            let response = self.button(ui, arrow, rect, name);
            if response.clicked() {
                self.scroll(direction * cell);
            } else if response.dragged() {
                self.scroll(direction * cell * 12.0 * ui.input(|input| input.stable_dt.min(0.1)));
            }
        }
        let grip = ui
            .interact(thumb, ui.scope_id().with("thumb"), Sense::CLICK | Sense::DRAG)
            .label_button("Scroll thumb");
        self.scroll(grip.drag_delta().x * hidden / travel.max(1.0));
        if let Some(element) = parts.thumb {
            self.thumb(ui, element, state_of(&grip), thumb);
        }
    }

    /// Draws the scrollbar's thumb. Its first and last pieces keep their widths, and what is between them stretches.
    fn thumb(&self, ui: &Ui, thumb: &Element, state: u32, rect: Rect) {
        self.sprite(ui, thumb, state, rect);
        let mut pieces: Vec<_> = thumb.children.iter().collect();
        pieces.sort_by_key(|piece| piece.xywh[0]);
        let (middles, between) = match &pieces[..] {
            [first, middles @ .., last] if !middles.is_empty() => {
                let [left, right] = [first, last].map(|cap| cap.xywh[2] as f32 * self.scale);
                let between = rect.with_min_x(rect.left() + left).with_max_x(rect.right() - right);
                self.sprite(ui, first, state, rect.with_max_x(between.left()));
                self.sprite(ui, last, state, rect.with_min_x(between.right()));
                (middles, between)
            }
            all => (all, rect),
        };
        for piece in middles {
            self.sprite(ui, piece, state, between);
        }
    }
}

/// The state in which the pointer puts a button.
fn state_of(response: &Response) -> u32 {
    match (response.is_pointer_button_down_on(), response.hovered()) {
        (true, _) => StateDesc::PRESSED,
        (false, true) => StateDesc::ROLLOVER,
        (false, false) => StateDesc::NORMAL,
    }
}
