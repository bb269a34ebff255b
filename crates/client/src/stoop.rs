//! Picking something up keeps the player busy for a while after the item has moved.

use crate::Command;
use arwic_protocol::MovementKind;
use arwic_wire::Motion;
use std::ops::RangeInclusive;
use std::time::Duration;

/// The numbers of the motions that pick up from a height.
const REACHING: RangeInclusive<u16> = 0x136..=0x139;
/// Twice the time that a retail character takes to bend down.
const LONGEST: Duration = Duration::from_millis(1500);

/// ACE answers most requests with "too busy" until the character is upright, which takes as long as bending did.
#[derive(Debug, Default)]
pub(crate) struct Stoop {
    since: Option<Duration>,
    upright_at: Duration,
}

impl Stoop {
    /// Takes one of the server's motions for the player.
    pub(crate) fn follow(&mut self, movement: &MovementKind, now: Duration) {
        let MovementKind::State(state) = movement else { return };
        if state.forward.is_some_and(|number| number == Motion::PICKUP.number() || REACHING.contains(&number))
        {
            (self.since, self.upright_at) = (Some(now), now + 2 * LONGEST);
        } else if let Some(since) = self.since.take() {
            self.upright_at = now + (now - since).min(LONGEST);
        }
    }

    /// Taking the next item and closing need not wait.
    pub(crate) fn holds_up(&self, command: &Command, now: Duration) -> bool {
        use Command::{Attack, Buy, Cast, Drop, Give, Recall, Sell, Use, UseWith};
        let needs_standing = matches!(
            command,
            Use { .. }
                | UseWith { .. }
                | Drop { .. }
                | Give { .. }
                | Buy { .. }
                | Sell { .. }
                | Attack { .. }
                | Cast { .. }
                | Recall
        );
        needs_standing && now < self.upright_at
    }
}
