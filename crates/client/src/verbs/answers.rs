//! The chat box's questions that the client answers by itself, as text.

use super::arguments::{Arguments, ParseError};
use super::readers::{Parsed, object};
use crate::command::Command;
use crate::features::social::types::Person;
use crate::objects::Object;
use crate::session::Session;
use arwic_wire::Position;

/// The most objects that `/objects` lists.
const MAX_NEARBY: usize = 30;

pub(super) fn note(text: String) -> Parsed {
    Ok(Command::Note { text })
}

/// `Heading: one, two.`, or `Heading: none.`
pub(super) fn list(heading: &str, entries: impl IntoIterator<Item = impl Into<String>>) -> String {
    let entries: Vec<String> = entries.into_iter().map(Into::into).collect();
    format!("{heading}: {}.", if entries.is_empty() { "none".into() } else { entries.join(", ") })
}

fn item(object: &Object) -> String {
    match object.stack().filter(|size| *size > 1) {
        Some(size) => format!("{} ×{size}", object.name()),
        None => object.name().to_owned(),
    }
}

fn person(person: &Person) -> String {
    format!("{}{}", person.name, if person.online { " (online)" } else { "" })
}

fn here(session: &Session) -> Parsed<Position> {
    session.position().ok_or_else(|| ParseError::Usage("Enter the world first.".into()))
}

/// The cell, the origin and the rotation, in the form that ACE's `@teleloc` takes.
pub(super) fn location(a: &mut Arguments<'_>) -> Parsed {
    let Position { cell, frame } = here(a.session)?;
    let ([x, y, z], turn) = (frame.origin.to_array(), frame.rotation);
    let rotation = format!("{:.6} {:.6} {:.6} {:.6}", turn.w, turn.x, turn.y, turn.z);
    note(format!("Your location is: {cell} [{x:.6} {y:.6} {z:.6}] {rotation}"))
}

pub(super) fn whereabouts(a: &mut Arguments<'_>) -> Parsed {
    let session = a.session;
    let position = match a.optional(object)? {
        Some(id) => {
            session
                .pose(id)
                .ok_or_else(|| ParseError::Usage("That is not out in the world.".into()))?
                .position
        }
        None => here(session)?,
    };
    note(format!("{}, facing {:.0}°.", session.coordinates(&position), position.frame.heading()))
}

pub(super) fn corpse(a: &mut Arguments<'_>) -> Parsed {
    note(match a.session.features().last_corpse.position() {
        Some(position) if position.cell.is_indoors() => {
            format!("You last died indoors: {}.", a.session.coordinates(&position))
        }
        Some(position) => format!("You last died outdoors at {}.", a.session.coordinates(&position)),
        None => "The server knows of no corpse of yours outdoors.".into(),
    })
}

pub(super) fn marks(a: &mut Arguments<'_>) -> Parsed {
    let marks = a.session.map_marks().into_iter();
    note(list("On the map", marks.map(|it| format!("{} ({})", it.name, a.session.coordinates(&it.position)))))
}

pub(super) fn inventory(a: &mut Arguments<'_>) -> Parsed {
    let carried = a.session.inventory().filter(|it| it.wielder().is_none());
    note(format!(
        "{}\n{}",
        list("Equipped", a.session.equipment().map(item)),
        list("Carried", carried.map(item))
    ))
}

pub(super) fn objects(a: &mut Arguments<'_>) -> Parsed {
    let session = a.session;
    let others =
        session.objects().iter().filter(|it| it.id != session.player().id && it.position().is_some());
    let mut near = Vec::from_iter(others.filter_map(|it| Some((session.distance_to(it.id)?, it))));
    near.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    let entries = near.iter().take(MAX_NEARBY).map(|(metres, it)| format!("{} ({metres:.0} m)", it.name()));
    note(list("Nearest", entries))
}

pub(super) fn container(a: &mut Arguments<'_>) -> Parsed {
    let objects = a.session.objects();
    note(match a.session.external().and_then(|view| objects.get(view.root)) {
        Some(root) => list(root.name(), objects.contents(root.id).filter_map(|id| objects.get(id)).map(item)),
        None => "No chest or corpse is open.".into(),
    })
}

pub(super) fn status(a: &mut Arguments<'_>) -> Parsed {
    let (player, vitals) = (a.session.player(), a.session.vitals());
    let [health, stamina, mana] =
        [vitals.health, vitals.stamina, vitals.mana].map(|pool| format!("{}/{}", pool.current, pool.max));
    note(format!(
        "{}, level {}. Health {health}, stamina {stamina}, mana {mana}. Burden {}, coins {}, unspent experience {}, \
         skill credits {}.",
        player.name,
        player.level(),
        player.burden(),
        player.coins(),
        player.available_experience(),
        player.skill_credits(),
    ))
}

pub(super) fn stats(a: &mut Arguments<'_>) -> Parsed {
    let session = a.session;
    note(list(
        "Stats",
        session.stats().filter_map(|stat| Some(format!("{stat} {}", session.stat(stat)?.current))),
    ))
}

pub(super) fn spells(a: &mut Arguments<'_>) -> Parsed {
    note(list("Spells", a.session.spells().iter().map(|spell| &spell.name)))
}

pub(super) fn enchantments(a: &mut Arguments<'_>) -> Parsed {
    let entries = a.session.enchantments().into_iter().map(|spell| match spell.seconds {
        Some(seconds) => format!("{} ({}:{:02})", spell.name, seconds as u64 / 60, seconds as u64 % 60),
        None => spell.name,
    });
    note(list("In effect", entries))
}

pub(super) fn components(a: &mut Arguments<'_>) -> Parsed {
    let entries = a.session.components().into_iter();
    note(list("Components", entries.map(|it| format!("{} ×{} (want {})", it.name, it.carried, it.wanted))))
}

pub(super) fn spell_bars(a: &mut Arguments<'_>) -> Parsed {
    let name = |id: &u32| {
        let known = a.session.spells().iter().find(|spell| spell.id == *id);
        known.map_or_else(|| id.to_string(), |spell| spell.name.clone())
    };
    let bars = a.session.player().spell_bars().iter().zip(1..);
    note(
        Vec::from_iter(bars.map(|(bar, number)| list(&format!("Bar {number}"), bar.iter().map(name))))
            .join("\n"),
    )
}

pub(super) fn friends(session: &Session, only_online: bool) -> String {
    let friends = session.social().friends.iter().filter(|friend| friend.online || !only_online);
    list(if only_online { "Friends online" } else { "Friends" }, friends.map(person))
}

pub(super) fn social(a: &mut Arguments<'_>) -> Parsed {
    let social = a.session.social();
    let fellows = social.fellowship.iter().flat_map(|fellowship| &fellowship.members);
    let lines = [
        friends(a.session, false),
        list("Fellows", fellows.map(|fellow| &fellow.name)),
        list("Monarch", social.allegiance.monarch.iter().map(person)),
        list("Patron", social.allegiance.patron.iter().map(person)),
        list("Vassals", social.allegiance.vassals.iter().map(person)),
    ];
    note(lines.join("\n"))
}

pub(super) fn heritages(a: &mut Arguments<'_>) -> Parsed {
    let entries = a.session.heritages().into_iter();
    note(list("Heritages", entries.map(|it| format!("{} ({})", it.name, it.professions.join(", ")))))
}

pub(super) fn characters(a: &mut Arguments<'_>) -> Parsed {
    let entries = a.session.characters().iter();
    note(list(
        "Characters",
        entries.map(|it| format!("{}{}", it.name, if it.seconds_deleted == 0 { "" } else { " (deleted)" })),
    ))
}
