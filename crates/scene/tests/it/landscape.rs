//! Landblocks: streaming, culling, levels of detail and rooms.

use crate::pictures::{SIZE, scene, take};
use crate::sessions::{create, object, receive, replay_session};
use crate::worlds::*;
use arwic_dat::{
    ArchiveWriter, CellPortal, Dats, EnvCell, Image, LandBlock, RenderSurface, Role, StaticObject,
    TerrainWord,
};
use arwic_protocol::ServerMessage;
use arwic_scene::{Camera, Shot, Subject};
use arwic_wire::{DataId, LandblockId, ObjectId, Position};
use arwic_world::Place;
use glam::{DVec3, dvec3, vec3};
use std::sync::Arc;

const BLOCK: LandblockId = LandblockId(0x8080);

fn looking(x: f64, y: f64, z: f64, heading: f32) -> Shot {
    Shot::new(Camera::looking(point(x, y, z), heading, 0.0), SIZE)
}

fn point(x: f64, y: f64, z: f64) -> DVec3 {
    BLOCK.origin() + dvec3(x, y, z)
}

fn with_statics(objects: Vec<StaticObject>) -> Place {
    with_statics_of(portal(), objects)
}

fn with_statics_of(models: ArchiveWriter, objects: Vec<StaticObject>) -> Place {
    let mut cells = ArchiveWriter::new(Role::Cell);
    landblock(&mut cells, BLOCK, 10, objects, 0);
    Place::from_dats(dats([models, cells]))
}

#[test]
fn landblocks_stream_in_without_a_frame_waiting_and_are_dropped_behind() {
    let mut cells = ArchiveWriter::new(Role::Cell);
    for (dx, dy) in (-9..=29).flat_map(|dx| (-9..=9).map(move |dy| (dx, dy))) {
        landblock(
            &mut cells,
            BLOCK.offset(dx, dy).unwrap(),
            10,
            vec![StaticObject { model: CUBES[0], frame: at(9.0, 9.0, 20.0) }],
            0,
        );
    }
    let place = Place::from_dats(dats([portal(), cells]));
    let mut scene = scene();
    scene.settings.detail_radius = 4;
    scene.settings.terrain_radius = 8;
    scene.settings.wait = false;
    let mut settle = |east: f64| {
        let shot = Shot { size: glam::UVec2::splat(16), ..looking(96.0 + 192.0 * east, 96.0, 22.0, 0.0) };
        let mut frames = 0;
        while frames == 0 || scene.stats().loading > 0 {
            take(&mut scene, Subject::Place(&place), shot);
            frames += 1;
        }
        (frames, scene.stats().landblocks, scene.stats().statics)
    };
    let (frames, landblocks, statics) = settle(0.0);
    assert!(frames > 1);
    assert_eq!((landblocks, statics), (17 * 17, 9 * 9));
    assert!(matches!(settle(1.0), (_, 306, 90)), "one column behind is kept");
    assert_eq!(settle(0.0).0, 1, "so going back loads nothing");
    assert!(matches!(settle(20.0), (_, 289, 81)));
}

#[test]
fn draw_calls_follow_distinct_meshes_and_what_is_behind_is_culled() {
    let cost = |count: usize, heading| {
        let cube = |n: usize| StaticObject {
            model: CUBES[n % 2],
            frame: at(90.0 + (n % 12) as f32, 120.0 + n as f32 * 0.01, 20.0),
        };
        let mut scene = scene();
        scene.draw(
            Subject::Place(&with_statics((0..count).map(cube).collect())),
            &looking(96.0, 96.0, 22.0, heading),
        );
        (scene.stats().draw_calls, scene.stats().instances)
    };
    assert_eq!([cost(10, 0.0), cost(1000, 0.0), cost(1000, 180.0)], [(4, 11), (4, 1001), (2, 1)]);
}

#[test]
fn a_model_degrades_at_each_levels_maximum_distance() {
    let place = with_statics(vec![StaticObject { model: DEGRADING, frame: at(96.0, 96.0, 20.0) }]);
    let mut scene = scene();
    let shown = [55.0, 65.0, 75.0].map(|distance| {
        let shot = Shot { size: SIZE * 3, ..looking(96.0, 96.0 - distance, 20.25, 0.0) };
        let picture = take(&mut scene, Subject::Place(&place), shot);
        [RED, BLUE, CYAN].map(|colour| picture.count(colour) > 0)
    });
    assert_eq!(shown, [[true, false, false], [false, true, false], [false; 3]]);
}

#[test]
fn a_floor_at_ground_level_covers_the_terrain_from_every_side() {
    let paving = DataId(0x0100_0100);
    let mut models = portal();
    models.insert(paving, &block(surface(0), vec3(-4.0, -4.0, -1.0), vec3(4.0, 4.0, 0.0)));
    let [level, raised] = [20.0, 20.01].map(|z| {
        with_statics_of(models.clone(), vec![StaticObject { model: paving, frame: at(96.0, 96.0, z) }])
    });
    let views = [-20.0, -45.0, -75.0].into_iter().flat_map(|pitch| [(0.0, pitch), (40.0, pitch)]);
    let mut scene = scene();
    let [level, raised] = [level, raised].map(|place| {
        Vec::from_iter(views.clone().map(|(heading, pitch)| {
            let camera = Camera::orbit(point(96.0, 96.0, 20.0), heading, pitch, 12.0);
            take(&mut scene, Subject::Place(&place), Shot::new(camera, SIZE)).count(RED)
        }))
    });
    assert!(
        level.iter().zip(&raised).all(|(level, raised)| level * 100 > raised * 95),
        "{level:?} {raised:?}"
    );
}

