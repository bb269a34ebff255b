//! A server's messages, to a client that is in the world.
#![no_main]

use arwic_client::{Options, Session};
use arwic_protocol::{CreateObject, PhysicsDesc, ServerMessage};
use arwic_wire::{CellId, ObjectId, Position};
use std::time::Duration;

/// The id that the seeds give to the object that a message is about.
const PLAYER: ObjectId = ObjectId(0x0004_0004);

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut session = Session::new(Options::new("fuzz"));
    let position = Some(Position { cell: CellId(0x1010_0001), ..Position::default() });
    let body = CreateObject {
        id: PLAYER,
        physics: PhysicsDesc { position, ..Default::default() },
        ..Default::default()
    };
    for message in [ServerMessage::PlayerCreate { id: PLAYER }, ServerMessage::CreateObject(body.into())] {
        session.receive_message(Duration::ZERO, &message);
    }
    for (step, message) in (1..).zip(arwic_fuzz::pieces(input)) {
        let now = Duration::from_millis(300) * step;
        session.receive(now, message);
        session.tick(now);
        while session.poll_outgoing().is_some() || session.poll_event().is_some() {}
    }
});
