//! Adding and removing characters, and listing those of an account.

use crate::api::gateway::ClientId;
use crate::model::character::Character;
use crate::model::inventory::Owner;
use crate::prelude::*;
use crate::save::autosave;
use crate::social::allegiance;
use arwic_protocol::{CharacterEntry, CharacterError};

/// The most characters on one account, as on ACE.
pub(super) const SLOTS: usize = 11;

/// Makes a character known to the server. It is not saved. If its account does not exist, nobody can play it.
pub(crate) fn add(cx: &mut Context, character: Character, inventory: Inventory) {
    let id = character.id;
    cx.allegiances.set_patron(id, character.sheet.patron);
    cx.inventories.insert(id, Some(Owner::Character(id)), inventory);
    cx.accounts.add_character(&character.account, id);
    cx.characters.insert(character);
}

/// Forgets a character. It is not removed from the save. If it is online, the caller must end its session next.
pub(super) fn remove(cx: &mut Context, id: ObjectId) {
    allegiance::break_all_oaths(cx, id);
    cx.inventories.remove(id);
    if let Some(character) = cx.characters.remove(id) {
        cx.accounts.remove_character(&character.account, id);
    }
}

/// The characters of a session's account, the last played first. Deleted ones that can no longer be restored are
/// removed for good.
pub(super) fn characters_of(cx: &mut Context, client: ClientId) -> Vec<ObjectId> {
    let Some(session) = cx.sessions.get(client) else { return Vec::new() };
    let has_expired = |id: &ObjectId| delete_at(cx, *id).is_some_and(|at| at < cx.unix_time());
    let (expired, mut kept): (Vec<_>, Vec<_>) =
        cx.accounts.characters(session.account()).iter().copied().partition(has_expired);
    for id in expired {
        remove(cx, id);
        autosave::save_character(cx, id);
    }
    kept.sort_by_key(|id| cx.characters.sheet(*id).map_or(0, |sheet| -sheet.last_login));
    kept
}

fn delete_at(cx: &Context, id: ObjectId) -> Option<i64> {
    cx.characters.get(id)?.sheet.delete_at
}

/// Whether a character is marked as deleted, or is gone altogether.
pub(super) fn is_deleted(cx: &Context, id: ObjectId) -> bool {
    cx.characters.get(id).is_none_or(|character| character.sheet.delete_at.is_some())
}

/// A character's line in the character list.
pub(super) fn entry(cx: &Context, id: ObjectId) -> CharacterEntry {
    let seconds_left = delete_at(cx, id).map_or(0, |at| (at - cx.unix_time()).max(1));
    CharacterEntry { id, name: cx.name_of(id).to_string(), seconds_deleted: seconds_left as u32 }
}

/// Refuses a session that is not a game master's while the world is closed.
pub(super) fn check_world_open(cx: &Context, client: ClientId) -> Result<(), CharacterError> {
    let is_game_master = || {
        cx.sessions
            .get(client)
            .is_some_and(|session| cx.accounts.is_game_master(session.account(), &cx.options))
    };
    if cx.options.closed && !is_game_master() { Err(CharacterError::SERVER_FULL) } else { Ok(()) }
}
