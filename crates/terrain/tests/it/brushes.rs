//! Brushes and undo.

use crate::*;
use arwic_terrain::{
    Brush, Canvas, ChunkId, Document, Falloff, Object, Rect, Shape, StepLimit, StepRule, Tile, Tool, Z, flood,
};
use std::cell::RefCell;
use std::collections::BTreeSet;

const TOOLS: [Tool; 8] = [
    Tool::Raise(5),
    Tool::Lower(5),
    Tool::Set(-40),
    Tool::Smooth,
    Tool::Ease(StepLimit::new(2)),
    Tool::Roughen { by: 30, seed: 1 },
    Tool::Ramp(Point::new(18, 11)),
    Tool::Paint(Terrain::Sand),
];

fn bumpy() -> Map {
    shaped(37, 23, |x, y| (x * x * 7 + y * y * 13 + x * y) % 41)
}

fn row(map: &Map) -> Vec<i32> {
    (0..map.width()).map(|x| map.z(at(x, 0)).unwrap().get()).collect()
}

#[test]
fn every_brush_works_at_each_corner_and_just_outside() {
    let before = bumpy();
    for (tool, (x, y)) in
        TOOLS.into_iter().flat_map(|tool| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|c| (tool, c)))
    {
        let corner = at(36 * x, 22 * y);
        for centre in [corner, corner.offset(2 * x - 1, 2 * y - 1)] {
            let mut map = before.clone();
            let count = Brush::new(tool, 3).dab(&mut map, centre);
            let changed: Vec<_> =
                map.bounds().points().filter(|&point| map.tile(point) != before.tile(point)).collect();
            assert!(count > 0 && count == changed.len(), "{tool:?} at {centre}");
            assert!(matches!(tool, Tool::Ramp(_)) || changed.iter().all(|point| point.steps_to(centre) <= 3));
        }
        for far in [corner.offset(2 * x - 1, 0), at(i32::MIN, i32::MAX)] {
            let count = Brush::new(tool, 0).dab(&mut before.clone(), far);
            assert!(count == 0 || matches!(tool, Tool::Ramp(_)));
        }
    }
}

#[test]
fn z_clamps_at_both_ends() {
    let mut map = Map::new(1, 1).unwrap();
    let tools = [
        Tool::Raise(256),
        Tool::Lower(i32::MAX),
        Tool::Set(i32::MAX),
        Tool::Set(-226),
        Tool::Lower(i32::MIN),
    ];
    for (tool, z) in tools.into_iter().zip([255, -225, 255, -225, 255]) {
        Brush::new(tool, 0).dab(&mut map, at(0, 0));
        assert_eq!(row(&map), [z]);
    }
    assert_eq!((Z::new(256), Z::new(-226)), (None, None));
}

#[test]
fn outlines_and_edges() {
    let count = |brush: Brush| brush.dab(&mut Map::new(9, 9).unwrap(), at(4, 4));
    assert_eq!([0, 1, 2].map(|radius| count(Brush::new(Tool::Raise(1), radius))), [1, 5, 13]);
    assert_eq!(count(Brush { shape: Shape::Square, ..Brush::new(Tool::Raise(1), 2) }), 25);
    let mut map = Map::new(7, 1).unwrap();
    Brush { falloff: Falloff::Soft, ..Brush::new(Tool::Raise(8), 2) }.dab(&mut map, at(3, 0));
    assert_eq!(row(&map), [0, 2, 6, 8, 6, 2, 0]);
}

#[test]
fn a_stroke_makes_an_even_ridge_unless_it_builds_up() {
    for (builds_up, heights) in [(false, [2, 2, 2, 2, 2]), (true, [2, 4, 6, 4, 2])] {
        let (mut document, brush) = (Document::new(Map::new(5, 1).unwrap()), Brush::new(Tool::Raise(2), 1));
        for x in 1..4 {
            Brush { builds_up, ..brush }.dab(&mut document.stroke("Raise"), at(x, 0));
        }
        assert_eq!(row(document.map()), heights);
    }
}

#[test]
fn smoothing_keeps_an_even_slope_and_wears_down_a_spike() {
    assert_eq!(Brush::new(Tool::Smooth, 20).dab(&mut shaped(9, 9, |x, y| 9 * x - 5 * y), at(4, 4)), 0);
    let mut map = drawn(&["00800"]);
    Brush::new(Tool::Smooth, 2).dab(&mut map, at(2, 0));
    assert_eq!(row(&map), [0, 2, 4, 2, 0]);
}

#[test]
fn even_the_thinnest_slanted_ramp_can_be_walked() {
    let mut map = shaped(30, 30, |x, y| {
        if (x, y) == (0, 0) {
            0
        } else if (x, y) == (29, 17) {
            40
        } else {
            200
        }
    });
    Brush::new(Tool::Ramp(at(0, 0)), 0).dab(&mut map, at(29, 17));
    assert!(StepRule::new(&map, StepLimit::default(), |_| false).path(at(0, 0), at(29, 17), 999).complete);
}

#[test]
fn a_flood_stays_within_its_terrain_and_its_limit() {
    let map = drawn(&["00~0", "0~00"]);
    assert_eq!(flood(&map, at(0, 0), 3).map(|points| points.len()), Some(3));
    assert_eq!(flood(&map, at(0, 0), 2), None);
}

