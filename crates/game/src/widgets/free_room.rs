//! Finds the place on the screen where a window covers least.

use egui::{Context, Id, Order, Pos2, Rect, pos2};

/// The room that is left between a window and its neighbours.
const GAP: f32 = 4.0;

/// Where the windows and the panels are, but for this one.
pub(super) fn others(context: &Context, but: Id) -> Vec<(Id, Rect)> {
    context.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let others = layers.filter(|layer| layer.order == Order::Middle && layer.id != but);
        others.filter_map(|layer| Some((layer.id, memory.area_rect(layer.id)?))).collect()
    })
}

/// How many square points of `others` a rectangle covers.
pub(super) fn covered(rect: Rect, others: &[(Id, Rect)]) -> u32 {
    let shared = others.iter().map(|(_, other)| other.intersect(rect)).filter(Rect::is_positive);
    shared.map(|shared| shared.area() as u32).sum()
}

/// Moves a rectangle the least that brings it onto the screen. If it is too large, its top left corner shows.
pub(super) fn on_screen(rect: Rect, screen: Rect) -> Rect {
    Rect::from_min_size(rect.min.min(screen.max - rect.size()).max(screen.min), rect.size())
}

/// Of the places that cover least of `windows`, and then least of all `others`, the nearest to `wanted`. Such a place
/// is always in line with an edge of something.
pub(super) fn nearest(wanted: Rect, screen: Rect, others: &[(Id, Rect)], windows: &[(Id, Rect)]) -> Rect {
    let size = wanted.size();
    let lines = |axis: usize| {
        let beside = others.iter().flat_map(|(_, it)| [it.min[axis] - GAP - size[axis], it.max[axis] + GAP]);
        Vec::from_iter(beside.chain([wanted.min[axis], screen.min[axis], screen.max[axis]]))
    };
    let (columns, rows) = (lines(0), lines(1));
    let corners = columns.iter().flat_map(|&x| rows.iter().map(move |&y| pos2(x, y)));
    let places = corners.map(|corner: Pos2| on_screen(Rect::from_min_size(corner, size), screen));
    let cost = |place: &Rect| {
        (
            covered(*place, windows),
            covered(*place, others),
            place.min.distance(wanted.min) as u32,
            [place.min.x as i32, place.min.y as i32],
        )
    };
    places.min_by_key(cost).unwrap_or(wanted)
}
