//! Updates of one property of an object.

use crate::prelude::*;
use crate::replication::broadcast;
use crate::state::sequences::Sequence;
use arwic_protocol::{PositionType, PropertyBool, PropertyInstanceId, PropertyInt, PropertyInt64};

/// Converts a count for a signed field. One that is too large becomes the maximum.
pub(crate) fn signed(number: u32) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}

/// Tells a player one of its own properties.
pub(crate) fn send_own_int(cx: &mut Context, who: ObjectId, key: PropertyInt, value: u32) {
    let sequence = cx.sequences.next(who, Sequence::Int(key.0));
    cx.outbox.send(who, &ServerMessage::PrivateUpdateInt { sequence, key, value: signed(value) });
}

pub(crate) fn send_own_int64(cx: &mut Context, who: ObjectId, key: PropertyInt64, value: u64) {
    let sequence = cx.sequences.next(who, Sequence::Int64(key.0));
    cx.outbox.send(who, &ServerMessage::PrivateUpdateInt64 { sequence, key, value: value as i64 });
}

pub(crate) fn send_last_death(cx: &mut Context, who: ObjectId, location: Location) {
    let (sequence, key) = (cx.sequences.next(who, Sequence::LastDeath), PositionType::LAST_OUTSIDE_DEATH);
    let value = cx.world.ground().to_position(location);
    cx.outbox.send(who, &ServerMessage::PrivateUpdatePosition { sequence, key, value });
}

/// Tells a player a property of the object `id`.
pub(crate) fn send_int(cx: &mut Context, who: ObjectId, id: ObjectId, key: PropertyInt, value: u32) {
    let sequence = cx.sequences.next(id, Sequence::Int(key.0));
    cx.outbox.send(who, &ServerMessage::PublicUpdateInt { sequence, id, key, value: signed(value) });
}

pub(crate) fn send_instance_id(
    cx: &mut Context,
    who: ObjectId,
    id: ObjectId,
    key: PropertyInstanceId,
    value: ObjectId,
) {
    let message = instance_id_update(cx, id, key, value);
    cx.outbox.send(who, &message);
}

pub(crate) fn broadcast_instance_id(
    cx: &mut Context,
    id: ObjectId,
    key: PropertyInstanceId,
    value: ObjectId,
) {
    let message = instance_id_update(cx, id, key, value);
    broadcast::to_observers(cx, id, &message);
}

pub(crate) fn broadcast_bool(cx: &mut Context, id: ObjectId, key: PropertyBool, value: bool) {
    let sequence = cx.sequences.next(id, Sequence::Bool(key.0));
    broadcast::to_observers(cx, id, &ServerMessage::PublicUpdateBool { sequence, id, key, value });
}

fn instance_id_update(
    cx: &mut Context,
    id: ObjectId,
    key: PropertyInstanceId,
    value: ObjectId,
) -> ServerMessage {
    let sequence = cx.sequences.next(id, Sequence::InstanceId(key.0));
    ServerMessage::PublicUpdateInstanceId { sequence, id, key, value }
}
