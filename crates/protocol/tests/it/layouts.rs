//! Every message that ACE sends or handles, built field by field from `layouts.txt` with none of our codec.

use arwic_protocol::{ClientMessage, Direction, Opcode, ServerMessage, Wire};
use proptest::prelude::*;
use std::collections::BTreeSet;

/// The messages, actions and events in ACE's source, the two envelopes apart.
const ACE_KINDS: usize = 316;

fn samples() -> Vec<(Direction, Vec<u8>)> {
    let direction =
        |kind: &str| if matches!(kind, "s2c" | "event") { Direction::ToClient } else { Direction::ToServer };
    let all = arwic_testkit::shaped(include_str!("layouts.txt"));
    all.into_iter().map(|shaped| (direction(&shaped.kind), shaped.bytes)).collect()
}

/// The message's bytes when it is written again, and its JSON.
fn rewritten(direction: Direction, bytes: &[u8]) -> arwic_wire::Result<(Vec<u8>, String)> {
    fn both(message: impl Wire + serde::Serialize) -> (Vec<u8>, String) {
        (message.to_bytes(), serde_json::to_string(&message).unwrap())
    }
    match direction {
        Direction::ToClient => ServerMessage::from_bytes(bytes).map(both),
        Direction::ToServer => ClientMessage::from_bytes(bytes).map(both),
    }
}

#[test]
fn every_layout_of_ace_decodes_to_its_last_byte_and_encodes_back() {
    let (mut kinds, mut faults) = (BTreeSet::new(), Vec::new());
    for (direction, bytes) in samples() {
        let opcode = Opcode::peek(&bytes).unwrap();
        kinds.insert((direction, opcode));
        match rewritten(direction, &bytes) {
            Err(error) => faults.push(format!("{direction:?} {opcode}: {error}")),
            Ok((again, _)) if again != bytes => faults.push(format!("{direction:?} {opcode} changes")),
            Ok((_, json)) => {
                // Parsing keeps only one of two members with the same name.
                let parsed: serde_json::Value = serde_json::from_str(&json).unwrap();
                assert_eq!(parsed.to_string().matches("\":").count(), json.matches("\":").count(), "{json}");
            }
        }
    }
    assert_eq!(faults, [""; 0]);
    assert_eq!(kinds.len(), ACE_KINDS);
}

proptest! {
    #![proptest_config(arwic_testkit::seeded(5000))]

    #[test]
    fn a_damaged_message_is_refused_or_settles_when_written_again(
        sample in proptest::sample::select(samples()),
        changes in proptest::collection::vec(any::<(prop::sample::Index, u8)>(), 0..4),
        cut in proptest::option::weighted(0.2, any::<prop::sample::Index>()),
    ) {
        let (direction, mut bytes) = sample;
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(cut.map_or(bytes.len(), |cut| cut.index(bytes.len())));
        match rewritten(direction, &bytes) {
            Ok((once, _)) => prop_assert_eq!(&rewritten(direction, &once).unwrap().0, &once),
            Err(error) => prop_assert!(error.offset() <= bytes.len()),
        }
    }
}
