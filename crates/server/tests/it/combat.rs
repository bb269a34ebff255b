//! Melee, missile and spell attacks; death and lifestones.

use crate::world::*;

fn mode(world: &mut World, client: ClientId, mode: CombatMode) -> Option<u32> {
    let received = world.act(client, A::ChangeCombatMode { mode });
    first!(received.messages(), S::PrivateUpdateInt { key: PropertyInt::COMBAT_MODE, value, .. } => *value as u32)
}

fn swing(target: ObjectId) -> A {
    A::MeleeAttack { target, height: AttackHeight::HIGH, power: 0.0 }
}

fn shot(target: ObjectId) -> A {
    A::MissileAttack { target, height: AttackHeight::HIGH, accuracy: f32::NAN }
}

fn attacks(received: &Received) -> usize {
    received.names().into_iter().filter(|name| name.ends_with("AttackerNotification")).count()
}

fn vital(received: &Received, wanted: Vital) -> Option<u32> {
    first!(received.messages().rev(), S::PrivateUpdateVitalLevel { key, value, .. } if *key == wanted => *value)
}

/// A golem on a pillar, far from the start, which can be shot and cannot reach the shooter.
fn stranded_golem() -> (World, ClientId, ObjectId) {
    let mut map = meadow("golem 39 39");
    map.set_z(Point::new(39, 39), 9);
    let mut world = World::on(map);
    let ann = world.enter("ann");
    let golem = world.find(ann, "Stone Golem");
    (world, ann, golem)
}

#[test]
fn a_sword_repeats_until_the_creature_dies_and_the_creature_fights_back() {
    let (mut world, ann) = World::with("wolf 10 9");
    world.wield(ann, "Sword");
    let wolf = world.find(ann, "Wolf");
    assert_eq!(mode(&mut world, ann, CombatMode::MELEE), Some(2));
    assert!(world.send_action(ann, A::QueryHealth { object: wolf }).has("UpdateHealth"));
    world.send(ann, swing(wolf));
    world.wait(25.0);
    let received = world.received(ann);
    received.assert_order("AttackerNotification UpdateHealth AttackDone CommenceAttack KillerNotification CreateObject DeleteObject");
    assert!(received.names().iter().any(|name| name.ends_with("DefenderNotification")));
    assert_eq!(first!(received.events().rev(), E::AttackDone { error } => *error), Some(W::ACTION_CANCELLED));
    received.assert_says("You earn 600 experience");
    assert!(world.sees(ann, "Corpse of Wolf").is_some());
}

#[test]
fn only_a_creature_is_attacked_in_a_fitting_stance_and_from_within_the_world() {
    let (mut world, ann) = World::with("rabbit 10 9\nvillager 11 10");
    let (bob, rabbit) = (world.enter("bob"), world.find(ann, "Rabbit"));
    world.act(ann, swing(rabbit)).assert_says("stance");
    assert_eq!(
        [CombatMode::MISSILE, CombatMode::MAGIC, CombatMode(99), CombatMode::MELEE]
            .map(|it| mode(&mut world, ann, it)),
        [1, 1, 1, 2].map(Some)
    );
    for target in [world[bob].id, world[ann].id, world.find(ann, "Villager"), ObjectId(0)] {
        let received = world.act(ann, swing(target));
        assert_eq!((attacks(&received), received.has("AttackDone")), (0, true));
    }
    world.say(ann, "@tp 10 10");
    assert_eq!(world.act(ann, swing(rabbit)).error(), Some(W::TOO_BUSY));
}

#[test]
fn each_shot_spends_an_arrow_and_asking_faster_shoots_no_faster() {
    let (mut world, ann, golem) = stranded_golem();
    world.wield(ann, "Bow");
    assert_eq!(mode(&mut world, ann, CombatMode::MISSILE), Some(1));
    world.wield(ann, "Arrow");
    mode(&mut world, ann, CombatMode::MISSILE);
    assert_eq!(world.act(ann, shot(golem)).error(), Some(W::MISSILE_OUT_OF_RANGE));
    world.teleport(ann, 39, 20);
    for _ in 0..100 {
        world.send(ann, shot(golem));
        world.send(ann, A::CancelAttack);
        world.send(ann, shot(golem));
        world.wait(0.06);
    }
    world.send(ann, A::CancelAttack);
    world.wait(9.0);
    let received = world.received(ann);
    assert!((4..=6).contains(&attacks(&received)), "{}", attacks(&received));
    assert_eq!(usize::from(world.count(ann, "Arrow")), 60 - attacks(&received));
    assert_eq!(first!(received.events().rev(), E::AttackDone { error } => *error), Some(W::ACTION_CANCELLED));
    assert_eq!(world.sees(ann, "Arrow"), Some(world.own(ann, "Arrow")), "one is still in the air");
}

