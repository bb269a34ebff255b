//! ACE's scenes of secure trade, from both sides. The client keeps the state that ACE does not send.

use super::scene::{Scene, has_shown};
use crate::stage::*;
use arwic_client::{Event, Item, Session, TradeReport};
use arwic_wire::ObjectId;

const OTHERS: &str = "SetCharacterOption ChangeCombatMode";

/// Such as `*Hand Axe | Pyreal 500`: the player's side and then the partner's, with a star for an acceptance.
fn summary(trade: &TradeReport) -> String {
    let side = |items: &[Item], has_accepted: bool| {
        let entry = |item: &Item| {
            let name = item.name.as_deref().unwrap();
            item.stack.map_or(name.into(), |size| format!("{name} {size}"))
        };
        format!(
            "{}{}",
            if has_accepted { "*" } else { "" },
            Vec::from_iter(items.iter().map(entry)).join(", ")
        )
    };
    format!("{} | {}", side(&trade.mine, trade.accepted), side(&trade.theirs, trade.partner_accepted))
}

/// Each event of a trade, all of which must name that partner.
fn history(stage: &Stage, partner: u32) -> Vec<String> {
    let entry = |event: &Event| {
        let (what, trade) = match event {
            Event::TradeOpened(trade) => ("opened ", trade),
            Event::TradeChanged(trade) => ("", trade),
            Event::TradeCompleted(trade) => ("completed ", trade),
            Event::TradeClosed(trade) => ("closed ", trade),
            _ => return None,
        };
        assert_eq!(trade.partner, ObjectId(partner));
        Some(format!("{what}{}", summary(trade)).split_whitespace().collect::<Vec<_>>().join(" "))
    };
    stage.events.iter().filter_map(entry).collect()
}

fn carried<const N: usize>(session: &Session, ids: [u32; N]) -> [bool; N] {
    ids.map(|id| session.carries(ObjectId(0x8000_0000 | id)))
}

#[test]
#[ignore = "needs the shared recordings"]
fn trade_as_the_opener() {
    // Whether the breastplate is known, each time that it leaves the partner's side: by a reset, and then by a trade.
    let (breastplate, mut was_offered, mut is_known) = (ObjectId(0x8000_00DF), false, Vec::new());
    let watch = |_, session: &Session| {
        let is_offered =
            session.trade().is_some_and(|trade| trade.theirs.iter().any(|it| it.id == breastplate));
        if std::mem::replace(&mut was_offered, is_offered) && !is_offered {
            is_known.push(session.objects().get(breastplate).is_some());
        }
    };
    let stage = Scene::new("trade-a").without(OTHERS).watched_by(watch).play(
        "/trade_with Lorric | /offer 0x8000008C | /offer 0x80000090 | /offer 0x80000093 => attuned |
         /drop 0x80000090 => in a trade | /accept_trade | /decline_trade | /accept_trade | /accept_trade |
         /offer 0x80000095 | /drag 0x80000095 Lorric | /accept_trade | /trade_with Lorric => already |
         /close_trade !> No trade | /reset_trade !> No trade | /accept_trade !> No trade | /decline_trade !> No trade |
         /trade_with Lorric => takes no trade | /trade_with Lorric | /trade_with Lorric => combat | /accept_trade |
         /close_trade | /trade_with Lorric => too far | /trade_with Lorric | /close_trade !> No trade |
         /trade_with Lorric | /close_trade",
    );
    let expected = "opened |
        Hand Axe |
        Hand Axe, Apple 5 |
        Hand Axe, Apple 5 | Pyreal 500
        *Hand Axe, Apple 5 | Pyreal 500
        Hand Axe, Apple 5 | Pyreal 500
        *Hand Axe, Apple 5 | Pyreal 500
        Hand Axe, Apple 5 | Pyreal 500, Ring
        Hand Axe, Apple 5 | *Pyreal 500, Ring
        *Hand Axe, Apple 5 | *Pyreal 500, Ring
        completed *Hand Axe, Apple 5 | *Pyreal 500, Ring
        |
        Pack |
        Pack | Leather Breastplate
        |
        Pack |
        Pack | Leather Breastplate
        *Pack | Leather Breastplate
        *Pack | *Leather Breastplate
        completed *Pack | *Leather Breastplate
        |
        closed |
        opened |
        closed |
        opened |
        | Orb
        * | Orb
        * | *Orb
        completed * | *Orb
        |
        closed |
        opened |
        closed |
        opened |
        closed |";
    assert_eq!(history(&stage, 0x5000_0007), Vec::from_iter(expected.lines().map(str::trim)));
    assert_eq!(is_known, [false, true], "ACE never deletes what the partner offered before a reset");
    assert_eq!(carried(&stage.session, [0xDD, 0xDE, 0xDF, 0x160, 0x93]), [true; 5]);
    assert!([0x8C, 0x90, 0x95, 0x98].iter().all(|id| !stage.has(ObjectId(0x8000_0000 | id))));
    assert!(stage.session.player().coins() == 500 && has_shown(&stage, "The trade is done."));
}

#[test]
#[ignore = "needs the shared recordings"]
fn trade_as_the_one_invited() {
    let stage = Scene::new("trade-b").without(OTHERS).play(
        "/offer Pyreal | /appraise Hand Axe | /offer 0x800000DE | /accept_trade | /offer 0x800000DF | /reset_trade |
         /drag 0x800000DF trade | /accept_trade | /close_trade | /close_trade !> No trade | /trade_with Isen |
         /offer 0x80000160 | /accept_trade",
    );
    let completed = history(&stage, 0x5000_0005).into_iter().filter(|entry| entry.starts_with("completed"));
    assert_eq!(
        Vec::from_iter(completed),
        [
            "completed *Pyreal 500, Ring | *Hand Axe, Apple 5",
            "completed *Leather Breastplate | *Pack",
            "completed *Orb | *"
        ]
    );
    assert_eq!(carried(&stage.session, [0x8C, 0x90, 0x95, 0x98]), [true; 4]);
    assert_eq!(carried(&stage.session, [0xDD, 0xDE, 0xDF, 0x160]), [false; 4]);
    assert_eq!(stage.session.trade(), None);
}

#[test]
#[ignore = "needs the shared recordings"]
fn trade_no_room() {
    let a = Scene::new("trade-no-room-a")
        .play("/trade_with Maren | /offer 0x8000005A | /accept_trade | /accept_trade | /close_trade");
    let b = Scene::new("trade-no-room-b").play("/offer 0x8000005B | /accept_trade | /accept_trade");
    let (history_a, history_b) = (history(&a, 0x5000_0004), history(&b, 0x5000_0003));
    assert_eq!(
        history_a[4..],
        ["*Platemail Breastplate | *Orb", "|", "* |", "* | *", "completed * | *", "|", "closed |"]
    );
    assert_eq!(
        history_b[4..],
        ["*Orb | *Platemail Breastplate", "|", "| *", "* | *", "completed * | *", "|", "closed |"]
    );
    assert!(has_shown(&a, "Your trading partner is too encumbered to complete the trade!"));
    assert!(has_shown(&b, "You are too encumbered to complete the trade!"));
    assert!(carried(&a.session, [0x5A]) == [true] && !a.has(ObjectId(0x8000_005B)));
    assert!(carried(&b.session, [0x5B]) == [true] && !b.has(ObjectId(0x8000_005A)));
}
