//! The editor without its window. The program's own tests drive the real one.

use crate::actions::Action;
use crate::app::App;
use crate::editor::{Editor, Next};
use crate::panels::Dialog;
use crate::piece::Piece;
use crate::tools::{Mode, Tools};
use crate::view::View;
use crate::workbench::{Aim, Workbench};
use crate::{Options, layers, problems};
use arwic_scene::Mark;
use arwic_terrain::{Document, Map, Object, Overwrite, Point, Rect, StepLimit, StepRule, Terrain};
use arwic_world::{Kinds, Pack};
use glam::{UVec2, vec2};
use image::Rgba;
use std::path::Path;
use std::sync::LazyLock;

static PACK: LazyLock<Pack> = LazyLock::new(arwic_demo::pack);

const MOUNTAIN: &str = include_str!("../../terrain/tests/fixtures/mountain.map");

fn at(x: i32, y: i32) -> Point {
    Point::new(x, y)
}

fn bench(mode: Mode) -> Workbench {
    Workbench::new(
        Map::new(20, 20).unwrap(),
        Tools { mode, radius: 0, kind: "tree".into(), ..Tools::default() },
    )
}

fn drag(bench: &mut Workbench, from: Point, to: Point, rectangle: bool) {
    let object = bench.map().objects().iter().position(|object| object.at == from);
    bench.press(Aim { tile: from, object }, rectangle).unwrap();
    bench.drag(to);
    bench.release();
}

fn heights(map: &Map, y: i32) -> Vec<i32> {
    (0..7).map(|x| map.z(at(x, y)).unwrap().get()).collect()
}

#[test]
fn a_quick_drag_leaves_no_gap_and_is_one_step() {
    let mut bench = bench(Mode::Raise);
    drag(&mut bench, at(1, 0), at(5, 0), false);
    assert_eq!((heights(bench.map(), 0), bench.document.undoable().len()), (vec![0, 2, 2, 2, 2, 2, 0], 1));
}

#[test]
fn a_stroke_picks_on_the_ground_as_it_was_and_escape_takes_it_back() {
    let mut bench = bench(Mode::Raise);
    (bench.tools.strength, bench.tools.radius) = (60, 9);
    bench.press(Aim { tile: at(9, 9), object: None }, false).unwrap();
    let pick = |map: &Map| map.pick(vec2(0.0, 220.0)).unwrap().point;
    assert_eq!((bench.document.before_stroke(pick), pick(bench.map())), (at(5, 5), at(10, 10)));
    bench.cancel();
    assert_eq!((bench.map(), bench.document.undoable().len()), (&Map::new(20, 20).unwrap(), 0));
}

#[test]
fn rectangles_ramps_and_fills() {
    let mut bench = bench(Mode::Set);
    bench.tools.z = 8;
    drag(&mut bench, at(6, 3), at(5, 1), true);
    bench.choose(Mode::Ramp);
    drag(&mut bench, at(1, 2), at(5, 2), false);
    assert_eq!([1, 2].map(|y| heights(bench.map(), y)), [[0, 0, 0, 0, 0, 8, 8], [0, 0, 2, 4, 6, 8, 8]]);
    bench.sample(Aim { tile: at(3, 2), object: None });
    assert_eq!((bench.tools.mode, bench.tools.z), (Mode::Set, 4));

    bench.choose(Mode::Paint);
    drag(&mut bench, at(0, 9), at(19, 9), false);
    (bench.tools.mode, bench.tools.terrain) = (Mode::Fill, Terrain::Water);
    drag(&mut bench, at(0, 0), at(0, 0), false);
    assert_eq!(
        [8, 9, 10].map(|y| bench.map().tile(at(19, y)).unwrap().terrain),
        [Terrain::Water, Terrain::Dirt, Terrain::Grass]
    );
}

