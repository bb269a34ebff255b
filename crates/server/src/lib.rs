//! The world server: a simulation on one thread, with no socket and no clock.
//!
//! A gateway hands a [`Server`] logins, whole messages and the time, calls [`Server::tick`] every
//! [`Server::TICK`], and carries out what [`Server::drain`] gives. Password hashing and SQLite run on
//! threads of their own, so a tick never waits for either.

mod accounts;
mod allegiance;
mod allowance;
mod api;
mod appraisal;
mod body;
mod character;
mod chat;
mod combat;
mod containers;
mod creatures;
mod deal;
mod describe;
mod dispatch;
mod doors;
mod errands;
mod fellowship;
mod friends;
mod ground;
mod growth;
mod inbox;
mod inventory;
mod items;
mod ledger;
mod lobby;
mod locks;
mod magic;
mod missiles;
mod movement;
mod operation;
mod operator;
mod outbox;
mod passwords;
mod player;
mod populate;
mod presence;
mod questions;
mod rules;
mod server;
mod settings;
mod sight;
mod steps;
mod store;
mod templates;
mod timers;
mod trade;
mod upkeep;
mod using;
mod vitals;
mod wielding;
mod worker;

pub use api::{ClientId, Error, Gateway, Options, Output, Refusal, Stats, StepEvent, Storage};
pub use operation::{Operation, UnknownAccount, UnknownOperation};
pub use server::Server;

/// What nearly every part of the simulation needs.
mod prelude {
    pub(crate) use crate::body::{Body, Role};
    pub(crate) use crate::character::{Gauge, Sheet, Spot};
    pub(crate) use crate::deal::{Deal, Denial, Outcome, require};
    pub(crate) use crate::items::{Holding, Item};
    pub(crate) use crate::{ClientId, Gateway, Output, Server, StepEvent};
    pub(crate) use arwic_protocol::{ChatType, GameAction, GameEvent, ServerMessage, Sound, WeenieError};
    pub(crate) use arwic_terrain::Point;
    pub(crate) use arwic_wire::{Motion, ObjectId};
    pub(crate) use rustc_hash::FxHashMap;
    pub(crate) use std::sync::Arc;
    pub(crate) use std::time::Duration;
}
