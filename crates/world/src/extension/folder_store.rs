//! Blobs as files in a folder.

use super::store::BlobStore;
use arwic_common::file::{AtomicFile, TEMPORARY_PREFIX};
use arwic_wire::Digest;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

/// The folder is pruned to this many bytes.
const FOLDER_LIMIT: u64 = 512 << 20;
/// It is pruned before the first write, and again each time that this many bytes have been written.
const PRUNE_INTERVAL: u64 = 32 << 20;

/// A file's name is its blob's hash in hexadecimal, so no server can choose a path.
pub(super) struct FolderStore {
    folder: PathBuf,
    bytes_written: AtomicU64,
}

impl FolderStore {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder, bytes_written: AtomicU64::new(0) }
    }
}

impl BlobStore for FolderStore {
    fn read(&self, name: Digest, max_bytes: usize) -> Option<Vec<u8>> {
        let file = fs::File::open(self.folder.join(name.to_string())).ok()?;
        let mut bytes = Vec::new();
        file.take(max_bytes as u64).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    fn write(&self, name: Digest, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let before = self.bytes_written.fetch_add(bytes.len() as u64, Ordering::Relaxed);
        if before == 0 || before / PRUNE_INTERVAL != (before + bytes.len() as u64) / PRUNE_INTERVAL {
            prune(&self.folder, FOLDER_LIMIT)?;
        }
        AtomicFile::new(&self.folder.join(name.to_string())).no_sync().write_bytes(bytes)
    }
}

/// Removes the oldest blobs until the rest fit. An unfinished write counts as a blob; other files are left alone.
fn prune(folder: &Path, limit: u64) -> io::Result<()> {
    let is_blob = |name: &[u8]| {
        name.starts_with(TEMPORARY_PREFIX.as_bytes())
            || name.get(..64).is_some_and(|hash| hash.iter().all(u8::is_ascii_hexdigit))
    };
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

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::{Duration, SystemTime};

    #[test]
    fn pruning_removes_the_oldest_blobs_and_no_other_file() {
        let folder = tempfile::tempdir().unwrap();
        let names = [
            "notes.txt".to_owned(),
            format!("{TEMPORARY_PREFIX}left"),
            "a".repeat(64),
            "b".repeat(64),
            "c".repeat(64),
        ];
        for (age, name) in names.iter().enumerate() {
            let file = fs::File::create(folder.path().join(name)).unwrap();
            file.set_len(100).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1000 * age as u64)).unwrap();
        }
        prune(folder.path(), 250).unwrap();
        assert_eq!(names.map(|name| folder.path().join(name).exists()), [true, false, false, true, true]);
    }
}
