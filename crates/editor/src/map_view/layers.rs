//! What is worked out from the ground and drawn on it: refused steps, contour lines and routes.

use crate::editor::Editor;
use crate::pen::{BLOCKED, Pen, STEEP_DIAGONAL, TOO_STEEP};
use arwic_scene::Mark;
use arwic_terrain::{
    ChunkId, Corners, Diagonal, Direction, Map, Path, Point, Rect, Refusal, StepLimit, StepRule,
};
use arwic_world::Footprints;
use glam::Vec3;
use rustc_hash::FxHashMap;

/// The most chunks that show a layer at once.
const MAX_CHUNKS: usize = 49;
/// The most tiles that are looked at for a route.
const MAX_SEARCHED: usize = 100_000;

/// Marks by the chunk, each with the stamp of the ground that they were made from.
type Kept = FxHashMap<ChunkId, (u64, Vec<Mark>)>;

/// Each layer is worked out again only where the map has changed.
#[derive(Default)]
pub(crate) struct Layers {
    /// The objects' stamp and the limit that the footprints and refusals hold for.
    made_for: Option<(u64, StepLimit)>,
    footprints: Footprints,
    refusals: Kept,
    /// With their interval.
    contours: (i32, Kept),
    /// With its ends and the map's revision.
    route: Option<((Point, Point, u64), Path)>,
}

impl Layers {
    /// The marks of the layers that are switched on.
    pub(crate) fn marks(&mut self, editor: &Editor) -> Vec<Mark> {
        let (map, interval, mut marks) = (editor.bench.map(), editor.shown.interval, Vec::new());
        if editor.shown.contours {
            if self.contours.0 != interval {
                self.contours = (interval, Kept::default());
            }
            gather(editor, &mut self.contours.1, &mut marks, |area| contours_in(map, area, interval));
        }
        if editor.shown.refused {
            self.refresh(editor);
            let rule = StepRule::new(map, editor.bench.tools.step_limit, |tile| self.footprints.blocks(tile));
            gather(editor, &mut self.refusals, &mut marks, |area| refused_in(map, &rule, area));
        }
        marks
    }

    /// The shortest way by the server's rule.
    pub(crate) fn route(&mut self, editor: &Editor, from: Point, to: Point) -> &Path {
        self.refresh(editor);
        let asked = (from, to, editor.bench.document.revision());
        self.route.take_if(|(known, _)| *known != asked);
        let rule = StepRule::new(editor.bench.map(), editor.bench.tools.step_limit, |tile| {
            self.footprints.blocks(tile)
        });
        &self.route.get_or_insert_with(|| (asked, rule.path(from, to, MAX_SEARCHED))).1
    }

    fn refresh(&mut self, editor: &Editor) {
        let map = editor.bench.map();
        let made_for = Some((map.objects_stamp(), editor.bench.tools.step_limit));
        if std::mem::replace(&mut self.made_for, made_for) != made_for {
            self.footprints = Footprints::of(map, editor.pack.kinds());
            (self.refusals, self.route) = Default::default();
        }
    }
}

fn gather(editor: &Editor, kept: &mut Kept, all: &mut Vec<Mark>, make: impl Fn(Rect) -> Vec<Mark>) {
    let (map, mut known) = (editor.bench.map(), std::mem::take(kept));
    for id in editor.view.chunks(map).into_iter().take(MAX_CHUNKS) {
        let stamp = map.surface_stamp(id);
        let fresh = known.remove(&id).filter(|(old, _)| *old == stamp);
        let (_, marks) = fresh.unwrap_or_else(|| (stamp, make(map.chunk_rect(id))));
        all.extend_from_slice(&marks);
        kept.insert(id, (stamp, marks));
    }
}

/// Where the drawn triangles cross each multiple of `interval`. Every fourth line is bold.
pub(crate) fn contours_in(map: &Map, area: Rect, interval: i32) -> Vec<Mark> {
    let mut marks = Vec::new();
    let vertex = |point: Point| Some(point.as_vec2().extend(map.z(point)?.get() as f32));
    let cell =
        |point: Point| Diagonal::MAP.triangles(Corners::from_fn(|dx, dy| vertex(point.offset(dx, dy))));
    for triangle in area.points().flat_map(cell) {
        let [Some(a), Some(b), Some(c)] = triangle else { continue };
        let mut corners = [a, b, c];
        corners.sort_by(|a, b| a.z.total_cmp(&b.z));
        let [low, middle, high] = corners;
        for line in (low.z as i32).div_euclid(interval) + 1..=(high.z as i32).div_euclid(interval) {
            // Just under the level, so that a plateau at it is outlined and no corner lies on the line.
            let z = (line * interval) as f32 - 0.05;
            let cross = |from: Vec3, to: Vec3| from.lerp(to, (z - from.z) / (to.z - from.z));
            let to = if z < middle.z { cross(low, middle) } else { cross(middle, high) };
            let (alpha, width) = if line % 4 == 0 { (230, 2.0) } else { (140, 1.0) };
            marks.push(Mark::Line { from: cross(low, high), to, colour: [255, 250, 225, alpha], width });
        }
    }
    marks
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