#[test]
fn a_bird_circles_its_origin_is_seen_wherever_it_is_and_leaves_no_shadow_behind() {
    let model = DataId(0x0200_0100);
    let mut models = portal();
    // Three degrees a tick is a quarter turn a second.
    bird(&mut models, model, 30.0, 3_f32.to_radians());
    let place = with_statics_of(models, vec![StaticObject { model, frame: at(96.0, 96.0, 20.0) }]);
    let mut scene = scene();
    // The camera looks down on each point from so near that the bird's origin is far out of view.
    let mut from_above = |x, y, seconds| {
        let camera = Camera::orbit(point(x, y, 21.0), 0.0, -80.0, 5.0);
        take(&mut scene, Subject::Place(&place), Shot { seconds, ..Shot::new(camera, SIZE) })
    };
    for (seconds, x, y) in [(0.0, 126.0, 96.0), (1.0, 96.0, 126.0), (2.0, 66.0, 96.0), (4003.0, 96.0, 66.0)] {
        assert!(from_above(x, y, seconds).shows(point(x, y, 21.5), RED), "at {seconds}");
        let left = from_above(x, y, seconds + 2.0).image;
        let darkest = left.pixels().map(|pixel| pixel[1]).min().unwrap();
        assert!(darkest + 10 > left.get_pixel(0, 0)[1], "only sunlit grass is left after {seconds}");
    }
}

#[test]
fn a_static_of_no_finite_size_does_not_hide_the_rest_of_its_landblock() {
    let model = DataId(0x0200_0100);
    for (east, omega) in [(1e30, 0.0), (1e30, 0.1), (f32::INFINITY, 0.0), (f32::NAN, 0.1)] {
        let mut models = portal();
        bird(&mut models, model, east, omega);
        let statics = [CUBES[1], model].map(|model| StaticObject { model, frame: at(96.0, 96.0, 20.0) });
        let place = with_statics_of(models, statics.into());
        let shot = Shot::new(Camera::orbit(point(96.0, 96.0, 20.0), 0.0, -30.0, 5.0), SIZE);
        assert!(take(&mut scene(), Subject::Place(&place), shot).count(BLUE) > 100, "{east} {omega}");
    }
}

/// Four rooms in a row northwards from (96, 96, z), with red, blue, yellow and cyan walls. The last is on nobody's
/// visibility list. The first opens outdoors unless the ground is at 0, which makes it a dungeon.
fn corridor(ground: u8, z: f32) -> Arc<Dats> {
    let mut cells = ArchiveWriter::new(Role::Cell);
    landblock(&mut cells, BLOCK, ground, Vec::new(), 4);
    for n in 0..4_u16 {
        let south = if n > 0 { Some(0xFF + n) } else { (ground > 0).then_some(CellPortal::OUTDOORS) };
        let portals = [south, (n < 3).then_some(0x101 + n)].into_iter().zip(0..);
        let cell = EnvCell {
            surfaces: vec![surface(n.into()); 2],
            environment: ENVIRONMENT,
            frame: at(96.0, 96.0 + 10.0 * f32::from(n), z),
            portals: portals
                .filter_map(|(to, polygon)| {
                    Some(CellPortal { polygon, other_cell: to?, ..Default::default() })
                })
                .collect(),
            visible_cells: (0x100..0x103).filter(|&other| other != 0x100 + n).collect(),
            ..EnvCell::default()
        };
        cells.insert(DataId(BLOCK.cell(0x100 + n).0), &cell);
    }
    dats([portal(), cells])
}

#[test]
fn a_dungeon_is_drawn_through_its_portals_and_visibility_list() {
    let place = Place::from_dats(corridor(0, -2.0));
    let mut scene = scene();
    let picture = take(&mut scene, Subject::Place(&place), looking(96.0, 93.0, 0.5, 0.0));
    assert_eq!([RED, BLUE, YELLOW, CYAN].map(|colour| picture.count(colour) > 0), [true, true, true, false]);
    assert_eq!((scene.stats().rooms_seen, scene.stats().instances), (3, 3), "and no terrain");
    for (x, heading, rooms) in [(96.0, 180.0, 1), (96.0, 90.0, 1), (100.5, 0.0, 2)] {
        scene.draw(Subject::Place(&place), &looking(x, 93.0, 0.5, heading));
        assert_eq!(scene.stats().rooms_seen, rooms, "from {x} facing {heading}");
    }
}

