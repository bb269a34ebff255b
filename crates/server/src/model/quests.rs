//! Titles and contracts: their templates, and what is saved of them. The serialized names are part of the save format.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The title that every character starts with, as on ACE.
const ADVENTURER: u32 = 1;

/// A row of `templates.toml`. Clients find its name and description in their DAT files, under its id.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ContractTemplate {
    pub id: u32,
    /// The key of the NPC that offers it and rewards it.
    pub giver: String,
    /// The key of the creature that is to be killed.
    pub kill: String,
    pub count: u32,
    pub offer: String,
    pub thanks: String,
    pub experience: u32,
    pub title: Option<u32>,
    /// How long after its reward it is offered again.
    pub repeat_seconds: u32,
}

/// A character's dealings with one contract.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ContractRecord {
    /// Whether it is on the character's list. The wait of one that is taken off goes on.
    pub is_held: bool,
    /// None unless it is under way.
    pub kills: Option<u32>,
    /// When it can be taken again, in seconds since 1970.
    pub repeats_at: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Titles {
    pub earned: BTreeSet<u32>,
    pub shown: u32,
}

impl Default for Titles {
    fn default() -> Self {
        Self { earned: [ADVENTURER].into(), shown: ADVENTURER }
    }
}
