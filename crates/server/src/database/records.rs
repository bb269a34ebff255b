//! What is written to a save and read from it.

use crate::model::account::Account;
use crate::model::character::Character;
use crate::model::ids::Ids;
use crate::model::inventory::{Inventory, Owner};
use crate::model::location::Location;
use arwic_wire::ObjectId;
use std::collections::BTreeMap;

/// The current state of one thing in the save. Writing it replaces the state that was there.
#[derive(Debug, Clone)]
pub(crate) enum Record {
    Account(Account),
    Character(Box<Character>),
    DeletedCharacter(ObjectId),
    Inventory(Owner, Inventory),
    Ids(Ids),
}

/// All that the file held at the start.
#[derive(Debug, Default)]
pub(crate) struct Saved {
    pub accounts: Vec<Account>,
    pub characters: Vec<Character>,
    /// By [`Owner::key`]. An item on the ground, or a corpse, also has its location.
    pub inventories: BTreeMap<String, (Option<Location>, Inventory)>,
    pub counters: BTreeMap<String, u32>,
}

impl Saved {
    pub(crate) fn take_inventory(&mut self, owner: Owner) -> Option<Inventory> {
        self.inventories.remove(&owner.key()).map(|(_, inventory)| inventory)
    }
}

/// Why records were not written. None of them were.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("the server's disk is full")]
    Full,
    #[error("the server cannot write its save ({0})")]
    Other(String),
}

pub(crate) type SaveResult = Result<(), SaveError>;
