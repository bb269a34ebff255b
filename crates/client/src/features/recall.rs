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
    lines: &["Your spirit has not been attuned to a sanctuary location."],
};

pub(crate) fn plan_recall(cx: &Context<'_>) -> Plan {
    // The server would call a second recall "too busy", which could as well be meant for the first.
    require(!cx.pending.expects(Signal::Teleported), || "You are recalling already.".into())?;
    Ok(vec![
        Step::send(GameAction::RecallLifestone)
            .expect(Signal::Teleported)
            .refused_by(&REFUSALS)
            .allow(RECALL_TIME),
    ])
}
