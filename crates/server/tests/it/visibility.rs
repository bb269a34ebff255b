//! Which objects each client is told about.

use crate::world::*;
use arwic_wire::Motion;

pub(crate) fn plain() -> World {
    let mut map = Map::new(400, 40).unwrap();
    map.set_start(START);
    map.add_object(Object::new("chest", Point::new(300, 10)));
    map.add_object(Object::new("rabbit", Point::new(300, 30)));
    World::on(map)
}

#[test]
fn what_is_near_appears_and_what_is_far_goes_and_costs_nothing() {
    let mut world = plain();
    let (ann, bob, cyd) = (world.enter("ann"), world.enter("bob"), world.step_client("cyd"));
    assert!(world.sees(bob, "ann").is_some() && world.sees(ann, "Chest").is_none());
    assert_eq!(world.server.stats().awake_creatures, 0);
    world.teleport(ann, 295, 10);
    assert!(
        world.sees(ann, "Chest").is_some()
            && world.sees(ann, "bob").is_none()
            && world.sees(bob, "ann").is_none()
    );
    assert_eq!(world[cyd].steps.last(), Some(&StepEvent::Gone { id: world[ann].id }));
    assert_eq!(world.server.stats().awake_creatures, 1);

    world.received(bob);
    assert!(world.run(ann, 298.0, 10.0));
    world.say(ann, "anyone?");
    assert_eq!(world.received(bob).names(), [""; 0]);
    world.teleport(ann, 12, 12);
    world.wait(9.0);
    assert_eq!(world.tile_of(bob, world[ann].id), Point::new(12, 12));
    assert_eq!(world.server.stats().awake_creatures, 0);
}

#[test]
fn a_runner_is_created_and_deleted_once_and_seen_for_at_least_56_metres() {
    let mut world = plain();
    let (ann, bob) = (world.enter("ann"), world.enter("bob"));
    world.received(bob);
    let there = (10..=150).step_by(5);
    for x in there.clone().chain(there.collect::<Vec<_>>().into_iter().rev()) {
        assert!(world.run(ann, x as f32, 10.0));
        assert_eq!(world.sees(bob, "ann").is_some(), world.sees(ann, "bob").is_some());
        assert!(x > 66 || world.sees(bob, "ann").is_some());
    }
    let names = world.received(bob).names();
    assert_eq!(
        Vec::from_iter(names.into_iter().filter(|name| name.ends_with("Object"))),
        ["DeleteObject", "CreateObject"]
    );
}

#[test]
fn keys_are_shown_to_others_as_ace_interprets_them() {
    let (mut world, ann) = World::with("");
    let bob = world.enter("bob");
    let mut shown = |hold_key, forward, turn| {
        let motion = RawMotion { hold_key: Some(hold_key), forward, turn, ..RawMotion::default() };
        let position = world.position(10.0, 10.0);
        world.send_action(
            ann,
            A::MoveToState(MoveToState { motion, position, on_ground: true, ..MoveToState::default() }),
        );
        let update =
            first!(world.received(bob).messages().rev(), S::UpdateMotion { update, .. } => update.clone())
                .unwrap();
        let MovementKind::State(state) = update.movement.kind else { panic!("{update:?}") };
        assert!(update.autonomous);
        (state.forward, state.forward_speed, state.turn_speed)
    };
    // Run is Quickness, 55.
    let rate = (55.0 / 255.0 * 11.0 + 4.0) / 4.0;
    let (run, walk) = (Motion::RUN_FORWARD.number(), Motion::WALK_FORWARD.number());
    assert_eq!(
        shown(HoldKey::RUN, Some(Motion::WALK_FORWARD), Some(Motion::TURN_LEFT)),
        (Some(run), Some(rate), Some(-1.5))
    );
    assert_eq!(shown(HoldKey(1), Some(Motion::WALK_FORWARD), None), (Some(walk), None, None));
    assert_eq!(shown(HoldKey(1), Some(Motion::WALK_BACKWARDS), None), (Some(walk), Some(-0.65), None));
    assert_eq!(shown(HoldKey::RUN, None, None), (None, None, None));
}

#[test]
fn others_see_what_is_held_and_worn_and_nothing_that_is_packed() {
    let (mut world, ann) = World::with("chest 11 10");
    let (bob, id) = (world.enter("bob"), world[ann].id);
    let (sword, chest) = (world.own(ann, "Sword"), world.open(ann, "Chest"));
    assert!(!world[bob].objects.contains_key(&sword));
    world.wield(ann, "Sword");
    let late = world.enter("cyd");
    for other in [bob, late] {
        assert_eq!(world[other].objects[&sword].physics.parent.map(|parent| parent.id), Some(id));
    }
    world.put(ann, sword, id);
    assert!(!world[bob].objects.contains_key(&sword));

    world.take(ann, chest, "Helmet");
    world.wield(ann, "Helmet");
    let looks = |world: &mut World| {
        first!(world.received(bob).messages(), S::ObjDescEvent { looks, .. } => looks.clone()).unwrap()
    };
    let helmeted = looks(&mut world);
    world.set_option(ann, CharacterOption::SHOW_YOUR_HELM_OR_HEAD_GEAR, false);
    let bare = looks(&mut world);
    assert!(bare != helmeted && bare == world[bob].objects[&id].looks);
}

#[test]
fn an_appraisal_is_always_answered_and_tells_only_what_is_in_sight() {
    let (mut world, ann) = World::with("locked_chest 11 10\nrabbit 30 30");
    let bob = world.enter("bob");
    let ids = [
        world.own(ann, "Sword"),
        world.find(ann, "Locked Chest"),
        world.find(ann, "Rabbit"),
        world.own(bob, "Sword"),
        ObjectId(7),
    ];
    let [sword, chest, rabbit, others, nothing] = ids.map(|object| {
        first!(world.send_action(ann, A::Appraise { object }).events(), E::Appraisal(it) => it.clone())
            .unwrap()
    });
    assert_eq!(sword.weapon.map(|weapon| weapon.damage), Some(13));
    assert_eq!(chest.bools.get(PropertyBool::LOCKED), Some(&true));
    assert_eq!(rabbit.creature.map(|creature| creature.max_health), Some(14));
    assert!(!others.success && !nothing.success);
}
