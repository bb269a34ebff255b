//! Fellows, titles, contracts and options, from a typed line to their effect on our server. `actions` runs the chapters.

use crate::actions::{kill, propose};
use crate::world::{ANN, BOB, World};
use arwic_client::PlayerOption;
use serde_json::{Value, json};

/// Ann leads, and Bob has joined.
fn fellowship(objects: &str) -> World {
    let mut world = World::with_both(objects);
    world.run(BOB, "option ignore_fellowship_requests off; wait 1");
    world.run(ANN, "found The Two");
    assert_eq!(propose(&mut world, "recruit Bob", "accept"), None);
    world
}

/// The value of a line in the latest appraisal.
fn appraised(world: &World, who: usize, label: &str) -> Option<Value> {
    let appraisal = world.output(who, "appraised").pop().unwrap();
    let mut lines =
        appraisal["sections"].as_array().unwrap().iter().flat_map(|it| it["lines"].as_array().unwrap());
    lines.find(|line| line["label"] == label).map(|line| line["value"].clone())
}

pub(crate) fn leading() -> World {
    let mut world = fellowship("");
    let is_mana_known = |world: &World| {
        let members = &world.session(BOB).social().fellowship.as_ref().unwrap().members;
        members.iter().find(|it| it.name == "Ann").unwrap().mana == world.session(ANN).vitals().mana
    };
    world.run(ANN, "wield Wand; cast Strength Self; wait 0.3");
    let mana = world.session(ANN).vitals().mana;
    assert!(mana.current < mana.max && is_mana_known(&world));
    assert!(world.texts(BOB, "fellow_changed", "name").contains(&"Ann"));
    world.run(BOB, "watch_fellows off; wait 1");
    world.run(ANN, "cast Strength Self; cast Strength Self; wait 0.3");
    assert!(!is_mana_known(&world));
    world.run(BOB, "watch_fellows on");
    assert!(is_mana_known(&world));

    world.fails(BOB, "open_fellowship on", "leader");
    world.fails(BOB, "pass_lead Bob", "leader");
    world.fails(ANN, "pass_lead Ann", "already");
    world.run(ANN, "open_fellowship on; pass_lead Bob");
    world.hears(BOB, "Any member of The Two may now recruit.");
    world.hears(BOB, "Bob now leads the fellowship.");
    let told = world.ask(BOB, "social")["fellowship"].clone();
    assert_eq!((&told["open"], &told["leader"]), (&json!(true), &json!(world.session(BOB).player().id)));
    world.run(BOB, "open_fellowship off; leave");
    world.hears(ANN, "Ann now leads the fellowship.");
    assert!(world.output(BOB, "fellowship_changed").pop().unwrap()["fellowship"].is_null());

    world.run(BOB, "ping");
    assert!(world.output(BOB, "pong")[0]["seconds"].as_f64().is_some_and(|seconds| seconds < 1.0));
    world.fails(BOB, "review_allegiance", "no allegiance");
    assert_eq!(propose(&mut world, "swear Bob", "accept"), None);
    world.enter("Cal", &[]);
    world.enter("Dee", &[]);
    world.run(BOB, "/motd set At dusk.; /all officer add 2 Ann; /all title set 2 Lamp (first); /all lock on");
    world.run(BOB, "/all ban add Cal; /all ban add Dee; /all lock bypass Dee");
    let lines = world.session(ANN).chat().count();
    world.run(ANN, "review_allegiance");
    assert_eq!(world.session(ANN).chat().count(), lines, "a review writes nothing in the chat");
    let expected = json!({
        "event": "charter",
        "motd": "\"At dusk.\" -- Bob",
        "officers": [{ "name": "Ann", "title": "Lamp (first)" }],
        "officer_titles": ["Speaker", "Lamp (first)", "Castellan"],
        "locked": true,
        "approved": ["Dee"],
        "bans": ["Cal", "Dee"],
    });
    assert_eq!(world.ask(ANN, "charter"), expected);
    world.run(BOB, "/motd clear; /all officer clear; /all ban remove Cal; /all ban remove Dee");
    world.run(ANN, "review_allegiance");
    let charter = world.session(ANN).charter();
    assert!(charter.motd.is_none() && charter.officers.is_empty() && charter.bans.is_empty());
    world
}

