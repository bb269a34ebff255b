//! The sample DAT files, against what ACE's code makes of them.

use crate::support::{Walker, assert_near, at};
use arwic_dat::Dats;
use arwic_testkit::{number, shared, shared_json};
use arwic_wire::{LandblockId, Position};
use arwic_world::Place;
use glam::{DVec3, Quat, Vec2, Vec3};
use serde_json::Value;

fn samples() -> Place {
    Place::from_dats(Dats::open(shared("dats")).unwrap().into())
}

/// The values of each landblock that is not filler.
fn expected() -> Vec<(LandblockId, Value)> {
    let files = &shared_json("dats/expected.json")["dats"]["client_cell_1.dat"]["files"];
    let blocks = files.as_object().unwrap().iter().filter(|(_, file)| file["values"]["heights"].is_array());
    let blocks: Vec<_> =
        blocks.map(|(id, file)| (id[..6].parse().unwrap(), file["values"].clone())).collect();
    assert_eq!(blocks.len(), 9);
    blocks
}

fn vector(value: &Value) -> Vec3 {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn heights_diagonals_and_scenery_are_aces() {
    let place = samples();
    for (id, values) in expected() {
        let block = place.landblock(id).unwrap();
        for point in values["heights"].as_array().unwrap().iter().map(vector) {
            assert_near(point.with_z(block.terrain.height(point.x, point.y)), point, 0.002);
        }
        let splits: String = (0..64)
            .map(|cell| {
                if block.terrain.diagonal(cell / 8, cell % 8) == arwic_terrain::Diagonal::SwNe {
                    '1'
                } else {
                    '0'
                }
            })
            .collect();
        assert_eq!(splits, values["split_sw_ne"]);

        let is_inner =
            |origin: Vec3| origin.truncate().to_array().iter().all(|metres| (4.0..=188.0).contains(metres));
        let inner: Vec<_> =
            block.scenery.iter().filter(|thing| is_inner(thing.position.frame.origin)).collect();
        assert_eq!(block.scenery.len(), values["scenery_count"], "{id}");
        assert_eq!(inner.len(), values["scenery_count_inner"], "{id}");
        for (thing, wanted) in inner.iter().zip(values["scenery_first"].as_array().unwrap()) {
            assert_eq!(u64::from(thing.model.0), number(&wanted["id"]));
            assert_near(thing.position.frame.origin, vector(&wanted["origin"]), 0.002);
            let [heading, scale] = ["heading", "scale"].map(|key| wanted[key].as_f64().unwrap() as f32);
            assert_near([thing.position.frame.heading(), thing.scale, 0.0], [heading, scale, 0.0], 0.002);
        }
    }
    let town = place.landblock(LandblockId(0xA9B4)).unwrap();
    assert_eq!((town.statics.len(), town.buildings.len(), town.interiors.len()), (6, 1, 2));
    assert_eq!((town.interiors[0].statics().count(), town.is_dungeon()), (2, false));
}

#[test]
#[ignore = "needs ../shared"]
fn feet_are_within_a_centimetre_of_aces_heights() {
    let place = samples();
    let mut reached = 0;
    for (id, values) in expected() {
        for point in values["heights"].as_array().unwrap().iter().map(vector) {
            let start = id.origin() + point.as_dvec3() - DVec3::new(0.6, 0.8, 0.0);
            let start =
                Position::outdoors(start.with_z(place.ground(start).unwrap_or(start.z)), Quat::IDENTITY);
            let mut walker = Walker::new(&place, start);
            let feet = walker.go([0.6, 0.8], 1.0);
            let block = place.landblock(id).unwrap();
            let is_clear =
                block.scenery.iter().all(|thing| thing.position.frame.origin.distance(point) > 2.5);
            if is_clear && block.terrain.normal(point.x, point.y).z > 0.67 {
                assert_near(feet, point, 0.01);
                reached += 1;
            }
        }
    }
    // A tree or a rock stands on a few of the 90 points, and a few are too steep to stand on.
    assert!(reached >= 70, "{reached}");
}

/// Turns metres to the building's right and front into metres east and north.
fn turned(x: f32, y: f32) -> Vec2 {
    Vec2::from_angle(20_f32.to_radians()).rotate(Vec2::new(x, y))
}

fn by_the_building(cell: u32, x: f32, y: f32) -> Position {
    let point = Vec2::new(108.0, 58.0) + turned(x, y);
    at(cell, point.x, point.y, if cell & 0x100 == 0 { 94.0 } else { 94.05 })
}

#[test]
#[ignore = "needs ../shared"]
fn the_building_is_entered_by_its_door_and_left_by_it() {
    let place = samples();
    let mut walker = Walker::new(&place, by_the_building(0xA9B4_0023, 0.0, -7.0));
    let legs = [[0.0, 7.0], [2.25, 0.0], [0.0, 20.0], [0.0, -7.52], [-2.25, 0.0], [0.0, -7.0]];
    let ends = legs.map(|[x, y]| walker.go(turned(x, y) / 2.0, 2.0));
    assert_near(ends[2], by_the_building(0x101, 2.25, 8.0 - 0.48).frame.origin, 0.01);
    assert_near(ends[5], by_the_building(0x23, 0.0, -7.0).frame.origin, 0.01);
    assert_eq!(walker.cells(), [0x23, 0x100, 0x101, 0x100, 0x23]);
    assert!(walker.trail.iter().all(|body| body.is_steady()));
}

#[test]
#[ignore = "needs ../shared"]
fn no_wall_of_the_building_is_passed_from_either_side() {
    let place = samples();
    for turn in (0..36).map(|step| Vec2::from_angle((step as f32 * 10.0).to_radians())) {
        let mut inside = Walker::new(&place, by_the_building(0xA9B4_0101, 2.5, 5.5));
        inside.go(turn * 18.0, 1.0);
        let start = by_the_building(0xA9B4_0023, 0.0, 2.5).global() - (turn * 9.0).extend(0.0).as_dvec3();
        let mut outside = Walker::new(&place, Position::outdoors(start, Quat::IDENTITY));
        outside.go(turn * 18.0, 1.0);
        for pair in inside.trail.windows(2).chain(outside.trail.windows(2)) {
            let local = Vec2::from_angle(-20_f32.to_radians())
                .rotate(pair[1].position.frame.origin.truncate() - Vec2::new(108.0, 58.0));
            let room = if local.x.abs() > 4.5 || !(-3.0..8.0).contains(&local.y) {
                None
            } else {
                Some(if local.y < 3.0 { 0x100 } else { 0x101 })
            };
            let cell = pair[1].position.cell;
            assert_eq!(cell.is_indoors().then_some(cell.index()), room, "at {local}");
            let crossed =
                pair[0].position.cell != cell && (cell.is_indoors() || pair[0].position.cell.is_indoors());
            assert!(
                !crossed
                    || (local.x.abs() < 0.8 && local.y < -2.0)
                    || ((1.5..3.0).contains(&local.x) && (local.y - 3.0).abs() < 1.0),
                "through a wall at {local}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn somebody_sent_to_a_room_but_put_outside_it_is_outdoors() {
    let place = samples();
    let mut walker = Walker::new(&place, by_the_building(0xA9B4_0100, 0.0, -7.0));
    assert_near(walker.go(turned(0.0, -1.0), 1.0), by_the_building(0x23, 0.0, -8.0).frame.origin, 0.01);
    assert_eq!(walker.cells(), [0x23]);
}

#[test]
#[ignore = "needs ../shared"]
fn a_path_is_found_from_behind_the_building_to_its_back_room() {
    let place = samples();
    let mut walker = Walker::new(&place, by_the_building(0xA9B4_0023, 0.0, 11.0));
    assert!(walker.travel(by_the_building(0xA9B4_0101, 3.0, 6.0).global()));
    assert_eq!(walker.cells(), [0x23, 0x100, 0x101]);
}

#[test]
#[ignore = "needs ../shared"]
fn the_camera_leaves_the_building_only_by_its_door() {
    let place = samples();
    let mut head = by_the_building(0xA9B4_0100, 0.0, 0.0);
    head.frame.origin.z += 1.6;
    let sweep = |way: Vec2| place.sweep(&head, head.global() + way.extend(0.0).as_dvec3(), 0.2);
    let by_door = sweep(turned(0.0, -8.0));
    let at_wall = sweep(turned(-8.0, 0.0));
    assert_eq!((by_door.fraction, by_door.cell.0, at_wall.cell.0), (1.0, 0xA9B4_0023, 0xA9B4_0100));
    assert!((at_wall.fraction * 8.0 - 4.3).abs() < 0.02, "{at_wall:?}");
}
