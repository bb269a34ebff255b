//! Feeds a session the server's messages from a capture.

use crate::error::Error;
use crate::playback::{Playback, PlaybackControl};
use arwic_capture::Recorded;
use arwic_client::{Options, Session};
use arwic_protocol::Direction;
use std::path::Path;
use std::time::Duration;

const MIN_SPEED: f32 = 1.0 / 16.0;
const MAX_SPEED: f32 = 64.0;
/// How often the session's timers run in a stretch that a seek passes over.
const SEEK_TICK: Duration = Duration::from_millis(500);

/// How fast a recording plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// As it happened.
    RealTime,
    /// All of it in the first tick.
    AtOnce,
}

pub(super) struct Replay {
    /// Oldest first.
    messages: Vec<Recorded>,
    played: usize,
    /// What a seek makes a new session from.
    options: Options,
    pace: Pace,
    /// The times of the first and the last message, on the capture's clock.
    span: (Duration, Duration),
    /// A time since the replay started, and what the capture's clock then read.
    anchor: (Duration, Duration),
    speed: f32,
    is_paused: bool,
}

impl Replay {
    pub(super) fn open(capture: &Path, options: Options, pace: Pace) -> Result<Self, Error> {
        let messages = arwic_capture::read_session(capture)
            .map_err(|cause| Error::Replay { file: capture.into(), cause })?;
        Ok(Self::new(messages, options, pace))
    }

    fn new(mut messages: Vec<Recorded>, options: Options, pace: Pace) -> Self {
        messages.retain(|message| message.direction == Direction::ToClient);
        let start = messages.first().map_or(Duration::ZERO, |first| first.time);
        let end = messages.iter().map(|message| message.time).max().unwrap_or(start);
        let anchor = (Duration::ZERO, start);
        Self { messages, played: 0, options, pace, span: (start, end), anchor, speed: 1.0, is_paused: false }
    }

    /// The time on the capture's clock, `elapsed` after the replay started.
    pub(super) fn now(&self, elapsed: Duration) -> Duration {
        let speed = if self.is_paused { 0.0 } else { self.speed.into() };
        self.anchor.1 + elapsed.saturating_sub(self.anchor.0).mul_f64(speed)
    }

    /// Plays the messages that are due, and advances the session's clock.
    pub(super) fn tick(&mut self, session: &mut Session, elapsed: Duration) {
        let now = self.now(elapsed);
        let until = if self.pace == Pace::AtOnce { Duration::MAX } else { now };
        while self.play_next(session, until) {}
        // Messages that were played ahead of their time move the clock forward with them.
        self.anchor.1 += session.now().saturating_sub(now);
        session.tick(self.now(elapsed));
    }

    /// Returns whether there was a message up to that time.
    fn play_next(&mut self, session: &mut Session, until: Duration) -> bool {
        let Some(message) = self.messages.get(self.played).filter(|next| next.time <= until) else {
            return false;
        };
        session.receive(message.time, &message.bytes);
        self.played += 1;
        true
    }

    pub(super) fn playback(&self, elapsed: Duration) -> Playback {
        let (start, end) = self.span;
        let position = self.now(elapsed).clamp(start, end) - start;
        Playback { position, length: end - start, speed: self.speed, is_paused: self.is_paused }
    }

    pub(super) fn control(&mut self, control: PlaybackControl, session: &mut Session, elapsed: Duration) {
        self.anchor = (elapsed, self.now(elapsed));
        match control {
            PlaybackControl::Pause(is_paused) => self.is_paused = is_paused,
            PlaybackControl::Speed(speed) if speed.is_nan() => {}
            PlaybackControl::Speed(speed) => self.speed = speed.clamp(MIN_SPEED, MAX_SPEED),
            PlaybackControl::Seek(position) => {
                self.seek(session, self.span.0.saturating_add(position).min(self.span.1));
            }
        }
    }

    fn seek(&mut self, session: &mut Session, time: Duration) {
        if time < session.now() {
            *session = Session::new(self.options.clone());
            self.played = 0;
        }
        let mut next_tick = session.now() + SEEK_TICK;
        while self.play_next(session, time) {
            if session.now() >= next_tick {
                session.tick(session.now());
                next_tick = session.now() + SEEK_TICK;
            }
            while session.poll_event().is_some() {}
        }
        session.tick(time);
        self.anchor.1 = time;
    }

    /// How long until the next message is due, or `None` if all have been played or the replay is paused.
    pub(super) fn time_to_next(&self, elapsed: Duration) -> Option<Duration> {
        let next = self.messages.get(self.played).filter(|_| !self.is_paused)?;
        Some(match self.pace {
            Pace::RealTime => next.time.saturating_sub(self.now(elapsed)).div_f64(self.speed.into()),
            Pace::AtOnce => Duration::ZERO,
        })
    }

    pub(super) fn is_finished(&self) -> bool {
        self.played == self.messages.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use PlaybackControl::{Pause, Seek, Speed};
    use arwic_client::Event;
    use arwic_protocol::{ChatType, ServerMessage, Wire};

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_replay_pauses_changes_speed_and_seeks_both_ways() {
        // A line every ten seconds for a minute, on a clock that does not start at zero.
        let line = |index: u32| Recorded {
            time: (100 + 10 * index) * SECOND,
            direction: Direction::ToClient,
            queue: 9,
            bytes: ServerMessage::SystemChat { text: index.to_string(), chat_type: ChatType::BROADCAST }
                .to_bytes(),
        };
        let options = Options { replay: true, ..Options::default() };
        let mut session = Session::new(options.clone());
        let mut replay = Replay::new((0..=6).map(line).collect(), options, Pace::RealTime);
        // At a second of play, a control. Then the position, the lines in the chat, and how many came as events.
        for (second, control, wanted) in [
            (15, Pause(true), (15, "01", 2)),
            (50, Pause(false), (15, "01", 0)),
            (50, Speed(4.0), (15, "01", 0)),
            (54, Speed(f32::NAN), (31, "0123", 2)),
            (54, Seek(12 * SECOND), (12, "01", 0)),
            (56, Pause(true), (20, "012", 1)),
            (57, Seek(Duration::MAX), (60, "0123456", 0)),
        ] {
            replay.tick(&mut session, second * SECOND);
            let events = std::iter::from_fn(|| session.poll_event());
            let mut heard = events.filter(|event| matches!(event, Event::Chat(_))).count();
            replay.control(control, &mut session, second * SECOND);
            heard += std::iter::from_fn(|| session.poll_event()).count();
            let chat: String = session.chat().map(|line| line.text.as_str()).collect();
            let position = replay.playback(second * SECOND).position.as_secs();
            assert_eq!((position, chat.as_str(), heard), wanted, "{control:?}");
        }
        assert!(replay.is_finished());
    }
}
