//! Luau plugins: loading and reloading them, and keeping each one's faults to itself.

mod api;
mod machine;
mod meter;
mod store;
mod tasks;
mod values;

use arwic_client::{Event, Session};
use arwic_wire::Position;
use machine::Machine;
use serde::Serialize;
use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use store::Store;

const LARGEST_FILE: u64 = 1 << 20;
const CHECK_FILES_EVERY: Duration = Duration::from_millis(500);
/// The oldest notices give way, for a host that never takes them.
const MOST_NOTICES: usize = 2048;

/// A plugin's file cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read the plugin {}: {cause}", file.display())]
pub struct PluginError {
    file: PathBuf,
    cause: io::Error,
}

/// Something about a plugin that its user should see. It prints as one line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Notice {
    /// It called `print`.
    Printed { plugin: String, text: String },
    /// One of its commands did not succeed. The plugin has been told, and goes on.
    Failed { plugin: String, command: String, reason: String },
    /// It threw or went past a limit, and is off until its file changes. `reason` starts with the file and line.
    PluginStopped { plugin: String, reason: String },
    /// Its file changed, and it has started afresh.
    PluginReloaded { plugin: String },
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Printed { plugin, text } => write!(f, "{plugin}: {text}"),
            Self::Failed { plugin, command, reason } => write!(f, "{plugin}: {command}: {reason}"),
            Self::PluginStopped { reason, .. } => write!(f, "A plugin has stopped: {reason}"),
            Self::PluginReloaded { plugin } => write!(f, "{plugin} is reloaded."),
        }
    }
}

/// The plugins of one session, live, replayed or offline. Their clock is the session's.
///
/// Give them each of the session's events with [`Self::handle`], and then [`Self::tick`] them.
#[derive(Default)]
pub struct Plugins {
    plugins: Vec<Plugin>,
    store_folder: Option<PathBuf>,
    eye: Option<Position>,
    notices: VecDeque<Notice>,
    next_check: Duration,
}

struct Plugin {
    file: PathBuf,
    stamp: Stamp,
    /// None while it is stopped.
    machine: Option<Machine>,
    /// Made at the first tick, since it is the account's too. It outlasts reloads.
    store: Option<Store>,
}

/// What tells that a file has changed.
type Stamp = (Option<SystemTime>, u64);

impl Plugins {
    /// Reads the files. They start at the first tick; one that does not compile is stopped then, as any other fault.
    pub fn load(files: &[PathBuf]) -> Result<Self, PluginError> {
        let store_folder =
            directories::ProjectDirs::from("", "", "arwic").map(|it| it.data_dir().join("plugins"));
        let mut all = Self { store_folder, ..Self::default() };
        for file in files {
            let (stamp, source) = read(file).map_err(|cause| PluginError { file: file.clone(), cause })?;
            if all.plugins.iter().all(|other| other.file != *file) {
                let machine = start(file, &source, &mut all.notices);
                all.plugins.push(Plugin { file: file.clone(), stamp, machine, store: None });
            }
        }
        Ok(all)
    }

    /// Keeps the plugins' stores there and not in the user's data folder. Call it before the first tick.
    pub fn keep_stores_in(&mut self, folder: impl Into<PathBuf>) {
        self.store_folder = Some(folder.into());
    }

    /// Says where "here" is for a session with no player, such as the camera of an offline flight.
    pub fn look_from(&mut self, eye: Position) {
        self.eye = Some(eye);
    }

    /// Queues one of the session's events for the next tick.
    pub fn handle(&mut self, event: &Event) {
        let machines = self.plugins.iter_mut().filter_map(|plugin| plugin.machine.as_mut());
        machines.for_each(|machine| machine.handle(event));
    }

    /// Runs each plugin for a few milliseconds at most, unless one must be stopped for looping.
    pub fn tick(&mut self, session: &mut Session) {
        let now = session.now();
        let checks = now >= self.next_check;
        if checks {
            self.next_check = now + CHECK_FILES_EVERY;
        }
        for plugin in &mut self.plugins {
            if checks {
                plugin.reload_if_changed(session, &mut self.notices);
            }
            let folder = self.store_folder.as_deref();
            let store =
                plugin.store.get_or_insert_with(|| Store::of(folder, &plugin.file, &session.account()));
            let outcome =
                plugin.machine.as_mut().map(|it| it.tick(session, self.eye, store, &mut self.notices));
            store.save_if_due(now);
            if let Some(Err(reason)) = outcome {
                plugin.halt(session);
                report_stop(&plugin.file, reason, &mut self.notices);
            }
        }
    }

    /// The next thing to show the user.
    pub fn poll_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }

    /// Whether any has an event still to see, or a command under way.
    pub fn is_busy(&self) -> bool {
        self.plugins.iter().filter_map(|plugin| plugin.machine.as_ref()).any(Machine::is_busy)
    }
}

impl Plugin {
    /// A file that cannot be read is left for later: editors take it away for a moment as they save.
    fn reload_if_changed(&mut self, session: &mut Session, notices: &mut VecDeque<Notice>) {
        if stamp(&self.file).is_ok_and(|stamp| stamp != self.stamp)
            && let Ok((stamp, source)) = read(&self.file)
        {
            self.halt(session);
            post(notices, Notice::PluginReloaded { plugin: self.file.display().to_string() });
            (self.stamp, self.machine) = (stamp, start(&self.file, &source, notices));
        }
    }

    fn halt(&mut self, session: &mut Session) {
        self.machine.take().into_iter().for_each(|machine| machine.let_go(session));
    }
}

fn start(file: &Path, source: &[u8], notices: &mut VecDeque<Notice>) -> Option<Machine> {
    Machine::new(file.display().to_string(), source).map_err(|reason| report_stop(file, reason, notices)).ok()
}

fn post(notices: &mut VecDeque<Notice>, notice: Notice) {
    if notices.len() == MOST_NOTICES {
        notices.pop_front();
    }
    notices.push_back(notice);
}

fn report_stop(file: &Path, reason: String, notices: &mut VecDeque<Notice>) {
    tracing::error!("a plugin has stopped until its file is saved again: {reason}");
    post(notices, Notice::PluginStopped { plugin: file.display().to_string(), reason });
}

fn stamp(file: &Path) -> io::Result<Stamp> {
    file.metadata().map(|about| (about.modified().ok(), about.len()))
}

fn read(file: &Path) -> io::Result<(Stamp, Vec<u8>)> {
    let (stamp, mut source) = (stamp(file)?, Vec::new());
    if std::fs::File::open(file)?.take(LARGEST_FILE + 1).read_to_end(&mut source)? as u64 > LARGEST_FILE {
        return Err(io::Error::other("it is larger than 1 MiB"));
    }
    Ok((stamp, source))
}
