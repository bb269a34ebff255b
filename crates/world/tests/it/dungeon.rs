//! A dungeon with stairs, written as DAT records.
//!
//! From south to north, 3 m wide at the doors: a hall (0x100) with a crate, a flight of stairs (0x101) that climbs
//! 3 m, and a gallery (0x102) whose north half is a pit 4 m deep. 0x103 overlaps the hall and is joined to nothing.

use crate::support::{SURFACE, Walker, add_box, assert_near, at, place_of, sides};
use arwic_dat::{
    ArchiveWriter, BspTree, CellPortal, EnvCell, Environment, LandBlock, LandBlockInfo, MeshBuilder, Region,
    Role, StaticObject,
};
use arwic_wire::{DataId, Frame, LandblockId, ObjectId};
use arwic_world::{Place, Placement};
use glam::{DVec3, Vec2, Vec3, vec3};

const BLOCK: LandblockId = LandblockId(0x0102);
const HALL: u32 = 0x0102_0100;
const GALLERY: u32 = 0x0102_0102;
const CRATE: DataId = DataId(0x0100_0001);
const DOOR: DataId = DataId(0x0100_0002);
const EAVES: DataId = DataId(0x0100_0003);
const VEIL: DataId = DataId(0x0100_0004);
const BRIDGE: DataId = DataId(0x0100_0005);
/// The house that the gallery belongs to.
const HOUSE: ObjectId = ObjectId(0x7010_2000);
const ROOMS: DataId = DataId(0x0D00_0001);

/// A box seen from inside, with a doorway 3 m square in its south and north walls where a sill is given.
fn room(size: Vec3, sills: [Option<f32>; 2]) -> (MeshBuilder, Vec<u16>) {
    let min = vec3(-size.x / 2.0, 0.0, 0.0);
    let max = vec3(size.x / 2.0, size.y, size.z);
    let mut mesh = MeshBuilder::default();
    let mut portals = Vec::new();
    let inside = |min, max, side: usize| {
        let mut corners = sides(min, max)[side];
        corners.reverse();
        corners
    };
    for side in 0..6_usize {
        let Some(sill) = sills.get(side.wrapping_sub(2)).copied().flatten() else {
            mesh.wall(SURFACE, &inside(min, max, side));
            continue;
        };
        let part =
            |[west, east, low, high]: [f32; 4]| inside(vec3(west, 0.0, low), vec3(east, size.y, high), side);
        portals.push(mesh.portal(&part([-1.5, 1.5, sill, sill + 3.0])));
        let frame = [
            [min.x, -1.5, 0.0, max.z],
            [1.5, max.x, 0.0, max.z],
            [-1.5, 1.5, 0.0, sill],
            [-1.5, 1.5, sill + 3.0, max.z],
        ];
        for wall in frame.into_iter().filter(|[west, east, low, high]| west < east && low < high) {
            mesh.wall(SURFACE, &part(wall));
        }
    }
    (mesh, portals)
}

fn dungeon() -> Place {
    furnished(StaticObject { model: CRATE, frame: Frame::facing(vec3(3.0, -37.0, -12.0), 0.0) })
}