#[test]
fn ground_that_runs_through_a_sunken_room_does_not_cover_its_floor() {
    let place = Place::from_dats(corridor(10, 19.0));
    let mut scene = scene();
    for y in [88.0, 93.0] {
        let picture = take(&mut scene, Subject::Place(&place), looking(96.0, y, 21.5, 0.0));
        assert!(picture.shows(point(96.0, 99.0, 19.0), RED), "from {y}");
    }
    let outwards = take(&mut scene, Subject::Place(&place), looking(96.0, 96.0, 21.5, 180.0));
    let [red, green, ..] = outwards.image.get_pixel(200, 130).0;
    assert!(green > red + 20, "grass shows through the door");
}

#[test]
fn objects_show_only_with_their_rooms_and_the_isometric_view_looks_in_from_above() {
    let mut session = replay_session(Some(corridor(0, -2.0)));
    let mut scene = scene();
    receive(&mut session, &ServerMessage::PlayerCreate { id: ObjectId(1) });
    for (id, room) in [(1, 0), (2, 2)] {
        let position =
            Position { cell: BLOCK.cell(0x100 + room), frame: at(96.0, 96.0 + 10.0 * f32::from(room), -2.0) };
        create(&mut session, object(id, CUBES[3], position));
    }
    for (heading, instances) in [(0.0, 5), (60.0, 4), (100.0, 1)] {
        scene.draw(Subject::Session(&session), &looking(96.0, 93.0, -1.0, heading));
        assert!(
            scene.stats().instances <= instances && (heading > 0.0 || scene.labels().len() == 2),
            "{heading}"
        );
    }
    let from_above = take(
        &mut scene,
        Subject::Session(&session),
        Shot::new(Camera::isometric(point(96.0, 96.0, -2.0), 0.5), SIZE),
    );
    assert!(
        from_above.shows(point(96.0, 96.0, -1.75), CYAN) && from_above.shows(point(98.0, 94.0, -2.0), RED)
    );
}

#[test]
fn records_with_wild_numbers_in_them_are_drawn_without_a_panic() {
    let whole = corridor(10, 20.0);
    let mut scene = scene();
    let mut random = fastrand::Rng::with_seed(7);
    scene.settings.shadows = false;
    let wild =
        [f32::NAN.to_bits(), f32::INFINITY.to_bits(), f32::MIN.to_bits(), 0xCDCD_CDCD, u32::MAX, 0, 1, 3];
    for round in 0..60 {
        let files = [Role::Portal, Role::Cell].map(|role| {
            let archive = whole.archive(role).unwrap();
            let mut file = ArchiveWriter::new(role);
            for entry in archive.entries().unwrap() {
                let mut bytes = archive.bytes(entry.id).unwrap().unwrap().to_vec();
                for _ in 0..random.usize(..3) * usize::from(random.u8(..3) == 0) {
                    let at = random.usize(1..bytes.len() / 4) * 4;
                    bytes[at..at + 4].copy_from_slice(&random.choice(wild).unwrap().to_le_bytes());
                }
                file.insert_bytes(entry.id, bytes);
            }
            file
        });
        let mut session = replay_session(Some(dats(files)));
        for (id, setup) in [(1, FIGURE), (2, HOUSE), (3, DEGRADING)] {
            create(
                &mut session,
                object(id, setup, Position::outdoors(point(94.0, 89.0, 20.0), Default::default())),
            );
        }
        let shot = Shot {
            size: SIZE / 8,
            seconds: round.into(),
            ..looking(96.0, 84.0 + f64::from(round % 2) * 10.0, 21.0, 0.0)
        };
        take(&mut scene, Subject::Session(&session), shot);
        scene.pick(Subject::Session(&session), glam::Vec2::splat(20.0));
        assert_eq!((scene.stats().loading, scene.stats().objects), (0, 3), "round {round}");
    }
}

#[test]
fn water_drifts_and_mirrors_the_sky_at_a_slant() {
    let [land, water] = [1, 16].map(|terrain_type| {
        let mut file = portal();
        let mut cells = ArchiveWriter::new(Role::Cell);
        let waves = Image::from_fn(8, 8, |x, _| [20, 40 + 10 * x as u8, 120, 255]);
        file.insert(DataId(0x0600_0003), &RenderSurface::from(&waves));
        let terrain = [[TerrainWord::new(terrain_type, 0, 0); 9]; 9];
        cells.insert(
            LandBlock::id(BLOCK),
            &LandBlock { terrain, heights: [[10; 9]; 9], ..LandBlock::default() },
        );
        let place = Place::from_dats(dats([file, cells]));
        let mut scene = scene();
        [0.0, 40.0].map(|seconds| {
            take(&mut scene, Subject::Place(&place), Shot { seconds, ..looking(96.0, 20.0, 23.0, 0.0) })
        })
    });
    let near = point(97.0, 28.0, 20.0);
    let far = point(96.0, 90.0, 20.0);
    assert!(
        land[0].colour(near) == land[1].colour(near)
            && water[0].colour(near)[1].abs_diff(water[1].colour(near)[1]) > 10
    );
    assert!(water[0].colour(far)[0] > land[0].colour(far)[0] + 30);
}
