//! A command succeeds only when its effect was seen, and is tried again if the server was not ready for it.

use crate::stage::*;
use arwic_client::{ChatKind, Command, Failure};
use arwic_protocol::{
    ChatType, CombatMode, Effect, EquipMask, GameAction, GameEvent, ItemType, LayeredSpell, ObjectFlags,
    PositionUpdate, PropertyInt, ServerMessage, Sound, Vendor, VendorItem, Vital, WeenieDesc, WeenieError,
};
use arwic_wire::{Motion, ObjectId};

const PORTAL: ObjectId = ObjectId(0x7A9B_4020);
const DOOR: ObjectId = ObjectId(0x7A9B_4021);
const STONE: ObjectId = ObjectId(0x7A9B_4022);
const LEVER: ObjectId = ObjectId(0x7A9B_4023);
const GUARD: ObjectId = ObjectId(0x7A9B_4024);
const TRADER: ObjectId = ObjectId(0x7A9B_4025);
const WAND: ObjectId = ObjectId(0x8000_0020);

fn open_shop(stage: &mut Stage) {
    let weenie = WeenieDesc { name: "Pie".into(), ..WeenieDesc::default() };
    let ring = WeenieDesc { name: "Ring".into(), ..WeenieDesc::default() };
    let items = vec![
        VendorItem { id: ObjectId(0x8000_0030), amount: -1, weenie },
        VendorItem { id: ObjectId(0x8000_0031), amount: 1, weenie: ring },
    ];
    stage.event(GameEvent::Vendor(
        Vendor { id: TRADER, buys: ItemType::FOOD, items, ..Vendor::default() }.into(),
    ));
}

fn set_mode(stage: &mut Stage, mode: CombatMode) {
    stage.hear(ServerMessage::PrivateUpdateInt {
        sequence: 0,
        key: PropertyInt::COMBAT_MODE,
        value: mode.0.cast_signed(),
    });
}

/// With one of everything that can be used, an open shop, and a wand at the ready.
fn in_town() -> Stage {
    let mut stage = Stage::by_the_chest();
    for (id, name, flags) in [
        (PORTAL, "Portal", ObjectFlags::PORTAL),
        (DOOR, "Door", ObjectFlags::DOOR),
        (STONE, "Lifestone", ObjectFlags::LIFE_STONE),
        (LEVER, "Lever", ObjectFlags::STUCK),
        (TRADER, "Trader", ObjectFlags::VENDOR),
    ] {
        stage.create(standing(id, name, flags, at(11.0, 11.0)));
    }
    let mut guard = standing(GUARD, "Guard", ObjectFlags::STUCK, at(9.0, 9.0));
    guard.weenie.item_type = ItemType::CREATURE;
    stage.create(guard);
    let mut apples = item(APPLES, "Apple", ME);
    apples.weenie.value = Some(100);
    apples.weenie.item_type = ItemType::FOOD;
    stage.create(apples);
    let mut wand = item(WAND, "Wand", ME);
    wand.weenie.valid_locations = Some(EquipMask::HELD);
    stage.create(wand);
    stage.event(GameEvent::WieldItem { item: WAND, location: EquipMask::HELD });
    stage.event(GameEvent::UpdateSpell(LayeredSpell { spell: 7, layer: 0 }));
    set_mode(&mut stage, CombatMode::MAGIC);
    open_shop(&mut stage);
    stage.forget()
}

fn teleport(stage: &mut Stage) {
    stage.hear(ServerMessage::PlayerTeleport { teleport_sequence: 1 });
    let mut update = PositionUpdate { position: at(10.0, 10.0), ..PositionUpdate::default() };
    update.sequences.teleport = 1;
    stage.hear(ServerMessage::UpdatePosition { id: ME, update });
}

fn use_up_an_apple(stage: &mut Stage) {
    stage.hear(ServerMessage::SetStackSize { sequence: 0, id: APPLES, stack_size: 49, value: 98 });
}

