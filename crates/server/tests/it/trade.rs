//! Secure trade: ACE's answers, the guards on what is offered, and an exchange that is whole or not at all.

use crate::world::*;
use std::path::Path;

const PLACE: &str = "pack_chest 11 10 name=Chest\nvendor 10 9";

fn serve(folder: &Path) -> (World, [ClientId; 2]) {
    let mut world = World::start(meadow(PLACE), options(|_| {}), Storage::Folder(folder.into()));
    let players = ["ann", "bob"].map(|name| world.enter(name));
    (world, players)
}

fn two_players() -> (World, [ClientId; 2]) {
    let (mut world, ann) = World::with(PLACE);
    let bob = world.enter("bob");
    (world, [ann, bob])
}

fn open(world: &mut World, who: ClientId, partner: ClientId) -> Received {
    world.act(who, A::OpenTrade { partner: world[partner].id })
}

fn offer(world: &mut World, who: ClientId, name: &str) -> Received {
    world.send_action(who, A::AddToTrade { item: world.own(who, name), slot: 0 })
}

fn acceptance() -> A {
    A::AcceptTrade(Trade::default().into())
}

/// Ann offers her sword and Bob his bow, and Ann accepts.
fn agree(world: &mut World, [ann, bob]: [ClientId; 2]) {
    open(world, ann, bob);
    offer(world, ann, "Sword");
    offer(world, bob, "Bow");
    world.send_action(ann, acceptance());
}

/// Each player's swords and bows.
fn arms(world: &World, players: [ClientId; 2]) -> [[u16; 2]; 2] {
    players.map(|who| ["Sword", "Bow"].map(|name| world.count(who, name)))
}

const UNTRADED: [[u16; 2]; 2] = [[1, 1], [1, 1]];
const TRADED: [[u16; 2]; 2] = [[0, 2], [2, 0]];

#[test]
fn a_trade_is_answered_in_aces_order() {
    let (mut world, players @ [ann, bob]) = two_players();
    let opener = world[ann].id;
    assert!(open(&mut world, ann, bob).has("RegisterTrade"));
    let named = first!(world.received(bob).events(), E::RegisterTrade { initiator, partner, .. } => [*initiator, *partner]);
    assert_eq!(named, Some([opener; 2]));
    assert_eq!(open(&mut world, bob, ann).error(), Some(W::ALREADY_TRADING));
    offer(&mut world, ann, "Sword");
    assert_eq!(world.received(bob).names(), ["CreateObject", "AddToTrade"]);
    world.send_action(ann, acceptance());
    offer(&mut world, bob, "Bow");
    world.send_action(bob, acceptance());
    assert_eq!(arms(&world, players), UNTRADED, "Bob's offer took back Ann's acceptance");
    let received = world.act(ann, acceptance());
    received.assert_order("AcceptTrade TransientString DeleteObject ItemInContainer WeenieError ResetTrade");
    assert_eq!((received.error(), arms(&world, players)), (Some(W::TRADE_COMPLETE), TRADED));
    assert_eq!(world.send_action(bob, A::CloseTrade).names(), ["CloseTrade", "WeenieError"]);
}

#[test]
fn combat_and_leaving_close_a_trade_and_an_option_refuses_one() {
    let (mut world, [ann, bob]) = two_players();
    world.set_option(bob, CharacterOption::IGNORE_ALL_TRADE_REQUESTS, true);
    assert_eq!(open(&mut world, ann, bob).error(), Some(W::TRADE_IGNORING));
    assert_eq!(open(&mut world, ann, ann).error(), Some(W::CHARACTER_NOT_AVAILABLE));
    open(&mut world, bob, ann);
    let received = world.act(bob, A::ChangeCombatMode { mode: CombatMode::MELEE });
    assert_eq!(first!(received.events(), E::CloseTrade { reason } => *reason), Some(2));
    assert_eq!(open(&mut world, bob, ann).error(), Some(W::TRADE_IN_COMBAT));
    world.act(bob, A::ChangeCombatMode { mode: CombatMode::NON_COMBAT });
    open(&mut world, bob, ann);
    world.received(ann);
    world.leave(bob);
    assert!(world.received(ann).has("CloseTrade"));
}

