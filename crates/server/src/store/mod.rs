//! The save: one SQLite file, read whole at the start and then written by a thread of its own.

mod read;
mod write;

use crate::character::{Account, Character, Spot};
use crate::items::Holding;
use crate::templates::Templates;
use crate::worker::Worker;
use crate::{Error, Storage};
use arwic_wire::ObjectId;
use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "world.sqlite";
const LOCK_NAME: &str = "lock";
/// Kept in SQLite's `user_version`.
const VERSION: u32 = 1;

/// Whose a saved holding is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Owner {
    Character(ObjectId),
    /// Named by its tile, which outlasts edits to the rest of the map, and by how many came before it on that tile.
    Chest {
        x: i32,
        y: i32,
        nth: u32,
    },
    Ground(ObjectId, Spot),
}

impl Owner {
    pub(crate) fn key(self) -> String {
        match self {
            Self::Character(id) => format!("character {id}"),
            Self::Chest { x, y, nth } => format!("chest {x} {y} {nth}"),
            Self::Ground(id, _) => format!("ground {id}"),
        }
    }
}

/// One row or one holding, as it now is.
#[derive(Debug, Clone)]
pub(crate) enum Record {
    Account(Account),
    Character(Box<Character>),
    NoCharacter(ObjectId),
    Holding(Owner, Holding),
    /// The next id of a sort: none is used twice, even after its object is gone.
    Counter(&'static str, u32),
}

/// All that the file held at the start.
#[derive(Debug, Default)]
pub(crate) struct Saved {
    pub accounts: Vec<Account>,
    pub characters: Vec<Character>,
    /// By [`Owner::key`], with the place of those on the ground.
    pub holdings: std::collections::BTreeMap<String, (Option<Spot>, Holding)>,
    pub counters: std::collections::BTreeMap<String, u32>,
}

/// Why records were not written. None of them were.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("the server's disk is full")]
    Full,
    #[error("the server cannot write its save ({0})")]
    Other(String),
}

/// Each job is written whole or not at all, and is on disk when its result comes.
pub(crate) type Store<Tag> = Worker<Vec<Record>, Result<(), SaveError>, Tag>;

pub(crate) fn open<Tag>(
    storage: &Storage,
    max_bytes: Option<u64>,
    templates: &Templates,
) -> Result<(Store<Tag>, Saved), Error> {
    let (file, lock) = match storage {
        Storage::Memory => (PathBuf::from(":memory:"), None),
        // Absolute, so that SQLite cannot take a folder named `file:…` for a URI.
        Storage::Folder(folder) => {
            let lock = lock_folder(folder)?;
            create_private(folder).map_err(|cause| Error::Folder { folder: folder.clone(), cause })?;
            (std::path::absolute(folder).unwrap_or_else(|_| folder.clone()).join(FILE_NAME), Some(lock))
        }
    };
    let unreadable = |cause: String| Error::Unreadable { file: file.clone(), cause };
    let failed = |error: rusqlite::Error| match error.sqlite_error_code() {
        // Even reading needs room, for the index of the write-ahead log.
        Some(ErrorCode::SystemIoFailure) => unreadable(format!("{error}: see whether the disk is full")),
        _ => unreadable(error.to_string()),
    };
    let mut database = Connection::open(&file).map_err(failed)?;
    let found: u32 = database.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(failed)?;
    if found > VERSION {
        return Err(Error::NewerSave { file, found, known: VERSION });
    }
    prepare(&mut database, found, max_bytes).map_err(failed)?;
    let saved = read::everything(&database, templates).map_err(|error| unreadable(error.to_string()))?;
    let store = Worker::start("saves", move |jobs, results| {
        write::serve(database, &jobs, &results);
        drop(lock);
    });
    Ok((store.map_err(Error::Thread)?, saved))
}

/// The save holds password hashes, so a new one is for its owner alone, as a temporary file is. SQLite gives its
/// other files the same permissions.
fn create_private(folder: &Path) -> std::io::Result<()> {
    let file = folder.join(FILE_NAME);
    if !file.try_exists()? {
        tempfile::NamedTempFile::new_in(folder)?.persist_noclobber(file)?;
    }
    Ok(())
}

/// The system releases the lock when the process ends, however it ends.
fn lock_folder(folder: &Path) -> Result<File, Error> {
    let failed = |cause| Error::Folder { folder: folder.into(), cause };
    std::fs::create_dir_all(folder).map_err(failed)?;
    let lock = File::options().create(true).append(true).open(folder.join(LOCK_NAME)).map_err(failed)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(Error::FolderInUse { folder: folder.into() }),
        Err(TryLockError::Error(cause)) => Err(failed(cause)),
    }
}

fn prepare(database: &mut Connection, version: u32, max_bytes: Option<u64>) -> rusqlite::Result<()> {
    database.pragma_update(None, "journal_mode", "WAL")?;
    // In WAL mode only FULL syncs at every commit; `fullfsync` makes that reach the platter on macOS too.
    database.pragma_update(None, "synchronous", "FULL")?;
    database.pragma_update(None, "fullfsync", true)?;
    if version == 0 {
        let creation = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        creation.execute_batch(include_str!("schema.sql"))?;
        creation.pragma_update(None, "user_version", VERSION)?;
        creation.commit()?;
    }
    if let Some(bytes) = max_bytes {
        let page: u32 = database.pragma_query_value(None, "page_size", |row| row.get(0))?;
        let pages = u32::try_from(bytes / u64::from(page)).unwrap_or(u32::MAX - 1);
        database.pragma_update(None, "max_page_count", pages.max(1))?;
    }
    Ok(())
}