fn speak(stage: &mut Stage) {
    let (text, sender) = ("Halt.".into(), "Guard".into());
    stage.hear(ServerMessage::HearSpeech { text, sender, sender_id: GUARD, chat_type: ChatType::SPEECH });
}

/// Each command that ends with a `UseDone`, an effect of it, and the reason given when there is none.
const USES: &[(&str, Answer, &str)] = &[
    ("use Portal", teleport, "The portal did not take you."),
    ("use Door", |stage| stage.motion(DOOR, Motion::ON), "The door did not move."),
    ("use Lever", |stage| stage.motion(LEVER, Motion::ON), "Nothing came of it."),
    ("use Lever", |stage| stage.system_chat("Something rumbles."), "Nothing came of it."),
    (
        "use Lifestone",
        |stage| stage.hear(ServerMessage::SystemChat { text: "Attuned.".into(), chat_type: ChatType::MAGIC }),
        "Nothing came of it.",
    ),
    ("use Guard", speak, "Nothing came of it."),
    ("use Trader", open_shop, "It did not open."),
    ("use Chest", |stage| stage.contents(CHEST, &[]), "It did not open."),
    ("use Apple", use_up_an_apple, "Nothing came of it."),
    ("use_with Apple Door", use_up_an_apple, "Nothing came of it."),
    (
        "cast 7",
        |stage| {
            stage.hear(ServerMessage::PrivateUpdateVitalLevel { sequence: 0, key: Vital::MANA, value: 1 })
        },
        "The spell was not cast.",
    ),
    ("buy Pie", |stage| stage.create(item(GEM, "Pie", ME)), "Nothing was bought."),
    ("sell Apple", |stage| stage.contained(APPLES, GUARD, 0), "Nothing was sold."),
];

#[test]
fn use_done_alone_is_never_success_and_the_effect_may_come_before_or_after_it() {
    for (line, effect, reason) in USES {
        let mut stage = in_town();
        let id = stage.give(line);
        stage.use_done(WeenieError::NONE);
        stage.wait(6.1);
        assert_eq!(stage.outcome(id), Some(Err(Failure::Refused((*reason).into()))), "{line}");

        let done: Answer = |stage| stage.use_done(WeenieError::NONE);
        for [first, second] in [[*effect, done], [done, *effect]] {
            let mut stage = in_town();
            let id = stage.give(line);
            first(&mut stage);
            stage.wait(0.2);
            assert_eq!(stage.outcome(id), None, "{line}");
            second(&mut stage);
            assert_eq!(stage.outcome(id), Some(Ok(())), "{line}");
        }
    }
}

#[test]
fn an_effect_whose_packet_was_lost_is_waited_for() {
    for (line, effect, _) in USES {
        let mut stage = in_town();
        stage.session.count_repairs(1);
        let id = stage.give(line);
        stage.use_done(WeenieError::NONE);
        stage.wait(7.0);
        effect(&mut stage);
        assert_eq!(stage.outcome(id), Some(Ok(())), "{line}");
    }
}

#[test]
fn a_refusal_that_ends_in_a_plain_use_done_gives_its_reason() {
    let cases: [(&str, Answer, &str); 5] = [
        ("use Portal", |stage| stage.error(WeenieError::TELEPORTED_RECENTLY), "Wait a little"),
        ("use Apple", |stage| stage.system_chat("You already know that spell!"), "already know"),
        (
            "use_with Apple Door",
            |stage| {
                stage.system_chat("You have failed to pick the lock.  It is still locked.  ");
                use_up_an_apple(stage);
            },
            "failed to pick",
        ),
        ("use Door", |stage| stage.transient("The door is locked!"), "locked"),
        (
            "use Chest",
            |stage| {
                stage.hear(ServerMessage::Sound {
                    id: CHEST,
                    sound: Sound::OPEN_FAIL_DUE_TO_LOCK,
                    volume: 1.0,
                })
            },
            "The Chest is locked.",
        ),
    ];
    for (line, refuse, words) in cases {
        let mut stage = in_town();
        let id = stage.give(line);
        refuse(&mut stage);
        stage.use_done(WeenieError::NONE);
        assert!(stage.reason(id).contains(words), "{line}: {}", stage.reason(id));
    }
}

