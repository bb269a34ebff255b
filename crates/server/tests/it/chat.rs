//! Speech, tells, rooms and commands.

use crate::world::*;

#[test]
fn speech_and_emotes_carry_96_metres_to_both_gateways() {
    let mut world = crate::visibility::plain();
    let (ann, bob, cyd) = (world.enter("ann"), world.enter("bob"), world.step_client("cyd"));
    world.teleport(ann, 105, 10);
    world.say(ann, "Zoë’s here").assert_says("Zoë’s here");
    world.send_action(ann, A::Emote { text: "waves".into() });
    world.teleport(ann, 107, 10);
    world.say(ann, "too far");
    assert_eq!(world.received(bob).text(), "Zoë’s here\nwaves");
    assert!(world[cyd].steps.contains(&StepEvent::Chat { from: "ann".into(), text: "Zoë’s here".into() }));
}

#[test]
fn a_line_is_made_printable_and_one_too_long_is_refused() {
    let (mut world, ann) = World::with("");
    let bob = world.enter("bob");
    world.say(ann, "\u{1b}[2Jgone\r\nbob says, \"hi\"");
    let text = world.received(bob).text();
    assert!(text.contains("gone") && !text.contains(char::is_control), "{text:?}");
    world.say(ann, &"a".repeat(16_384));
    world.say(ann, &"b".repeat(16_385)).assert_says("up to 16384");
    assert_eq!(world.received(bob).text(), "a".repeat(16_384));
}

#[test]
fn a_tell_goes_to_one_by_name_or_by_object_and_a_villager_answers() {
    let (mut world, ann) = World::with("villager 12 10\nchest 9 10");
    let (bob, cyd) = (world.enter("bob"), world.enter("cyd"));
    world
        .send_action(ann, A::Tell { text: "psst".into(), target: " BOB ".into() })
        .assert_says("You tell bob, \"psst\"");
    world.send_action(ann, A::TalkDirect { text: "again".into(), target: world[bob].id });
    assert_eq!(
        (world.received(bob).text(), world.received(cyd).text()),
        ("psst\nagain".into(), String::new())
    );
    let received =
        world.send_action(ann, A::TalkDirect { text: "hello".into(), target: world.find(ann, "Villager") });
    assert_eq!(first!(received.events(), E::Tell { sender, .. } => &**sender), Some("Villager"));

    world.leave(bob);
    let to_chest = A::TalkDirect { text: "open".into(), target: world.find(ann, "Chest") };
    for action in [A::Tell { text: "psst".into(), target: "bob".into() }, to_chest] {
        assert_eq!(world.send_action(ann, action).error(), Some(W::CHARACTER_NOT_AVAILABLE));
    }
}

pub(crate) fn in_room(room: u32, text: &str) -> ClientMessage {
    // The speaker that a client names is not believed.
    let speaker = RoomSpeaker { id: ObjectId(7), ..RoomSpeaker::default() };
    let said = RoomSaid { context: 5, room, text: text.into(), speaker, ..RoomSaid::default() };
    ClientMessage::TurbineChat(Box::new(TurbineChat::new(RoomMessage::Said(said))))
}

#[test]
fn a_room_is_heard_anywhere_by_those_who_listen() {
    let mut world = crate::visibility::plain();
    let (ann, bob, cyd) = (world.enter("ann"), world.enter("bob"), world.enter("cyd"));
    world.teleport(ann, 390, 10);
    assert_eq!(
        world.set_option(cyd, CharacterOption::LISTEN_TO_TRADE_CHAT, false).error(),
        Some(W::LEFT_CHANNEL)
    );
    assert_eq!(world.send_message(ann, in_room(ChatRooms::USUAL.trade, "pelts")).names(), ["TurbineChat"; 2]);
    let received =
        first!(world.received(bob).messages(), S::TurbineChat(chat) => chat.heard.clone()).flatten().unwrap();
    assert_eq!((&*received.text, &*received.sender, received.speaker.id), ("pelts", "ann", world[ann].id));
    assert_eq!(world.received(cyd).text(), "");
    assert_eq!(
        world.send_message(ann, in_room(world[bob].id.0, "spying")).error(),
        Some(W::CHANNEL_NOT_ALLOWED)
    );
}

#[test]
fn commands_are_answered_and_not_overheard() {
    let (mut world, ann) = World::with("");
    let bob = world.enter("bob");
    let answers = [
        ("@TILE", "10,10 at Z 0"),
        ("@online", "2 in"),
        ("@help", "@tp"),
        ("@fly", "Unknown command"),
        ("@tp 1", "Write /tp X Y"),
        ("@tp 40 0", "39,39"),
    ];
    for (command, answer) in answers {
        world.say(ann, command).assert_says(answer);
    }
    assert_eq!(world.received(bob).names(), [""; 0]);
}
