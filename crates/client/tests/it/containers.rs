//! The rules for an open chest or corpse.

use crate::stage::*;
use arwic_client::{Command, Event, Failure};
use arwic_protocol::{GameAction, GameEvent, ServerMessage, WeenieError};

const BONE: arwic_wire::ObjectId = arwic_wire::ObjectId(0x8000_0101);

fn open_corpse(stage: &mut Stage) {
    stage.contents(CORPSE, &[BONE]);
    stage.create(item(BONE, "Bone", CORPSE));
    stage.use_done(WeenieError::NONE);
}

#[test]
fn using_a_container_sends_use_and_only_expects_it() {
    let mut stage = Stage::by_the_chest();
    let id = stage.give("use Chest");
    assert_eq!(
        (stage.roots(), stage.session.external(), stage.outcome(id)),
        ((Some(CHEST), None), None, None)
    );
    stage.open_chest();
    assert_eq!((stage.roots(), stage.outcome(id)), ((Some(CHEST), Some(CHEST)), Some(Ok(()))));
    let view = stage.session.external().unwrap();
    assert_eq!(
        (view.root, view.shown, view.packs, view.items),
        (CHEST, CHEST, vec![NESTED], vec![COINS, SWORD])
    );
    assert_eq!((stage.sent(), stage.container_events()), (vec![use_of(CHEST)], vec![("opened", CHEST)]));
}

#[test]
fn contents_are_replaced_in_order_before_the_items_exist_and_announced_after_use_done() {
    let mut stage = Stage::by_the_chest();
    stage.give("use Chest");
    stage.contents(CHEST, &[GEM, COINS]);
    stage.contents(CHEST, &[SWORD, COINS]);
    assert_eq!(stage.session.external().unwrap().items, [SWORD, COINS]);
    stage.create(item(COINS, "Coin", CHEST));
    stage.wait(1.0);
    assert_eq!(stage.container_events(), []);
    stage.use_done(WeenieError::NONE);
    stage.wait(0.6);
    let [Event::ContainerOpened { items, .. }] = &stage.events[..] else { panic!("{:?}", stage.events) };
    assert_eq!(Vec::from_iter(items.iter().map(|it| (it.id, it.stack))), [(SWORD, None), (COINS, Some(50))]);
    assert_eq!(stage.sent(), [use_of(CHEST)]);
}

#[test]
fn the_contents_of_a_nested_pack_a_side_pack_or_an_unasked_container_change_no_root() {
    let mut stage = Stage::looting();
    stage.contents(NESTED, &[]);
    stage.contents(BAG, &[APPLES]);
    stage.contents(CORPSE, &[BONE]);
    assert_eq!((stage.roots(), stage.session.external().unwrap().shown), ((Some(CHEST), Some(CHEST)), CHEST));
    assert_eq!(Vec::from_iter(stage.session.objects().contents(CORPSE)), [BONE]);
    assert!(!stage.has(GEM) && stage.session.carries(APPLES));
    assert_eq!((stage.sent(), stage.container_events()), (vec![], vec![]));
}

#[test]
fn a_new_root_retires_the_old_tree_but_not_the_loot_and_says_so_once() {
    let mut stage = Stage::looting();
    stage.contained(SWORD, ME, 0);
    stage.give("show Pack");
    stage.give("use Corpse");
    assert_eq!((stage.sent(), stage.roots()), (vec![use_of(CORPSE)], (Some(CORPSE), Some(CHEST))));
    open_corpse(&mut stage);
    stage.contents(CORPSE, &[BONE]);
    // The close of the old root comes late.
    stage.closed(CHEST);
    stage.wait(30.0);
    assert_eq!(stage.sent(), [GameAction::NoLongerViewingContents { container: CHEST }]);
    assert_eq!(stage.container_events(), [("closed", CHEST), ("opened", CORPSE)]);
    assert_eq!([COINS, NESTED, GEM, SWORD, CHEST].map(|id| stage.has(id)), [false, false, false, true, true]);
    let view = stage.session.external().unwrap();
    assert_eq!((view.root, view.shown, view.packs, view.items), (CORPSE, CORPSE, vec![], vec![BONE]));
}

#[test]
fn a_root_that_the_server_closed_first_needs_no_word() {
    let mut stage = Stage::looting();
    let id = stage.give("use Corpse");
    stage.closed(CHEST);
    open_corpse(&mut stage);
    assert_eq!(
        (stage.sent(), stage.container_events()),
        (vec![use_of(CORPSE)], vec![("closed", CHEST), ("opened", CORPSE)])
    );
    assert_eq!(stage.outcome(id), Some(Ok(())));
}

