//! A panel that is always there, and that the player can move and resize: the chat.

use super::free_room::on_screen;
use super::handles;
use super::places::Place;
use arwic_ui::theme;
use egui::{Align2, Area, Id, Rect, Sense, Ui, UiBuilder, Vec2};

/// Shows a panel at `home`, or where the player has put it, and always within `room`. The contents fill it.
///
/// A drag on any bare part moves it. Its grip is at the top, since its home is at the bottom of the screen.
pub(crate) fn docked(
    ui: &Ui,
    name: &str,
    home: Rect,
    room: Rect,
    least: Vec2,
    contents: impl FnOnce(&mut Ui),
) {
    let context = ui.ctx();
    let place = Place::load(context, name);
    let size = place.and_then(Place::size).unwrap_or(home.size()).min(room.size()).max(least);
    let rect = on_screen(Rect::from_min_size(place.map_or(home.min, Place::corner), size), room);
    let area = Area::new(Id::unique(name)).fixed_pos(rect.min).constrain(false).fade_in(false);
    let shown = area.sense(Sense::CLICK | Sense::DRAG).show(context, |ui| {
        let frame = theme::floating_frame();
        let inside = rect - frame.total_margin();
        ui.painter().add(frame.paint(inside));
        ui.expand_to_include_rect(rect);
        let mut inner = ui.new_child(UiBuilder::new().max_rect(inside));
        inner.shrink_clip_rect(rect);
        contents(&mut inner);
        handles::grip(ui, name, rect, Align2::RIGHT_TOP)
    });
    if let Some((mut rect, travel)) = handles::drag(&shown.inner, rect) {
        rect.max.x = (rect.max.x + travel.x).min(room.max.x).max(rect.min.x + least.x);
        rect.min.y = (rect.min.y + travel.y).max(room.min.y).min(rect.max.y - least.y);
        Place::of(rect).store(context, name);
    } else if let Some((rect, travel)) = handles::drag(&shown.response, rect) {
        Place::of(on_screen(rect.translate(travel), room)).store(context, name);
    }
}
