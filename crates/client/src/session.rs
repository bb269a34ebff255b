//! One account's connection, from the login to the log-off.

use crate::chat::Chat;
use crate::external::External;
use crate::jobs::{Jobs, Signal};
use crate::login::Login;
use crate::motion::Mover;
use crate::outbox::Outbox;
use crate::portal::Portal;
use crate::stoop::Stoop;
use crate::tables::Tables;
use crate::{
    Appraisal, Cause, Choice, Command, CommandId, Descriptions, Ending, Event, Objects, Player, Shop, Social,
    State,
};
use arwic_dat::Dats;
use arwic_protocol::{ClientMessage, ServerMessage, Wire};
use arwic_wire::ObjectId;
use arwic_world::Cache;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

/// How often the whole object table is looked through.
const SWEEP_EVERY: Duration = Duration::from_secs(5);

/// What a [`Session`] starts with.
#[derive(Clone)]
pub struct Options {
    /// The account's name.
    pub account: String,
    /// What to do at the first character list.
    pub character: Choice,
    /// The player's own DAT files.
    pub dats: Option<Arc<Dats>>,
    /// Where the worlds that servers send are kept. Share one among the sessions of a process.
    pub cache: Cache,
    /// What sessions that start from clones of these options share of the objects that they see.
    pub descriptions: Descriptions,
    /// Only watch: send nothing, and follow whatever the messages show.
    pub replay: bool,
    /// How many lines [`Session::chat`] keeps.
    pub chat_history: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self::new("")
    }
}

impl Options {
    /// Plays the account's first character, with no DAT files.
    pub fn new(account: impl Into<String>) -> Self {
        let (account, character, cache) = (account.into(), Choice::First, Cache::default());
        Self {
            account,
            character,
            dats: None,
            cache,
            descriptions: Descriptions::default(),
            replay: false,
            chat_history: 500,
        }
    }
}

/// How many of the server's messages a session has had.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MessageCounts {
    /// All of them.
    pub received: u64,
    /// Those that were unknown or malformed, and were passed over.
    pub undecoded: u64,
}

/// The client's side of a connection, with no socket and no clock.
///
/// Give it whole messages and the time; take [`Event`]s and messages to send. `now` may count from any moment.
pub struct Session {
    pub(crate) options: Options,
    pub(crate) state: State,
    ending: Option<Ending>,
    counts: MessageCounts,
    pub(crate) out: Outbox,
    pub(crate) login: Login,
    pub(crate) tables: Tables,
    pub(crate) chat: Chat,
    pub(crate) mover: Mover,
    next_sweep: Duration,

    pub(crate) commands_given: u64,
    /// Commands that wait for the world, or for the item move before them.
    pub(crate) held_back: VecDeque<(CommandId, Command)>,
    pub(crate) jobs: Jobs,

    pub(crate) portal: Portal,
    pub(crate) stoop: Stoop,
    pub(crate) objects: Objects,
    pub(crate) player: Player,
    pub(crate) social: Social,
    pub(crate) external: External,
    pub(crate) vendor: Option<Shop>,
    pub(crate) open_bag: Option<ObjectId>,
    pub(crate) selection: Option<ObjectId>,
    pub(crate) targeting: Option<ObjectId>,
    pub(crate) appraisal: Option<Appraisal>,
}

impl Session {
    /// A session whose handshake has begun.
    pub fn new(options: Options) -> Self {
        let mut session = Self::at_rest(options);
        session.set_state(State::Handshaking);
        session
    }

    /// A session with no server. It stays disconnected, and knows only the place that the DAT files hold.
    pub fn offline(dats: Arc<Dats>) -> Self {
        Self::at_rest(Options { dats: Some(dats), character: Choice::Ask, ..Options::default() })
    }

    fn at_rest(options: Options) -> Self {
        let mut out = Outbox::default();
        out.muted = options.replay;
        Self {
            state: State::Disconnected,
            ending: None,
            counts: MessageCounts::default(),
            out,
            login: Login::new(&options),
            tables: Tables::of(options.dats.clone()),
            chat: Chat::default(),
            mover: Mover::new(options.dats.clone(), options.cache.clone()),
            next_sweep: Duration::ZERO,
            commands_given: 0,
            held_back: VecDeque::new(),
            jobs: Jobs::default(),
            portal: Portal::default(),
            stoop: Stoop::default(),
            objects: Objects::default(),
            player: Player::default(),
            social: Social::default(),
            external: External::default(),
            vendor: None,
            open_bag: None,
            selection: None,
            targeting: None,
            appraisal: None,
            options,
        }
    }

