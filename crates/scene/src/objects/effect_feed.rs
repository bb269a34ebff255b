//! Takes each of a session's effects once.

use arwic_client::{PlayedEffect, Session};
use std::time::Duration;

/// An effect that came longer ago than this is not shown, as when the window has been hidden.
const MAX_AGE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct EffectFeed {
    /// The number and the time of the newest that was taken. Numbers alone start again with each character.
    newest: Option<(u64, Duration)>,
}

impl EffectFeed {
    /// The effects that have come since the last call, oldest first.
    pub(super) fn take(&mut self, session: &Session) -> Vec<PlayedEffect> {
        let stamp = |effect: &PlayedEffect| (effect.number, effect.time);
        let taken = std::mem::replace(&mut self.newest, session.effects().next_back().map(stamp));
        let is_new =
            |effect: &&PlayedEffect| Some(stamp(effect)) != taken && effect.time + MAX_AGE >= session.now();
        let mut effects: Vec<_> = session.effects().rev().take_while(is_new).copied().collect();
        effects.reverse();
        effects
    }
}
