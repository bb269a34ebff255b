//! Trades that ACE would let go wrong: changes that cross an acceptance, and offers that are no longer what they were.

use crate::stage::*;
use arwic_protocol::{GameAction, GameEvent, ObjectFlags};
use arwic_wire::ObjectId;

const BOB: ObjectId = ObjectId(0x5000_000B);

fn offer_of_bob(stage: &mut Stage, id: ObjectId, name: &str) {
    stage.create(item(id, name, BOB));
    stage.event(GameEvent::AddToTrade { item: id, side: 2, slot: 0 });
}

/// Bob has opened a trade and offers 50 coins, and the player has offered its apples.
fn trading() -> Stage {
    let mut stage = Stage::by_the_chest();
    stage.create(standing(BOB, "Bob", ObjectFlags::PLAYER, at(10.0, 11.0)));
    stage.event(GameEvent::RegisterTrade { initiator: BOB, partner: BOB, stamp: 0.0 });
    offer_of_bob(&mut stage, COINS, "Coin");
    stage.give("offer Apple");
    stage.event(GameEvent::AddToTrade { item: APPLES, side: 1, slot: 0 });
    stage.forget()
}

#[test]
fn what_ace_would_pass_over_in_silence_is_refused_and_not_sent() {
    let cases = [
        ("trade me", "yourself"),
        ("trade Chest", "not a player"),
        ("offer Apple", "on offer already"),
        ("offer Coin", "carry"),
        ("accept_trade 999", "has changed"),
        ("sort", "Finish the trade first"),
    ];
    for (line, words) in cases {
        let mut stage = trading();
        let id = stage.give(line);
        assert!(stage.reason(id).contains(words), "{line}: {}", stage.reason(id));
        assert_eq!(stage.sent(), []);
    }
}

#[test]
fn a_trade_that_opened_on_one_side_alone_says_so() {
    for line in ["offer Apple", "reset_trade"] {
        let mut stage = Stage::by_the_chest();
        stage.create(standing(BOB, "Bob", ObjectFlags::PLAYER, at(10.0, 11.0)));
        stage.event(GameEvent::RegisterTrade { initiator: ME, partner: BOB, stamp: 0.0 });
        let id = stage.give(line);
        stage.wait(4.0);
        assert!(stage.reason(id).contains("did not open for your partner"), "{line}");
    }
}

#[test]
fn an_acceptance_that_crossed_a_change_is_taken_back() {
    let mut stage = trading();
    let id = stage.give("accept_trade");
    assert!(matches!(stage.sent()[..], [GameAction::AcceptTrade(_)]));
    stage.event(GameEvent::ResetTrade { by: BOB });
    stage.event(GameEvent::AcceptTrade { by: ME });
    stage.wait(0.5);
    assert_eq!(stage.sent(), [GameAction::DeclineTrade]);
    assert!(stage.reason(id).contains("has changed") && !stage.session.trade().unwrap().accepted);
}

#[test]
fn a_stack_that_changes_while_on_offer_clears_the_trade() {
    for (id, name, owner) in [(COINS, "Coin", BOB), (APPLES, "Apple", ME)] {
        let mut stage = trading();
        let mut stack = item(id, name, owner);
        stack.weenie.stack_size = Some(1);
        stage.create(stack);
        assert_eq!(stage.sent(), [GameAction::ResetTrade], "{name}");
        let accept = stage.give("accept_trade");
        assert!(stage.reason(accept).contains("has changed"));
    }
}

#[test]
fn a_trade_with_too_many_offers_is_cleared() {
    let mut stage = trading();
    for number in 0..512 {
        offer_of_bob(&mut stage, ObjectId(0x8001_0000 + number), "Pebble");
    }
    assert_eq!(
        (stage.session.trade().unwrap().theirs.len(), stage.sent()),
        (512, vec![GameAction::ResetTrade])
    );
}

#[test]
fn a_close_that_ace_never_answers_ends_by_itself() {
    let mut stage = trading();
    let id = stage.give("close_trade");
    stage.wait(3.5);
    assert_eq!((stage.outcome(id), stage.session.trade()), (Some(Ok(())), None));
    assert!(!stage.has(COINS) && !stage.session.is_on_offer(APPLES));
}
