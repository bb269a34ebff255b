//! Changing options, shortcuts and the spell bar. The server keeps these, and confirms none of them.

use super::magic::{Spellbook, unknown_spell};
use crate::context::Context;
use crate::failure::require;
use crate::player::{PlayerOption, SHORTCUT_SLOTS};
use crate::requests::{Plan, Step};
use arwic_protocol::{GameAction, Shortcut};
use arwic_wire::ObjectId;

pub(crate) fn plan_option(cx: &mut Context<'_>, option: PlayerOption, on: bool) -> Plan {
    cx.player.preferences_mut().set_option(option, on);
    Ok(vec![Step::send(GameAction::SetCharacterOption { option: option.code(), value: on })])
}

pub(crate) fn plan_shortcut(cx: &mut Context<'_>, index: u32, item: Option<ObjectId>) -> Plan {
    require(index < SHORTCUT_SLOTS, || format!("The shortcut slots are 0 to {}.", SHORTCUT_SLOTS - 1))?;
    item.map(|item| cx.view().carried(item)).transpose()?;
    let before = cx.player.preferences_mut().set_shortcut(index, item);
    let remove = before.map(|_| GameAction::RemoveShortcut { index });
    let add =
        item.map(|object| GameAction::AddShortcut(Shortcut { index, object, spell: Default::default() }));
    Ok(remove.into_iter().chain(add).map(Step::send).collect())
}

pub(crate) fn plan_favorite(cx: &mut Context<'_>, spellbook: &Spellbook, spell: u32, on: bool) -> Plan {
    let preferences = cx.player.preferences_mut();
    let action = if !on {
        preferences.remove_favorite(spell).then_some(GameAction::RemoveSpellFavorite { spell, bar: 0 })
    } else if spellbook.knows(spell) {
        preferences.add_favorite(spell).map(|index| GameAction::AddSpellFavorite { spell, index, bar: 0 })
    } else {
        return Err(unknown_spell(spell));
    };
    Ok(Vec::from_iter(action.map(Step::send)))
}
