//! Buying a house, paying for it and asking about it, against ACE's answers. Portal storms are here too.

use crate::stage::*;
use arwic_client::Event;
use arwic_protocol::{
    GameAction, GameEvent, HouseData, HousePayment, HouseProfile, HouseType, ItemType, ObjectFlags,
    PropertyInstanceId, ServerMessage, WeenieError,
};
use arwic_wire::{CellId, ObjectId};

const CRYSTAL: ObjectId = ObjectId(0x7A9B_4031);
const NOTE: ObjectId = ObjectId(0x8000_0020);
const NOBODY: ObjectId = ObjectId(0);

fn pyreals(amount: i32, paid: i32) -> Vec<HousePayment> {
    vec![HousePayment {
        amount,
        paid,
        weenie_class: 273,
        name: "Pyreal".into(),
        plural_name: "Pyreals".into(),
    }]
}

fn profile(owner: ObjectId, price: i32, paid: i32) -> GameEvent {
    let (price, rent) = (pyreals(price, 0), pyreals(80, paid));
    let house = HouseProfile { owner, kind: HouseType::COTTAGE, price, rent, ..HouseProfile::default() };
    GameEvent::HouseProfile { crystal: CRYSTAL, house: house.into() }
}

/// With 50 pyreals in a side pack and a trade note of 100, beside a crystal that has been used.
fn at_the_crystal(profile: GameEvent) -> Stage {
    let mut stage = Stage::by_the_chest();
    stage.create(standing(CRYSTAL, "Cottage", ObjectFlags::STUCK, at(10.0, 12.0)));
    let (mut coins, mut note) = (item(COINS, "Pyreal", BAG), item(NOTE, "Note", ME));
    coins.weenie.weenie_class = 273;
    (note.weenie.item_type, note.weenie.value) = (ItemType::PROMISSORY_NOTE, Some(100));
    stage.create(coins);
    stage.create(note);
    stage.refuses("house buy", "crystal first");
    stage.event(profile);
    stage
}

#[test]
fn a_payment_that_ace_would_pass_over_in_silence_is_refused_first() {
    let mut stage = at_the_crystal(profile(NOBODY, 120, 0));
    stage.refuses("house buy", "short of 70 Pyreals");
    stage.refuses("house buy Note", "short of 20 Pyreals");
    stage.refuses("house buy Note Note", "twice");
    stage.refuses("house buy Note Pyreal Apple", "Apple is no part");
    stage.refuses("house rent", "Nobody owns");
    let key = PropertyInstanceId::HOUSE_OWNER;
    stage.hear(ServerMessage::PublicUpdateInstanceId { sequence: 0, id: CRYSTAL, key, value: ObjectId(7) });
    stage.refuses("house buy Note Pyreal", "changed hands");
    stage.event(profile(ObjectId(7), 120, 80));
    stage.refuses("house buy Note Pyreal", "has an owner");
    stage.refuses("house rent", "No maintenance is owed");
}

#[test]
fn nothing_that_is_on_offer_in_a_trade_pays_for_a_house() {
    let mut stage = at_the_crystal(profile(NOBODY, 50, 0));
    stage.event(GameEvent::RegisterTrade { initiator: ME, partner: ObjectId(0x5000_000B), stamp: 0.0 });
    stage.event(GameEvent::AddToTrade { item: COINS, side: 1, slot: 0 });
    stage.refuses("house buy Pyreal", "on offer");
    stage.refuses("house buy", "short of 50 Pyreals");
    stage.event(profile(ME, 50, 0));
    stage.refuses("house rent", "none of what is owed");
}

#[test]
fn a_name_means_the_crystal_though_its_hidden_house_is_nearer() {
    let mut stage = at_the_crystal(profile(NOBODY, 120, 0));
    stage.create(standing(ObjectId(0x7A9B_4030), "Cottage", ObjectFlags::UI_HIDDEN, at(10.0, 10.5)));
    stage.give("use Cottage");
    assert_eq!(stage.sent(), [use_of(CRYSTAL)]);
}

#[test]
fn a_purchase_ends_when_the_house_is_handed_over_or_with_a_reason() {
    let mut stage = at_the_crystal(profile(NOBODY, 120, 0));
    let id = stage.give("house buy Note, Pyreal");
    assert_eq!(stage.sent(), [GameAction::BuyHouse { crystal: CRYSTAL, payment: vec![NOTE, COINS] }]);
    stage.error(WeenieError::HOUSE_WAIT);
    assert!(stage.reason(id).contains("too soon"));
    let id = stage.give("house buy Note Pyreal");
    stage.wait(5.0);
    assert!(stage.reason(id).contains("did not take the payment"));
    let id = stage.give("house buy Note Pyreal");
    stage.system_chat("Congratulations!  You now own this dwelling.");
    stage.wait(3.0);
    assert_eq!(stage.outcome(id), None);
    stage.event(profile(ME, 120, 0));
    assert_eq!(stage.outcome(id), Some(Ok(())));
}

#[test]
fn rent_is_paid_in_part_and_never_with_a_trade_note_that_was_not_named() {
    let mut stage = at_the_crystal(profile(ME, 120, 0));
    let id = stage.give("house rent");
    assert_eq!(stage.sent(), [GameAction::RentHouse { crystal: CRYSTAL, payment: vec![COINS] }]);
    stage.system_chat("Maintenance partially paid.");
    assert_eq!(stage.outcome(id), Some(Ok(())));
}

#[test]
fn a_trade_note_loses_its_change_after_the_coins_are_spent() {
    for (price, lost) in [(40, 0), (50, 0), (51, 99), (120, 30), (150, 0), (200, 0)] {
        let stage = at_the_crystal(profile(NOBODY, price, 0));
        let dwelling = stage.session.housing().profile.as_ref().unwrap();
        let items = stage.session.house_payment_choices(dwelling);
        assert_eq!(dwelling.price[0].lost_change(&items), lost, "{price}");
    }
}

