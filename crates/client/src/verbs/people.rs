//! The arguments and answers of the verbs for fellows, titles, contracts and options.

use super::answers::{list, note};
use super::arguments::{Arguments, ParseError};
use super::readers::{Parsed, listed};
use crate::command::Command;
use crate::names::same_name;
use crate::player::PlayerOption;
use arwic_wire::ObjectId;

pub(super) fn fellow(a: &mut Arguments<'_>) -> Parsed<ObjectId> {
    let fellows = a.session.social().fellowship.iter().flat_map(|fellowship| &fellowship.members);
    listed(a, fellows.map(|fellow| (fellow.id, &*fellow.name)))
}

/// The number of one of `known` by its name, or any number.
fn numbered(a: &mut Arguments<'_>, known: &[(u32, String)], otherwise: &str) -> Parsed<u32> {
    let named = |name: &str| known.iter().find(|(_, other)| same_name(other, name)).map(|(id, _)| *id);
    let found = a.try_named(|name| named(name).or_else(|| name.parse().ok()));
    found.ok_or_else(|| ParseError::Usage(otherwise.into()))
}

pub(super) fn show_title(a: &mut Arguments<'_>) -> Parsed {
    let known = Vec::from_iter(a.session.titles().into_iter().map(|it| (it.id, it.name)));
    Ok(Command::ShowTitle { title: numbered(a, &known, "Name a title that you have earned.")? })
}

pub(super) fn abandon_contract(a: &mut Arguments<'_>) -> Parsed {
    let known = Vec::from_iter(a.session.contracts().into_iter().map(|it| (it.id, it.name)));
    Ok(Command::AbandonContract { contract: numbered(a, &known, "Name a contract that you hold.")? })
}

/// `default`, or options, each followed by `on` or `off`.
pub(super) fn set_options(a: &mut Arguments<'_>) -> Parsed {
    if a.flag("default") {
        return Ok(Command::SetOptions { options: PlayerOption::defaults() });
    }
    let mut options = Vec::new();
    while options.is_empty() || !a.is_empty() {
        options.push((a.choice("The option", PlayerOption::ALL)?, a.switch()?));
    }
    Ok(Command::SetOptions { options })
}

pub(super) fn options(a: &mut Arguments<'_>) -> Parsed {
    let player = a.session.player();
    let names = |on| PlayerOption::ALL.iter().filter(move |it| player.option(**it) == on).map(|it| it.name());
    note(format!("{}\n{}", list("On", names(true)), list("Off", names(false))))
}

pub(super) fn titles(a: &mut Arguments<'_>) -> Parsed {
    let titles = a.session.titles().into_iter();
    note(list("Titles", titles.map(|it| if it.shown { format!("{} (shown)", it.name) } else { it.name })))
}

pub(super) fn contracts(a: &mut Arguments<'_>) -> Parsed {
    note(list("Contracts", a.session.contracts().iter().map(|it| format!("{} ({})", it.name, it.status))))
}

pub(super) fn charter(a: &mut Arguments<'_>) -> Parsed {
    let charter = a.session.charter();
    let lines = [
        list("Message of the day", &charter.motd),
        list("Officers", charter.officers.iter().map(|it| format!("{} ({})", it.name, it.title))),
        list("Officers' titles", &charter.officer_titles),
        format!("Locked: {}.", if charter.locked { "yes" } else { "no" }),
        list("Approved", &charter.approved),
        list("Banned", &charter.bans),
    ];
    note(lines.join("\n"))
}

pub(super) fn squelches(a: &mut Arguments<'_>) -> Parsed {
    note(a.session.features().squelches.describe())
}
