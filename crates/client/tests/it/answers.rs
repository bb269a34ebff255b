//! Which command an answer belongs to, when several are in flight or the server says something unrelated.

use crate::stage::*;
use arwic_client::{ChatKind, Failure};
use arwic_protocol::{
    ChatType, Fellow, Fellowship, GameAction, GameEvent, ObjectFlags, ServerMessage, WeenieError,
};
use arwic_wire::{Motion, ObjectId};

const BOB: ObjectId = ObjectId(0x5000_000B);
const CY: ObjectId = ObjectId(0x5000_000C);
const DOOR: ObjectId = ObjectId(0x7A9B_4020);

fn in_company() -> Stage {
    let mut stage = Stage::looting();
    stage.create(standing(BOB, "Bob", ObjectFlags::PLAYER, at(12.0, 12.0)));
    stage.create(standing(CY, "Cy", ObjectFlags::PLAYER, at(12.0, 13.0)));
    stage.create(standing(DOOR, "Door", ObjectFlags::DOOR | ObjectFlags::STUCK, at(11.0, 11.0)));
    let mut fellowship = Fellowship { leader: ME, ..Fellowship::default() };
    fellowship.members.entries.push((ME, Fellow::default()));
    stage.event(GameEvent::FellowshipFullUpdate { fellowship: Some(fellowship.into()) });
    stage.forget()
}

fn teleport(stage: &mut Stage) {
    stage.hear(ServerMessage::PlayerTeleport { teleport_sequence: 1 });
    stage.wait(1.1);
}

/// One way in which ACE refuses each kind of command, and words of the reason.
const REFUSALS: &[(&str, Answer, &str)] = &[
    ("recall", |stage| stage.error(WeenieError::IN_TRAINING_ACADEMY), "Training Academy"),
    ("tell Nobody, hi", |stage| stage.error(WeenieError::CHARACTER_NOT_AVAILABLE), "not online"),
    ("channel patron hi", |stage| stage.error(WeenieError::NOT_IN_ALLEGIANCE), "no allegiance"),
    ("friend Nobody", |stage| stage.system_chat("That character does not exist"), "does not exist"),
    ("swear Bob", |stage| stage.error(WeenieError::ALREADY_SWORN), "patron already"),
    ("recruit Cy", |stage| stage.system_chat("Cy is busy."), "Cy is busy."),
    ("use Door", |stage| stage.use_done(WeenieError::TOO_BUSY), "busy"),
    (
        "take Sword",
        |stage| {
            stage.transient("You are too encumbered to carry that!");
            stage.event(GameEvent::InventoryFailed { item: SWORD, error: WeenieError::NONE });
        },
        "too encumbered",
    ),
    (
        "combat",
        |stage| {
            stage.transient("What you wield does not fight that way.");
            let key = arwic_protocol::PropertyInt::COMBAT_MODE;
            stage.hear(ServerMessage::PrivateUpdateInt { sequence: 0, key, value: 1 });
        },
        "does not fight that way",
    ),
];

#[test]
fn a_refusal_ends_its_own_command_and_no_other_whichever_was_given_first() {
    for (line, refuse, words) in REFUSALS {
        for (other, ..) in REFUSALS.iter().filter(|(other, ..)| other != line) {
            for is_first in [true, false] {
                let mut stage = in_company();
                let order = if is_first { [line, other] } else { [other, line] };
                let ids = order.map(|line| stage.give(line));
                let [own, bystander] = if is_first { ids } else { [ids[1], ids[0]] };
                refuse(&mut stage);
                assert!(stage.reason(own).contains(words), "{order:?}: {}", stage.reason(own));
                stage.wait(60.0);
                assert_eq!(
                    stage.outcome(bystander),
                    Some(Err(Failure::TimedOut)),
                    "{order:?}, refusing {line}"
                );
            }
        }
    }
}

