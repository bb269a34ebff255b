//! Any two commands in a row work with no `wait` between them, on a server with ACE's manners.

use crate::ace::Ace;
use crate::world::server;
use std::time::Duration;

const OBJECTS: &str = "pack_chest 14 10\ndoor 6 10\nvendor 12 6\nlifestone 8 7\nnpc 13 13\nportal 10 14 to=10,10\n\
                       rabbit 30 30 name=Flopsy\nrabbit 34 30 name=Mopsy";

fn carried(ace: &Ace, name: &str) -> u32 {
    ace.session.inventory().filter(|item| item.name() == name).map(|item| item.stack().unwrap_or(1)).sum()
}

fn stacks(ace: &Ace, name: &str) -> u32 {
    ace.session.inventory().filter(|item| item.name() == name).count() as u32
}

fn wields(ace: &Ace, name: &str) -> bool {
    ace.session.equipment().any(|item| item.name() == name)
}

fn either(is_first: bool, first: &'static str, second: &'static str) -> &'static str {
    if is_first { first } else { second }
}

/// A line that can be given whatever came before it, and a figure that it must change, if there is one.
type Row = (fn(&Ace) -> &'static str, Option<fn(&Ace) -> u32>);

const TABLE: [Row; 17] = [
    (|ace| either(carried(ace, "Bow") > 0, "drop Bow", "take Bow"), Some(|ace| carried(ace, "Bow"))),
    (
        |ace| either(wields(ace, "Sword"), "unwield Sword", "wield Sword"),
        Some(|ace| wields(ace, "Sword").into()),
    ),
    (
        |ace| either(stacks(ace, "Arrow") > 1, "merge Arrow", "split Arrow 5"),
        Some(|ace| stacks(ace, "Arrow")),
    ),
    (|_| "combat", Some(|ace| ace.session.player().combat_mode().0)),
    (|_| "use Apple", Some(|ace| carried(ace, "Apple"))),
    (|_| "use Traveller's Chest", Some(|ace| ace.session.external().is_some().into())),
    (|_| "use Door", Some(|ace| ace.is_open("Door").into())),
    (|_| "use Trader", None),
    (|ace| either(ace.session.vendor().is_some(), "buy Apple", "use Trader"), None),
    (
        |ace| {
            either(
                wields(ace, "Wand") && ace.session.vitals().mana.current > 20,
                "cast Strength Self",
                "wield Wand",
            )
        },
        None,
    ),
    (|_| "use Collector", None),
    (|_| "use Lifestone", None),
    (|_| "use Portal", None),
    (|_| "recall", None),
    (|_| "jump 0.2", None),
    (|_| "goto 10 9", None),
    (|_| "appraise Trader", None),
];

/// Runs of lines in which each needs what came before it.
const DEPENDENT: &[&str] = &[
    "use Traveller's Chest; put Coin 5; take Coin; take Shield; drop Shield; take Shield; close",
    "drop Arrow 5; take Arrow; split Arrow 5; merge Arrow; use Traveller's Chest; combat; take Emerald; use Apple; put Emerald",
    "use Trader; buy Apple; use Apple; buy Apple; sell Apple 1; use Apple; sell Shield",
    "use Collector; give Apple Collector 1; wield Wand; jump 0.2; cast Strength Self",
    "combat peace; goto 27 30; wield Sword; use Apple; attack Flopsy; cancel_attack; wield Wand; cast Strength Self",
    "use Apple; cast Heal Self; wield Bow; wield Arrow; attack Mopsy; combat peace; log_off; enter Ann; use Apple",
];

fn with_apples(delay: Duration) -> Ace {
    let mut ace = Ace::new(server(OBJECTS), delay);
    for line in ["use Traveller's Chest", "take Apple", "take Coin", "close", "use Lifestone"] {
        ace.run(line).unwrap();
    }
    ace
}

fn every_pair_works(delay: Duration) {
    let mut ace = with_apples(delay);
    for first in TABLE {
        for second in TABLE {
            let mut lines = Vec::new();
            for (line, figure) in [first, second] {
                let before = figure.map(|figure| figure(&ace));
                lines.push(line(&ace));
                assert_eq!(ace.run(line(&ace)), Ok(()), "{lines:?}");
                assert!(figure.is_none_or(|figure| Some(figure(&ace)) != before), "{lines:?} had no effect");
            }
        }
    }
    assert!(ace.turned_down > 20, "only {} requests came too soon", ace.turned_down);

    let mut ace = with_apples(delay);
    for line in DEPENDENT.iter().flat_map(|lines| lines.split("; ")) {
        assert_eq!(ace.run(line), Ok(()), "{line}");
    }
}

#[test]
fn every_pair_works_with_no_delay() {
    every_pair_works(Duration::ZERO);
}

#[test]
fn every_pair_works_with_a_delay() {
    every_pair_works(Duration::from_millis(150));
}
