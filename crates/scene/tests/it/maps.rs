//! Authored maps, as the editor and the client draw them.

use crate::pictures::{SIZE, assert_like, scene, take};
use crate::sessions::{create, object, on_map};
use crate::worlds::*;
use arwic_client::Session;
use arwic_scene::{Camera, Mark, Shot, Subject, Viewpoint};
use arwic_terrain::{Map, Object, Point, Rect, StepLimit, Terrain};
use arwic_wire::ObjectId;
use arwic_world::{MapSpace, Pack, Place};
use glam::{DVec3, IVec2, UVec2, Vec2, vec2};

const KINDS: &str = r########"version = 1
[kinds]
chest = { name = "Chest", model = 0x01000003, behaviour = "chest" }
rock = { name = "Rock", model = 0x01000004 }
pine = { name = "Pine", model = 0x01000002, scale = 3.0 }
house = { name = "House", model = 0x02000002, footprint = ["#######", "#.....#", "#.....#", "#.....#", "#.....#", "#.....#", "###.###"] }
"########;

fn pack() -> Pack {
    Pack::new(KINDS, vec![portal().finish()]).unwrap()
}

fn mountain() -> Map {
    Map::load(arwic_testkit::repository().join("crates/terrain/tests/fixtures/mountain.map")).unwrap()
}

fn ground(map: &Map, at: Vec2) -> DVec3 {
    MapSpace::of(map).position(map, at, 0.0).global()
}

fn isometric(map: &Map, at: Vec2, zoom: f32) -> Shot {
    Shot::new(Camera::isometric(ground(map, at), zoom), SIZE)
}

fn editing<'a>(map: &'a Map, pack: &'a Pack) -> Subject<'a> {
    Subject::Map { map, pack, marks: &[] }
}

fn playing(map: &Map, at: Vec2) -> Session {
    on_map(map, &pack(), FIGURE, at)
}

#[test]
fn the_mountain_in_the_editor_matches_its_references() {
    let map = mountain();
    let pack = pack();
    let mut scene = scene();
    let marks = [
        Mark::Ring { centre: vec2(50.0, 46.0), radius: 3.0, colour: [255; 4] },
        Mark::Tile { at: IVec2::new(50, 46), colour: [255, 200, 0, 160] },
        Mark::Ghost { kind: "pine".into(), at: IVec2::new(55, 50), heading: 30.0 },
    ];
    let subject = Subject::Map { map: &map, pack: &pack, marks: &marks };
    let pictures = [
        (
            "mountain-editor-whole",
            Shot::new(Camera::isometric(MapSpace::of(&map).global(vec2(32.0, 28.0), 0.0), 0.1), SIZE),
        ),
        ("mountain-editor-mesa", Shot { grid: true, ..isometric(&map, vec2(46.0, 42.0), 0.4) }),
        (
            "mountain-editor-3d",
            Shot::new(Camera::orbit(ground(&map, vec2(40.0, 34.0)), -35.0, -12.0, 50.0), SIZE),
        ),
    ];
    assert_like(&pictures.map(|(name, shot)| (name, take(&mut scene, subject, shot))));
}

#[test]
fn the_mountain_in_the_client_matches_its_references() {
    let map = mountain();
    let mut scene = scene();
    let views = [
        ("mountain-client-summit", vec2(20.0, 18.0), None),
        ("mountain-client-ramp", vec2(54.0, 38.0), Some(-70.0)),
    ];
    let pictures = views.map(|(name, at, view)| {
        let session = playing(&map, at);
        let orbit = |heading| {
            Shot::new(Viewpoint { heading, distance: 12.0, ..Viewpoint::of_map(&map, at) }.camera(), SIZE)
        };
        let picture =
            take(&mut scene, Subject::Session(&session), view.map_or(isometric(&map, at, 0.25), orbit));
        assert!(picture.shows(ground(&map, at) + DVec3::Z * 1.25, RED));
        (name, picture)
    });
    assert_like(&pictures);
}

#[test]
fn at_z_0_the_picture_is_the_flat_projection() {
    let mut map = Map::new(64, 64).unwrap();
    let pack = pack();
    let is_sand = |point: Point| (point.x / 2 + point.y / 3) % 2 == 0;
    for point in map.bounds().points().filter(|&point| is_sand(point)) {
        map.set_terrain(point, Terrain::Sand);
    }
    let picture = take(
        &mut scene(),
        editing(&map, &pack),
        Shot { size: UVec2::splat(600), ..isometric(&map, vec2(32.0, 32.0), 1.0) },
    );
    for point in Rect::around(Point::new(32, 32), 6).points() {
        let (x, y) = (point.x - 32, point.y - 32);
        let [red, green, ..] =
            picture.image.get_pixel((300 + 22 * (x - y)) as u32, (300 + 22 * (x + y)) as u32).0;
        assert_eq!(red > green, is_sand(point), "{point}");
    }
}

#[test]
fn one_z_moves_the_picture_four_pixels_up() {
    let mut map = Map::new(64, 64).unwrap();
    let pack = pack();
    let mut scene = scene();
    for point in Rect::around(Point::new(32, 32), 2).points() {
        map.set_terrain(point, Terrain::Dirt);
    }
    let shot = isometric(&map, vec2(32.0, 32.0), 1.0);
    let low = take(&mut scene, editing(&map, &pack), shot);
    for point in map.bounds().points() {
        map.set_z(point, 1);
    }
    let mut high = take(&mut scene, editing(&map, &pack), shot);
    assert!(high.changes(&low.image, 2).len() > 10_000);
    high.image.rotate_right(4 * 4 * SIZE.x as usize);
    assert_eq!(high.changes(&low.image, 2).iter().filter(|pixel| pixel.y > 4.0).count(), 0);
}

