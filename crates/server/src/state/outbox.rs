//! What the gateways must do next, and how to reach each player.

use crate::api::gateway::{ClientId, Gateway, Output, Refusal, StepEvent};
use arwic_protocol::{ChatType, GameEvent, ServerMessage, Wire};
use arwic_wire::ObjectId;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A player in the world, and the connection on which it is told things.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Recipient {
    pub player: ObjectId,
    pub client: ClientId,
    pub gateway: Gateway,
}

/// A message that is encoded once, however many it is sent to.
#[derive(Debug, Clone)]
struct Encoded {
    queue: u16,
    bytes: Arc<[u8]>,
}

impl Encoded {
    fn new(message: &ServerMessage) -> Self {
        Self { queue: message.queue(), bytes: message.to_bytes().into() }
    }

    fn addressed_to(&self, client: ClientId) -> Output {
        Output::Send { client, queue: self.queue, bytes: self.bytes.clone() }
    }
}

/// One piece of news for many players, in the form that each gateway needs.
#[derive(Debug, Default)]
pub(crate) struct Update {
    messages: Vec<Encoded>,
    step_event: Option<StepEvent>,
}

impl Update {
    pub(crate) fn of(message: &ServerMessage) -> Self {
        Self { messages: vec![Encoded::new(message)], step_event: None }
    }

    /// Adds a message for [`Gateway::Ac`] clients.
    pub(crate) fn push(&mut self, message: &ServerMessage) {
        self.messages.push(Encoded::new(message));
    }

    /// Sets what [`Gateway::Steps`] clients are told.
    pub(crate) fn with_step_event(self, event: StepEvent) -> Self {
        Self { step_event: Some(event), ..self }
    }
}

#[derive(Debug)]
struct Route {
    recipient: Recipient,
    /// The sequence number of the last game event.
    event_sequence: u32,
}

/// Whatever is addressed to a player who is offline is dropped.
#[derive(Debug, Default)]
pub(crate) struct Outbox {
    outputs: Vec<Output>,
    routes: FxHashMap<ObjectId, Route>,
}

impl Outbox {
    pub(crate) fn add_player(&mut self, recipient: Recipient) {
        self.routes.insert(recipient.player, Route { recipient, event_sequence: 0 });
    }

    pub(crate) fn remove_player(&mut self, who: ObjectId) {
        self.routes.remove(&who);
    }

    pub(crate) fn recipient(&self, who: ObjectId) -> Option<Recipient> {
        self.routes.get(&who).map(|route| route.recipient)
    }

    /// Everyone in the world.
    pub(crate) fn recipients(&self) -> impl Iterator<Item = Recipient> {
        self.routes.values().map(|route| route.recipient)
    }

    /// The sequence number of the last game event that a player was sent.
    pub(crate) fn event_sequence(&self, who: ObjectId) -> u32 {
        self.routes.get(&who).map_or(0, |route| route.event_sequence)
    }

    pub(crate) fn drain(&mut self) -> impl Iterator<Item = Output> {
        self.outputs.drain(..)
    }

    pub(crate) fn accept(&mut self, client: ClientId) {
        self.outputs.push(Output::Accepted { client });
    }

    pub(crate) fn close(&mut self, client: ClientId, reason: Refusal) {
        self.outputs.push(Output::Close { client, reason });
    }

    /// Sends to a connection, which need not have a character in the world.
    pub(crate) fn send_to_client(&mut self, client: ClientId, message: &ServerMessage) {
        self.outputs.push(Encoded::new(message).addressed_to(client));
    }

    /// Sends to a player on the [`Gateway::Ac`] gateway. Others get nothing.
    pub(crate) fn send(&mut self, who: ObjectId, message: &ServerMessage) {
        if let Some(Recipient { client, gateway: Gateway::Ac, .. }) = self.recipient(who) {
            self.send_to_client(client, message);
        }
    }

    /// Sends to a player on the [`Gateway::Steps`] gateway. Others get nothing.
    pub(crate) fn send_step_event(&mut self, who: ObjectId, event: StepEvent) {
        if let Some(Recipient { client, gateway: Gateway::Steps, .. }) = self.recipient(who) {
            self.outputs.push(Output::Step { client, event });
        }
    }

    /// Sends a game event with the player's next sequence number.
    pub(crate) fn event(&mut self, who: ObjectId, event: GameEvent) {
        let Some(route) = self.routes.get_mut(&who) else { return };
        route.event_sequence = route.event_sequence.wrapping_add(1);
        let sequence = route.event_sequence;
        self.send(who, &ServerMessage::Event { player: who, sequence, event });
    }

    /// Sends a line for the chat window.
    pub(crate) fn system_chat(&mut self, who: ObjectId, chat_type: ChatType, text: impl Into<String>) {
        self.send(who, &ServerMessage::SystemChat { text: text.into(), chat_type });
    }

    /// Sends a line that shows on the screen for a moment.
    pub(crate) fn transient(&mut self, who: ObjectId, text: impl Into<String>) {
        self.event(who, GameEvent::TransientString { text: text.into() });
    }

    /// Sends an update to each of the recipients.
    pub(crate) fn deliver<'a>(
        &mut self,
        recipients: impl IntoIterator<Item = &'a Recipient>,
        update: &Update,
    ) {
        // In a crowd this is the server's hottest loop, and over nested iterators `for_each` is faster than `for`.
        recipients.into_iter().for_each(|&Recipient { client, gateway, .. }| match gateway {
            Gateway::Ac => {
                for message in &update.messages {
                    self.outputs.push(message.addressed_to(client));
                }
            }
            Gateway::Steps => {
                if let Some(event) = &update.step_event {
                    self.outputs.push(Output::Step { client, event: event.clone() });
                }
            }
        });
    }
}
