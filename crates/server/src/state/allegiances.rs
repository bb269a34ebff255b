//! The allegiance trees: who is sworn to whom.

use arwic_wire::ObjectId;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Every oath, in both directions. A character's sheet has a copy of its patron only to save it.
#[derive(Debug, Default)]
pub(crate) struct Allegiances {
    patrons: FxHashMap<ObjectId, ObjectId>,
    /// No set in here is empty.
    vassals: FxHashMap<ObjectId, BTreeSet<ObjectId>>,
}

impl Allegiances {
    /// Returns the former patron.
    pub(crate) fn set_patron(&mut self, vassal: ObjectId, patron: Option<ObjectId>) -> Option<ObjectId> {
        let former = self.patrons.remove(&vassal);
        if let Some(former) = former
            && let Some(vassals) = self.vassals.get_mut(&former)
        {
            vassals.remove(&vassal);
            if vassals.is_empty() {
                self.vassals.remove(&former);
            }
        }
        if let Some(patron) = patron {
            self.patrons.insert(vassal, patron);
            self.vassals.entry(patron).or_default().insert(vassal);
        }
        former
    }

    pub(crate) fn patron(&self, id: ObjectId) -> Option<ObjectId> {
        self.patrons.get(&id).copied()
    }

    pub(crate) fn vassals(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        self.vassals.get(&id).into_iter().flatten().copied()
    }

    /// The root of a character's tree. None for a character with neither patron nor vassal.
    pub(crate) fn monarch(&self, id: ObjectId) -> Option<ObjectId> {
        let root = std::iter::successors(Some(id), |id| self.patron(*id)).last()?;
        self.vassals.contains_key(&root).then_some(root)
    }

    /// A character and everyone below it, breadth first.
    pub(crate) fn with_followers(&self, id: ObjectId) -> Vec<ObjectId> {
        let mut all = vec![id];
        let mut visited = 0;
        while let Some(&next) = all.get(visited) {
            all.extend(self.vassals(next));
            visited += 1;
        }
        all
    }
}
