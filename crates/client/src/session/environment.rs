//! What there is to see besides the objects: the server's effects, its fog and its time of day.

use super::Session;
use crate::features::effects::{Fog, PlayedEffect};
use std::time::Duration;

impl Session {
    /// The last 256 effects that the server has played, oldest first.
    pub fn effects(&self) -> impl DoubleEndedIterator<Item = &PlayedEffect> {
        self.character.features.effects.latest()
    }

    /// The fog that the server has laid over the land, if any.
    pub fn fog(&self) -> Option<Fog> {
        self.character.features.effects.fog()
    }

    /// Takes the last time that the server has told the connection, in seconds. The same one may be given again.
    pub fn sync_server_time(&mut self, now: Duration, seconds: f64) {
        self.server_clock.sync(now, seconds);
    }

    /// What the server's clock reads now, in seconds, if it has said. It sets the time of day and the weather.
    pub fn server_time(&self) -> Option<f64> {
        self.server_clock.at(self.now())
    }
}
