//! Salvage, tinkering, recipes, books and inscriptions, as ACE answers them, and the item properties beneath them.

use crate::world::*;
use arwic_protocol::{
    Appraisal, Book, CharacterOption, ConfirmationType, PropertyInt, PropertyString, Skill,
};
use std::path::Path;

const WORKSHOP: &str = "tinker_chest 11 10 name=Chest\nnotice_board 9 10";

/// Enters, and takes the named things out of the tinker's chest.
fn tinker<const N: usize>(world: &mut World, name: &str, things: [&str; N]) -> (ClientId, [ObjectId; N]) {
    let client = world.enter(name);
    let container = world.open(client, "Chest");
    let things = things.map(|thing| world.take(client, container, thing));
    world.act(client, A::NoLongerViewingContents { container });
    (client, things)
}

fn train(world: &mut World, client: ClientId, skill: Skill) {
    world.act(client, A::TrainSkill { skill, credits: 2 });
}

fn appraise(world: &mut World, client: ClientId, object: ObjectId) -> Box<Appraisal> {
    first!(world.act(client, A::Appraise { object }).events(), E::Appraisal(it) => it.clone()).unwrap()
}

fn read(world: &mut World, client: ClientId, book: ObjectId) -> Vec<String> {
    let answer = world.act(client, A::Use { object: book });
    let Book { pages, .. } = *first!(answer.events(), E::BookData(it) => it.clone()).unwrap();
    pages.into_iter().map(|page| format!("{}: {}", page.author, page.text.unwrap())).collect()
}

#[test]
fn salvage_fills_a_bag_for_each_material_and_passes_over_the_rest() {
    let mut world = World::on(meadow(WORKSHOP));
    let (ann, [tool, old, helmet, shield, bow, apple]) =
        tinker(&mut world, "ann", ["Ust", "Salvage (96)", "Helmet", "Shield", "Bow", "Apple"]);
    let wrong_tool = world.act(ann, A::Salvage { tool: apple, items: vec![helmet] });
    assert_eq!(wrong_tool.error(), Some(W::NOT_A_SALVAGE_TOOL));
    assert!(!world.act(ann, A::Salvage { tool, items: vec![apple] }).has("SalvageResult"));

    let answer = world.act(ann, A::Salvage { tool, items: vec![old, helmet, helmet, shield, bow, apple] });
    let results = first!(answer.events(), E::SalvageResult { results, .. } => results.clone()).unwrap();
    // A skill of 105 gets 4 units at workmanship 7, 5 at 8, and 3 at 4.
    let results = Vec::from_iter(results.iter().map(|it| (it.material, it.units, it.workmanship)));
    assert_eq!(results, [(64, 9, 7.5), (75, 3, 4.0)]);
    let left = ["Salvage (100)", "Salvage (5)", "Salvage (3)", "Salvage (96)", "Helmet", "Apple"];
    assert_eq!(left.map(|name| world.count(ann, name)), [1, 1, 1, 0, 0, 10]);
    let full = world.own(ann, "Salvage (100)");
    let ints = appraise(&mut world, ann, full).ints;
    let sums = [PropertyInt::ITEM_WORKMANSHIP, PropertyInt::NUM_ITEMS_IN_MATERIAL].map(|key| ints.get(key));
    assert_eq!(sums, [Some(&147), Some(&21)]);
}

#[test]
fn a_tinker_improves_the_item_or_destroys_it() {
    let mut outcomes = std::collections::BTreeSet::new();
    for seed in 0..40 {
        let mut world = World::start(meadow(WORKSHOP), options(|it| it.seed = seed), Storage::Memory);
        let (ann, [source, target]) = tinker(&mut world, "ann", ["Salvage (100)", "Sword"]);
        world.act(ann, A::UseWithTarget { source, target }).assert_says("not trained in Weapon Tinkering.");
        train(&mut world, ann, Skill::WEAPON_TINKERING);
        world.send(ann, A::UseWithTarget { source, target });
        world.wait(1.5);
        let answer = world.received(ann);
        let appraisal = appraise(&mut world, ann, target);
        assert_eq!(world.count(ann, "Salvage (100)"), 0);
        if appraisal.success {
            answer.assert_says("ann successfully applies the Iron Salvage (workmanship 7.00) to the Sword.");
            assert!(answer.has("UpdateObject"));
            assert_eq!(appraisal.weapon.unwrap().damage, 16);
            assert_eq!(appraisal.ints.get(PropertyInt::NUM_TIMES_TINKERED), Some(&1));
        } else {
            answer.assert_says("The target is destroyed.");
        }
        outcomes.insert(appraisal.success);
        if outcomes.len() == 2 {
            return;
        }
    }
    panic!("only {outcomes:?}");
}

