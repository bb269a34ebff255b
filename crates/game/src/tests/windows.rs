//! Where windows open, moving and resizing them, and the inventory.

use super::harness::Harness;
use arwic_client::Command;
use arwic_protocol::GameEvent;
use egui::{Event, Key, Rect, vec2};
use std::time::Duration;

const FIXED: [&str; 4] = ["vitals", "radar", "toolbar", "chat"];

#[track_caller]
fn assert_apart_and_on_screen(game: &Harness, names: &[&str]) {
    for (index, one) in names.iter().enumerate() {
        assert!(game.screen().contains_rect(game.area(one)), "{one} is at {}", game.area(one));
        for other in &names[..index] {
            let (here, there) = (game.area(one), game.area(other));
            assert!(!here.intersect(there).is_positive(), "{one} at {here} covers {other} at {there}");
        }
    }
}

#[test]
fn windows_open_clear_of_each_other_of_the_shop_and_of_the_panels() {
    let mut game = Harness::in_world();
    game.type_at_once("/use Trader\n");
    game.find("Buy Arrow");
    game.press(Key::I);
    game.press(Key::P);
    game.find("Your figure");
    assert_apart_and_on_screen(&game, &[&FIXED[..], &["Shop", "Inventory", "Friends and allies"]].concat());
}

#[test]
fn at_180_percent_the_chat_covers_nothing_and_every_window_fits_the_screen() {
    let mut game = Harness::in_world_with("ui_scale = 1.8");
    game.press(Key::Z);
    game.press(Key::Enter);
    assert!(game.screen().width() < 712.0);
    assert_apart_and_on_screen(&game, &FIXED);
    game.press(Key::Escape);
    for (key, title) in
        [(Key::I, "Inventory"), (Key::C, "Character"), (Key::B, "Spell book"), (Key::O, "Options")]
    {
        game.press(key);
        game.pass(Duration::ZERO);
        assert_apart_and_on_screen(&game, &[title]);
    }
}

#[test]
fn at_180_percent_a_shop_makes_room_for_the_inventory() {
    let mut game = Harness::in_world_with("ui_scale = 1.8");
    game.type_at_once("/use Trader\n");
    game.find("Buy Apple");
    game.press(Key::I);
    game.find("Pack: Wand");
    game.pass(Duration::ZERO);
    assert_apart_and_on_screen(&game, &["Shop", "Inventory"]);
}

#[test]
fn at_180_percent_a_trade_makes_room_for_the_inventory() {
    let mut game = Harness::in_world_with("ui_scale = 1.8");
    let (initiator, partner) = (game.session().player().id, game.session().find("Trader").unwrap());
    game.record().events.push(GameEvent::RegisterTrade { initiator, partner, stamp: 0.0 });
    game.find("Clear both");
    game.press(Key::I);
    game.find("Pack: Wand");
    game.pass(Duration::ZERO);
    assert_apart_and_on_screen(&game, &["Trade", "Inventory"]);
}

#[test]
fn a_window_and_the_chat_keep_their_places_and_sizes_for_the_next_run_until_they_are_reset() {
    let mut game = Harness::in_world();
    game.press(Key::I);
    let title = game.find("Inventory");
    let before = ["Inventory", "chat"].map(|name| game.area(name));
    game.drag(title, title - vec2(300.0, 100.0));
    let grip = game.area("Inventory").max - vec2(5.0, 5.0);
    let squares = game.count("Pack: ");
    game.drag(grip, grip + vec2(80.0, 80.0));
    assert!(game.count("Pack: ") >= squares + 20, "the grid fills the new room");
    let grip = game.area("chat").right_top() + vec2(-5.0, 5.0);
    game.drag(grip, grip + vec2(40.0, -60.0));
    let bare = game.area("chat").right_top() + vec2(-40.0, 12.0);
    game.drag(bare, bare + vec2(30.0, -50.0));

    let wanted = [
        Rect::from_min_size(before[0].min - vec2(300.0, 100.0), before[0].size() + vec2(80.0, 80.0)),
        Rect::from_min_size(before[1].min + vec2(30.0, -110.0), before[1].size() + vec2(40.0, 60.0)),
    ];
    let saved = game.record().settings.clone().unwrap();
    let mut game = Harness::start_with(&saved).enter_world();
    game.press(Key::I);
    for (name, wanted) in ["Inventory", "chat"].into_iter().zip(wanted) {
        let found = game.area(name);
        assert!(
            found.min.distance(wanted.min) + found.max.distance(wanted.max) < 3.0,
            "{found}, not {wanted}"
        );
    }
    game.press(Key::O);
    game.click("Reset the windows");
    assert_eq!(game.area("chat"), before[1]);
    assert!(!game.record().settings.as_ref().unwrap().contains("windows"));
}

#[test]
fn a_window_that_was_left_on_a_larger_screen_comes_back_onto_this_one() {
    let mut game = Harness::in_world_with("windows.inventory = { at = [3000, 2000], size = [2500, 1800] }");
    game.press(Key::I);
    game.pass(Duration::ZERO);
    assert_apart_and_on_screen(&game, &["Inventory"]);
}

#[test]
fn a_new_item_moves_nothing_under_the_pointer() {
    let mut game = Harness::in_world();
    game.type_at_once("/use Chest\ni");
    game.wait_for("Loot: Coin");
    let wand = game.find("Pack: Wand");
    game.frame(vec![Event::PointerMoved(wand)]);
    game.record().plugin_commands.push(Command::TakeAll);
    game.run_until("an empty chest", |game| game.session().external().unwrap().items.is_empty());
    game.find("Pack: Coin");
    assert_eq!(game.find("Pack: Wand"), wand);
    game.frame(vec![Event::PointerGone]);
    assert_ne!(game.find("Pack: Wand"), wand);
}

#[test]
fn an_item_that_is_dropped_on_the_figure_is_wielded() {
    let mut game = Harness::in_world();
    game.press(Key::I);
    let (wand, figure) = (game.find("Pack: Wand"), game.find("Your figure"));
    game.drag(wand, figure + vec2(45.0, -60.0));
    game.wait_for("Worn: Wand");
}

#[test]
fn the_wheel_reaches_the_last_square_of_a_full_size_pack() {
    let mut game = Harness::in_world();
    game.press(Key::I);
    let wand = game.find("Pack: Wand");
    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    let source = egui::MouseWheelSource::Wheel;
    let wheel =
        Event::MouseWheel { source, unit, delta: vec2(0.0, -2000.0), phase, modifiers: Default::default() };
    game.frame(vec![Event::PointerMoved(wand)]);
    game.frame(vec![wheel]);
    game.run_until("the first row to scroll away", |game| game.count("Pack: Wand") == 0);
    game.pass(Duration::ZERO);
    let player = game.session().player().id;
    let capacity = game.session().objects().get(player).unwrap().weenie.item_capacity.unwrap();
    assert_eq!(game.count("Pack: empty") % 7, usize::from(capacity) % 7);
}