#[test]
fn a_command_ends_only_once_what_the_next_may_need_has_come() {
    let cases: [(&str, Answer, Answer); 4] = [
        (
            "drop Apple",
            |stage| stage.event(GameEvent::ItemInWorld { item: APPLES }),
            |stage| {
                let mut update = PositionUpdate { position: at(10.0, 11.0), ..PositionUpdate::default() };
                update.sequences.position = 1;
                stage.hear(ServerMessage::UpdatePosition { id: APPLES, update });
            },
        ),
        ("drop Apple 1", use_up_an_apple, |stage| {
            let mut apple = standing(GEM, "Apple", ObjectFlags::empty(), at(10.0, 11.0));
            apple.weenie.weenie_class = APPLES.0 & 0xFFFF;
            stage.create(apple);
        }),
        (
            "buy Pie",
            |stage| {
                stage.contained(GEM, ME, 0);
                open_shop(stage);
                stage.use_done(WeenieError::NONE);
            },
            |stage| stage.create(item(GEM, "Pie", ME)),
        ),
        (
            "wield Orb",
            |stage| {
                stage.contained(WAND, ME, 0);
                stage.event(GameEvent::WieldItem { item: SWORD, location: EquipMask::HELD });
            },
            |stage| set_mode(stage, CombatMode::MAGIC),
        ),
    ];
    for (line, effect, trailer) in cases {
        for comes in [true, false] {
            let mut stage = in_town();
            let mut orb = item(SWORD, "Orb", ME);
            orb.weenie.valid_locations = Some(EquipMask::HELD);
            stage.create(orb);
            let id = stage.give(line);
            effect(&mut stage);
            stage.wait(0.2);
            assert_eq!(stage.outcome(id), None, "{line}");
            if comes {
                trailer(&mut stage)
            } else {
                stage.wait(2.0)
            }
            stage.wait(0.05);
            if line == "drop Apple 1" && !comes {
                assert_eq!(stage.reason(id), "There is no room to drop it here.");
                assert_eq!(stage.session.objects().get(APPLES).unwrap().stack(), Some(50));
            } else {
                assert_eq!(stage.outcome(id), Some(Ok(())), "{line}");
            }
        }
    }
}

#[test]
fn the_shops_list_alone_does_not_show_that_the_last_of_a_ware_was_bought() {
    let mut stage = in_town();
    let id = stage.give("buy Ring");
    open_shop(&mut stage);
    stage.use_done(WeenieError::NONE);
    stage.wait(2.1);
    assert_eq!(stage.reason(id), "Nothing was bought.");
}

#[test]
fn what_happens_during_the_walk_proves_nothing_unless_the_use_ends_with_it() {
    for (line, target) in [("use Door", DOOR), ("use Lever", LEVER)] {
        for (pause, succeeds) in [(0.1, true), (2.5, false)] {
            let mut stage = in_town();
            let id = stage.give(line);
            stage.order_walk(target);
            stage.motion(target, Motion::OFF);
            stage.wait(pause);
            assert_eq!(stage.outcome(id), None);
            stage.use_done(WeenieError::NONE);
            stage.wait(3.1);
            assert_eq!(stage.outcome(id).unwrap().is_ok(), succeeds, "{line} after {pause} s");
        }
    }
}

#[test]
fn a_portal_that_is_brushed_on_the_way_does_not_refuse_the_use() {
    let mut stage = in_town();
    let id = stage.give("use Door");
    stage.error(WeenieError::PORTAL_LEVEL_TOO_LOW);
    stage.use_done(WeenieError::NONE);
    stage.motion(DOOR, Motion::ON);
    assert_eq!(stage.outcome(id), Some(Ok(())));
}

