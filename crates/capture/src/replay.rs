//! One connection's messages, to be played again.

use crate::{Capture, Error};
use arwic_protocol::Direction;
use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

pub(crate) const MAX_SESSION: usize = 512 << 20;
const PLAYER_CREATE: u32 = 0xF746;

/// A whole message of a recorded session.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Recorded {
    /// Since the session's first message.
    pub time: Duration,
    /// Who sent it.
    pub direction: Direction,
    /// The queue that its fragments name.
    pub queue: u16,
    /// All of it, opcode first.
    pub bytes: Vec<u8>,
}

/// The messages of the first connection that enters the world or, if none does, of the one that receives the most.
///
/// Each direction is in the order in which it was sent, whatever was lost and sent again.
pub fn read_session(path: impl AsRef<Path>) -> Result<Vec<Recorded>, Error> {
    let mut capture = Capture::new(File::open(path)?)?;
    let mut sessions = BTreeMap::<u64, Vec<(u32, Recorded)>>::new();
    let mut entered = None;
    let mut size = 0;
    while capture.advance(|message| {
        if entered.is_some_and(|connection| connection != message.connection) {
            return;
        }
        if message.direction == Direction::ToClient && message.opcode().message == PLAYER_CREATE {
            entered = Some(message.connection);
        }
        size += message.bytes.len() + size_of::<Recorded>();
        let &crate::Message { time, direction, queue, .. } = message;
        let recorded = Recorded { time, direction, queue, bytes: message.bytes.to_vec() };
        sessions.entry(message.connection).or_default().push((message.sequence, recorded));
    })? {
        if size > MAX_SESSION {
            return Err(Error::SessionTooLong);
        }
    }
    let received = |session: &[(u32, Recorded)]| {
        session.iter().filter(|(_, m)| m.direction == Direction::ToClient).count()
    };
    let session = match entered {
        Some(connection) => sessions.remove(&connection),
        None => sessions.into_values().rev().max_by_key(|session| received(session)),
    };
    session.filter(|session| received(session) > 0).map(in_sent_order).ok_or(Error::NoSession)
}

/// Sorts each direction's messages by sequence number, and keeps the way that the two directions interleave.
fn in_sent_order(mut session: Vec<(u32, Recorded)>) -> Vec<Recorded> {
    let turns: Vec<_> = session.iter().map(|(_, message)| message.direction).collect();
    let start = session.first().map_or(Duration::ZERO, |(_, message)| message.time);
    session.sort_by_key(|(sequence, _)| *sequence);
    let (sent, received): (Vec<_>, Vec<_>) =
        session.into_iter().map(|(_, message)| message).partition(|m| m.direction == Direction::ToServer);
    let mut ends = [sent.into_iter(), received.into_iter()];
    let mut latest = Duration::ZERO;
    let deal = |direction: Direction| {
        let message = ends[direction as usize].next()?;
        latest = latest.max(message.time.saturating_sub(start));
        Some(Recorded { time: latest, ..message })
    };
    turns.into_iter().filter_map(deal).collect()
}
