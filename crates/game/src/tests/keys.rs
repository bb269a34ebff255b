//! Rebinding, chords, and the retail preset.

use super::harness::{Harness, key_event};
use arwic_protocol::{AttackHeight, CombatMode};
use egui::{Event, Key, Modifiers, PointerButton};
use std::time::Duration;

/// Holds a key and its modifiers for some seconds.
fn hold(game: &mut Harness, modifiers: Modifiers, key: Key, seconds: u64) {
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    game.frame(vec![Event::ModifiersChanged(modifiers), event(true)]);
    game.pass(Duration::from_secs(seconds));
    game.frame(vec![event(false), Event::ModifiersChanged(Modifiers::NONE)]);
    game.pass(Duration::ZERO);
}

fn at_the_keys() -> Harness {
    let mut game = Harness::in_world();
    game.press(Key::O);
    game.click("Keys");
    game
}

fn saved(game: &Harness) -> String {
    game.record().settings.clone().unwrap()
}

#[test]
fn outside_the_world_a_letter_is_no_key() {
    let mut game = Harness::start();
    game.type_at_once("ov");
    assert_eq!((game.count("View distance"), game.record().settings_writes), (0, 0));
    game.press(Key::F1);
    game.wait_for("View distance");
}

#[test]
fn a_key_is_taken_from_another_action_only_with_consent() {
    let mut game = at_the_keys();
    for (answer, is_taken) in [("Leave it", false), ("Take it", true)] {
        game.click("Key for: Step back");
        game.press(Key::Slash);
        game.wait_for("always starts a command");
        game.press(Key::I);
        game.wait_for("I is the key for “Inventory”");
        game.click(answer);
        assert_eq!(saved(&game).contains(r#"backward = ["I", "Down"]"#), is_taken);
        game.press(Key::I);
        assert_eq!(game.count("Burden") == 0, is_taken);
        if !is_taken {
            game.press(Key::I);
        }
    }
}

#[test]
fn a_chord_a_lone_modifier_and_a_mouse_button_can_be_bound_and_then_work() {
    let mut game = at_the_keys();
    let pos = game.find("Key for: Run forward");
    let button = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Extra1,
        pressed,
        modifiers: Modifiers::NONE,
    };
    game.click("Second key for: Turn left");
    game.frame(vec![button(true)]);
    game.frame(vec![button(false)]);
    game.click("Key for: Run forward");
    game.frame(vec![key_event(Key::ControlLeft, true)]);
    hold(&mut game, Modifiers::CTRL, Key::I, 0);
    game.click("Key for: Step back");
    game.press(Key::AltRight);
    for line in [r#"forward = ["Ctrl+I", "Up"]"#, r#"backward = ["AltRight", "Down"]"#, r#"["A", "Mouse4"]"#]
    {
        assert!(saved(&game).contains(line), "{}", saved(&game));
    }

    let start = game.session().position().unwrap();
    hold(&mut game, Modifiers::CTRL, Key::I, 1);
    assert!(game.session().position().unwrap().distance(&start) > 1.0 && game.count("Burden") == 0);
    game.frame(vec![button(true)]);
    game.pass(Duration::from_secs(1));
    assert_ne!(game.session().position().unwrap().frame.heading(), start.frame.heading());
}

#[test]
fn with_the_retail_keys_alt_steps_aside_and_the_same_keys_fight_or_cast_by_the_combat_mode() {
    let game = Harness::start();
    let terrain = "ggggggggg\n".repeat(9);
    game.record().map = Some(format!(
        "arwic-map 1\nsize 9 9\nstart 4 4\n[legend]\ng grass\n[objects]\nrabbit 4 2\n[terrain]\n{terrain}"
    ));
    let mut game = game.enter_world();
    game.press(Key::O);
    game.click("Keys");
    game.click("Retail keys");
    game.press(Key::F11);
    assert!(saved(&game).contains("preset = \"retail\"") && game.count("Retail keys") == 0);

    let start = game.session().position().unwrap();
    hold(&mut game, Modifiers::ALT, Key::A, 1);
    let now = game.session().position().unwrap();
    assert!(now.distance(&start) > 0.5 && (now.frame.heading() - start.frame.heading()).abs() < 0.1);

    game.type_at_once("/wield Wand\n/baradd 2 Heal Self\n");
    game.type_at_once("/baradd 2 Strength Self\n");
    game.pass(Duration::from_secs(2));
    game.press(Key::Backtick);
    game.run_until("magic mode", |game| game.session().player().combat_mode() == CombatMode::MAGIC);
    for key in [Key::PageUp, Key::PageDown, Key::End] {
        game.press(key);
    }
    game.wait_for("You cast Strength Self");

    game.type_at_once("/wield Sword\n");
    game.run_until("melee mode", |game| game.session().player().combat_mode() == CombatMode::MELEE);
    for key in [Key::PageUp, Key::Quote, Key::Delete] {
        game.press(key);
    }
    game.run_until("a blow", |game| {
        game.count("Rabbit evades") + game.count("You hit") + game.count("experience") > 0
    });
    let player = game.session().player();
    assert_eq!((player.attack_height(), player.attack_power()), (AttackHeight::LOW, 4.0 / 6.0));
    assert_eq!(player.shown_spell_bar(), 1);
}
