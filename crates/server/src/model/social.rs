//! What is saved of a character's dealings with others. The serialized names of fields are part of the save format.

use arwic_wire::ObjectId;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// What a character does not want to hear. A mask has one bit for each chat type, at that type's number.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Squelches {
    pub characters: BTreeMap<ObjectId, u32>,
    /// Each stands for every character of its account.
    pub accounts: BTreeSet<ObjectId>,
    pub everyone: u32,
}

/// How an allegiance is run. It is kept with the monarch.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Charter {
    pub name: Option<String>,
    /// The message of the day, with the name of who set it.
    pub motd: Option<(String, String)>,
    /// Levels from 1 to 3.
    pub officers: BTreeMap<ObjectId, u32>,
    /// By level. A level that is not here has its usual title.
    pub titles: BTreeMap<u32, String>,
    pub locked: bool,
    /// Who may swear in spite of the lock.
    pub approved: BTreeSet<ObjectId>,
    /// Each stands for every character of its account.
    pub bans: BTreeSet<ObjectId>,
    /// Who is kept out of the allegiance's chat room, and until when, in seconds since 1970.
    pub gags: BTreeMap<ObjectId, i64>,
}
