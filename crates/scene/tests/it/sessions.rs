//! Sessions that a test feeds with server messages.

use arwic_client::{Options, Session};
use arwic_dat::Dats;
use arwic_protocol::{
    ClientMessage, CreateObject, ItemType, MotionState, MotionUpdate, Movement, MovementKind, ServerMessage,
};
use arwic_terrain::{Map, StepLimit};
use arwic_wire::{DataId, Motion, ObjectId, Position};
use arwic_world::{MapSpace, Pack, Publisher};
use glam::Vec2;
use std::sync::Arc;
use std::time::Duration;

pub(crate) fn replay_session(dats: Option<Arc<Dats>>) -> Session {
    Session::new(Options { dats, replay: true, ..Options::new("") })
}

pub(crate) fn object(id: u32, setup: DataId, position: Position) -> CreateObject {
    let mut object = CreateObject { id: ObjectId(id), ..CreateObject::default() };
    object.physics.setup = Some(setup);
    object.physics.position = Some(position);
    object.weenie.item_type = ItemType::CREATURE;
    object
}

pub(crate) fn receive(session: &mut Session, message: &ServerMessage) {
    session.receive_message(session.now(), message);
}

pub(crate) fn create(session: &mut Session, object: CreateObject) {
    receive(session, &ServerMessage::CreateObject(Box::new(object)));
}

pub(crate) fn movement(forward: Motion) -> Movement {
    let state = MotionState { forward: Some(forward.number()), ..MotionState::default() };
    Movement { stance: Motion::NON_COMBAT.number(), kind: MovementKind::State(state), ..Movement::default() }
}

/// A client whose player, object 1, stands on a map that it has fetched from a server.
pub(crate) fn on_map(map: &Map, pack: &Pack, setup: DataId, at: Vec2) -> Session {
    let publisher = Publisher::new(map, pack, StepLimit::default()).unwrap();
    let mut session = Session::new(Options::new("tester"));
    receive(&mut session, &ServerMessage::WorldOffer(publisher.offer()));
    receive(&mut session, &ServerMessage::PlayerCreate { id: ObjectId(1) });
    create(&mut session, object(1, setup, MapSpace::of(map).position(map, at, 0.0)));
    for tick in 1..20 {
        session.tick(Duration::from_millis(tick * 50));
        while let Some(message) = session.poll_message() {
            if let ClientMessage::WorldRequest(request) = message {
                receive(&mut session, &ServerMessage::WorldPiece(publisher.answer(&request)));
            }
        }
    }
    session
}

/// Gives an object a movement, which counts if `sequence` is newer than its last.
pub(crate) fn send(session: &mut Session, id: u32, sequence: u16, movement: Movement) {
    let update = MotionUpdate { movement_sequence: sequence, movement, ..MotionUpdate::default() };
    receive(session, &ServerMessage::UpdateMotion { id: ObjectId(id), instance_sequence: 0, update });
}
