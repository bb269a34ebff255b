//! Before the world: the check of the DAT files, the character list, entering and leaving, and refusals.

use crate::arguments::same_name;
use crate::command::require;
use crate::jobs::{Plan, Refusable, Signal, Step};
use crate::{Cause, Failure, NewCharacter, Options, Session, State};
use arwic_dat::Role;
use arwic_protocol::{
    CharacterEntry, CharacterError, CharacterList, ClientMessage, CreateResult, DatFile, DatIterations,
};
use arwic_wire::{Motion, ObjectId};
use std::time::Duration;

/// How long the character list waits for the end of the DAT check, which a server need not make.
const CHECK_TIME: Duration = Duration::from_secs(1);
/// How long it waits once a check has begun.
const VERDICT_TIME: Duration = Duration::from_secs(3);
/// Loading a character can be slow.
const LOADING_TIME: Duration = Duration::from_secs(20);
/// A server's own world must be fetched.
const FETCHING_TIME: Duration = Duration::from_secs(110);
/// ACE plays an animation first, and holds back a player who has fought another.
const LEAVING_TIME: Duration = Duration::from_secs(30);
const ENGLISH: u32 = 1;

/// What a session does at its first character list.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Choice {
    /// Nothing: it waits for a command.
    Ask,
    /// Enters as the first character.
    #[default]
    First,
    /// Enters as the character of that name.
    Named(String),
    /// Enters as the character of that name, after making it if the account has none.
    Create(String),
}

#[derive(Debug, Default)]
pub(crate) struct Login {
    /// What is still to be done unasked. `Ask` once the world has been entered.
    choice: Choice,
    created: bool,
    pub(crate) list: CharacterList,
    server_name: Option<String>,
    /// The time from which the DAT check counts as over.
    checked_at: Option<Duration>,
    owes_check_end: bool,
}

impl Login {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            choice: if options.replay { Choice::Ask } else { options.character.clone() },
            ..Self::default()
        }
    }
}

impl Session {
    /// The account's characters, in the server's order.
    pub fn characters(&self) -> &[CharacterEntry] {
        &self.login.list.characters
    }

    /// How many characters the account may have.
    pub fn character_slots(&self) -> u32 {
        self.login.list.slots
    }

    /// The server's name, once it has said.
    pub fn server_name(&self) -> Option<&str> {
        self.login.server_name.as_deref()
    }

    /// Whether the session is on its way to the world, or to a list at which it will wait.
    pub fn is_arriving(&self) -> bool {
        match self.state {
            State::Handshaking | State::EnteringWorld => true,
            State::CharacterSelect => self.login.choice != Choice::Ask,
            State::Disconnected | State::InWorld | State::Failed => false,
        }
    }

    /// Whether the server is playing the character's leaving, after which it confirms the log-off.
    pub fn is_fading_out(&self) -> bool {
        let action = self.objects.get(self.player.id).and_then(|player| player.action);
        action.is_some_and(|action| action.motion == Motion::LOG_OUT.number())
    }

    pub(crate) fn is_logging_off(&self) -> bool {
        self.jobs.awaits(Signal::CharacterList)
    }

    /// Whether the DAT check is over, and any world that the server sends has brought its tables.
    pub(crate) fn list_is_ready(&self) -> bool {
        self.login.checked_at.is_some_and(|time| time <= self.out.now) && self.world_ready()
    }

    pub(crate) fn on_server_name(&mut self, name: &str) {
        self.login.server_name = Some(name.to_owned());
    }

    pub(crate) fn on_dat_check(&mut self) {
        let roles = [
            (Role::Portal, DatFile::PORTAL),
            (Role::Language, DatFile::LANGUAGE),
            (Role::Cell, DatFile::CELL),
            (Role::HighRes, DatFile::HIGH_RES),
        ];
        let files = roles.into_iter().filter_map(|(role, file)| {
            let dats = self.options.dats.as_ref()?;
            let total = dats.report(dats.archive(role)?.iterations())?.total;
            Some(DatIterations::complete(file, total.try_into().ok()?))
        });
        let (files, files_without_keys) = (files.collect(), Some(Vec::new()));
        self.out.send(ClientMessage::DddInterrogationResponse {
            language: ENGLISH,
            files,
            files_without_keys,
            flags: Some(0),
        });
        (self.login.owes_check_end, self.login.checked_at) = (true, Some(self.out.now + VERDICT_TIME));
    }