pub(crate) fn questing() -> World {
    let mut world =
        fellowship("villager 8 8\nrabbit 14 10 name=Flopsy\nrabbit 10 15 name=Mopsy\nrabbit 6 12 name=Peter");
    let contracts = |world: &World, who| {
        Vec::from_iter(world.session(who).contracts().iter().map(|it| format!("{}: {}", it.name, it.status)))
    };
    world.fails(ANN, "show_title 2", "not earned");
    world.fails(ANN, "abandon_contract 1", "do not hold");
    world.run(BOB, "use Villager");
    world.run(ANN, "use Villager; wield Sword");
    world.hears(ANN, "New contract: Rabbits in the Rows (0/3 rabbits).");
    kill(&mut world, "Flopsy", "attack");
    world.run(ANN, "combat peace; use Villager; log_off; enter Ann; wait 1");
    for who in [ANN, BOB] {
        assert_eq!(contracts(&world, who), ["Rabbits in the Rows: 1/3 rabbits"]);
    }
    kill(&mut world, "Mopsy", "attack");
    kill(&mut world, "Peter", "attack");
    assert_eq!(world.ask(BOB, "contracts")["contracts"][0]["count"], 1, "Ann's log-off ended the fellowship");
    world.run(ANN, "combat peace; use Villager");
    world.hears(ANN, "You have earned a title: Rabbit Catcher.");
    assert_eq!(contracts(&world, ANN), ["Rabbits in the Rows: Done"]);
    assert!(world.session(ANN).contracts()[0].repeats_in.is_some_and(|seconds| seconds > 1700.0));

    // Dropping a finished contract does not end its wait.
    world.run(
        ANN,
        "abandon_contract Rabbits in the Rows; use Villager; abandon_contract 2; use Villager; wait 1",
    );
    assert_eq!(contracts(&world, ANN), ["Wolves at the Door: 0/2 wolves"]);

    world.run(
        ANN,
        "show_title Rabbit Catcher; show_title Rabbit Catcher; set_options show_title_count on tooltips off",
    );
    world.run(ANN, "log_off; enter Ann; wait 1");
    let titles = json!([{ "id": 1, "name": "Adventurer", "shown": false }, { "id": 2, "name": "Rabbit Catcher", "shown": true }]);
    assert_eq!(world.ask(ANN, "titles")["titles"], titles);
    assert_eq!(world.ask(ANN, "options")["options"]["tooltips"], false);
    world.run(BOB, "appraise Ann");
    let shown = ["Title", "Titles", "Deaths"].map(|label| appraised(&world, BOB, label));
    assert_eq!(shown, [Some(json!("Rabbit Catcher")), Some(json!("2")), None]);
    world
}

#[test]
fn every_option_outlives_a_log_off_either_way() {
    let mut world = World::with_ann("");
    let now = |world: &World| {
        Vec::from_iter(PlayerOption::ALL.iter().map(|&it| (it, world.session(ANN).player().option(it))))
    };
    let reversed = Vec::from_iter(PlayerOption::defaults().into_iter().map(|(option, on)| (option, !on)));
    for (option, on) in &reversed {
        world.run(ANN, &format!("option {} {}", option.name(), if *on { "on" } else { "off" }));
    }
    world.run(ANN, "log_off; enter Ann; wait 1");
    assert_eq!(now(&world), reversed);
    world.run(ANN, "set_options default; log_off; enter Ann; wait 1");
    assert_eq!(now(&world), PlayerOption::defaults());
}

#[test]
fn a_spell_book_that_lists_nothing_stays_so() {
    let mut world = World::with_ann("");
    let filters = |world: &World| world.session(ANN).player().spell_filters();
    let all = filters(&world);
    world.run(ANN, "spell_filter all off");
    let none = filters(&world);
    world.run(ANN, "log_off; enter Ann; wait 1");
    assert!(none != all && filters(&world) == none);
}
