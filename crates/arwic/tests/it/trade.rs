//! Pairs of players trade, and the server is killed among their exchanges.

use crate::race::drive;
use crate::support::{Home, PASSWORD};
use arwic_client::{Command, Event, Options, Session, State};
use arwic_net::{Client, ConnectOptions, Network};
use arwic_wire::ObjectId;
use arwic_world::Cache;
use std::collections::BTreeSet;
use std::time::Duration;

const SEED: u64 = 7;
const PAIRS: usize = 8;
const KILLS: usize = 12;
/// How many items each player gives.
const OFFERS: usize = 3;
const MAP: &str = "arwic-map 1\nsize 3 3\nstart 1 1\n[legend]\ng grass\n[terrain]\nggg\nggg\nggg\n";

/// The items of a pair's two players.
type Holdings = [BTreeSet<ObjectId>; 2];

/// What a pair's players hold, once both are in the world and see each other and all that they carry.
fn holdings(pair: &[Client]) -> Option<Holdings> {
    let of = |session: &Session, partner: &Session| {
        let items = BTreeSet::from_iter(session.objects().contents(session.player().id));
        let is_known = |id: &ObjectId| session.objects().get(*id).is_some();
        let is_there = session.state() == State::InWorld && !session.in_portal_space();
        (is_there && items.iter().all(is_known) && is_known(&partner.player().id)).then_some(items)
    };
    let (first, second) = (pair[0].session(), pair[1].session());
    Some([of(first, second)?, of(second, first)?])
}

fn accept(client: &mut Client) {
    let revision = client.session().trade().unwrap().revision;
    client.session_mut().command(Command::AcceptTrade { revision });
    client.tick();
}

fn has_completed(client: &mut Client) -> bool {
    std::iter::from_fn(|| client.session_mut().poll_event()).any(|it| matches!(it, Event::TradeCompleted(_)))
}

fn wait_for_all(clients: &mut [Client], holds: impl Fn(&Session) -> bool) {
    drive(clients, |clients| clients.iter().all(|client| holds(client.session())).then_some(()));
}

/// Takes each pair to where one more acceptance makes the trade. Returns what each will hold after it.
fn negotiate(clients: &mut [Client], before: &[Holdings], rng: &mut fastrand::Rng) -> Vec<Holdings> {
    for pair in clients.chunks_mut(2) {
        let partner = pair[1].session().player().id;
        pair[0].session_mut().command(Command::OpenTrade { partner });
    }
    wait_for_all(clients, |session| session.trade().is_some());
    let mut after = before.to_vec();
    for (index, client) in clients.iter_mut().enumerate() {
        let (pair, side) = (index / 2, index % 2);
        for &item in rng.choose_multiple(&before[pair][side], OFFERS) {
            client.session_mut().command(Command::Offer { item, amount: None });
            after[pair][side].remove(&item);
            after[pair][1 - side].insert(item);
        }
    }
    wait_for_all(clients, |session| {
        session.trade().is_some_and(|it| it.mine.len() + it.theirs.len() == 2 * OFFERS && it.is_described())
    });
    for pair in clients.chunks_mut(2) {
        accept(&mut pair[0]);
    }
    wait_for_all(clients, |session| session.trade().is_some_and(|it| it.accepted || it.partner_accepted));
    after
}

#[test]
fn under_sigkill_a_trade_happens_whole_or_not_at_all() {
    let (home, network) = (Home::new(), Network::start().unwrap());
    let cache = Cache::in_folder(home.path().join("cache"));
    std::fs::write(home.path().join("market.map"), MAP).unwrap();
    let mut rng = fastrand::Rng::with_seed(SEED);
    // For each pair, what it may hold after the kill.
    let mut allowed: Vec<Vec<Holdings>> = Vec::new();
    let (mut cut_short, mut made) = (0, 0);
    for round in 0..=KILLS {
        let (mut server, address) = home.serve(&["market.map", "--data", "saves", "--cheap-hashing"]);
        let connect = |bot| {
            let connect = ConnectOptions { handshake_delay: Duration::ZERO, ..ConnectOptions::new(PASSWORD) };
            let options = Options { cache: cache.clone(), ..Options::new(format!("bot{bot}")) };
            network.connect(address.parse().unwrap(), connect, options).unwrap()
        };
        let mut clients = Vec::from_iter((0..2 * PAIRS).map(connect));
        let before: Vec<Holdings> = drive(&mut clients, |clients| clients.chunks(2).map(holdings).collect());
        for (found, allowed) in before.iter().zip(&allowed) {
            assert!(allowed.contains(found), "seed {SEED}, round {round}: {found:?} is none of {allowed:?}");
            cut_short += usize::from(allowed.len() > 1);
            made += usize::from(allowed.len() > 1 && allowed[0] == *found);
        }
        if round == KILLS {
            break;
        }

        let after = negotiate(&mut clients, &before, &mut rng);
        accept(&mut clients[1]);
        drive(&mut clients, |clients| has_completed(&mut clients[0]).then_some(()));
        for pair in clients.chunks_mut(2).skip(1) {
            accept(&mut pair[1]);
            std::thread::sleep(Duration::from_micros(rng.u64(..4000)));
        }
        // This is SIGKILL.
        server.child.kill().unwrap();
        allowed.clear();
        for ((pair, before), after) in clients.chunks_mut(2).zip(before).zip(after) {
            pair[1].tick();
            let is_confirmed = allowed.is_empty() || has_completed(&mut pair[1]);
            allowed.push(if is_confirmed { vec![after] } else { vec![after, before] });
        }
    }
    println!("{cut_short} trades were cut short, and {made} of those were made");
    assert!(cut_short > 0, "no kill came between an acceptance and its answer");
}
