//! Chests and corpses.

use crate::world::*;

fn closed(received: &Received) -> Option<ObjectId> {
    first!(received.events(), E::CloseGroundContainer { container } => *container)
}

#[test]
fn contents_come_before_their_objects_the_root_first_and_use_closes() {
    let (mut world, ann) = World::with("pack_chest 10 9");
    let received = world.use_named(ann, "Traveller's Chest");
    received.assert_order("ViewContents UpdateMotion CreateObject ViewContents CreateObject UseDone");
    let (chest, pack) = (world.find(ann, "Traveller's Chest"), world.find(ann, "Pack"));
    let views = received.events().filter_map(
        |it| first!([it].into_iter(), E::ViewContents { container, items } => (*container, items.len())),
    );
    assert_eq!(Vec::from_iter(views), [(chest, 14), (pack, 3)]);
    let received = world.act(ann, A::Use { object: chest });
    assert_eq!(
        (closed(&received), received.has("UseDone"), received.has("DeleteObject")),
        (Some(chest), true, false)
    );
}

#[test]
fn a_far_chest_orders_a_walk_and_opens_on_arrival_or_gives_up() {
    let (mut world, ann) = World::with("chest 20 10");
    let received = world.use_named(ann, "Chest");
    let order = first!(received.messages(), S::UpdateMotion { update, .. } => update.clone()).unwrap();
    assert!(!order.autonomous && matches!(order.movement.kind, MovementKind::MoveToObject { .. }));
    assert!(!received.has("ViewContents") && !received.has("UseDone"));
    world.wait(14.0);
    assert_eq!(world.received(ann).error(), Some(W::CANNOT_GET_THERE));
    world.use_named(ann, "Chest");
    world.run(ann, 18.0, 10.0);
    world.received(ann).assert_order("ViewContents UseDone");
}

#[test]
fn there_is_one_viewer_until_a_close_distance_a_log_off_or_two_idle_minutes() {
    let releases: [fn(&mut World, ClientId, ObjectId); 6] = [
        |world, ann, object| _ = world.act(ann, A::Use { object }),
        |world, ann, container| _ = world.send_action(ann, A::NoLongerViewingContents { container }),
        |world, ann, _| assert!(world.run(ann, 16.0, 10.0)),
        |world, ann, _| world.teleport(ann, 12, 10),
        |world, ann, _| world.leave(ann),
        |world, _, _| world.wait(125.0),
    ];
    let mut world = World::on(meadow("chest 11 10"));
    let bob = world.enter("bob");
    for release in releases {
        let ann = world.enter("ann");
        world.teleport(ann, 10, 10);
        let chest = world.open(ann, "Chest");
        world.send_action(bob, A::NoLongerViewingContents { container: chest });
        let received = world.use_named(bob, "Chest");
        received.assert_says("in use");
        assert_eq!(
            (received.has("ViewContents"), received.has("UseDone"), received.error()),
            (false, true, None)
        );
        let coins = world.item(ann, chest, "Coin");
        assert!(world.put(bob, coins, world[bob].id).has("InventoryFailed"));

        release(&mut world, ann, chest);
        world.open(bob, "Chest");
        assert!(!world.put(ann, coins, world[ann].id).has("ItemInContainer"));
        world.use_named(bob, "Chest");
        world.leave(ann);
    }
}

#[test]
fn a_second_chest_leaves_the_first_open_until_the_client_lets_go() {
    let (mut world, ann) = World::with("chest 11 10\nchest 9 10 name=Other");
    let chest = world.open(ann, "Chest");
    assert_eq!(closed(&world.use_named(ann, "Other")), None);
    let release = A::NoLongerViewingContents { container: chest };
    assert_eq!(closed(&world.send_action(ann, release.clone())), Some(chest));
    assert_eq!(world.send_action(ann, release).names(), [""; 0]);
}

#[test]
fn a_chest_is_filled_again_after_three_minutes_and_keeps_what_was_left() {
    let (mut world, ann) = World::with("chest 11 10");
    let chest = world.open(ann, "Chest");
    world.take(ann, chest, "Coin");
    world.put(ann, world.own(ann, "Bow"), chest);
    world.leave(ann);
    for (account, coins) in [("bob", vec![]), ("cyd", vec![50])] {
        let client = world.enter(account);
        world.open(client, "Chest");
        assert_eq!(
            (world.stacks(client, chest, "Coin"), world.stacks(client, chest, "Bow")),
            (coins, vec![1])
        );
        assert_eq!(world.stacks(client, chest, "Apple"), [5]);
        world.wait(180.0);
    }
}

#[test]
fn a_locked_chest_takes_one_key_and_locks_again() {
    let (mut world, ann) = World::with("locked_chest 11 10\npack_chest 9 10");
    let received = world.use_named(ann, "Locked Chest");
    assert_eq!((received.has("Sound"), received.has("ViewContents"), received.error()), (true, false, None));
    let (target, plain) = (world.find(ann, "Locked Chest"), world.open(ann, "Traveller's Chest"));
    let (source, pack) = (world.find(ann, "Key"), world.find(ann, "Pack"));
    world.act(ann, A::UseWithTarget { source, target }).assert_says("do not carry");
    world
        .act(ann, A::UseWithTarget { source: world.own(ann, "Sword"), target })
        .assert_says("cannot be used");
    world.take(ann, pack, "Key");
    assert_eq!(world.act(ann, A::UseWithTarget { source, target: plain }).error(), Some(W::HAS_NO_LOCK));
    world
        .act(ann, A::UseWithTarget { source, target })
        .assert_order("PublicUpdateBool InventoryRemoveObject UseDone");
    world.open(ann, "Locked Chest");
    world.wait(185.0);
    world.use_named(ann, "Locked Chest").assert_says("locked");
}

#[test]
fn a_corpse_is_its_killers_for_a_minute_takes_nothing_and_decays() {
    let mut map = meadow("rabbit 11 11\nchest 11 10");
    map.set_z(Point::new(11, 11), 3);
    let mut world = World::on(map);
    let (ann, bob) = (world.enter("ann"), world.enter("bob"));
    let chest = world.open(ann, "Chest");
    world.slay(ann, "Rabbit");
    let corpse = world.find(bob, "Corpse of Rabbit");

    world.use_named(bob, "Corpse of Rabbit").assert_says("right to loot");
    let received = world.use_named(ann, "Corpse of Rabbit");
    assert_eq!((closed(&received), received.has("ViewContents")), (Some(chest), true));
    world.take(ann, corpse, "Pelt");
    world.put(ann, world.own(ann, "Bow"), corpse).assert_says("Nothing can be put into a corpse");
    world.use_named(ann, "Corpse of Rabbit");

    world.wait(60.0);
    assert!(world.sees(bob, "Rabbit").is_some());
    world.open(bob, "Corpse of Rabbit");
    assert_eq!(world.stacks(bob, corpse, "Pelt"), [0_u16; 0]);
    world.use_named(bob, "Corpse of Rabbit");
    world.wait(120.0);
    assert_eq!(world.sees(bob, "Corpse of Rabbit"), None);
}
