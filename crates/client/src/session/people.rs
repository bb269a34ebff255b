//! What a session can be asked about the character's standing with others.

use super::Session;
use crate::features::chat::squelch::Squelch;
use crate::features::contracts::types::Contract;
use crate::features::social::charter::Charter;
use crate::features::titles::types::Title;

impl Session {
    /// The titles that the character has earned, by name.
    pub fn titles(&self) -> Vec<Title> {
        self.features().titles.list(&self.tables)
    }

    /// The contracts that it holds.
    pub fn contracts(&self) -> Vec<Contract> {
        self.features().contracts.list(self.view())
    }

    /// How its allegiance is run.
    pub fn charter(&self) -> &Charter {
        &self.features().charter
    }

    /// What it has had the server hold back. [`Command::Squelch`](crate::Command::Squelch) lifts each.
    pub fn squelches(&self) -> Vec<Squelch> {
        self.features().squelches.list()
    }
}