#[test]
fn three_overlapping_strokes_undo_and_redo_exactly() {
    let mut document = Document::new(bumpy());
    let state = |document: &Document| (document.map().to_text(), document.revision());
    let mut states = vec![state(&document)];
    for (tool, y) in [(Tool::Raise(250), 9), (Tool::Smooth, 11), (Tool::Lower(400), 13)] {
        let mut stroke = document.stroke("Stroke");
        for point in at(20, y).line_to(at(40, 22 - y)) {
            Brush::new(tool, 5).dab(&mut stroke, point);
        }
        stroke.add_object(Object::new("tree", at(y, 1)));
        stroke.replace_object(0, Object::new("rock", at(y, 2)));
        stroke.set_start(Some(at(y, 3)));
        document.finish();
        states.push(state(&document));
    }
    for expected in states.iter().rev().skip(1) {
        assert!(document.undo().is_some() && state(&document) == *expected);
    }
    assert_eq!(document.undo(), None);
    for expected in &states[1..] {
        assert!(document.redo().is_some() && state(&document) == *expected);
    }
    assert_eq!(document.redo(), None);
}

#[test]
fn an_idle_or_cancelled_stroke_keeps_redo_and_a_real_one_ends_it() {
    let mut document = Document::new(bumpy());
    let dab = |document: &mut Document, by| {
        Brush::new(Tool::Raise(by), 2).dab(&mut document.stroke("Raise"), at(1, 1))
    };
    dab(&mut document, 1);
    document.undo();
    dab(&mut document, 0);
    document.finish();
    dab(&mut document, 9);
    document.cancel();
    assert_eq!((document.map(), document.undoable().len(), document.redoable().len()), (&bumpy(), 0, 1));
    dab(&mut document, 2);
    assert_eq!(document.redo(), None);
}

/// Notes every point that is read or written.
struct Counted<C>(C, RefCell<Vec<Point>>);

impl<C: Canvas> Canvas for Counted<C> {
    fn bounds(&self) -> Rect {
        self.0.bounds()
    }

    fn tile(&self, point: Point) -> Option<Tile> {
        self.1.borrow_mut().push(point);
        self.0.tile(point)
    }

    fn original(&self, point: Point) -> Option<Tile> {
        self.1.borrow_mut().push(point);
        self.0.original(point)
    }

    fn set(&mut self, point: Point, tile: Tile) {
        self.1.get_mut().push(point);
        self.0.set(point, tile);
    }
}

#[test]
fn a_stroke_on_2304_by_1728_touches_only_the_brushs_chunks() {
    let (from, to) = (at(1016, 800), at(1030, 800));
    let own: BTreeSet<_> = [(31, 24), (32, 24), (31, 25), (32, 25)].map(|(x, y)| ChunkId { x, y }).into();
    let mut before = Map::new(2304, 1728).unwrap();
    before.set_z(to, 99);
    for tool in TOOLS.map(|tool| if matches!(tool, Tool::Ramp(_)) { Tool::Ramp(from) } else { tool }) {
        let mut document = Document::new(before.clone());
        let mut counted = Counted(document.stroke("Stroke"), RefCell::default());
        let changed: usize = from.line_to(to).map(|point| Brush::new(tool, 4).dab(&mut counted, point)).sum();
        let touched = counted.1.into_inner();
        assert!(changed > 0 && touched.len() < 15 * 49 * 12, "{tool:?} touched {}", touched.len());
        assert_eq!(touched.into_iter().map(ChunkId::of).collect::<BTreeSet<_>>(), own);

        let copied = |map: &Map| -> BTreeSet<_> {
            let shared = |&id: &ChunkId| std::ptr::eq(map.chunk(id).unwrap(), before.chunk(id).unwrap());
            map.chunks_in(map.bounds()).filter(|id| !shared(id)).collect()
        };
        assert!(copied(document.map()).is_subset(&own));
        document.undo();
        assert_eq!(copied(document.map()), BTreeSet::new());
    }
}

#[test]
fn easing_makes_every_step_legal_and_leaves_gentle_ground_alone() {
    let brush = Brush::new(Tool::Ease(StepLimit::default()), 60);
    assert_eq!(brush.dab(&mut shaped(9, 9, |x, _| 2 * x), at(4, 4)), 0);
    let mut cliff = shaped(8, 1, |x, _| if x < 4 { -4 } else { 4 });
    brush.dab(&mut cliff, at(0, 0));
    assert_eq!(row(&cliff), [-4, -3, -2, -1, 1, 2, 3, 4]);
    for mut map in [bumpy(), shaped(30, 3, |x, _| if x < 15 { -20 } else { 21 })] {
        assert!(brush.dab(&mut map, at(9, 1)) > 0 && brush.dab(&mut map, at(9, 1)) == 0);
        let rule = StepRule::new(&map, StepLimit::default(), |_| false);
        for (point, way) in
            map.bounds().points().flat_map(|point| arwic_terrain::Direction::ALL.map(|way| (point, way)))
        {
            assert_ne!(
                rule.step(point, way),
                Err(arwic_terrain::Refusal::TooSteep),
                "{point} {way:?} in {:?}",
                row(&map)
            );
        }
    }
}
