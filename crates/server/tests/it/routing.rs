//! Messages that the server ignores, and how it counts them.

use crate::world::*;
use arwic_server::IgnoreReason;

#[test]
fn ignored_messages_are_listed_by_name_and_reason() {
    let (mut world, ann) = World::with("");
    let bob = world.login("bob");
    for action in [A::AutonomyLevel { level: 2 }, A::IndexChannels, A::AutonomyLevel { level: 2 }] {
        assert!(world.send_action(ann, action).names().is_empty());
    }
    world.say(bob, "not in the world yet");
    world.send_message(ann, ClientMessage::EnterWorldRequest);
    world.server.receive(world.now, ann, &[9; 40]);
    world.say(ann, "this one is handled");

    let ignored = Vec::from_iter(world.server.ignored_messages().map(|it| (it.name, it.reason, it.count)));
    let expected = [
        (None, IgnoreReason::Malformed, 1),
        (Some("AutonomyLevel"), IgnoreReason::Unsupported("movement that the server simulates"), 2),
        (Some("EnterWorldRequest"), IgnoreReason::WrongState, 1),
        (Some("IndexChannels"), IgnoreReason::Unsupported("staff channels"), 1),
        (Some("Talk"), IgnoreReason::WrongState, 1),
    ];
    assert_eq!(ignored, expected);
    assert_eq!(world.server.stats().ignored_messages, 6);
    assert_eq!(ignored[1].1.to_string(), "this server does not support movement that the server simulates");
}

#[test]
fn a_chat_room_message_that_says_nothing_is_counted() {
    let (mut world, ann) = World::with("");
    let answer = RoomAnswer { context: 5, response_id: 2, method_id: 2, result: 0 };
    let message = ClientMessage::TurbineChat(Box::new(TurbineChat::new(RoomMessage::Answer(answer))));
    assert!(world.send_message(ann, message).names().is_empty());

    let ignored = Vec::from_iter(world.server.ignored_messages().map(|it| (it.name, it.reason, it.count)));
    let reason = IgnoreReason::Unsupported("chat room messages other than speech");
    assert_eq!(ignored, [(Some("TurbineChat"), reason, 1)]);
}
