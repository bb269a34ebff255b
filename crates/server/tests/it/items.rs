//! Moving items: amounts, ranges, owners and capacity.

use crate::world::*;

fn at_chest(kind: &str) -> (World, ClientId, ObjectId) {
    let (mut world, ann) = World::with(&format!("{kind} 11 10 name=Chest"));
    let chest = world.open(ann, "Chest");
    (world, ann, chest)
}

fn split(stack: ObjectId, container: ObjectId, amount: i32) -> A {
    A::StackableSplitToContainer { stack, container, placement: 0, amount }
}

#[track_caller]
fn assert_refused(received: &Received, item: ObjectId) {
    let names = Vec::from_iter(received.names().into_iter().filter(|name| *name != "TransientString"));
    assert_eq!(names, ["InventoryFailed"]);
    assert_eq!(first!(received.events(), E::InventoryFailed { item, .. } => *item), Some(item));
}

#[test]
fn looting_plays_the_pickup_animation_and_then_says_where_the_item_is() {
    let (mut world, ann, chest) = at_chest("chest");
    let (item, container) = (world.item(ann, chest, "Helmet"), world[ann].id);
    assert_eq!(
        world.send_action(ann, A::PutItemInContainer { item, container, placement: 2 }).names(),
        ["UpdateMotion"]
    );
    world.wait(1.0);
    let received = world.received(ann);
    received.assert_order("PublicUpdateInstanceId ItemInContainer PrivateUpdateInt Sound");
    assert!(
        received
            .events()
            .any(|event| *event
                == E::ItemInContainer { item, container, placement: 2, kind: ContentKind::ITEM })
    );
}

#[test]
fn taking_20_of_50_leaves_30_and_0_minus_1_50_or_51_change_nothing() {
    let (mut world, ann, chest) = at_chest("chest");
    let (coins, me) = (world.item(ann, chest, "Coin"), world[ann].id);
    for amount in [0, -1, 50, 51, i32::MIN, i32::MAX] {
        assert_refused(&world.act(ann, split(coins, me, amount)), coins);
    }
    let helmet = world.item(ann, chest, "Helmet");
    assert_refused(&world.act(ann, split(helmet, me, 1)), helmet);
    world.act(ann, split(coins, me, 20)).assert_order("CreateObject ItemInContainer SetStackSize");
    assert_eq!((world.stacks(ann, chest, "Coin"), world.count(ann, "Coin")), (vec![30], 20));
    world.act(ann, split(world.own(ann, "Coin"), chest, 5));
    assert_eq!((world.stacks(ann, chest, "Coin"), world.count(ann, "Coin")), (vec![30, 5], 15));
}

#[test]
fn only_like_stacks_merge_and_by_no_more_than_there_is() {
    let (mut world, ann, chest) = at_chest("pack_chest");
    let (from, to) = (world.item(ann, chest, "Arrow"), world.own(ann, "Arrow"));
    for (into, amount) in [(to, 0), (to, -1), (to, 41), (from, 1), (world.own(ann, "Bread"), 1)] {
        assert_refused(&world.act(ann, A::StackableMerge { from, to: into, amount }), from);
    }
    world.act(ann, A::StackableMerge { from, to, amount: 15 });
    assert_eq!((world.stacks(ann, chest, "Arrow"), world.count(ann, "Arrow")), (vec![25], 75));
    world
        .act(ann, A::StackableMerge { from, to, amount: 25 })
        .assert_order("InventoryRemoveObject SetStackSize");
    assert_eq!((world.stacks(ann, chest, "Arrow"), world.count(ann, "Arrow")), (vec![], 100));
}

#[test]
fn a_pack_comes_with_its_contents_and_goes_into_nothing_but_its_owner() {
    let (mut world, ann, chest) = at_chest("pack_chest");
    let (pack, me) = (world.find(ann, "Pack"), world[ann].id);
    assert_refused(&world.put(ann, pack, pack), pack);
    world.put(ann, pack, me).assert_order("ItemInContainer ViewContents CreateObject");
    for container in [pack, chest, world.item(ann, pack, "Key"), world.own(ann, "Sword"), ObjectId(0)] {
        assert_refused(&world.put(ann, pack, container), pack);
    }
    let arrows = world.own(ann, "Arrow");
    let fitted =
        (0..30).take_while(|_| world.act(ann, split(arrows, pack, 1)).has("ItemInContainer")).count();
    assert_eq!((fitted, world.count(ann, "Arrow")), (21, 39));
}

#[test]
fn what_is_anothers_shut_away_or_fixed_cannot_be_moved() {
    let (mut world, ann, chest) = at_chest("chest");
    let bob = world.enter("bob");
    let (mine, his, me, coins) =
        (world.own(ann, "Bow"), world.own(bob, "Bow"), world[ann].id, world.item(ann, chest, "Coin"));
    assert_refused(&world.put(ann, his, me), his);
    assert_refused(&world.put(ann, mine, world[bob].id), mine);
    assert_refused(&world.act(ann, A::DropItem { item: coins }), coins);
    for fixed in [chest, world[bob].id, me] {
        assert_eq!(world.put(ann, fixed, me).error(), Some(W::STUCK));
    }
    world.act(ann, A::Use { object: chest });
    assert_refused(&world.put(ann, coins, me), coins);
    assert_eq!(world.put(ann, mine, chest).error(), Some(W::CONTAINER_CLOSED));
}

