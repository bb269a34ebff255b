//! Real traffic between the retail client and ACE drives the client.

use crate::stage::*;
use arwic_capture::{Recorded, read_session};
use arwic_client::{Event, Options, Stat, State};
use arwic_protocol::{ClientMessage, Direction, GameAction, GameEvent, ObjectFlags, ServerMessage, Wire};
use arwic_testkit::{hex_bytes, number, shared, shared_json};
use arwic_wire::ObjectId;
use std::collections::{BTreeMap, BTreeSet};

fn capture(name: &str) -> Vec<Recorded> {
    read_session(shared(&format!("captures/{name}.pcap"))).unwrap()
}

fn scene(name: &str) -> Vec<Recorded> {
    let all = shared_json("captures/messages.json");
    let messages = all["messages"].as_array().unwrap().iter().filter(|message| message["scene"] == name);
    let recorded = |message: &serde_json::Value| Recorded {
        time: std::time::Duration::from_secs_f64(message["t"].as_f64().unwrap()),
        direction: if message["dir"] == "s2c" { Direction::ToClient } else { Direction::ToServer },
        queue: 0,
        bytes: hex_bytes(&message["hex"]),
    };
    messages.map(recorded).collect()
}

/// Gives a line wherever retail used or took something, checks that the same goes out, and feeds in the rest.
fn play(
    stage: &mut Stage,
    messages: &[Recorded],
    mut after_each: impl FnMut(&Stage, &Recorded),
) -> Vec<Result<(), String>> {
    let (mut commands, mut time) = (Vec::new(), messages[0].time);
    for message in messages {
        stage.wait((message.time - std::mem::replace(&mut time, message.time)).as_secs_f32());
        if message.direction == Direction::ToClient {
            stage.hear_bytes(&message.bytes);
        } else if let Ok(ClientMessage::Action { action, .. }) = ClientMessage::from_bytes(&message.bytes) {
            commands.push(match action {
                GameAction::Use { object } => stage.give(&format!("use {object}")),
                GameAction::PutItemInContainer { item, .. } => stage.give(&format!("take {item}")),
                _ => continue,
            });
            assert_eq!(stage.sent(), [action]);
        }
        after_each(stage, message);
    }
    assert_eq!(stage.sent(), []);
    commands.into_iter().map(|id| stage.outcome(id).unwrap().map_err(|failure| failure.to_string())).collect()
}

#[test]
#[ignore = "needs the shared captures"]
fn login_and_enter_world_reach_the_world_with_every_object() {
    let (mut stage, mut retail, mut created) =
        (Stage::new(Options::new("user00000")), Vec::new(), BTreeSet::new());
    for message in capture("login").into_iter().chain(capture("enter-world")) {
        if message.direction == Direction::ToServer {
            retail.push(ClientMessage::from_bytes(&message.bytes).unwrap());
            continue;
        }
        if let Ok(ServerMessage::CreateObject(object)) = ServerMessage::from_bytes(&message.bytes) {
            created.insert(object.id);
        }
        stage.hear_bytes(&message.bytes);
        stage.wait(0.01);
    }
    let state = |event: &Event| if let Event::State { state, .. } = event { Some(*state) } else { None };
    let states = [State::Handshaking, State::CharacterSelect, State::EnteringWorld, State::InWorld];
    assert_eq!(Vec::from_iter(stage.events.iter().filter_map(state)), states);
    assert_eq!(stage.events.iter().filter(|event| matches!(event, Event::Spawned(_))).count(), created.len());

    let sent = stage.take_messages();
    assert_eq!((sent[0].opcode(), &sent[1..4]), (retail[0].opcode(), &retail[1..4]));
    let is_arrival = |message: &&ClientMessage| {
        matches!(message, ClientMessage::Action { action: GameAction::LoginComplete, .. })
    };
    assert_eq!(sent.iter().filter(is_arrival).count(), 1);

    let (session, expected) = (&stage.session, shared_json("captures/player-description.json"));
    assert_eq!(
        (BTreeSet::from_iter(session.objects().iter().map(|it| it.id)), session.message_counts().undecoded),
        (created, 0)
    );
    assert!(
        session.is_inventory_complete()
            && session.inventory().count() > 100
            && session.equipment().count() > 0
    );
    assert_eq!((session.characters().len(), session.position().unwrap().cell.0), (9, 0x0125_0107));
    assert_eq!(
        (session.player().name.as_str(), u64::from(session.player().level())),
        ("Name00000", number(&expected["level"]))
    );
    for name in ["strength", "endurance", "quickness", "coordination", "focus", "self"] {
        let (found, it) = (session.stat(Stat::named(name).unwrap()).unwrap(), &expected["attributes"][name]);
        assert_eq!(u64::from(found.base), number(&it["start"]) + number(&it["ranks"]), "{name}");
    }
    assert_eq!(
        (session.vitals().health.max, session.vitals().stamina.max, session.vitals().mana.max),
        (15, 30, 10)
    );
}