    /// Takes one whole message, opcode first. One that cannot be read is counted and passed over.
    pub fn receive(&mut self, now: Duration, bytes: &[u8]) {
        match ServerMessage::from_bytes(bytes) {
            Ok(message) => self.receive_message(now, &message),
            Err(error) => {
                self.counts.received += 1;
                self.counts.undecoded += 1;
                tracing::debug!(
                    "passed over a message that starts {:02X?}: {error}",
                    &bytes[..bytes.len().min(16)]
                );
            }
        }
    }

    /// Takes one message that is already decoded.
    pub fn receive_message(&mut self, now: Duration, message: &ServerMessage) {
        self.counts.received += 1;
        if self.is_over() {
            return;
        }
        self.out.now = self.out.now.max(now);
        if self.route(message) {
            self.motion_receive(message);
        }
        self.follow_place();
        self.leave_portal_space();
    }

    /// Lets time pass: moves the player, and ends what has waited too long. It never blocks.
    pub fn tick(&mut self, now: Duration) {
        self.out.now = self.out.now.max(now);
        if self.is_over() {
            return;
        }
        self.motion_tick();
        self.follow_place();
        self.leave_portal_space();
        self.external_tick();
        self.shop_tick();
        self.jobs.expire(&mut self.out);
        self.login_tick();
        self.start_held_back();
        if now >= self.next_sweep {
            self.next_sweep = now + SWEEP_EVERY;
            self.forget_lost_objects();
        }
    }

    /// The next message for the server: its queue and its bytes.
    pub fn poll_outgoing(&mut self) -> Option<(u16, Vec<u8>)> {
        self.poll_message().map(|message| (message.queue(), message.to_bytes()))
    }

    /// The next message for the server, not yet encoded.
    pub fn poll_message(&mut self) -> Option<ClientMessage> {
        self.out.messages.pop_front()
    }

    /// The next thing that happened. Events pile up until they are taken.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.out.events.pop_front()
    }

    /// Takes the connection's count of packets sent or asked for again. While it rises, commands wait longer.
    pub fn count_repairs(&mut self, repairs: u64) {
        self.jobs.count_repairs(repairs, self.out.now);
    }

    /// Ends the session because the connection beneath it has ended. An earlier reason stands.
    pub fn connection_lost(&mut self, reason: String) {
        self.fail(Cause::Lost, reason);
    }

    /// Ends the session at the user's wish.
    pub fn close(&mut self) {
        if !self.is_over() {
            self.cancel_commands();
            self.set_state(State::Disconnected);
        }
    }

    /// Where the session stands.
    pub fn state(&self) -> State {
        self.state
    }

    /// Why it failed, once it has.
    pub fn failure(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The time of the latest tick or message.
    pub fn now(&self) -> Duration {
        self.out.now
    }

    /// How many messages have come.
    pub fn message_counts(&self) -> MessageCounts {
        self.counts
    }

    /// Every object that the server has told of.
    pub fn objects(&self) -> &Objects {
        &self.objects
    }

    /// The player's character. It is blank outside the world.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// Friends, fellowship and allegiance.
    pub fn social(&self) -> &Social {
        &self.social
    }

    /// Whether the session is disconnected or has failed.
    pub fn is_over(&self) -> bool {
        matches!(self.state, State::Disconnected | State::Failed)
    }

    pub(crate) fn set_state(&mut self, state: State) {
        if self.state != state {
            self.state = state;
            self.out.emit(Event::State {
                state,
                reason: self.ending.as_ref().map(|ending| ending.reason.clone()),
            });
        }
    }

    pub(crate) fn fail(&mut self, cause: Cause, reason: impl Into<String>) {
        if !self.is_over() {
            self.ending = Some(Ending { cause, reason: reason.into() });
            self.cancel_commands();
            self.set_state(State::Failed);
        }
    }

    pub(crate) fn signal(&mut self, signal: Signal) {
        self.jobs.signal(signal, &mut self.out);
    }

    /// Forgets the character and all that it saw.
    pub(crate) fn leave_world(&mut self) {
        self.cancel_commands();
        (self.portal, self.objects, self.player, self.social, self.external) = Default::default();
        (self.vendor, self.open_bag, self.selection, self.targeting, self.appraisal) = Default::default();
        self.tables.forget_spells();
    }

    /// A server's own world brings its own tables.
    fn follow_place(&mut self) {
        if let Some(dats) = self.place().map(|place| place.dats()).filter(|dats| !self.tables.are_of(dats)) {
            self.tables = Tables::of(Some(dats.clone()));
        }
    }
}
