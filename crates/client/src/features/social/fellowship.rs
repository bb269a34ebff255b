//! The fellowship.

use super::ties::{DECISION_TIME, MAX_ENTRIES, Ties, free_player, upsert};
use super::types::{Fellow, Fellowship};
use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::event::Event;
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
        "{} has gone, without an answer.",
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

const LEADER_REFUSALS: Refusals = Refusals {
    errors: &[WeenieError::FELLOWSHIP_LOCKED],
    lines: &["* is not a member of the fellowship!", "That is not one of your fellows."],
    ..DISMISS_REFUSALS
};

/// ACE reports fellows' vitals only to a member who has asked, and then until they log off or ask it to stop.
#[derive(Debug, Default)]
pub(crate) struct FellowWatch {
    is_unwanted: bool,
    has_asked: bool,
}

impl FellowWatch {
    /// The only answer is a full update, to a member who starts to watch.
    pub(crate) fn plan(&mut self, view: View<'_>, ties: &Ties, on: bool) -> Plan {
        self.is_unwanted = !on;
        if !std::mem::replace(&mut self.has_asked, on) && !on {
            return Ok(Vec::new());
        }
        let step = Step::send(GameAction::FellowshipUpdateRequest { panel_open: on });
        let is_answered = on && ties.0.fellowship.is_some();
        Ok(vec![if is_answered { step.expect(Signal::FellowJoined(view.player.id)) } else { step }])
    }

    fn on_joined(&mut self, cx: &mut Context<'_>) {
        if !self.is_unwanted && !std::mem::replace(&mut self.has_asked, true) {
            cx.out.send(GameAction::FellowshipUpdateRequest { panel_open: true });
        }
    }
}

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
    require_lead(view, ties)?;
    Ok(vec![
        Step::send(GameAction::FellowshipDismiss { id })
            .expect(Signal::FellowLeft(id))
            .refused_by(&DISMISS_REFUSALS),
    ])
}

pub(crate) fn plan_leave(view: View<'_>, ties: &Ties, disband: bool) -> Plan {
    is_fellow(ties, view.player.id)?;
    if disband {
        require_lead(view, ties)?;
    }
    let step = Step::send(GameAction::FellowshipQuit { disband }).expect(Signal::FellowLeft(view.player.id));
    Ok(vec![step.refused_by(if disband { &DISBAND_REFUSALS } else { &LEAVE_REFUSALS })])
}

pub(crate) fn plan_pass_lead(view: View<'_>, ties: &Ties, id: ObjectId) -> Plan {
    require(is_fellow(ties, id)?, || "That player is not in your fellowship.".into())?;
    require_lead(view, ties)?;
    require(id != view.player.id, || "You lead the fellowship already.".into())?;
    let step = Step::send(GameAction::FellowshipAssignLeader { id }).expect(Signal::FellowLeads(id));
    Ok(vec![step.refused_by(&LEADER_REFUSALS)])
}

pub(crate) fn plan_open(view: View<'_>, ties: &Ties, open: bool) -> Plan {
    is_fellow(ties, view.player.id)?;
    require_lead(view, ties)?;
    let step = Step::send(GameAction::FellowshipSetOpen { open }).expect(Signal::FellowshipOpen(open));
    Ok(vec![step.refused_by(&LEADER_REFUSALS)])
}

/// ACE does not answer a member who names a leader or disbands, and its "only the leader" for the rest would also
/// refuse this player's open invitations.
fn require_lead(view: View<'_>, ties: &Ties) -> Result<(), Failure> {
    let is_leader = ties.0.fellowship.as_ref().is_some_and(|fellowship| fellowship.leader == view.player.id);
    require(is_leader, || WeenieError::NOT_FELLOWSHIP_LEADER.to_string())
}

/// Fails if the player has no fellowship.
fn is_fellow(ties: &Ties, id: ObjectId) -> Result<bool, Failure> {
    let fellowship = ties.0.fellowship.as_ref().ok_or_else(|| Failure::invalid("You have no fellowship."))?;
    Ok(fellowship.members.iter().any(|member| member.id == id))
}

