//! What is drawn on the ground: the tool's preview, the selection, and the steps that the server refuses.

use crate::editor::Editor;
use crate::tools::Mode;
use crate::workbench::{Aim, Gesture, Selection, dragged_area};
use arwic_scene::Mark;
use arwic_terrain::{
    ChunkId, Direction, Map, Object, Point, Rect, Refusal, Shape, StepLimit, StepRule, Tile, Tool,
};
use arwic_ui::theme;
use arwic_world::Footprints;
use egui::Color32;
use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

type Colour = [u8; 4];
const CURSOR: Colour = [255, 236, 186, 235];
const COVERED: Colour = [255, 236, 186, 46];
const PREVIEW: Colour = [150, 230, 255, 220];
const CHOSEN: Colour = [255, 205, 90, 255];
pub(crate) const TOO_STEEP: Colour = [255, 60, 50, 240];
pub(crate) const STEEP_DIAGONAL: Colour = [255, 170, 40, 240];
pub(crate) const BLOCKED: Colour = [225, 60, 190, 105];
/// The most points that are previewed one by one. A larger brush shows its outline alone.
const MAX_PREVIEW: usize = 2500;
/// The most chunks that show their refused steps at once.
const MAX_CHUNKS: usize = 25;

/// Marks the start, the selection and what the tool is about to do, and gives a caption for the cursor.
pub(crate) fn mark_work(editor: &Editor, marks: &mut Vec<Mark>) -> Option<(String, Color32)> {
    let bench = &editor.bench;
    let mut pen = Pen { map: bench.map(), marks };
    if let Some(start) = pen.map.start() {
        pen.ring(start, 0.42, CHOSEN);
    }
    if let Some(Selection::Area(area)) = bench.selection {
        pen.outline(area, CHOSEN);
    } else if let Some((_, object)) = bench.selected_object() {
        pen.object(editor, object, CHOSEN);
    }
    let Aim { tile, object } = editor.aim?;
    let (tools, object) = (&bench.tools, object.and_then(|index| bench.map().objects().get(index)));
    pen.outline(Rect::around(tile, 0), CURSOR);
    if let Some(piece) = &bench.pasting {
        pen.outline(piece.area(tile), PREVIEW);
        if piece.0.width() * piece.0.height() <= MAX_PREVIEW as i32 {
            pen.preview(&piece.tiles(pen.map, tile, tools.paste_on_ground));
        }
        piece
            .objects(bench.map().bounds(), tile)
            .take(200)
            .for_each(|object| pen.ghost(&object.kind, object.at, object.heading()));
        return None;
    }
    match (bench.gesture.as_ref().map(|(gesture, _)| gesture), tools.mode, object) {
        (Some(&Gesture::Area(from)), ..) => {
            let area = dragged_area(from, tile);
            pen.outline(area, PREVIEW);
            if area.width() * area.height() <= MAX_PREVIEW as i32 {
                pen.preview(&bench.area_preview(area));
            }
            return Some((format!("{} x {}", area.width(), area.height()), theme::TEXT));
        }
        (Some(&Gesture::Ramp(from)), ..) => {
            pen.preview(&tools.outline(Tool::Ramp(from)).preview(pen.map, tile));
            pen.ring(from, 0.4, PREVIEW);
            return ramp_caption(pen.map, from, tile, editor.step_limit);
        }
        (None, Mode::Select | Mode::Erase, Some(object)) => {
            pen.object(editor, object, if tools.mode == Mode::Erase { TOO_STEEP } else { CURSOR });
            return Some((object.name().unwrap_or(&object.kind).into(), theme::TEXT));
        }
        (None, Mode::Place, _) if tools.scatter == 0 => {
            pen.ghost(&tools.kind, tile, tools.heading as f32);
            pen.object(editor, &Object::new(&tools.kind, tile).with("heading", tools.heading), PREVIEW);
        }
        (None, ..) => {
            let brush = tools.brush(tile).filter(|_| tools.mode != Mode::Ramp && tools.radius <= 24);
            pen.preview(&brush.map(|brush| brush.preview(pen.map, tile)).unwrap_or_default());
        }
        _ => {}
    }
    match (tools.has_size() && tools.radius > 0, tools.shape) {
        (true, Shape::Round) => pen.ring(tile, f32::from(tools.radius) + 0.5, CURSOR),
        (true, Shape::Square) => pen.outline(Rect::around(tile, tools.radius.into()), CURSOR),
        _ => {}
    }
    None
}

/// How steep the steepest step straight along a ramp is.
fn ramp_caption(map: &Map, from: Point, to: Point, limit: StepLimit) -> Option<(String, Color32)> {
    let (low, high, line) = (map.z(from)?, map.z(to)?, to.as_vec2() - from.as_vec2());
    let slope =
        (high.get() - low.get()).abs() as f32 * line.abs().max_element() / line.length_squared().max(1.0);
    let (verdict, colour) =
        if slope <= f32::from(limit.get()) { ("walkable", theme::GOOD) } else { ("too steep", theme::BAD) };
    Some((format!("Z {low} to {high}, {slope:.1} a step: {verdict}"), colour))
}