#[test]
fn objects_are_placed_moved_turned_scattered_and_erased() {
    let mut bench = bench(Mode::Place);
    drag(&mut bench, at(2, 2), at(2, 2), false);
    bench.choose(Mode::Select);
    drag(&mut bench, at(2, 2), at(4, 1), false);
    bench.turn();
    let tree = [Object::new("tree", at(4, 1)).with("heading", 45)];
    assert_eq!(bench.map().objects(), tree);
    (bench.tools.mode, bench.tools.scatter, bench.tools.radius) = (Mode::Place, 100, 1);
    drag(&mut bench, at(4, 2), at(5, 2), false);
    assert_eq!(bench.map().objects().len(), 8, "one on each tile, and none on the first");
    bench.choose(Mode::Erase);
    drag(&mut bench, at(0, 0), at(9, 9), true);
    assert_eq!(bench.map().objects(), []);
    bench.travel(Document::undo);
    bench.travel(Document::undo);
    assert_eq!(bench.map().objects(), tree);
}

#[test]
fn a_piece_is_pasted_turned_and_cut_at_the_edge() {
    let mut source = Map::new(3, 1).unwrap();
    source.set_z(at(2, 0), 7);
    source.add_object(Object::new("tree", at(0, 0)));
    source.add_object(Object::new("chest", at(2, 0)));
    let piece = Piece::copy(&source, source.bounds()).unwrap();
    assert_eq!(piece.mirrored().unwrap().0.z(at(0, 0)).unwrap().get(), 7);
    let mut bench = bench(Mode::Select);
    bench.pasting = piece.turned();
    drag(&mut bench, at(4, 0), at(4, 0), false);
    assert_eq!(heights(bench.map(), 1), [0, 0, 0, 0, 7, 0, 0]);
    assert_eq!(bench.map().objects(), [Object::new("chest", at(4, 1)).with("heading", 90)]);

    bench.pasting = Piece::copy(&source, Rect::around(at(2, 0), 0));
    drag(&mut bench, at(1, 1), at(1, 1), false);
    assert_eq!(
        (heights(bench.map(), 1)[1], bench.map().objects().len()),
        (0, 2),
        "one object comes without its ground"
    );
}

#[test]
fn a_resize_moves_all_with_the_ground_and_is_undone_among_strokes() {
    let mut map = Map::parse(MOUNTAIN).unwrap();
    map.add_object(Object::new("portal", at(44, 40)).with("to", at(41, 9)));
    let mut bench = Workbench::new(map.clone(), Tools::default());
    drag(&mut bench, at(70, 60), at(70, 60), false);
    bench.reframe(Rect::spanning(at(40, -5), at(49, 80))).unwrap();
    let resized = bench.map().clone();
    for point in resized.bounds().points() {
        assert_eq!(resized.tile(point), Some(map.tile(point.offset(40, -5)).unwrap_or_default()));
    }
    let objects = [Object::new("chest", at(2, 43)), Object::new("portal", at(4, 45)).with("to", at(1, 14))];
    assert_eq!((resized.start(), resized.objects()), (None, &objects[..]));
    drag(&mut bench, at(9, 85), at(9, 85), false);
    let last = bench.map().clone();
    while bench.travel(Document::undo).is_some() {}
    assert_eq!(*bench.map(), map);
    while bench.travel(Document::redo).is_some() {}
    assert_eq!(*bench.map(), last);
}

#[test]
fn a_shifted_click_draws_a_line_and_a_linking_click_aims_a_portal() {
    let mut bench = bench(Mode::Set);
    bench.tools.z = 3;
    drag(&mut bench, at(1, 0), at(1, 0), false);
    bench.tools.shifted = true;
    drag(&mut bench, at(5, 0), at(5, 0), false);
    assert_eq!(heights(bench.map(), 0), [0, 3, 3, 3, 3, 3, 0]);

    (bench.tools.mode, bench.tools.kind) = (Mode::Place, "portal".into());
    drag(&mut bench, at(2, 2), at(2, 2), false);
    bench.linking = true;
    drag(&mut bench, at(9, 8), at(9, 8), false);
    assert_eq!(bench.map().objects(), [Object::new("portal", at(2, 2)).with("to", "9,8")]);
}

