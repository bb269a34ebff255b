//! Permits to loot a player's corpse.

use crate::prelude::*;
use arwic_protocol::CharacterOption;
use std::collections::BTreeMap;

const PERMIT_TIME: Duration = Duration::from_secs(60 * 60);
const NONE_HELD: &str = "You do not have permission to loot any corpse.";

/// The permits that a player holds, without those that have run out.
fn held(cx: &mut Context, who: ObjectId) -> ActionResult<&mut BTreeMap<ObjectId, Duration>> {
    let permits = &mut cx.players.get_mut(who)?.stay.permits;
    permits.retain(|_, until| cx.now < *until);
    Ok(permits)
}

/// Uses up a player's permit for a corpse of `victim`, and returns whether it had one.
pub(crate) fn spend(cx: &mut Context, who: ObjectId, victim: ObjectId) -> bool {
    held(cx, who).is_ok_and(|permits| permits.remove(&victim).is_some())
}

fn other_player(cx: &Context, who: ObjectId, name: &str) -> ActionResult<ObjectId> {
    let found = cx.characters.named(name).filter(|id| cx.players.is_online(*id));
    let other = found.ok_or("That player is not online.")?;
    require(other != who, "You always have permission to loot what is yours.")?;
    Ok(other)
}

pub(crate) fn grant(cx: &mut Context, who: ObjectId, name: &str) -> ActionResult<String> {
    let other = other_player(cx, who, name)?;
    let (name, until) = (cx.name_of(other), cx.now + PERMIT_TIME);
    let accepts = cx.characters.option(other, CharacterOption::ACCEPT_CORPSE_LOOTING_PERMISSIONS);
    require(accepts, format!("{name} is not accepting corpse looting permissions."))?;
    require(!held(cx, other)?.contains_key(&who), format!("{name} already has permission to loot it."))?;
    held(cx, other)?.insert(who, until);
    let notice = format!("For an hour, you may loot {}'s corpse.", cx.name_of(who));
    cx.outbox.system_chat(other, ChatType::BROADCAST, notice);
    Ok(format!("You have given permission to {name}, for an hour."))
}

pub(crate) fn revoke(cx: &mut Context, who: ObjectId, name: &str) -> ActionResult<String> {
    let other = other_player(cx, who, name)?;
    let name = cx.name_of(other);
    require(held(cx, other)?.remove(&who).is_some(), format!("{name} doesn't have permission to loot it."))?;
    let notice = format!("You may no longer loot {}'s corpse.", cx.name_of(who));
    cx.outbox.system_chat(other, ChatType::BROADCAST, notice);
    Ok(format!("{name}'s permit for your corpse has been revoked."))
}

pub(crate) fn list(cx: &mut Context, who: ObjectId) -> ActionResult<String> {
    let givers = Vec::from_iter(held(cx, who)?.keys().copied());
    let names = Vec::from_iter(givers.into_iter().map(|id| cx.name_of(id))).join(", ");
    Ok(if names.is_empty() {
        NONE_HELD.into()
    } else {
        format!("You have permissions to loot after: {names}.")
    })
}

pub(crate) fn give_up(cx: &mut Context, who: ObjectId, name: &str) -> ActionResult<String> {
    let giver = cx.characters.named(name).unwrap_or_default();
    require(held(cx, who)?.remove(&giver).is_some(), "You don't have permission to loot that corpse.")?;
    Ok(format!("You have removed your permission from {}.", cx.name_of(giver)))
}

pub(crate) fn clear(cx: &mut Context, who: ObjectId) -> ActionResult<String> {
    let had_none = std::mem::take(held(cx, who)?).is_empty();
    Ok(if had_none { NONE_HELD } else { "You have cleared your consent list." }.into())
}
