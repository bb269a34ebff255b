//! Asheron's Call's game messages as plain types.
//!
//! [`ServerMessage`] and [`ClientMessage`] are whole messages, opcode first. Most of what happens in the world
//! travels inside one of their variants, as a [`GameEvent`] or a [`GameAction`]. [`Wire`] reads and writes them
//! all. Flags words and counts follow from the fields that are present, so a value cannot disagree with itself.
//!
//! ```
//! use arwic_protocol::{ClientMessage, GameAction, Wire};
//!
//! let hello = ClientMessage::Action { sequence: 1, action: GameAction::Talk { text: "hello".into() } };
//! assert_eq!(hello.opcode().to_string(), "0xF7B1/0x0015");
//! assert_eq!(ClientMessage::from_bytes(&hello.to_bytes()), Ok(hello));
//! ```
#![expect(
    missing_docs,
    reason = "fields, variants and codes have a comment only where the name leaves doubt"
)]

mod action;
mod appraisal;
mod book;
mod character;
mod chat;
mod chess;
mod codes;
mod event;
mod flags;
mod house;
mod item;
mod login;
mod magic;
mod message;
mod movement;
mod object;
mod opcode;
mod options;
pub mod price;
mod property;
mod refusal;
pub mod salvage;
mod social;
mod table;
mod text;

pub use action::GameAction;
pub use appraisal::*;
pub use arwic_wire::Wire;
pub use book::*;
pub use character::*;
pub use chat::*;
pub use chess::*;
pub use codes::*;
pub use event::GameEvent;
pub use flags::*;
pub use house::*;
pub use item::*;
pub use login::*;
pub use magic::*;
pub use message::{ClientMessage, ServerMessage, queue};
pub use movement::*;
pub use object::*;
pub use opcode::{Direction, Opcode, ParseOpcodeError};
pub use options::*;
pub use property::*;
pub use refusal::{CharacterError, CreateResult, WeenieError};
pub use social::*;
pub use table::Table;

/// What nearly every module needs to state a layout.
mod prelude {
    pub(crate) use crate::*;
    pub(crate) use arwic_wire::{ByteBool, CellId, DataId, ObjectId, Position, Reader, Result, Writer};
    pub(crate) use glam::Vec3;
    pub(crate) use serde::Serialize;
}
