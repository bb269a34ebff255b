//! Whatever a server says and a user types, the client keeps going and ends each command once.

use crate::stage::*;
use arwic_client::{MAX_OBJECTS, Verb};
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

#[test]
fn a_server_cannot_make_the_table_or_a_container_grow_without_end() {
    let mut stage = Stage::looting();
    let ids = Vec::from_iter((0x9000_0000..).map(ObjectId).take(MAX_OBJECTS));
    stage.contents(CHEST, &ids);
    assert_eq!(stage.session.external().unwrap().items, ids[..1024]);
    for id in ids {
        let object = standing(id, "Rat", arwic_protocol::ObjectFlags::empty(), at(1.0, 1.0));
        stage.session.receive_message(stage.session.now(), &ServerMessage::CreateObject(object.into()));
    }
    assert_eq!(stage.session.objects().len(), MAX_OBJECTS);
}
