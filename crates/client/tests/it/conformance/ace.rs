//! Recordings of the real ACE, each of which once showed a fault.

use crate::stage::*;
use arwic_capture::{Recorded, read_session};
use arwic_client::{BlowSide, Choice, CommandId, Event, Options};
use arwic_protocol::{ClientMessage, Direction, GameAction, Wire};
use arwic_testkit::shared;
use std::sync::Arc;

/// Feeds in what ACE sent, at its times. `on_action` is called wherever the recorded client acted.
fn play(
    name: &str,
    stage: &mut Stage,
    mut on_action: impl FnMut(&mut Stage, GameAction),
    mut after_each: impl FnMut(&mut Stage, &Recorded),
) {
    for message in read_session(shared(&format!("ace/play/{name}.pcap"))).unwrap() {
        stage.wait(message.time.saturating_sub(stage.session.now()).as_secs_f32());
        if message.direction == Direction::ToClient {
            stage.hear_bytes(&message.bytes);
        } else if let Ok(ClientMessage::Action { action, .. }) = ClientMessage::from_bytes(&message.bytes) {
            on_action(stage, action);
        }
        after_each(stage, &message);
    }
}

fn player() -> Stage {
    Stage::new(Options { character: Choice::Ask, ..Options::new("ada") })
}

/// Gives a line wherever the recorded client used something, and returns the names and the outcomes.
fn uses_in(
    name: &str,
    mut after_each: impl FnMut(&mut Stage, &Recorded),
) -> Vec<(String, Result<(), String>)> {
    let (mut stage, mut uses) = (player(), Vec::<(String, CommandId)>::new());
    let on_action = |stage: &mut Stage, action| {
        if let GameAction::Use { object } = action {
            let name = stage.session.objects().get(object).unwrap().name().to_owned();
            uses.push((name, stage.give(&format!("use {object}"))));
        }
    };
    play(name, &mut stage, on_action, &mut after_each);
    let outcome = |id| stage.outcome(id).unwrap().map_err(|failure| failure.to_string());
    uses.into_iter().map(|(name, id)| (name, outcome(id))).collect()
}

#[test]
#[ignore = "needs the shared recordings and DAT files"]
fn the_rabbit_that_died_out_of_sight_is_forgotten() {
    let dats = Some(Arc::new(arwic_dat::Dats::open(shared("ace/dats")).unwrap()));
    let mut stage = Stage::new(Options { dats, replay: true, ..Options::new("ada") });
    let mut story = vec![(false, false)];
    let after_each = |stage: &mut Stage, _: &Recorded| {
        let has = |name| stage.session.objects().iter().any(|object| object.name() == name);
        story.push((has("Black Rabbit"), has("Corpse of Black Rabbit")));
    };
    play("ghost-monster", &mut stage, |_, _| {}, after_each);
    story.dedup();
    assert_eq!(story, [(false, false), (true, false), (false, false), (false, true), (false, false)]);
}

#[test]
#[ignore = "needs the shared recordings"]
fn what_has_been_dropped_can_be_taken_at_once() {
    let (mut stage, drop, mut has_taken) = (player(), std::cell::Cell::new(None), false);
    let on_action = |stage: &mut Stage, action| {
        if matches!(action, GameAction::DropItem { .. }) {
            drop.set(Some(stage.give("drop Ust")));
        }
    };
    play("drop-then-take", &mut stage, on_action, |stage, _| {
        if drop.get().is_some_and(|id| stage.outcome(id) == Some(Ok(()))) && !has_taken {
            stage.take_messages();
            stage.give("take Ust");
            assert!(matches!(stage.sent()[..], [GameAction::PutItemInContainer { .. }]));
            has_taken = true;
        }
    });
    assert!(has_taken);
}

#[test]
#[ignore = "needs the shared recordings"]
fn a_stance_is_not_answered_during_a_use_and_a_portal_that_did_nothing_has_failed() {
    let (mut is_using, mut checked) = (false, 0);
    let outcomes = uses_in("stance-cancels-use", |stage, message| {
        for sent in stage.take_messages() {
            let ClientMessage::Action { action, .. } = sent else { continue };
            assert!(!(is_using && matches!(action, GameAction::MoveToState(_))), "at {:?}", message.time);
            is_using |= matches!(action, GameAction::Use { .. });
        }
        if arwic_protocol::Opcode::peek(&message.bytes) == Some(arwic_protocol::Opcode::event(0x01C7)) {
            is_using = false;
            checked += 1;
        }
    });
    let failed = |name: &str, reason: &str| (name.to_owned(), Err(reason.to_owned()));
    assert_eq!(checked, 5);
    assert_eq!(outcomes[2], failed("Portal Down", "The portal did not take you."));
}

#[test]
#[ignore = "needs the shared recordings"]
fn a_shop_that_opens_late_has_opened() {
    let outcomes = uses_in("vendor-under-loss", |_, _| {});
    let successes = Vec::from_iter(outcomes.iter().map(|(name, outcome)| (name.as_str(), outcome.is_ok())));
    assert_eq!(
        successes[..4],
        [
            ("Sedor Wystan the Blacksmith", true),
            ("Fispur Ansel the Grocer", true),
            ("Life Stone", true),
            ("Portal Down", true)
        ]
    );
}

/// The recorded client ran on for 25 m, to the rabbit.
#[test]
#[ignore = "needs the shared recordings"]
fn the_charge_that_ace_cancelled_stops_after_15_metres() {
    let (mut stage, mut start, mut attack) = (player(), None, None);
    let on_action = |stage: &mut Stage, action| match action {
        GameAction::MoveToState(state) if attack.is_none() && state.motion.forward.is_some() => {
            stage.give(if start.replace(()).is_none() { "goto 150 58" } else { "goto 150 36" });
        }
        GameAction::MeleeAttack { target, .. } => {
            attack = Some((stage.session.position().unwrap(), stage.give(&format!("attack {target}"))));
        }
        _ => {}
    };
    let mut end = None;
    play("charge-too-far", &mut stage, on_action, |stage, _| end = stage.session.position().or(end));
    let (from, attack) = attack.unwrap();
    assert_eq!(stage.reason(attack), "You gave up the chase.");
    let gone = end.unwrap().distance(&from);
    assert!((15.0..15.4).contains(&gone), "{gone} m");
}

#[test]
#[ignore = "needs the shared recordings and DAT files"]
fn a_first_login_gives_a_popup_and_each_blow_names_its_creature() {
    let (mut stage, mut popups, mut blows) = (player(), Vec::new(), Vec::new());
    let after_each = |stage: &mut Stage, _: &Recorded| {
        for event in std::mem::take(&mut stage.events) {
            match event {
                Event::Popup { text } => popups.push(text),
                Event::Blow(blow) => {
                    let creature = stage.session.objects().get(blow.id.unwrap()).unwrap();
                    blows.push((blow.side, creature.name().to_owned(), blow.damage));
                }
                _ => {}
            }
        }
    };
    play("combat", &mut stage, |_, _| {}, after_each);
    assert!(popups.len() == 1 && popups[0].contains("Society Greeter"), "{popups:?}");
    assert_eq!(blows, vec![(BlowSide::Taken, "Drudge Skulker".to_owned(), None); 2]);
}