#[test]
fn picking_a_pack_shows_it_and_sends_nothing() {
    let mut stage = Stage::looting();
    stage.give("use Bag");
    stage.give("use Pack");
    let view = stage.session.external().unwrap();
    assert_eq!(
        (view.root, view.shown, view.items, stage.session.open_bag()),
        (CHEST, NESTED, vec![GEM], BAG)
    );
    stage.contained(NESTED, ME, 0);
    assert_eq!(stage.session.external().unwrap().shown, CHEST);
    stage.closed(CHEST);
    assert!(stage.session.carries(GEM) && stage.has(GEM));
    assert_eq!(stage.sent(), []);
}

#[test]
fn closing_with_no_root_sends_nothing() {
    let mut stage = Stage::by_the_chest();
    let id = stage.give("close");
    assert_eq!((stage.outcome(id), stage.sent(), stage.container_events()), (Some(Ok(())), vec![], vec![]));
}

#[test]
fn closing_sends_one_use_hides_the_panel_and_waits_for_the_event_that_names_the_root() {
    let mut stage = Stage::looting();
    let ids = [stage.give("close"), stage.give("close")];
    stage.use_done(WeenieError::NONE);
    stage.closed(CORPSE);
    stage.closed(NESTED);
    stage.wait(1.0);
    assert_eq!((stage.session.external(), stage.roots().1, stage.has(GEM)), (None, Some(CHEST), true));
    assert_eq!((ids.map(|id| stage.outcome(id)), stage.container_events()), ([None, None], vec![]));
    stage.closed(CHEST);
    stage.closed(CHEST);
    assert_eq!((stage.roots(), stage.has(GEM), stage.has(COINS)), ((None, None), false, false));
    assert_eq!(ids.map(|id| stage.outcome(id)), [Some(Ok(())), Some(Ok(()))]);
    assert_eq!((stage.sent(), stage.container_events()), (vec![use_of(CHEST)], vec![("closed", CHEST)]));
}

/// The chest after a close that the server never answered.
fn left_closing() -> Stage {
    let mut stage = Stage::looting();
    let id = stage.give("close");
    stage.wait(11.0);
    assert_eq!((stage.outcome(id), stage.session.external()), (Some(Err(Failure::TimedOut)), None));
    assert_eq!(
        (stage.sent(), stage.container_events(), stage.roots().1),
        (vec![use_of(CHEST)], vec![], Some(CHEST))
    );
    stage
}

#[test]
fn a_close_that_timed_out_can_be_tried_again() {
    let mut stage = left_closing();
    stage.give("close");
    stage.closed(CHEST);
    assert_eq!((stage.sent(), stage.container_events()), (vec![use_of(CHEST)], vec![("closed", CHEST)]));
}

#[test]
fn a_root_whose_close_timed_out_can_be_opened_again_or_replaced() {
    let mut stage = left_closing();
    let id = stage.give("use Chest");
    stage.open_chest();
    assert_eq!(
        (stage.outcome(id), stage.session.external().unwrap().items),
        (Some(Ok(())), vec![COINS, SWORD])
    );
    assert_eq!(
        (stage.sent(), stage.container_events()),
        (vec![use_of(CHEST)], vec![("closed", CHEST), ("opened", CHEST)])
    );

    let mut stage = left_closing();
    stage.give("use Corpse");
    open_corpse(&mut stage);
    assert_eq!(stage.sent(), [use_of(CORPSE), GameAction::NoLongerViewingContents { container: CHEST }]);
}

#[test]
fn a_root_left_far_behind_is_given_up_if_the_server_says_nothing() {
    let mut stage = Stage::looting();
    stage.give("hold forward");
    stage.wait(13.0);
    assert_eq!((stage.sent(), stage.container_events()), (vec![use_of(CHEST)], vec![("closed", CHEST)]));
}

#[test]
fn an_opening_waits_for_slow_items_and_on_a_bad_network_for_lost_ones() {
    for (repairs, use_done_first, seconds) in [(0, false, 3.0), (0, true, 0.3), (1, true, 5.0)] {
        let mut stage = Stage::by_the_chest();
        stage.session.count_repairs(repairs);
        let id = stage.give("use Corpse");
        stage.contents(CORPSE, &[BONE]);
        if use_done_first {
            stage.use_done(WeenieError::NONE);
        }
        stage.wait(seconds);
        assert_eq!((stage.container_events(), stage.outcome(id)), (vec![], None));
        stage.create(item(BONE, "Bone", CORPSE));
        stage.use_done(WeenieError::NONE);
        assert_eq!((stage.container_events(), stage.outcome(id)), (vec![("opened", CORPSE)], Some(Ok(()))));
    }
}

