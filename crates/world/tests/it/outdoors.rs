//! Slopes, the sea and the edge of the data, on landblocks written for the purpose.

use crate::support::{Walker, add_box, assert_near, at, place_of};
use arwic_dat::{
    ArchiveWriter, Cylinder, LandBlock, LandBlockInfo, MeshBuilder, Region, Role, Setup, Sphere,
    StaticObject, TerrainWord,
};
use arwic_wire::{DataId, Frame, LandblockId};
use arwic_world::{Place, Placement};
use glam::{DVec3, Vec2, Vec3};

/// 0x2020 rises eastwards by 45 degrees from x = 48 and by 63 from x = 72 to 96. A post stands just beyond its west
/// edge, on the flat 0x1F20. 0x201F is sea, and there is no 0x2021.
fn coast() -> Place {
    let mut portal = ArchiveWriter::new(Role::Portal);
    let mut cells = ArchiveWriter::new(Role::Cell);
    portal.insert(Region::ID, &Region::default());
    let post = DataId(0x0200_0001);
    let cylinders = vec![Cylinder { origin: Vec3::ZERO, radius: 1.0, height: 5.0 }];
    portal.insert(post, &Setup { cylinders, ..Setup::default() });
    let heights = [0, 0, 0, 12, 36, 36, 36, 36, 36].map(|byte| [byte; 9]);
    cells.insert(LandBlock::id(LandblockId(0x2020)), &LandBlock { heights, ..LandBlock::default() });
    cells.insert(LandBlock::id(LandblockId(0x1F20)), &LandBlock { has_info: true, ..LandBlock::default() });
    let objects = vec![StaticObject { model: post, frame: Frame::facing(Vec3::new(191.5, 100.0, 0.0), 0.0) }];
    cells.insert(
        LandBlockInfo::id(LandblockId(0x1F20)),
        &LandBlockInfo { objects, ..LandBlockInfo::default() },
    );
    let terrain = [[TerrainWord::new(20, 0, 0); 9]; 9];
    cells.insert(LandBlock::id(LandblockId(0x201F)), &LandBlock { terrain, ..LandBlock::default() });
    place_of([portal, cells])
}

#[test]
fn a_slope_is_climbed_until_it_is_too_steep_and_then_followed() {
    let place = coast();
    let mut walker = Walker::new(&place, at(0x2020_000B, 40.0, 60.0, 0.0));
    assert_near(walker.go([8.0, 0.0], 6.0), [72.0, 60.0, 24.0], 0.2);
    assert_near(walker.go([4.0, 4.0], 2.0), [72.0, 68.0, 24.0], 0.2);
    for _ in 0..5 {
        walker.body.launch(6.0);
        walker.go([4.0, 0.0], 2.0);
    }
    assert!(walker.go(Vec2::ZERO, 2.0).x < 72.1, "jumps do not get up it either");
}

#[test]
fn nobody_stands_on_a_slope_that_is_too_steep() {
    let place = coast();
    let mut walker = Walker::new(&place, at(0x2020_001B, 80.0, 60.0, 40.0));
    assert_near(walker.go(Vec2::ZERO, 4.0), [72.0, 60.0, 24.0], 0.2);
    assert!(walker.body.is_steady());
}

#[test]
fn crossing_into_a_landblock_changes_the_cell_and_the_origin() {
    let place = coast();
    let mut walker = Walker::new(&place, at(0x2020_0001, 2.0, 10.0, 0.0));
    assert_near(walker.go([-4.0, 0.0], 1.0), [190.0, 10.0, 0.005], 0.001);
    assert_eq!(walker.body.position.cell.0, 0x1F20_0039);
}

#[test]
fn a_post_blocks_from_the_next_landblock_and_is_walked_round() {
    let place = coast();
    let mut walker = Walker::new(&place, at(0x2020_0005, 5.0, 100.0, 0.0));
    assert_near(walker.go([-4.0, 0.0], 2.0), [0.98, 100.0, 0.0], 0.01);
    assert!(walker.travel(at(0x1F20_003D, 186.0, 100.0, 0.0).global()));
}

#[test]
fn the_sea_is_closed_and_missing_land_keeps_the_last_height() {
    let place = coast();
    let mut walker = Walker::new(&place, at(0x2020_0001, 10.0, 2.0, 0.0));
    assert_near(walker.go([0.0, -4.0], 2.0), [10.0, 0.0, 0.0], 0.2);

    let mut walker = Walker::new(&place, at(0x2020_0030, 130.0, 190.0, 72.0));
    assert_near(walker.go([0.0, 4.0], 2.0), [130.0, 6.0, 72.0], 0.01);
    walker.body.launch(4.0);
    assert_near(walker.go(Vec2::ZERO, 1.0), [130.0, 6.0, 72.0], 0.01);
    assert!(walker.body.position.cell.0 == 0x2021_0029 && !place.covers(&walker.body.position));
}

