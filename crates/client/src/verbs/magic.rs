//! The arguments of the verbs for spell bars, the book's filters and components.

use super::arguments::{Arguments, ParseError};
use super::readers::{Parsed, spell};
use crate::command::Command;
use crate::features::magic::components;
use crate::names::same_name;
use crate::player::{SPELL_BARS, SpellFilters};

/// Players count the bars from 1, and commands from 0.
pub(super) fn bar(arguments: &mut Arguments<'_>) -> Parsed<u32> {
    let bar = arguments.number::<u32>("The bar")?.checked_sub(1).filter(|bar| *bar < SPELL_BARS);
    bar.ok_or_else(|| ParseError::Usage(format!("The spell bars are 1 to {SPELL_BARS}.")))
}

pub(super) fn bar_add(arguments: &mut Arguments<'_>) -> Parsed {
    let (bar, spell) = (bar(arguments)?, spell(arguments)?);
    let place = arguments.optional(|a| a.number::<std::num::NonZeroU32>("The place"))?;
    Ok(Command::AddToSpellBar { spell, bar, index: place.map(|place| place.get() - 1) })
}

/// A spell that has been deleted from the book may still be on the bar.
pub(super) fn bar_remove(arguments: &mut Arguments<'_>) -> Parsed {
    let (bar, session) = (bar(arguments)?, arguments.session);
    let on_bar = &session.player().spell_bars()[bar as usize];
    let named = |name: &str| on_bar.iter().copied().find(|id| same_name(&session.spell(*id).name, name));
    let spell = arguments.try_named(named).map_or_else(|| spell(arguments), Ok)?;
    Ok(Command::RemoveFromSpellBar { spell, bar })
}

pub(super) fn filter(arguments: &mut Arguments<'_>) -> Parsed {
    let word = arguments.word("A school or a level")?;
    let mut named =
        SpellFilters::SCHOOLS.into_iter().chain(SpellFilters::LEVELS).chain([("all", SpellFilters::ALL)]);
    let by_number = || SpellFilters::LEVELS.get(word.parse::<usize>().ok()?.checked_sub(1)?).copied();
    let (_, chosen) =
        named.find(|(name, _)| name.eq_ignore_ascii_case(word)).or_else(by_number).ok_or_else(|| {
            ParseError::Usage("Name creature, item, life, war, void, a level from 1 to 8, or all.".into())
        })?;
    let filters = arguments.session.player().spell_filters().with(chosen, arguments.switch()?);
    Ok(Command::SetSpellFilters { filters })
}

pub(super) fn want(arguments: &mut Arguments<'_>) -> Parsed {
    let session = arguments.session;
    let class = |name: &str| {
        components::named(session.view(), &session.features().vendors, name).or_else(|| name.parse().ok())
    };
    let unknown = || ParseError::Usage("Name a spell component, or give its class.".into());
    let class = arguments.try_named(class).ok_or_else(unknown)?;
    Ok(Command::WantComponent { class, amount: arguments.number("The amount")? })
}
