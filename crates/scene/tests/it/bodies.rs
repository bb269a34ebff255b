//! The player among walls and creatures: what is drawn, what is left out, and whose name shows.

use crate::pictures::{Picture, SIZE, scene, take};
use crate::sessions::{create, object, on_map, receive};
use arwic_client::Session;
use arwic_protocol::{ObjectFlags, ServerMessage};
use arwic_scene::{Camera, Scene, Shot, Subject};
use arwic_terrain::{Map, Object, Point};
use arwic_wire::{DataId, ObjectId};
use arwic_world::MapSpace;
use glam::{DVec3, Vec2, vec2};

const PLAYER: ObjectId = ObjectId(1);

fn model(kind: &str) -> DataId {
    arwic_demo::pack().kinds().get(kind).unwrap().model
}

/// A building at 16,16 on level ground, and a player.
struct Yard {
    map: Map,
    session: Session,
    scene: Scene,
}

impl Yard {
    fn new(building: &str, player: Vec2) -> Self {
        let mut map = Map::new(48, 48).unwrap();
        map.add_object(Object::new(building, Point::new(16, 16)));
        Self { session: on_map(&map, &arwic_demo::pack(), model("player"), player), scene: scene(), map }
    }

    fn point(&self, at: Vec2, height: f64) -> DVec3 {
        MapSpace::of(&self.map).global(at, 0.0) + DVec3::Z * height
    }

    fn add(&mut self, id: u32, kind: &str, at: Vec2, heading: f32, flags: ObjectFlags) {
        let mut added = object(id, model(kind), MapSpace::of(&self.map).position(&self.map, at, heading));
        added.weenie.flags = flags;
        if flags == ObjectFlags::DOOR {
            added.weenie.item_type = Default::default();
        }
        create(&mut self.session, added);
    }

    fn take(&mut self, camera: Camera) -> Picture {
        take(&mut self.scene, Subject::Session(&self.session), Shot::new(camera, SIZE))
    }

    fn names(&self) -> Vec<u32> {
        self.scene.labels().iter().map(|label| label.id.0).filter(|&id| id != PLAYER.0).collect()
    }
}

#[test]
fn a_building_loses_its_roof_for_a_player_inside_and_never_for_one_under_its_eaves() {
    for building in ["inn", "house", "cottage"] {
        // The door is in the north wall, and a map's Y runs south.
        let roofs = [vec2(16.0, 40.0), vec2(18.0, 12.4), vec2(16.0, 15.0)].map(|player| {
            let mut yard = Yard::new(building, player);
            let roof = yard.point(vec2(16.0, 16.0), 5.0);
            let picture = yard.take(Camera::orbit(roof, 180.0, -35.0, 25.0));
            picture.colour(roof + DVec3::X)
        });
        assert_eq!((roofs[1] == roofs[0], roofs[2] == roofs[0]), (true, false), "{building}");
    }
}

#[test]
fn the_players_body_gives_way_to_a_camera_that_is_pressed_close() {
    let mut yard = Yard::new("cottage", vec2(30.0, 30.0));
    let head = yard.point(vec2(30.0, 30.0), 1.6);
    let mut nobody = Yard::new("cottage", vec2(30.0, 45.0));
    for (distance, shows) in [(0.0, false), (0.6, false), (1.6, true)] {
        let camera = Camera::orbit(head, 0.0, -10.0, distance);
        let picture = yard.take(camera);
        let picked = yard.scene.pick(Subject::Session(&yard.session), SIZE.as_vec2() / 2.0).object;
        assert_eq!(picked == Some(PLAYER), shows, "{distance}");
        assert_eq!(picture.changes(&nobody.take(camera).image, 8).len() > 100, shows, "{distance}");
    }
}

#[test]
fn a_creature_is_drawn_clear_of_the_player_whichever_way_it_faces() {
    for (id, heading) in (2..).zip([270.0, 0.0, 90.0]) {
        let mut yard = Yard::new("cottage", vec2(30.0, 30.0));
        yard.add(id, "wolf", vec2(30.3, 30.0), heading, ObjectFlags::ATTACKABLE);
        let middle = yard.point(vec2(30.0, 30.0), 0.5);
        let picture = yard.take(Camera::orbit(middle, 0.0, -90.0, 8.0));
        let is_wolf = |east: f64| {
            let pixel = picture.pixel(middle + DVec3::X * east);
            yard.scene.pick(Subject::Session(&yard.session), pixel).object == Some(ObjectId(id))
        };
        assert!(!is_wolf(0.1) && is_wolf(0.6), "{heading}");
    }
}

#[test]
fn a_wall_or_a_shut_door_hides_the_name_of_one_who_stands_just_behind_it() {
    let mut yard = Yard::new("cottage", vec2(16.0, 2.0));
    yard.add(2, "villager", vec2(16.0, 13.8), 0.0, ObjectFlags::default());
    yard.add(3, "villager", vec2(18.0, 13.6), 0.0, ObjectFlags::default());
    let camera = Camera::looking(yard.point(vec2(16.0, -20.0), 1.5), 180.0, 0.0);
    yard.take(camera);
    assert_eq!(yard.names(), [2], "seen through the doorway");
    yard.add(4, "door", vec2(16.0, 13.0), 0.0, ObjectFlags::DOOR);
    yard.take(camera);
    assert_eq!(yard.names(), [4]);
    receive(&mut yard.session, &ServerMessage::DeleteObject { id: ObjectId(4), instance_sequence: 0 });
    yard.take(camera);
    assert_eq!(yard.names(), [2]);
}