#[test]
fn a_chest_and_items_that_are_hardly_described_can_be_looted() {
    let mut stage = Stage::entered(ME, at(10.0, 10.0));
    stage.create(standing(CHEST, "Chest", Default::default(), at(11.0, 10.0)));
    stage.give("use Chest");
    stage.contents(CHEST, &[SWORD]);
    stage.use_done(WeenieError::NONE);
    stage.wait(1.0);
    stage.give(&format!("take {SWORD}"));
    let take = GameAction::PutItemInContainer { item: SWORD, container: ME, placement: 0 };
    assert_eq!(
        (stage.sent(), stage.container_events()),
        (vec![use_of(CHEST), take], vec![("opened", CHEST)])
    );
}

#[test]
fn a_split_is_done_when_the_new_stack_is_created_in_its_place() {
    let mut stage = Stage::looting();
    let id = stage.give("take Coin 20");
    stage.create(item(BONE, "Coin", ME));
    assert_eq!(stage.outcome(id), None);
    stage.hear(ServerMessage::SetStackSize { sequence: 0, id: COINS, stack_size: 30, value: 30 });
    assert_eq!(stage.outcome(id), Some(Ok(())));
}

#[test]
fn use_done_with_an_error_puts_the_expected_root_back() {
    let mut stage = Stage::looting();
    let id = stage.give("use Corpse");
    stage.use_done(WeenieError(0x1D));
    assert!(stage.reason(id).contains("busy"));
    assert_eq!(stage.roots(), (Some(CHEST), Some(CHEST)));
    open_corpse(&mut stage);
    assert_eq!(
        (stage.roots().1, stage.sent(), stage.container_events()),
        (Some(CHEST), vec![use_of(CORPSE)], vec![])
    );
}

#[test]
fn use_done_0_does_not_mean_that_it_opened() {
    let mut stage = Stage::by_the_chest();
    let id = stage.give("use Chest");
    stage.event(GameEvent::TransientString { text: "The Chest is already in use!".into() });
    stage.use_done(WeenieError::NONE);
    stage.wait(1.0);
    assert_eq!((stage.reason(id).as_str(), stage.session.external()), ("The Chest is already in use!", None));
    assert_eq!((stage.sent(), stage.container_events()), (vec![use_of(CHEST)], vec![]));
}

#[test]
fn leaving_the_use_radius_hides_the_panel_and_closes_once() {
    let mut stage = Stage::looting();
    stage.give("hold forward walk");
    stage.wait(0.3);
    assert!(stage.session.external().is_some() && stage.sent().is_empty());
    stage.wait(2.0);
    assert_eq!(
        (stage.session.external(), stage.sent(), stage.container_events()),
        (None, vec![use_of(CHEST)], vec![])
    );
    stage.closed(CHEST);
    stage.wait(15.0);
    assert_eq!((stage.sent(), stage.container_events()), (vec![], vec![("closed", CHEST)]));
}

#[test]
fn a_walk_to_the_next_container_is_not_cut_short_by_a_close() {
    let mut stage = Stage::looting();
    stage.give("use Corpse");
    stage.give("hold forward");
    stage.wait(2.0);
    stage.give("release");
    assert_eq!((stage.session.external(), stage.sent()), (None, vec![use_of(CORPSE)]));
    open_corpse(&mut stage);
    stage.wait(15.0);
    assert_eq!(stage.sent(), [GameAction::NoLongerViewingContents { container: CHEST }]);
}

#[test]
fn a_deleted_root_closes_with_one_event() {
    let mut stage = Stage::looting();
    stage.hear(ServerMessage::DeleteObject { id: CHEST, instance_sequence: 0 });
    stage.closed(CHEST);
    stage.wait(15.0);
    assert_eq!((stage.roots(), [CHEST, COINS, GEM].map(|id| stage.has(id))), ((None, None), [false; 3]));
    assert_eq!((stage.sent(), stage.container_events()), (vec![], vec![("closed", CHEST)]));
}

#[test]
fn a_click_goes_to_target_mode_first_and_otherwise_selects() {
    let mut stage = Stage::looting();
    stage.command(Command::Click { object: SWORD });
    assert_eq!((stage.session.selection().map(|it| it.id), stage.sent()), (Some(SWORD), vec![]));
    let mut key = item(BONE, "Key", ME);
    key.weenie.usable = Some(arwic_protocol::Usable(0x0020_0008));
    stage.create(key);
    stage.give("use Key");
    assert_eq!((stage.session.targeting(), stage.sent()), (Some(BONE), vec![]));
    stage.command(Command::Click { object: COINS });
    assert_eq!(stage.sent(), [GameAction::UseWithTarget { source: BONE, target: COINS }]);
    assert_eq!((stage.session.targeting(), stage.session.selection().map(|it| it.id)), (None, Some(SWORD)));
}