#[test]
fn a_route_opens_once_the_cliff_is_eased() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = open(&folder.path().join("a.map"));
    editor.replace_map(Map::parse(MOUNTAIN).unwrap());
    let (mut layers, foot, top) = (layers::Layers::default(), at(42, 48), at(42, 40));
    let round_by_the_ramp = layers.route(&editor, foot, top).steps.len();
    assert!(round_by_the_ramp > 30 && !layers.route(&editor, foot, at(20, 18)).complete);
    (editor.bench.tools.mode, editor.bench.tools.radius) = (Mode::Ease, 9);
    drag(&mut editor.bench, at(42, 44), at(42, 44), false);
    let route = layers.route(&editor, foot, top);
    assert!(route.complete && route.steps.len() < 12, "{route:?}");
}

#[test]
fn contours_lie_on_the_drawn_ground_at_each_multiple() {
    let mut map = Map::new(3, 3).unwrap();
    map.set_z(at(1, 1), -17);
    let marks = layers::contours_in(&map, map.bounds(), 8);
    for mark in &marks {
        let Mark::Line { from, to, .. } = *mark else { panic!("{mark:?}") };
        assert!([0.0, -8.0, -16.0].contains(&from.z.round()) && (from.z - to.z).abs() < 1e-3);
        assert!([from, to].iter().all(|end| (map.ground(end.truncate()).unwrap() - end.z).abs() < 1e-3));
    }
    assert_eq!(marks.len(), 3 * 6, "three rings, each through the six triangles round the pit");
}

#[test]
fn both_cameras_pick_the_tile_that_they_draw_and_zoom_about_the_pointer() {
    let mut map = Map::new(64, 64).unwrap();
    map.set_z(at(34, 30), 9);
    for isometric in [true, false] {
        let mut view = View { isometric, size: UVec2::new(900, 600), scale: 1.5, ..View::home(&map) };
        let pixel = view.pixel(&map, vec2(34.0, 30.0).extend(8.9)).unwrap();
        assert_eq!(map.cast(view.ray(&map, pixel)).unwrap().point, at(34, 30));
        let before = view.level_spot(&map, pixel);
        view.zoom_by(&map, 2.0, pixel);
        assert!(view.level_spot(&map, pixel).distance(before) < 0.05);
    }
}

#[test]
fn the_overlay_bars_exactly_the_steps_that_the_rule_refuses() {
    let mut map = Map::new(5, 1).unwrap();
    map.set_z(at(1, 0), 2);
    map.set_z(at(2, 0), 5);
    map.set_terrain(at(3, 0), Terrain::Water);
    let marks = |limit| {
        let rule = StepRule::new(&map, StepLimit::new(limit), |tile| tile == at(4, 0));
        let x = |mark: Mark| match mark {
            Mark::Line { from, .. } => from.x,
            Mark::Tile { at, .. } => at.x as f32,
            other => panic!("{other:?}"),
        };
        layers::refused_in(&map, &rule, map.bounds()).into_iter().map(x).collect::<Vec<_>>()
    };
    assert_eq!((marks(2), marks(3)), (vec![1.5, 1.5, 3.0, 4.0], vec![3.0, 4.0]));
}

#[test]
fn problems_are_found_and_a_portal_solves_one() {
    let kinds = "version = 1\nkinds.chest = { model = 1, behaviour = 'chest' }\nkinds.portal = { model = 2, behaviour = 'portal' }";
    let found = |objects: &str| {
        let text = format!(
            "arwic-map 1\nsize 9 1\nstart 0 0\n[legend]\ng grass\nw water\n[objects]\n{objects}\n[terrain]\nggwwwgggg"
        );
        let problems =
            problems::find(&Map::parse(text).unwrap(), &Kinds::parse(kinds).unwrap(), StepLimit::default());
        problems.into_iter().map(|problem| problem.text).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(found("chest 8 0"), "The chest cannot be reached from the start.");
    assert_eq!(found("chest 8 0\nportal 1 0 to=5,0"), "");
    assert!(found("portal 1 0").contains("needs a `to`") && found("dragon 1 0").contains("no known kind"));
}

fn options(path: &Path) -> Options {
    let launcher = |_: &Path, _, _| Err(std::io::Error::other("no game here"));
    Options { path: path.into(), pack: PACK.clone(), step_limit: StepLimit::default(), at: None, launcher }
}

fn open(path: &Path) -> Editor {
    Editor::new(options(path), Map::load(path).ok()).unwrap()
}

/// An editor with one stroke that is not saved.
fn edited(path: &Path) -> Editor {
    Map::new(20, 20).unwrap().save(path, Overwrite::No).unwrap();
    let mut editor = open(path);
    drag(&mut editor.bench, at(3, 3), at(3, 3), false);
    editor
}

fn settle(editor: &mut Editor) {
    editor.poll();
    while editor.storage.is_busy(&editor.bench.document) {
        std::thread::yield_now();
        editor.poll();
    }
    editor.poll();
}

#[test]
fn a_failed_save_says_why_and_leaves_the_file_whole_and_the_map_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.map");
    let mut editor = edited(&path);
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    editor.save();
    editor.leave(Next::Close);
    settle(&mut editor);
    assert!(matches!(&editor.dialog, Some(Dialog::NotSaved(why)) if why.contains("read-only")));
    assert!(!editor.is_saved() && editor.storage.recovery_path().exists());
    assert_eq!(Map::load(&path).unwrap(), Map::new(20, 20).unwrap());

    editor.save_to(folder.path().join("b.map"));
    settle(&mut editor);
    assert!(editor.is_saved() && editor.storage.name() == "b.map");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2, "the recovery file is gone");
}

