//! Moving items, and how every command comes to an end.

use crate::stage::*;
use arwic_client::{Command, DropTarget, Failure, MAX_PENDING_COMMANDS};
use arwic_protocol::{
    ChatType, EquipMask, GameAction, GameEvent, MotionState, MotionUpdate, Movement, MovementKind,
    ObjectFlags, ServerMessage, WeenieError,
};
use arwic_wire::{Motion, ObjectId};

const NEW: ObjectId = ObjectId(0x8000_0200);

fn put(item: ObjectId, container: ObjectId, placement: i32) -> GameAction {
    GameAction::PutItemInContainer { item, container, placement }
}

fn split(stack: ObjectId, container: ObjectId, placement: i32, amount: i32) -> GameAction {
    GameAction::StackableSplitToContainer { stack, container, placement, amount }
}

#[test]
fn a_double_click_loots_to_the_backpack_and_nothing_moves_until_the_server_says() {
    let mut stage = Stage::looting();
    stage.give("show Bag");
    let id = stage.command(Command::DoubleClick { object: SWORD });
    stage.wait(1.0);
    assert_eq!((stage.session.carries(SWORD), stage.session.pending_item()), (false, Some(SWORD)));
    assert_eq!((stage.session.external().unwrap().items, stage.outcome(id)), (vec![COINS, SWORD], None));
    stage.contained(SWORD, ME, 0);
    assert_eq!(Vec::from_iter(stage.session.objects().items_in(ME)), [SWORD, APPLES]);
    assert_eq!((stage.session.external().unwrap().items, stage.outcome(id)), (vec![COINS], Some(Ok(()))));
    assert_eq!(stage.sent(), [put(SWORD, ME, 0)]);
}

#[test]
fn dragging_goes_both_ways_into_what_is_shown_with_a_placement() {
    let cases = [
        ("show me", COINS, None, DropTarget::Inventory(1), put(COINS, ME, 1)),
        ("show Bag", COINS, Some(50), DropTarget::Inventory(3), put(COINS, BAG, 3)),
        ("show Bag", COINS, Some(20), DropTarget::Inventory(2), split(COINS, BAG, 2, 20)),
        ("show Bag", NESTED, None, DropTarget::Inventory(0), put(NESTED, ME, 0)),
        ("show Chest", APPLES, None, DropTarget::External(2), put(APPLES, CHEST, 2)),
        ("show Pack", APPLES, Some(7), DropTarget::External(1), split(APPLES, NESTED, 1, 7)),
        ("show Chest", APPLES, None, DropTarget::Object(SWORD), put(APPLES, CHEST, 1)),
    ];
    for (show, item, amount, onto, expected) in cases {
        let mut stage = Stage::looting();
        stage.give(show);
        stage.command(Command::Drag { item, amount, onto });
        assert_eq!(stage.sent(), [expected]);
    }
}

#[test]
fn a_split_ends_when_both_stacks_are_known_in_whatever_order() {
    for order in [[0, 1, 2], [1, 2, 0], [2, 1, 0], [1, 0, 2]] {
        let mut stage = Stage::looting();
        let id = stage.give("take Coin 20");
        for step in order {
            assert_eq!(stage.outcome(id), None);
            let mut part = item(NEW, "Coin", ME);
            part.weenie.stack_size = Some(20);
            match step {
                0 => stage.create(part),
                1 => stage.contained(NEW, ME, 0),
                _ => stage.hear(ServerMessage::SetStackSize {
                    sequence: 0,
                    id: COINS,
                    stack_size: 30,
                    value: 30,
                }),
            }
        }
        let stacks =
            [COINS, NEW].map(|id| (stage.session.objects().item(id).stack, stage.session.carries(id)));
        assert_eq!((stage.outcome(id), stacks), (Some(Ok(())), [(Some(30), false), (Some(20), true)]));
        assert_eq!(stage.sent(), [split(COINS, ME, 0, 20)]);
    }
}

