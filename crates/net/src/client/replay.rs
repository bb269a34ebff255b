//! Feeds a session the server's messages from a capture.

use crate::error::Error;
use arwic_capture::Recorded;
use arwic_client::Session;
use arwic_protocol::Direction;
use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

/// How fast a recording plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// As it happened.
    RealTime,
    /// All of it in the first tick.
    AtOnce,
}

pub(super) struct Replay {
    /// The messages that are still to be played, oldest first.
    messages: VecDeque<Recorded>,
    pace: Pace,
    /// How far the capture's clock is ahead of the time since the replay started.
    offset: Duration,
}

impl Replay {
    pub(super) fn open(capture: &Path, pace: Pace) -> Result<Self, Error> {
        let recorded = arwic_capture::read_session(capture)
            .map_err(|cause| Error::Replay { file: capture.into(), cause })?;
        let mut messages = VecDeque::from(recorded);
        messages.retain(|message| message.direction == Direction::ToClient);
        let offset = messages.front().map_or(Duration::ZERO, |first| first.time);
        Ok(Self { messages, pace, offset })
    }

    /// The time on the capture's clock, `elapsed` after the replay started.
    pub(super) fn now(&self, elapsed: Duration) -> Duration {
        elapsed + self.offset
    }

    /// Plays the messages that are due, and advances the session's clock.
    pub(super) fn tick(&mut self, session: &mut Session, elapsed: Duration) {
        let now = self.now(elapsed);
        let is_due = |next: &mut Recorded| self.pace == Pace::AtOnce || next.time <= now;
        while let Some(message) = self.messages.pop_front_if(is_due) {
            session.receive(message.time, &message.bytes);
        }
        // Messages that were played ahead of their time move the clock forward with them.
        self.offset += session.now().saturating_sub(now);
        session.tick(self.now(elapsed));
    }

    /// How long until the next message is due, or `None` if all have been played.
    pub(super) fn time_to_next(&self, elapsed: Duration) -> Option<Duration> {
        let next = self.messages.front()?;
        Some(match self.pace {
            Pace::RealTime => next.time.saturating_sub(self.now(elapsed)),
            Pace::AtOnce => Duration::ZERO,
        })
    }

    pub(super) fn is_finished(&self) -> bool {
        self.messages.is_empty()
    }
}
