//! The landblocks that were used most recently.

use super::landblock::Landblock;
use arwic_dat::Dats;
use arwic_wire::LandblockId;
use std::sync::{Arc, Mutex, PoisonError};

/// The most landblocks kept loaded.
const CAPACITY: usize = 128;

/// The least recently used comes first. A landblock that the DATs lack is remembered too, as `None`.
type Entries = Vec<(LandblockId, Option<Arc<Landblock>>)>;

/// A cache that any thread may load landblocks through.
#[derive(Default)]
pub(crate) struct LandblockCache(Mutex<Entries>);

impl LandblockCache {
    pub(crate) fn get(&self, dats: &Dats, id: LandblockId) -> Option<Arc<Landblock>> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(block) = touch(&mut lock(), id) {
            return block;
        }
        // The lock is not held while reading, which is slow. If another thread was quicker, its result is kept.
        let block = dats.report(Landblock::load(dats, id)).flatten();
        let mut entries = lock();
        touch(&mut entries, id).unwrap_or_else(|| {
            if entries.len() == CAPACITY {
                entries.remove(0);
            }
            let block = block.map(Arc::new);
            entries.push((id, block.clone()));
            block
        })
    }
}

/// Finds an entry, and marks it as the most recently used.
fn touch(entries: &mut Entries, id: LandblockId) -> Option<Option<Arc<Landblock>>> {
    let index = entries.iter().rposition(|(known, _)| *known == id)?;
    entries[index..].rotate_left(1);
    entries.last().map(|(_, block)| block.clone())
}
