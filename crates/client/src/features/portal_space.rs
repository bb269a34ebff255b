//! Portal space: the time between the server placing the player and the client saying that it has arrived.

use super::vitals::VitalsReport;
use crate::context::Context;
use crate::event::Event;
use crate::objects::is_newer;
use crate::requests::{Hindrance, Signal};
use crate::state::State;
use arwic_protocol::{GameAction, PhysicsState};
use arwic_wire::ObjectId;
use std::time::Duration;

/// How long the client waits for the player's new position. After that it arrives without one.
const POSITION_TIMEOUT: Duration = Duration::from_secs(1);
/// The longest that a server's world may take to arrive.
const LONGEST_STAY: Duration = Duration::from_secs(60);

#[derive(Debug, Default)]
pub(crate) struct PortalSpace {
    /// The server wants one LoginComplete for the entry and one for each teleport, however close together.
    unanswered: u32,
    /// The sequence of the latest teleport not yet answered.
    teleport: Option<u16>,
    since: Duration,
}

impl PortalSpace {
    pub(crate) fn is_inside(&self) -> bool {
        self.unanswered > 0
    }

    pub(crate) fn on_player_create(&mut self, cx: &mut Context<'_>, id: ObjectId) {
        cx.player.id = id;
        if cx.state() != State::InWorld {
            *self = Self { unanswered: 1, teleport: None, since: cx.now() };
            cx.set_state(State::EnteringWorld);
            cx.signal(Signal::PlayerCreated);
        }
    }

    pub(crate) fn on_teleport(&mut self, cx: &mut Context<'_>, sequence: u16) {
        let now = cx.now();
        cx.pending.promise(Signal::Teleported, now + LONGEST_STAY);
        *self = Self { unanswered: self.unanswered.saturating_add(1), teleport: Some(sequence), since: now };
    }

    /// Leaves portal space once the player has a position and the world round it has arrived.
    pub(crate) fn try_to_leave(&mut self, cx: &mut Context<'_>, vitals: &mut VitalsReport) {
        if !self.is_inside() {
            return;
        }
        let is_placed = cx.view().player_object().is_some_and(|player| {
            self.teleport.is_none_or(|sequence| !is_newer(sequence, player.physics.sequences.teleport))
        });
        if !(is_placed || cx.now() >= self.since + POSITION_TIMEOUT) || !cx.is_world_ready() {
            return;
        }
        let Self { unanswered, teleport, .. } = std::mem::take(self);
        for _ in 0..unanswered {
            cx.out.send(GameAction::LoginComplete);
        }
        // ACE keeps the player hidden, and too busy for anything, until the landblock has loaded.
        let is_hidden =
            cx.view().player_object().is_some_and(|it| it.physics.state.contains(PhysicsState::HIDDEN));
        if is_hidden || teleport.is_some() {
            cx.pending.hinder(Hindrance::Busy, cx.now());
        }
        if cx.state() != State::InWorld {
            cx.set_state(State::InWorld);
            vitals.update(cx);
            cx.signal(Signal::EnteredWorld);
        }
        if teleport.is_some() {
            cx.pending.hinder(Hindrance::PortalCooldown, cx.now());
            cx.out.emit(Event::Teleported);
            cx.signal(Signal::Teleported);
        }
    }
}
