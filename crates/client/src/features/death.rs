//! Dying on purpose, entering PK Lite, and where the last corpse lies.

use crate::context::Context;
use crate::failure::require;
use crate::requests::{Plan, Refusals, Signal, Step};
use arwic_protocol::{GameAction, WeenieError};
use arwic_wire::Position;
use std::time::Duration;

/// ACE has the character speak for 15 s first.
const LAST_WORDS_TIME: Duration = Duration::from_secs(15);
/// A change of stance and the animation, with room to spare.
const PK_LITE_TIME: Duration = Duration::from_secs(10);

const SUICIDE_REFUSALS: Refusals =
    Refusals { errors: &[WeenieError::TOO_BUSY, WeenieError::DEAD], ..Refusals::NONE };
const PK_LITE_REFUSALS: Refusals = Refusals {
    errors: &[WeenieError::TOO_BUSY, WeenieError::DEAD, WeenieError::ACTION_CANCELLED],
    facts: &[WeenieError::PK_LITE_ONLY_NON_PK],
    lines: &[],
};

#[derive(Debug, Default)]
pub(crate) struct LastCorpse(Option<Position>);

impl LastCorpse {
    /// Where the player last died. A server keeps that only for a death outdoors.
    pub(crate) fn position(&self) -> Option<Position> {
        self.0
    }

    pub(crate) fn set(&mut self, position: Option<Position>) {
        self.0 = position;
    }

    pub(crate) fn on_death(&mut self, cx: &Context<'_>) {
        self.0 = cx.movement.pose(cx.view(), cx.player.id).map(|pose| pose.position).or(self.0);
    }
}

/// ACE does not answer a second request while the player is dying.
pub(crate) fn plan_suicide(cx: &Context<'_>) -> Plan {
    require(!cx.pending.expects(Signal::Died), || "You are dying already.".into())?;
    require(!cx.pending.expects(Signal::Teleported), || "You are on your way somewhere.".into())?;
    let step = Step::send(GameAction::Suicide).expect(Signal::Died).refused_by(&SUICIDE_REFUSALS);
    Ok(vec![step.allow(LAST_WORDS_TIME), Step::wait_for(Signal::Teleported).allow(LAST_WORDS_TIME)])
}

pub(crate) fn plan_pk_lite() -> Plan {
    let step = Step::send(GameAction::EnterPkLite).expect(Signal::BecamePkLite);
    Ok(vec![step.refused_by(&PK_LITE_REFUSALS).allow(PK_LITE_TIME)])
}
