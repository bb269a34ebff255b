//! Take-all, prices, selling part of a stack, and what a log-off forgets.

use crate::stage::*;
use arwic_client::{Choice, Failure, Options, State};
use arwic_protocol::{
    CharacterList, ChatType, GameAction, GameEvent, ItemAmount, ItemType, MotionState, MotionUpdate,
    MovementKind, ObjectFlags, ServerMessage, Vendor, VendorItem, WeenieError,
};
use arwic_wire::{Motion, ObjectId};

const TRADER: ObjectId = ObjectId(0x7A9B_4030);
const PART: ObjectId = ObjectId(0x8000_0200);

fn take(item: ObjectId) -> [GameAction; 1] {
    [GameAction::PutItemInContainer { item, container: ME, placement: 0 }]
}

#[test]
fn take_all_goes_on_past_a_refusal_and_ends_once_with_its_reason() {
    let mut stage = Stage::looting();
    let [all, later] = ["take_all", "drop Apple"].map(|line| stage.give(line));
    assert_eq!(stage.sent(), take(COINS));
    stage.event(GameEvent::InventoryFailed { item: COINS, error: WeenieError::TOO_ENCUMBERED });
    stage.wait(0.1);
    assert_eq!((stage.outcome(all), stage.sent()), (None, take(SWORD).to_vec()));
    stage.contained(SWORD, ME, 0);
    stage.wait(0.1);
    assert_eq!(stage.sent(), take(NESTED));
    stage.contained(NESTED, ME, 0);
    stage.wait(0.1);
    assert_eq!(stage.reason(all), "You are carrying too much.");
    assert_eq!((stage.outcome(later), stage.sent()), (None, vec![GameAction::DropItem { item: APPLES }]));
}

#[test]
fn take_all_stops_when_the_container_closes_or_the_server_is_silent_or_the_connection_ends() {
    let ends: [(Answer, _); 3] = [
        (
            |stage| {
                stage.contained(COINS, ME, 0);
                stage.closed(CHEST);
            },
            Failure::Cancelled,
        ),
        (|_| {}, Failure::TimedOut),
        (|stage| stage.session.close(), Failure::Cancelled),
    ];
    for (end, failure) in ends {
        let mut stage = Stage::looting();
        let id = stage.give("take_all");
        end(&mut stage);
        stage.wait(11.0);
        assert_eq!((stage.outcome(id), stage.sent()), (Some(Err(failure)), take(COINS).to_vec()));
    }
    let mut stage = Stage::by_the_chest();
    let id = stage.give("take_all");
    assert_eq!(stage.reason(id), "No chest or corpse is open.");
}

/// A shop whose wares have these values, stack sizes and largest stacks, at a rate of 1.35.
fn shopping(wares: &[(i32, Option<u16>, Option<u16>)]) -> Stage {
    let mut stage = Stage::by_the_chest();
    stage.create(standing(TRADER, "Trader", ObjectFlags::VENDOR, at(11.0, 11.0)));
    let mut apples = item(APPLES, "Apple", ME);
    apples.weenie.value = Some(100);
    apples.weenie.item_type = ItemType::FOOD;
    stage.create(apples);
    let ware = |&(value, stack_size, max_stack_size)| {
        let weenie = arwic_protocol::WeenieDesc {
            value: Some(value),
            stack_size,
            max_stack_size,
            ..Default::default()
        };
        VendorItem { amount: -1, weenie, ..VendorItem::default() }
    };
    let items = wares.iter().map(ware).collect();
    let vendor = Vendor {
        id: TRADER,
        buys: ItemType::FOOD,
        buy_rate: 0.5,
        sell_rate: 1.35,
        items,
        ..Vendor::default()
    };
    stage.event(GameEvent::Vendor(vendor.into()));
    stage.forget()
}