#[test]
fn an_unrelated_line_or_code_ends_nothing_and_is_no_reason() {
    for (line, ..) in REFUSALS {
        let mut stage = in_company();
        let id = stage.give(line);
        stage.system_chat("Bob has come online.");
        stage.system_chat("Cy has come online.");
        stage.transient("The sun sets.");
        stage.error(WeenieError::HOUSE_EVICTED);
        stage.wait(5.0);
        assert_eq!(stage.outcome(id), None, "{line}");
        stage.wait(60.0);
        assert_eq!(stage.outcome(id), Some(Err(Failure::TimedOut)), "{line}");
    }
}

#[test]
fn only_a_notice_directly_before_a_refusal_is_its_reason() {
    let between: [Answer; 4] = [
        |stage| {
            stage.transient("The sun sets.");
            stage.system_chat("Bob has come online.");
        },
        |stage| stage.system_chat("Bob has come online."),
        |stage| {
            stage.transient("The sun sets.");
            stage.wait(1.0);
        },
        |stage| {
            stage.transient("The sun sets.");
            stage.event(GameEvent::PingResponse);
        },
    ];
    for unrelated in between {
        let mut stage = in_company();
        stage.transient("This came before the request.");
        let id = stage.give("take Sword");
        unrelated(&mut stage);
        stage.event(GameEvent::InventoryFailed { item: SWORD, error: WeenieError::NONE });
        assert_eq!(stage.reason(id), "The server refused, and gave no reason.");

        let id = stage.give("use Corpse");
        unrelated(&mut stage);
        stage.use_done(WeenieError::NONE);
        stage.wait(1.0);
        assert_eq!(stage.reason(id), "It did not open.");
    }
}

#[test]
fn too_busy_belongs_to_the_request_that_is_closed_after_it_and_otherwise_to_the_recall() {
    let mut stage = in_company();
    let [recall, take] = ["recall", "take Sword"].map(|line| stage.give(line));
    stage.error(WeenieError::TOO_BUSY);
    stage.event(GameEvent::InventoryFailed { item: SWORD, error: WeenieError::NONE });
    teleport(&mut stage);
    assert!(stage.reason(take).contains("busy"));
    assert_eq!(stage.outcome(recall), Some(Ok(())));

    let mut stage = in_company();
    let [take, recall] = ["take Sword", "recall"].map(|line| stage.give(line));
    stage.error(WeenieError::TOO_BUSY);
    stage.contained(SWORD, ME, 0);
    assert!(stage.reason(recall).contains("busy"));
    assert_eq!(stage.outcome(take), Some(Ok(())));
}

#[test]
fn commands_with_the_same_answers_take_turns_in_the_order_given() {
    let mut stage = in_company();
    let [first, second, third] =
        ["tell Bob, one", "tell Nobody, two", "tell Cy, three"].map(|line| stage.give(line));
    let tell = |target: &str, text: &str| [GameAction::Tell { text: text.into(), target: target.into() }];
    assert_eq!(stage.sent(), tell("Bob", "one"));
    stage.hear(ServerMessage::SystemChat { text: "You tell Bob".into(), chat_type: ChatType::OUTGOING_TELL });
    // ACE says this after the echo, so it must not be taken for the next tell's.
    stage.event(GameEvent::WeenieErrorWithString { error: WeenieError::AWAY, text: "Bob is away.".into() });
    stage.wait(0.1);
    assert_eq!((stage.outcome(first), stage.sent()), (Some(Ok(())), tell("Nobody", "two").to_vec()));
    stage.error(WeenieError::CHARACTER_NOT_AVAILABLE);
    stage.wait(0.1);
    assert!(stage.reason(second).contains("not online"));
    assert_eq!((stage.outcome(third), stage.sent()), (None, tell("Cy", "three").to_vec()));
}

#[test]
fn invitations_run_side_by_side_and_are_told_apart_by_name() {
    let mut stage = in_company();
    let [bob, cy] = ["recruit Bob", "recruit Cy"].map(|line| stage.give(line));
    assert_eq!(stage.sent().len(), 2);
    stage.system_chat("Cy is not accepting fellowship requests.");
    stage.error(WeenieError::FELLOWSHIP_IGNORING);
    stage.wait(1.0);
    assert_eq!(
        (stage.reason(cy).as_str(), stage.outcome(bob)),
        ("Cy is not accepting fellowship requests.", None)
    );

    let cy = stage.give("recruit Cy");
    stage.error(WeenieError::FELLOWSHIP_FULL);
    assert!([bob, cy].into_iter().all(|id| stage.reason(id).contains("no room")));
}