#[test]
fn a_point_raised_to_255_is_drawn_and_picked_far_from_its_foot() {
    let mut map = Map::new(64, 64).unwrap();
    let pack = pack();
    let mut scene = scene();
    let peak = MapSpace::of(&map).global(vec2(40.0, 40.0), 255.0);
    let shot = Shot::new(Camera::isometric(peak, 1.0), SIZE);
    let middle = SIZE.as_vec2() / 2.0;
    let flat = take(&mut scene, editing(&map, &pack), shot);
    assert_eq!(scene.pick(editing(&map, &pack), middle).tile, Some(IVec2::new(17, 17)));
    map.set_z(Point::new(40, 40), 255);
    let changes = take(&mut scene, editing(&map, &pack), shot).changes(&flat.image, 8);
    assert_eq!(scene.pick(editing(&map, &pack), middle).tile, Some(IVec2::new(40, 40)));
    assert!(
        changes.len() > 100
            && changes.iter().all(|pixel| pixel.y > middle.y && (pixel.x - middle.x).abs() < 7.0)
    );
}

#[test]
fn only_the_window_is_meshed_and_an_edit_remeshes_only_its_surroundings() {
    let mut map = Map::new(2304, 1728).unwrap();
    let pack = pack();
    let mut scene = scene();
    let shot = isometric(&map, vec2(1000.0, 1000.0), 0.3);
    let mut meshed = |map: &Map| {
        scene.draw(editing(map, &pack), &shot);
        scene.stats().meshed
    };
    assert!((10..40).contains(&meshed(&map)));
    assert_eq!(meshed(&map), 0);
    map.set_z(Point::new(1000, 1000), 9);
    map.set_z(Point::new(10, 10), 9);
    assert_eq!(meshed(&map), 1);
    map.set_z(Point::new(993, 993), 9);
    assert_eq!(meshed(&map), 4, "four chunks read a point by their corner");
}

#[test]
fn figures_stand_on_the_drawn_ground_and_hills_hide_them() {
    let mut map = Map::new(64, 64).unwrap();
    for point in map.bounds().points() {
        map.set_z(point, if (36..40).contains(&point.x) { 70 } else { point.y });
    }
    let open = vec2(24.3, 28.6);
    let hidden = vec2(34.0, 34.0);
    let mut session = playing(&map, vec2(20.0, 20.0));
    let mut scene = scene();
    for (id, at) in [(2, open), (3, hidden)] {
        let mut position = MapSpace::of(&map).position(&map, at, 0.0);
        position.frame.origin.z += 3.0;
        create(&mut session, object(id, CUBES[id as usize], position));
    }
    let picture = take(&mut scene, Subject::Session(&session), isometric(&map, vec2(29.0, 31.0), 0.5));
    assert!(picture.shows(ground(&map, open) + DVec3::Z * 0.25, YELLOW));
    assert_eq!(picture.count(CYAN), 0);
    assert_eq!(scene.labels().iter().map(|label| label.id).collect::<Vec<_>>(), [ObjectId(2)]);
    assert_eq!(
        scene.pick(Subject::Session(&session), picture.pixel(ground(&map, hidden) + DVec3::Z * 0.25)).object,
        None
    );
}

#[test]
fn a_roof_goes_when_the_player_is_under_it_and_fades_when_the_player_is_behind_it() {
    let mut map = Map::new(64, 64).unwrap();
    let mut scene = scene();
    map.add_object(Object::new("house", Point::new(32, 32)));
    for (at, roof_is_solid, head_is_clear) in
        [(vec2(37.0, 37.0), true, true), (vec2(32.0, 32.0), false, false), (vec2(27.0, 27.0), false, false)]
    {
        let picture =
            take(&mut scene, Subject::Session(&playing(&map, at)), isometric(&map, vec2(32.0, 32.0), 0.4));
        let head = picture.pixel(ground(&map, at) + DVec3::Z * 1.25).as_uvec2();
        let [red, green, blue, _] = picture.image.get_pixel(head.x, head.y).0;
        assert_eq!(
            (picture.count(YELLOW) > 1000, green.max(blue) < 20),
            (roof_is_solid, head_is_clear),
            "{at}"
        );
        assert!(red > 110 && green < 100, "the player at {at} is hidden");
    }
}

#[test]
fn an_island_lies_in_an_open_sea_except_in_the_editor() {
    let mut map = Map::new(40, 40).unwrap();
    let pack = pack();
    let mut scene = scene();
    let beyond = MapSpace::of(&map).global(vec2(60.0, -20.0), 0.0);
    let mut is_sea = |subject: Subject<'_>| {
        let picture = take(&mut scene, subject, Shot::new(Camera::isometric(beyond, 1.0), SIZE));
        picture.image.pixels().all(|pixel| pixel[2] > 100 && pixel[2] > pixel[0])
    };
    let played = |map: &Map| Place::from_map(map.clone(), pack.clone(), StepLimit::default());
    assert!(!is_sea(Subject::Place(&played(&map))), "dry land ends at its edge");
    let inland = map.bounds().grown(-3);
    for point in map.bounds().points().filter(|&point| !inland.contains(point)) {
        map.set_terrain(point, Terrain::Water);
    }
    assert!(is_sea(Subject::Place(&played(&map))));
    assert!(!is_sea(editing(&map, &pack)));
}