pub(crate) fn on_full_update(
    cx: &mut Context<'_>,
    ties: &mut Ties,
    watch: &mut FellowWatch,
    update: Option<&protocol::Fellowship>,
) {
    let fellowship = update.map(|update| Fellowship {
        name: update.name.clone(),
        leader: update.leader,
        members: update.members.entries.iter().take(MAX_ENTRIES).map(|(id, it)| fellow(*id, it)).collect(),
        open: update.open,
        share_experience: update.share_experience,
    });
    if let Some(new) = &fellowship {
        note_arrivals(cx, ties.0.fellowship.as_ref(), new);
    }
    if ties.0.fellowship != fellowship {
        ties.0.fellowship = fellowship;
        report(cx, ties);
    }
    let Some(fellowship) = &ties.0.fellowship else { return };
    watch.on_joined(cx);
    for member in &fellowship.members {
        cx.signal(Signal::FellowJoined(member.id));
    }
    cx.signal(Signal::FellowLeads(fellowship.leader));
    cx.signal(Signal::FellowshipOpen(fellowship.open));
}

pub(crate) fn on_fellow_update(
    cx: &mut Context<'_>,
    ties: &mut Ties,
    id: ObjectId,
    update: &protocol::Fellow,
) {
    let Some(fellowship) = &mut ties.0.fellowship else { return };
    let fellow = fellow(id, update);
    let before = fellowship.members.iter().find(|member| member.id == id).cloned();
    upsert(&mut fellowship.members, fellow.clone(), |member| member.id == id);
    match before {
        None => {
            note_arrival(cx, &fellow);
            report(cx, ties);
        }
        Some(before) if before != fellow => cx.out.emit(Event::FellowChanged(fellow)),
        Some(_) => {}
    }
    cx.signal(Signal::FellowJoined(id));
}

/// ACE has no line of its own for a fellow who joins or quits, only for one who is dismissed.
fn note_arrivals(cx: &mut Context<'_>, old: Option<&Fellowship>, new: &Fellowship) {
    let Some(old) = old else {
        let deed = if new.leader == cx.player.id { "founded" } else { "joined" };
        cx.note(ChatKind::System, &format!("You have {deed} the fellowship {}.", new.name));
        return;
    };
    for fellow in new.members.iter().filter(|fellow| old.members.iter().all(|other| other.id != fellow.id)) {
        note_arrival(cx, fellow);
    }
}

fn note_arrival(cx: &mut Context<'_>, fellow: &Fellow) {
    cx.note(ChatKind::System, &format!("{} has joined the fellowship.", fellow.name));
}

pub(crate) fn on_quit(cx: &mut Context<'_>, ties: &mut Ties, id: ObjectId) {
    let mut members = ties.0.fellowship.iter().flat_map(|fellowship| &fellowship.members);
    if let Some(fellow) = members.find(|member| member.id == id) {
        let who = if id == cx.player.id { "You have".into() } else { format!("{} has", fellow.name) };
        cx.note(ChatKind::System, &format!("{who} left the fellowship."));
    }
    on_fellow_left(cx, ties, id);
}

pub(crate) fn on_disband(cx: &mut Context<'_>, ties: &mut Ties) {
    cx.note(ChatKind::System, "The fellowship is disbanded.");
    on_fellow_left(cx, ties, cx.player.id);
}

pub(crate) fn on_fellow_left(cx: &mut Context<'_>, ties: &mut Ties, id: ObjectId) {
    if let Some(fellowship) = &mut ties.0.fellowship {
        fellowship.members.retain(|member| member.id != id);
        if id == cx.player.id {
            ties.0.fellowship = None;
        }
        report(cx, ties);
    }
    cx.signal(Signal::FellowLeft(id));
}

fn report(cx: &mut Context<'_>, ties: &Ties) {
    cx.out.emit(Event::FellowshipChanged { fellowship: ties.0.fellowship.clone() });
}

fn fellow(id: ObjectId, fellow: &protocol::Fellow) -> Fellow {
    Fellow {
        id,
        name: fellow.name.clone(),
        level: fellow.level,
        health: Pool { current: fellow.health, max: fellow.max_health },
        stamina: Pool { current: fellow.stamina, max: fellow.max_stamina },
        mana: Pool { current: fellow.mana, max: fellow.max_mana },
    }
}
