//! An allegiance's charter: finding it, and what it allows whom.

use crate::model::social::Charter;
use crate::prelude::*;

/// What a member may do. The first three above none are the officers' levels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Authority {
    Member = 0,
    Speaker = 1,
    Seneschal = 2,
    Castellan = 3,
    Monarch = 4,
}

impl Authority {
    pub(super) fn of_officer(level: u32) -> Option<Self> {
        [Self::Speaker, Self::Seneschal, Self::Castellan].into_iter().find(|it| *it as u32 == level)
    }
}

/// The charter of the allegiance that a character is in.
pub(super) fn of(cx: &Context, who: ObjectId) -> ActionResult<&Charter> {
    let monarch = cx.allegiances.monarch(who).ok_or(WeenieError::NOT_IN_ALLEGIANCE)?;
    Ok(&cx.characters.sheet(monarch)?.charter)
}

pub(super) fn authority(cx: &Context, who: ObjectId) -> ActionResult<Authority> {
    let level = of(cx, who)?.officers.get(&who).copied();
    Ok(match cx.allegiances.patron(who) {
        None => Authority::Monarch,
        Some(_) => level.and_then(Authority::of_officer).unwrap_or(Authority::Member),
    })
}

pub(super) fn require_authority(cx: &Context, who: ObjectId, least: Authority) -> ActionResult {
    require(authority(cx, who)? >= least, WeenieError::NO_ALLEGIANCE_AUTHORITY)
}

/// The character of that name, which must be in the same allegiance.
pub(super) fn member(cx: &Context, who: ObjectId, name: &str) -> ActionResult<ObjectId> {
    let found =
        cx.characters.named(name).filter(|id| cx.allegiances.monarch(*id) == cx.allegiances.monarch(who));
    Ok(found.ok_or("That character was not found in your allegiance.")?)
}

pub(super) fn is_gagged(cx: &Context, who: ObjectId) -> bool {
    of(cx, who).is_ok_and(|charter| charter.gags.get(&who).is_some_and(|until| cx.unix_time() < *until))
}

/// Refuses an oath to `patron` that a ban or the lock forbids.
pub(super) fn check_entry(cx: &Context, who: ObjectId, patron: ObjectId) -> ActionResult {
    // A monarch's bans outlast its last vassal.
    let charter = &cx.characters.sheet(cx.allegiances.monarch(patron).unwrap_or(patron))?.charter;
    let name = cx.name_of(patron);
    let is_banned = charter.bans.iter().any(|banned| cx.characters.share_account(*banned, who));
    require(!is_banned, format!("You cannot swear to {name}, whose allegiance has banned you."))?;
    let is_locked =
        charter.locked && cx.allegiances.monarch(patron).is_some() && !charter.approved.contains(&who);
    require(!is_locked, format!("You cannot swear to {name}, whose allegiance is locked."))
}

/// The message of the day, as a member is shown it.
pub(super) fn motd(charter: &Charter) -> Option<String> {
    charter.motd.as_ref().map(|(text, author)| format!("\"{text}\" -- {author}"))
}
