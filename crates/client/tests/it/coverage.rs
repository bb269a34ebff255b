//! Every action and event of ACE's is used by the client, or stands in the manual with the reason why it is not.

use crate::stage::*;
use arwic_protocol::{Direction, Opcode};
use arwic_testkit::{repository, shaped, sources_in};
use std::collections::BTreeSet;

type Names = BTreeSet<String>;

/// The cells after the first, of each row of the manual's tables whose first cell is `label`.
pub(crate) fn rows(label: &str) -> Vec<Vec<String>> {
    let manual = std::fs::read_to_string(repository().join("docs/retail.md")).unwrap();
    let start = format!("| {label} | ");
    let rows = manual.lines().filter_map(|line| line.strip_prefix(&start)?.strip_suffix(" |"));
    rows.map(|row| row.split(" | ").map(str::to_owned).collect()).collect()
}

/// The names in the rows with this label, each of which must give a reason.
fn listed(label: &str) -> Names {
    let rows = rows(label);
    assert!(
        rows.iter().all(|row| row.len() == 2 && !row[1].trim().is_empty()),
        "a reason is missing: {rows:?}"
    );
    rows.iter().flat_map(|row| row[0].split('`').skip(1).step_by(2)).map(str::to_owned).collect()
}

/// Holds the manual's lists and counts for `kind`, "Actions" or "Events", to what the client uses.
fn check(kind: &str, direction: Direction, used: &Names) {
    let known = Opcode::all(direction).filter(|opcode| opcode.inner.is_some());
    let known = Names::from_iter(known.map(|opcode| opcode.name(direction).unwrap().to_owned()));
    let not_aces = listed(&format!("{kind} that ACE lacks"));
    assert_eq!(&not_aces - &known, Names::new(), "the protocol has no such messages");
    let aces = &known - &not_aces;
    assert_eq!(
        &aces - used,
        listed(kind),
        "left: the {kind} that are not used; right: those listed in docs/retail.md"
    );
    let counts = [aces.len(), (&aces & used).len()].map(|count| count.to_string());
    assert_eq!(rows(&format!("Game {}", kind.to_lowercase())), [counts]);
}

/// The bot's tests show that each action which the client's source names is sent by some command, and has its effect.
#[test]
fn every_action_of_aces_is_sent_or_listed_with_the_reason() {
    let source = sources_in("crates/client/src");
    let mentions = source.split("GameAction::").skip(1);
    let used = mentions.map(|rest| rest.chars().take_while(char::is_ascii_alphanumeric).collect());
    check("Actions", Direction::ToServer, &used.collect());
}

#[test]
fn every_event_of_aces_is_used_or_listed_with_the_reason() {
    let layouts = std::fs::read_to_string(repository().join("crates/protocol/tests/it/layouts.txt")).unwrap();
    let mut used = Names::new();
    for event in shaped(&layouts).into_iter().filter(|sample| sample.kind == "event") {
        let mut stage = Stage::entered(ME, at(10.0, 10.0));
        stage.hear_bytes(&event.bytes);
        assert_eq!(stage.session.message_counts().undecoded, 0);
        if stage.session.ignored_messages().is_empty() {
            used.insert(Opcode::peek(&event.bytes).unwrap().name(Direction::ToClient).unwrap().to_owned());
        }
    }
    check("Events", Direction::ToClient, &used);
}
