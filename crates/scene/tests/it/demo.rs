//! The demo's island and its art, through the code that draws any other world.

use crate::pictures::{SIZE, assert_like, scene, take};
use arwic_scene::{Camera, Shot, Subject};
use arwic_terrain::{Map, Object, Point, StepLimit};
use arwic_world::{MapSpace, Place};
use glam::{DVec3, Vec2};

#[test]
fn the_village_matches_its_references() {
    let map = arwic_demo::map();
    let start = MapSpace::of(&map).position(&map, map.start().unwrap().as_vec2(), 0.0).global();
    let (place, mut scene) = (Place::from_map(map, arwic_demo::pack(), StepLimit::default()), scene());
    scene.settings.hour = 15.0;
    let pictures = [
        ("village", Camera::orbit(start + DVec3::Z * 1.6, 0.0, -11.0, 6.0)),
        ("village-isometric", Camera::isometric(start + DVec3::Y * 8.0, 0.4)),
    ]
    .map(|(name, camera)| (name, take(&mut scene, Subject::Place(&place), Shot::new(camera, SIZE))));
    assert_like(&pictures);
}

#[test]
fn every_kind_is_drawn_where_it_is_placed() {
    let (pack, mut scene, mut map) = (arwic_demo::pack(), scene(), Map::new(32, 32).unwrap());
    scene.settings.shadows = false;
    let spot = MapSpace::of(&map).global(Vec2::splat(16.0), 0.0);
    let shot = Shot::new(Camera::isometric(spot, 1.5), SIZE / 2);
    let bare = take(&mut scene, Subject::Map { map: &map, pack: &pack, marks: &[] }, shot);
    for (name, _) in pack.kinds().iter() {
        map = Map::new(32, 32).unwrap();
        map.add_object(Object::new(name, Point::new(16, 16)));
        let picture = take(&mut scene, Subject::Map { map: &map, pack: &pack, marks: &[] }, shot);
        assert!(picture.changes(&bare.image, 8).len() > 10, "{name}");
    }
}