#[test]
fn houses_for_sale_are_listed_from_the_nearest() {
    let mut stage = Stage::by_the_chest();
    stage.give("house available villa");
    let cells = vec![CellId(0x1010_0001), CellId(0xA9B5_0001)];
    stage.event(GameEvent::AvailableHouses { kind: HouseType::VILLA, cells, total: 2 });
    let said = &stage.session.chat().next_back().unwrap().text;
    assert!(said.starts_with("Villas for sale: 2.\n42.9N, 33.3E\n"), "{said}");
}

#[test]
fn the_rent_of_ones_own_house_falls_due_after_30_days_or_an_apartments_90() {
    let cases = [
        (
            HouseType::VILLA,
            "Your villa is at 42.1N, 33.3E. Maintenance of 50 Pyreals is due by 2001-10-09 01:46 UTC.",
        ),
        (
            HouseType::APARTMENT,
            "Your apartment is in cell 0xA9B40001. Maintenance of 50 Pyreals is due by 2001-12-08 01:46 UTC.",
        ),
    ];
    for (kind, words) in cases {
        let mut stage = Stage::by_the_chest();
        let id = stage.give("house info");
        let (rent, position) = (pyreals(80, 30), at(12.0, 12.0));
        let data = HouseData { kind, rent_time: 1_000_000_000, rent, position, ..HouseData::default() };
        stage.event(GameEvent::HouseData(data.into()));
        assert_eq!(stage.outcome(id), Some(Ok(())));
        assert_eq!(stage.session.chat().next_back().unwrap().text, words);
        stage.event(GameEvent::HouseRentPayment { rent: pyreals(80, 80) });
        assert!(stage.session.housing().describe_house().contains("paid until"));
        stage.event(GameEvent::HouseRentTime { rent_time: u32::MAX });
        assert!(stage.session.housing().describe_house().contains("80 Pyreals is due by 2106"));
        stage.event(GameEvent::HouseStatus { error: WeenieError::BAD_PARAM });
        assert_eq!(stage.events.last(), Some(&Event::House { house: None }));
    }
}

#[test]
fn asking_a_crystal_again_ends_with_its_profile_or_with_the_ping_that_follows() {
    let mut stage = at_the_crystal(profile(NOBODY, 120, 0));
    let id = stage.give("house refresh");
    assert_eq!(stage.sent(), [GameAction::QueryHouseCrystal { crystal: CRYSTAL }, GameAction::PingRequest]);
    stage.event(GameEvent::PingResponse);
    assert!(stage.reason(id).contains("only when its crystal is used"));
    let id = stage.give("house refresh");
    stage.event(profile(ME, 120, 0));
    assert_eq!(stage.outcome(id), Some(Ok(())));

    // The answer to that ping is still on its way, and is not the next command's.
    let id = stage.give("house refresh");
    stage.event(GameEvent::PingResponse);
    stage.event(profile(ME, 120, 0));
    assert_eq!(stage.outcome(id), Some(Ok(())));
    let id = stage.give("ping");
    stage.event(GameEvent::PingResponse);
    assert_eq!(stage.outcome(id), None);
    stage.event(GameEvent::PingResponse);
    assert_eq!(stage.outcome(id), Some(Ok(())));
}

#[test]
fn a_hook_takes_only_what_suits_it() {
    let mut stage = Stage::looting();
    let mut hook = standing(CHEST, "Wall Hook", ObjectFlags::STUCK | ObjectFlags::OPENABLE, at(10.0, 11.0));
    hook.weenie.use_radius = Some(1.0);
    hook.weenie.hook_type = Some(0x2);
    hook.weenie.hook_item_types = Some(ItemType::ARMOR);
    stage.hear(ServerMessage::UpdateObject(hook.into()));
    let mut shield = item(NOTE, "Shield", ME);
    for (places, refusal) in [
        (None, "cannot go on a hook"),
        (Some(0x9), "needs a floor or yard hook"),
        (Some(0x3), "does not take"),
    ] {
        shield.weenie.hook_type = places;
        stage.create(shield.clone());
        stage.refuses("put Shield", refusal);
    }
    shield.weenie.item_type = ItemType::ARMOR;
    stage.create(shield);
    stage.give("put Shield");
    assert!(matches!(
        stage.sent()[..],
        [GameAction::PutItemInContainer { item: NOTE, container: CHEST, .. }]
    ));
}

#[test]
fn another_players_hook_says_why_it_does_not_open() {
    let mut stage = Stage::by_the_chest();
    let id = stage.give("use Chest");
    stage.error(WeenieError::HOOK_NOT_PERMITTED);
    stage.use_done(WeenieError::NONE);
    assert_eq!(stage.reason(id), "That hook is not yours to use.");
}

#[test]
fn each_stage_of_a_portal_storm_is_a_line_and_an_event() {
    let mut stage = Stage::by_the_chest();
    let stages = [
        (GameEvent::PortalStormBrewing { extent: 0.4 }, "brewing"),
        (GameEvent::PortalStormImminent { extent: 0.6 }, "imminent"),
        (GameEvent::PortalStorm, "struck"),
        (GameEvent::PortalStormSubsided, "subsided"),
    ];
    for (event, name) in stages {
        stage.event(event);
        let told = serde_json::to_value(std::mem::take(&mut stage.events)).unwrap();
        assert!(told[0]["text"].as_str().unwrap().contains("portal storm"));
        assert_eq!(told[1], serde_json::json!({ "event": "portal_storm", "stage": name }));
    }
}
