//! Who may loot whose corpse.

use crate::features::chat::speech::checked_name;
use crate::features::ping::Pings;
use crate::requests::{Plan, Refusals, Step};
use arwic_protocol::GameAction;

/// What can be done with the permissions that others have given the player to loot their corpses.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Consent {
    /// Lists them in the chat.
    List,
    /// Gives up the one from the player of that name.
    Remove(String),
    /// Gives up all of them.
    Clear,
}

const PERMISSION_REFUSALS: Refusals = Refusals {
    lines: &[
        "* is not online.",
        "* is not accepting corpse looting permissions*",
        "* already ha* permission to loot *",
        "You always have permission to loot *",
        "*n't have permission to loot *",
    ],
    ..Refusals::NONE
};
const REVOKE_REFUSALS: Refusals = Refusals {
    lines: &[
        "* is not online.",
        "You always have permission *",
        "*n't have permission to loot *",
        UNANSWERED,
    ],
    ..Refusals::NONE
};
const UNANSWERED: &str = "A permit can be taken back only from a player who is online.";
const NO_PERMISSIONS: &str = "You do not have permission to loot any*";

/// ACE does not answer the taking back of a permit from a player who is not online.
pub(crate) fn plan(pings: &mut Pings, name: &str, allowed: bool) -> Plan {
    let name = checked_name(name)?;
    if allowed {
        let step = Step::send(GameAction::AddLootPermission { name });
        return Ok(vec![
            step.answered_by(&["You have given permission to *"]).refused_by(&PERMISSION_REFUSALS),
        ]);
    }
    let ping = pings.follow_up(UNANSWERED).answered_by(&["* corpse has been revoked."]);
    Ok(vec![Step::send(GameAction::RemoveLootPermission { name }), ping.refused_by(&REVOKE_REFUSALS)])
}

pub(crate) fn plan_consent(consent: &Consent) -> Plan {
    let step = match consent {
        Consent::List => Step::send(GameAction::DisplayConsentList)
            .answered_by(&["You have permissions to loot *", NO_PERMISSIONS]),
        Consent::Remove(name) => Step::send(GameAction::RemoveFromConsentList { name: checked_name(name)? })
            .answered_by(&["You have removed your permission*"])
            .refused_by(&PERMISSION_REFUSALS),
        Consent::Clear => Step::send(GameAction::ClearConsentList)
            .answered_by(&["You have cleared your consent list*", NO_PERMISSIONS]),
    };
    Ok(vec![step])
}
