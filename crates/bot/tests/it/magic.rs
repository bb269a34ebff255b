//! The chapters of `actions.rs` on appraisal and magic.

use crate::world::{ANN, World};
use serde_json::{Value, json};

/// The labels and values of one section of the latest appraisal.
fn section(world: &World, title: &str) -> Value {
    let sections = world.output(ANN, "appraised").last().unwrap()["sections"].as_array().unwrap();
    let section = sections.iter().find(|it| it["title"] == title).expect(title);
    let lines = section["lines"].as_array().unwrap().iter();
    Value::from_iter(lines.map(|line| (line["label"].as_str().unwrap(), line["value"].clone())))
}

/// At the trader's, with the coins for everything in a chest.
fn with_coins(more: &str) -> World {
    let mut world = World::with_ann(&format!("vendor 13 10\npack_chest 10 12\n{more}"));
    world.run(ANN, "use Traveller's Chest; take Coin; take Emerald; show Pack; take Emerald; close");
    world.run(ANN, "use Trader; sell Emerald; sell Emerald; sell Bow; wait 1");
    world
}

pub(crate) fn appraising() -> World {
    let mut world = with_coins("");
    world.run(ANN, "select Wand of Frost; appraise Wand of Frost");
    assert_eq!(world.session(ANN).selected_ware().unwrap().name(), "Wand of Frost");
    assert_eq!(world.output(ANN, "appraised")[0]["spells"], json!([4]));
    assert_eq!(world.output(ANN, "appraised")[0]["ints"]["108"], 60);
    assert_eq!(section(&world, "Spells"), json!({"Frost Bolt": "Throws ice at a creature."}));
    world.run(ANN, "select Sword");
    assert!(world.session(ANN).selected_ware().is_none());

    world.fails(ANN, "compare Sword", "would replace nothing");
    world.run(ANN, "wield Sword; compare Bow");
    assert_eq!(world.texts(ANN, "appraised", "name"), ["Wand of Frost", "Bow"]);
    assert_eq!(section(&world, "Against your Sword"), json!({"Average damage": "-0.5", "Burden": "-50"}));
    world.run(ANN, "appraise Sword; appraise me");
    assert_eq!(world.texts(ANN, "appraised", "name")[2..], ["Sword", "Ann"]);
    assert!(section(&world, "Condition")["Strength"].is_string());
    world.fails(ANN, "item_mana Trader", "not carrying");
    assert_eq!(world.ask(ANN, "item_mana Sword")["fraction"], Value::Null);
    world
}

pub(crate) fn casting() -> World {
    let mut world = with_coins("rabbit 16 14");
    world.fails(ANN, "want Apple 5", "Name a spell component");
    world.fails(ANN, "want 258 5", "not a spell component");
    world.run(ANN, "want Ember 5000");
    world.fails(ANN, "fill_comps", "The components cost 10000");
    world.run(ANN, "buy Ember 2; want Ember 6; fill_comps; wait 1; fill_comps; buy Wand of Frost; buy Mana Elixir 2; wait 1");
    assert_eq!(world.stacks(ANN, "Ember").iter().sum::<u32>(), 6);

    world.run(ANN, "wield Wand");
    world.fails(ANN, "cast_wand Rabbit", "nothing with a spell of its own");
    world.run(ANN, "wield Wand of Frost; cast Strength Self; use Mana Elixir; wait 2");
    world.fails(ANN, "use Mana Elixir", "Wait for the cooldown");
    let listed = world.ask(ANN, "enchantments")["enchantments"].clone();
    assert_eq!(
        [&listed[0]["name"], &listed[0]["kind"], &listed[1]["name"]],
        ["Mana Elixir", "cooldown", "Strength Self"]
    );
    assert!((590.0..598.0).contains(&listed[1]["seconds"].as_f64().unwrap()));
    world.fails(ANN, "cast_wand", "needs a target");
    world.run(ANN, "cast_wand Rabbit");
    assert!(
        (0.8..0.9).contains(&world.output(ANN, "item_mana").last().unwrap()["fraction"].as_f64().unwrap())
    );

    world.run(
        ANN,
        "bar_add 8 Heal Self; bar_add 8 Flame Bolt; bar_add 8 3 1; bar_add 8 Flame Bolt 1; bar_add 2 1",
    );
    world.run(
        ANN,
        "spell_bar 2; favorite 2 on; bar_remove 2 Heal Self; spell_filter war off; forget_spell Heal Self",
    );
    world.fails(ANN, "forget_spell 1", "do not know");
    world.fails(ANN, "spell_bar 9", "1 to 8");
    let bars = json!([[], [2], [], [], [], [], [], [2, 3, 1]]);
    assert_eq!(world.ask(ANN, "spell_bars"), json!({"event": "spell_bars", "bars": bars, "shown": 2}));

    world.run(ANN, "log_off; enter Ann; wait 1");
    assert_eq!(world.ask(ANN, "spell_bars")["bars"], bars);
    assert_eq!(
        world.ask(ANN, "components")["components"],
        json!([{"class": 1014, "name": "Ember", "carried": 5, "wanted": 6}])
    );
    let session = world.session(ANN);
    let listed = session
        .spells()
        .iter()
        .filter(|it| session.player().spell_filters().lists(it.details.as_ref().unwrap()));
    assert_eq!(Vec::from_iter(listed.map(|it| &it.name)), ["Strength Self"]);
    assert_eq!(session.enchantments()[0].name, "Mana Elixir");
    world.run(ANN, "bar_remove 8 Heal Self; wait 35; use Mana Elixir; drop Ember; wait 36");
    assert_eq!(world.ask(ANN, "enchantments")["enchantments"], json!([]));
    world
}

#[test]
fn dying_brings_vitae_which_outlasts_a_log_off_and_which_experience_works_off() {
    let mut world = World::with_ann("golem 30 30\nnpc 10 7\npack_chest 10 12");
    let whole = world.session(ANN).vitals().stamina.max;
    world.run(ANN, "use Traveller's Chest; take Pelt; close; /tp 29 29");
    for _ in 0..120 {
        if world.output(ANN, "died").is_empty() {
            world.wait(1.0);
        }
    }
    world.run(ANN, "wait 8; log_off; enter Ann; wait 30; wait 30");
    let stamina = world.session(ANN).vitals().stamina;
    assert_eq!((world.session(ANN).player().vitae_penalty(), stamina.current), (1, stamina.max));
    assert!(stamina.max < whole);
    assert_eq!(world.ask(ANN, "enchantments")["enchantments"][0]["seconds"], Value::Null);
    world.run(ANN, "give Pelt Collector 1; wait 2");
    assert_eq!((world.session(ANN).enchantments(), world.session(ANN).vitals().stamina.max), (vec![], whole));
}
