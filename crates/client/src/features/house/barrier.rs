//! Tells the player why they have stopped at a house's barrier, which cannot be seen. Movement does the stopping.

use crate::chat_log::ChatKind;
use crate::context::Context;
use std::time::Duration;

/// How long the player must have been clear of barriers to be told again.
const QUIET_TIME: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub(crate) struct BarrierNotice {
    quiet_until: Duration,
}

impl BarrierNotice {
    pub(crate) fn tick(&mut self, cx: &mut Context<'_>) {
        if cx.movement.take_barrier().is_none() {
            return;
        }
        if cx.now() >= self.quiet_until {
            cx.note(ChatKind::Refusal, "A barrier keeps you out: you are not a guest of this house.");
        }
        self.quiet_until = cx.now() + QUIET_TIME;
    }
}