#[test]
fn a_new_use_replaces_one_that_is_being_walked_to_and_does_not_take_its_use_done() {
    // ACE closes the replaced use with no error, and Arwic's server with "cancelled".
    for replaced in [WeenieError::NONE, WeenieError::ACTION_CANCELLED] {
        let mut stage = in_company();
        let corpse = stage.give("use Corpse");
        stage.order_walk(CORPSE);
        let door = stage.give("use Door");
        assert_eq!(stage.sent(), [use_of(CORPSE), use_of(DOOR)]);
        stage.use_done(replaced);
        assert_eq!((stage.outcome(corpse), stage.outcome(door)), (Some(Err(Failure::Cancelled)), None));
        stage.use_done(WeenieError::NONE);
        stage.motion(DOOR, Motion::ON);
        assert_eq!(stage.outcome(door), Some(Ok(())));
    }
}

#[test]
fn a_use_is_not_replaced_once_the_player_has_arrived_or_while_the_walk_is_for_something_else() {
    let walks: [Answer; 2] = [
        |stage| {
            stage.order_walk(DOOR);
            stage.motion(ME, Motion::READY);
        },
        |stage| stage.order_walk(BOB),
    ];
    for walk in walks {
        let mut stage = in_company();
        let door = stage.give("use Door");
        walk(&mut stage);
        stage.give("use Corpse");
        assert_eq!((stage.outcome(door), stage.sent()), (None, vec![use_of(DOOR)]));
    }
}

#[test]
fn a_swing_or_a_stance_does_not_end_a_walk_while_the_use_is_unanswered() {
    let mut stage = in_company();
    stage.create(standing(DOOR, "Door", ObjectFlags::DOOR | ObjectFlags::STUCK, at(10.0, 22.0)));
    stage.give("use Door");
    stage.order_walk(DOOR);
    stage.motion(ME, Motion::READY);
    stage.wait(1.0);
    let distance = stage.session.distance_to(DOOR).unwrap();
    assert!(distance < 10.0, "{distance}");
    stage.use_done(WeenieError::ACTION_CANCELLED);
    stage.wait(1.0);
    assert_eq!(stage.session.distance_to(DOOR), Some(distance));
}

#[test]
fn a_cast_ends_the_walk_to_an_earlier_use() {
    let mut stage = in_company();
    stage.create(item(GEM, "Wand", ME));
    stage.event(GameEvent::WieldItem { item: GEM, location: arwic_protocol::EquipMask::HELD });
    stage.event(GameEvent::UpdateSpell(arwic_protocol::LayeredSpell { spell: 7, layer: 0 }));
    let door = stage.give("use Door");
    stage.order_walk(DOOR);
    stage.take_messages();
    stage.give("cast 7");
    let sent = stage.take_messages();
    let names =
        Vec::from_iter(sent.iter().filter_map(|it| it.opcode().name(arwic_protocol::Direction::ToServer)));
    assert_eq!(names, ["MoveToState", "AutonomousPosition", "ChangeCombatMode"]);
    assert_eq!(stage.outcome(door), Some(Err(Failure::Cancelled)));
}

#[test]
fn a_close_whose_use_done_has_come_does_not_hold_up_the_next_use() {
    let mut stage = in_company();
    stage.give("close");
    stage.use_done(WeenieError::NONE);
    stage.give("use Door");
    assert_eq!(stage.sent(), [use_of(CHEST), use_of(DOOR)]);
}

#[test]
fn a_close_that_ace_takes_for_a_new_use_is_called_off_and_made_the_other_way() {
    let mut stage = in_company();
    stage.give("close");
    stage.take_messages();
    stage.order_walk(CHEST);
    let sent = stage.take_messages();
    let names =
        Vec::from_iter(sent.iter().filter_map(|it| it.opcode().name(arwic_protocol::Direction::ToServer)));
    assert_eq!(names[..2], ["NoLongerViewingContents", "MoveToState"]);
}

