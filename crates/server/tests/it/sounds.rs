//! Who is sent which sound.

use crate::world::*;

fn sounds_of(received: &Received, source: ObjectId) -> Vec<(Sound, f32)> {
    let sound = |message: &S| match *message {
        S::Sound { id, sound, volume } if id == source => Some((sound, volume)),
        _ => None,
    };
    received.messages().filter_map(sound).collect()
}

#[test]
fn blows_on_a_creature_are_heard_by_the_attacker_and_blows_on_a_player_by_all() {
    let (mut world, ann) = World::with("wolf 10 9");
    world.wield(ann, "Sword");
    let bob = world.enter("bob");
    let wolf = world.find(ann, "Wolf");
    world.act(ann, A::ChangeCombatMode { mode: CombatMode::MELEE });
    world.send(ann, A::MeleeAttack { target: wolf, height: AttackHeight::HIGH, power: 1.0 });
    world.wait(40.0);
    let (by_ann, by_bob) = (world.received(ann), world.received(bob));
    assert!(by_ann.has("KillerNotification"));

    let fractions = Vec::from_iter(by_ann.events().filter_map(|event| match event {
        E::AttackerNotification { fraction, .. } => Some(*fraction),
        _ => None,
    }));
    let survived = &fractions[..fractions.len() - 1];
    let (hits, cries): (Vec<_>, Vec<_>) =
        sounds_of(&by_ann, wolf).into_iter().partition(|it| it.0 == Sound::HIT_FLESH1);
    assert!(!survived.is_empty());
    assert_eq!(hits, vec![(Sound::HIT_FLESH1, 0.5); survived.len()]);
    assert_eq!(cries.len(), survived.iter().filter(|&&fraction| fraction >= 0.25).count());
    assert_eq!(sounds_of(&by_bob, wolf), []);
    let bites = |received| [ann, bob].map(|bitten| sounds_of(received, world[bitten].id)).concat();
    assert!(
        bites(&by_ann).contains(&(Sound::HIT_FLESH1, 1.0))
            && bites(&by_bob).contains(&(Sound::HIT_FLESH1, 1.0))
    );
}

#[test]
fn an_arrow_that_hits_sounds_before_it_goes() {
    let (mut world, ann) = World::with("wolf 10 2");
    world.wield(ann, "Bow");
    world.wield(ann, "Arrow");
    let wolf = world.find(ann, "Wolf");
    world.act(ann, A::ChangeCombatMode { mode: CombatMode::MISSILE });
    world.send(ann, A::MissileAttack { target: wolf, height: AttackHeight::HIGH, accuracy: 1.0 });
    world.wait(20.0);
    let received = world.received(ann);
    let mut later = received.messages();
    let arrow = first!(later.by_ref(), S::Sound { id, sound: Sound::COLLISION, .. } => *id).unwrap();
    assert!(later.any(|message| matches!(message, S::DeleteObject { id, .. } if *id == arrow)));
}
