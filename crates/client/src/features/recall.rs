//! Recalling: to the lifestone, and to the other places that a chat command reaches.

use crate::context::Context;
use crate::failure::require;
use crate::requests::{Plan, Refusals, Signal, Step};
use arwic_protocol::{GameAction, WeenieError};
use std::time::Duration;

/// Where a recall leads, other than to the lifestone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
#[non_exhaustive]
pub enum Destination {
    /// The Marketplace of Dereth.
    Marketplace,
    /// The player's own house.
    House,
    /// The monarch's mansion or villa.
    Mansion,
    /// The allegiance's bindstone.
    Hometown,
    /// The arena for player killers.
    PkArena,
    /// The arena for PK Lite players.
    PkLiteArena,
}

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
/// What stands in the way of the other destinations, of which only one is asked for at a time.
const FAR_REFUSALS: Refusals = Refusals {
    facts: &[
        WeenieError::OLTHOI_RECALL,
        WeenieError::NEEDS_HOUSE,
        WeenieError::NOT_IN_ALLEGIANCE,
        WeenieError::NO_HOMETOWN,
        WeenieError::MONARCH_HAS_NO_MANSION,
        WeenieError::MONARCH_HOUSE_TOO_SMALL,
        WeenieError::MANSION_CLOSED,
        WeenieError::ONLY_PK,
        WeenieError::ONLY_PK_LITE,
    ],
    ..REFUSALS
};
const MARKETPLACE_REFUSALS: Refusals = Refusals { facts: &[WeenieError::OLTHOI_RECALL], ..REFUSALS };
/// While the player recalls, ACE calls every other request "too busy".
const LATE_REFUSALS: Refusals =
    Refusals { errors: &[WeenieError::MOVED_TOO_FAR], facts: &[], lines: &[INTERRUPTED] };
/// When the time is up, ACE checks again that the allegiance and its places are still there.
const LATE_ALLEGIANCE_REFUSALS: Refusals = Refusals {
    facts: &[
        WeenieError::NOT_IN_ALLEGIANCE,
        WeenieError::NO_HOMETOWN,
        WeenieError::MONARCH_HAS_NO_MANSION,
        WeenieError::MONARCH_HOUSE_TOO_SMALL,
        WeenieError::MANSION_CLOSED,
    ],
    ..LATE_REFUSALS
};
const INTERRUPTED: &str = "Your recall was interrupted.";

pub(crate) fn plan_recall(cx: &Context<'_>) -> Plan {
    plan(cx, GameAction::RecallLifestone, &REFUSALS, &LATE_REFUSALS)
}

pub(crate) fn plan_recall_to(cx: &Context<'_>, destination: Destination) -> Plan {
    let (action, refusals, late) = match destination {
        Destination::Marketplace => (GameAction::RecallMarketplace, &MARKETPLACE_REFUSALS, &LATE_REFUSALS),
        Destination::House => (GameAction::RecallHouse, &FAR_REFUSALS, &LATE_REFUSALS),
        Destination::Mansion => (GameAction::RecallMansion, &FAR_REFUSALS, &LATE_ALLEGIANCE_REFUSALS),
        Destination::Hometown => (GameAction::RecallHometown, &FAR_REFUSALS, &LATE_ALLEGIANCE_REFUSALS),
        Destination::PkArena => (GameAction::RecallPkArena, &FAR_REFUSALS, &LATE_REFUSALS),
        Destination::PkLiteArena => (GameAction::RecallPkLiteArena, &FAR_REFUSALS, &LATE_REFUSALS),
    };
    plan(cx, action, refusals, late)
}

fn plan(cx: &Context<'_>, action: GameAction, refusals: &'static Refusals, late: &'static Refusals) -> Plan {
    // The server would call a second recall "too busy", which could as well be meant for the first.
    require(!cx.pending.expects(Signal::Teleported), || "You are recalling already.".into())?;
    require(!cx.pending.expects(Signal::Died), || "You are dying.".into())?;
    Ok(vec![
        Step::send(action)
            .expect(Signal::Teleported)
            .refused_by(refusals)
            .once_begun(Signal::RecallBegan, late)
            .allow(RECALL_TIME),
    ])
}

/// ACE announces each recall to those nearby, and to the player too.
pub(crate) fn on_announcement(cx: &mut Context<'_>, text: &str) {
    let rest = text.trim_start_matches('+').strip_prefix(cx.player.name.trim_start_matches('+'));
    if rest.is_some_and(|rest| rest.starts_with(" is recalling") || rest.starts_with(" is going to")) {
        cx.signal(Signal::RecallBegan);
    }
}

/// The teleport that follows a death is not a recall's. A death that the player asked for does wait for it.
pub(crate) fn on_death(cx: &mut Context<'_>) {
    if cx.pending.expects(Signal::Died) {
        cx.signal(Signal::Died);
    } else {
        cx.pending.cancel_expecting(Signal::Teleported, cx.out);
    }
}
