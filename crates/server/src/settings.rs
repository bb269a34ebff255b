//! What a character keeps for its client: options, shortcuts and spell bars.

use crate::prelude::*;
use crate::replication::describe;
use crate::social::{channels, friends};
use arwic_protocol::{CharacterOption, PlayerOptions};

/// The retail client has two rows of nine.
const SHORTCUT_SLOTS: u32 = 18;

pub(crate) fn set_option(
    cx: &mut Context,
    who: ObjectId,
    option: CharacterOption,
    is_on: bool,
) -> ActionResult {
    let mut flags = cx.characters.sheet(who)?.option_flags();
    flags.set(option, is_on);
    channels::confirm_option(cx, who, option, is_on);
    set_options(cx, who, &flags)
}

pub(crate) fn set_options(cx: &mut Context, who: ObjectId, wanted: &PlayerOptions) -> ActionResult {
    let sheet = cx.characters.sheet_mut(who)?;
    let before = sheet.option_flags();
    sheet.options = [wanted.options, wanted.options2.unwrap_or(sheet.options[1])];
    let after = sheet.option_flags();
    let has_changed = |option| before.get(option) != after.get(option);
    if has_changed(CharacterOption::APPEAR_OFFLINE) {
        friends::announce_status(cx, who);
    }
    if has_changed(CharacterOption::SHOW_YOUR_HELM_OR_HEAD_GEAR) {
        describe::broadcast_appearance(cx, who);
    }
    Ok(())
}

/// An object id of 0 empties the slot.
pub(crate) fn add_shortcut(cx: &mut Context, who: ObjectId, slot: u32, object: ObjectId) -> ActionResult {
    if slot >= SHORTCUT_SLOTS || object.0 == 0 {
        return remove_shortcut(cx, who, slot);
    }
    cx.characters.sheet_mut(who)?.shortcuts.insert(slot, object);
    Ok(())
}

pub(crate) fn remove_shortcut(cx: &mut Context, who: ObjectId, slot: u32) -> ActionResult {
    cx.characters.sheet_mut(who)?.shortcuts.remove(&slot);
    Ok(())
}

/// Puts a spell that the character knows on a spell bar, or moves it if it is there already.
pub(crate) fn add_to_spell_bar(
    cx: &mut Context,
    who: ObjectId,
    bar: u32,
    spell: u32,
    index: u32,
) -> ActionResult {
    remove_from_spell_bar(cx, who, bar, spell)?;
    let sheet = cx.characters.sheet_mut(who)?;
    if let Some(bar) = sheet.spell_bars.get_mut(bar as usize).filter(|_| sheet.spells.contains(&spell)) {
        bar.insert((index as usize).min(bar.len()), spell);
    }
    Ok(())
}

pub(crate) fn remove_from_spell_bar(cx: &mut Context, who: ObjectId, bar: u32, spell: u32) -> ActionResult {
    if let Some(bar) = cx.characters.sheet_mut(who)?.spell_bars.get_mut(bar as usize) {
        bar.retain(|other| *other != spell);
    }
    Ok(())
}
