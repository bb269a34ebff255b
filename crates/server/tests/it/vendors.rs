//! Gifts and vendors.

use crate::world::*;

fn market() -> (World, ClientId, ObjectId) {
    let (mut world, ann) = World::with("pack_chest 11 10 name=Chest\nnpc 9 10\nvendor 10 9");
    let chest = world.open(ann, "Chest");
    (world, ann, chest)
}

#[test]
fn giving_50_to_one_who_wants_one_leaves_49() {
    let (mut world, ann, chest) = market();
    let (item, target) = (world.take(ann, chest, "Apple"), world.find(ann, "Collector"));
    for amount in [0, -1, 51] {
        assert!(world.act(ann, A::GiveObject { target, item, amount }).has("InventoryFailed"));
    }
    world.act(ann, A::GiveObject { target, item, amount: 50 }).assert_says("Just the one");
    assert_eq!([world.count(ann, "Apple"), world.count(ann, "Coin")], [49, 2]);
    let item = world.own(ann, "Sword");
    assert_eq!(world.act(ann, A::GiveObject { target, item, amount: 1 }).error(), Some(W::NOT_WANTED));
    assert_eq!(world.count(ann, "Sword"), 1);
}

#[test]
fn a_player_is_given_things_only_if_willing() {
    let (mut world, ann, chest) = market();
    let bob = world.enter("bob");
    let (target, arrows, bow) = (world[bob].id, world.own(ann, "Arrow"), world.own(ann, "Bow"));
    world.act(ann, A::GiveObject { target, item: arrows, amount: 25 });
    world
        .act(ann, A::GiveObject { target, item: bow, amount: 1 })
        .assert_order("ItemInContainer DeleteObject SystemChat");
    world.received(bob).assert_says("ann gives you 25 x Arrow");
    world.set_option(bob, CharacterOption::LET_OTHER_PLAYERS_GIVE_YOU_ITEMS, false);
    for target in [target, world[ann].id, chest] {
        assert_eq!(
            world.act(ann, A::GiveObject { target, item: arrows, amount: 1 }).error(),
            Some(W::NOT_ACCEPTING_GIFTS)
        );
    }
    let counts = |client| [world.count(client, "Arrow"), world.count(client, "Bow")];
    assert_eq!([counts(ann), counts(bob)], [[35, 0], [85, 2]]);
}

fn order(lines: &[(ObjectId, i32)]) -> Vec<ItemAmount> {
    lines.iter().map(|&(id, amount)| ItemAmount { id, amount }).collect()
}

#[test]
fn a_purchase_is_paid_for_whole_or_not_made() {
    let (mut world, ann, chest) = market();
    world.take(ann, chest, "Coin");
    let shop = first!(world.use_named(ann, "Trader").events(), E::Vendor(shop) => shop.clone()).unwrap();
    let [bread, key] =
        ["Bread", "Key"].map(|name| shop.items.iter().find(|it| it.weenie.name == name).unwrap().id);
    let buy = |vendor, lines: &[_]| A::Buy { vendor, items: order(lines), currency: None };
    let bad: [&[_]; 7] = [
        &[],
        &[(bread, 0)],
        &[(bread, -3)],
        &[(bread, i32::MAX)],
        &[(bread, 3), (key, 1)],
        &[(chest, 1)],
        &[(bread, 1); 257],
    ];
    for lines in bad {
        world.act(ann, buy(shop.id, lines)).assert_order("TransientString InventoryFailed UseDone");
    }
    world.act(ann, buy(world.find(ann, "Collector"), &[(bread, 1)])).assert_says("no trader");
    world.act(ann, buy(shop.id, &[(bread, 2), (key, 1)])).assert_order("Vendor UseDone");
    assert_eq!(["Coin", "Bread", "Key"].map(|name| world.count(ann, name)), [0, 4, 1]);
}

#[test]
fn a_sale_pays_half_and_takes_only_what_is_carried_once() {
    let (mut world, ann, chest) = market();
    let (coins, pack, gem) =
        (world.take(ann, chest, "Coin"), world.take(ann, chest, "Pack"), world.item(ann, chest, "Emerald"));
    let (vendor, sword, arrows) =
        (world.find(ann, "Trader"), world.own(ann, "Sword"), world.own(ann, "Arrow"));
    let bad: [&[_]; 5] =
        [&[(sword, 1), (sword, 1)], &[(gem, 1)], &[(coins, 50)], &[(pack, 1)], &[(vendor, 1)]];
    for lines in bad {
        world.act(ann, A::Sell { vendor, items: order(lines) }).assert_order("InventoryFailed UseDone");
    }
    world.wield(ann, "Sword");
    world.act(ann, A::Sell { vendor, items: order(&[(sword, 1000), (arrows, 60)]) });
    assert_eq!(["Coin", "Sword", "Arrow"].map(|name| world.count(ann, name)), [110, 0, 0]);

    world.teleport(ann, 30, 30);
    world.act(ann, A::Sell { vendor, items: order(&[(world.own(ann, "Bow"), 1)]) });
    assert_eq!(world.count(ann, "Bow"), 1);
}
