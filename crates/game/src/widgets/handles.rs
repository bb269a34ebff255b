//! Moving and resizing a window with the mouse.

use super::LabelButton;
use arwic_ui::theme;
use egui::{Align2, CursorIcon, Id, Rect, Response, Sense, Stroke, Ui, Vec2, vec2};

const GRIP: f32 = 14.0;

/// While `handle` is dragged, returns where the window was when the drag began, and how far the pointer has gone.
pub(super) fn drag(handle: &Response, window: Rect) -> Option<(Rect, Vec2)> {
    let id = handle.id.with("rect before the drag");
    let Some(travel) = handle.total_drag_delta().filter(|_| handle.dragged()) else {
        handle.ctx.data_mut(|data| data.remove::<Rect>(id));
        return None;
    };
    Some((handle.ctx.data_mut(|data| *data.get_temp_mut_or(id, window)), travel))
}

/// Shows a grip in one of a window's right-hand corners.
pub(super) fn grip(ui: &Ui, title: &str, window: Rect, corner: Align2) -> Response {
    let rect = corner.align_size_within_rect(Vec2::splat(GRIP), window);
    let is_at_bottom = corner == Align2::RIGHT_BOTTOM;
    let response = ui
        .interact(rect, Id::unique((title, "grip")), Sense::DRAG)
        .label_button("Resize")
        .on_hover_and_drag_cursor(if is_at_bottom { CursorIcon::ResizeNwSe } else { CursorIcon::ResizeNeSw });
    let colour = if response.hovered() || response.dragged() { theme::GOLD } else { theme::BRASS };
    let tip = corner.pos_in_rect(&rect.shrink(2.5));
    for length in [3.0, 6.0, 9.0] {
        let ends = [tip - vec2(length, 0.0), tip - vec2(0.0, length * corner.to_sign().y)];
        ui.painter().line_segment(ends, Stroke::new(1.0, colour));
    }
    response
}
