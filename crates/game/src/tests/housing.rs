//! The panels for houses and chess, with the messages that only ACE sends.

use super::harness::Harness;
use arwic_protocol::{GameEvent, HousePayment, HouseProfile, HouseType};

#[test]
fn a_crystal_opens_its_panel_with_a_payment_chosen_from_the_packs() {
    let mut game = Harness::in_world();
    let crystal = game.session().find("Chest").unwrap();
    let arrows = game.session().inventory().find(|item| item.name() == "Arrow").unwrap().weenie.weenie_class;
    let cost =
        HousePayment { amount: 50, weenie_class: arrows, plural_name: "Arrows".into(), ..Default::default() };
    let house = HouseProfile { kind: HouseType::VILLA, price: vec![cost], ..Default::default() };
    game.record().events.push(GameEvent::HouseProfile { crystal, house: house.into() });
    game.wait_for("60 of 50 chosen");
    game.click("Arrow ×60");
    game.wait_for("0 of 50 chosen");
    game.click("Arrow ×60");
    game.click("Buy this house");
    game.wait_for("There are no houses in this world.");
    game.click("Your house");
    game.wait_for("You have no house.");
}

#[test]
fn a_chosen_piece_shows_its_moves_and_a_second_click_makes_one() {
    let mut game = Harness::in_world();
    let board = game.session().find("Chest").unwrap();
    game.record().events =
        vec![GameEvent::ChessJoined { board, team: 0 }, GameEvent::ChessStart { board, team: 0 }];
    game.click("Square g1, White knight");
    game.wait_for("Square f3, a legal move");
    assert_eq!(game.count("a legal move"), 2);
    game.click("Square f3, a legal move");
    game.wait_for("Your piece is on its way.");
    game.record().events.push(GameEvent::ChessMoveResponse { board, result: 1 });
    game.wait_for("Square f3, White knight");
}
