//! The pace at which one connection's messages are answered. What a player says and does is passed on to all who are
//! near, so without a pace one client could fill the queues of a whole crowd.

use crate::Refusal;
use crate::accounts::Stage;
use crate::allowance::Allowance;
use crate::prelude::*;
use arwic_protocol::{ClientMessage, Wire};
use arwic_wire::WorldRequest;
use std::collections::VecDeque;

/// A message weighs its bytes and this much more.
const OVERHEAD: usize = 64;
/// What a request to enter the world adds to its weight, for all that it sets off.
const ENTERING: usize = 8 << 10;
/// The weight that is answered in a second, and at once after a lull.
const RATE: f32 = (16 << 10) as f32;
const BURST: f32 = (256 << 10) as f32;
/// The most weight that waits its turn.
const MOST_WAITING: usize = 1 << 20;
/// Bytes of the world that may be fetched in a second, and at once.
const DOWNLOAD_RATE: f32 = 8e6;
const DOWNLOAD_BURST: f32 = 64e6;

#[derive(Debug)]
pub(crate) struct Inbox {
    waiting: VecDeque<(ClientMessage, usize)>,
    weight: usize,
    answers: Allowance,
    downloads: Allowance,
}

impl Inbox {
    pub(crate) fn new(now: Duration) -> Self {
        let (answers, downloads) = (Allowance::new(BURST, now), Allowance::new(DOWNLOAD_BURST, now));
        Self { waiting: VecDeque::new(), weight: 0, answers, downloads }
    }

    fn pop_due(&mut self, now: Duration) -> Option<ClientMessage> {
        if self.answers.refill(now, RATE, BURST) < 0.0 {
            return None;
        }
        let (message, weight) = self.waiting.pop_front()?;
        self.answers.spend(weight as f32);
        self.weight -= weight;
        Some(message)
    }
}

impl Server {
    /// Takes a whole message from a [`Gateway::Ac`] client. One that is malformed, unknown or out of place is counted
    /// and ignored, as on ACE.
    pub fn receive(&mut self, now: Duration, client: ClientId, bytes: &[u8]) {
        self.set_time(now);
        let Some(connection) = self.connections.get_mut(&client) else { return };
        let message = match (connection.stage, ClientMessage::from_bytes(bytes)) {
            (Stage::Checking | Stage::Accepted, _) | (_, Err(_)) => return self.counts.ignored_messages += 1,
            (_, Ok(ClientMessage::WorldRequest(request))) => return self.send_piece(client, &request),
            (_, Ok(message)) => message,
        };
        let entering = matches!(message, ClientMessage::EnterWorld { .. });
        let (inbox, weight) =
            (&mut connection.inbox, bytes.len() + OVERHEAD + ENTERING * usize::from(entering));
        inbox.waiting.push_back((message, weight));
        inbox.weight += weight;
        if inbox.weight > MOST_WAITING {
            self.refuse(client, Refusal::TooFast);
        } else if inbox.waiting.len() == 1 {
            self.answer_waiting(client);
        }
    }

    fn answer_waiting(&mut self, client: ClientId) {
        while let Some(inbox) = self.connections.get_mut(&client).map(|connection| &mut connection.inbox) {
            match inbox.pop_due(self.now) {
                Some(message) => self.dispatch(client, message),
                None if inbox.waiting.is_empty() => return,
                None => {
                    return self.after(Self::TICK.as_secs_f32(), move |server| server.answer_waiting(client));
                }
            }
        }
    }

    fn send_piece(&mut self, client: ClientId, request: &WorldRequest) {
        let Some(connection) = self.connections.get_mut(&client) else { return };
        let (piece, downloads) = (self.publisher.answer(request), &mut connection.inbox.downloads);
        if downloads.refill(self.now, DOWNLOAD_RATE, DOWNLOAD_BURST) < 0.0 {
            return self.refuse(client, Refusal::TooFast);
        }
        downloads.spend((piece.bytes.len() + OVERHEAD) as f32);
        self.send_to(client, &ServerMessage::WorldPiece(piece));
    }
}
