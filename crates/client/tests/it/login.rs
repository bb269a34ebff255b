//! From the character list into the world, and each way that it can fail.

use crate::stage::*;
use arwic_client::{Cause, Choice, Options, State};
use arwic_protocol::{
    CharacterEntry, CharacterError, CharacterList, ClientMessage, CreateResult, GameAction, ObjectFlags,
    ServerMessage, Training,
};
use arwic_wire::ObjectId;

fn entry(id: u32, name: &str, seconds_deleted: u32) -> CharacterEntry {
    CharacterEntry { id: ObjectId(id), name: name.into(), seconds_deleted }
}

fn at_the_list(character: Choice) -> Stage {
    let mut stage = Stage::new(Options { character, ..Options::new("ADA") });
    let characters = vec![entry(1, "Gone", 60), entry(ME.0, "Ada", 0), entry(3, "+Keeper", 0)];
    stage.hear(ServerMessage::CharacterList(CharacterList {
        characters,
        slots: 11,
        account: "ada".into(),
        ..CharacterList::default()
    }));
    stage.hear(ServerMessage::DddEnd);
    stage.wait(0.1);
    stage
}

#[test]
fn entering_takes_two_steps_and_commands_wait_for_the_world() {
    for (choice, id) in [(Choice::First, ME), (Choice::Named("keeper".into()), ObjectId(3))] {
        let mut stage = at_the_list(choice);
        stage.give("say hello");
        stage.wait(1.0);
        assert_eq!(stage.take_messages(), [ClientMessage::EnterWorldRequest]);
        stage.hear(ServerMessage::EnterWorldServerReady);
        assert_eq!(stage.take_messages(), [ClientMessage::EnterWorld { id, account: "ada".into() }]);
        stage.hear(ServerMessage::PlayerCreate { id });
        stage.create(standing(id, "Ada", ObjectFlags::PLAYER, at(1.0, 1.0)));
        stage.wait(0.1);
        assert_eq!(stage.sent(), [GameAction::LoginComplete, GameAction::Talk { text: "hello".into() }]);
    }
}

#[test]
fn the_dat_check_is_answered_with_an_empty_list_and_ends_before_the_entry() {
    let mut stage = Stage::new(Options::new("ada"));
    stage.hear(ServerMessage::DddInterrogation {
        region: 1,
        name_rule: 1,
        product: 1,
        languages: vec![0, 1],
    });
    stage.hear(ServerMessage::CharacterList(CharacterList {
        characters: vec![entry(1, "Ada", 0)],
        ..CharacterList::default()
    }));
    stage.wait(2.0);
    assert!(
        matches!(&stage.take_messages()[..], [ClientMessage::DddInterrogationResponse { files, .. }] if files.is_empty())
    );
    stage.hear(ServerMessage::DddEnd);
    stage.hear(ServerMessage::DddEnd);
    stage.wait(0.1);
    assert_eq!(stage.take_messages(), [ClientMessage::DddEnd, ClientMessage::EnterWorldRequest]);
}

#[test]
fn a_character_made_without_tables_is_one_that_ace_accepts() {
    let mut stage = at_the_list(Choice::Create("Mary Rose".into()));
    let [ClientMessage::CharacterCreate { account, character: it }] = &stage.take_messages()[..] else {
        panic!()
    };
    assert_eq!((account.as_str(), it.name.as_str(), it.heritage, it.gender), ("ada", "Mary Rose", 1, 1));
    assert_eq!(
        (it.skills.len(), it.skills[0], it.appearance.headgear_style),
        (55, Training::INACTIVE, u32::MAX)
    );
    assert_eq!(it.strength + it.endurance + it.coordination + it.quickness + it.focus + it.self_, 330);
    stage.hear(ServerMessage::CharacterCreateResponse {
        result: CreateResult::OK,
        character: Some(entry(4, "Mary Rose", 0)),
    });
    stage.wait(0.1);
    assert_eq!(stage.take_messages(), [ClientMessage::EnterWorldRequest]);
}

#[test]
fn each_failure_has_a_cause_and_a_sentence() {
    let error = |error| Some(ServerMessage::CharacterError { error });
    let taken = Some(ServerMessage::CharacterCreateResponse { result: CreateResult(3), character: None });
    let cases = [
        (Choice::Named("Eve".into()), None, Cause::Other, "It has: Gone, Ada, +Keeper"),
        (Choice::Named("Gone".into()), None, Cause::Other, "marked for deletion"),
        (Choice::Create("R2D2".into()), None, Cause::Other, "letters from A to Z"),
        (Choice::Create("Eve".into()), taken, Cause::Other, "name"),
        (Choice::First, None, Cause::Lost, "in time"),
        (Choice::First, error(CharacterError::SERVER_FULL), Cause::ServerFull, "full"),
        (Choice::First, error(CharacterError::CHARACTER_IN_WORLD), Cause::AccountInUse, "world"),
        (
            Choice::First,
            Some(ServerMessage::AccountBanned { seconds_left: 90, reason: None }),
            Cause::Refused,
            "2 min",
        ),
    ];
    for (choice, answer, cause, words) in cases {
        let mut stage = at_the_list(choice);
        answer.into_iter().for_each(|message| stage.hear(message));
        stage.wait(11.0);
        let ending = stage.session.failure().expect(words);
        assert!(ending.cause == cause && ending.reason.contains(words), "{ending:?}");
    }
}

#[test]
fn someone_who_chooses_may_try_again() {
    let mut stage = at_the_list(Choice::Ask);
    let id = stage.give("enter Ada");
    stage.hear(ServerMessage::CharacterError { error: CharacterError::CHARACTER_IN_WORLD });
    assert!(stage.reason(id).contains("world"));
    assert_eq!(stage.session.state(), State::CharacterSelect);
}

#[test]
fn a_character_that_is_never_loaded_is_given_up_after_half_a_minute() {
    let mut stage = at_the_list(Choice::First);
    stage.hear(ServerMessage::EnterWorldServerReady);
    stage.wait(29.0);
    assert_eq!(stage.session.state(), State::EnteringWorld);
    stage.wait(2.0);
    assert_eq!(stage.session.failure().unwrap().cause, Cause::Lost);
}

#[test]
fn a_running_character_stops_before_the_log_off_and_sends_nothing_after_it() {
    let mut stage = Stage::entered(ME, at(10.0, 10.0));
    stage.give("hold forward");
    stage.wait(0.5);
    stage.take_messages();
    stage.give("log_off");
    stage.wait(6.0);
    let messages = stage.take_messages();
    let [ClientMessage::Action { action: GameAction::MoveToState(state), .. }, last] = &messages[..] else {
        panic!("{messages:?}")
    };
    assert_eq!((state.motion.forward, last), (None, &ClientMessage::CharacterLogOff { id: Some(ME) }));
    assert_eq!(stage.session.position(), Some(state.position));
}

#[test]
fn a_log_off_that_nobody_asked_for_ends_a_session_unless_someone_chooses_the_character() {
    for (choice, state) in [(Choice::First, State::Failed), (Choice::Ask, State::CharacterSelect)] {
        let mut stage = at_the_list(choice);
        stage.hear(ServerMessage::PlayerCreate { id: ME });
        stage.create(standing(ME, "Ada", ObjectFlags::PLAYER, at(1.0, 1.0)));
        stage.hear(ServerMessage::CharacterLogOff);
        stage.hear(ServerMessage::CharacterList(CharacterList::default()));
        assert_eq!(stage.session.state(), state);
    }
}