/// With one object, which the hall lists.
fn furnished(furniture: StaticObject) -> Place {
    let mut portal = ArchiveWriter::new(Role::Portal);
    let mut cells = ArchiveWriter::new(Role::Cell);
    for (id, half) in
        [(CRATE, vec3(0.5, 0.5, 1.0)), (DOOR, vec3(1.5, 0.05, 3.0)), (BRIDGE, vec3(1.0, 11.0, 0.2))]
    {
        let mut mesh = MeshBuilder::default();
        add_box(&mut mesh, (-half).with_z(0.0), half);
        portal.insert(id, &mesh.into_model());
    }
    let mut eaves = MeshBuilder::default();
    eaves.solid(&[vec3(-2.0, 0.0, 3.0), vec3(-2.0, 3.0, 0.0), vec3(2.0, 3.0, 0.0), vec3(2.0, 0.0, 3.0)]);
    portal.insert(EAVES, &eaves.into_model());
    let mut veil = MeshBuilder::default();
    add_box(&mut veil, vec3(-1.5, 0.0, 0.0), vec3(1.5, 0.1, 3.0));
    let mut veil = veil.into_model();
    veil.physics.as_mut().unwrap().tree = BspTree::default();
    portal.insert(VEIL, &veil);
    let hall = room(vec3(10.0, 10.0, 3.5), [None, Some(0.0)]);
    let mut stairs = room(vec3(3.0, 6.0, 6.0), [Some(0.0), Some(3.0)]);
    for step in (0..12).map(|step| step as f32) {
        add_box(&mut stairs.0, vec3(-1.5, 1.0 + step / 3.0, step / 4.0), vec3(1.5, 6.0, (step + 1.0) / 4.0));
    }
    let mut gallery = room(vec3(10.0, 10.0, 8.0), [Some(4.0), None]);
    add_box(&mut gallery.0, vec3(-5.0, 0.0, 0.0), vec3(5.0, 5.0, 4.0));
    let rooms = [
        (hall, vec3(0.0, -40.0, -12.0), vec![0x101]),
        (stairs, vec3(0.0, -30.0, -12.0), vec![0x100, 0x102]),
        (gallery, vec3(0.0, -24.0, -13.0), vec![0x101]),
        (room(vec3(2.0, 2.0, 3.0), [None, None]), vec3(0.0, -35.0, -12.0), vec![]),
    ];
    let mut structures = Vec::new();
    for (structure, ((mesh, polygons), origin, beyond)) in (0..).zip(rooms) {
        let link = |(polygon, &other_cell)| CellPortal { polygon, other_cell, ..CellPortal::default() };
        let cell = EnvCell {
            surfaces: vec![SURFACE],
            environment: ROOMS,
            structure,
            frame: Frame::facing(origin, 0.0),
            portals: polygons.into_iter().zip(&beyond).map(link).collect(),
            visible_cells: (0x100..0x103).filter(|other| *other != 0x100 + structure).collect(),
            objects: (structure == 0).then_some(furniture).into_iter().collect(),
            restriction: (structure == 2).then_some(HOUSE),
            ..EnvCell::default()
        };
        cells.insert(EnvCell::id(BLOCK.cell(0x100 + structure)), &cell);
        structures.push((structure.into(), mesh.into_structure()));
    }
    portal.insert(ROOMS, &Environment { structures: structures.into() });
    portal.insert(Region::ID, &Region::default());
    cells.insert(LandBlock::id(BLOCK), &LandBlock { has_info: true, ..LandBlock::default() });
    cells.insert(LandBlockInfo::id(BLOCK), &LandBlockInfo { cell_count: 4, ..LandBlockInfo::default() });
    place_of([portal, cells])
}

#[test]
fn the_stairs_lead_up_and_down_through_the_right_cells_at_any_speed() {
    let place = dungeon();
    assert!(place.landblock(BLOCK).unwrap().is_dungeon());
    for speed in [1.0, 4.0, 16.0] {
        let mut walker = Walker::new(&place, at(HALL, 0.0, -38.0, -12.0));
        assert_near(walker.go([0.0, speed], 16.0 / speed), [0.0, -22.0, -9.0], 0.01);
        assert_near(walker.go([0.0, -speed], 16.0 / speed), [0.0, -38.0, -12.0], 0.01);
        assert_eq!(walker.cells(), [0x100, 0x101, 0x102, 0x101, 0x100]);
        for body in &walker.trail {
            let y = body.position.frame.origin.y;
            let inside = [(-40.0, -30.0), (-30.0, -24.0), (-24.0, -14.0)]
                [usize::from(body.position.cell.index() - 0x100)];
            assert!(!body.is_airborne() && y > inside.0 - 0.001 && y < inside.1 + 0.001, "{body:?}");
        }
    }
}

#[test]
fn a_wall_turns_a_run_along_it_and_a_corner_ends_it() {
    let place = dungeon();
    let mut walker = Walker::new(&place, at(HALL, -4.0, -33.0, -12.0));
    assert_near(walker.go([-4.0, -4.0], 1.0), [-4.52, -37.0, -12.0], 0.01);
    assert_near(walker.go([-18.0, -18.0], 1.0), [-4.52, -39.52, -12.0], 0.01);
}

#[test]
fn a_ledge_stops_a_walk_and_is_jumped_from_but_not_climbed() {
    let place = dungeon();
    let mut walker = Walker::new(&place, at(GALLERY, 0.0, -22.0, -9.0));
    assert_near(walker.go([0.0, 3.0], 2.4), [0.0, -19.0 + 0.24, -9.0], 0.01);
    assert!(!walker.travel(at(GALLERY, 0.0, -16.0, -13.0).global()));
    walker.body.launch(2.6);
    assert_near(walker.go([0.0, 3.0], 2.4), [0.0, -14.48, -13.0], 0.01);
    assert_near(walker.go([0.0, -3.0], 3.0), [0.0, -18.52, -13.0], 0.01);
    assert!(!walker.travel(at(HALL, 0.0, -38.0, -12.0).global()));
}

#[test]
fn a_figure_without_edge_slide_falls_from_a_ledge() {
    let place = dungeon();
    let mut walker = Walker::new(&place, at(GALLERY, 0.0, -22.0, -9.0));
    walker.body.figure.edge_slide = false;
    assert_near(walker.go([0.0, 3.0], 2.4), [0.0, -14.8, -13.0], 0.05);
    let falling = walker.trail.iter().filter(|body| body.is_airborne()).count() as f32 / 25.0;
    assert!((0.75..0.97).contains(&falling), "4 m took {falling} s");
}

