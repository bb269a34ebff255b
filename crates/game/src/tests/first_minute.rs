//! What a new player starts with, and the hints.

use super::harness::{Harness, key_event};
use arwic_protocol::CombatMode;
use egui::{Event, Key, Modifiers};
use std::time::Duration;

const SETTINGS: &str = "world_scale = 0.2\nshadows = false\nview_distance = 1\n";

fn newcomer(is_outfitted: bool) -> Harness {
    let game = Harness::start_with(SETTINGS);
    let terrain = "ggggggggg\n".repeat(9);
    game.record().map = Some(format!(
        "arwic-map 1\nsize 9 9\nstart 4 7\n[legend]\ng grass\n[objects]\nchest 3 3\nrabbit 5 3\n[terrain]\n{terrain}"
    ));
    game.record().welcomes_newcomers = is_outfitted;
    game.enter_world()
}

#[test]
fn a_newcomer_is_greeted_once_and_is_ready_to_fight_shoot_and_cast() {
    let mut game = newcomer(true);
    game.click("OK");
    for name in ["Shortcut 1: Sword", "Shortcut 2: Bow", "Shortcut 4: Healing Potion", "Cast Heal Self"] {
        game.wait_for(name);
    }
    let mut worn = Vec::from_iter(game.session().equipment().map(|item| item.name().to_owned()));
    worn.sort();
    assert_eq!(worn, ["Arrow", "Sword"]);
    game.press(Key::Num2);
    game.run_until("the bow", |game| game.session().equipment().any(|item| item.name() == "Bow"));

    game.type_at_once("3");
    game.pass(Duration::from_secs(3));
    game.press(Key::Z);
    game.run_until("magic mode", |game| game.session().player().combat_mode() == CombatMode::MAGIC);
    // Ctrl is already up at the end of this frame.
    let press = Event::Key {
        key: Key::Num1,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::CTRL,
    };
    game.frame(vec![press, key_event(Key::Num1, false)]);
    game.run_until("the sword", |game| game.session().player().combat_mode() == CombatMode::MELEE);

    game.click("Menu");
    game.click("Log off");
    game.click("Enter the world");
    game.find("Shortcut 1: Sword");
    assert_eq!(game.count("Close window"), 0);
}

#[test]
fn doing_what_each_hint_says_brings_the_next_and_the_last_ends_them_for_good() {
    let mut game = newcomer(false);
    game.wait_for("Walk with W, A, S and D");
    game.frame(vec![key_event(Key::W, true)]);
    game.wait_for("double-click a weapon");
    game.frame(vec![key_event(Key::W, false)]);
    game.type_at_once("/wield Sword\n");
    game.wait_for("a person or a chest");
    game.type_at_once("/use Chest\n");
    game.wait_for("Tab selects a creature, and R attacks it");
    game.type_at_once("\tr");
    game.run_until("a kill", |game| game.session().player().available_experience() > 0);
    game.wait_for("F opens the corpse");
    game.pass(Duration::from_secs(4));
    game.press(Key::F);
    game.wait_for("Press C and spend");
    game.type_at_once("/raise health\n");
    game.run_until("the hints to end", |game| game.count("First steps") == 0);
    assert!(game.record().settings.as_ref().unwrap().contains("hints = false"));
}

#[test]
fn the_hints_name_the_retail_keys_once_they_are_chosen_and_can_be_skipped_or_hidden() {
    let mut game = newcomer(false);
    game.click("Use retail keys");
    game.wait_for("Walk with W, A, X and D");
    game.click("Skip");
    game.wait_for("Press F12 for your pack");
    game.click("Hide");
    assert_eq!(game.count("First steps"), 0);
}

#[test]
fn at_180_percent_the_hints_move_clear_of_panels_that_have_grown() {
    let game = Harness::start_with(&format!("{SETTINGS}ui_scale = 1.8"));
    game.record().welcomes_newcomers = true;
    let mut game = game.enter_world();
    game.click("OK");
    game.type_at_once("/wield Wand\n/cast Strength Self\n");
    game.find("In effect: Strength Self");
    for panel in ["vitals", "radar", "toolbar", "chat"] {
        assert!(!game.area("first steps").intersect(game.area(panel)).is_positive(), "{panel}");
    }
}

#[test]
fn the_spell_book_says_on_bar_only_of_a_spell_that_is() {
    let mut game = newcomer(true);
    game.click("OK");
    game.press(Key::B);
    game.click("On bar");
    game.wait_for("To bar");
    assert_eq!((game.count("On bar"), game.session().player().spell_bar().len()), (2, 2));
    game.click("To bar");
    game.run_until("the spell to be back", |game| game.count("On bar") == 3);
}