#[test]
fn the_camera_stays_above_the_ground() {
    let place = coast();
    let head = at(0x2020_000B, 44.0, 60.0, 1.5);
    let sweep = place.sweep(&head, head.global() + DVec3::X * 10.0, 0.25);
    assert!((sweep.fraction - 0.525).abs() < 0.002, "{sweep:?}");
}

#[test]
fn a_river_is_waded_at_aces_depths() {
    let mut portal = ArchiveWriter::new(Role::Portal);
    let mut cells = ArchiveWriter::new(Role::Cell);
    portal.insert(Region::ID, &Region::default());
    let terrain = [1, 1, 16, 16, 1, 1, 1, 1, 1].map(|kind| [TerrainWord::new(kind, 0, 0); 9]);
    cells.insert(LandBlock::id(LandblockId(0x2020)), &LandBlock { terrain, ..LandBlock::default() });
    let place = place_of([portal, cells]);
    let mut walker = Walker::new(&place, at(0x2020_0003, 6.0, 60.0, 0.0));
    for (step, depth) in (1..).zip([0.0, 0.1, 0.45, 0.9, 0.9, 0.45, 0.1, 0.0]) {
        assert_near(walker.go([6.0, 0.0], 2.0), [6.0 + 12.0 * step as f32, 60.0, -depth], 0.01);
    }
    assert!(walker.trail.iter().all(|body| body.is_steady()));
}

#[test]
fn a_figure_is_as_tall_as_its_two_spheres() {
    let mut portal = ArchiveWriter::new(Role::Portal);
    let id = DataId(0x0200_0001);
    let spheres = [0.5, 1.4].map(|z| Sphere { origin: Vec3::Z * z, radius: 0.5 }).into();
    portal.insert(id, &Setup { spheres, height: 3.0, ..Setup::default() });
    let figure = place_of([portal, ArchiveWriter::new(Role::Cell)]).figure(id, 2.0);
    assert_near([figure.radius, figure.height, 0.0], [1.0, 3.8, 0.0], 0.001);
}

#[test]
fn a_deck_bears_a_body_far_into_the_next_landblock() {
    let mut portal = ArchiveWriter::new(Role::Portal);
    let mut cells = ArchiveWriter::new(Role::Cell);
    portal.insert(Region::ID, &Region::default());
    let (model, mut deck) = (DataId(0x0100_0001), MeshBuilder::default());
    add_box(&mut deck, Vec3::new(0.0, -2.0, 5.0), Vec3::new(80.0, 2.0, 6.0));
    portal.insert(model, &deck.into_model());
    for id in [0x2020, 0x2120] {
        cells.insert(LandBlock::id(LandblockId(id)), &LandBlock::default());
    }
    let objects = vec![StaticObject { model, frame: Frame::facing(Vec3::new(180.0, 100.0, 0.0), 0.0) }];
    cells.insert(
        LandBlockInfo::id(LandblockId(0x2020)),
        &LandBlockInfo { objects, ..LandBlockInfo::default() },
    );
    let place = place_of([portal, cells]);
    let mut walker = Walker::new(&place, at(0x2020_003D, 182.0, 100.0, 6.0));
    assert_near(walker.go([10.0, 0.0], 7.0), [60.0, 100.0, 6.0], 0.01);
}

#[test]
fn a_part_collides_at_the_scale_of_its_height_in_every_direction() {
    let mut portal = ArchiveWriter::new(Role::Portal);
    let mut cells = ArchiveWriter::new(Role::Cell);
    portal.insert(Region::ID, &Region::default());
    cells.insert(LandBlock::id(LandblockId(0x2020)), &LandBlock::default());
    let (part, model, mut cube) = (DataId(0x0100_0001), DataId(0x0200_0001), MeshBuilder::default());
    add_box(&mut cube, Vec3::new(-0.5, -0.5, 0.0), Vec3::new(0.5, 0.5, 1.0));
    portal.insert(part, &cube.into_model());
    portal.insert(
        model,
        &Setup { parts: vec![part], scales: vec![Vec3::new(0.25, 0.25, 3.0)], ..Setup::default() },
    );
    let place = place_of([portal, cells]);
    let whole = Placement { model, position: at(0x2020_0001, 10.0, 10.0, 0.0), scale: 1.0 };
    for obstacles in [vec![whole], place.posed_parts(&whole, &[Frame::default()]).unwrap()] {
        let mut walker = Walker::new(&place, at(0x2020_0001, 5.0, 10.0, 0.0));
        walker.obstacles = obstacles;
        assert_near(walker.go([4.0, 0.0], 2.0), [10.0 - 1.5 - 0.48, 10.0, 0.005], 0.01);
    }
}