    pub(crate) fn on_dat_patch_offered(&mut self) {
        tracing::warn!(
            "the server has newer DAT records, which Arwic does not download: some things may look wrong"
        );
        self.on_dat_check_end();
    }

    pub(crate) fn on_dat_check_end(&mut self) {
        if std::mem::take(&mut self.login.owes_check_end) {
            self.out.send(ClientMessage::DddEnd);
        }
        self.login.checked_at = Some(self.out.now);
    }

    pub(crate) fn on_character_list(&mut self, list: &CharacterList) {
        let plays_unattended = self.options.character != Choice::Ask && !self.options.replay;
        if plays_unattended && self.state == State::InWorld && !self.is_logging_off() {
            return self.fail(Cause::Lost, "The server logged the character off.");
        }
        self.login.list = list.clone();
        self.login.checked_at.get_or_insert(self.out.now + CHECK_TIME);
        self.signal(Signal::CharacterList);
        if self.player.id != ObjectId(0) {
            self.leave_world();
        } else if self.state == State::EnteringWorld {
            return;
        }
        self.set_state(State::CharacterSelect);
    }

    /// The answer to making a character, and to restoring one. No new list follows.
    pub(crate) fn on_character_verdict(&mut self, result: CreateResult, character: Option<&CharacterEntry>) {
        let Some(character) = character else { return self.refuse_at_list(Cause::Other, result.to_string()) };
        let characters = &mut self.login.list.characters;
        match characters.iter_mut().find(|other| other.id == character.id) {
            Some(restored) => *restored = character.clone(),
            None => characters.push(character.clone()),
        }
        self.signal(Signal::CharacterAccepted);
    }

    pub(crate) fn on_character_error(&mut self, error: CharacterError) {
        use CharacterError as E;
        let cause = match error {
            E::ACCOUNT_IN_USE | E::CHARACTER_IN_WORLD | E::STILL_IN_WORLD | E::CHARACTER_LOCKED => {
                Cause::AccountInUse
            }
            E::SERVER_CRASH | E::SERVER_DOWN | E::SERVER_FULL => Cause::ServerFull,
            _ => Cause::Refused,
        };
        let answers_request = self.jobs.has(Refusable::AtCharacterList)
            && ![E::ACCOUNT_IN_USE, E::SERVER_CRASH, E::SERVER_DOWN].contains(&error);
        match self.state {
            _ if answers_request => self.refuse_at_list(cause, error.to_string()),
            State::InWorld if error == E::ACCOUNT_IN_USE => {
                self.fail(Cause::Lost, "This account has logged in from somewhere else.");
            }
            State::InWorld => self.fail(Cause::Lost, error.to_string()),
            _ => self.fail(cause, error.to_string()),
        }
    }

    /// A user can try something else. A session that acts by itself has nothing left to do.
    fn refuse_at_list(&mut self, cause: Cause, reason: String) {
        if self.login.choice != Choice::Ask {
            return self.fail(cause, reason);
        }
        self.jobs.refuse(Refusable::AtCharacterList, &reason, &mut self.out);
        if self.state == State::EnteringWorld {
            self.leave_world();
            self.set_state(State::CharacterSelect);
        }
    }

    /// ACE's reasons continue a sentence: " because the password entered …".
    pub(crate) fn on_boot(&mut self, reason: Option<&str>) {
        let (cause, what) = match self.state {
            State::InWorld => (Cause::Lost, "The server ended the connection"),
            _ => (Cause::Refused, "The server refused the login"),
        };
        self.fail(cause, with_reason(what, reason));
    }

    pub(crate) fn on_ban(&mut self, seconds_left: u32, reason: Option<&str>) {
        let span = match seconds_left {
            0 => String::new(),
            1..7200 => format!(" for another {} min", seconds_left.div_ceil(60)),
            7200..172_800 => format!(" for another {} hours", seconds_left.div_ceil(3600)),
            _ => format!(" for another {} days", seconds_left.div_ceil(86_400)),
        };
        self.fail(Cause::Refused, with_reason(&format!("This account is banned{span}"), reason));
    }

    pub(crate) fn login_tick(&mut self) {
        if self.options.replay || self.jobs.has(Refusable::AtCharacterList) {
            return;
        }
        match self.state {
            State::InWorld => self.login.choice = Choice::Ask,
            State::EnteringWorld if !self.in_portal_space() => {
                self.fail(Cause::Lost, "The server did not let the character into the world in time.");
            }
            State::CharacterSelect if self.is_arriving() && self.list_is_ready() => {
                match self.plan_choice() {
                    Ok(steps) => self.jobs.start(None, steps, &mut self.out),
                    Err(Failure::TimedOut) => {
                        self.fail(Cause::Lost, "The server did not say whether it made the character.")
                    }
                    Err(failure) => self.fail(Cause::Other, failure.to_string()),
                }
            }
            _ => {}
        }
    }

