//! Portal space: the time between the server placing the player and the client saying that it has arrived.

use crate::jobs::Signal;
use crate::object::is_newer;
use crate::{Event, Session, State};
use arwic_protocol::GameAction;
use arwic_wire::ObjectId;
use std::time::Duration;

/// How long an arrival waits to hear where it is. Never arriving would be worse than arriving blind.
const PLACING_TIME: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub(crate) struct Portal {
    /// One LoginComplete is owed for the entry and one for each teleport, however close together they come.
    owed: u32,
    /// The sequence of the latest teleport not yet answered.
    teleport: Option<u16>,
    since: Duration,
}

impl Session {
    /// Whether the player is between two places. The server ignores positions until that is over.
    pub fn in_portal_space(&self) -> bool {
        self.portal.owed > 0
    }

    pub(crate) fn on_player_create(&mut self, id: ObjectId) {
        self.player.id = id;
        if self.state != State::InWorld {
            self.portal = Portal { owed: 1, teleport: None, since: self.out.now };
            self.set_state(State::EnteringWorld);
            self.signal(Signal::Loaded);
        }
    }

    pub(crate) fn on_teleport(&mut self, sequence: u16) {
        self.portal = Portal {
            owed: self.portal.owed.saturating_add(1),
            teleport: Some(sequence),
            since: self.out.now,
        };
        self.vendor = None;
    }

    pub(crate) fn leave_portal_space(&mut self) {
        if !self.in_portal_space() {
            return;
        }
        let placed = self.objects.get(self.player.id).is_some_and(|player| {
            self.portal.teleport.is_none_or(|sequence| !is_newer(sequence, player.physics.sequences.teleport))
        });
        if !(placed || self.out.now >= self.portal.since + PLACING_TIME) || !self.world_ready() {
            return;
        }
        let portal = std::mem::take(&mut self.portal);
        (0..portal.owed).for_each(|_| self.out.send(GameAction::LoginComplete));
        if self.state != State::InWorld {
            self.set_state(State::InWorld);
            self.report_vitals();
            self.signal(Signal::Entered);
        }
        if portal.teleport.is_some() {
            self.out.emit(Event::Teleported);
            self.signal(Signal::Teleported);
        }
    }
}
