//! The simulation's state, its start, its tick and its end.

use crate::accounts::Connection;
use crate::character::{Account, Character};
use crate::fellowship::Fellowships;
use crate::ground::Ground;
use crate::ledger::{Holder, Ids};
use crate::outbox::Stamps;
use crate::passwords::Hasher;
use crate::player::Player;
use crate::prelude::*;
use crate::rules::Rules;
use crate::sight::Sight;
use crate::store::{self, Record, SaveError, Store};
use crate::templates::Templates;
use crate::timers::Timers;
use crate::upkeep::Subject;
use crate::{Error, Options, Refusal, Stats, Storage};
use arwic_terrain::Map;
use arwic_world::{Pack, Publisher};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// Something to do later.
pub(crate) type Task = Box<dyn FnOnce(&mut Server) + Send>;
/// Something to do once a worker has its result.
type Then<T> = Box<dyn FnOnce(&mut Server, T) + Send>;

/// One world. Every `now` is the time since the same moment, and never goes back.
pub struct Server {
    pub(crate) options: Options,
    pub(crate) now: Duration,
    pub(crate) dice: fastrand::Rng,
    pub(crate) pack: Pack,
    pub(crate) publisher: Publisher,
    pub(crate) rules: Rules,
    pub(crate) templates: Templates,
    pub(crate) ground: Ground,
    pub(crate) sight: Sight,

    pub(crate) connections: FxHashMap<ClientId, Connection>,
    /// By lower-case name. Keys that users choose go in maps with the standard, seeded hash.
    pub(crate) accounts: std::collections::HashMap<String, AccountState>,
    /// Every character, in the world or not.
    pub(crate) characters: FxHashMap<ObjectId, Character>,
    /// Characters by lower-case name.
    pub(crate) names: std::collections::HashMap<String, ObjectId>,
    /// The reverse of each sheet's `patron`.
    pub(crate) vassals: FxHashMap<ObjectId, BTreeSet<ObjectId>>,
    pub(crate) players: FxHashMap<ObjectId, Player>,
    pub(crate) bodies: FxHashMap<ObjectId, Body>,
    pub(crate) holders: FxHashMap<ObjectId, Holder>,
    pub(crate) stamps: FxHashMap<ObjectId, Stamps>,
    pub(crate) fellowships: Fellowships,
    pub(crate) ids: Ids,
    /// Players with an errand.
    pub(crate) active: BTreeSet<ObjectId>,

    pub(crate) outputs: Vec<Output>,
    pub(crate) counts: Stats,
    pub(crate) stopping: bool,
    /// What could not be saved, and why.
    pub(crate) owed: BTreeMap<Subject, SaveError>,
    pub(crate) hasher: Hasher<Then<Option<String>>>,
    timers: Timers<Task>,
    store: Store<Then<Result<(), SaveError>>>,
    failure: Option<SaveError>,
}

/// An account, and what belongs to it.
#[derive(Debug, Default)]
pub(crate) struct AccountState {
    pub saved: Account,
    pub characters: Vec<ObjectId>,
    pub connection: Option<ClientId>,
}

impl Server {
    /// How often [`Self::tick`] should be called.
    pub const TICK: Duration = Duration::from_millis(20);

    /// Opens the save, and fills the map with its chests, people and creatures.
    pub fn new(options: Options, map: Map, pack: Pack, storage: Storage) -> Result<Self, Error> {
        let templates = Templates::built_in().map_err(Error::Content)?;
        let rules = Rules::read(pack.dats()).map_err(Error::Content)?;
        let publisher = Publisher::new(&map, &pack, options.step_limit)
            .map_err(|error| Error::Content(error.to_string()))?;
        let (store, saved) = store::open(&storage, options.max_save_bytes, &templates)?;
        let mut server = Self {
            now: Duration::ZERO,
            dice: fastrand::Rng::with_seed(options.seed),
            sight: Sight::new(Point::new(map.width(), map.height()).as_vec2()),
            ground: Ground::new(map, pack.kinds(), options.step_limit)?,
            hasher: Hasher::start(options.cheap_hashing).map_err(Error::Thread)?,
            ids: Ids::resume(&saved.counters),
            options,
            pack,
            publisher,
            rules,
            templates,
            connections: Default::default(),
            accounts: Default::default(),
            characters: Default::default(),
            names: Default::default(),
            vassals: Default::default(),
            players: Default::default(),
            bodies: Default::default(),
            holders: Default::default(),
            stamps: Default::default(),
            fellowships: Default::default(),
            active: Default::default(),
            outputs: Vec::new(),
            counts: Stats::default(),
            stopping: false,
            owed: BTreeMap::new(),
            timers: Timers::default(),
            store,
            failure: None,
        };
        server.populate(saved).map_err(Error::Content)?;
        Ok(server)
    }

