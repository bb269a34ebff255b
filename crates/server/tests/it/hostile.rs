//! Messages that are out of place, malformed or too many.

use crate::world::*;
use arwic_wire::{Tagged, WorldRequest};

#[test]
fn messages_out_of_place_are_counted_and_do_nothing() {
    let (mut world, ann) = World::with("");
    let (checking, choosing) = (world.begin_login(Gateway::Ac, "ann", "guess"), world.login("bob"));
    let unchecked = world.begin_login(Gateway::Ac, "cyd", PASSWORD);
    world.send(unchecked, A::Talk { text: "early".into() });
    world.send(checking, A::Talk { text: "thief".into() });
    world.say(choosing, "lobby");
    world.server.step(world.now, ann, Direction::East);
    let messages = [
        ClientMessage::CharacterDelete { account: "ann".into(), slot: 0 },
        ClientMessage::EnterWorld { id: world[ann].id, account: "ann".into() },
    ];
    assert!(messages.into_iter().all(|message| world.send_message(ann, message).names().is_empty()));
    for junk in [&[][..], &[0xB1, 0xF7, 0, 0], &[9; 40]] {
        world.server.receive(world.now, ann, junk);
    }
    assert_eq!(
        (world.received(ann).names().len(), world.tile(ann), world.server.stats().ignored_messages),
        (0, START, 7)
    );
}

#[test]
fn a_flood_of_speech_is_passed_on_whole_at_a_limited_rate_and_a_larger_one_ends_the_connection() {
    let (mut world, ann) = World::with("");
    let bob = world.enter("bob");
    let line = |number: usize| A::Talk { text: format!("{number:04000}") };
    for number in 0..100 {
        world.send(ann, line(number));
    }
    let at_once = world.received(bob).text();
    world.wait(11.0);
    let all = format!("{at_once}\n{}", world.received(bob).text());
    assert!((60..=66).contains(&at_once.lines().count()));
    assert!(all.lines().map(|line| line.parse::<usize>().unwrap()).eq(0..100));

    for number in 0..400 {
        world.send(ann, line(number));
    }
    world.say(bob, "peace").assert_says("peace");
    assert_eq!((&world[ann].closed, &world[bob].closed), (&Some(Refusal::TooFast), &None));
}

#[test]
fn queues_of_actions_steps_and_downloads_are_bounded() {
    let (mut world, ann) = World::with("");
    let item = world.own(ann, "Bow");
    for _ in 0..33 {
        world.send(ann, A::DropItem { item });
    }
    assert_eq!(world.received(ann).error(), Some(W::TOO_BUSY));

    let bob = world.step_client("bob");
    for _ in 0..1026 {
        world.server.step(world.now, bob, Direction::East);
    }
    let cyd = world.login("cyd");
    let blob = first!(world.received(cyd).messages(), S::WorldOffer(offer) => offer.pack).unwrap();
    let request = ClientMessage::WorldRequest(WorldRequest { blob, offset: u32::MAX }).to_bytes();
    for _ in 0..4000 {
        world.server.receive(world.now, cyd, &request);
    }
    assert_eq!(world.received(cyd).names(), ["WorldPiece"; 256]);
    for _ in 0..400 {
        world.server.receive(world.now, cyd, &request);
    }
    world.wait(0.0);
    assert_eq!([&world[bob].closed, &world[cyd].closed], [&Some(Refusal::TooFast); 2]);
}

/// A random action whose fields are boundary values and the ids of objects that exist.
fn random_action(rng: &mut fastrand::Rng, ids: &[ObjectId]) -> Option<Vec<u8>> {
    let odd = [
        0,
        0,
        0,
        1,
        1,
        2,
        3,
        50,
        u32::MAX,
        1 << 31,
        f32::NAN.to_bits(),
        f32::INFINITY.to_bits(),
        f32::MAX.to_bits(),
        0x1010_0001,
    ];
    let mut bytes = [0xF7B1, 0, *rng.choice(A::TAGS)?].map(u32::to_le_bytes).concat();
    for _ in 0..24 {
        if ClientMessage::from_bytes(&bytes).is_ok() {
            return Some(bytes);
        }
        bytes.extend(if rng.bool() { rng.choice(ids)?.0 } else { rng.choice(odd)? }.to_le_bytes());
    }
    None
}

