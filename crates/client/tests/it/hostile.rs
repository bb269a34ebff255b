//! Whatever a server says and a user types, the client keeps going and ends each command once.

use crate::stage::*;
use arwic_client::Verb;
use arwic_protocol::{EquipMask, GameEvent, ServerMessage, WeenieError};
use arwic_wire::ObjectId;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const IDS: &[ObjectId] = &[ObjectId(0), ME, CHEST, CORPSE, COINS, SWORD, NESTED, GEM, BAG, APPLES];
const WORDS: &[&str] =
    &["", "Chest", "Pack", "Bag", "Coin", "me", "0", "7", "-1", "1e39", "nan", "\"", ",", "é", "on"];

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn containers_that_hold_each_other_and_nonsense_lines_do_no_harm(
        steps in prop::collection::vec((0..14, select(IDS), select(IDS), 0..Verb::ALL.len(), [select(WORDS), select(WORDS), select(WORDS)]), 80),
    ) {
        let (mut stage, mut commands) = (Stage::looting(), Vec::new());
        for (kind, one, other, verb, words) in steps {
            match kind {
                0 => stage.contents(one, &[other, one, other]),
                1 => stage.contained(one, other, u32::MAX),
                2 => stage.create(item(one, "Pack", other)),
                3 => stage.closed(one),
                4 => stage.hear(ServerMessage::DeleteObject { id: one, instance_sequence: 0 }),
                5 => stage.event(GameEvent::WieldItem { item: one, location: EquipMask::all() }),
                6 => stage.event(GameEvent::InventoryFailed { item: one, error: WeenieError(other.0) }),
                7 => stage.use_done(WeenieError(one.0 & 1)),
                8 => stage.wait(0.3),
                _ => {
                    let line = format!("{} {}", Verb::ALL[verb].name, words[..verb % 4].join(" "));
                    commands.extend(stage.session.parse(&line).map(|command| stage.command(command)));
                }
            }
            prop_assert!(IDS.iter().all(|id| !stage.session.objects().is_within(*id, *id)));
            prop_assert!(stage.session.inventory().count() < IDS.len());
        }
        stage.wait(120.0);
        prop_assert!(commands.into_iter().all(|id| stage.outcome(id).is_some()));
    }
}
