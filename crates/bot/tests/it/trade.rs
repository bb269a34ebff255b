//! Trading, shopping by the basket, taking into stacks, and sorting.

use crate::world::{ANN, BOB, World};
use serde_json::{Value, json};

fn names(items: &Value) -> Vec<&str> {
    items.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap()).collect()
}

fn backpack(world: &World) -> Vec<&str> {
    let (objects, ann) = (world.session(ANN).objects(), world.session(ANN).player().id);
    objects.items_in(ann).map(|id| objects.get(id).unwrap().name()).collect()
}

pub(crate) fn trading() -> World {
    let mut world = World::with_both("pack_chest 12 10");
    world.run(ANN, "use Traveller's Chest; take Pack; close; wield Sword");
    world.fails(ANN, "offer Sword", "No trade is open");
    world.run(ANN, "trade Bob; offer Wand; reset_trade; offer_to Bob Sword; offer Pack; accept_trade");
    assert_eq!(world.ask(BOB, "offers")["trade"]["partner_accepted"], true);
    world.run(BOB, "offer Arrow 25; wait 1");
    assert_eq!(world.ask(ANN, "offers")["trade"]["accepted"], false, "an offer takes back an acceptance");
    world.fails(ANN, "drop Sword", "in a trade");
    world.fails(ANN, "move Wand Pack", "on offer");
    world.run(ANN, "accept_trade; decline_trade");
    world.run(BOB, "accept_trade; wait 1");
    assert!(world.output(ANN, "trade_completed").is_empty());
    world.run(ANN, "accept_trade; close_trade; wait 1");

    let [ann, bob] = [ANN, BOB].map(|who| world.output(who, "trade_completed")[0]);
    assert_eq!((names(&ann["mine"]), names(&ann["theirs"])), (vec!["Sword", "Pack"], vec!["Arrow"]));
    assert_eq!((&bob["mine"], &bob["theirs"]), (&ann["theirs"], &ann["mine"]));
    assert_eq!(
        (&ann["partner"], &bob["mine"][0]["stack"]),
        (&json!(world.session(BOB).player().id), &json!(25))
    );
    for who in [ANN, BOB] {
        assert_eq!(["trade_opened", "trade_closed"].map(|event| world.output(who, event).len()), [1, 1]);
    }
    for _ in 0..2 {
        let stacks = |who| ["Sword", "Arrow", "Key"].map(|name| world.stacks(who, name));
        assert_eq!(stacks(ANN), [vec![], vec![25, 60], vec![]]);
        assert_eq!(stacks(BOB), [vec![1, 1], vec![35], vec![1]]);
        world.run(ANN, "log_off; enter Ann");
        world.run(BOB, "log_off; enter Bob; wait 1");
    }
    world
}

pub(crate) fn shopping_by_the_basket() -> World {
    let mut world = World::with_ann("vendor 13 10\npack_chest 8 10");
    world.fails(ANN, "buy Bread", "No shop is open");
    world.run(ANN, "use Traveller's Chest; take Bow; close; use Trader; sell_many Bow, Wand");
    world.fails(ANN, "buy Moon 2", "This shop has nothing called \"Moon\".");
    world.run(ANN, "fill_comps");
    world.hears(ANN, "You have all the components that you want.");
    world.hears(ANN, "You sell Bow ×2, Wand for 85 coins.");
    world.fails(ANN, "buy_many Shield 2, Apple", "That costs 102, and you have 85.");
    world.fails(ANN, "buy_many Apple 0", "amount");
    world.fails(ANN, &format!("buy_many {}", "Apple, ".repeat(257)), "from 1 to 256 things");
    world.run(ANN, "buy_many Apple 3, Shield, Apple 2, Keepsake; wait 1");
    world.hears(ANN, "You buy Apple ×5, Shield, Keepsake for 64 coins.");
    assert_eq!((world.stacks(ANN, "Apple"), world.session(ANN).player().coins()), (vec![5], 21));
    world.fails(ANN, "drop Keepsake", "attuned");
    world.run(ANN, "wield Sword");
    world.fails(ANN, "sell_many Apple, Sword", "Put the Sword away first.");

    world.run(ANN, "sort name");
    let by_name = ["Apple", "Arrow", "Bread", "Coin", "Healing Potion", "Keepsake", "Shield"];
    assert_eq!(backpack(&world), by_name);
    let sent = world.sim.sent(ANN).len();
    world.run(ANN, "sort name");
    assert_eq!(world.sim.sent(ANN).len(), sent, "a sorted pack needs no moves");
    world.run(ANN, "sort value backpack; log_off; enter Ann; wait 1");
    assert_eq!(backpack(&world), ["Arrow", "Healing Potion", "Shield", "Coin", "Apple", "Bread", "Keepsake"]);
    world
}

