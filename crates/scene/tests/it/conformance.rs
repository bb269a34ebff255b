//! Pictures of DAT files and captures that we did not write.

use crate::pictures::{scene, take};
use crate::sessions::{create, object, replay_session};
use arwic_dat::{Dats, Setup};
use arwic_protocol::Direction;
use arwic_render::Bounds;
use arwic_scene::{Camera, Shot, Subject, Viewpoint};
use arwic_testkit::{shared, shared_json};
use arwic_wire::{DataId, Frame, LandblockId, Position};
use arwic_world::Place;
use glam::{UVec2, Vec2, Vec3, dvec3, vec3};
use std::sync::Arc;

const TOWN: LandblockId = LandblockId(0xA9B4);
const SIZE: UVec2 = UVec2::new(960, 540);

fn dats() -> Arc<Dats> {
    Dats::open(shared("dats")).unwrap().into()
}

/// A Setup's box, as ACE's reader flattens it.
fn expected_bounds(setup: DataId) -> Bounds {
    let all = shared_json("dats/expected.json");
    let bounds = &all["dats"]["client_portal.dat"]["files"][setup.to_string()]["values"]["flattened_bounds"];
    let corner = |name: &str| serde_json::from_value::<Vec3>(bounds[name].clone()).unwrap();
    Bounds { min: corner("min"), max: corner("max") }
}

#[test]
#[ignore = "needs ../shared"]
fn a_servers_objects_stand_where_they_should() {
    let dats = dats();
    let east = TOWN.offset(1, 0).unwrap();
    let hillside =
        Place::from_dats(dats.clone()).ground(east.origin() + dvec3(4.0, 20.0, 0.0)).unwrap() as f32;
    let objects = [
        (0x0200_0001, TOWN, vec3(104.9, 15.1, 94.0), 0.0),
        (0x0200_007C, TOWN, vec3(135.7, 9.9, 97.0), 0.0),
        (0x0200_19FF, TOWN, vec3(132.6, 17.1, 94.1), 0.0),
        (0x0200_0975, TOWN, vec3(109.7, 33.0, 95.0), 90.0),
        (0x0200_0B8E, TOWN, vec3(150.5, 17.9, 94.0), 0.0),
        (0x0200_0975, east, vec3(4.0, 20.0, hillside + 1.0), 0.0),
    ];
    let mut session = replay_session(Some(dats.clone()));
    let mut scene = scene();
    for (id, (setup, block, origin, heading)) in (1..).zip(objects) {
        let rotation = Frame::facing(origin, heading).rotation;
        let position = Position::outdoors(block.origin() + origin.as_dvec3(), rotation);
        // From 50 m there is no shadow under it, so all that changes is the model.
        let shot = Shot {
            landblock: Some(TOWN),
            ..Shot::new(Camera::orbit(position.global(), 0.0, -35.0, 50.0), SIZE * 2)
        };
        let before = take(&mut scene, Subject::Session(&session), shot);
        create(&mut session, object(id, DataId(setup), position));
        let changes = take(&mut scene, Subject::Session(&session), shot).changes(&before.image, 0);
        let drawn = Bounds::around(changes.iter().map(|pixel| pixel.extend(0.0)));

        let record: Setup = dats.get(DataId(setup)).unwrap();
        let vertices: Vec<_> = (record.placed_parts(Setup::RESTING))
            .flat_map(|(part, at)| {
                let triangles: Vec<_> = dats.get::<arwic_dat::GfxObj>(part).unwrap().triangles().collect();
                triangles.into_iter().flat_map(move |triangle| {
                    triangle.corners.map(|corner| at.transform_point3(corner.position))
                })
            })
            .collect();
        let own = Bounds::around(vertices.iter().copied());
        let expected = expected_bounds(DataId(setup));
        assert!(own.min.abs_diff_eq(expected.min, 0.002) && own.max.abs_diff_eq(expected.max, 0.002));
        // A quarter turn clockwise takes north to east.
        let turned = |v: Vec3| if heading == 0.0 { v } else { vec3(v.y, -v.x, v.z) };
        let outline = Bounds::around(
            vertices.iter().map(|&v| before.pixel(position.global() + turned(v).as_dvec3()).extend(0.0)),
        );
        let miss = (drawn.min - outline.min).abs().max((drawn.max - outline.max).abs()).truncate();
        assert!(miss.cmplt(Vec2::splat(3.0)).all(), "{setup:#X} is drawn in {drawn:?}, not {outline:?}");
    }
    let camera = Viewpoint::of_landblock(session.place().unwrap(), TOWN, Some(&session)).camera();
    take(&mut scene, Subject::Session(&session), Shot { landblock: Some(TOWN), ..Shot::new(camera, SIZE) })
        .keep("five-objects");
    assert_eq!(scene.stats().objects, 6);
}

#[test]
#[ignore = "needs ../shared"]
fn the_town_has_its_terrain_scenery_statics_and_rooms_with_no_placeholder() {
    let place = Place::from_dats(dats());
    let mut scene = scene();
    let door = TOWN.origin() + dvec3(108.0, 58.0, 95.5);
    for (name, camera, rooms) in [
        ("town", Viewpoint::of_landblock(&place, TOWN, None).camera(), 2),
        ("town-door", Camera::orbit(door, -20.0, -3.0, 12.0), 2),
        ("town-inside", Camera::looking(door, 160.0, -5.0), 1),
    ] {
        let picture = take(
            &mut scene,
            Subject::Place(&place),
            Shot { landblock: Some(TOWN), ..Shot::new(camera, SIZE) },
        );
        picture.keep(name);
        assert!(picture.placeholders() < 300, "{name}: only the test cards have a little magenta");
        let stats = scene.stats();
        assert_eq!(
            (stats.landblocks, stats.statics, stats.buildings, stats.interiors, stats.furniture),
            (9, 8, 1, 2, 2)
        );
        assert!(
            stats.scenery > 100 && stats.rooms_seen <= rooms && stats.rooms_seen > 0,
            "{name}: {stats:?}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_replay_in_a_dungeon_that_the_files_lack_shows_placeholders() {
    for dats in [Some(dats()), None] {
        let mut session = replay_session(dats.clone());
        let mut scene = scene();
        for recorded in arwic_capture::read_session(shared("captures/enter-world.pcap")).unwrap() {
            if recorded.direction == Direction::ToClient {
                session.receive(recorded.time, &recorded.bytes);
            }
        }
        let player = session.pose(session.player().id).unwrap().position;
        let place = Place::from_dats(dats.unwrap_or_default());
        let camera = Viewpoint::of_landblock(&place, player.cell.landblock(), Some(&session)).camera();
        let picture = take(&mut scene, Subject::Session(&session), Shot::new(camera, SIZE));
        picture.keep("replay");
        let standing = session.objects().iter().filter(|object| object.position().is_some()).count();
        assert!(standing > 5 && scene.stats().objects == standing, "{standing} {:?}", scene.stats());
        assert!(picture.placeholders() > 500 && scene.labels().len() > 1);
    }
}