#[test]
fn undoing_back_to_the_file_is_saved_and_a_file_changed_elsewhere_is_not_overwritten_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let (path, context) = (folder.path().join("a.map"), egui::Context::default());
    let mut editor = edited(&path);
    editor.act(&context, Action::Undo);
    assert!(editor.is_saved());
    editor.act(&context, Action::Redo);
    Map::new(5, 5).unwrap().save(&path, Overwrite::Yes).unwrap();
    editor.act(&context, Action::Save);
    settle(&mut editor);
    assert!(matches!(editor.dialog, Some(Dialog::Conflict)));
    assert_eq!(Map::load(&path).unwrap().width(), 5);
}

#[test]
fn an_unasked_end_leaves_the_work_to_be_recovered_and_discarding_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.map");
    let work = edited(&path).bench.map().clone();
    drop(open(&path));
    let mut editor = open(&path);
    assert!(
        matches!(editor.dialog.take(), Some(Dialog::Recover(found)) if found == work),
        "and it is offered until answered"
    );

    editor.storage.adopt_recovery();
    editor.replace_map(work);
    editor.leave(Next::Close);
    assert!(matches!(editor.dialog, Some(Dialog::Unsaved)));
    editor.go_on();
    drop(editor);
    assert!(open(&path).dialog.is_none());
}

/// To accept a change, copy the picture that a failure names over the reference.
#[test]
fn the_window_on_the_mountain_matches_its_reference() {
    let mut window = arwic_ui::Offscreen::new([800, 520]).unwrap();
    let mut app =
        App::new(options(Path::new("mountain.map")), Map::parse(MOUNTAIN).ok(), window.gpu()).unwrap();
    (app.canvas.scene.settings.wait, app.canvas.scene.settings.antialias) = (true, false);
    app.editor.view.look_at(app.editor.bench.map(), vec2(47.0, 43.0));
    (app.editor.view.zoom, app.editor.shown.refused) = (0.4, true);
    app.editor.bench.route = Some((at(50, 46), at(40, 38)));
    (0..2).for_each(|_| window.frame(|ui| app.show(ui)));
    let (texture, state) = (window.draw(), window.gpu());
    let picture = arwic_scene::read_image(&state.device, &state.queue, &texture).unwrap();

    let reference = image::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/mountain.png"));
    let reference = reference.map(|image| image.to_rgba8()).unwrap_or_default();
    let is_near = |(a, b): &(&Rgba<u8>, &Rgba<u8>)| a.0.iter().zip(b.0).all(|(a, b)| a.abs_diff(b) <= 24);
    let alike = picture.pixels().zip(reference.pixels()).filter(is_near).count() as f32 / (800.0 * 520.0);
    if alike < 0.99 {
        let (_, kept) = tempfile::Builder::new().suffix(".png").tempfile().unwrap().keep().unwrap();
        picture.save(&kept).unwrap();
        panic!("only {:.1}% of {} is like the reference", alike * 100.0, kept.display());
    }
}
