//! The panels for salvage, books and inscriptions.

use super::harness::{Harness, keys};
use egui::Key;
use std::time::Duration;

fn with_things(names: &[&str]) -> Harness {
    let mut game = Harness::in_world();
    game.type_at_once("/use Tinker's Chest\n");
    game.wait_for("Loot: Ust");
    for name in names {
        game.type_at_once(&format!("/take {name}\n"));
    }
    game.type_at_once("/close\n");
    game.pass(Duration::from_secs(5));
    game
}

#[test]
fn the_ust_opens_a_panel_whose_estimate_comes_true_and_whose_ticks_do_not_outlast_it() {
    let mut game = with_things(&["Ust", "Steel Helmet", "Oak Bow"]);
    game.type_at_once("/use Ust\n");
    game.click("Tick all");
    game.wait_for("Salvage 2 items");
    game.press(Key::Escape);
    game.type_at_once("/use Ust\n");
    game.click("Tick Steel Helmet");
    game.wait_for("Steel: 4 units in 1 bag");
    game.click("Salvage 1 item");
    game.wait_for("Tick Steel Salvage (4)");
    assert_eq!(["Tick Steel Helmet", "Tick Oak Bow"].map(|name| game.count(name)), [0, 1]);
}

#[test]
fn a_page_is_saved_on_leaving_it_and_an_inscription_from_the_examining_panel() {
    let mut game = with_things(&["Journal"]);
    let pages = |game: &mut Harness| {
        Vec::from_iter(game.session().book().unwrap().pages.iter().map(|page| page.text.clone().unwrap()))
    };
    game.type_at_once("/use Journal\n");
    game.click("Add page");
    game.click_and("Page text", keys("iw\nc"));
    game.click("Add page");
    game.wait_for("Page 2 of 2");
    assert_eq!(pages(&mut game), ["iw\nc", ""]);
    assert_eq!(game.count("Burden"), 0, "the letters were taken for keys");
    game.click_and("Page text", keys("two"));
    game.click("Previous page");
    game.click("Delete page");
    game.click("Delete it");
    game.wait_for("Page 1 of 1");
    game.click("Add page");
    game.wait_for("Page 2 of 2");
    game.click("Previous page");
    game.pass(Duration::from_secs(2));
    assert_eq!(pages(&mut game), ["two", ""], "the new page got what was typed on the old second one");

    game.type_at_once("/appraise Journal\n");
    game.click("Inscribe");
    game.type_at_once("mine");
    game.click("Save inscription");
    game.wait_for("Change the inscription");
    assert_eq!(game.session().appraisal().unwrap().inscription(), "mine");
}

#[test]
fn a_bags_menu_has_rows_of_one_line_closes_alone_on_escape_and_leads_to_a_prompt_with_its_material() {
    let mut game = Harness::in_world();
    game.type_at_once("/use Tinker's Chest\n");
    game.wait_for("Loot: Ust");
    game.press(Key::T);
    game.pass(Duration::from_secs(10));
    game.click("Close the container");
    game.pass(Duration::from_secs(2));
    game.press(Key::I);
    game.right_click("Pack: Iron Salvage");
    let [first, second, third] = ["Use on…", "Examine", "Drop"].map(|name| game.find(name).y);
    assert!((second - first - (third - second)).abs() < 1.5, "{first}, {second}, {third}");

    game.press(Key::Escape);
    assert_eq!(["Use on…", "Pack: Iron Salvage"].map(|name| game.count(name)), [0, 1]);

    game.right_click("Pack: Iron Salvage");
    game.click("Use on…");
    game.wait_for("Click what to use the Iron Salvage (100) on");
}
