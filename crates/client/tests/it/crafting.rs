//! What the client checks for itself in crafting and writing, where ACE would be silent or misleading.

use crate::stage::*;
use arwic_client::CommandId;
use arwic_protocol::salvage::UST_CLASS;
use arwic_protocol::{
    Book, ChatType, ConfirmationType, GameAction, GameEvent, ItemType, ObjectFlags, ServerMessage,
    WeenieError,
};
use arwic_wire::ObjectId;

const SOURCE: ObjectId = ObjectId(0x8000_0901);
const TARGET: ObjectId = ObjectId(0x8000_0902);
const KIND: ConfirmationType = ConfirmationType::CRAFT_INTERACTION;

fn answer(accepted: bool) -> GameAction {
    GameAction::ConfirmationResponse { kind: KIND, context: 1, accepted }
}

fn asked() -> Stage {
    let mut stage = Stage::by_the_chest();
    stage.create(item(SOURCE, "Flour", ME));
    stage.create(item(TARGET, "Water", ME));
    let using = stage.give("use_with Flour Water");
    stage.event(GameEvent::ConfirmationRequest { kind: KIND, context: 1, text: "90 percent".into() });
    stage.use_done(WeenieError::NONE);
    assert_eq!(stage.outcome(using), Some(Ok(())));
    stage.sent();
    stage
}

fn accepted() -> (Stage, CommandId) {
    let mut stage = asked();
    let yes = stage.give("accept");
    stage.wait(0.1);
    assert_eq!(stage.sent(), [], "ACE is still busy");
    stage.wait(0.4);
    assert_eq!(stage.sent(), [answer(true)]);
    (stage, yes)
}

fn craft_line(stage: &mut Stage, text: &str) {
    stage.hear(ServerMessage::SystemChat { text: text.into(), chat_type: ChatType::CRAFT });
}

#[test]
fn a_yes_ends_when_the_product_is_there_whatever_others_tinker() {
    let (mut stage, yes) = accepted();
    craft_line(
        &mut stage,
        "Bob fails to apply the Iron Salvage (workmanship 7.00) to the Axe. The target is destroyed.",
    );
    let dough = ObjectId(0x8000_0903);
    stage.hear(ServerMessage::InventoryRemoveObject { id: SOURCE });
    stage.contained(dough, ME, 0);
    craft_line(&mut stage, "You make dough.");
    assert_eq!(stage.outcome(yes), None);
    stage.create(item(dough, "Dough", ME));
    assert_eq!(stage.outcome(yes), Some(Ok(())));
}

#[test]
fn a_yes_fails_at_once_with_the_reason_and_is_never_sent_twice() {
    for line in ["You fail to make dough.", "Your attempt has failed.", "The dough is useless."] {
        let (mut stage, yes) = accepted();
        stage.hear(ServerMessage::InventoryRemoveObject { id: SOURCE });
        craft_line(&mut stage, line);
        assert_eq!(stage.reason(yes), line);
    }

    let (mut stage, yes) = accepted();
    craft_line(&mut stage, "The water is frozen!");
    stage.use_done(WeenieError::CRAFT_REQUIREMENTS);
    assert_eq!(stage.reason(yes), "The water is frozen!");

    let (mut stage, yes) = accepted();
    stage.use_done(WeenieError::TOO_BUSY);
    assert_eq!(stage.reason(yes), WeenieError::TOO_BUSY.to_string());
    stage.wait(5.0);
    assert_eq!(stage.sent(), []);

    let mut stage = asked();
    stage.hear(ServerMessage::InventoryRemoveObject { id: TARGET });
    let yes = stage.give("accept");
    assert_eq!(
        (stage.reason(yes), stage.sent()),
        ("You no longer have both items.".into(), vec![answer(false)])
    );
}

#[test]
fn bags_are_salvaged_first_and_a_name_given_twice_means_two_items() {
    let mut stage = Stage::by_the_chest();
    let [tool, ring, other_ring, bag, other_bag] =
        [1, 2, 3, 4, 5].map(|number| ObjectId(0x8000_0900 + number));
    for (id, units) in [(ring, None), (other_ring, None), (bag, Some(70)), (other_bag, Some(50))] {
        let mut object = item(id, if units.is_some() { "Salvage" } else { "Ring" }, ME);
        object.weenie.material = Some(60);
        object.weenie.workmanship = Some(5.0);
        object.weenie.structure = units;
        object.weenie.item_type = if units.is_some() { ItemType::TINKERING_MATERIAL } else { ItemType::MISC };
        stage.create(object);
    }
    let without_tool = stage.give("salvage Ring");
    assert_eq!(stage.reason(without_tool), "You need an Ust to salvage.");
    let mut ust = item(tool, "Ust", ME);
    ust.weenie.weenie_class = UST_CLASS;
    stage.create(ust);
    let gold = stage.session.estimate_salvage(&[ring, bag, other_bag])[0];
    assert_eq!((gold.material, gold.units, gold.bags, gold.lost), ("Gold", 101, 2, 20));
    stage.give("salvage Ring, Gold Ring Salvage");
    let [GameAction::Salvage { items, .. }] = &stage.sent()[..] else { panic!("nothing was salvaged") };
    assert!(
        [bag, other_bag].contains(&items[0])
            && items[1..].contains(&ring)
            && items[1..].contains(&other_ring)
    );
}

#[test]
fn an_unread_book_is_read_before_a_page_is_added_and_a_full_one_is_refused() {
    let mut stage = Stage::by_the_chest();
    let mut parchment = item(SOURCE, "Parchment", ME);
    parchment.weenie.flags = ObjectFlags::BOOK;
    stage.create(parchment);
    let [first, second] = [stage.give("add_page Parchment"), stage.give("add_page Parchment")];
    assert_eq!(stage.sent(), [GameAction::BookData { book: SOURCE }]);
    stage.event(GameEvent::BookData(Box::new(Book {
        id: SOURCE,
        max_pages: 1,
        page_count: 1,
        ..Book::default()
    })));
    stage.wait(0.1);
    assert_eq!(stage.sent(), [GameAction::BookAddPage { book: SOURCE }]);
    stage.event(GameEvent::BookPageAdded { book: SOURCE, page: 0, success: true });
    stage.wait(0.1);
    assert_eq!(stage.outcome(first), Some(Ok(())));
    assert_eq!(
        (stage.reason(second), stage.sent()),
        ("The Parchment has no room for another page.".into(), vec![])
    );
}
