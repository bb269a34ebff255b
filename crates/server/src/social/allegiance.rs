//! Allegiances: trees of characters, each sworn to a patron, with a monarch at the root.

use crate::actions::plan::ActionPlan;
use crate::actions::reply::Reply;
use crate::character::stats;
use crate::prelude::*;
use crate::replication::properties;
use crate::save::autosave;
use crate::social::channels;
use crate::social::charter::{self, Authority};
use crate::social::confirmations::{Confirmations, Offer};
use arwic_protocol::{
    Allegiance, AllegianceAge, AllegianceMember, AllegianceRecord, CharacterOption, PropertyInstanceId,
};

/// As on ACE.
const MAX_VASSALS: usize = 11;

fn check_oath(cx: &Context, who: ObjectId, patron: ObjectId) -> ActionResult {
    cx.players.get(who)?;
    require(cx.players.is_online(patron), format!("{} has left the world.", cx.name_of(patron)))?;
    require(cx.allegiances.patron(who).is_none(), WeenieError::ALREADY_SWORN)?;
    let is_follower = cx.allegiances.with_followers(who).contains(&patron);
    require(!is_follower, "You cannot swear to yourself, or to one who follows you.")?;
    let is_ignoring = cx.characters.option(patron, CharacterOption::IGNORE_ALLEGIANCE_REQUESTS);
    require(!is_ignoring, WeenieError::ALLEGIANCE_IGNORED)?;
    charter::check_entry(cx, who, patron)?;
    require(cx.allegiances.vassals(patron).count() < MAX_VASSALS, "That character can take no more vassals.")
}

/// The effect of walking up to a player to swear allegiance: that player is asked whether it accepts.
#[derive(Debug)]
pub(crate) struct Swear {
    patron: ObjectId,
}

impl Swear {
    pub(crate) fn plan(cx: &Context, who: ObjectId, patron: ObjectId) -> ActionResult<ActionPlan<Self>> {
        check_oath(cx, who, patron)?;
        cx.world.visible_to(who, patron)?;
        Ok(ActionPlan::new(Self { patron }).at(patron))
    }

    pub(crate) fn apply(self, cx: &mut Context, confirmations: &mut Confirmations, who: ObjectId) {
        if let Err(error) = confirmations.ask(cx, who, self.patron, Offer::Allegiance) {
            Reply::None.send_error(cx, who, error);
        }
    }
}

/// Makes a vassal of `who`. The checks are made again, because the patron's answer may have taken a while.
pub(crate) fn accept_oath(cx: &mut Context, who: ObjectId, patron: ObjectId) -> ActionResult {
    check_oath(cx, who, patron)?;
    let to_patron = format!("{} has sworn allegiance to you.", cx.name_of(who));
    let to_vassal = format!("{} has accepted your oath of allegiance.", cx.name_of(patron));
    cx.outbox.system_chat(patron, ChatType::BROADCAST, to_patron);
    cx.outbox.system_chat(who, ChatType::BROADCAST, to_vassal);
    set_patron(cx, who, Some(patron));
    Ok(())
}

/// Either the vassal or the patron may break an oath.
pub(crate) fn break_oath(cx: &mut Context, who: ObjectId, other: ObjectId) -> ActionResult {
    let vassal = if cx.allegiances.patron(who) == Some(other) {
        who
    } else if cx.allegiances.patron(other) == Some(who) {
        other
    } else {
        return Err(WeenieError::NOT_IN_ALLEGIANCE.into());
    };
    let to_other = format!("{} has broken the allegiance with you.", cx.name_of(who));
    let to_breaker = format!("You have broken the allegiance with {}.", cx.name_of(other));
    cx.outbox.system_chat(other, ChatType::BROADCAST, to_other);
    cx.outbox.system_chat(who, ChatType::BROADCAST, to_breaker);
    set_patron(cx, vassal, None);
    Ok(())
}

/// Breaks every oath to or from a character that is about to be removed.
pub(crate) fn break_all_oaths(cx: &mut Context, who: ObjectId) {
    let vassals: Vec<_> = cx.allegiances.vassals(who).collect();
    for vassal in vassals {
        set_patron(cx, vassal, None);
    }
    if cx.allegiances.patron(who).is_some() {
        set_patron(cx, who, None);
    }
}