#[test]
fn a_recall_that_has_begun_is_not_refused_by_too_busy_and_a_death_ends_it() {
    let mut stage = in_company();
    let id = stage.give("recall");
    let text = format!("{} is recalling to the lifestone.", stage.session.player().name);
    stage.hear(ServerMessage::SystemChat { text, chat_type: ChatType::RECALL });
    stage.error(WeenieError::TOO_BUSY);
    stage.wait(1.0);
    assert_eq!(stage.outcome(id), None);
    stage.event(GameEvent::VictimNotification { text: "You die.".into() });
    teleport(&mut stage);
    assert_eq!(stage.outcome(id), Some(Err(Failure::Cancelled)));
}

#[test]
fn the_code_after_a_refusal_in_words_can_be_the_next_commands() {
    let mut stage = in_company();
    stage.give("recruit Cy");
    stage.system_chat("Cy is busy.");
    let bob = stage.give("recruit Bob");
    stage.error(WeenieError::FELLOWSHIP_IGNORING);
    assert!(stage.reason(bob).contains("takes no fellowship invitations"));
}

#[test]
fn a_use_that_ace_refuses_in_an_event_of_its_own_fails_although_use_done_has_no_error() {
    let mut stage = in_company();
    stage.create(standing(DOOR, "Portal", ObjectFlags::PORTAL, at(11.0, 11.0)));
    let id = stage.give("use Portal");
    stage.error(WeenieError::PORTAL_LEVEL_TOO_LOW);
    assert_eq!(stage.outcome(id), None);
    stage.use_done(WeenieError::NONE);
    assert!(stage.reason(id).contains("level is too low"));
}

#[test]
fn a_typed_command_shows_its_failure_in_the_chat_once() {
    let refusals = |stage: &Stage| {
        Vec::from_iter(
            stage.session.chat().filter(|line| line.kind == ChatKind::Refusal).map(|line| line.text.clone()),
        )
    };
    let mut stage = Stage::looting();
    for line in
        ["/leave", "/drop Apple 999", "/tell Nobody, hi", "/friend Nobody", "/appraise Chest", "/say fine"]
    {
        stage.session.type_line(line).unwrap();
    }
    stage.error(WeenieError::CHARACTER_NOT_AVAILABLE);
    stage.system_chat("That character does not exist");
    stage.give("leave");
    stage.wait(11.0);
    let expected = [
        "You have no fellowship.",
        "The amount of Apple must be from 1 to 50, not 999.",
        "That player is not online.",
        "That character does not exist",
        "The server did not answer in time.",
    ];
    assert_eq!(refusals(&stage), expected);
}

#[test]
fn a_message_that_nothing_uses_is_named_and_counted() {
    let mut stage = Stage::looting();
    assert_eq!(stage.session.ignored_messages(), []);
    stage.event(GameEvent::AppraiseDone { status: 0 });
    stage.hear(ServerMessage::AdminEnvirons { change: 50 });
    stage.event(GameEvent::AppraiseDone { status: 0 });
    let ignored = stage.session.ignored_messages();
    assert_eq!(
        Vec::from_iter(ignored.iter().map(|it| (it.name, it.count))),
        [("AppraiseDone", 2), ("AdminEnvirons", 1)]
    );
    assert!(ignored[0].reason.contains("end of an update"));
    assert_eq!(stage.session.message_counts().ignored, 3);
}

#[test]
fn a_revoked_permit_that_ace_leaves_unanswered_fails_with_the_ping_after_it() {
    let mut stage = Stage::by_the_chest();
    let [first, second] = ["Bob", "Nobody"].map(|name| stage.give(&format!("permit remove {name}")));
    stage.system_chat("Bob's permission to loot your corpse has been revoked.");
    stage.wait(0.1);
    stage.event(GameEvent::PingResponse);
    assert_eq!((stage.outcome(first), stage.outcome(second)), (Some(Ok(())), None));
    stage.event(GameEvent::PingResponse);
    assert!(stage.reason(second).contains("a player who is online"));
}
