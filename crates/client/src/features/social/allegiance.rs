//! The allegiance.

use super::ties::{DECISION_TIME, MAX_ENTRIES, Ties, free_player};
use super::types::{Allegiance, Person};
use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::failure::require;
use crate::player::PlayerOption;
use crate::requests::{Plan, Refusals, Signal, Step};
use arwic_protocol::{self as protocol, GameAction, WeenieError};
use arwic_wire::ObjectId;

const SWEAR_REFUSALS: Refusals = Refusals {
    errors: &[
        WeenieError::ALREADY_SWORN,
        WeenieError::ALLEGIANCE_IGNORED,
        WeenieError::ALLEGIANCE_ILLEGAL_LEVEL,
        WeenieError::SWEAR_WITH_MANSION,
        WeenieError::OLTHOI_NO_ALLEGIANCE,
        WeenieError::CANNOT_GET_THERE,
        WeenieError::ACTION_CANCELLED,
    ],
    facts: &[WeenieError::DEAD],
    lines: &[
        "That is not here.",
        "{} has left the world.",
        "{} has gone, without an answer.",
        "{} is busy.",
        "{} has declined your offer of allegiance.",
        "{} did not respond to your offer of allegiance.",
        "{} already has the maximum # of vassals",
        "{} is not accepting allegiance requests.",
        "You are banned from joining {}'s allegiance.",
        "You cannot swear *",
        "That character can take no more vassals.",
        "The Olthoi have loyalty only *",
    ],
};
const BREAK_REFUSALS: Refusals = Refusals { facts: &[WeenieError::NOT_IN_ALLEGIANCE], ..Refusals::NONE };

pub(crate) fn plan_swear(cx: &Context<'_>, target: ObjectId) -> Plan {
    let patron = free_player(cx, target)?;
    let step = Step::send(GameAction::SwearAllegiance { target })
        .expect(Signal::Sworn(target))
        .refused_by(&SWEAR_REFUSALS)
        .about(patron.name());
    Ok(vec![step.after_walk(cx.walk_to(target)).allow(DECISION_TIME)])
}

/// A break shows as a member missing from the next update. ACE does not answer one with anybody else.
pub(crate) fn plan_break(ties: &Ties, target: ObjectId) -> Plan {
    require(is_tied_to(&ties.0.allegiance, target), || {
        "That is neither your patron nor your vassal.".into()
    })?;
    let step = Step::send(GameAction::BreakAllegiance { target }).expect(Signal::AllegianceBroken(target));
    Ok(vec![step.refused_by(&BREAK_REFUSALS)])
}

pub(crate) fn plan_query() -> Plan {
    Ok(vec![
        Step::send(GameAction::AllegianceUpdateRequest { panel_open: true })
            .expect(Signal::AllegianceUpdated),
    ])
}

pub(crate) fn on_update(cx: &mut Context<'_>, ties: &mut Ties, tree: &protocol::Allegiance) {
    let before = std::mem::replace(&mut ties.0.allegiance, seen_by(cx.player.id, tree));
    for person in before.patron.iter().chain(&before.vassals).take(MAX_ENTRIES) {
        if !is_tied_to(&ties.0.allegiance, person.id) {
            cx.signal(Signal::AllegianceBroken(person.id));
        }
    }
    if let Some(patron) = &ties.0.allegiance.patron {
        cx.signal(Signal::Sworn(patron.id));
    }
    cx.signal(Signal::AllegianceUpdated);
}

/// A member has logged in or off.
pub(crate) fn on_login(cx: &mut Context<'_>, ties: &mut Ties, id: ObjectId, online: bool) {
    let mut name = None;
    let Allegiance { monarch, patron, vassals, .. } = &mut ties.0.allegiance;
    for person in monarch.iter_mut().chain(patron).chain(vassals).filter(|person| person.id == id) {
        person.online = online;
        name = Some(&person.name);
    }
    if let Some(name) = name.filter(|_| cx.player.option(PlayerOption::ShowAllegianceLogons)) {
        cx.note(ChatKind::System, &format!("{name} has logged {}.", if online { "in" } else { "off" }));
    }
}

/// The player's monarch, patron and vassals in the server's tree.
fn seen_by(player: ObjectId, tree: &protocol::Allegiance) -> Allegiance {
    let person = |it: &protocol::AllegianceMember| Person {
        id: it.id,
        name: it.name.clone(),
        online: it.online,
        level: it.level,
        rank: Some(it.rank),
    };
    let patron = tree.members.iter().find(|record| record.member.id == player).map(|record| record.patron);
    let everyone = tree.monarch.iter().chain(tree.members.iter().map(|record| &record.member));
    let vassals = tree.members.iter().filter(|record| record.patron == player);
    Allegiance {
        name: Some(tree.name.clone()).filter(|name| !name.is_empty()),
        monarch: tree.monarch.as_ref().map(person),
        patron: everyone.clone().find(|member| Some(member.id) == patron).map(person),
        vassals: vassals.map(|record| person(&record.member)).collect(),
        rank: everyone.clone().find(|member| member.id == player).map(|member| member.rank),
        members: tree.monarch.as_ref().map(|_| tree.total_members),
        followers: tree.monarch.as_ref().map(|_| tree.total_vassals),
    }
}

fn is_tied_to(allegiance: &Allegiance, id: ObjectId) -> bool {
    allegiance.patron.iter().chain(&allegiance.vassals).any(|person| person.id == id)
}