pub(super) fn set_patron(cx: &mut Context, who: ObjectId, patron: Option<ObjectId>) {
    if cx.characters.sheet(who).is_err() {
        return;
    }
    let monarch = cx.allegiances.monarch(patron.unwrap_or(who));
    let former = cx.allegiances.set_patron(who, patron);
    // Who leaves an allegiance gives up its office, and who joins one uses up its approval.
    if let Some(monarch) = monarch
        && let Ok(sheet) = cx.characters.sheet_mut(monarch)
    {
        let before = sheet.charter.clone();
        sheet.charter.officers.retain(|id, _| cx.allegiances.monarch(*id) == Some(monarch));
        sheet.charter.approved.remove(&who);
        if sheet.charter != before {
            autosave::save_character(cx, monarch);
        }
    }
    // An allegiance that joins another is led from there.
    if patron.is_some()
        && let Ok(sheet) = cx.characters.sheet_mut(who)
    {
        sheet.charter.officers.clear();
    }
    autosave::save_character(cx, who);
    for id in cx.allegiances.with_followers(who).into_iter().chain(former).chain(patron) {
        if cx.players.is_online(id) {
            let monarch = cx.allegiances.monarch(id).unwrap_or_default();
            properties::broadcast_instance_id(cx, id, PropertyInstanceId::MONARCH, monarch);
            channels::list_rooms(cx, id);
        }
    }
    // As on ACE, the other members see the new tree when they next ask for it.
    for id in std::iter::once(who).chain(former).chain(patron) {
        send_update(cx, id);
    }
}

/// Tells a character's patron and vassals that it has logged in or off.
pub(crate) fn announce_status(cx: &mut Context, id: ObjectId) {
    let online = cx.players.is_online(id);
    for other in cx.allegiances.vassals(id).chain(cx.allegiances.patron(id)) {
        cx.outbox.event(other, GameEvent::AllegianceLogin { id, online });
    }
}

/// Greets a member who has logged in with the message of the day.
pub(crate) fn show_motd(cx: &mut Context, who: ObjectId) {
    if let Some(motd) = charter::of(cx, who).ok().and_then(charter::motd) {
        cx.outbox.system_chat(who, ChatType::BROADCAST, motd);
    }
}

/// Sends a player its own place in its allegiance.
pub(crate) fn send_update(cx: &mut Context, who: ObjectId) {
    let rank = cx.allegiances.monarch(who).map_or(0, |_| rank(cx, who).into());
    cx.outbox.event(who, GameEvent::AllegianceUpdate { rank, allegiance: Box::new(describe(cx, who)) });
    cx.outbox.event(who, GameEvent::AllegianceUpdateDone { error: WeenieError::NONE });
}

/// Sends a player the place of another member of its allegiance.
pub(crate) fn send_info(cx: &mut Context, who: ObjectId, name: &str) -> ActionResult {
    charter::require_authority(cx, who, Authority::Seneschal)?;
    let id = charter::member(cx, who, name)?;
    cx.outbox.event(who, GameEvent::AllegianceInfo { id, allegiance: Box::new(describe(cx, id)) });
    Ok(())
}

/// A character's rank rises by one each time that its followers double.
fn rank(cx: &Context, who: ObjectId) -> u16 {
    (cx.allegiances.with_followers(who).len() + 1).ilog2() as u16
}

/// The monarch, the patron, the character and its vassals, in ACE's order.
fn describe(cx: &Context, who: ObjectId) -> Allegiance {
    let Some(monarch) = cx.allegiances.monarch(who) else { return Allegiance::default() };
    let charter = charter::of(cx, who).ok();
    let record = |patron, id| AllegianceRecord { patron, member: describe_member(cx, id) };
    let mut members = Vec::new();
    if let Some(patron) = cx.allegiances.patron(who) {
        if patron != monarch {
            members.push(record(monarch, patron));
        }
        members.push(record(patron, who));
    }
    members.extend(cx.allegiances.vassals(who).map(|vassal| record(who, vassal)));
    Allegiance {
        total_members: cx.allegiances.with_followers(monarch).len() as u32,
        total_vassals: cx.allegiances.with_followers(who).len() as u32 - 1,
        chat_room: monarch.0,
        name: charter.and_then(|charter| charter.name.clone()).unwrap_or_default(),
        locked: charter.is_some_and(|charter| charter.locked),
        monarch: Some(describe_member(cx, monarch)),
        members,
        ..Allegiance::default()
    }
}

fn describe_member(cx: &Context, id: ObjectId) -> AllegianceMember {
    let sheet = cx.characters.sheet(id).ok();
    AllegianceMember {
        id,
        online: cx.players.is_online(id),
        gender: sheet.map_or(0, |sheet| sheet.gender as u8),
        heritage: sheet.map_or(0, |sheet| sheet.heritage as u8),
        rank: rank(cx, id),
        level: Some(stats::level(cx, id)),
        age: Some(AllegianceAge::default()),
        name: cx.name_of(id).to_string(),
        ..AllegianceMember::default()
    }
}
