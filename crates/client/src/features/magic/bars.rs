//! The eight spell bars. The server keeps them and confirms nothing, so its checks are made here.

use super::{Spellbook, unknown_spell};
use crate::context::Context;
use crate::failure::{Failure, require};
use crate::player::SPELL_BARS;
use crate::requests::{Plan, Step};
use arwic_protocol::GameAction;

fn check(bar: u32) -> Result<(), Failure> {
    require(bar < SPELL_BARS, || format!("There are {SPELL_BARS} spell bars."))
}

pub(crate) fn plan_show(cx: &mut Context<'_>, bar: u32) -> Plan {
    check(bar)?;
    cx.player.preferences_mut().show_spell_bar(bar);
    Ok(Vec::new())
}

/// ACE ignores a spell that is on the bar already, so one that is moved is taken off first.
pub(crate) fn plan_add(
    cx: &mut Context<'_>,
    book: &Spellbook,
    spell: u32,
    bar: u32,
    index: Option<u32>,
) -> Plan {
    check(bar)?;
    if !book.knows(spell) {
        return Err(unknown_spell(spell));
    }
    if index.is_none() && cx.player.spell_bars()[bar as usize].contains(&spell) {
        return Ok(Vec::new());
    }
    let mut steps = plan_remove(cx, spell, bar)?;
    let spells = cx.player.preferences_mut().spell_bar_mut(bar);
    let index = index.unwrap_or(u32::MAX).min(spells.len() as u32);
    spells.insert(index as usize, spell);
    steps.push(Step::send(GameAction::AddSpellFavorite { spell, index, bar }));
    Ok(steps)
}

pub(crate) fn plan_remove(cx: &mut Context<'_>, spell: u32, bar: u32) -> Plan {
    check(bar)?;
    let spells = cx.player.preferences_mut().spell_bar_mut(bar);
    let was_there = spells.contains(&spell);
    spells.retain(|other| *other != spell);
    Ok(Vec::from_iter(was_there.then(|| Step::send(GameAction::RemoveSpellFavorite { spell, bar }))))
}

/// Puts a spell on the bar that is shown, or takes it off.
pub(crate) fn plan_favorite(cx: &mut Context<'_>, book: &Spellbook, spell: u32, on: bool) -> Plan {
    let bar = cx.player.shown_spell_bar();
    if on { plan_add(cx, book, spell, bar, None) } else { plan_remove(cx, spell, bar) }
}
