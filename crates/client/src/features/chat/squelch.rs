//! Squelches: whom and what the player does not want to hear. The server keeps the list, and holds back most of it.

use super::speech::checked_name;
use crate::context::Context;
use crate::requests::{Plan, Refusals, Signal, Step};
use arwic_protocol::{ChatType, GameAction, Squelch as Entry, Table};
use arwic_wire::ObjectId;
use std::fmt;

/// What is to be held back.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Squelch {
    /// One kind of message from a character, or with [`ChatType::ALL_CHANNELS`] every kind.
    Character { name: String, kind: ChatType },
    /// The same, from a player in sight.
    Object { id: ObjectId, kind: ChatType },
    /// Everything from the account that a character is on.
    Account { name: String },
    /// One kind of message from everyone.
    Everyone { kind: ChatType },
}

impl Squelch {
    /// The kinds that ACE can hold back, each with its name.
    pub const KINDS: &[(&str, ChatType)] = KINDS;
}

impl fmt::Display for Squelch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name_of = |kind| KINDS.iter().find(|(_, other)| other == kind).map_or("everything", |it| it.0);
        match self {
            Self::Character { name, kind } => write!(f, "{name}: {}", name_of(kind)),
            Self::Object { id, kind } => write!(f, "{id}: {}", name_of(kind)),
            Self::Account { name } => write!(f, "{name}'s account: everything"),
            Self::Everyone { kind } => write!(f, "Everyone: {}", name_of(kind)),
        }
    }
}

/// The kinds that ACE can hold back, by their names in the retail client's commands.
pub(crate) const KINDS: &[(&str, ChatType)] = &[
    ("speech", ChatType::SPEECH),
    ("tell", ChatType::TELL),
    ("combat", ChatType::COMBAT),
    ("magic", ChatType::MAGIC),
    ("emote", ChatType::EMOTE),
    ("appraisal", ChatType::APPRAISAL),
    ("spellcasting", ChatType::SPELLCASTING),
    ("allegiance", ChatType::ALLEGIANCE),
    ("fellowship", ChatType::FELLOWSHIP),
    ("combat_enemy", ChatType::COMBAT_ENEMY),
    ("combat_self", ChatType::COMBAT_SELF),
    ("recall", ChatType::RECALL),
    ("craft", ChatType::CRAFT),
    ("salvaging", ChatType::SALVAGING),
];

const REFUSALS: Refusals = Refusals {
    lines: &[
        "* not found.",
        "Couldn't find player to squelch.",
        "* squelch yourself*",
        "* is already *squelched*",
        "* is not squelched*",
        "* is not a legal squelch channel*",
        "You can squelch up to *",
    ],
    ..Refusals::NONE
};

#[derive(Debug, Default)]
pub(crate) struct Squelches {
    characters: Table<ObjectId, Entry>,
    everyone: Entry,
}

impl Squelches {
    /// The server always sends the whole list.
    pub(crate) fn on_list(
        &mut self,
        cx: &mut Context<'_>,
        characters: &Table<ObjectId, Entry>,
        everyone: &Entry,
    ) {
        *self = Self { characters: characters.clone(), everyone: everyone.clone() };
        cx.signal(Signal::SquelchesListed);
    }

    /// ACE passes on a squelched player's poses, and leaves it to the client to drop them.
    pub(crate) fn hides_poses_of(&self, id: ObjectId) -> bool {
        let mut entries = self.characters.get(id).into_iter().chain([&self.everyone]);
        entries.any(|entry| holds_back(entry, ChatType::EMOTE))
    }

    pub(crate) fn list(&self) -> Vec<Squelch> {
        let mut list = Vec::new();
        for (_, entry) in &self.characters.entries {
            let name = entry.name.clone();
            if entry.whole_account {
                list.push(Squelch::Account { name });
            } else if held(entry).count() == KINDS.len() {
                list.push(Squelch::Character { name, kind: ChatType::ALL_CHANNELS });
            } else {
                list.extend(held(entry).map(|&(_, kind)| Squelch::Character { name: name.clone(), kind }));
            }
        }
        list.extend(held(&self.everyone).map(|&(_, kind)| Squelch::Everyone { kind }));
        list
    }

    /// The list, as the chat shows it.
    pub(crate) fn describe(&self) -> String {
        let mut lines = Vec::new();
        for (_, entry) in &self.characters.entries {
            let account = if entry.whole_account { "'s account" } else { "" };
            lines.push(format!("{}{account}: {}", entry.name, kinds_of(entry)));
        }
        if self.everyone.filters.iter().any(|mask| *mask != 0) {
            lines.push(format!("Everyone: {}", kinds_of(&self.everyone)));
        }
        if lines.is_empty() {
            "You have squelched nobody.".into()
        } else {
            format!("Squelched:\n{}", lines.join("\n"))
        }
    }
}

fn holds_back(entry: &Entry, kind: ChatType) -> bool {
    entry.filters.first().is_some_and(|mask| mask >> kind.0 & 1 == 1)
}

fn held(entry: &Entry) -> impl Iterator<Item = &'static (&'static str, ChatType)> {
    KINDS.iter().filter(|(_, kind)| holds_back(entry, *kind))
}

fn kinds_of(entry: &Entry) -> String {
    let held = Vec::from_iter(held(entry).map(|(name, _)| *name));
    if held.len() == KINDS.len() { "everything".into() } else { held.join(", ") }
}

pub(crate) fn plan(squelch: &Squelch, add: bool) -> Plan {
    let action = match *squelch {
        Squelch::Character { ref name, kind } => {
            GameAction::SquelchCharacter { add, id: ObjectId(0), name: checked_name(name)?, chat_type: kind }
        }
        Squelch::Object { id, kind } => {
            GameAction::SquelchCharacter { add, id, name: String::new(), chat_type: kind }
        }
        Squelch::Account { ref name } => GameAction::SquelchAccount { add, name: checked_name(name)? },
        Squelch::Everyone { kind } => GameAction::SquelchGlobal { add, chat_type: kind },
    };
    let step =
        Step::send(action).answered_by(&["* has been *squelched*"]).trailed_by(Signal::SquelchesListed);
    Ok(vec![step.refused_by(&REFUSALS)])
}
