//! Saying things: to one connection, to one player, or to all who see a body.

use crate::prelude::*;
use crate::sight::Watcher;
use arwic_protocol::{Effect, ObjectSequences, PropertyInt, Wire};

/// A message encoded once, for any number of hearers.
#[derive(Debug, Clone)]
pub(crate) struct Packed {
    queue: u16,
    bytes: Arc<[u8]>,
}

impl Packed {
    pub(crate) fn of(message: &ServerMessage) -> Self {
        Self { queue: message.queue(), bytes: message.to_bytes().into() }
    }

    pub(crate) fn to(&self, client: ClientId) -> Output {
        Output::Send { client, queue: self.queue, bytes: self.bytes.clone() }
    }
}

/// News of a body, in each gateway's language.
#[derive(Debug, Default)]
pub(crate) struct News {
    pub messages: Vec<Packed>,
    pub event: Option<StepEvent>,
}

impl News {
    pub(crate) fn of(message: &ServerMessage) -> Self {
        Self { messages: vec![Packed::of(message)], event: None }
    }

    pub(crate) fn with(self, event: StepEvent) -> Self {
        Self { event: Some(event), ..self }
    }

    pub(crate) fn deliver(&self, watcher: &Watcher, outputs: &mut Vec<Output>) {
        let client = watcher.client;
        match (watcher.gateway, &self.event) {
            (Gateway::Ac, _) => self.messages.iter().for_each(|message| outputs.push(message.to(client))),
            (Gateway::Steps, Some(event)) => outputs.push(Output::Step { client, event: event.clone() }),
            (Gateway::Steps, None) => {}
        }
    }
}

/// Which of an object's properties an update is about. Each has a sequence of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stamp {
    Int(u32),
    Int64(u32),
    Instance(u32),
    Attribute(u32),
    Vital(u32),
    Skill(u32),
    Stack,
    Locked,
}

/// The numbers by which clients put the updates of one object in order.
#[derive(Debug, Default)]
pub(crate) struct Stamps {
    pub physics: ObjectSequences,
    properties: Vec<(Stamp, u8)>,
}

/// Raises a sequence, and gives the new number.
pub(crate) fn next(sequence: &mut u16) -> u16 {
    *sequence = sequence.wrapping_add(1);
    *sequence
}

impl Server {
    pub(crate) fn sequences(&self, id: ObjectId) -> ObjectSequences {
        self.stamps.get(&id).map(|stamps| stamps.physics).unwrap_or_default()
    }

    pub(crate) fn sequences_mut(&mut self, id: ObjectId) -> &mut ObjectSequences {
        &mut self.stamps.entry(id).or_default().physics
    }

    pub(crate) fn stamp(&mut self, id: ObjectId, stamp: Stamp) -> u8 {
        let properties = &mut self.stamps.entry(id).or_default().properties;
        if let Some((_, sequence)) = properties.iter_mut().find(|(known, _)| *known == stamp) {
            *sequence = sequence.wrapping_add(1);
            return *sequence;
        }
        properties.push((stamp, 0));
        0
    }

    pub(crate) fn send_to(&mut self, client: ClientId, message: &ServerMessage) {
        self.outputs.push(Packed::of(message).to(client));
    }

    /// To a player, if it is in the world and speaks Asheron's Call.
    pub(crate) fn send(&mut self, who: ObjectId, message: &ServerMessage) {
        if let Some(player) = self.players.get(&who).filter(|player| player.gateway == Gateway::Ac) {
            self.send_to(player.client, message);
        }
    }

    /// To a player, if it is in the world and moves by steps.
    pub(crate) fn send_step(&mut self, who: ObjectId, event: StepEvent) {
        if let Some(player) = self.players.get(&who).filter(|player| player.gateway == Gateway::Steps) {
            self.outputs.push(Output::Step { client: player.client, event });
        }
    }

    pub(crate) fn event(&mut self, who: ObjectId, event: GameEvent) {
        let Some(player) = self.players.get_mut(&who) else { return };
        player.events = player.events.wrapping_add(1);
        let sequence = player.events;
        self.send(who, &ServerMessage::Event { player: who, sequence, event });
    }

    /// A line in the chat window.
    pub(crate) fn inform(&mut self, who: ObjectId, chat_type: ChatType, text: impl Into<String>) {
        self.send(who, &ServerMessage::SystemChat { text: text.into(), chat_type });
    }

    /// A line that shows for a moment.
    pub(crate) fn notify(&mut self, who: ObjectId, text: impl Into<String>) {
        self.event(who, GameEvent::TransientString { text: text.into() });
    }

    pub(crate) fn send_int(&mut self, who: ObjectId, key: PropertyInt, value: u32) {
        let sequence = self.stamp(who, Stamp::Int(key.0));
        self.send(who, &ServerMessage::PrivateUpdateInt { sequence, key, value: signed(value) });
    }

    /// To the watchers of a body that `hears` picks. A player watches its own.
    pub(crate) fn spread(&mut self, from: ObjectId, news: &News, hears: impl Fn(&Watcher) -> bool) {
        let Some(body) = self.bodies.get(&from) else { return };
        let outputs = &mut self.outputs;
        self.sight
            .watchers(body.sector)
            .filter(|watcher| hears(watcher))
            .for_each(|one| news.deliver(one, outputs));
    }

    pub(crate) fn broadcast(&mut self, from: ObjectId, message: &ServerMessage) {
        self.spread(from, &News::of(message), |_| true);
    }

    pub(crate) fn tell_others(&mut self, who: ObjectId, news: &News) {
        self.spread(who, news, |watcher| watcher.player != who);
    }

    /// To the players that `hears` picks, wherever they are.
    pub(crate) fn proclaim(&mut self, news: &News, hears: impl Fn(&Self, ObjectId) -> bool) {
        let hearers = self.players.iter().filter(|(who, _)| hears(self, **who));
        for watcher in hearers.map(|(who, player)| player.watcher(*who)).collect::<Vec<_>>() {
            news.deliver(&watcher, &mut self.outputs);
        }
    }

    pub(crate) fn sound(&mut self, id: ObjectId, sound: Sound) {
        self.broadcast(id, &ServerMessage::Sound { id, sound, volume: 1.0 });
    }

    pub(crate) fn effect(&mut self, id: ObjectId, effect: Effect) {
        self.broadcast(id, &ServerMessage::PlayEffect { id, effect, speed: 1.0 });
    }
}

pub(crate) fn signed(number: u32) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}