#[test]
fn furniture_blocks_a_walk_and_bears_a_jump_that_the_ceiling_cuts_short() {
    let place = dungeon();
    let mut walker = Walker::new(&place, at(HALL, 1.0, -37.0, -12.0));
    assert_near(walker.go([3.0, 0.0], 1.0), [2.02, -37.0, -12.0], 0.01);
    walker.body.launch(12.0);
    walker.go([2.5, 0.0], 0.4);
    assert!((walker.go(Vec2::ZERO, 1.0).z + 11.0).abs() < 0.01);
    let highest = walker.trail.iter().map(|body| body.position.frame.origin.z).fold(f32::MIN, f32::max);
    assert!(highest + 1.83 <= -8.499 && highest > -10.6, "{highest}");
}

#[test]
fn a_door_blocks_until_it_is_open() {
    let place = dungeon();
    let mut walker = Walker::new(&place, at(HALL, 0.0, -33.0, -12.0));
    walker.obstacles.push(Placement { model: DOOR, position: at(HALL, 0.0, -30.1, -12.0), scale: 1.0 });
    assert_near(walker.go([0.0, 8.0], 1.0), [0.0, -30.63, -12.0], 0.01);
    let upstairs = at(GALLERY, 4.0, -22.0, -9.0).global();
    assert!(!walker.travel(upstairs));
    walker.obstacles.clear();
    assert!(walker.travel(upstairs) && walker.travel(at(HALL, 4.4, -39.0, -12.0).global()));
    assert_eq!(walker.cells(), [0x100, 0x101, 0x102, 0x101, 0x100]);
}

#[test]
fn a_houses_room_keeps_a_stranger_out_and_lets_one_leave() {
    let place = dungeon().with_barriers_of(&[HOUSE]);
    let mut walker = Walker::new(&place, at(HALL, 0.0, -33.0, -12.0));
    let stopped_at = walker.go([0.0, 4.0], 4.0);
    assert!((-24.5..-23.999).contains(&stopped_at.y), "{stopped_at}");
    assert_eq!((walker.body.take_barrier(), walker.body.take_barrier()), (Some(HOUSE), None));
    assert!(!walker.travel(at(GALLERY, 4.0, -22.0, -9.0).global()));
    assert!(Walker::new(&place, at(GALLERY, 0.0, -22.0, -9.0)).travel(at(HALL, 0.0, -38.0, -12.0).global()));
}

#[test]
fn somebody_put_inside_a_door_can_walk_out() {
    let place = dungeon();
    let mut walker = Walker::new(&place, at(HALL, 0.0, -33.0, -12.0));
    walker.obstacles.push(Placement { model: DOOR, position: walker.body.position, scale: 1.0 });
    assert!(walker.go([0.0, -4.0], 1.0).y < -36.0);
}

#[test]
fn no_random_walk_leaves_the_rooms_or_gets_stuck() {
    let place = dungeon();
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut walker = Walker::new(&place, at(0x0102_0101, 0.0, -27.0, -10.0));
        for _ in 0..40 {
            if !walker.body.is_airborne() && random.bool() {
                walker.body.launch(random.f32() * 10.0);
            }
            walker.go(Vec2::from_angle(random.f32() * 6.3) * random.f32() * 18.0, 0.4);
        }
        for body in &walker.trail {
            let Vec3 { x, y, z } = body.position.frame.origin;
            let half_width = if (-30.0..-24.0).contains(&y) { 1.03 } else { 4.53 };
            assert!(
                x.abs() < half_width && (-39.53..-14.47).contains(&y) && z > -13.0,
                "seed {seed}: {body:?}"
            );
        }
        let rest = walker.go(Vec2::ZERO, 3.0);
        assert!(walker.body.is_steady(), "seed {seed}");
        assert!(
            [1.0, -1.0].into_iter().any(|way| walker.go([0.0, way], 0.4).distance(rest) > 0.2),
            "seed {seed}"
        );
    }
}

#[test]
fn the_camera_stays_in_the_rooms_and_knows_which() {
    let place = dungeon();
    let head = at(HALL, 0.0, -32.0, -10.4);
    let sweep = |way: [f64; 3]| place.sweep(&head, head.global() + DVec3::from(way), 0.2);
    let free = [[10.0, 0.0, 0.0], [0.0, 0.0, 10.0], [0.0, -10.0, 0.0]].map(|way| 10.0 * sweep(way).fraction);
    assert_near(free, [4.8, 1.7, 7.8], 0.01);
    let through_the_door = sweep([0.0, 3.0, 0.0]);
    assert_eq!((through_the_door.fraction, through_the_door.cell.index()), (1.0, 0x101));
}

