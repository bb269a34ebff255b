//! Twenty bots race for the same chests on a lossy network, and the server is killed twenty times.

use crate::support::{Home, PASSWORD};
use arwic_client::{Command, CommandId, Event, Failure, Kind, Options, Session, State};
use arwic_net::{Client, Conditions, ConnectOptions, Network};
use arwic_wire::ObjectId;
use arwic_world::Cache;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

const SEED: u64 = 4;
const BOTS: usize = 20;
const KILLS: usize = 20;
const CHESTS: usize = 8;
const MAP: &str = "arwic-map 1\nsize 3 3\nstart 1 1\n[legend]\ng grass\n[objects]\nchest 0 0\nchest 1 0\nchest 2 0\n\
                   chest 0 1\nchest 2 1\nchest 0 2\nchest 1 2\nchest 2 2\n[terrain]\nggg\nggg\nggg\n";
/// It must be shorter than the time after which a chest restocks, which would add items.
const TIMEOUT: Duration = Duration::from_secs(150);

/// How many there are of each name.
type ItemCounts = BTreeMap<String, i64>;

fn add(items: &mut ItemCounts, name: &str, count: i64) {
    *items.entry(name.into()).or_default() += count;
    items.retain(|_, count| *count != 0);
}

/// Counts a container's items. It is `None` until the server has created them all.
fn items_in(session: &Session, container: ObjectId) -> Option<ItemCounts> {
    let mut items = ItemCounts::new();
    for id in session.objects().contents(container) {
        let item = session.objects().get(id)?;
        add(&mut items, item.name(), item.stack().unwrap_or(1).into());
    }
    Some(items)
}

fn chests(session: &Session) -> Vec<ObjectId> {
    let mut chests =
        Vec::from_iter(session.objects().iter().filter(|it| it.kind() == Kind::Chest).map(|it| it.id));
    chests.sort();
    chests
}

/// What a bot carries, once it is in the world and sees all of it.
fn carried(session: &Session) -> Option<ItemCounts> {
    let ready = session.state() == State::InWorld && chests(session).len() == CHESTS;
    items_in(session, session.player().id).filter(|_| ready)
}

/// What the server has confirmed that a bot owns. It is kept from one connection to the next.
#[derive(Default)]
struct Expected {
    confirmed: Option<ItemCounts>,
    /// A move that was asked for and never answered, and so may or may not have happened.
    pending_move: Option<(String, i64)>,
}

impl Expected {
    fn apply_pending_move(&mut self) {
        if let (Some(items), Some((name, count))) = (&mut self.confirmed, self.pending_move.take()) {
            add(items, &name, count);
        }
    }

    /// Asserts that a bot carries what was confirmed, with or without the move that was pending.
    fn reconcile(&mut self, found: ItemCounts) {
        if *self.confirmed.get_or_insert_with(|| found.clone()) != found {
            self.apply_pending_move();
        }
        assert_eq!(self.confirmed, Some(found), "seed {SEED}");
        self.pending_move = None;
    }
}

#[derive(PartialEq)]
enum BotState {
    Entering,
    Idle,
    Waiting(CommandId),
    /// Its last move was never answered, so it does nothing more until it logs in again.
    InDoubt,
}

/// Handles a bot's events and gives its next command. Returns whether an item move was confirmed.
fn step_bot(
    session: &mut Session,
    state: &mut BotState,
    expected: &mut Expected,
    rng: &mut fastrand::Rng,
) -> bool {
    while let Some(event) = session.poll_event() {
        let Event::Done { id, outcome } = event else { continue };
        if *state == BotState::Waiting(id) {
            *state = BotState::Idle;
            match outcome {
                Ok(()) if expected.pending_move.is_some() => {
                    expected.apply_pending_move();
                    return true;
                }
                Err(Failure::TimedOut | Failure::Cancelled) => *state = BotState::InDoubt,
                _ => expected.pending_move = None,
            }
        }
    }
    if *state == BotState::Entering
        && let Some(found) = carried(session)
    {
        expected.reconcile(found);
        *state = BotState::Idle;
    }
    if *state == BotState::Idle {
        let command = next_command(session, expected, rng);
        *state = BotState::Waiting(session.command(command));
    }
    false
}