#[test]
fn the_chance_is_asked_once_at_a_time_and_lapses_and_a_yes_is_checked_again() {
    let mut world = World::on(meadow(WORKSHOP));
    let (ann, [source, target]) = tinker(&mut world, "ann", ["Flour", "Apple"]);
    train(&mut world, ann, Skill::COOKING);
    world.set_option(ann, CharacterOption::USE_CRAFTING_CHANCE_OF_SUCCESS_DIALOG, true);
    let cook = |world: &mut World| {
        world.send(ann, A::UseWithTarget { source, target });
        world.wait(1.5);
        world.received(ann)
    };
    let ask = |world: &mut World, accepted| {
        let answer = cook(world);
        answer.assert_order("ConfirmationRequest UseDone");
        let (context, text) =
            first!(answer.events(), E::ConfirmationRequest { context, text, .. } => (*context, text.clone()))
                .unwrap();
        assert_eq!(text, "You determine that you have a 84 percent chance to succeed.");
        A::ConfirmationResponse { kind: ConfirmationType::CRAFT_INTERACTION, context, accepted }
    };
    let late = ask(&mut world, true);
    assert_eq!(cook(&mut world).error(), Some(W::CONFIRMATION_IN_PROGRESS));
    world.wait(30.0);
    assert!(world.received(ann).has("ConfirmationDone"));
    world.act(ann, late);
    let no = ask(&mut world, false);
    assert_eq!(world.act(ann, no).error(), Some(W::CHICKENED_OUT));
    assert_eq!(world.count(ann, "Flour"), 10);

    let yes = ask(&mut world, true);
    assert!(!world.act(ann, yes.clone()).has("UseDone"));
    world.act(ann, yes);
    assert_eq!(["Flour", "Apple"].map(|name| world.count(ann, name)), [9, 9]);
    let yes = ask(&mut world, true);
    world.act(ann, A::DropItem { item: target });
    world.act(ann, yes).assert_says("You do not carry that.");
    assert_eq!(world.count(ann, "Flour"), 9);
}

#[test]
fn a_salvage_or_a_recipe_that_cannot_be_saved_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut world = serve(folder.path());
    let (ann, [tool, helmet, source, target]) =
        tinker(&mut world, "ann", ["Ust", "Helmet", "Flour", "Apple"]);
    train(&mut world, ann, Skill::COOKING);
    let fault = "CREATE TRIGGER fault BEFORE INSERT ON items WHEN new.template IN ('salvage', 'flour')
        BEGIN SELECT RAISE(ABORT, 'no room'); END";
    database(folder.path()).execute_batch(fault).unwrap();
    world.act(ann, A::Salvage { tool, items: vec![helmet] }).assert_says("Nothing was moved");
    world.send(ann, A::UseWithTarget { source, target });
    world.wait(1.5);
    world.received(ann).assert_says("Nothing was moved");
    drop(world);
    let mut world = serve(folder.path());
    let ann = world.enter("ann");
    assert_eq!(["Helmet", "Flour", "Apple", "Apple Pie"].map(|name| world.count(ann, name)), [1, 10, 10, 0]);
}

#[test]
fn only_an_author_changes_a_page_and_the_limits_hold() {
    let mut world = World::on(meadow(WORKSHOP));
    let (ann, [book, handbook, apple]) = tinker(&mut world, "ann", ["Journal", "Tinker's Handbook", "Apple"]);
    let added = (0..21).filter(|_| world.act(ann, A::BookAddPage { book }).has("BookPageAdded"));
    assert_eq!(added.count(), 20);
    for (book, page, length) in
        [(book, 0, 1000), (book, 1, 1001), (book, 20, 1), (book, -1, 1), (handbook, 0, 1)]
    {
        let answer = world.act(ann, A::BookModifyPage { book, page, text: "x".repeat(length) });
        assert_eq!(first!(answer.events(), E::BookPageModified { success, .. } => *success), Some(true));
    }
    assert_eq!(read(&mut world, ann, book)[..2], [format!("ann: {}", "x".repeat(1000)), "ann: ".into()]);
    let answer = world.act(ann, A::BookDeletePage { book: handbook, page: 0 });
    assert_eq!(first!(answer.events(), E::BookPageDeleted { success, .. } => *success), Some(false));
    assert!(read(&mut world, ann, handbook)[0].starts_with("Odo the Tinker: Of salvage"));
    assert!(!world.act(ann, A::BookPageData { book: handbook, page: 3 }).has("BookPageData"));
    let sign = world.find(ann, "Notice Board");
    assert!(!world.act(ann, A::BookData { book: sign }).has("BookData"));
    assert_eq!(read(&mut world, ann, sign).len(), 2);
    world.act(ann, A::SetInscription { item: apple, text: "Mine".into() }).assert_says("cannot be inscribed");
    world.act(ann, A::SetInscription { item: book, text: "x".repeat(1001) }).assert_says("up to 1000");
}

