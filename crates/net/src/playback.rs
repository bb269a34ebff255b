//! A replay's position and controls. A window needs them with or without the `client` feature.

use std::time::Duration;

/// Where a replay stands.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Playback {
    /// The time since the server's first message. It stops at `length`.
    pub position: Duration,
    /// The time from the server's first message to its last.
    pub length: Duration,
    /// Seconds of the recording in a second of play.
    pub speed: f32,
    /// Whether its clock is stopped.
    pub is_paused: bool,
}

/// A change to how a replay plays.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum PlaybackControl {
    /// Stops the session's clock, or starts it again.
    Pause(bool),
    /// Sets the speed, within 1/16 and 64.
    Speed(f32),
    /// Goes to a position. What lies between gives no events. To go back, a new session takes the old one's place.
    Seek(Duration),
}
