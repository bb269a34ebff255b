//! Combat modes and attacks, against a server that answers as ACE does.

use crate::stage::*;
use arwic_client::{Command, Failure, Shortcut};
use arwic_protocol::{
    AttackHeight, CombatMode, EquipMask, GameAction, GameEvent, ItemType, LayeredSpell, ObjectFlags,
    PropertyInt, ServerMessage, WeenieError,
};
use arwic_wire::ObjectId;

const RAT: ObjectId = ObjectId(0x8000_0300);
const WOLF: ObjectId = ObjectId(0x8000_0301);

fn armed(slot: EquipMask) -> Stage {
    let mut stage = Stage::by_the_chest();
    for (id, name) in [(RAT, "Rat"), (WOLF, "Wolf")] {
        let mut creature = standing(id, name, ObjectFlags::ATTACKABLE, at(11.0, 11.0));
        creature.weenie.item_type = ItemType::CREATURE;
        stage.create(creature);
    }
    let mut weapon = item(SWORD, "Weapon", ME);
    weapon.weenie.ammo_type = (slot == EquipMask::MISSILE_WEAPON).then_some(1);
    stage.create(weapon);
    stage.event(GameEvent::WieldItem { item: SWORD, location: slot });
    stage.forget()
}

fn set_mode(stage: &mut Stage, mode: CombatMode) {
    stage.hear(ServerMessage::PrivateUpdateInt {
        sequence: 0,
        key: PropertyInt::COMBAT_MODE,
        value: mode.0 as i32,
    });
}

fn evade(stage: &mut Stage, name: &str) {
    stage.event(GameEvent::EvasionAttackerNotification { defender: name.into() });
}

#[test]
fn missile_mode_with_no_ammunition_fails_when_ace_takes_it_back() {
    for line in ["combat", "attack Rat"] {
        let mut stage = armed(EquipMask::MISSILE_WEAPON);
        let id = stage.give(line);
        set_mode(&mut stage, CombatMode::MISSILE);
        stage.wait(1.0);
        assert_eq!(stage.outcome(id), None);
        stage.transient("You are out of ammunition!");
        set_mode(&mut stage, CombatMode::NON_COMBAT);
        assert_eq!(
            (stage.reason(id).as_str(), stage.session.player().attacking()),
            ("You are out of ammunition!", None)
        );
        assert_eq!(stage.sent(), [GameAction::ChangeCombatMode { mode: CombatMode::MISSILE }]);
    }
}

#[test]
fn a_mode_that_the_server_passes_through_by_itself_refuses_nothing() {
    let mut stage = armed(EquipMask::HELD);
    let id = stage.give("combat");
    stage.transient("The sun sets.");
    set_mode(&mut stage, CombatMode::MELEE);
    assert_eq!(stage.outcome(id), None);
    set_mode(&mut stage, CombatMode::MAGIC);
    assert_eq!(stage.outcome(id), Some(Ok(())));
}

#[test]
fn an_attack_that_times_out_leaves_the_player_attacking_nothing() {
    let mut stage = armed(EquipMask::MELEE_WEAPON);
    let id = stage.give("attack Rat");
    assert_eq!(stage.session.player().attacking(), Some(RAT));
    stage.wait(11.0);
    assert_eq!((stage.outcome(id), stage.session.player().attacking()), (Some(Err(Failure::TimedOut)), None));
}

#[test]
fn a_new_target_takes_over_and_a_blow_on_the_old_one_is_not_its_success() {
    let mut stage = armed(EquipMask::MELEE_WEAPON);
    set_mode(&mut stage, CombatMode::MELEE);
    let [rat, wolf] = ["attack Rat", "attack Wolf"].map(|line| stage.give(line));
    stage.event(GameEvent::AttackDone { error: WeenieError::ACTION_CANCELLED });
    evade(&mut stage, "Rat");
    assert_eq!((stage.outcome(rat), stage.outcome(wolf)), (Some(Err(Failure::Cancelled)), None));
    let attack = |target| GameAction::MeleeAttack { target, height: AttackHeight::MEDIUM, power: 0.5 };
    assert_eq!(stage.sent(), [attack(RAT), GameAction::CancelAttack, attack(WOLF)]);
    evade(&mut stage, "Wolf");
    assert_eq!((stage.outcome(wolf), stage.session.player().attacking()), (Some(Ok(())), Some(WOLF)));
    stage.event(GameEvent::AttackDone { error: WeenieError::ACTION_CANCELLED });
    assert_eq!(stage.session.player().attacking(), None);
}

