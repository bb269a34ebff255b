//! Handing out object ids.

use arwic_wire::ObjectId;
use std::collections::BTreeMap;

const FIRST_CHARACTER: u32 = 0x5000_0001;
const FIRST_OBJECT: u32 = 0x8000_0001;

/// The next free ids, in ACE's ranges. They are saved, so that a restart does not reuse one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ids {
    character: u32,
    object: u32,
}

impl Ids {
    /// Continues from the [`Self::counters`] in a save.
    pub(crate) fn resume(counters: &BTreeMap<String, u32>) -> Self {
        let saved = |name: &str| counters.get(name).copied();
        Self {
            character: saved("character").unwrap_or(FIRST_CHARACTER),
            object: saved("object").unwrap_or(FIRST_OBJECT),
        }
    }

    /// Each counter, with its name in the save.
    pub(crate) fn counters(self) -> [(&'static str, u32); 2] {
        [("character", self.character), ("object", self.object)]
    }

    pub(crate) fn next_character(&mut self) -> ObjectId {
        let id = ObjectId(self.character);
        self.character += 1;
        id
    }

    pub(crate) fn next_object(&mut self) -> ObjectId {
        let id = ObjectId(self.object);
        self.object = self.object.checked_add(1).unwrap_or(FIRST_OBJECT);
        id
    }
}