#[test]
fn a_purchase_is_rounded_once_for_each_stack_as_ace_rounds_it() {
    let stage = shopping(&[
        (1, Some(1), Some(1000)),
        (1, Some(1), Some(30)),
        (1, None, None),
        (250, Some(250), Some(1000)),
    ]);
    let wares = &stage.session.vendor().unwrap().wares;
    let costs = Vec::from_iter(wares.iter().map(|ware| (ware.price, ware.cost(100))));
    assert_eq!(costs, [(2, 135), (2, 3 * 41 + 14), (2, 200), (2, 135)]);
}

#[test]
fn part_of_a_stack_is_split_off_before_it_is_sold() {
    for line in ["drag Apple Trader 1", "sell Apple 1"] {
        let mut stage = shopping(&[]);
        let id = stage.give(line);
        let split =
            GameAction::StackableSplitToContainer { stack: APPLES, container: ME, placement: 0, amount: 1 };
        assert_eq!(stage.sent(), [split]);
        let mut part = item(APPLES, "Apple", ME);
        part.id = PART;
        part.weenie.stack_size = Some(1);
        part.weenie.value = Some(2);
        part.weenie.item_type = ItemType::FOOD;
        stage.create(part);
        stage.hear(ServerMessage::SetStackSize { sequence: 0, id: APPLES, stack_size: 49, value: 98 });
        stage.wait(0.1);
        let sell = GameAction::Sell { vendor: TRADER, items: vec![ItemAmount { amount: 1, id: PART }] };
        assert_eq!((stage.outcome(id), stage.sent()), (None, vec![sell]));
        stage.hear(ServerMessage::InventoryRemoveObject { id: PART });
        stage.use_done(WeenieError::NONE);
        assert_eq!(stage.outcome(id), Some(Ok(())));
    }
}

#[test]
fn nothing_is_sold_if_the_split_is_refused_and_nothing_is_split_for_a_whole_stack() {
    let mut stage = shopping(&[]);
    let id = stage.give("sell Apple 1");
    stage.event(GameEvent::InventoryFailed { item: APPLES, error: WeenieError::FULL_INVENTORY_LOCATION });
    stage.wait(1.0);
    assert_eq!((stage.reason(id).as_str(), stage.sent().len()), ("There is no room there.", 1));
    stage.give("drag Apple Trader 50");
    assert_eq!(
        stage.sent(),
        [GameAction::Sell { vendor: TRADER, items: vec![ItemAmount { amount: 50, id: APPLES }] }]
    );
}

#[test]
fn the_next_character_inherits_nothing_from_the_last() {
    let enter = |stage: &mut Stage| {
        stage.hear(ServerMessage::PlayerCreate { id: ME });
        stage.create(standing(ME, "Ada", ObjectFlags::PLAYER, at(1.0, 1.0)));
        assert_eq!(stage.session.state(), State::InWorld);
    };
    let mut stage = Stage::new(Options { character: Choice::Ask, ..Options::new("ada") });
    enter(&mut stage);
    stage.give("aim high 1");
    let sender_id = ObjectId(0x5000_000B);
    stage.event(GameEvent::Tell {
        text: "hi".into(),
        sender: "Bob".into(),
        sender_id,
        target_id: ME,
        chat_type: ChatType::TELL,
        flags: 0,
    });
    let mut update = MotionUpdate { movement_sequence: 1, ..MotionUpdate::default() };
    update.movement.kind =
        MovementKind::State(MotionState { forward: Some(Motion::PICKUP.number()), ..MotionState::default() });
    stage.hear(ServerMessage::UpdateMotion { id: ME, instance_sequence: 0, update });
    assert!(stage.session.parse("reply hi").is_ok());

    stage.hear(ServerMessage::CharacterList(CharacterList::default()));
    enter(&mut stage);
    let mut stage = stage.forget();
    assert!(stage.session.parse("reply hi").is_err());
    assert_eq!(stage.session.player().attack_power(), 0.5);
    stage.give("recall");
    assert_eq!(stage.sent(), [GameAction::RecallLifestone]);
}