#[test]
fn what_is_on_offer_cannot_be_changed_and_what_is_attuned_cannot_be_offered() {
    let (mut world, [ann, bob]) = two_players();
    let (chest, vendor) = (world.open(ann, "Chest"), world.find(ann, "Trader"));
    let pack = world.take(ann, chest, "Pack");
    world.take(ann, chest, "Coin");
    let shop = world.use_named(ann, "Trader");
    let wares = first!(shop.events(), E::Vendor(shop) => shop.items.clone()).unwrap();
    let id = wares.iter().find(|ware| ware.weenie.name == "Keepsake").unwrap().id;
    world.act(ann, A::Buy { vendor, items: vec![ItemAmount { id, amount: 1 }], currency: None });
    open(&mut world, ann, bob);
    let refusal = offer(&mut world, ann, "Keepsake");
    assert_eq!(first!(refusal.events(), E::TradeFailure { error, .. } => *error), Some(W::ATTUNED_ITEM));

    for name in ["Pack", "Arrow", "Bread"] {
        assert!(offer(&mut world, ann, name).has("AddToTrade"));
    }
    let [arrows, bread, wand] = ["Arrow", "Bread", "Wand"].map(|name| world.own(ann, name));
    let (key, container) = (world.item(ann, pack, "Key"), world[ann].id);
    let changes = [
        A::DropItem { item: arrows },
        A::StackableSplitToContainer { stack: arrows, container, placement: 0, amount: 59 },
        A::GiveObject { target: world[bob].id, item: arrows, amount: 1 },
        A::Use { object: bread },
        A::PutItemInContainer { item: key, container, placement: 0 },
        A::PutItemInContainer { item: wand, container: pack, placement: 0 },
        A::Sell { vendor, items: vec![ItemAmount { id: arrows, amount: 60 }] },
    ];
    for change in changes {
        let error = world.act(ann, change.clone()).error();
        assert!(matches!(error, Some(W::ITEM_BEING_TRADED | W::TRADE_IN_PROGRESS)), "{change:?}: {error:?}");
    }
    assert!(world.send_action(ann, A::AddToTrade { item: key, slot: 0 }).has("TradeFailure"));
    assert!(world.send_action(bob, A::AddToTrade { item: wand, slot: 0 }).has("TradeFailure"));
    world.send_action(ann, acceptance());
    world.act(bob, acceptance());
    assert_eq!((world.count(bob, "Arrow"), world.stacks(bob, pack, "Key")), (120, vec![1]));
}

#[test]
fn an_acceptance_of_other_offers_is_refused() {
    let (mut world, players @ [_, bob]) = two_players();
    agree(&mut world, players);
    let seen = Trade { offered: Some(Vec::new()), received: Some(Vec::new()), ..Trade::default() };
    world.act(bob, A::AcceptTrade(seen.into())).assert_says("The trade has changed");
    assert_eq!(arms(&world, players), UNTRADED);
}

#[test]
fn a_write_that_fails_for_either_player_trades_nothing() {
    for unlucky in 0..2 {
        let folder = tempfile::tempdir().unwrap();
        let (mut world, players @ [ann, bob]) = serve(folder.path());
        agree(&mut world, players);
        let file = rusqlite::Connection::open(folder.path().join("world.sqlite")).unwrap();
        let fault = format!(
            "CREATE TRIGGER fault BEFORE INSERT ON items WHEN new.owner = 'character {}'
             BEGIN SELECT RAISE(ABORT, 'no room'); END",
            world[players[unlucky]].id
        );
        file.execute_batch(&fault).unwrap();
        world.received(ann);
        for received in [world.act(bob, acceptance()), world.received(ann)] {
            received.assert_says("Nothing was traded");
            assert!(received.has("ClearTradeAcceptance") && !received.has("DeleteObject"));
        }
        assert_eq!(arms(&world, players), UNTRADED);
        drop(world);
        file.execute_batch("DROP TRIGGER fault").unwrap();

        let (mut world, players) = serve(folder.path());
        assert_eq!(arms(&world, players), UNTRADED);
        agree(&mut world, players);
        world.act(players[1], acceptance());
        drop(world);
        let (world, players) = serve(folder.path());
        assert_eq!(arms(&world, players), TRADED);
    }
}

#[test]
fn nobody_hears_of_an_exchange_until_it_is_written_and_leaving_does_not_halve_it() {
    let folder = tempfile::tempdir().unwrap();
    let (mut world, players @ [ann, bob]) = serve(folder.path());
    agree(&mut world, players);
    // While this connection holds the file, the server's writer waits and its ticks go on.
    let file = rusqlite::Connection::open(folder.path().join("world.sqlite")).unwrap();
    file.execute_batch("BEGIN IMMEDIATE").unwrap();
    world.send(bob, acceptance());
    world.send(ann, A::ResetTrade);
    world.server.disconnect(world.now, bob);
    for _ in 0..20 {
        world.now += Server::TICK;
        world.server.tick(world.now);
        world.deliver();
    }
    assert_eq!(arms(&world, players), UNTRADED);
    file.execute_batch("ROLLBACK").unwrap();
    world.wait(1.0);
    world.received(ann).assert_order("ItemInContainer ResetTrade CloseTrade");
    let bob = world.enter("bob");
    assert_eq!(arms(&world, [ann, bob]), TRADED);
    drop(world);
    let (world, players) = serve(folder.path());
    assert_eq!(arms(&world, players), TRADED);
}
