//! Printing, counting and choosing messages.

use crate::support::*;
use arwic_capture::{Filter, Format, Printer, Summary};
use arwic_protocol::{ClientMessage, Direction, GameAction, Wire};
use arwic_wire::ObjectId;
use serde_json::{Value, json};

const CHEST: ObjectId = ObjectId(0x7A9B_4013);

fn action(action: GameAction) -> Vec<u8> {
    ClientMessage::Action { sequence: 7, action }.to_bytes()
}

/// Four good messages, then one that is cut, one that is too long and one that is unknown.
fn session() -> Vec<u8> {
    let mut pair = Pair::usual();
    let opening = action(GameAction::Use { object: CHEST });
    let sent = [
        (Direction::ToServer, opening.clone()),
        (Direction::ToServer, action(GameAction::CastUntargetedSpell { spell: CHEST.0 })),
        (Direction::ToClient, notice("a \"b\", \u{1B}[2J\u{81}\u{7F}")),
        (Direction::ToClient, 0xF7DF_u32.to_bytes()),
        (Direction::ToServer, opening[..14].into()),
        (Direction::ToServer, [&opening[..], &[1, 2]].concat()),
        (Direction::ToClient, 0xBEEF_u32.to_bytes()),
    ];
    pcap(&Vec::from_iter(sent.iter().flat_map(|(direction, bytes)| pair.send(*direction, bytes))))
}

fn lines(format: Format) -> Vec<String> {
    let (mut printer, mut out) = (Printer::new(format), Vec::new());
    visit(&*session(), None, |message| printer.push(message)).unwrap();
    printer.flush(&mut out).unwrap();
    let text = String::from_utf8(out).unwrap();
    assert!(!text.contains(|character: char| character.is_control() && character != '\n'));
    text.lines().map(String::from).collect()
}

#[test]
fn json_lines_have_fields_or_the_offset_of_the_fault() {
    let lines =
        Vec::from_iter(lines(Format::Json).iter().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let first = json!({
        "time": 0.0, "frame": 1, "connection": 1, "client": "10.0.0.2:50000", "dir": "c2s",
        "opcode": "0xF7B1/0x0036", "name": "Use", "fields": {"sequence": 7, "object": "0x7A9B4013"},
    });
    assert_eq!(lines[0], first);
    assert_eq!(lines[2]["fields"]["text"], "a \"b\", \u{1B}[2J\u{81}\u{7F}");
    assert_eq!(lines[3]["fields"], json!({}));
    let faults =
        lines[4..].iter().map(|line| json!([line["name"], line["offset"], line["fields"]["object"]]));
    let expected = [json!(["Use", 12, null]), json!(["Use", 16, "0x7A9B4013"]), json!(["Unknown", 0, null])];
    assert_eq!(Vec::from_iter(faults), expected);
}

#[test]
fn text_lines_mark_where_a_message_failed() {
    let lines = lines(Format::Text);
    assert_eq!(lines[0], "    0.000 #1 c2s 0xF7B1/0x0036 Use sequence=7 object=0x7A9B4013");
    assert!(lines[4].ends_with("2 bytes early at offset 12: b1f700000700000036000000|1340"), "{}", lines[4]);
}

#[test]
fn the_summary_counts_unknown_failed_and_overlong_messages_as_undecoded() {
    let mut summary = Summary::default();
    let traffic = visit(&*session(), None, |message| summary.add(message)).unwrap();
    let summary = summary.to_json(&traffic);
    assert_eq!(summary["undecoded"], 3);
    assert_eq!(summary["by_opcode"]["c2s"], json!({"0xF7B1/0x0036": 3, "0xF7B1/0x0048": 1}));
}

#[test]
fn filters_choose_by_opcode_name_direction_and_object() {
    let opcodes = |text: &str| vec![text.parse().unwrap()];
    let all = Filter::default;
    for (filter, frames) in [
        (Filter { opcodes: opcodes("f7b1"), ..all() }, &[1, 2, 5, 6][..]),
        (Filter { opcodes: opcodes("0xF7B1/0x0048"), ..all() }, &[2]),
        (Filter { opcodes: opcodes("36"), undecoded: true, ..all() }, &[5, 6]),
        (Filter { names: vec!["CHAT".into(), "unknown".into()], ..all() }, &[3, 7]),
        (Filter { direction: Some(Direction::ToClient), ..all() }, &[3, 4, 7]),
        (Filter { objects: vec![CHEST], ..all() }, &[1, 6]),
        (Filter { connection: Some(2), ..all() }, &[]),
    ] {
        let mut chosen = Vec::new();
        visit(&*session(), None, |message| chosen.extend(filter.accepts(message).then_some(message.frame)))
            .unwrap();
        assert_eq!(chosen, frames, "{filter:?}");
    }
}
