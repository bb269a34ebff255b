//! The demo's island and its art, through the code that draws any other world.

use crate::pictures::{SIZE, assert_like, scene, take};
use crate::sessions::{create, movement, object, on_map, receive, send};
use arwic_protocol::{MotionState, Movement, MovementKind, ServerMessage};
use arwic_scene::{Camera, Shot, Subject};
use arwic_terrain::{Map, Object, Point, StepLimit};
use arwic_wire::{Motion, ObjectId};
use arwic_world::{MapSpace, Place};
use glam::{DVec3, Vec2, Vec3};

#[test]
fn the_village_matches_its_references() {
    let map = arwic_demo::map();
    let start = MapSpace::of(&map).position(&map, map.start().unwrap().as_vec2(), 0.0).global();
    let place = Place::from_map(map, arwic_demo::pack(), StepLimit::default());
    let mut scene = scene();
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
    let pack = arwic_demo::pack();
    let mut scene = scene();
    let mut map = Map::new(32, 32).unwrap();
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

#[test]
fn each_motion_has_its_own_pose_and_only_some_last() {
    let pack = arwic_demo::pack();
    let map = Map::new(32, 32).unwrap();
    let mut scene = scene();
    let model = |kind| pack.kinds().get(kind).unwrap().model;
    let mut session = on_map(&map, &pack, model("player"), Vec2::ONE);
    let position = MapSpace::of(&map).position(&map, Vec2::splat(16.0), 120.0);
    let camera = Camera::orbit(position.global() + DVec3::Z, 0.0, -35.0, 3.0);
    let armed = |stance: Motion, motion| Some(Movement { stance: stance.number(), ..movement(motion) });
    let state = |state| Some(Movement { kind: MovementKind::State(state), ..movement(Motion::READY) });
    let cases = [
        ("idle", "player", Some(movement(Motion::READY)), false),
        ("walk", "player", Some(movement(Motion::WALK_FORWARD)), true),
        ("run", "player", Some(movement(Motion::RUN_FORWARD)), true),
        (
            "turn",
            "player",
            state(MotionState { turn: Some(Motion::TURN_RIGHT.number()), ..Default::default() }),
            true,
        ),
        (
            "side step",
            "player",
            state(MotionState { sidestep: Some(Motion::SIDE_STEP_RIGHT.number()), ..Default::default() }),
            true,
        ),
        ("jump", "player", None, true),
        ("attack", "player", armed(Motion::SWORD_COMBAT, Motion::SLASH_MED), false),
        ("shot", "player", armed(Motion::BOW_COMBAT, Motion::AIM_LEVEL), false),
        ("cast", "player", armed(Motion::MAGIC, Motion::MAGIC_BLAST), false),
        ("death", "player", Some(movement(Motion::DEAD)), true),
        ("door", "door", Some(movement(Motion::ON)), true),
        ("lid", "chest", Some(movement(Motion::ON)), true),
    ];
    let mut seen: Vec<(&str, arwic_scene::RgbaImage)> = Vec::new();
    for (id, (name, kind, sent, lasts)) in (2..).zip(cases) {
        // Two figures in turn take the same stance, and the second is given the motion too.
        let [still, moved] = [2 * id, 2 * id + 1].map(|id| {
            let mut shoot = |session: &_, seconds| {
                let shot = Shot { seconds: f64::from(id) * 10.0 + seconds, ..Shot::new(camera, SIZE / 2) };
                take(&mut scene, Subject::Session(session), shot)
            };
            create(&mut session, object(id, model(kind), position));
            let stance = sent.as_ref().map_or(Motion::NON_COMBAT.number(), |sent| sent.stance);
            send(&mut session, id, 1, Movement { stance, ..movement(Motion::READY) });
            shoot(&session, 0.0);
            match &sent {
                _ if id % 2 == 0 => {}
                Some(sent) => send(&mut session, id, 2, sent.clone()),
                None => {
                    let id = ObjectId(id);
                    let velocity = Vec3::Z * 4.0;
                    let omega = Vec3::ZERO;
                    receive(
                        &mut session,
                        &ServerMessage::VectorUpdate {
                            id,
                            velocity,
                            omega,
                            instance_sequence: 0,
                            vector_sequence: 1,
                        },
                    );
                }
            }
            let pictures = [0.0, 0.3, 3.25].map(|seconds| shoot(&session, seconds));
            receive(&mut session, &ServerMessage::DeleteObject { id: ObjectId(id), instance_sequence: 0 });
            pictures
        });
        let differs = |step: usize| moved[step].changes(&still[step].image, 24).len();
        assert_eq!(
            (differs(1) > 40, differs(2) > 90),
            (name != "idle", lasts),
            "{name}: {} {}",
            differs(1),
            differs(2)
        );
        for (other, image) in &seen {
            assert!(moved[1].changes(image, 24).len() > 40, "{name} looks like {other}");
        }
        seen.push((name, moved[1].image.clone()));
    }
}