fn serve(folder: &Path) -> World {
    World::start(
        meadow(WORKSHOP),
        options(|it| it.epoch = Default::default()),
        Storage::Folder(folder.into()),
    )
}

fn database(folder: &Path) -> rusqlite::Connection {
    rusqlite::Connection::open(folder.join("world.sqlite")).unwrap()
}

/// `fixtures/save-2.sql` is a dump of the save that this left at version 2.
fn work_an_evening(folder: &Path) {
    let mut world = serve(folder);
    let (ann, [tool, helmet, sword, book]) = tinker(&mut world, "ann", ["Ust", "Helmet", "Sword", "Journal"]);
    let bob = world.enter("bob");
    world.act(ann, A::Salvage { tool, items: vec![helmet] });
    world.act(ann, A::DropItem { item: world.own(ann, "Salvage (4)") });
    world.act(ann, A::BookAddPage { book });
    world.act(ann, A::BookModifyPage { book, page: 0, text: "It's \"mine\".\nAnn".into() });
    world.act(ann, A::SetInscription { item: sword, text: "For Bob".into() });
    for item in [sword, book] {
        world.act(ann, A::GiveObject { target: world[bob].id, item, amount: 1 });
    }
    world.server.shutdown(world.now).unwrap();
}

fn assert_the_work_is_there(folder: &Path) {
    let mut world = serve(folder);
    let bob = world.enter("bob");
    let bag = &world[bob].objects[&world.find(bob, "Salvage (4)")].weenie;
    assert_eq!((bag.material, bag.structure, bag.workmanship), (Some(64), Some(4), Some(7.0)));
    let sword = world[bob].objects.values().find(|it| it.weenie.material == Some(61)).unwrap().id;
    let book = world.own(bob, "Journal");
    world.act(bob, A::SetInscription { item: sword, text: "Mine now".into() });
    world.act(bob, A::BookModifyPage { book, page: 0, text: "Mine now".into() });
    let appraisal = appraise(&mut world, bob, sword);
    let texts = [PropertyString::INSCRIPTION, PropertyString::SCRIBE_NAME];
    assert_eq!(texts.map(|key| appraisal.strings.get(key).unwrap().clone()), ["For Bob", "ann"]);
    assert_eq!(appraisal.weapon.unwrap().damage, 15);
    assert_eq!(read(&mut world, bob, book), ["ann: It's \"mine\".\nAnn"]);
}

#[test]
fn an_items_own_properties_outlast_a_gift_a_drop_and_a_restart_in_a_save_that_began_at_version_1() {
    let folder = tempfile::tempdir().unwrap();
    database(folder.path()).execute_batch(include_str!("../fixtures/save-1.sql")).unwrap();
    // Its own chest stood on the same tile, and held things of the same names.
    database(folder.path()).execute_batch("DELETE FROM items; DELETE FROM holdings").unwrap();
    work_an_evening(folder.path());
    assert_the_work_is_there(folder.path());
}

#[test]
fn a_save_of_version_2_opens_and_damaged_properties_are_named() {
    let fixture = include_str!("../fixtures/save-2.sql");
    let folder = tempfile::tempdir().unwrap();
    database(folder.path()).execute_batch(fixture).unwrap();
    assert_the_work_is_there(folder.path());

    database(folder.path()).execute_batch(r#"UPDATE items SET properties = '{"ints": {"x": 1}}'"#).unwrap();
    let storage = Storage::Folder(folder.path().into());
    let error = Server::new(options(|_| {}), meadow(""), arwic_demo::pack(), storage).unwrap_err();
    assert!(error.to_string().contains("is damaged: there is no property `x`"), "{error}");
}
