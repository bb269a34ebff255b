//! Salvage, recipes, books and inscriptions, from a line to its effect.

use crate::world::{ANN, BOB, World};
use serde_json::json;

const WORKSHOP: &str = "tinker_chest 12 10\nnotice_board 10 7";

pub(crate) fn crafting() -> World {
    let mut world = World::with_ann(WORKSHOP);
    world.run(ANN, "use Tinker's Chest; take Steel Helmet");
    world.fails(ANN, "salvage Helmet", "You need an Ust");
    world.run(ANN, "take_all; close; use Ust");
    assert_eq!(world.output(ANN, "salvage_opened").len(), 1);
    world.fails(ANN, "salvage Helmet Flour", "no material");
    world.run(ANN, "salvage Helmet, Shield, Steel Salvage (96)");
    let gave = json!([{"material": "Steel", "units": 9, "workmanship": 7.5}]);
    assert_eq!(world.output(ANN, "salvaged")[0]["yields"], gave);
    assert_eq!(["Salvage (100)", "Salvage (5)"].map(|name| world.stacks(ANN, name).len()), [2, 1]);

    world.fails(ANN, "use_with Steel Salvage (5) Iron Sword", "cannot be used on the Sword.");
    world.fails(ANN, "use_with Iron Salvage (100) Bread", "cannot be used on the Bread.");
    world.fails(ANN, "use_with Flour Apple", "not trained in Cooking");
    world.run(ANN, "train Cooking; option confirm_crafting on; use_with Flour Apple; decline");
    assert!(world.texts(ANN, "question", "text")[0].contains("84 percent"));
    let mut pies = 0;
    for is_asked in [true, false].repeat(5) {
        world.run(ANN, &format!("option confirm_crafting {is_asked}"));
        if is_asked {
            world.run(ANN, "use_with Flour Apple");
        }
        world.start(ANN, if is_asked { "accept" } else { "use_with Flour Apple" });
        match world.finish(ANN) {
            None => pies += 1,
            Some(reason) => assert!(reason.starts_with("You fail to bake"), "{reason}"),
        }
        assert_eq!(world.stacks(ANN, "Apple Pie").iter().sum::<u32>(), pies);
    }
    assert!(pies > 0 && world.stacks(ANN, "Flour").is_empty());
    world
}

pub(crate) fn writing() -> World {
    let mut world = World::with_both(WORKSHOP);
    let book = |world: &World, who| (*world.output(who, "book").last().unwrap()).clone();
    world.run(ANN, "read Notice Board");
    assert_eq!(book(&world, ANN)["pages"][1]["author"], "The collector");
    world.run(
        ANN,
        "use Tinker's Chest; take Journal; take Tinker's Handbook; close; read_page Tinker's Handbook 3",
    );
    world.fails(ANN, "add_page Tinker's Handbook", "no room");
    world.fails(ANN, "read Bread", "nothing to read");
    world.run(ANN, "add_page Journal; add_page Journal; write_page Journal 2 Zoë in Łódź, \"at last\"");
    world.fails(ANN, &format!("write_page Journal 1 {}", "x".repeat(1001)), "only 1000 fit");
    world.fails(ANN, "write_page Journal 0 x", "The page cannot be");
    world.run(ANN, "delete_page Journal 1; inscribe Journal For Bob; give Journal Bob");

    world.run(BOB, "wait 1");
    world.fails(BOB, "write_page Journal 1 Mine", "written by Ann");
    world.fails(BOB, "inscribe Journal Mine", "Only Ann can change");
    let page = json!({"author": "Ann", "text": "Zoë in Lódz, \"at last\"", "writable": false});
    assert_eq!(
        (&book(&world, BOB)["pages"], &book(&world, BOB)["inscription"]),
        (&json!([page]), &json!("For Bob"))
    );
    world.run(BOB, "add_page Journal; give Journal Ann");
    world.run(ANN, "wait 1; inscribe Journal \"\"; add_page Journal");
    assert_eq!(book(&world, ANN)["pages"].as_array().unwrap().len(), 3, "Bob's page counts");
    assert_eq!(book(&world, ANN)["inscription"], "");
    world
}

#[test]
fn a_plugin_writes_lines_and_salvages_a_list() {
    let mut world = World::empty(WORKSHOP);
    let source = r#"
        arwic.wait(2)
        assert(arwic.use("Tinker's Chest")); assert(arwic.take_all()); assert(arwic.add_page("Journal"))
        assert(arwic.write_page("Journal", 1, "one\n two "))
        assert(arwic.inscribe("Journal", ""))
        assert(arwic.salvage({ "Steel Helmet", "Oak Bow" }))
        local _, why = pcall(arwic.salvage, table.create(128, "Iron Sword"))
        assert(string.find(tostring(why), "127 arguments"))
        print("done")
    "#;
    let plugin = world.plugin("scribe.luau", source);
    world.enter("Ann", &[plugin]);
    world.until("the plugin's end", |world| world.texts(ANN, "printed", "text") == ["done"]);
    assert_eq!(world.session(ANN).book().unwrap().pages[0].text.as_deref(), Some("one\n two "));
    assert_eq!(["Salvage (4)", "Salvage (3)"].map(|name| world.stacks(ANN, name)), [[1], [1]]);
}
