//! How lines are read, and what they print.

use crate::world::{ANN, BOB, World};
use arwic_bot::json_line;
use arwic_net::Conditions;
use serde_json::json;
use std::time::Duration;

#[test]
fn a_bad_line_says_why_and_the_next_one_runs() {
    let mut world = World::with_ann("chest 12 10");
    let sent = world.sim.sent(ANN).len();
    let cases = [
        ("frobnicate", "no command \"frobnicate\""),
        ("wait", "Usage: wait SECONDS"),
        ("wait -1", "Usage: wait SECONDS"),
        ("wait nan", "Usage: wait SECONDS"),
        ("hold up", "\"up\" is not one of the keys"),
        ("jump 2", "from 0 to 1"),
        ("say", "The text is missing"),
        ("use Cupboard", "Nothing called \"Cupboard\""),
        ("use 0x7A9B4013", "Nothing called \"0x7A9B4013\""),
        ("take Chest", "cannot pick up"),
        ("put Bread", "No chest or corpse is open"),
        ("where Bread", "not out in the world"),
        ("inventory now", "left over"),
        ("goto 40 40", "off the map"),
    ];
    for (line, words) in cases {
        world.fails(ANN, line, words);
        assert_eq!(world.output(ANN, "failed").pop().unwrap()["command"], line);
    }
    world.run(ANN, "close");
    assert_eq!(world.sim.sent(ANN).len(), sent);
}

#[test]
fn objects_go_by_name_or_id_in_any_case() {
    let mut world = World::with_ann("chest 12 10");
    let id = world.session(ANN).find("Chest").unwrap().to_string();
    for chest in ["chest", "\"CHEST\"", &id, &id.to_lowercase(), &id[2..]] {
        world.run(ANN, &format!("\u{feff}  USE \t{chest}\r; # a comment; ; Close"));
    }
    assert_eq!(world.texts(ANN, "container_opened", "id"), [&id; 5]);
    assert_eq!(world.texts(ANN, "container_closed", "id"), [&id; 5]);
    world.run(ANN, "use Chest; take healing potion 1");
    assert_eq!(
        (world.stacks(ANN, "Healing Potion"), world.in_container(ANN, "Healing Potion")),
        (vec![4], 1)
    );
}

#[test]
fn events_have_the_promised_fields() {
    let mut world = World::with_ann("chest 12 10");
    world.run(ANN, "use Chest; say hello; wait 1");
    let spawned =
        |name: &str| world.output(ANN, "spawned").into_iter().find(|it| it["name"] == name).unwrap().clone();
    let (chest, helmet) = (spawned("Chest"), spawned("Helmet"));
    assert_eq!((&chest["cell"], &chest["position"]), (&json!("0x10100002"), &json!([12.5, 29.5, 0.0])));
    assert!(chest["setup"].as_str().unwrap().starts_with("0x02") && helmet.get("position").is_none());
    let items = world.output(ANN, "container_opened")[0]["items"].as_array().unwrap().clone();
    assert!(items.contains(&json!({"id": helmet["id"], "name": "Helmet", "stack": null})));
    assert!(items.contains(&json!({"id": spawned("Coin")["id"], "name": "Coin", "stack": 50})));
    assert_eq!(world.output(ANN, "chat").pop().unwrap()["from"], "Ann");
    assert_eq!(
        world.texts(ANN, "state", "state"),
        ["handshaking", "character_select", "entering_world", "in_world"]
    );
    assert_eq!(world.ask(ANN, "container")["items"], json!(items));
    assert_eq!(
        world.ask(ANN, "inventory")["items"].as_array().unwrap().len(),
        world.session(ANN).inventory().count()
    );
    assert_eq!(world.ask(ANN, "objects")["objects"][1]["name"], "Chest");
    assert_eq!(world.ask(ANN, "stats")["stats"][0]["name"], "Strength");
    assert_eq!(world.ask(ANN, "spells")["spells"][0], json!({"name": "Heal Self", "value": 1}));
}

#[test]
fn goto_finds_the_way_round_a_house() {
    let mut world = World::with_both("house 20 10");
    world.run(ANN, "goto 30 10; wait 2");
    assert_eq!(world.ask(BOB, "where Ann")["tile"], json!([30, 10]));
    assert_eq!(world.sim.server().stats().refused_positions, 0);
}

#[test]
fn no_command_fails_at_30_percent_loss_with_blackouts() {
    let mut world = World::with_ann("chest 16 10");
    world
        .sim
        .set_conditions(Conditions { blackouts: true, ..Conditions::bad(0.3, Duration::from_millis(80)) });
    for _ in 0..10 {
        world.run(ANN, "use Chest; take Helmet; put Helmet; close");
    }
    world.run(ANN, "use Chest; take Coin 20; take Helmet; put Coin 5; close");
    assert_eq!((world.stacks(ANN, "Coin"), world.stacks(ANN, "Helmet")), (vec![15], vec![1]));
}

#[test]
fn two_teleports_100_ms_apart_end_portal_space_though_the_first_answer_is_lost() {
    let (mut world, mut lost) = (World::with_both(""), false);
    let is_arrival = |datagram: &[u8]| {
        datagram.windows(12).any(|it| it[..4] == [0xB1, 0xF7, 0, 0] && it[8..] == [0xA1, 0, 0, 0])
    };
    world.sim.set_filter(move |_, _, datagram| !is_arrival(datagram) || std::mem::replace(&mut lost, true));
    world.run(ANN, "/tp 20 20; /tp 25 25; wait 5; goto 28 25; wait 2");
    assert_eq!((world.output(ANN, "teleported").len(), world.sim.stats(ANN).resent > 0), (2, true));
    assert_eq!(world.ask(BOB, "where Ann")["tile"], json!([28, 25]));
}

#[test]
fn a_line_of_json_cannot_steer_a_terminal() {
    let text = "\u{1b}[2J\u{7}\u{7f}\u{9b}31m\u{9d}0;title\u{202e}\u{2028}\r\nZoë";
    let line = json_line(&text).unwrap();
    assert!(line.chars().all(|it| it == 'ë' || it.is_ascii_graphic()), "{line}");
    assert_eq!(serde_json::from_str::<String>(&line).unwrap(), text);
}

#[test]
fn the_manual_lists_every_verb_with_its_arguments() {
    let manual = std::fs::read_to_string(arwic_testkit::repository().join("docs/bots.md"))
        .unwrap()
        .replace("\\|", "|");
    for verb in arwic_client::Verb::ALL {
        let entry = format!("`{}`", format!("{} {}", verb.name, verb.usage).trim_end());
        assert!(manual.contains(&entry), "{entry}");
    }
    let tables = manual.split_once("## Commands").unwrap().1.split_once("## Events").unwrap().0;
    let first_cells = tables.lines().filter_map(|row| Some(row.strip_prefix("| `")?.split_once("` | ")?.0));
    for entry in first_cells.flat_map(|cell| cell.split("`, `")).filter(|entry| *entry != "wait SECONDS") {
        let (name, usage) = entry.split_once(' ').unwrap_or((entry, ""));
        assert_eq!(arwic_client::Verb::named(name).map(|verb| verb.usage), Some(usage), "{entry}");
    }
}
