//! Which tile and object are under a pixel.

use crate::state::State;
use crate::view::ground_at;
use crate::workbench::Pick;
use arwic_terrain::{Point, Z_METRES};
use glam::{Vec2, Vec3, vec2};
use std::cmp::Reverse;

/// It needs `&mut` because, during a stroke, it briefly puts back the ground as it was before the stroke.
pub(super) fn pick(state: &mut State, pixel: Vec2) -> Option<Pick> {
    let ray = state.view.ray(state.map(), pixel);
    let tile = match state.workbench.cast_before_stroke(ray) {
        Some(hit) => hit.point,
        // A drag that leaves the map goes on along its edge.
        None if state.workbench.gesture().is_some() => {
            state.map().bounds().clamp(Point::nearest(state.view.level_spot(state.map(), pixel)))
        }
        None => return None,
    };
    let object = if state.overlays.objects { object_at(state, pixel, tile) } else { None };
    Some(Pick { tile, object })
}

/// The object on the picked tile, or else the nearest whose body or footprint is under the pixel.
fn object_at(state: &State, pixel: Vec2, tile: Point) -> Option<usize> {
    /// The radius and the height, in metres, of the capsule that stands in for every object's model.
    const BODY: Vec2 = vec2(0.4, 1.8);
    let map = state.map();
    let view = &state.view;
    let near = map.objects().iter().enumerate().filter(|(_, object)| object.at.steps_to(tile) <= 16);
    let ranked = near.filter_map(|(index, object)| {
        let foot = ground_at(map, object.at)?;
        let (bottom, top) = (view.pixel(map, foot)?, view.pixel(map, foot + Vec3::Z * BODY.y / Z_METRES)?);
        let along =
            ((pixel - bottom).dot(top - bottom) / top.distance_squared(bottom).max(1.0)).clamp(0.0, 1.0);
        let on_body = pixel.distance(bottom.lerp(top, along)) < top.distance(bottom) * BODY.x / BODY.y;
        let kind = state.pack.kinds().get(&object.kind);
        let covers =
            kind.is_some_and(|kind| kind.footprint.tiles(object.at, object.heading()).any(|own| own == tile));
        // Of two objects that are equally near, the later one wins.
        (object.at == tile || on_body || covers).then_some((object.at.steps_to(tile), Reverse(index)))
    });
    ranked.min().map(|(_, Reverse(index))| index)
}