/// Draws on a map's ground.
struct Pen<'a> {
    map: &'a Map,
    marks: &'a mut Vec<Mark>,
}

impl Pen<'_> {
    fn tile(&mut self, tile: Point, colour: Colour) {
        self.marks.push(Mark::Tile { at: IVec2::new(tile.x, tile.y), colour });
    }

    fn ring(&mut self, tile: Point, radius: f32, colour: Colour) {
        self.marks.push(Mark::Ring { centre: tile.as_vec2(), radius, colour });
    }

    fn ghost(&mut self, kind: &str, tile: Point, heading: f32) {
        self.marks.push(Mark::Ghost { kind: kind.into(), at: IVec2::new(tile.x, tile.y), heading });
    }

    /// A line that follows the ground. Along tile borders, the triangles bend it every half tile.
    fn drape(&mut self, from: Vec2, to: Vec2, colour: Colour) {
        let pieces = ((to - from).abs().max_element() * 2.0).ceil().max(1.0);
        let last = self.map.bounds().max.as_vec2();
        let spot = |n: u32| {
            let spot = from.lerp(to, n as f32 / pieces).clamp(Vec2::ZERO, last);
            Some(spot.extend(self.map.ground(spot)?))
        };
        let line = |n| Some(Mark::Line { from: spot(n)?, to: spot(n + 1)?, colour, width: 2.0 });
        self.marks.extend((0..pieces as u32).filter_map(line));
    }

    fn outline(&mut self, area: Rect, colour: Colour) {
        let (nw, se) = (area.min.as_vec2() - 0.5, area.max.as_vec2() + 0.5);
        let (ne, sw) = (se.with_y(nw.y), nw.with_y(se.y));
        [(nw, ne), (ne, se), (se, sw), (sw, nw)]
            .into_iter()
            .for_each(|(from, to)| self.drape(from, to, colour));
    }

    /// An object's tile, its footprint, and where it leads if it is a portal.
    fn object(&mut self, editor: &Editor, object: &Object, colour @ [r, g, b, _]: Colour) {
        self.ring(object.at, 0.7, colour);
        if let Some(kind) = editor.pack.kinds().get(&object.kind) {
            kind.footprint.tiles(object.at, object.heading()).for_each(|tile| self.tile(tile, [r, g, b, 90]));
        }
        if let Some(to) = object.point("to").filter(|&to| self.map.contains(to)) {
            self.ring(to, 0.7, PREVIEW);
        }
    }

    /// New terrain as its colour, and new heights as a net over the ground as it would be.
    fn preview(&mut self, changes: &[(Point, Tile)]) {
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

/// The overlay of refused steps, kept by the chunk and worked out again only where the map has changed.
#[derive(Default)]
pub(crate) struct Refusals {
    /// The objects' stamp and the limit that all the rest holds for.
    made_for: Option<(u64, StepLimit)>,
    footprints: Footprints,
    chunks: FxHashMap<ChunkId, (u64, Vec<Mark>)>,
}

impl Refusals {
    pub(crate) fn marks(&mut self, editor: &Editor) -> Vec<Mark> {
        let map = editor.bench.map();
        let made_for = Some((map.objects_stamp(), editor.step_limit));
        if self.made_for != made_for {
            *self = Self {
                made_for,
                footprints: Footprints::of(map, editor.pack.kinds()),
                chunks: FxHashMap::default(),
            };
        }
        let rule = StepRule::new(map, editor.step_limit, |tile| self.footprints.blocks(tile));
        let (mut known, mut all) = (std::mem::take(&mut self.chunks), Vec::new());
        for id in editor.view.chunks(map).into_iter().take(MAX_CHUNKS) {
            let stamp = map.surface_stamp(id);
            let fresh = known.remove(&id).filter(|(old, _)| *old == stamp);
            let (_, marks) = fresh.unwrap_or_else(|| (stamp, refused_in(map, &rule, map.chunk_rect(id))));
            all.extend_from_slice(&marks);
            self.chunks.insert(id, (stamp, marks));
        }
        all
    }
}

/// Tints the tiles that cannot be entered, and bars each step that is too steep.
pub(crate) fn refused_in(map: &Map, rule: &StepRule<'_, impl Fn(Point) -> bool>, area: Rect) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut pen = Pen { map, marks: &mut marks };
    for tile in area.points() {
        if rule.stand(tile).is_err() {
            pen.tile(tile, BLOCKED);
            continue;
        }
        for way in [Direction::NorthEast, Direction::East, Direction::SouthEast, Direction::South] {
            // A diagonal that is refused for its corner has that corner's bar already.
            let flanks_free =
                || way.flanks().into_iter().flatten().all(|flank| rule.step(tile, flank).is_ok());
            if rule.step(tile, way) == Err(Refusal::TooSteep) && flanks_free() {
                let step = tile.step(way).as_vec2() - tile.as_vec2();
                let (length, colour) =
                    if way.flanks().is_some() { (0.18, STEEP_DIAGONAL) } else { (0.5, TOO_STEEP) };
                let (middle, across) = (tile.as_vec2() + step / 2.0, step.perp() * length);
                pen.drape(middle - across, middle + across, colour);
            }
        }
    }
    marks
}