#[test]
fn random_actions_never_panic_and_never_send_others_a_nan_or_an_infinity() {
    let (mut world, ann) = World::with("pack_chest 11 10\nvendor 9 10\nwolf 12 12\ndoor 10 9\nlifestone 9 9");
    let (bob, mut rng) = (world.enter("bob"), fastrand::Rng::with_seed(7));
    for round in 0..8000 {
        let client = [ann, bob][round % 2];
        let ids = Vec::from_iter(world[client].objects.keys().copied());
        if let Some(bytes) = &random_action(&mut rng, &ids) {
            world.server.receive(world.now, client, bytes);
        }
        world.wait(0.02);
        let moves = world.received(bob);
        let mut moves = moves.messages().filter(|it| {
            matches!(it, S::UpdatePosition { .. } | S::UpdateMotion { .. } | S::VectorUpdate { .. })
        });
        assert_eq!(moves.find(|it| ["NaN", "inf"].iter().any(|word| format!("{it:?}").contains(word))), None);
    }
    assert_eq!(world.server.stats().players, 2);
}

/// The count of each item name over all players, the chest and the ground.
fn census(world: &mut World, names: &[&str]) -> std::collections::BTreeMap<String, u32> {
    let clients = Vec::from_iter(names.iter().map(|name| world.enter(name)));
    // A pack on the ground shows its contents to nobody.
    if let Some(pack) = world.sees(clients[0], "Pack") {
        world.put(clients[0], pack, world[clients[0]].id);
    }
    world.open(clients[0], "Traveller's Chest");
    let all =
        std::collections::BTreeMap::from_iter(clients.iter().flat_map(|client| &world[*client].objects));
    let mut counts = std::collections::BTreeMap::new();
    for item in all.values().filter(|object| object.weenie.value.is_some()) {
        *counts.entry(item.weenie.name.clone()).or_default() +=
            u32::from(item.weenie.stack_size.unwrap_or(1));
    }
    for client in clients {
        world.leave(client);
    }
    counts
}

#[test]
fn no_run_of_moves_trades_and_disconnections_makes_or_destroys_an_item() {
    let names = ["ann", "bob", "cyd"];
    for seed in 0..3 {
        let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(seed));
        let serve = || {
            World::start(meadow("pack_chest 11 10"), options(|_| {}), Storage::Folder(folder.path().into()))
        };
        let mut world = serve();
        let before = census(&mut world, &names);
        let (mut clients, mut moves, mut trades) = (names.map(|name| world.enter(name)), 0, 0);
        // The chest is not due to be filled again in this time.
        for _ in 0..1500 {
            let turn = rng.usize(..3);
            let (client, chest) = (clients[turn], world.find(clients[turn], "Traveller's Chest"));
            let known = Vec::from_iter(world[client].objects.keys().copied());
            let [item, other] = [0; 2].map(|_| known[rng.usize(..known.len())]);
            let pack = world.sees(client, "Pack").unwrap_or(other);
            let (container, amount) =
                ([world[client].id, chest, pack, other][rng.usize(..4)], rng.i32(-1..5));
            let twin = world.find(client, &world[client].objects[&item].weenie.name);
            let action = match rng.u8(..28) {
                0..5 => A::PutItemInContainer { item, container, placement: amount },
                5..8 => A::StackableSplitToContainer { stack: item, container, placement: 0, amount },
                8..11 => A::StackableMerge { from: item, to: twin, amount },
                11 => A::DropItem { item },
                12 => A::StackableSplitToWorld { stack: item, amount },
                13 | 14 => A::GiveObject { target: world[clients[rng.usize(..3)]].id, item, amount },
                15 => A::GetAndWieldItem { item, location: EquipMask::all() },
                16 => A::StackableSplitToWield { stack: item, location: EquipMask::all(), amount },
                17 | 18 => A::OpenTrade { partner: world[clients[rng.usize(..3)]].id },
                19..22 => A::AddToTrade { item, slot: 0 },
                22 | 23 => {
                    let acceptance = A::AcceptTrade(Trade::default().into());
                    for partner in clients.into_iter().filter(|it| *it != client) {
                        world.send(partner, acceptance.clone());
                    }
                    acceptance
                }
                24 => A::CloseTrade,
                _ => A::Use { object: chest },
            };
            world.send(client, action);
            if rng.u8(..40) == 0 {
                world.server.disconnect(world.now, client);
                clients[turn] = world.enter(names[turn]);
            }
            world.wait(0.1);
            let received = world.received(clients[turn]);
            moves += usize::from(received.has("ItemInContainer"));
            trades += usize::from(received.has("ItemInContainer") && received.has("ResetTrade"));
        }
        assert!(moves > 50 && trades > 3, "seed {seed}: {moves}, {trades}");
        for client in clients {
            world.leave(client);
        }
        assert_eq!(census(&mut world, &names), before, "seed {seed}");
        drop(world);
        assert_eq!(census(&mut serve(), &names), before, "seed {seed}");
    }
}
