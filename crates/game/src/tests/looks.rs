//! The form for a new character, and the barber's window.

use super::harness::{Harness, keys};
use arwic_protocol::PropertyInt;
use arwic_wire::ObjDesc;
use egui::Key;

fn at_the_list() -> Harness {
    let mut game = Harness::in_world();
    game.click("Menu");
    game.click("Log off");
    game
}

fn own_looks(game: &mut Harness) -> ObjDesc {
    let session = game.session();
    (*session.objects().get(session.player().id).unwrap().looks).clone()
}

#[test]
fn letters_go_to_the_name_from_the_first_frame_and_after_any_click_and_enter_creates() {
    let mut game = at_the_list();
    game.click_and("New character", keys("oo"));
    game.click_and("Face", keys("no"));
    assert_eq!(game.count("Shadows"), 0, "the options are shut");
    game.type_at_once("v\n");
    game.wait_for("Enter the world");
    assert!(game.session().characters().iter().any(|entry| entry.name.eq_ignore_ascii_case("oonov")));
    game.click("Enter the world");
    game.wait_for("Radar");
    game.type_at_once("o");
    game.wait_for("Shadows");
}

#[test]
fn skills_cost_credits_and_another_heritage_keeps_every_choice() {
    let mut game = at_the_list();
    game.click_and("New character", keys("bea"));
    game.click("Body list");
    game.click("Female");
    game.click("Skills");
    assert!(game.shows("10 skill credits left"));
    game.click("Specialised Heavy Weapons");
    game.click("Specialised War Magic");
    assert!(game.shows("4 skill credits left"), "the second costs more than is left");
    for name in
        ["Face", "Next hair", "Eye colour 3", "Clothes", "Previous shirt", "Shirt colour 7", "Origins"]
    {
        game.click(name);
    }
    game.click("Heritage list");
    game.click("Uplander");
    game.press(Key::Enter);
    game.click("Enter the world");
    game.wait_for("Radar");

    let player = game.session().player();
    let origins = [PropertyInt::HERITAGE_GROUP, PropertyInt::GENDER].map(|key| player.int(key));
    assert_eq!((origins, player.skill_credits()), ([Some(2), Some(2)], 4));
    let plain = game.session().character_sheet(&Default::default()).unwrap().choices.appearance;
    let chosen =
        arwic_protocol::Appearance { hair_style: 1, eye_color: 2, shirt_style: 3, shirt_color: 7, ..plain };
    let expected = game.session().wardrobe(2, 2).unwrap().figure(&chosen).looks;
    assert_eq!(own_looks(&mut game), expected);
}

#[test]
fn the_barber_changes_the_face_only_when_it_is_applied() {
    let mut game = Harness::in_world();
    let before = own_looks(&mut game);
    game.type_at_once("\n/use Barber\n");
    game.click("Next hair");
    assert!(game.shows("2 of 7"));
    game.press(Key::Escape);
    assert_eq!([game.count("Apply"), game.count("Log off")], [0, 0]);
    assert_eq!(own_looks(&mut game), before);

    game.type_at_once("\n/use Barber\n");
    game.click("Previous hair");
    assert!(game.shows("7 of 7"));
    game.click("Apply");
    game.run_until("the new hair", |game| own_looks(game).part_swaps != before.part_swaps);
    assert_eq!(game.count("Apply"), 0);
}