fn next_command(session: &Session, expected: &mut Expected, rng: &mut fastrand::Rng) -> Command {
    let Some(chest) = session.current_root() else {
        return Command::Use { object: chests(session)[rng.usize(..CHESTS)] };
    };
    let (taking, objects) = (rng.u8(..3) > 0, session.objects());
    let items = Vec::from_iter(objects.contents(if taking { chest } else { session.player().id }));
    let Some(object) = rng.choice(items).filter(|_| rng.u8(..4) > 0).and_then(|id| objects.get(id)) else {
        return Command::Close;
    };
    let (item, whole) = (object.id, object.stack().unwrap_or(1));
    let amount = (whole > 1 && rng.bool()).then(|| rng.u32(1..whole));
    let count = i64::from(amount.unwrap_or(whole));
    expected.pending_move = Some((object.name().into(), if taking { count } else { -count }));
    if taking { Command::Take { item, amount } } else { Command::Put { item, amount } }
}

pub(crate) fn drive<T>(clients: &mut [Client], mut step: impl FnMut(&mut [Client]) -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        for client in clients.iter_mut() {
            client.tick();
        }
        if let Some(result) = step(clients) {
            return result;
        }
        assert!(start.elapsed() < TIMEOUT, "seed {SEED}: stuck in {:?}", clients[0].session().state());
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Counts all that the bots carry and the chests hold.
fn count_all_items(clients: &mut [Client], expected: &mut [Expected]) -> ItemCounts {
    let mut all =
        drive(clients, |clients| clients.iter().map(|it| carried(it.session())).collect::<Option<Vec<_>>>());
    for (expected, found) in expected.iter_mut().zip(&all) {
        expected.reconcile(found.clone());
    }
    let chests = chests(clients[0].session());
    for (client, &object) in clients.iter_mut().zip(&chests) {
        client.session_mut().command(Command::Use { object });
    }
    all.extend(drive(clients, |clients| {
        let seen = |(client, &chest): (&Client, _)| {
            items_in(client.session(), chest).filter(|_| client.session().current_root() == Some(chest))
        };
        clients.iter().zip(&chests).map(seen).collect::<Option<Vec<_>>>()
    }));
    let mut total = ItemCounts::new();
    for (name, count) in all.iter().flatten() {
        add(&mut total, name, *count);
    }
    total
}

#[test]
fn no_item_is_doubled_and_no_confirmed_one_is_lost() {
    let (home, network) = (Home::new(), Network::start().unwrap());
    let cache = Cache::in_folder(home.path().join("cache"));
    std::fs::write(home.path().join("race.map"), MAP).unwrap();
    let start = |loss, round: usize| {
        let (server, address) = home.serve(&["race.map", "--data", "saves", "--cheap-hashing"]);
        let connect = |bot| {
            let conditions = Conditions::bad(loss, Duration::from_millis(5));
            let seed = SEED << 32 | (round * BOTS + bot) as u64;
            let connect = ConnectOptions {
                conditions,
                seed,
                handshake_delay: Duration::ZERO,
                ..ConnectOptions::new(PASSWORD)
            };
            let options = Options { cache: cache.clone(), ..Options::new(format!("bot{bot}")) };
            network.connect(address.parse().unwrap(), connect, options).unwrap()
        };
        (Vec::from_iter((0..BOTS).map(connect)), server)
    };
    let mut expected: [Expected; BOTS] = Default::default();
    let before = count_all_items(&mut start(0.0, 0).0, &mut expected);
    assert_eq!((before["Coin"], before["Bow"]), (50 * CHESTS as i64, BOTS as i64));

    let (mut rng, mut in_doubt) = (fastrand::Rng::with_seed(SEED), 0);
    for round in 1..=KILLS {
        let (mut clients, mut server) = start(0.1, round);
        let (mut states, mut moves_left) = ([const { BotState::Entering }; BOTS], rng.i32(4..16));
        drive(&mut clients, |clients| {
            for ((client, state), expected) in clients.iter_mut().zip(&mut states).zip(&mut expected) {
                moves_left -= i32::from(step_bot(client.session_mut(), state, expected, &mut rng));
            }
            (moves_left <= 0).then_some(())
        });
        // This is SIGKILL.
        server.child.kill().unwrap();
        in_doubt += expected.iter().filter(|expected| expected.pending_move.is_some()).count();
    }
    assert!(in_doubt >= KILLS, "only {in_doubt} moves were cut short");
    assert_eq!(count_all_items(&mut start(0.0, 0).0, &mut expected), before, "seed {SEED}");
}