#[test]
fn a_spell_needs_a_wand_knowledge_a_fit_target_in_range_and_mana() {
    let (mut world, ann, golem) = stranded_golem();
    let cast = |target, spell| A::CastTargetedSpell { target, spell };
    world.act(ann, cast(golem, 2)).assert_says("wand");
    world.wield(ann, "Wand");
    mode(&mut world, ann, CombatMode::MAGIC);
    let refusals = [
        (golem, 4, W::INVALID_SPELL),
        (golem, u32::MAX, W::INVALID_SPELL),
        (world[ann].id, 2, W::WRONG_TARGET_TYPE),
        (ObjectId(5), 2, W::TARGET_NOT_ACQUIRED),
        (golem, 2, W::MISSILE_OUT_OF_RANGE),
    ];
    for (target, spell, error) in refusals {
        assert_eq!(world.act(ann, cast(target, spell)).error(), Some(error));
    }
    world.teleport(ann, 39, 20);
    world.received(ann);
    world.send(ann, cast(golem, 2));
    world.wait(3.5);
    let received = world.received(ann);
    received.assert_says("You scorch Stone Golem");
    received.assert_order("CreateObject PlayEffect UseDone SetState PlayEffect VectorUpdate");
    let flight = first!(received.messages(), S::CreateObject(bolt) => bolt.physics.velocity).flatten();
    assert!(flight.unwrap().y < -24.0);
    assert!(
        received
            .messages()
            .any(|it| matches!(it, S::PrivateUpdateVitalLevel { key: Vital::MANA, value: 44, .. }))
    );
    let strengthen = A::CastUntargetedSpell { spell: 3 };
    world.act(ann, strengthen.clone()).assert_order("UpdateEnchantment UseDone");
    assert_eq!((0..9).find_map(|_| world.act(ann, strengthen.clone()).error()), Some(W::NOT_ENOUGH_MANA));
    world.wait(610.0);
    assert_eq!(
        world.received(ann).names().into_iter().filter(|name| *name == "RemoveEnchantment").count(),
        1
    );
}

#[test]
fn a_potion_heals_and_a_scroll_teaches_once() {
    let (mut world, ann) = World::with("golem 30 30\nlocked_chest 11 10\npack_chest 9 10");
    world.open(ann, "Traveller's Chest");
    let source = world.take(ann, world.find(ann, "Pack"), "Key");
    world.act(ann, A::UseWithTarget { source, target: world.find(ann, "Locked Chest") });
    let chest = world.open(ann, "Locked Chest");
    world.use_named(ann, "Scroll of Frost Bolt").assert_says("Pick it up first");
    let object = world.take(ann, chest, "Scroll of Frost Bolt");
    world.act(ann, A::Use { object }).assert_order("UpdateSpell InventoryRemoveObject UseDone");
    assert!(!world.act(ann, A::Use { object }).has("UpdateSpell"));

    world.teleport(ann, 29, 30);
    assert!((0..99).any(|_| {
        world.wait(0.5);
        world.received(ann).has("DefenderNotification")
    }));
    world.teleport(ann, 10, 10);
    let received = world.act(ann, A::Use { object: world.own(ann, "Healing Potion") });
    assert_eq!((vital(&received, Vital::HEALTH), world.count(ann, "Healing Potion")), (Some(30), 2));
}

fn die(world: &mut World, client: ClientId) {
    world.teleport(client, 29, 30);
    assert!((0..200).any(|_| {
        world.wait(0.5);
        world.received(client).has("VictimNotification")
    }));
}

#[test]
fn the_dead_do_nothing_and_wake_at_their_lifestone_with_all_that_they_had() {
    let (mut world, ann) = World::with("golem 30 30\nlifestone 4 5");
    let bob = world.enter("bob");
    world.teleport(ann, 5, 5);
    world.use_named(ann, "Lifestone").assert_says("attuned");
    die(&mut world, ann);
    assert!(world.received(bob).has("PlayerKilled"));
    assert_eq!(world.send_action(ann, A::DropItem { item: world.own(ann, "Bow") }).error(), Some(W::DEAD));
    world.report_position(ann, world.position(27.0, 30.0));
    assert_eq!(world.tile(ann), Point::new(29, 30));
    world.wait(3.1);
    let received = world.received(ann);
    assert_eq!((world.tile(ann), world.count(ann, "Bow")), (Point::new(5, 5), 1));
    assert!(
        received
            .messages()
            .any(|it| matches!(it, S::PrivateUpdateVitalLevel { key: Vital::HEALTH, value: 23, .. }))
    );

    world.wait(30.0);
    die(&mut world, ann);
    world.leave(ann);
    let ann = world.enter("ann");
    let deaths = world[ann].description.as_ref().unwrap().ints.get(PropertyInt::NUM_DEATHS);
    assert_eq!((world.tile(ann), deaths), (Point::new(5, 5), Some(&2)));
}

#[test]
fn a_recall_costs_half_the_mana_and_fails_for_one_who_runs_off() {
    let (mut world, ann) = World::with("");
    world.teleport(ann, 30, 30);
    world.act(ann, A::RecallLifestone);
    assert!(world.report_position(ann, world.position(16.0, 30.0)));
    world.wait(1.0);
    assert_eq!(world.received(ann).error(), Some(W::MOVED_TOO_FAR));
    world.act(ann, A::RecallLifestone);
    world.wait(0.6);
    assert_eq!((vital(&world.received(ann), Vital::MANA), world.tile(ann)), (Some(25), START));
}
