//! Careless commands. ACE would answer them with silence, so the client must say what is wrong.

use crate::stage::*;
use arwic_protocol::{Fellowship, GameAction, GameEvent, ObjectFlags, ServerMessage, WeenieError};
use arwic_wire::ObjectId;

const BOB: ObjectId = ObjectId(0x5000_000B);

fn with_bob() -> Stage {
    let mut stage = Stage::by_the_chest();
    stage.create(standing(BOB, "Bob", ObjectFlags::PLAYER, at(11.0, 11.0)));
    stage.forget()
}

#[test]
fn only_the_leader_disbands() {
    let mut stage = with_bob();
    let members = [ME, BOB].into_iter().map(|id| (id, Default::default())).collect();
    let fellowship = Fellowship { members, leader: BOB, ..Default::default() };
    stage.event(GameEvent::FellowshipFullUpdate { fellowship: Some(fellowship.into()) });
    stage.forget().refuses("disband", "leader");
}

#[test]
fn a_break_with_a_stranger_fails_once_the_members_are_known() {
    let mut stage = with_bob();
    let id = stage.give("break_with Bob");
    stage.event(GameEvent::AllegianceUpdate { rank: 0, allegiance: Box::default() });
    stage.wait(0.1);
    assert_eq!(stage.reason(id), "That is neither your patron nor your vassal.");
    assert_eq!(stage.sent(), [GameAction::AllegianceUpdateRequest { panel_open: true }]);
}

#[test]
fn a_players_name_takes_no_article() {
    let mut stage = with_bob();
    stage.refuses("take Bob", "You cannot pick up Bob.");
    stage.refuses("shortcut 3 Bob", "You are not carrying Bob.");
    stage.refuses("shortcut 3 Chest", "You are not carrying the Chest.");
}

#[test]
fn a_gift_that_a_player_has_no_room_for_says_so() {
    let mut stage = with_bob();
    let id = stage.give("give Apple Bob");
    stage.event(GameEvent::InventoryFailed { item: APPLES, error: WeenieError::NONE });
    stage.wait(1.0);
    assert!(stage.reason(id).contains("packs may be full"), "{}", stage.reason(id));
}

#[test]
fn an_offer_to_a_player_who_logs_off_ends_then() {
    for line in ["recruit Bob", "swear Bob"] {
        let mut stage = with_bob();
        let members = [(ME, Default::default())].into_iter().collect();
        let fellowship = Fellowship { members, leader: ME, ..Default::default() };
        stage.event(GameEvent::FellowshipFullUpdate { fellowship: Some(fellowship.into()) });
        let id = stage.give(line);
        stage.hear(ServerMessage::DeleteObject { id: BOB, instance_sequence: 0 });
        assert_eq!(stage.reason(id), "Bob has gone, without an answer.");
    }
}