    fn plan_choice(&mut self) -> Plan {
        let wanted = match &self.login.choice {
            Choice::Named(name) | Choice::Create(name) => Some(name.trim().to_owned()),
            Choice::Ask | Choice::First => None,
        };
        let fits = |entry: &&CharacterEntry| {
            wanted.as_ref().map_or(entry.seconds_deleted == 0, |name| same_name(&entry.name, name))
        };
        if let Some(character) = self.characters().iter().find(fits) {
            return self.plan_enter(character.id);
        }
        let names: Vec<_> = self.characters().iter().map(|entry| entry.name.as_str()).collect();
        let has = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        match (&self.login.choice, wanted) {
            (Choice::Create(_), _) if self.login.created => Err(Failure::TimedOut),
            (Choice::Create(_), Some(name)) => {
                self.login.created = true;
                self.plan_create(&NewCharacter::named(name))
            }
            (_, Some(name)) => {
                Err(Failure::Invalid(format!("This account has no character \"{name}\". It has: {has}.")))
            }
            (_, None) => Err(Failure::invalid(
                "This account has no character to play. Make one, as with --create NAME.",
            )),
        }
    }

    /// The account's name: in the server's spelling once that is known, which may differ in case from the user's.
    pub fn account(&self) -> String {
        Some(&self.login.list.account)
            .filter(|name| !name.is_empty())
            .unwrap_or(&self.options.account)
            .clone()
    }

    fn listed(&self, id: ObjectId) -> Result<(usize, &CharacterEntry), Failure> {
        let found = self.characters().iter().enumerate().find(|(_, entry)| entry.id == id);
        found.ok_or_else(|| Failure::Invalid(format!("This account has no character {id}.")))
    }

    pub(crate) fn plan_enter(&mut self, id: ObjectId) -> Plan {
        let (_, entry) = self.listed(id)?;
        require(entry.seconds_deleted == 0, || {
            format!("{} is marked for deletion: restore it first.", entry.name)
        })?;
        self.set_state(State::EnteringWorld);
        let enter = ClientMessage::EnterWorld { id, account: self.account() };
        Ok(vec![
            Step::new(ClientMessage::EnterWorldRequest, &[Signal::ServerReady], Refusable::AtCharacterList),
            Step::new(enter, &[Signal::Loaded], Refusable::AtCharacterList).slower_by(LOADING_TIME),
            Step::waiting(Signal::Entered).slower_by(FETCHING_TIME),
        ])
    }

    pub(crate) fn plan_delete(&self, id: ObjectId) -> Plan {
        let (slot, entry) = self.listed(id)?;
        require(entry.seconds_deleted == 0, || format!("{} is already marked for deletion.", entry.name))?;
        let delete = ClientMessage::CharacterDelete { account: self.account(), slot: slot as u32 };
        Ok(vec![Step::new(delete, &[Signal::CharacterList], Refusable::AtCharacterList)])
    }

    pub(crate) fn plan_restore(&self, id: ObjectId) -> Plan {
        let (_, entry) = self.listed(id)?;
        require(entry.seconds_deleted != 0, || format!("{} is not marked for deletion.", entry.name))?;
        let restore = ClientMessage::CharacterRestore { id, rename: Some(Default::default()) };
        Ok(vec![Step::new(restore, &[Signal::CharacterAccepted], Refusable::AtCharacterList)])
    }

    pub(crate) fn plan_log_off(&mut self) -> Plan {
        if !self.is_logging_off() {
            self.halt();
        }
        let log_off = ClientMessage::CharacterLogOff { id: Some(self.player.id) };
        Ok(vec![Step::new(log_off, &[Signal::CharacterList], Refusable::Never).slower_by(LEAVING_TIME)])
    }
}

fn with_reason(what: &str, reason: Option<&str>) -> String {
    match reason.unwrap_or_default().trim_matches([' ', '-', '.']) {
        "" => format!("{what}."),
        reason if reason.starts_with("because ") || reason.starts_with("for ") => format!("{what} {reason}."),
        reason => format!("{what}: {reason}."),
    }
}
