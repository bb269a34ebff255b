//! Recalling to the lifestone.

use crate::context::Context;
use crate::failure::require;
use crate::requests::{Plan, Refusals, Signal, Step};
use arwic_protocol::{GameAction, WeenieError};
use std::time::Duration;

/// The animation of a recall, with room to spare.
const RECALL_TIME: Duration = Duration::from_secs(20);

const REFUSALS: Refusals = Refusals {
    errors: &[
        WeenieError::TOO_BUSY,
        WeenieError::DEAD,
        WeenieError::MOVED_TOO_FAR,
        WeenieError::PK_BATTLE_RECENTLY,
        WeenieError::IN_TRAINING_ACADEMY,
    ],
    facts: &[],
    lines: &["Your spirit has not been attuned to a sanctuary location.", INTERRUPTED],
};
/// While the player recalls, ACE calls every other request "too busy".
const LATE_REFUSALS: Refusals =
    Refusals { errors: &[WeenieError::MOVED_TOO_FAR], facts: &[], lines: &[INTERRUPTED] };
const INTERRUPTED: &str = "Your recall was interrupted.";

pub(crate) fn plan_recall(cx: &Context<'_>) -> Plan {
    // The server would call a second recall "too busy", which could as well be meant for the first.
    require(!cx.pending.expects(Signal::Teleported), || "You are recalling already.".into())?;
    Ok(vec![
        Step::send(GameAction::RecallLifestone)
            .expect(Signal::Teleported)
            .refused_by(&REFUSALS)
            .once_begun(Signal::RecallBegan, &LATE_REFUSALS)
            .allow(RECALL_TIME),
    ])
}

/// ACE announces each recall to those nearby, and to the player too.
pub(crate) fn on_announcement(cx: &mut Context<'_>, text: &str) {
    let rest = text.trim_start_matches('+').strip_prefix(cx.player.name.trim_start_matches('+'));
    if rest.is_some_and(|rest| rest.starts_with(" is recalling")) {
        cx.signal(Signal::RecallBegan);
    }
}

/// The teleport that follows a death is not the recall's.
pub(crate) fn on_death(cx: &mut Context<'_>) {
    cx.pending.cancel_expecting(Signal::Teleported, cx.out);
}
