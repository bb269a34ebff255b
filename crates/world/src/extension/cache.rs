//! What has been fetched: shared between the sessions of a process, and kept on disk between runs.

use super::blob::Sort;
use super::fetcher::Remote;
use arwic_wire::{Digest, WorldOffer};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::{fmt, fs};

/// The bytes that the folder is cut back to.
const FOLDER_LIMIT: u64 = 512 << 20;
/// The bytes written between two looks at the folder's size.
const PRUNE_INTERVAL: u64 = 32 << 20;

/// A store of blobs by hash. Clones share it, and sessions that share it share one copy of a world.
///
/// The default keeps nothing on disk. A file's name is its blob's hash in hexadecimal, so no server chooses a path,
/// and a file is checked against that name whenever it is read.
#[derive(Clone, Default)]
pub struct Cache(Arc<Inner>);

#[derive(Default)]
struct Inner {
    folder: Option<PathBuf>,
    written: AtomicU64,
    worlds: Mutex<Vec<(WorldOffer, Weak<Mutex<Remote>>)>>,
}

impl Cache {
    /// A cache that also keeps blobs in a folder, which is made when first needed.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self(Arc::new(Inner { folder: Some(folder.into()), ..Inner::default() }))
    }

    /// Where it keeps blobs, if anywhere.
    pub fn folder(&self) -> Option<&Path> {
        self.0.folder.as_deref()
    }

    /// What all sessions have of an offered world.
    pub(super) fn world(&self, offer: &WorldOffer) -> Arc<Mutex<Remote>> {
        let mut worlds = self.0.worlds.lock().unwrap_or_else(PoisonError::into_inner);
        worlds.retain(|(_, world)| world.strong_count() > 0);
        let known = worlds.iter().filter(|(known, _)| known == offer).find_map(|(_, world)| world.upgrade());
        known.unwrap_or_else(|| {
            let world = Arc::default();
            worlds.push((*offer, Arc::downgrade(&world)));
            world
        })
    }

    /// A blob's plain bytes, if the folder has a sound copy.
    pub(super) fn read(&self, sort: Sort, name: Digest) -> Option<Vec<u8>> {
        let file = fs::File::open(self.0.folder.as_ref()?.join(name.to_string())).ok()?;
        let mut compressed = Vec::new();
        file.take(sort.limit() as u64).read_to_end(&mut compressed).ok()?;
        sort.open(name, &compressed).ok()
    }

    /// Keeps a checked blob. A failure only costs fetching it again.
    pub(super) fn write(&self, name: Digest, compressed: &[u8]) {
        let Some(folder) = &self.0.folder else { return };
        let before = self.0.written.fetch_add(compressed.len() as u64, Ordering::Relaxed);
        let due =
            before == 0 || before / PRUNE_INTERVAL != (before + compressed.len() as u64) / PRUNE_INTERVAL;
        let partial = folder.join(format!("{name}.{}-{before}", std::process::id()));
        let stored = fs::create_dir_all(folder)
            .and_then(|()| if due { prune(folder, FOLDER_LIMIT) } else { Ok(()) })
            .and_then(|()| fs::write(&partial, compressed))
            .and_then(|()| fs::rename(&partial, folder.join(name.to_string())));
        if let Err(error) = stored {
            let _ = fs::remove_file(&partial);
            if before == 0 {
                tracing::warn!(
                    "cannot cache the world in {}, so it will be fetched again: {error}",
                    folder.display()
                );
            }
        }
    }
}

/// Removes the oldest blobs until the rest fit. Files that are not named like blobs are not ours.
fn prune(folder: &Path, limit: u64) -> io::Result<()> {
    let is_blob = |name: &[u8]| name.get(..64).is_some_and(|hash| hash.iter().all(u8::is_ascii_hexdigit));
    let entries =
        fs::read_dir(folder)?.flatten().filter(|entry| is_blob(entry.file_name().as_encoded_bytes()));
    let mut blobs: Vec<_> =
        entries.filter_map(|entry| Some((entry.metadata().ok()?, entry.path()))).collect();
    blobs.sort_by_key(|(metadata, _)| std::cmp::Reverse(metadata.modified().ok()));
    let mut total = 0;
    for (metadata, path) in blobs {
        total += metadata.len();
        if total > limit {
            // Another process may have removed it first.
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cache").field(&self.0.folder).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::{Duration, SystemTime};

    #[test]
    fn pruning_removes_the_oldest_blobs_and_no_other_file() {
        let folder = tempfile::tempdir().unwrap();
        let names = ["notes.txt".to_owned(), "a".repeat(64), "b".repeat(64), "c".repeat(64)];
        for (age, name) in names.iter().enumerate() {
            let file = fs::File::create(folder.path().join(name)).unwrap();
            file.set_len(100).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1000 * age as u64)).unwrap();
        }
        prune(folder.path(), 250).unwrap();
        assert_eq!(names.map(|name| folder.path().join(name).exists()), [true, false, true, true]);
    }
}
