//! The fellowship.

use super::ties::{DECISION_TIME, Ties, free_player, upsert};
use super::types::{Fellow, Fellowship};
use crate::context::Context;
use crate::failure::{Failure, require};
use crate::features::chat::speech::checked;
use crate::player::Pool;
use crate::requests::{Plan, Refusals, Signal, Step};
use crate::view::View;
use arwic_protocol::{self as protocol, GameAction, WeenieError};
use arwic_wire::ObjectId;

const CREATE_REFUSALS: Refusals = Refusals {
    errors: &[WeenieError::OLTHOI_NO_FELLOWSHIP],
    facts: &[],
    lines: &["You are in a fellowship already.", "A fellowship needs a name of *"],
};
/// Several invitations can be open at once. The lines tell them apart, since they name the player.
const RECRUIT_REFUSALS: Refusals = Refusals {
    errors: &[WeenieError::FELLOWSHIP_IGNORING, WeenieError::FELLOWSHIP_DECLINED],
    facts: &[
        WeenieError::NOT_IN_FELLOWSHIP,
        WeenieError::NOT_FELLOWSHIP_LEADER,
        WeenieError::FELLOWSHIP_FULL,
        WeenieError::LOCKED_CANNOT_RECRUIT,
    ],
    lines: &[
        "{} is not accepting fellowship requests.",
        "{} is already a member of a Fellowship.",
        "{} is in a fellowship already.",
        "{} is busy.",
        "{} has left the world.",
        "{} declines your invite",
        "{} has declined your offer of fellowship.",
        "{} did not respond to your offer of fellowship.",
        "The Olthoi's hunger for destruction *",
    ],
};
const DISMISS_REFUSALS: Refusals = Refusals {
    errors: &[],
    facts: &[WeenieError::NOT_IN_FELLOWSHIP, WeenieError::NOT_FELLOWSHIP_LEADER],
    lines: &["You can't dismiss yourself from the fellowship", "That is not one of your fellows."],
};
const LEAVE_REFUSALS: Refusals = Refusals { facts: &[WeenieError::NOT_IN_FELLOWSHIP], ..Refusals::NONE };
const DISBAND_REFUSALS: Refusals = Refusals { lines: &[], ..DISMISS_REFUSALS };

pub(crate) fn plan_create(view: View<'_>, ties: &Ties, name: &str, share_experience: bool) -> Plan {
    require(ties.0.fellowship.is_none(), || "You are in a fellowship already.".into())?;
    let create = GameAction::FellowshipCreate { name: checked(name)?, share_experience };
    Ok(vec![Step::send(create).expect(Signal::FellowJoined(view.player.id)).refused_by(&CREATE_REFUSALS)])
}

pub(crate) fn plan_recruit(cx: &Context<'_>, ties: &Ties, id: ObjectId) -> Plan {
    let recruit = free_player(cx, id)?;
    require(!is_fellow(ties, id)?, || "That player is in your fellowship already.".into())?;
    let step = Step::send(GameAction::FellowshipRecruit { id }).expect(Signal::FellowJoined(id));
    Ok(vec![step.refused_by(&RECRUIT_REFUSALS).about(recruit.name()).allow(DECISION_TIME)])
}

pub(crate) fn plan_dismiss(view: View<'_>, ties: &Ties, id: ObjectId) -> Plan {
    require(is_fellow(ties, id)?, || "That player is not in your fellowship.".into())?;
    // Checked here because the server's "only the leader" would also refuse this player's open invitations.
    let is_leader = ties.0.fellowship.as_ref().is_some_and(|fellowship| fellowship.leader == view.player.id);
    require(is_leader, || WeenieError::NOT_FELLOWSHIP_LEADER.to_string())?;
    Ok(vec![
        Step::send(GameAction::FellowshipDismiss { id })
            .expect(Signal::FellowLeft(id))
            .refused_by(&DISMISS_REFUSALS),
    ])
}

pub(crate) fn plan_leave(view: View<'_>, ties: &Ties, disband: bool) -> Plan {
    is_fellow(ties, view.player.id)?;
    let step = Step::send(GameAction::FellowshipQuit { disband }).expect(Signal::FellowLeft(view.player.id));
    Ok(vec![step.refused_by(if disband { &DISBAND_REFUSALS } else { &LEAVE_REFUSALS })])
}

/// Fails if the player has no fellowship.
fn is_fellow(ties: &Ties, id: ObjectId) -> Result<bool, Failure> {
    let fellowship = ties.0.fellowship.as_ref().ok_or_else(|| Failure::invalid("You have no fellowship."))?;
    Ok(fellowship.members.iter().any(|member| member.id == id))
}

pub(crate) fn on_full_update(cx: &mut Context<'_>, ties: &mut Ties, update: Option<&protocol::Fellowship>) {
    ties.0.fellowship = update.map(|update| Fellowship {
        name: update.name.clone(),
        leader: update.leader,
        members: update.members.entries.iter().map(|(id, member)| fellow(*id, member)).collect(),
    });
    for (id, _) in update.iter().flat_map(|update| &update.members.entries) {
        cx.signal(Signal::FellowJoined(*id));
    }
}

pub(crate) fn on_fellow_update(
    cx: &mut Context<'_>,
    ties: &mut Ties,
    id: ObjectId,
    update: &protocol::Fellow,
) {
    if let Some(fellowship) = &mut ties.0.fellowship {
        upsert(&mut fellowship.members, fellow(id, update), |member| member.id == id);
        cx.signal(Signal::FellowJoined(id));
    }
}

pub(crate) fn on_fellow_left(cx: &mut Context<'_>, ties: &mut Ties, id: ObjectId) {
    if id == cx.player.id {
        ties.0.fellowship = None;
    } else if let Some(fellowship) = &mut ties.0.fellowship {
        fellowship.members.retain(|member| member.id != id);
    }
    cx.signal(Signal::FellowLeft(id));
}

fn fellow(id: ObjectId, fellow: &protocol::Fellow) -> Fellow {
    let health = Pool { current: fellow.health, max: fellow.max_health };
    Fellow { id, name: fellow.name.clone(), level: fellow.level, health }
}
