//! The pace at which one connection's messages are answered. What a player says and does is passed on to all who are
//! near, so without a pace one client could fill the queues of a whole crowd.

use crate::Refusal;
use crate::accounts::Stage;
use crate::allowance::Allowance;
use crate::prelude::*;
use arwic_protocol::{ClientMessage, Wire};
use std::collections::VecDeque;

/// Downloads wait apart from play, so that neither holds up the other.
#[derive(Debug, Clone, Copy)]
enum Lane {
    Play,
    Downloads,
}

/// Weights, in bytes: answered in a second, answered at once after a lull, and waiting.
struct Pace {
    rate: usize,
    burst: usize,
    backlog: usize,
}

impl Lane {
    fn pace(self) -> Pace {
        match self {
            Self::Play => Pace { rate: 16 << 10, burst: 256 << 10, backlog: 1 << 20 },
            Self::Downloads => Pace { rate: 8 << 20, burst: 4 << 20, backlog: 64 << 20 },
        }
    }

    /// A message's lane and its weight, which stands for all that it sets off.
    fn of(message: &ClientMessage, length: usize) -> (Self, usize) {
        match message {
            ClientMessage::WorldRequest(_) => (Self::Downloads, 16 << 10),
            ClientMessage::EnterWorld { .. } => (Self::Play, length + (8 << 10)),
            _ => (Self::Play, length + 64),
        }
    }
}

#[derive(Debug)]
struct Queue {
    waiting: VecDeque<(ClientMessage, usize)>,
    weight: usize,
    allowance: Allowance,
}

impl Queue {
    fn pop_due(&mut self, now: Duration, pace: &Pace) -> Option<ClientMessage> {
        if self.allowance.refill(now, pace.rate as f32, pace.burst as f32) <= 0.0 {
            return None;
        }
        let (message, weight) = self.waiting.pop_front()?;
        self.allowance.spend(weight as f32);
        self.weight -= weight;
        Some(message)
    }
}

/// A queue for each [`Lane`].
#[derive(Debug)]
pub(crate) struct Inbox([Queue; 2]);

impl Inbox {
    pub(crate) fn new(now: Duration) -> Self {
        Self([(); 2].map(|()| Queue {
            waiting: VecDeque::new(),
            weight: 0,
            allowance: Allowance::new(f32::MAX, now),
        }))
    }
}

impl Server {
    /// Takes a whole message from a [`Gateway::Ac`] client. One that is malformed, unknown or out of place is counted
    /// and ignored, as on ACE.
    pub fn receive(&mut self, now: Duration, client: ClientId, bytes: &[u8]) {
        self.set_time(now);
        let Some(connection) = self.connections.get_mut(&client) else { return };
        let admitted = !matches!(connection.stage, Stage::Checking | Stage::Accepted);
        let Some(message) = admitted.then(|| ClientMessage::from_bytes(bytes).ok()).flatten() else {
            self.counts.ignored_messages += 1;
            return;
        };
        let (lane, weight) = Lane::of(&message, bytes.len());
        let queue = &mut connection.inbox.0[lane as usize];
        queue.waiting.push_back((message, weight));
        queue.weight += weight;
        if queue.weight > lane.pace().backlog {
            self.refuse(client, Refusal::TooFast);
        } else if queue.waiting.len() == 1 {
            self.answer_waiting(client, lane);
        }
    }

    fn answer_waiting(&mut self, client: ClientId, lane: Lane) {
        while let Some(connection) = self.connections.get_mut(&client) {
            let queue = &mut connection.inbox.0[lane as usize];
            match queue.pop_due(self.now, &lane.pace()) {
                Some(message) => self.dispatch(client, message),
                None if queue.waiting.is_empty() => return,
                None => {
                    return self
                        .after(Self::TICK.as_secs_f32(), move |server| server.answer_waiting(client, lane));
                }
            }
        }
    }
}
