//! A sound of the server's, as the session reports it.

use arwic_wire::{DataId, ObjectId, Position};
use serde::Serialize;

/// A sound that the server asks for.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HeardSound {
    /// The object that makes it. A sound for the whole world has the player's id.
    pub id: ObjectId,
    /// The number of a [`Sound`](arwic_protocol::Sound).
    pub sound: u32,
    /// 1 is full volume.
    pub volume: f32,
    /// What is needed to play it. The object itself may be gone by the time the event is read.
    #[serde(skip)]
    pub origin: SoundOrigin,
}

/// Where a [`HeardSound`] comes from, and whose sound table has it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum SoundOrigin {
    /// An object in the world, or one that is held or carried there.
    Object {
        /// Where it or its holder was.
        position: Position,
        /// The table that the server gave it.
        table: Option<DataId>,
        /// Its model, whose table counts if it has none of its own.
        setup: Option<DataId>,
    },
    /// Nowhere: it is in the interface's table.
    Interface,
    /// An object that the client does not know, or cannot place.
    Unknown,
}
