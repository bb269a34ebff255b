//! A session that hears what a test server says.

use arwic_client::{Options, Session};
use arwic_dat::Dats;
use arwic_protocol::{CreateObject, ItemType, MotionState, Movement, MovementKind, ServerMessage};
use arwic_wire::{DataId, Motion, ObjectId, Position};
use std::sync::Arc;

pub(crate) fn watching(dats: Option<Arc<Dats>>) -> Session {
    Session::new(Options { dats, replay: true, ..Options::new("") })
}

pub(crate) fn object(id: u32, setup: DataId, position: Position) -> CreateObject {
    let mut object = CreateObject { id: ObjectId(id), ..CreateObject::default() };
    (object.physics.setup, object.physics.position) = (Some(setup), Some(position));
    object.weenie.item_type = ItemType::CREATURE;
    object
}

pub(crate) fn hear(session: &mut Session, message: &ServerMessage) {
    session.receive_message(session.now(), message);
}

pub(crate) fn create(session: &mut Session, object: CreateObject) {
    hear(session, &ServerMessage::CreateObject(Box::new(object)));
}

pub(crate) fn movement(forward: Motion) -> Movement {
    let state = MotionState { forward: Some(forward.number()), ..MotionState::default() };
    Movement { stance: Motion::NON_COMBAT.number(), kind: MovementKind::State(state), ..Movement::default() }
}
