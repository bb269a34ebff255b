//! The pages for fellows, titles, contracts, options and squelches.

use super::harness::{Harness, keys};
use arwic_client::PlayerOption;
use egui::Key;

#[test]
fn a_fellowship_is_founded_opened_and_left_by_its_page() {
    let mut game = Harness::in_world();
    game.click("People");
    game.click("Fellowship");
    game.click("Share experience");
    game.click_and("The fellowship's name", keys("Band\n"));
    game.wait_for("Fellow: Ada, level 1, leader");
    game.click("All may recruit");
    let fellowship = game.session().social().fellowship.clone().unwrap();
    assert!(fellowship.name == "Band" && fellowship.open && !fellowship.share_experience);
    game.click("Leave");
    game.wait_for("Ignore invitations");
}

#[test]
fn being_away_and_a_squelch_are_set_and_lifted_by_their_pages() {
    let mut game = Harness::in_world();
    game.click("People");
    game.click("Away");
    assert!(game.session().player().is_away());
    game.type_at_once("/filter -tell\n");
    game.click("Squelch");
    game.click("Lift Everyone: tell");
    game.wait_for("You have squelched nothing.");
    game.click("Permits");
    game.click("List my permits");
    game.wait_for("You do not have permission to loot any");
    game.click("Allegiance");
    game.wait_for("You have no allegiance. Swear");
}

#[test]
fn the_character_window_has_titles_options_and_the_date_of_birth() {
    let mut game = Harness::in_world();
    game.press(Key::C);
    game.click("Titles");
    game.wait_for("Adventurer");
    game.click("Preferences");
    game.click("Shoot fast missiles");
    assert!(game.session().player().option(PlayerOption::FastMissiles));
    game.click("More for your character");
    game.click("Date of birth");
    game.wait_for("You were born on");
}

#[test]
fn the_chat_keeps_the_keyboard_if_the_option_says_so() {
    let mut game = Harness::in_world();
    game.type_at_once("/option stayinchat on\n");
    game.type_at_once("\none\n");
    game.type_at_once("two\n");
    game.wait_for("\"two\"");
}