#[test]
fn a_walk_that_ace_gives_up_after_15_seconds_fails_with_that_reason() {
    let cases: [(&str, ObjectId, Answer); 2] = [
        ("use Door", DOOR, |stage| stage.use_done(WeenieError::NONE)),
        ("take Gem", GEM, |stage| {
            stage.event(GameEvent::InventoryFailed { item: GEM, error: WeenieError::ACTION_CANCELLED });
        }),
    ];
    for (line, target, give_up) in cases {
        let mut stage = in_town();
        stage.create(standing(GEM, "Gem", ObjectFlags::empty(), at(11.0, 12.0)));
        let id = stage.give(line);
        stage.order_walk(target);
        stage.wait(15.0);
        give_up(&mut stage);
        stage.wait(3.1);
        assert_eq!(stage.reason(id), "You could not get there.", "{line}");
    }
}

#[test]
fn an_npc_that_only_turns_has_not_answered_yet() {
    let mut stage = in_town();
    let id = stage.give("use Guard");
    stage.use_done(WeenieError::NONE);
    stage.motion(GUARD, Motion::READY);
    stage.wait(3.5);
    assert_eq!(stage.outcome(id), None);
    speak(&mut stage);
    assert_eq!(stage.outcome(id), Some(Ok(())));
}

#[test]
fn a_drop_does_not_take_another_players_item_for_its_own() {
    let effects: [(&str, Answer); 2] = [
        ("drop Apple", |stage| stage.event(GameEvent::ItemInWorld { item: APPLES })),
        ("drop Apple 1", use_up_an_apple),
    ];
    for (line, effect) in effects {
        let mut stage = in_town();
        let id = stage.give(line);
        let mut apple = standing(GEM, "Apple", ObjectFlags::empty(), at(10.0, 20.0));
        apple.weenie.weenie_class = APPLES.0 & 0xFFFF;
        stage.create(apple);
        effect(&mut stage);
        stage.wait(0.2);
        assert_eq!(stage.outcome(id), None, "{line}");
    }
}

#[test]
fn a_fighting_stance_that_ace_shows_at_peace_is_put_right_before_a_mode_is_asked_for() {
    let change = |mode| GameAction::ChangeCombatMode { mode };
    for (stance, modes) in [
        (Motion::NON_COMBAT, &[CombatMode::MAGIC][..]),
        (Motion::MAGIC, &[CombatMode::NON_COMBAT, CombatMode::MAGIC]),
    ] {
        let mut stage = in_town();
        set_mode(&mut stage, CombatMode::NON_COMBAT);
        let mut update = arwic_protocol::MotionUpdate { movement_sequence: 1, ..Default::default() };
        update.movement.stance = stance.number();
        stage.hear(ServerMessage::UpdateMotion { id: ME, instance_sequence: 0, update });
        let id = stage.give("combat magic");
        assert_eq!(stage.sent(), Vec::from_iter(modes.iter().copied().map(change)));
        for mode in modes {
            set_mode(&mut stage, *mode);
        }
        assert_eq!(stage.outcome(id), Some(Ok(())));
    }
}

#[test]
fn a_shot_is_asked_for_again_only_if_no_arrow_has_flown() {
    for (has_flown, shots) in [(false, 2), (true, 1)] {
        let mut stage = in_town();
        stage.contained(WAND, ME, 0);
        let mut bow = item(SWORD, "Bow", ME);
        bow.weenie.ammo_type = Some(1);
        bow.weenie.valid_locations = Some(EquipMask::MISSILE_WEAPON);
        stage.create(bow);
        stage.event(GameEvent::WieldItem { item: APPLES, location: EquipMask::MISSILE_AMMO });
        stage.give("wield Bow");
        stage.event(GameEvent::WieldItem { item: SWORD, location: EquipMask::MISSILE_WEAPON });
        set_mode(&mut stage, CombatMode::MISSILE);
        stage.give("attack Guard");
        if has_flown {
            use_up_an_apple(&mut stage);
        }
        stage.event(GameEvent::AttackDone { error: WeenieError::ACTION_CANCELLED });
        stage.wait(3.0);
        let sent = stage.sent();
        assert_eq!(sent.iter().filter(|it| matches!(it, GameAction::MissileAttack { .. })).count(), shots);
    }
}

