//! What the game asks of each backend.

use super::harness::{Harness, keys};
use crate::platform::PluginMessage;
use arwic_client::{Command, Event, NewCharacter};
use egui::Key;
use std::time::Duration;

#[test]
fn an_imported_server_is_connected_to_and_remembered_without_the_password() {
    let mut game = Harness::start();
    game.click("Import a server list");
    game.click("lists");
    game.wait_for("Servers.XML");
    assert_eq!(game.count("notes.txt"), 0);
    game.click("Servers.XML");
    game.click("Listed");
    game.click("Browse");
    game.click("Use this folder");
    game.click_and("Account field", keys("ada\thunter2\n"));
    game.wait_for("New character");

    assert_eq!(game.record().logins, [["listed.example:9010", "ada", "hunter2"]]);
    let settings = game.record().settings.clone().unwrap();
    assert!(settings.contains("listed.example") && settings.contains("dats = \"/home\""), "{settings}");
    assert!(!settings.contains("hunter2"), "{settings}");
    game.game.close().unwrap();
    assert!(game.record().is_closed);
}

#[test]
fn settings_are_written_once_a_change_and_a_failure_to_write_is_shown() {
    let mut game = Harness::start();
    game.pass(Duration::ZERO);
    assert_eq!(game.record().settings_writes, 0);
    game.press(Key::F3);
    assert!(game.record().settings.as_ref().unwrap().contains("overlay = true"));

    game.record().disk_is_full = true;
    game.press(Key::F3);
    assert_eq!(game.count("the settings in the fake storage cannot be saved"), 1);
    assert_eq!(game.record().settings_writes, 2);
}

#[test]
fn a_screenshot_goes_to_the_storage() {
    let mut game = Harness::start();
    game.press(Key::F12);
    game.wait_for("Saved the fake album");
    assert_eq!(game.record().screenshots, [[3, 2]]);
}

#[test]
fn plugins_get_events_give_commands_and_show_messages() {
    let mut game = Harness::in_world();
    game.record().plugin_commands.push(Command::Say { text: "from a plugin".into() });
    game.record().plugin_messages.push(PluginMessage::Error("the plugin broke".into()));
    game.wait_for("the plugin broke");
    game.wait_for("from a plugin");
    let is_its_line = |event: &Event| matches!(event, Event::Chat(line) if line.text == "from a plugin");
    assert!(game.record().plugin_events.iter().any(is_its_line));
}

#[test]
fn a_password_typed_with_the_account_is_used_and_not_remembered() {
    for (typed, login) in [
        ("ada:hunter:2\n", ["ada", "hunter:2"]),
        ("ada:hunter\thunter\n", ["ada", "hunter"]),
        ("ada:hunter\t2\n", ["ada:hunter", "2"]),
    ] {
        let mut game = Harness::start();
        game.click_and("Address field", keys(&format!("host\t{typed}")));
        game.run_until("a login", |game| !game.record().logins.is_empty());
        assert_eq!(game.record().logins[0][1..], login);
        let settings = game.record().settings.clone().unwrap();
        assert!(settings.contains("account = \"ada\"") && !settings.contains("hunter"), "{settings}");
    }
}

#[test]
fn the_account_field_hides_what_may_be_a_password() {
    for (typed, is_shown) in [("hunter", true), ("ada:hunter", false)] {
        let mut game = Harness::start();
        game.click_and("Account field", keys(typed));
        for _ in 0..30 {
            game.frame(Vec::new());
        }
        assert_eq!(game.shows("hunter"), is_shown, "{typed}");
    }
}

#[test]
fn a_landblock_that_the_dats_lack_is_named_for_as_long_as_the_player_is_in_it() {
    const COMPLAINT: &str = "client_cell_1.dat has no landblock 0x";
    let mut game = Harness::start();
    game.record().offers_no_world = true;
    game.click("Browse");
    game.click("Use this folder");
    game.click_and("Address field", keys("host\tada\thunter2\n"));
    game.wait_for("New character");
    game.record().plugin_commands.push(Command::CreateCharacter(NewCharacter::named("Ada").into()));
    game.click("Enter the world");
    game.wait_for(COMPLAINT);
    // A notice that is not repeated lasts for 60 of these frames.
    for _ in 0..70 {
        game.frame(Vec::new());
    }
    assert_eq!(game.count(COMPLAINT), 2, "once in the chat and once over the world");

    assert_eq!(Harness::in_world().count("has no landblock"), 0);
}
