//! What a camera in a room shows: other pieces of its building, the outdoors, large furniture and lamps.

use crate::pictures::{Picture, SIZE, scene, take};
use crate::sessions::{create, object, receive, replay_session};
use crate::worlds::*;
use arwic_client::Session;
use arwic_dat::{ArchiveWriter, CellPortal, Colour, EnvCell, Light, Role, Setup, StaticObject, Surface};
use arwic_protocol::ServerMessage;
use arwic_scene::{Camera, Scene, Shot, Subject};
use arwic_wire::{DataId, Frame, LandblockId, ObjectId, Position};
use glam::{DVec3, Quat, Vec3, dvec3, vec3};

const BLOCK: LandblockId = LandblockId(0x8080);
const OUTDOORS: Option<u16> = Some(CellPortal::OUTDOORS);
const BOX: DataId = DataId(0x0100_0100);

/// A point so far east, north and up from the middle of the landblock's level ground.
fn point(east: f64, north: f64, up: f64) -> DVec3 {
    BLOCK.origin() + dvec3(96.0 + east, 96.0 + north, 20.0 + up)
}

fn placed(model: DataId, east: f32, north: f32, up: f32) -> StaticObject {
    StaticObject { model, frame: at(96.0 + east, 96.0 + north, 20.0 + up) }
}

/// A room 10 m square of one colour, with what lies behind its south and its north door.
fn room(colour: u32, east: f32, north: f32, doors: [Option<u16>; 2]) -> EnvCell {
    let portal = |(to, polygon): (Option<u16>, u16)| {
        Some(CellPortal { polygon, other_cell: to?, ..Default::default() })
    };
    EnvCell {
        surfaces: vec![surface(colour); 2],
        environment: ENVIRONMENT,
        frame: placed(DataId(0), east, north, 0.0).frame,
        portals: doors.into_iter().zip(0..).filter_map(portal).collect(),
        ..EnvCell::default()
    }
}

struct Fixture(Session, Scene);

impl Fixture {
    /// The rooms are numbered from 0x100.
    fn new(models: ArchiveWriter, rooms: &[EnvCell], outdoors: Vec<StaticObject>) -> Self {
        let mut cells = ArchiveWriter::new(Role::Cell);
        landblock(&mut cells, BLOCK, 10, outdoors, rooms.len() as u32);
        for (index, room) in (0x100..).zip(rooms) {
            cells.insert(EnvCell::id(BLOCK.cell(index)), room);
        }
        Self(replay_session(Some(dats([models, cells]))), scene())
    }

    fn put_player(&mut self, room: u16, east: f32, north: f32) {
        receive(&mut self.0, &ServerMessage::PlayerCreate { id: ObjectId(1) });
        let frame = placed(DataId(0), east, north, 0.0).frame;
        create(&mut self.0, object(1, CUBES[3], Position { cell: BLOCK.cell(room), frame }));
    }

    fn look(&mut self, east: f64, north: f64, heading: f32) -> Picture {
        let camera = Camera::looking(point(east, north, 1.5), heading, 0.0);
        take(
            &mut self.1,
            Subject::Session(&self.0),
            Shot { landblock: Some(BLOCK), ..Shot::new(camera, SIZE) },
        )
    }
}

/// The test models, and a yellow [`BOX`].
fn with_box(min: Vec3, max: Vec3) -> ArchiveWriter {
    let mut models = portal();
    models.insert(BOX, &block(surface(2), min, max));
    models
}

#[test]
fn the_camera_finds_its_room_in_another_piece_of_the_building_than_the_players() {
    // The pieces meet at doors that both call the outdoors, and neither lists the other's rooms.
    let pieces = [room(0, 0.0, 0.0, [None, OUTDOORS]), room(1, 0.0, 10.0, [OUTDOORS, None])];
    let mut fixture = Fixture::new(portal(), &pieces, Vec::new());
    fixture.put_player(0x101, 0.0, 7.0);
    let picture = fixture.look(0.0, 1.0, 0.0);
    for wall_or_floor in [point(3.0, 5.0, 3.0), point(2.0, 4.5, 0.0)] {
        assert!(picture.shows(wall_or_floor, RED));
    }
    assert!(picture.shows(point(1.5, 15.0, 2.0), BLUE) && picture.shows(point(0.0, 7.0, 0.25), CYAN));
}

#[test]
fn a_camera_that_strays_out_of_a_dungeons_room_does_not_enter_an_unrelated_one() {
    let rooms = [room(0, 0.0, 0.0, [None; 2]), room(1, 0.0, 10.0, [None; 2])];
    let mut fixture = Fixture::new(portal(), &rooms, Vec::new());
    fixture.put_player(0x101, 0.0, 7.0);
    let picture = fixture.look(0.0, 1.0, 0.0);
    assert!(picture.count(RED) == 0 && picture.shows(point(0.0, 7.0, 0.25), CYAN));
}