#[test]
fn running_off_during_the_pickup_animation_takes_nothing() {
    let (mut world, ann, chest) = at_chest("chest");
    world.send(
        ann,
        A::PutItemInContainer {
            item: world.item(ann, chest, "Coin"),
            container: world[ann].id,
            placement: 0,
        },
    );
    assert!(world.report_position(ann, world.position(20.0, 10.0)));
    world.wait(1.0);
    world.received(ann).assert_order("CloseGroundContainer InventoryFailed");
    assert_eq!(world.count(ann, "Coin"), 0);
}

#[test]
fn a_dropped_item_is_seen_by_all_and_goes_to_one_of_two_who_reach_for_it() {
    let (mut world, ann) = World::with("");
    let (bob, cyd, item) = (world.enter("bob"), world.enter("cyd"), world.own(ann, "Arrow"));
    world.act(ann, A::DropItem { item }).assert_order("PublicUpdateInstanceId ItemInWorld UpdatePosition");
    assert_eq!(world.tile_of(bob, item), Point::new(10, 9));
    for client in [bob, cyd] {
        world.send(client, A::PutItemInContainer { item, container: world[client].id, placement: 0 });
    }
    world.wait(2.0);
    assert_eq!([ann, bob, cyd].map(|client| world.count(client, "Arrow")), [0, 120, 60]);
    assert!(world.received(cyd).has("InventoryFailed") && !world[ann].objects.contains_key(&item));
}

#[test]
fn an_item_on_the_ground_needs_a_walk_and_despawns_after_an_hour() {
    let (mut world, ann) = World::with("");
    world.act(ann, A::StackableSplitToWorld { stack: world.own(ann, "Arrow"), amount: 10 });
    let litter = world.find(ann, "Arrow");
    world.teleport(ann, 30, 30);
    assert!(!world.put(ann, litter, world[ann].id).has("ItemInContainer"));
    world.wait(3600.0);
    assert_eq!((world[ann].objects.contains_key(&litter), world.count(ann, "Arrow")), (false, 50));
}

#[test]
fn the_ground_takes_256_items_in_one_place() {
    let (mut world, ann) = World::with("");
    let clients = [ann, world.enter("bob"), world.enter("cyd"), world.enter("dee"), world.enter("eve")];
    let stacks = clients.map(|client| (client, world.own(client, "Arrow")));
    for (client, stack) in stacks.into_iter().cycle().take(260) {
        world.send(client, A::StackableSplitToWorld { stack, amount: 1 });
        world.wait(0.4);
    }
    world.received(clients[4]).assert_says("no more room on the ground");
    assert_eq!(clients.map(|client| world.count(client, "Arrow")).iter().sum::<u16>(), 300 - 256);
}

#[test]
fn wielding_needs_the_right_place_and_a_free_hand() {
    let (mut world, ann, chest) = at_chest("pack_chest");
    let item = world.take(ann, chest, "Shield");
    assert_eq!(
        world.act(ann, A::GetAndWieldItem { item, location: EquipMask::HEAD_WEAR }).error(),
        Some(W::INVALID_INVENTORY_LOCATION)
    );
    assert_eq!(world.wield(ann, "Bread").error(), Some(W::INVALID_INVENTORY_LOCATION));
    world.wield(ann, "Sword").assert_order("WieldItem ParentEvent Sound");
    assert!(world.wield(ann, "Shield").has("WieldItem"));
    assert_eq!(world.wield(ann, "Bow").error(), Some(W::CONFLICTING_INVENTORY_LOCATION));
    world
        .put(ann, item, world[ann].id)
        .assert_order("PublicUpdateInstanceId PublicUpdateInt PickupEvent Sound ItemInContainer");
    let arrows = A::StackableSplitToWield {
        stack: world.own(ann, "Arrow"),
        location: EquipMask::MISSILE_AMMO,
        amount: 10,
    };
    world.act(ann, arrows).assert_order("CreateObject SetStackSize WieldItem");
    assert_eq!(world.stacks(ann, world[ann].id, "Arrow"), [50, 10]);
}

#[test]
fn three_times_the_comfortable_burden_is_the_most() {
    let (mut world, ann) = World::with(&"pack_chest 11 10\n".repeat(20));
    let chests = Vec::from_iter(
        world[ann].objects.values().filter(|it| it.weenie.name.ends_with("Chest")).map(|it| it.id),
    );
    let mut burden = 0;
    for chest in chests {
        world.act(ann, A::Use { object: chest });
        for name in ["Apple", "Shield", "Sword", "Bow", "Helmet"] {
            let received = world.put(ann, world.item(ann, chest, name), world[ann].id);
            if received.text().contains("too much to carry") {
                return assert!((26_500..=27_000).contains(&burden), "{burden}");
            }
            burden = first!(received.messages(), S::PrivateUpdateInt { key: PropertyInt::ENCUMBRANCE_VAL, value, .. } => *value).unwrap();
        }
    }
    panic!("{burden} was carried");
}
