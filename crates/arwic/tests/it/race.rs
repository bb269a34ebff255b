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
/// Less than the time after which a chest is filled again.
const PATIENCE: Duration = Duration::from_secs(150);

/// How many there are of each name.
type Goods = BTreeMap<String, i64>;

fn add(goods: &mut Goods, name: &str, count: i64) {
    *goods.entry(name.into()).or_default() += count;
    goods.retain(|_, count| *count != 0);
}

/// None until all that is in the container has been created.
fn goods_in(session: &Session, container: ObjectId) -> Option<Goods> {
    let mut goods = Goods::new();
    for id in session.objects().contents(container) {
        let item = session.objects().get(id)?;
        add(&mut goods, item.name(), item.stack().unwrap_or(1).into());
    }
    Some(goods)
}

fn chests(session: &Session) -> Vec<ObjectId> {
    let mut chests =
        Vec::from_iter(session.objects().iter().filter(|it| it.kind() == Kind::Chest).map(|it| it.id));
    chests.sort();
    chests
}

/// What a bot carries, once it is in the world and sees all of it.
fn carried(session: &Session) -> Option<Goods> {
    let ready = session.state() == State::InWorld && chests(session).len() == CHESTS;
    goods_in(session, session.player().id).filter(|_| ready)
}

/// What a bot has been told that it owns, which outlasts its connections.
#[derive(Default)]
struct Books {
    confirmed: Option<Goods>,
    /// A move that was asked for and never answered, and so may or may not have happened.
    open: Option<(String, i64)>,
}

impl Books {
    fn close_move(&mut self) {
        if let (Some(goods), Some((name, count))) = (&mut self.confirmed, self.open.take()) {
            add(goods, &name, count);
        }
    }

    fn reconcile(&mut self, found: Goods) {
        if *self.confirmed.get_or_insert_with(|| found.clone()) != found {
            self.close_move();
        }
        assert_eq!(self.confirmed, Some(found), "seed {SEED}");
        self.open = None;
    }
}

#[derive(PartialEq)]
enum Doing {
    Entering,
    Nothing,
    Waiting(CommandId),
    /// Its last move is in doubt until it logs in again.
    Retired,
}

/// Gives whether a move was confirmed.
fn play(session: &mut Session, doing: &mut Doing, books: &mut Books, dice: &mut fastrand::Rng) -> bool {
    while let Some(event) = session.poll_event() {
        let Event::Done { id, outcome } = event else { continue };
        if *doing == Doing::Waiting(id) {
            *doing = Doing::Nothing;
            match outcome {
                Ok(()) if books.open.is_some() => {
                    books.close_move();
                    return true;
                }
                Err(Failure::TimedOut | Failure::Cancelled) => *doing = Doing::Retired,
                _ => books.open = None,
            }
        }
    }
    if *doing == Doing::Entering
        && let Some(found) = carried(session)
    {
        books.reconcile(found);
        *doing = Doing::Nothing;
    }
    if *doing == Doing::Nothing {
        let command = next_command(session, books, dice);
        *doing = Doing::Waiting(session.command(command));
    }
    false
}

fn next_command(session: &Session, books: &mut Books, dice: &mut fastrand::Rng) -> Command {
    let Some(chest) = session.current_root() else {
        return Command::Use { object: chests(session)[dice.usize(..CHESTS)] };
    };
    let (taking, objects) = (dice.u8(..3) > 0, session.objects());
    let items = Vec::from_iter(objects.contents(if taking { chest } else { session.player().id }));
    let Some(object) = dice.choice(items).filter(|_| dice.u8(..4) > 0).and_then(|id| objects.get(id)) else {
        return Command::Close;
    };
    let (item, whole) = (object.id, object.stack().unwrap_or(1));
    let amount = (whole > 1 && dice.bool()).then(|| dice.u32(1..whole));
    let count = i64::from(amount.unwrap_or(whole));
    books.open = Some((object.name().into(), if taking { count } else { -count }));
    if taking { Command::Take { item, amount } } else { Command::Put { item, amount } }
}

fn drive<T>(clients: &mut [Client], mut step: impl FnMut(&mut [Client]) -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        clients.iter_mut().for_each(Client::tick);
        if let Some(result) = step(clients) {
            return result;
        }
        assert!(start.elapsed() < PATIENCE, "seed {SEED}: stuck in {:?}", clients[0].session().state());
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// All that the bots carry and the chests hold.
fn census(clients: &mut [Client], books: &mut [Books]) -> Goods {
    let mut all =
        drive(clients, |clients| clients.iter().map(|it| carried(it.session())).collect::<Option<Vec<_>>>());
    books.iter_mut().zip(&all).for_each(|(books, found)| books.reconcile(found.clone()));
    let chests = chests(clients[0].session());
    for (client, &object) in clients.iter_mut().zip(&chests) {
        client.session_mut().command(Command::Use { object });
    }
    all.extend(drive(clients, |clients| {
        let seen = |(client, &chest): (&Client, _)| {
            goods_in(client.session(), chest).filter(|_| client.session().current_root() == Some(chest))
        };
        clients.iter().zip(&chests).map(seen).collect::<Option<Vec<_>>>()
    }));
    let mut total = Goods::new();
    all.iter().flatten().for_each(|(name, count)| add(&mut total, name, *count));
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
    let mut books: [Books; BOTS] = Default::default();
    let before = census(&mut start(0.0, 0).0, &mut books);
    assert_eq!((before["Coin"], before["Sword"]), (50 * CHESTS as i64, BOTS as i64));

    let (mut dice, mut in_doubt) = (fastrand::Rng::with_seed(SEED), 0);
    for round in 1..=KILLS {
        let (mut clients, mut server) = start(0.1, round);
        let (mut doings, mut moves_left) = ([const { Doing::Entering }; BOTS], dice.i32(4..16));
        drive(&mut clients, |clients| {
            for ((client, doing), books) in clients.iter_mut().zip(&mut doings).zip(&mut books) {
                moves_left -= i32::from(play(client.session_mut(), doing, books, &mut dice));
            }
            (moves_left <= 0).then_some(())
        });
        // This is SIGKILL.
        server.child.kill().unwrap();
        in_doubt += books.iter().filter(|books| books.open.is_some()).count();
    }
    assert!(in_doubt >= KILLS, "only {in_doubt} moves were cut short");
    assert_eq!(census(&mut start(0.0, 0).0, &mut books), before, "seed {SEED}");
}
