//! Lines and tints that follow the ground.

use crate::editor::Editor;
use arwic_scene::{Colour, Mark};
use arwic_terrain::{Map, Object, Point, Rect, Tile};
use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

pub(crate) const CURSOR: Colour = [255, 236, 186, 235];
const COVERED: Colour = [255, 236, 186, 46];
pub(crate) const PREVIEW: Colour = [150, 230, 255, 220];
pub(crate) const CHOSEN: Colour = [255, 205, 90, 255];
pub(crate) const ROUTE: Colour = [120, 255, 130, 255];
pub(crate) const TOO_STEEP: Colour = [255, 60, 50, 240];
pub(crate) const STEEP_DIAGONAL: Colour = [255, 170, 40, 240];
pub(crate) const BLOCKED: Colour = [225, 60, 190, 105];
/// The most points that are previewed one by one. A larger brush shows its outline alone.
pub(crate) const MAX_PREVIEW: usize = 2500;

/// Draws on a map's ground.
pub(crate) struct Pen<'a> {
    pub(crate) map: &'a Map,
    pub(crate) marks: &'a mut Vec<Mark>,
}

impl Pen<'_> {
    pub(crate) fn tile(&mut self, tile: Point, colour: Colour) {
        self.marks.push(Mark::Tile { at: IVec2::new(tile.x, tile.y), colour });
    }

    pub(crate) fn ring(&mut self, tile: Point, radius: f32, colour: Colour) {
        self.marks.push(Mark::Ring { centre: tile.as_vec2(), radius, colour });
    }

    pub(crate) fn ghost(&mut self, kind: &str, tile: Point, heading: f32) {
        self.marks.push(Mark::Ghost { kind: kind.into(), at: IVec2::new(tile.x, tile.y), heading });
    }

    /// A line that follows the ground. Along tile borders, the triangles bend it every half tile.
    pub(crate) fn drape(&mut self, from: Vec2, to: Vec2, colour: Colour) {
        let pieces = ((to - from).abs().max_element() * 2.0).ceil().max(1.0);
        let last = self.map.bounds().max.as_vec2();
        let spot = |n: u32| {
            let spot = from.lerp(to, n as f32 / pieces).clamp(Vec2::ZERO, last);
            Some(spot.extend(self.map.ground(spot)?))
        };
        let line = |n| Some(Mark::Line { from: spot(n)?, to: spot(n + 1)?, colour, width: 2.0 });
        self.marks.extend((0..pieces as u32).filter_map(line));
    }

    pub(crate) fn outline(&mut self, area: Rect, colour: Colour) {
        let (nw, se) = (area.min.as_vec2() - 0.5, area.max.as_vec2() + 0.5);
        let (ne, sw) = (se.with_y(nw.y), nw.with_y(se.y));
        [(nw, ne), (ne, se), (se, sw), (sw, nw)]
            .into_iter()
            .for_each(|(from, to)| self.drape(from, to, colour));
    }

    /// An object's tile, its footprint, and where it leads if it is a portal.
    pub(crate) fn object(&mut self, editor: &Editor, object: &Object, colour @ [r, g, b, _]: Colour) {
        self.ring(object.at, 0.7, colour);
        if let Some(kind) = editor.pack.kinds().get(&object.kind) {
            kind.footprint.tiles(object.at, object.heading()).for_each(|tile| self.tile(tile, [r, g, b, 90]));
        }
        if let Some(to) = object.point("to").filter(|&to| self.map.contains(to)) {
            self.ring(to, 0.7, PREVIEW);
        }
    }

    /// New terrain as its colour, and new heights as a net over the ground as it would be.
    pub(crate) fn preview(&mut self, changes: &[(Point, Tile)]) {
        if changes.len() > MAX_PREVIEW {
            return;
        }
        let map = self.map;
        let moved = changes.iter().filter(|(point, tile)| map.z(*point) != Some(tile.z));
        let heights: FxHashMap<_, _> = moved.map(|(point, tile)| (*point, tile.z)).collect();
        let vertex = |point: Point| {
            Some(point.as_vec2().extend(heights.get(&point).copied().or(map.z(point))?.get() as f32))
        };
        for &(point, tile) in changes {
            let [r, g, b] = tile.terrain.color();
            let repainted = map.tile(point).is_some_and(|old| old.terrain != tile.terrain);
            self.tile(point, if repainted { [r, g, b, 190] } else { COVERED });
            let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| point.offset(dx, dy));
            let own = sides.into_iter().filter(|next| {
                heights.contains_key(&point) && (*next > point || !heights.contains_key(next))
            });
            let line = |next| {
                Some(Mark::Line { from: vertex(point)?, to: vertex(next)?, colour: PREVIEW, width: 1.2 })
            };
            self.marks.extend(own.filter_map(line));
        }
    }
}
