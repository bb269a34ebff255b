//! Traffic between the retail client and ACE, against values from two other decoders.

use crate::support::visit;
use arwic_capture::{Decoded, Format, Message, Printer, Summary};
use arwic_protocol::{Direction, Wire};
use arwic_testkit::{hex_bytes, number, shared_bytes, shared_json};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const CAPTURES: [&str; 8] = [
    "handshake-1",
    "handshake-2",
    "handshake-3",
    "login",
    "login-wire",
    "enter-world",
    "equip-swap",
    "walk-jump",
];

fn expected(name: &str) -> Value {
    shared_json(&format!("captures/{name}.expected.json"))
}

/// Only the capture that has keys and no handshake is given its seeds.
fn each_message(name: &str, each: impl FnMut(&Message<'_>)) -> arwic_capture::Traffic {
    let seeds = (name == "enter-world").then(|| {
        let [s2c, c2s] = ["s2c", "c2s"].map(|way| number(&expected(name)["seeds"][way]) as u32);
        arwic_capture::Seeds { s2c, c2s }
    });
    visit(&*shared_bytes(&format!("captures/{name}.pcap")), seeds, each).unwrap()
}

fn line(message: &Message<'_>) -> Value {
    let (mut printer, mut line) = (Printer::new(Format::Json), Vec::new());
    printer.push(message);
    printer.flush(&mut line).unwrap();
    serde_json::from_slice(&line).unwrap()
}

/// Our value of what the expected files call `name`. None for a word that we compute and do not keep.
fn field(message: &Message<'_>, name: &str) -> Option<Value> {
    let fields = &line(message)["fields"];
    let own = match name {
        "flags" | "command_count" => return None,
        // These print as names, so the number is taken from the message as it is written again.
        "error" | "kind" | "chat_type" => {
            return Some(u32::from_le_bytes(*encoded(message).last_chunk()?).into());
        }
        "hold_key" => {
            let key = &fields["motion"]["hold_key"];
            return Some(json!(["INVALID", "NONE", "RUN"].iter().position(|name| key == name)));
        }
        "contact" => {
            return Some(json!(
                u8::from(fields["on_ground"] == true) + 2 * u8::from(fields["standing_jump"] == true)
            ));
        }
        "sequences" => return Some(fields[name].as_object()?.values().cloned().collect()),
        "guid" => "id",
        "sender_guid" => "sender_id",
        "action_sequence" | "event_sequence" => "sequence",
        "style" => "stance",
        name => name.trim_end_matches("_command"),
    };
    let places = [fields, &fields["motion"], &fields["physics"], &fields["weenie"]];
    Some(places.into_iter().find_map(|place| place.get(own)).cloned().unwrap_or_default())
}

fn encoded(message: &Message<'_>) -> Vec<u8> {
    match message.decode() {
        (Some(Decoded::Client(message)), None) => message.to_bytes(),
        (Some(Decoded::Server(message)), None) => message.to_bytes(),
        (_, error) => panic!("{}: {error:?}", message.opcode()),
    }
}

fn agrees(ours: &Value, theirs: &Value) -> bool {
    match theirs {
        Value::Number(number) if number.is_f64() => {
            ours.as_f64().map(|n| n as f32) == number.as_f64().map(|n| n as f32)
        }
        Value::Array(items) => ours
            .as_array()
            .is_some_and(|own| own.len() == items.len() && own.iter().zip(items).all(|(a, b)| agrees(a, b))),
        Value::Object(members) => members.iter().all(|(name, value)| match &**name {
            "guid" => agrees(&ours["id"], value),
            "rotation_wxyz" => agrees(&ours["rotation"], value),
            "delete_seconds" => agrees(&ours["seconds_deleted"], value),
            "kind" => ours["kind"] == json!(arwic_protocol::ContentKind(number(value) as u32)),
            name => agrees(&ours[name], value),
        }),
        _ => ours == theirs,
    }
}

fn has_values(message: &Message<'_>, spot: &Value) -> bool {
    let mut values = spot["fields"].as_object().into_iter().flatten();
    spot["opcode"] == message.opcode().to_string()
        && values.all(|(name, value)| field(message, name).is_none_or(|ours| agrees(&ours, value)))
}

#[test]
#[ignore = "needs ../shared"]
fn every_capture_gives_its_counts_and_encodes_back_to_its_bytes() {
    for name in CAPTURES {
        let (expected, mut summary, mut streams) = (expected(name), Summary::default(), [vec![], vec![]]);
        let traffic = each_message(name, |message| {
            summary.add(message);
            streams[message.direction as usize].push((message.sequence, encoded(message)));
        });
        let summary = summary.to_json(&traffic);
        for key in ["datagrams", "messages", "by_opcode", "checksums"] {
            assert_eq!(summary[key], expected[key], "{name}");
        }
        assert_eq!(summary["undecoded"], 0, "{name}");
        for (way, mut stream) in ["c2s", "s2c"].into_iter().zip(streams) {
            stream.sort();
            let joined = Vec::from_iter(stream.into_iter().flat_map(|(_, bytes)| bytes));
            assert_eq!(hex::encode(Sha256::digest(joined)), expected["stream_sha256"][way], "{name} {way}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_spot_value_is_found_in_its_datagram() {
    for name in CAPTURES {
        let mut spots = expected(name)["spots"].as_array().unwrap().clone();
        assert!(!spots.is_empty());
        each_message(name, |message| {
            spots.retain(|spot| spot["datagram"] != message.frame || !has_values(message, spot))
        });
        assert_eq!(json!(spots), json!([]), "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_dump_has_its_values() {
    for dump in shared_json("captures/messages.json")["messages"].as_array().unwrap() {
        let message = Message {
            time: Default::default(),
            frame: 1,
            connection: 1,
            client: ([0; 4], 0).into(),
            direction: if dump["dir"] == "c2s" { Direction::ToServer } else { Direction::ToClient },
            sequence: 1,
            queue: 9,
            parts: 1,
            bytes: &hex_bytes(&dump["hex"]),
        };
        assert!(has_values(&message, dump), "{} is not {}", line(&message), dump["fields"]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_player_description_has_its_values() {
    let mut player = Value::Null;
    each_message("enter-world", |message| {
        if message.name() == Some("PlayerDescription") {
            player = line(message)["fields"].take();
        }
    });
    let count = |table: &str| player[table].as_object().unwrap().len();
    let mut run = player["skills"]["RUN"].clone();
    run["training"] = json!(
        arwic_protocol::Training::ALL.iter().find(|own| json!(own) == run["training"]).map(|own| own.0)
    );
    let ours = json!({
        "capture": "enter-world.pcap", "name": player["strings"]["NAME"], "level": player["ints"]["LEVEL"],
        "burden": player["ints"]["ENCUMBRANCE_VAL"], "int_properties": count("ints"), "attributes": player["attributes"],
        "skills": count("skills"), "run_skill": run, "spells": count("spells"),
    });
    assert!(agrees(&ours, &shared_json("captures/player-description.json")), "{ours}");
}
