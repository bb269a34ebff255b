//! Saves of accounts and characters. These change in memory first, so a save that fails is owed until one succeeds.

use crate::prelude::*;
use crate::store::Record;

/// Seconds between tries at what is owed.
const RETRY: f32 = 5.0;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    /// By its lower-case name.
    Account(String),
    Character(ObjectId),
}

impl Server {
    /// A character as it now stands.
    pub(crate) fn character_record(&mut self, who: ObjectId) -> Option<Record> {
        let character = self.characters.get_mut(&who)?;
        if let Some(body) = self.bodies.get(&who) {
            character.spot = body.spot;
        }
        Some(Record::Character(Box::new(character.clone())))
    }

    /// Saves a character, or that it is gone.
    pub(crate) fn save_character(&mut self, who: ObjectId) {
        if let Some(player) = self.players.get_mut(&who) {
            player.unsaved = false;
        }
        self.keep(Subject::Character(who));
    }

    pub(crate) fn keep(&mut self, subject: Subject) {
        let record = match &subject {
            Subject::Account(name) => {
                self.accounts.get(name).map(|account| Record::Account(account.saved.clone()))
            }
            Subject::Character(id) => self.character_record(*id).or(Some(Record::NoCharacter(*id))),
        };
        self.save_then(record.into_iter().collect(), move |server, saved| {
            let Err(cause) = saved else { return drop(server.owed.remove(&subject)) };
            if server.owed.is_empty() {
                server.after(RETRY, Self::save_owed);
            }
            server.owed.insert(subject, cause);
        });
    }

    pub(crate) fn save_owed(&mut self) {
        std::mem::take(&mut self.owed).into_keys().for_each(|subject| self.keep(subject));
    }
}