#[test]
fn taking_joins_the_stacks_that_have_room_and_a_drag_does_not() {
    let mut world = World::with_ann("pack_chest 12 10\nchest 8 10\npack_chest 10 13 name=Third");
    world.run(ANN, "use Traveller's Chest; take Coin 10; take Apple; use Chest; take Coin");
    assert_eq!(world.stacks(ANN, "Coin"), [60]);
    world.run(ANN, "take Apple; use Third; take Apple");
    assert_eq!(world.stacks(ANN, "Apple"), [5, 100]);
    let (session, objects) = (world.session(ANN), world.session(ANN).objects());
    let coins =
        session.external().unwrap().items.into_iter().find(|id| objects.get(*id).unwrap().name() == "Coin");
    world.run(ANN, &format!("drag {} inventory", coins.unwrap()));
    assert_eq!(world.stacks(ANN, "Coin"), [50, 60]);
    world.run(ANN, "close; drop Arrow 20; take Arrow");
    assert_eq!(world.stacks(ANN, "Arrow"), [60]);
}

#[test]
fn take_all_takes_a_pack_whole_and_empties_one_that_has_no_slot() {
    let mut world = World::with_ann("pack_chest 12 10\npack_chest 8 10 name=Second\nvendor 10 13");
    world.run(ANN, "use Traveller's Chest; take_all");
    assert_eq!(["Pack", "Key", "Arrow"].map(|name| world.stacks(ANN, name)), [[1], [1], [100]]);
    assert_eq!(world.session(ANN).objects().contents(world.session(ANN).current_root().unwrap()).count(), 0);

    world.run(ANN, "use Trader; sell_many Emerald, Sword; buy_many Pack 6; use Second");
    world.fails(ANN, "take_all", "You have no free slot for the Pack.");
    assert_eq!((world.stacks(ANN, "Pack").len(), world.stacks(ANN, "Key")), (7, vec![1, 1]));
}

#[test]
fn with_the_option_a_drag_onto_a_player_opens_a_trade_and_gives_nothing() {
    let mut world = World::with_both("");
    world.run(ANN, "option drag_opens_trade on; drag Arrow Bob 5; wait 1");
    assert_eq!(world.ask(BOB, "offers")["trade"]["theirs"][0]["stack"], 5);
    assert_eq!((world.stacks(ANN, "Arrow"), world.stacks(BOB, "Arrow")), (vec![5, 55], vec![60]));
}

#[test]
fn the_mule_keeps_and_returns_its_owners_things_and_turns_others_away() {
    let mut world = World::with_both("");
    let mule = world.enter("Mule", &[arwic_testkit::repository().join("plugins/mule.luau")]);
    world.run(BOB, "trade Mule; wait 1");
    assert_eq!(world.session(BOB).trade(), None);
    world.run(ANN, "trade Mule; offer Wand; accept_trade; wait 2");
    assert_eq!(world.stacks(mule, "Wand"), [1, 1]);
    world.run(ANN, "tell Mule, Wand; tell Mule, Wand; tell Mule, Gold; wait 2; accept_trade; wait 2");
    assert_eq!(world.stacks(ANN, "Wand"), [1, 1]);
    world.hears(ANN, "Mule tells you");
}