#[test]
fn the_end_of_a_cancelled_attack_is_not_taken_for_the_end_of_the_next() {
    let mut stage = armed(EquipMask::MELEE_WEAPON);
    set_mode(&mut stage, CombatMode::MELEE);
    stage.give("attack Rat");
    evade(&mut stage, "Rat");
    let [cancel, again] = ["cancel_attack", "attack Rat"].map(|line| stage.give(line));
    stage.event(GameEvent::AttackDone { error: WeenieError::NONE });
    assert_eq!((stage.outcome(cancel), stage.sent().len()), (None, 2));
    stage.event(GameEvent::AttackDone { error: WeenieError::ACTION_CANCELLED });
    assert_eq!((stage.outcome(cancel), stage.outcome(again), stage.sent().len()), (Some(Ok(())), None, 1));
    evade(&mut stage, "Rat");
    assert_eq!(stage.outcome(again), Some(Ok(())));
}

#[test]
fn going_back_to_the_first_target_waits_for_the_end_of_the_cancelled_attack() {
    let mut stage = armed(EquipMask::MELEE_WEAPON);
    set_mode(&mut stage, CombatMode::MELEE);
    let [.., last] = ["attack Rat", "attack Wolf", "attack Rat"].map(|line| stage.give(line));
    stage.event(GameEvent::AttackDone { error: WeenieError::ACTION_CANCELLED });
    evade(&mut stage, "Rat");
    assert_eq!((stage.outcome(last), stage.sent().len()), (Some(Ok(())), 3));
}

#[test]
fn a_refused_mode_fails_soon_even_if_the_server_does_not_state_the_mode_again() {
    let mut stage = armed(EquipMask::MELEE_WEAPON);
    let id = stage.give("combat");
    stage.error(WeenieError::DEAD);
    stage.wait(2.1);
    assert_eq!(stage.reason(id), "The dead cannot do that.");
}

#[test]
fn a_double_click_attacks_with_the_aim_that_is_set() {
    let mut stage = armed(EquipMask::MELEE_WEAPON);
    set_mode(&mut stage, CombatMode::MELEE);
    stage.give("aim high 1");
    let wrong = stage.give("aim low 2");
    assert!(stage.reason(wrong).contains("from 0 to 1"));
    stage.command(Command::DoubleClick { object: RAT });
    assert_eq!(
        stage.sent(),
        [GameAction::MeleeAttack { target: RAT, height: AttackHeight::HIGH, power: 1.0 }]
    );
}

#[test]
fn a_shortcut_is_the_spell_in_magic_mode_and_otherwise_the_item() {
    let mut stage = armed(EquipMask::HELD);
    stage.event(GameEvent::UpdateSpell(LayeredSpell { spell: 7, layer: 0 }));
    for line in ["favorite 7 on", "shortcut 0 Apple", "shortcut 1 Apple"] {
        stage.give(line);
    }
    let slots = |stage: &Stage| [0, 1, 2].map(|slot| stage.session.shortcut(slot));
    let apple = Some(Shortcut::Item(APPLES));
    assert_eq!(slots(&stage), [apple, apple, None]);
    set_mode(&mut stage, CombatMode::MAGIC);
    assert_eq!(slots(&stage), [Some(Shortcut::Spell(7)), apple, None]);
    let mut stage = stage.forget();
    stage.give("use_shortcut 0");
    assert_eq!(stage.sent(), [GameAction::CastUntargetedSpell { spell: 7 }]);
}

#[test]
fn the_power_bar_refills_from_the_end_of_a_swing_and_is_full_when_ace_commences_the_next() {
    let mut stage = armed(EquipMask::MELEE_WEAPON);
    set_mode(&mut stage, CombatMode::MELEE);
    assert_eq!(stage.session.power_bar(), None);
    stage.give("attack Rat");
    evade(&mut stage, "Rat");
    stage.event(GameEvent::AttackDone { error: WeenieError::NONE });
    assert_eq!(stage.session.power_bar(), Some(0.0));
    stage.wait(0.3);
    assert!((0.25..0.45).contains(&stage.session.power_bar().unwrap()));
    stage.event(GameEvent::CommenceAttack);
    assert_eq!(stage.session.power_bar(), Some(0.5));
    let event = serde_json::to_value(stage.events.last()).unwrap();
    assert_eq!(event, serde_json::json!({ "event": "attack_commenced", "target": RAT }));
    stage.event(GameEvent::AttackDone { error: WeenieError::ACTION_CANCELLED });
    assert_eq!(stage.session.power_bar(), None);
}

#[test]
fn swings_at_a_player_who_may_not_be_fought_are_stopped() {
    let mut stage = armed(EquipMask::MELEE_WEAPON);
    stage.create(standing(ObjectId(0x5000_000B), "Bob", ObjectFlags::PLAYER, at(11.0, 11.0)));
    set_mode(&mut stage, CombatMode::MELEE);
    let id = stage.give("attack Bob");
    assert_eq!(stage.sent().len(), 1);
    stage.event(GameEvent::WeenieErrorWithString {
        error: WeenieError::AFFECT_YOU_NOT_PK,
        text: "Bob".into(),
    });
    assert_eq!(stage.sent(), [GameAction::CancelAttack]);
    stage.event(GameEvent::AttackDone { error: WeenieError::ACTION_CANCELLED });
    assert_eq!(stage.reason(id), "Only a player killer can affect Bob.");
}
