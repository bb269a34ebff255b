//! Squelches: whom a character does not hear.

use crate::prelude::*;
use crate::state::characters::Characters;
use arwic_protocol::{Squelch, Table};

/// As in the retail game, for characters and for accounts.
const MAX_SQUELCHES: usize = 32;
/// The kinds of message that players send each other on this server.
const KINDS: [ChatType; 5] =
    [ChatType::SPEECH, ChatType::TELL, ChatType::EMOTE, ChatType::ALLEGIANCE, ChatType::FELLOWSHIP];

fn mask(kind: ChatType) -> ActionResult<u32> {
    if kind == ChatType::ALL_CHANNELS {
        return Ok(u32::MAX);
    }
    require(KINDS.contains(&kind), "That is not a legal squelch channel on this server.")?;
    Ok(1 << kind.0)
}

/// Whether a listener has squelched that kind of message from a speaker.
pub(super) fn blocks(characters: &Characters, listener: ObjectId, speaker: ObjectId, kind: ChatType) -> bool {
    let Ok(Sheet { squelches, .. }) = characters.sheet(listener) else { return false };
    let held = [squelches.everyone, squelches.characters.get(&speaker).copied().unwrap_or(0)];
    listener != speaker
        && (mask(kind).is_ok_and(|mask| held.iter().any(|held| held & mask == mask))
            || squelches.accounts.iter().any(|id| characters.share_account(*id, speaker)))
}

fn target(who: ObjectId, found: Option<ObjectId>) -> ActionResult<ObjectId> {
    let id = found.ok_or("That character was not found.")?;
    require(id != who, "You cannot squelch yourself.")?;
    Ok(id)
}

/// `subject` is what the answer calls that which is squelched.
fn answer(cx: &mut Context, who: ObjectId, subject: &str, add: bool, has_changed: bool) -> ActionResult {
    require(has_changed, format!("{subject} is {} squelched.", if add { "already" } else { "not" }))?;
    let text = format!("{subject} has been {}squelched.", if add { "" } else { "un" });
    cx.outbox.system_chat(who, ChatType::BROADCAST, text);
    send_list(cx, who);
    Ok(())
}

fn require_room(count: usize, add: bool) -> ActionResult {
    require(!add || count < MAX_SQUELCHES, format!("You can squelch up to {MAX_SQUELCHES} others."))
}

/// A character is given by its id, or else by its name.
pub(crate) fn character(
    cx: &mut Context,
    who: ObjectId,
    add: bool,
    (id, name): (ObjectId, &str),
    kind: ChatType,
) -> ActionResult {
    let id = target(who, cx.characters.get(id).map(|it| it.id).or_else(|| cx.characters.named(name)))?;
    let (mask, squelches) = (mask(kind)?, &mut cx.characters.sheet_mut(who)?.squelches);
    let old = squelches.characters.remove(&id).unwrap_or(0);
    require_room(squelches.characters.len(), add)?;
    let new = if add { old | mask } else { old & !mask };
    if new != 0 {
        squelches.characters.insert(id, new);
    }
    let frees_account = !add && mask == u32::MAX && squelches.accounts.remove(&id);
    answer(cx, who, &cx.name_of(id), add, new != old || frees_account)
}

pub(crate) fn account(cx: &mut Context, who: ObjectId, add: bool, name: &str) -> ActionResult {
    let id = target(who, cx.characters.named(name))?;
    let accounts = &mut cx.characters.sheet_mut(who)?.squelches.accounts;
    require_room(accounts.len(), add)?;
    let has_changed = if add { accounts.insert(id) } else { accounts.remove(&id) };
    answer(cx, who, &format!("{}'s account", cx.name_of(id)), add, has_changed)
}

pub(crate) fn everyone(cx: &mut Context, who: ObjectId, add: bool, kind: ChatType) -> ActionResult {
    let (mask, held) = (mask(kind)?, &mut cx.characters.sheet_mut(who)?.squelches.everyone);
    let old = std::mem::replace(held, if add { *held | mask } else { *held & !mask });
    let has_changed = old != *held;
    answer(cx, who, "That kind of message", add, has_changed)
}

/// As on ACE, a player who has squelched nothing is sent no list when it enters the world.
pub(crate) fn on_entry(cx: &mut Context, who: ObjectId) {
    if cx.characters.sheet(who).is_ok_and(|sheet| sheet.squelches != Default::default()) {
        send_list(cx, who);
    }
}

fn send_list(cx: &mut Context, who: ObjectId) {
    let Ok(Sheet { squelches, .. }) = cx.characters.sheet(who) else { return };
    let mut characters = Table::default();
    let accounts = squelches.accounts.iter().map(|id| (*id, u32::MAX, true));
    for (id, mask, whole_account) in
        squelches.characters.iter().map(|(id, mask)| (*id, *mask, false)).chain(accounts)
    {
        // ACE writes each mask four times.
        characters
            .insert(id, Squelch { filters: vec![mask; 4], name: cx.name_of(id).to_string(), whole_account });
    }
    let filters = Vec::from_iter(Some(squelches.everyone).filter(|mask| *mask != 0));
    let global = Box::new(Squelch { filters, ..Squelch::default() });
    cx.outbox.event(who, GameEvent::Squelches { accounts: Table::default(), characters, global });
}
