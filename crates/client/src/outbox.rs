//! What a session has to hand out: messages for the server and events for its user.

use crate::{CommandId, Event, Failure};
use arwic_protocol::{ClientMessage, GameAction};
use std::collections::VecDeque;
use std::time::Duration;

/// A message that does not have its sequence number yet.
#[derive(Debug)]
pub(crate) enum Request {
    Action(GameAction),
    Message(ClientMessage),
}

impl From<GameAction> for Request {
    fn from(action: GameAction) -> Self {
        Self::Action(action)
    }
}

impl From<ClientMessage> for Request {
    fn from(message: ClientMessage) -> Self {
        Self::Message(message)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Outbox {
    /// The time of the latest tick or message.
    pub(crate) now: Duration,
    /// Set in a replay, where there is nobody to hear.
    pub(crate) muted: bool,
    pub(crate) messages: VecDeque<ClientMessage>,
    pub(crate) events: VecDeque<Event>,
    actions: u32,
}

impl Outbox {
    pub(crate) fn send(&mut self, request: impl Into<Request>) {
        if self.muted {
            return;
        }
        self.messages.push_back(match request.into() {
            Request::Message(message) => message,
            Request::Action(action) => {
                self.actions = self.actions.wrapping_add(1);
                ClientMessage::Action { sequence: self.actions, action }
            }
        });
    }

    pub(crate) fn emit(&mut self, event: Event) {
        self.events.push_back(event);
    }

    pub(crate) fn finish(&mut self, id: CommandId, outcome: Result<(), Failure>) {
        self.emit(Event::Done { id, outcome });
    }
}