    /// Collects finished work, and does what has come due.
    pub fn tick(&mut self, now: Duration) {
        self.set_time(now);
        self.collect(false);
        while let Some(task) = self.timers.pop_due(self.now) {
            task(self);
        }
        for who in self.active.iter().copied().collect::<Vec<_>>() {
            self.run_errands(who);
        }
    }

    /// Blocks until every password is checked and every save is written. With it, a virtual clock gives the same
    /// run each time.
    pub fn settle(&mut self, now: Duration) {
        self.set_time(now);
        while self.collect(true) {}
    }

    /// What the gateways must do, in order.
    pub fn drain(&mut self) -> impl Iterator<Item = Output> {
        self.outputs.drain(..)
    }

    /// The counts as they now stand.
    pub fn stats(&self) -> Stats {
        Stats {
            connections: self.connections.len(),
            players: self.players.len(),
            objects: self.bodies.len(),
            pending_saves: self.store.pending(),
            save_failing: self.failure.is_some(),
            ..self.counts
        }
    }

    /// Closes every connection and waits for the last saves. Call [`Self::drain`] once more afterwards.
    pub fn shutdown(&mut self, now: Duration) -> Result<(), Error> {
        self.set_time(now);
        self.stopping = true;
        // Those who are about to go need not hear of each other's going.
        self.sight.blind();
        for client in self.connections.keys().copied().collect::<Vec<_>>() {
            self.refuse(client, Refusal::ShuttingDown);
        }
        self.save_owed();
        self.settle(now);
        self.owed.values().next().map_or(Ok(()), |failure| Err(Error::Unsaved(failure.to_string())))
    }

    pub(crate) fn set_time(&mut self, now: Duration) {
        self.now = self.now.max(now);
    }

    /// Seconds since 1970.
    pub(crate) fn date(&self) -> i64 {
        (self.options.epoch + self.now).as_secs() as i64
    }

    pub(crate) fn after(&mut self, seconds: f32, task: impl FnOnce(&mut Self) + Send + 'static) {
        self.timers.add(self.now + Duration::from_secs_f32(seconds), Box::new(task));
    }

    /// Like [`Self::after`], unless the player's visit has ended by then.
    pub(crate) fn later_for(
        &mut self,
        who: ObjectId,
        seconds: f32,
        task: impl FnOnce(&mut Self) + Send + 'static,
    ) {
        let visit = self.visit(who);
        self.after(seconds, move |server| {
            if visit.is_some() && server.visit(who) == visit {
                task(server);
            }
        });
    }

    /// A number that differs each time that a character enters the world.
    pub(crate) fn visit(&self, who: ObjectId) -> Option<u32> {
        self.players.get(&who).map(|player| player.visit)
    }

    /// Writes all the records or none, and then says which.
    pub(crate) fn save_then(
        &mut self,
        records: Vec<Record>,
        then: impl FnOnce(&mut Self, Result<(), SaveError>) + Send + 'static,
    ) {
        self.store.submit(records, Box::new(then));
    }

    /// Whether there was anything to collect.
    fn collect(&mut self, wait: bool) -> bool {
        let mut any = false;
        while let Some((hash, then)) = self.hasher.finished(wait) {
            any = true;
            then(self, hash);
        }
        while let Some((result, then)) = self.store.finished(wait) {
            any = true;
            if let (Err(failure), None) = (&result, &self.failure) {
                tracing::error!("{failure}: items cannot be moved until a save succeeds");
            }
            self.failure = result.clone().err();
            then(self, result);
        }
        any
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Server").field(&self.stats()).finish()
    }
}
