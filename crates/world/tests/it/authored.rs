//! Standing and moving on authored maps.

use crate::support::{Walker, assert_near, map_with, pack};
use arwic_terrain::{Map, Point, Rect, StepLimit};
use arwic_wire::{CellId, Position};
use arwic_world::{MapSpace, Place, Placement, pace};
use glam::{DVec3, Vec2};

fn place(map: Map) -> Place {
    Place::from_map(map, pack(0), StepLimit::default())
}

fn on(place: &Place, x: f32, y: f32) -> Position {
    let world = place.authored().unwrap();
    world.space().position(world.map(), Vec2::new(x, y), 0.0)
}

fn tile(walker: &Walker<'_>) -> Point {
    walker.place.authored().unwrap().space().tile(&walker.body.position)
}

/// Flat, with all east of x = 9 raised.
fn terrace(z: i32) -> Place {
    let mut map = Map::new(20, 20).unwrap();
    for point in Rect::spanning(Point::new(10, 0), Point::new(19, 19)).points() {
        map.set_z(point, z);
    }
    place(map)
}

#[test]
fn a_map_lies_north_east_of_the_corner_of_landblock_1010() {
    let mut map = Map::new(6, 3).unwrap();
    map.set_z(Point::new(2, 0), 1);
    let position = MapSpace::of(&map).position(&map, Vec2::new(2.0, 0.0), 90.0);
    assert_eq!((position.cell, position.frame.origin.to_array()), (CellId(0x1010_0001), [2.5, 2.5, 0.125]));
    assert!((position.frame.heading() - 90.0).abs() < 1e-3);

    let map = Map::new(2304, 1728).unwrap();
    let corner = MapSpace::of(&map).position(&map, Vec2::new(2303.0, 0.0), 0.0);
    assert_eq!((corner.cell, MapSpace::of(&map).tile(&corner)), (CellId(0x1B18_0040), Point::new(2303, 0)));
}

#[test]
fn neither_a_run_nor_a_jump_climbs_what_a_step_cannot() {
    for (z, ends_on) in [(2, 15), (-2, 15), (3, 9), (-3, 9)] {
        for jumps in [false, true] {
            let place = terrace(z);
            let mut walker = Walker::new(&place, on(&place, 7.0, 5.0));
            if jumps {
                walker.body.launch(6.0);
            }
            let feet = walker.go([4.0, 0.0], 2.0);
            assert_eq!(tile(&walker), Point::new(ends_on, 5), "a step of {z}");
            assert_eq!(f64::from(feet.z), place.ground(walker.body.position.global()).unwrap());
        }
    }
}

#[test]
fn a_jump_rises_as_high_as_the_skill_says_and_lands() {
    let place = terrace(0);
    let mut walker = Walker::new(&place, on(&place, 5.0, 5.0));
    walker.body.launch(pace::jump_speed(100, 1.0, 1.0));
    walker.go(Vec2::ZERO, 2.0);
    let top = walker.trail.iter().map(|body| body.position.frame.origin.z).fold(0.0, f32::max);
    assert!((top - (100.0 / 1400.0 * 22.2 + 0.05)).abs() < 0.01, "{top}");
    assert_eq!(walker.body.position, on(&place, 5.0, 5.0));
}

#[test]
fn the_run_rate_follows_skill_and_burden() {
    assert_eq!([0, 200, 800].map(|skill| pace::run_rate(skill, 1.0)), [1.0, 2.375, 4.5]);
    assert_eq!([0, 15_000, 22_500, 40_000].map(|burden| pace::load(burden, 100)), [1.0, 1.0, 0.5, 0.0]);
    assert_eq!(pace::run_rate(200, 0.5), 1.6875);
}

#[test]
fn the_way_into_a_house_is_its_doorway_unless_a_door_is_shut() {
    let place = place(map_with(20, 20, &[("house", 10, 10)]));
    let mut walker = Walker::new(&place, on(&place, 10.0, 16.0));
    walker.go([0.0, 4.0], 2.0);
    assert_eq!(tile(&walker), Point::new(10, 13));

    walker.obstacles.push(Placement { position: on(&place, 10.0, 8.0), ..Placement::default() });
    assert!(!walker.travel(on(&place, 10.0, 10.0).global()));
    walker.obstacles.clear();
    assert!(walker.travel(on(&place, 10.0, 10.0).global()));
}

#[test]
fn scenery_is_what_has_no_behaviour() {
    let place = place(map_with(80, 80, &[("tree", 3, 4), ("portal", 5, 5), ("tree", 70, 70)]));
    let scenery = place.authored().unwrap().scenery(Point::new(0, 0), Point::new(69, 79));
    assert_eq!(scenery.iter().map(|tree| tree.position).collect::<Vec<_>>(), [on(&place, 3.0, 4.0)]);
}

#[test]
fn the_camera_stops_at_houses_and_hills_and_not_at_trees() {
    let mut map = map_with(40, 40, &[("house", 20, 10), ("tree", 10, 15)]);
    for point in Rect::spanning(Point::new(0, 0), Point::new(5, 39)).points() {
        map.set_z(point, 80);
    }
    let place = place(map);
    let mut head = on(&place, 10.0, 10.0);
    head.frame.origin.z += 1.5;
    let free =
        |east, north| 10.0 * place.sweep(&head, head.global() + DVec3::new(east, north, 0.0), 0.25).fraction;
    assert_near([free(10.0, 0.0), free(-10.0, 0.0), free(0.0, -10.0)], [7.75, 4.125, 10.0], 0.02);
}