#[test]
#[ignore = "needs the shared captures and DAT files"]
fn the_dat_check_is_answered_with_each_files_iteration() {
    let dats = std::sync::Arc::new(arwic_dat::Dats::open(shared("dats")).unwrap());
    let mut stage = Stage::new(Options { dats: Some(dats), ..Options::new("ada") });
    stage.hear_bytes(&capture("login")[0].bytes);
    let [ClientMessage::DddInterrogationResponse { files, .. }] = &stage.take_messages()[..] else {
        panic!()
    };
    let expected = shared_json("dats/expected.json");
    let iteration = |name: &str| number(&expected["dats"][name]["iteration"]) as i32;
    let names = ["client_portal.dat", "client_local_English.dat", "client_cell_1.dat"];
    assert_eq!(Vec::from_iter(files.iter().map(|it| it.total))[..3], names.map(iteration));
    assert_eq!(
        Vec::from_iter(files.iter().map(|it| (it.file.kind, it.file.id)))[..3],
        [(0, 1), (1, 3), (1, 2)]
    );
}

#[test]
#[ignore = "needs the shared captures"]
fn the_chest_opens_and_closes_once() {
    let messages = scene("chest");
    let Ok(ServerMessage::CreateObject(chest)) = ServerMessage::from_bytes(&messages[0].bytes) else {
        panic!()
    };
    let mut beside = chest.physics.position.unwrap();
    beside.frame.origin.y += 1.0;
    let mut stage = Stage::entered(ME, beside);
    assert_eq!(play(&mut stage, &messages, |_, _| {}), [Ok(()), Ok(())]);
    let opened = stage
        .events
        .iter()
        .find_map(|event| if let Event::ContainerOpened { items, .. } = event { Some(items) } else { None });
    let names = Vec::from_iter(opened.unwrap().iter().map(|item| item.name.clone().unwrap()));
    assert_eq!(names, ["Potion of Healing", "Stamina Potion", "Mana Potion"]);
    assert_eq!(
        (stage.container_events(), stage.session.objects().len()),
        (vec![("opened", chest.id), ("closed", chest.id)], 2)
    );
}

#[test]
#[ignore = "needs the shared captures"]
fn loot_is_carried_only_after_its_event_and_the_refused_item_stays() {
    let [corpse, refused, taken] = [0x8000_0A96, 0x8000_0A98, 0x8000_0A99].map(ObjectId);
    let (mut stage, mut confirmed) = (Stage::entered(ME, at(5.0, 5.0)), false);
    stage.create(standing(corpse, "Corpse", ObjectFlags::CORPSE | ObjectFlags::STUCK, at(6.0, 5.0)));
    let outcomes = play(&mut stage, &scene("loot"), |stage, message| {
        confirmed |=
            arwic_protocol::Opcode::peek(&message.bytes) == Some(arwic_protocol::Opcode::event(0x0022));
        assert_eq!(stage.session.carries(taken), confirmed);
    });
    assert_eq!(outcomes, [Ok(()), Ok(()), Err("You have solved this quest too many times!".into())]);
    let left = stage.session.external().unwrap().items;
    assert!(confirmed && left.len() == 5 && left.contains(&refused));
}

#[test]
#[ignore = "needs the shared captures"]
fn each_swapped_item_ends_where_the_last_event_put_it() {
    let player = ObjectId(0x5000_2B16);
    let mut heard = capture("equip-swap");
    heard.retain(|message| message.direction == Direction::ToClient);
    let moved = |message: &Recorded| match ServerMessage::from_bytes(&message.bytes).unwrap() {
        ServerMessage::Event { event: GameEvent::ItemInContainer { item, container, .. }, .. } => {
            Some((item, (Some(container), None)))
        }
        ServerMessage::Event { event: GameEvent::WieldItem { item, location }, .. } => {
            Some((item, (None, Some(location))))
        }
        _ => None,
    };
    let moves = Vec::from_iter(heard.iter().filter_map(moved));
    let (count, last) = (moves.len(), BTreeMap::from_iter(moves));
    let mut stage = Stage::entered(player, at(5.0, 5.0));
    let packs = last.values().filter_map(|place| place.0).filter(|id| *id != player);
    last.keys().copied().chain(packs).for_each(|id| stage.create(item(id, "Gear", player)));
    let is_at = |stage: &Stage, (id, place): (ObjectId, _)| {
        let object = stage.session.objects().get(id).unwrap();
        stage.session.carries(id) && (object.container(), object.wielder().map(|_| object.worn_at())) == place
    };
    for message in &heard {
        stage.hear_bytes(&message.bytes);
        assert!(moved(message).is_none_or(|it| is_at(&stage, it)));
    }
    assert!(last.into_iter().all(|it| is_at(&stage, it)));
    assert_eq!((count, stage.session.message_counts().undecoded, stage.sent()), (60, 0, vec![]));
}
