//! The pages for fellows, titles, contracts, options and squelches.

use super::harness::{Harness, keys};
use arwic_client::PlayerOption;
use arwic_protocol::{Fellow, FellowChange, Fellowship, GameEvent};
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

#[test]
fn a_fellows_health_is_on_the_screen_and_a_click_selects_them() {
    let mut game = Harness::in_world();
    let (leader, id) = (game.session().player().id, game.session().find("Trader").unwrap());
    let fellow =
        |name: &str, health| Fellow { name: name.into(), health, max_health: 50, ..Fellow::default() };
    let members = [(leader, fellow("Ada", 50)), (id, fellow("Bob", 40))].into_iter().collect();
    let fellowship = Some(Box::new(Fellowship { members, leader, ..Fellowship::default() }));
    game.record().events.push(GameEvent::FellowshipFullUpdate { fellowship });
    game.wait_for("Fellow: Bob, health 40 / 50");
    let change = FellowChange::VITALS;
    game.record().events.push(GameEvent::FellowshipUpdateFellow { id, fellow: fellow("Bob", 7), change });
    game.click("Fellow: Bob, health 7 / 50");
    assert_eq!(game.session().selection().map(|object| object.id), Some(id));
    assert_eq!(game.count("Fellow: Ada"), 0);
}