#[test]
fn what_cannot_work_is_refused_and_not_sent() {
    let mut stage = Stage::looting();
    let cases = [
        ("take Coin 0", "from 1 to 50"),
        ("take Coin 51", "from 1 to 50"),
        ("take Sword 2", "from 1 to 1"),
        ("split Apple 51", "from 1 to 50"),
        ("drop Apple 0", "from 1 to 50"),
        ("take Apple", "already carry"),
        ("drop Sword", "not carrying"),
        ("move Bag Bag", "inside itself"),
        ("move Apple Corpse", "not open"),
        ("give Apple Chest", "takes no gifts"),
        ("wield Apple", "cannot be wielded"),
        ("attack Chest", "cannot attack"),
    ];
    for (line, words) in cases {
        let id = stage.give(line);
        assert!(stage.reason(id).contains(words), "{line}: {}", stage.reason(id));
    }
    assert!(stage.session.parse("take Coin -1").is_err());
    assert_eq!(stage.sent(), []);
}

#[test]
fn a_refusal_leaves_all_as_it_was_and_says_why_even_if_it_names_no_item() {
    for named in [SWORD, ObjectId(0)] {
        let mut stage = Stage::looting();
        let (first, second) = (stage.give("take Sword"), stage.give("take Coin"));
        assert_eq!(stage.sent(), [put(SWORD, ME, 0)]);
        stage.event(GameEvent::TransientString { text: "You are too encumbered to carry that!".into() });
        stage.event(GameEvent::InventoryFailed { item: named, error: WeenieError::NONE });
        stage.wait(0.1);
        assert_eq!(
            (stage.reason(first).as_str(), stage.outcome(second)),
            ("You are too encumbered to carry that!", None)
        );
        assert_eq!(
            (stage.session.external().unwrap().items, stage.sent()),
            (vec![COINS, SWORD], vec![put(COINS, ME, 0)])
        );
    }
}

#[test]
fn what_is_in_the_way_is_put_away_before_wielding() {
    let mut stage = Stage::by_the_chest();
    for (id, name, slot) in [(SWORD, "Sword", EquipMask::MELEE_WEAPON), (NEW, "Wand", EquipMask::HELD)] {
        let mut weapon = item(id, name, ME);
        weapon.weenie.valid_locations = Some(slot);
        stage.create(weapon);
    }
    stage.event(GameEvent::WieldItem { item: SWORD, location: EquipMask::MELEE_WEAPON });
    stage.give("use Wand");
    assert_eq!(stage.sent(), [put(SWORD, ME, 0)]);
    stage.contained(SWORD, ME, 0);
    assert_eq!(stage.sent(), [GameAction::GetAndWieldItem { item: NEW, location: EquipMask::HELD }]);
}

#[test]
fn what_ace_refuses_a_player_who_is_picking_up_waits_until_it_is_upright() {
    let mut stage = Stage::looting();
    let motion = |stage: &mut Stage, movement_sequence, forward| {
        let kind = MovementKind::State(MotionState { forward, ..MotionState::default() });
        let update = MotionUpdate {
            movement_sequence,
            movement: Movement { kind, ..Movement::default() },
            ..MotionUpdate::default()
        };
        stage.hear(ServerMessage::UpdateMotion { id: ME, instance_sequence: 0, update });
    };
    motion(&mut stage, 1, Some(Motion::PICKUP.number()));
    stage.wait(0.75);
    stage.contained(SWORD, ME, 0);
    stage.give("drop Sword");
    motion(&mut stage, 2, None);
    stage.give("close");
    stage.wait(0.6);
    assert_eq!(stage.sent(), [use_of(CHEST)]);
    stage.wait(0.3);
    assert_eq!(stage.sent(), [GameAction::DropItem { item: SWORD }]);
}

fn with_bob() -> Stage {
    let mut stage = Stage::looting();
    stage.create(standing(ObjectId(0x5000_000B), "Bob", ObjectFlags::PLAYER, at(12.0, 12.0)));
    stage
}

#[test]
fn an_offer_that_ace_declines_in_words_alone_ends_soon() {
    let mut stage = with_bob();
    let id = stage.give("swear Bob");
    let say = |stage: &mut Stage, text: &str| {
        stage.hear(ServerMessage::SystemChat { text: text.into(), chat_type: ChatType::BROADCAST });
        stage.wait(3.0);
    };
    say(&mut stage, "The sun sets.");
    assert_eq!(stage.outcome(id), None);
    say(&mut stage, "Bob has declined your offer of allegiance.");
    assert_eq!(stage.reason(id), "Bob has declined your offer of allegiance.");
}

