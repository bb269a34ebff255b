//! What a gateway gives the server and gets from it.

use arwic_terrain::StepLimit;
use arwic_wire::{ObjectId, Password};
use serde::Serialize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// How a server is set up.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Options {
    /// The world's name, shown beside the character list.
    pub name: String,
    /// The most connections at once, over all gateways.
    pub max_players: usize,
    /// The greatest difference in Z that one step may cross.
    pub step_limit: StepLimit,
    /// Accounts that may use game-master commands, besides those granted it in the save.
    pub game_masters: Vec<String>,
    /// The account of the one who runs an embedded server. It is a game master, and this password alone opens it,
    /// whatever the save holds.
    pub owner: Option<(String, Password)>,
    /// Admit only game masters.
    pub closed: bool,
    /// Whether a first login makes its account.
    pub new_accounts: bool,
    /// Whether a new account gets a character named after it.
    pub first_character: bool,
    /// Start new characters anywhere on the map, for load tests.
    pub scatter: bool,
    /// Seeds the game's dice. Salts come from the system.
    pub seed: u64,
    /// Hash new passwords at argon2's lowest cost, for tests.
    pub cheap_hashing: bool,
    /// The size past which the save counts as a full disk.
    pub max_save_bytes: Option<u64>,
    /// The time since 1970 at which `now` was zero. Bans and deletions outlast a restart, so they need a date.
    pub epoch: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            name: "Arwic".into(),
            max_players: 4096,
            step_limit: StepLimit::default(),
            game_masters: Vec::new(),
            owner: None,
            closed: false,
            new_accounts: true,
            first_character: true,
            scatter: false,
            seed: 0,
            cheap_hashing: false,
            max_save_bytes: None,
            epoch: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
        }
    }
}

/// Where accounts, characters and items are kept.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Storage {
    /// Nowhere: all is forgotten when the server stops.
    Memory,
    /// In an SQLite file in this folder, which is made if need be.
    Folder(PathBuf),
}

/// One connection. The gateway chooses the number and never uses it again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub u64);

/// The language that a connection speaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gateway {
    /// Asheron's Call messages.
    Ac,
    /// One step at a time, answered by [`StepEvent`]s. Its first character enters as soon as the login is good.
    Steps,
}

/// Something for a gateway to do.
#[derive(Debug, Clone, PartialEq)]
pub enum Output {
    /// The password is good, and the handshake may finish.
    Accepted {
        /// Whose.
        client: ClientId,
    },
    /// Send a whole message.
    Send {
        /// To whom.
        client: ClientId,
        /// The transport's queue.
        queue: u16,
        /// The message, opcode first. All who hear it share these bytes.
        bytes: Arc<[u8]>,
    },
    /// Tell a [`Gateway::Steps`] client something.
    Step {
        /// Whom.
        client: ClientId,
        /// What.
        event: StepEvent,
    },
    /// End the connection, after what was given before. The server has forgotten it.
    Close {
        /// Which.
        client: ClientId,
        /// Why. A [`Gateway::Ac`] client has been sent ACE's message for it.
        reason: Refusal,
    },
}

/// Why the server ends a connection.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says it")]
pub enum Refusal {
    #[error("an account needs a name of 1 to 50 printable characters and a password of 1 to 256")]
    InvalidAccount,
    #[error("there is no such account, and this world makes no new ones")]
    UnknownAccount,
    #[error("the password is wrong")]
    WrongPassword,
    #[error("the account is in use; try again in a moment")]
    InUse,
    #[error("the account is banned for {seconds} more seconds: {reason}")]
    Banned { seconds: u32, reason: String },
    #[error("the server is full")]
    Full,
    #[error("the world is closed")]
    Closed,
    #[error("the server is shutting down")]
    ShuttingDown,
    #[error("the server cannot save a new account")]
    CannotSave,
    #[error("the account has no character")]
    NoCharacter,
    #[error("the client sent too much, too fast")]
    TooFast,
}

/// What a [`Gateway::Steps`] client is told, in the shape of its JSON. `x` and `y` name a tile, and `z` is the map's.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields mean the same throughout")]
pub enum StepEvent {
    /// The character is in the world.
    Welcome { id: ObjectId, x: i32, y: i32, z: i32 },
    /// A step was taken.
    Moved { x: i32, y: i32, z: i32 },
    /// A step was refused, and the character is still here.
    Blocked { reason: arwic_terrain::Refusal, x: i32, y: i32, z: i32 },
    /// A portal, a death or a game master put the character here.
    Placed { x: i32, y: i32, z: i32 },
    /// Something came into view.
    Appeared { id: ObjectId, name: Arc<str>, x: i32, y: i32, z: i32 },
    /// Something in view is on another tile.
    Walked { id: ObjectId, x: i32, y: i32, z: i32 },
    /// Something is out of view.
    Gone { id: ObjectId },
    /// Somebody spoke.
    Chat { from: Arc<str>, text: Arc<str> },
}

/// Counts for metrics and health checks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Connections, in any state.
    pub connections: usize,
    /// Characters in the world.
    pub players: usize,
    /// Everything with a position, players included.
    pub objects: usize,
    /// Creatures near enough to a player to act.
    pub awake_creatures: usize,
    /// Saves not yet on disk.
    pub pending_saves: usize,
    /// Whether the last save failed.
    pub save_failing: bool,
    /// Reported positions that were forced back, since the start.
    pub refused_positions: u64,
    /// Messages that were unknown or malformed, since the start.
    pub ignored_messages: u64,
}

/// Why a server cannot start or stop cleanly.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says it")]
pub enum Error {
    #[error("another server is using {}: stop it, or choose another data folder", folder.display())]
    FolderInUse { folder: PathBuf },
    #[error("cannot use the data folder {}: {cause}", folder.display())]
    Folder { folder: PathBuf, cause: std::io::Error },
    #[error("{} has save version {found}, and this server reads up to {known}: update Arwic", file.display())]
    NewerSave { file: PathBuf, found: u32, known: u32 },
    #[error("cannot read the save {}: {cause}", file.display())]
    Unreadable { file: PathBuf, cause: String },
    #[error("the last changes could not be saved: {0}")]
    Unsaved(String),
    #[error("the world cannot be served: {0}")]
    Content(String),
    #[error("cannot start a thread: {0}")]
    Thread(std::io::Error),
}