fn after_a_meal() -> Stage {
    let mut stage = in_town();
    stage.give("use Apple");
    use_up_an_apple(&mut stage);
    stage.use_done(WeenieError::NONE);
    stage.forget()
}

#[test]
fn too_busy_straight_after_a_meal_is_tried_again_in_silence_for_three_seconds() {
    let mut stage = after_a_meal();
    let id = stage.give("use Chest");
    let mut tries = 0;
    while stage.outcome(id).is_none() {
        assert!(stage.session.chat().all(|line| line.kind != ChatKind::Refusal));
        assert_eq!(stage.sent(), [use_of(CHEST)]);
        tries += 1;
        stage.use_done(WeenieError::TOO_BUSY);
        stage.wait(0.25);
    }
    assert_eq!((tries, stage.reason(id).contains("busy")), (13, true));
    assert_eq!(stage.session.chat().filter(|line| line.kind == ChatKind::Refusal).count(), 1);
}

#[test]
fn a_blow_or_anothers_spell_does_not_keep_a_use_from_being_tried_again() {
    for (id, effect) in [(ME, Effect::HEALTH_DOWN_RED), (DOOR, Effect::SPLATTER_MID_LEFT_FRONT)] {
        let mut stage = after_a_meal();
        stage.command(Command::UseWith { source: APPLES, target: id });
        stage.hear(ServerMessage::PlayEffect { id, effect, speed: 1.0 });
        stage.use_done(WeenieError::TOO_BUSY);
        stage.wait(0.3);
        assert_eq!(stage.sent().len(), 2, "{effect:?}");
    }
}

#[test]
fn on_a_bad_network_it_is_tried_again_for_longer() {
    for (repairs, tries) in [(0, 1), (1, 2)] {
        let mut stage = after_a_meal();
        stage.session.count_repairs(repairs);
        stage.wait(5.0);
        stage.give("use Chest");
        stage.use_done(WeenieError::TOO_BUSY);
        stage.wait(0.3);
        assert_eq!(stage.sent().len(), tries);
    }
}

#[test]
fn nothing_is_tried_again_after_another_refusal_or_once_the_player_has_moved_off() {
    let mut stage = after_a_meal();
    let id = stage.give("use Chest");
    stage.use_done(WeenieError::IN_USE);
    assert!(stage.outcome(id).is_some());

    let id = stage.give("use Door");
    stage.use_done(WeenieError::TOO_BUSY);
    stage.give("hold forward");
    stage.wait(1.0);
    assert!(stage.reason(id).contains("busy"));
    assert_eq!(stage.sent(), [use_of(CHEST), use_of(DOOR)]);
}

#[test]
fn a_meal_that_was_eaten_is_not_asked_for_again_whatever_refusal_comes_with_it() {
    let mut stage = after_a_meal();
    stage.give("use Apple");
    stage.error(WeenieError::TOO_BUSY);
    use_up_an_apple(&mut stage);
    stage.use_done(WeenieError::NONE);
    stage.wait(1.0);
    assert_eq!(stage.sent(), [use_of(APPLES)]);
}

#[test]
fn a_gift_is_offered_again_while_the_npc_is_speaking() {
    let mut stage = in_town();
    stage.give("use Guard");
    speak(&mut stage);
    stage.use_done(WeenieError::NONE);
    stage.wait(5.0);
    let id = stage.give("give Apple Guard 1");
    stage.event(GameEvent::InventoryFailed { item: APPLES, error: WeenieError::NONE });
    stage.event(GameEvent::WeenieErrorWithString {
        error: WeenieError::REFUSED_DURING_EMOTE,
        text: "Guard".into(),
    });
    stage.wait(0.3);
    use_up_an_apple(&mut stage);
    let give = GameAction::GiveObject { target: GUARD, item: APPLES, amount: 1 };
    assert_eq!((stage.outcome(id), stage.sent()), (Some(Ok(())), vec![use_of(GUARD), give.clone(), give]));
}