#[test]
fn no_command_waits_for_ever_on_a_silent_server() {
    let lines = "use Corpse; use_with Apple Chest; appraise Chest; take Coin; put Apple 3; drop Apple; give Apple Bob; \
                 tell Bob, hi; channel general hi; friend Bob; found Two; swear Bob; query_allegiance; combat; attack Bob; \
                 recall; log_off";
    for line in lines.split(';') {
        let mut stage = with_bob();
        let id = stage.give(line);
        stage.wait(5.0);
        assert_eq!((stage.outcome(id), stage.take_messages().len()), (None, 1), "{line}");
        stage.wait(40.0);
        assert_eq!(
            (stage.outcome(id), stage.take_messages()),
            (Some(Err(Failure::TimedOut)), vec![]),
            "{line}"
        );
    }
}

#[test]
fn a_command_waits_longer_while_the_connection_repairs_losses_but_not_for_ever() {
    let mut stage = Stage::looting();
    let id = stage.give("take Sword");
    for second in 1..=31 {
        assert_eq!(stage.outcome(id), None, "{second}");
        stage.session.count_repairs(second);
        stage.wait(if second < 30 { 1.0 } else { 0.6 });
    }
    assert_eq!(stage.outcome(id), Some(Err(Failure::TimedOut)));
}

#[test]
fn a_lost_connection_ends_every_command_and_their_number_is_limited() {
    let mut stage = Stage::looting();
    let ids = Vec::from_iter((0..MAX_PENDING_COMMANDS).map(|_| stage.give("appraise Chest")));
    let extra = stage.give("appraise Chest");
    assert!(stage.reason(extra).contains("Too many"));
    stage.session.connection_lost("Gone.".into());
    let late = stage.give("say hello");
    assert!(ids.iter().all(|id| stage.outcome(*id) == Some(Err(Failure::Cancelled))));
    assert!(stage.reason(late).contains("no connection"));
}

#[test]
fn a_letter_and_its_accent_are_joined_in_speech_and_in_names() {
    let mut stage = Stage::by_the_chest();
    stage.create(item(SWORD, "Épée", ME));
    assert_eq!(stage.session.find("e\u{301}pe\u{301}e"), Some(SWORD));
    stage.give("say Zoe\u{308}");
    assert_eq!(stage.sent(), [GameAction::Talk { text: "Zoë".into() }]);
}

#[test]
fn part_of_a_stack_is_wielded_in_one_request_and_refused_under_the_new_stacks_id() {
    let (location, arrows) = (EquipMask::MISSILE_AMMO, |id, count| {
        let mut arrows = item(id, "Arrow", ME);
        arrows.weenie.valid_locations = Some(EquipMask::MISSILE_AMMO);
        (arrows.weenie.stack_size, arrows.weenie.max_stack_size) = (Some(count), Some(100));
        arrows
    });
    for is_granted in [true, false] {
        let mut stage = Stage::by_the_chest();
        stage.create(arrows(GEM, 50));
        stage.contained(GEM, ME, 0);
        let id = stage.give("wield Arrow 20");
        assert_eq!(stage.sent(), [GameAction::StackableSplitToWield { stack: GEM, location, amount: 20 }]);
        stage.hear(ServerMessage::SetStackSize { sequence: 1, id: GEM, stack_size: 30, value: 30 });
        if is_granted {
            stage.event(GameEvent::WieldItem { item: NEW, location });
            assert_eq!(stage.outcome(id), None, "the new stack has yet to be described");
            let mut part = arrows(NEW, 20);
            (part.weenie.container, part.weenie.wielder) = (None, Some(ME));
            stage.create(part);
            assert_eq!(stage.outcome(id), Some(Ok(())));
            assert_eq!(Vec::from_iter(stage.session.equipment().map(|it| it.stack())), [Some(20)]);
        } else {
            stage.event(GameEvent::InventoryFailed { item: NEW, error: WeenieError::TOO_BUSY });
            stage.wait(1.0);
            assert_eq!(stage.reason(id), WeenieError::TOO_BUSY.to_string());
        }
    }
}
