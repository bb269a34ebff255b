//! The scenes of ACE on salvage, recipes, keys, scrolls, an NPC's quest and books.

use super::scene::{Scene, has_shown};
use crate::stage::*;
use arwic_client::{Event, Session};
use arwic_wire::ObjectId;

fn count(stage: &Stage, name: &str) -> u32 {
    let named = stage.session.inventory().filter(|item| item.full_name() == name);
    named.map(|item| item.stack().unwrap_or(1)).sum()
}

#[test]
#[ignore = "needs the shared recordings"]
fn salvage_recipes_a_key_and_scrolls() {
    let (mut estimates, mut asked) = (Vec::new(), Vec::new());
    let watch = |_, session: &Session| {
        let items = [0x8000_012C, 0x8000_011D, 0x8000_0120, 0x8000_0126, 0x8000_012A].map(ObjectId);
        if items.iter().all(|id| session.objects().get(*id).is_some()) {
            estimates = session.estimate_salvage(&items);
        }
        asked.extend(session.craft_in_question());
    };
    // The script's yes at 23.44 s comes too soon for ACE, and ours never does.
    let stage = Scene::new("salvage-recipe-key-scroll").with_dats().without("SetCharacterOption NoLongerViewingContents").watched_by(watch).play(
        "/salvage 8000012C | /salvage 8000011D 80000120 80000126 8000012A | /salvage Apple !> no material |
         /salvage 80000130 !> retained | - | - |
         /use_with 8000013A 80000136 | /decline | /use_with 8000013A 80000136 | /accept | /appraise 80000136 |
         /use_with 8000013E 80000136 => The material is not complete! | /use_with Flour Apple => cannot be used on |
         /use_with Flour Water | /accept | /use_with Flour Water | - | /use_with Flour Water | /use_with Flour Water |
         /use 800002A0 => locked | /use_with 8000014C 800002A0 => wrong key | /use_with 80000148 800002A0 |
         /use_with 80000148 800002A0 => not locked | /use 800002A0 |
         /use 8000014D | /use 80000152 => already know | /use 80000156 => not skilled enough",
    );
    let estimates = Vec::from_iter(estimates.iter().map(|it| (it.material, it.units)));
    assert_eq!(estimates, [("Ivory", 8), ("Red Garnet", 13), ("Steel", 35)], "as ACE then gave");
    let made = ["Ivory Salvage (8)", "Steel Salvage (35)", "Red Garnet Salvage (13)", "Dough", "Flour"];
    assert_eq!(made.map(|name| count(&stage, name)), [1, 1, 1, 2, 10]);
    let line = "With Salvaging you get 35 Steel (workmanship 7.00), 13 Red Garnet (workmanship 8.00).";
    assert!(has_shown(&stage, line));
    asked.dedup();
    assert_eq!(asked, [[0x8000_013A, 0x8000_0136], [0x8000_0143, 0x8000_0145]].map(|ids| ids.map(ObjectId)));
    assert_eq!(stage.session.social().questions, []);
    assert_eq!(stage.session.objects().get(ObjectId(0x8000_0148)).unwrap().weenie.structure, Some(1));
    assert!(stage.session.spells().iter().any(|spell| spell.id == 2));
    assert_eq!(
        [0x8000_013A, 0x8000_014D, 0x8000_0152].map(|id| stage.has(ObjectId(id))),
        [false, false, true]
    );
}

#[test]
#[ignore = "needs the shared recordings"]
fn a_tinker_that_fails() {
    let stage =
        Scene::new("recipe-fails").play("/use_with 8000005D 8000005C | /accept => The target is destroyed.");
    assert!(!stage.has(ObjectId(0x8000_005C)) && !stage.has(ObjectId(0x8000_005D)));
}

#[test]
#[ignore = "needs the shared recordings"]
fn an_npcs_quest() {
    // ACE refuses the first gift while she speaks. The client tries again by itself, until she takes it.
    let stage = Scene::new("npc-quest").play(
        "/use Brentsella | /give 80000386 Brentsella | + | /give 80000387 Brentsella | /give 80000389 Brentsella |
         /give Apple Brentsella 1 => Brentsella | /tell_to Brentsella Hello",
    );
    let carried = ["Potion of Healing", "Pyreal", "Celcynd's Ring", "Letter to Celcynd", "Apple"];
    assert_eq!(carried.map(|name| count(&stage, name)), [2, 200, 1, 1, 3]);
    let ids = [0x8000_0386, 0x8000_0387, 0x8000_0389, 0x8000_0410, 0x8000_0411];
    assert_eq!(ids.map(|id| stage.session.carries(ObjectId(id))), [false, false, false, true, true]);
}

/// The client reads back whatever it writes, and the script only now and then. So its answers serve for ours.
const READING_BACK: &str = "BookData Appraise";

#[test]
#[ignore = "needs the shared recordings"]
fn books_and_inscriptions() {
    let second = "The second page. ".repeat(40);
    // The script sent its accent in a form that ACE spoils, and ACE still reported success.
    let almund = Scene::new("books-a").without(READING_BACK).play(&format!(
        "/use 8000038C | /read_page 8000038C 1 | /read_page 8000038C 6 !> no page 6 | /use Book | /add_page Book |
         /write_page Book 1 The first page.\nA second line, café. => does not read as | /add_page Book |
         /write_page Book 2 \"{second}\" | /read_page Book 2 | /delete_page Book 1 | /use Book |
         /write_page Book 8 x !> no page 8 | /delete_page Book 8 !> no page 8 |
         /write_page 8000038C 1 forged !> not yours | - | - | /inscribe Wand For a friend. | /inscribe Book My diary |
         /inscribe Apple Mine !> cannot be inscribed | /give Wand Branith | /give Book Branith |
         - | /inscribe 8000038A \"\" | /read Rithwic Bulletin Board | /read_page 80000413 1 !> not carrying"
    ));
    let pages = almund.events.iter().filter_map(|event| match event {
        Event::Book(book) if book.name == "Book" => Some(book.pages.len()),
        _ => None,
    });
    assert_eq!(Vec::from_iter(pages), [0, 1, 2, 2, 2, 1, 1], "the count that ACE states is the capacity");
    let sign = almund.session.book().unwrap();
    assert_eq!((&*sign.pages[0].author, sign.pages.len(), sign.max_pages), ("Town of Rithwic", 1, 100));

    let branith = Scene::new("books-b")
        .without(READING_BACK)
        .play("/inscribe Wand Mine now => Only Almund | - | - | /use Book");
    let book = branith.session.book().unwrap();
    assert_eq!((&*book.inscription, &*book.scribe), ("My diary", "Almund"));
    assert_eq!((book.pages[0].text.as_ref(), book.pages[0].writable), (Some(&second), false));
    assert!(!branith.session.can_inscribe(branith.session.appraisal().unwrap()));
}