#[test]
fn the_outdoors_shows_only_through_the_door() {
    // One rock reaches in through the east wall, one stands before the door, and many are off to its side.
    let mut rocks = vec![placed(BOX, 4.0, 3.0, 0.0), placed(BOX, 0.0, 12.0, 0.0)];
    rocks.extend((0..20).map(|n| placed(BOX, -14.0, 15.0 + n as f32 * 0.1, 0.0)));
    let models = with_box(vec3(-1.5, -0.5, 0.0), vec3(1.5, 0.5, 2.0));
    let mut fixture = Fixture::new(models, &[room(0, 0.0, 0.0, [None, OUTDOORS])], rocks);
    let picture = fixture.look(0.0, -3.0, 0.0);
    assert!(picture.shows(point(0.0, 11.5, 1.0), YELLOW));
    assert!(picture.shows(point(3.5, 2.5, 1.0), RED));
    assert!(fixture.1.stats().instances < 10, "{}", fixture.1.stats().instances);
}

#[test]
fn what_stands_in_the_door_shows_on_both_sides_of_it() {
    let models = with_box(vec3(-0.3, -3.0, 0.0), vec3(0.3, 3.0, 0.3));
    let house = room(0, 0.0, 0.0, [None, OUTDOORS]);
    let furnished = EnvCell { objects: vec![placed(BOX, 0.0, 4.9, 0.0)], ..house.clone() };
    let inside = Position { cell: BLOCK.cell(0x100), frame: placed(BOX, 0.0, 4.9, 0.0).frame };
    let outside = Position::outdoors(point(0.0, 5.1, 0.0), Quat::IDENTITY);
    for (house, position) in [(&furnished, None), (&house, Some(inside)), (&house, Some(outside))] {
        let mut fixture = Fixture::new(models.clone(), std::slice::from_ref(house), Vec::new());
        if let Some(position) = position {
            create(&mut fixture.0, object(2, BOX, position));
        }
        let picture = fixture.look(0.0, -1.0, 0.0);
        assert!(
            [2.5, 7.0].iter().all(|&north| picture.shows(point(0.0, north, 0.3), YELLOW)),
            "{position:?}"
        );
    }
}

#[test]
fn a_house_across_the_road_shows_its_rooms_only_through_its_own_door() {
    // The box is the south face of the other house, west of its door.
    let models = with_box(vec3(-5.0, -0.1, 0.0), vec3(-1.0, 0.0, 4.0));
    let houses = [room(0, 0.0, 0.0, [None, OUTDOORS]), room(1, 0.0, 20.0, [OUTDOORS, None])];
    let picture = Fixture::new(models, &houses, vec![placed(BOX, 0.0, 15.0, 0.0)]).look(0.0, 2.0, 0.0);
    assert!(picture.shows(point(-2.0, 14.9, 2.0), YELLOW) && picture.shows(point(1.4, 25.0, 2.0), BLUE));
}

#[test]
fn furniture_shows_in_every_room_that_it_reaches_and_outdoors() {
    // A beam from the northmost of four rooms runs through them all, and out of the south door.
    let models = with_box(vec3(-0.5, -45.0, 0.0), vec3(0.5, 0.0, 0.3));
    let mut rooms = Vec::from_iter((0..4_u16).map(|n| {
        let south = if n == 0 { OUTDOORS } else { Some(0xFF + n) };
        room(0, 0.0, 10.0 * f32::from(n), [south, (n < 3).then_some(0x101 + n)])
    }));
    rooms[3].objects.push(placed(BOX, 0.0, 30.0, 0.0));
    let mut fixture = Fixture::new(models, &rooms, Vec::new());
    for north in [0.0, -12.0] {
        assert!(fixture.look(-4.0, north, 90.0).shows(point(0.0, north, 0.3), YELLOW), "at {north}");
    }
}

#[test]
fn the_nearest_128_lamps_all_shine() {
    let candle = DataId(0x0200_0100);
    let mut models = portal();
    let grey = Colour::from_rgba([100, 100, 100, 255]);
    models.insert(surface(9), &Surface { flags: Surface::SOLID, colour: grey, ..Surface::default() });
    let colour = Colour::from_rgba(RED);
    let light = Light { frame: Frame::default(), colour, intensity: 1.0, falloff: 0.2, cone_angle: 0.0 };
    models.insert(candle, &Setup { lights: vec![(0, light)].into(), ..Setup::default() });
    // They hang just off the east wall, 18 to a row.
    let spots = Vec::from_iter((0..144).map(|n| ((n % 18) as f32 * 0.5 - 4.2, (n / 18) as f32 * 0.45 + 0.4)));
    let objects = spots.iter().map(|&(north, up)| placed(candle, 4.9, north, up)).collect();
    let hall = EnvCell { objects, ..room(9, 0.0, 0.0, [None; 2]) };
    let picture = Fixture::new(models, &[hall], Vec::new()).look(-4.0, 0.0, 90.0);
    let is_lit = |&(north, up): &(f32, f32)| {
        let [red, green, ..] = picture.colour(point(5.0, north.into(), up.into()));
        red > green + 25
    };
    assert_eq!(spots.iter().filter(|spot| is_lit(spot)).count(), 128);
    assert!(spots.iter().filter(|(north, _)| north.abs() < 3.0).all(is_lit));
}
