//! Picking something up keeps the player busy for a while after the item has moved.

use crate::context::Context;
use crate::requests::Hindrance;
use arwic_protocol::MovementKind;
use arwic_wire::Motion;
use std::ops::RangeInclusive;
use std::time::Duration;

/// The numbers of the motions that pick up from a height.
const REACHING: RangeInclusive<u16> = 0x136..=0x139;
/// Twice the time that a retail character takes to bend down.
const LONGEST_BEND: Duration = Duration::from_millis(1500);

/// ACE answers most requests with "too busy" until the character is upright, which takes as long as bending did.
#[derive(Debug, Default)]
pub(crate) struct PickupCooldown {
    bending_since: Option<Duration>,
    upright_at: Duration,
}

impl PickupCooldown {
    /// Takes one of the server's motions for the player.
    pub(crate) fn on_motion(&mut self, cx: &mut Context<'_>, movement: &MovementKind) {
        let now = cx.now();
        let MovementKind::State(state) = movement else { return };
        if state.forward.is_some_and(|number| number == Motion::PICKUP.number() || REACHING.contains(&number))
        {
            self.bending_since = Some(now);
            self.upright_at = now + 2 * LONGEST_BEND;
        } else if let Some(since) = self.bending_since.take() {
            self.upright_at = now + (now - since).min(LONGEST_BEND);
            cx.pending.hinder(Hindrance::Busy, now);
        }
    }

    pub(crate) fn is_upright(&self, now: Duration) -> bool {
        now >= self.upright_at
    }
}