#[test]
fn a_polygon_that_the_tree_does_not_name_blocks_nothing() {
    let place = dungeon();
    let mut walker = Walker::new(&place, at(HALL, 0.0, -38.0, -12.0));
    walker.obstacles.push(Placement { model: VEIL, position: at(HALL, 0.0, -36.0, -12.0), scale: 1.0 });
    assert_near(walker.go([0.0, 4.0], 1.0), [0.0, -34.0, -12.0], 0.01);
}

#[test]
fn a_sloping_ceiling_stops_a_round_head() {
    let place = dungeon();
    let mut walker = Walker::new(&place, at(HALL, -2.0, -38.0, -12.0));
    walker.obstacles.push(Placement { model: EAVES, position: at(HALL, -2.0, -36.0, -12.0), scale: 1.0 });
    // A sphere of 0.48 m, 1.355 m up, touches a ceiling of 45 degrees where that is 1.355 + 0.48 x 1.414 m high.
    assert_near(walker.go([0.0, 4.0], 2.0), [-2.0, -36.0 + 3.0 - 2.034, -12.0], 0.01);
}

#[test]
fn somebody_sent_to_the_wrong_cell_is_found_in_the_right_one() {
    let place = dungeon();
    let mut walker = Walker::new(&place, at(HALL, 0.0, -21.0, -9.0));
    assert_near(walker.go([2.0, 0.0], 1.0), [2.0, -21.0, -9.0], 0.01);
    assert_eq!(walker.cells(), [0x102]);
}

#[test]
fn the_north_west_island_is_no_dungeon() {
    let mut portal = ArchiveWriter::new(Role::Portal);
    let mut cells = ArchiveWriter::new(Role::Cell);
    portal.insert(Region::ID, &Region::default());
    let blocks = [0x07F8, 0x08F8, 0x07F7].map(LandblockId);
    for id in blocks {
        cells.insert(LandBlock::id(id), &LandBlock { has_info: true, ..LandBlock::default() });
        cells.insert(LandBlockInfo::id(id), &LandBlockInfo { cell_count: 1, ..LandBlockInfo::default() });
    }
    let place = place_of([portal, cells]);
    assert_eq!(blocks.map(|id| place.landblock(id).unwrap().is_dungeon()), [false, true, true]);
}

#[test]
fn a_static_bears_and_blocks_in_every_room_that_it_reaches_but_not_in_an_unconnected_one() {
    let place = furnished(StaticObject { model: BRIDGE, frame: Frame::facing(vec3(0.0, -25.0, -9.2), 0.0) });
    let mut walker = Walker::new(&place, at(GALLERY, 0.0, -22.0, -9.0));
    assert_near(walker.go([0.0, 3.0], 2.0), [0.0, -16.0, -9.0], 0.01);

    let place = furnished(StaticObject { model: CRATE, frame: Frame::facing(vec3(0.0, -33.5, -12.0), 0.0) });
    for (cell, stops_at) in [(HALL, -34.48), (0x0102_0103, -33.48)] {
        let mut walker = Walker::new(&place, at(cell, 0.0, -34.5, -12.0));
        assert_near(walker.go([0.0, 2.0], 1.0), [0.0, stops_at, -12.0], 0.01);
    }
}

#[test]
fn somebody_put_in_a_wall_in_the_floor_or_in_the_furniture_is_stood_beside_it() {
    let place = dungeon();
    let stood = |x, y, z| Walker::new(&place, at(HALL, x, y, z)).body.position.frame.origin;
    assert_near(stood(-4.8, -35.0, -12.2), [-4.52, -35.0, -11.995], 0.001);
    assert_near(stood(0.0, -35.0, -11.0), [0.0, -35.0, -11.995], 0.001);
    assert_near(stood(2.3, -37.0, -12.0), [1.915, -37.222, -11.995], 0.001);
}

#[test]
fn every_path_that_is_found_can_be_run_at_any_speed() {
    let place = dungeon();
    let mut random = fastrand::Rng::with_seed(1);
    let mut walker = Walker::new(&place, at(HALL, 0.0, -38.0, -12.0));
    for trip in 0..12 {
        let x = random.f32() * 8.0 - 4.0;
        let goal = match trip % 2 {
            0 => at(GALLERY, x, -23.0 + random.f32() * 3.5, -9.0),
            _ => at(HALL, x, -35.5 + random.f32() * 4.5, -12.0),
        };
        walker.speed = 2.6 + random.f32() * 15.0;
        assert!(walker.travel(goal.global()), "trip {trip}");
    }
    assert!(walker.trail.iter().all(|body| body.is_steady()));
}
