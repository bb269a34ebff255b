//! A short evening on any server, for those with an account there. It needs no staff rights:
//! `ARWIC_SERVER=HOST ARWIC_ACCOUNT=A ARWIC_PASSWORD=P cargo test -p arwic live_server -- --ignored --nocapture`.
//!
//! `ARWIC_CHARACTER` names the character, which is made if the account has none of that name. Leave it somewhere safe:
//! it drops one coin or one of another stack and picks it up again, and otherwise ends with what it began with.
//! With `ARWIC_DATS` it also walks, and a picture of the spot is saved.

use arwic_client::{Choice, Event, Kind, Object, Options, Session, State};
use arwic_dat::Dats;
use arwic_net::{Client, ConnectOptions, Network, ServerAddress};
use arwic_protocol::{CombatMode, ItemType};
use arwic_wire::ObjectId;
use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(120);
const RECORDING: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/live-server.pcap");
/// Metres within which a chest or a vendor is visited.
const NEARBY: f32 = 20.0;

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("set {name}"))
}

fn dats_folder() -> Option<PathBuf> {
    env::var_os("ARWIC_DATS").map(|folder| std::path::absolute(folder).unwrap())
}

struct Player {
    client: Client,
}

impl Player {
    fn log_in(network: &Network, record: Option<&str>) -> Self {
        let server: ServerAddress = variable("ARWIC_SERVER").parse().unwrap();
        let options = Options {
            character: env::var("ARWIC_CHARACTER").map_or(Choice::First, Choice::Create),
            dats: dats_folder().map(|folder| Arc::new(Dats::open(folder).unwrap())),
            ..Options::new(variable("ARWIC_ACCOUNT"))
        };
        let connect = ConnectOptions {
            record: record.map(Into::into),
            ..ConnectOptions::new(variable("ARWIC_PASSWORD"))
        };
        // With no cache on disk, a world that the server sends is in the recording.
        let mut player =
            Self { client: network.connect(server.resolve().unwrap(), connect, options).unwrap() };
        player.arrive();
        player
    }

    fn session(&self) -> &Session {
        self.client.session()
    }

    #[track_caller]
    fn wait_for(&mut self, what: &str, mut done: impl FnMut(&mut Client) -> bool) {
        let end = self.client.now() + PATIENCE;
        while !done(&mut self.client) {
            let session = self.session();
            assert!(self.client.now() < end && !session.is_over(), "no {what}: {:?}", session.failure());
            self.client.wait(Duration::from_millis(20));
        }
    }

    /// Waits for the inventory, and for what is nearby, which a server sends after the player is in.
    fn arrive(&mut self) {
        self.wait_for("entry", |client| client.session().state() == State::InWorld);
        self.pause();
        self.wait_for("inventory", |client| client.session().is_inventory_complete());
    }

    /// Gives the server time to send what it still has to.
    fn pause(&mut self) {
        let end = self.client.now() + Duration::from_secs(2);
        self.wait_for("pause", |client| client.now() > end);
    }

    /// Gives a line, and returns as soon as it has ended.
    fn attempt(&mut self, line: &str) -> Result<(), String> {
        let command = self.session().parse(line).unwrap_or_else(|error| panic!("{line}: {error}"));
        let (own, mut result) = (self.client.session_mut().command(command), None);
        self.wait_for(line, |client| {
            while let Some(event) = client.session_mut().poll_event() {
                if let Event::Done { id, outcome } = event
                    && id == own
                {
                    result = Some(outcome.map_err(|failure| failure.to_string()));
                }
            }
            result.is_some()
        });
        eprintln!("{line:40} {result:?}", result = result.clone().unwrap());
        result.unwrap()
    }

    #[track_caller]
    fn run(&mut self, line: &str) {
        assert_eq!(self.attempt(line), Ok(()), "{line}");
    }

    /// How many of each kind of item it has, and how many of those it wears.
    fn belongings(&self) -> BTreeMap<String, (u32, u32)> {
        let mut all = BTreeMap::<_, (u32, u32)>::new();
        for item in self.session().inventory() {
            let (count, worn) = all.entry(item.name().to_owned()).or_default();
            *count += item.stack().unwrap_or(1);
            *worn += u32::from(item.wielder().is_some());
        }
        all
    }

    fn base_figures(&self) -> Vec<(String, Option<u32>)> {
        let session = self.session();
        session.stats().map(|stat| (stat.to_string(), session.stat(stat).map(|value| value.base))).collect()
    }

    /// The nearest object that fits, if it is nearby.
    fn nearest(&self, fits: impl Fn(&Object) -> bool) -> Option<ObjectId> {
        let session = self.session();
        let fitting = session.objects().iter().filter(|object| fits(object));
        let distances = fitting.filter_map(|object| Some((object.id, session.distance_to(object.id)?)));
        distances
            .filter(|(_, distance)| *distance < NEARBY)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(id, _)| id)
    }
}

fn talks(player: &mut Player) {
    let name = player.session().player().name.clone();
    player.run(&format!("tell {name}, un café"));
    assert!(player.session().chat().any(|line| line.text.starts_with("un caf")));
    assert!(player.attempt("tell Nobody At All, hello").unwrap_err().contains("not online"));
    player.run("appraise me");
    assert_eq!(player.session().appraisal().unwrap().name, name);
    if player.session().social().fellowship.is_none() {
        player.run("found A Short Evening");
        assert_eq!(player.session().social().fellowship.as_ref().unwrap().members.len(), 1);
        player.run("leave");
    }
}

/// Each line follows the last with no pause, and the first follows a change of stance.
fn handles_its_things(player: &mut Player) {
    let before = player.belongings();
    if player.session().weapon_mode() != CombatMode::MISSILE {
        player.run("combat");
        assert_ne!(player.session().player().combat_mode(), CombatMode::NON_COMBAT);
        player.run("combat peace");
    }
    // Coins if there are any, since the one that is dropped could be taken by somebody else.
    let stacks =
        player.session().inventory().filter(|item| item.stack() > Some(1) && item.wielder().is_none());
    match stacks
        .max_by_key(|item| (item.weenie.item_type == ItemType::MONEY, item.id))
        .map(|it| (it.id, it.name().to_owned()))
    {
        Some((stack, name)) => {
            player.run(&format!("drop {stack} 1"));
            assert_eq!(player.belongings()[&name].0, before[&name].0 - 1);
            let dropped = player.nearest(|object| object.name() == name).expect("the dropped item");
            player.run(&format!("take {dropped}"));
            assert!(!player.session().carries(dropped), "it has joined a stack");
        }
        None => eprintln!("Left out: dropping and taking, since the character has no stack."),
    }
    // Only what has one place to go, so that it goes back there.
    let clothes = player.session().equipment().filter(|item| item.worn_at() == item.valid_slots());
    match clothes.map(|item| item.id).min() {
        Some(worn) => {
            player.run(&format!("unwield {worn}"));
            assert_ne!(player.belongings(), before);
            player.run(&format!("wield {worn}"));
        }
        None => eprintln!("Left out: wielding, since the character wears no clothes."),
    }
    assert_eq!(player.belongings(), before);
}

/// What is nearby may be locked, taken or behind a wall. So a use may fail, but must say rightly whether it did.
fn looks_round(player: &mut Player) {
    if player.session().place().is_none() {
        return eprintln!("Left out: walking, chests and shops, which need ARWIC_DATS.");
    }
    let start = player.session().position().unwrap();
    player.run("jump 0.2");
    match player.nearest(|object| object.kind() == Kind::Chest) {
        Some(chest) => {
            let outcome = player.attempt(&format!("use {chest}"));
            player.pause();
            assert_eq!(outcome.is_ok(), player.session().current_root() == Some(chest));
            player.run("close");
        }
        None => eprintln!("Left out: a chest, since none is nearby."),
    }
    match player.nearest(|object| object.kind() == Kind::Vendor) {
        Some(vendor) => {
            let outcome = player.attempt(&format!("use {vendor}"));
            player.pause();
            assert_eq!(outcome.is_ok(), player.session().vendor().is_some_and(|shop| shop.id == vendor));
        }
        None => eprintln!("Left out: a shop, since none is nearby."),
    }
    let origin = start.frame.origin;
    player.run(&format!("goto {} {} {} {}", start.cell, origin.x, origin.y, origin.z));
    assert!(player.session().position().unwrap().distance(&start) < 1.5);
}

#[test]
#[ignore = "needs a server in ARWIC_SERVER, with ARWIC_ACCOUNT and ARWIC_PASSWORD"]
fn live_server_hosts_a_short_evening() {
    let network = Network::start().unwrap();
    let mut player = Player::log_in(&network, Some(RECORDING));
    assert!(player.session().vitals().health.max > 0 && !player.session().player().name.is_empty());
    talks(&mut player);
    handles_its_things(&mut player);
    looks_round(&mut player);

    // What the server gives at the next login is what it believed all along.
    let (belongings, figures) = (player.belongings(), player.base_figures());
    let place = player.session().position().unwrap();
    player.run("log_off");
    eprintln!("{:?}\n{:?}", player.session().message_counts(), player.client.stats());
    assert_eq!(player.session().message_counts().undecoded, 0);
    player.client.disconnect();
    eprintln!("The traffic, without the password, is in {RECORDING}");

    let mut player = Player::log_in(&network, None);
    assert_eq!((player.belongings(), player.base_figures()), (belongings, figures));
    assert!(player.session().position().unwrap().distance(&place) < 1.5);
    player.run("log_off");
    player.client.disconnect();

    #[cfg(feature = "window")]
    if let Some(dats) = dats_folder() {
        let out = concat!(env!("CARGO_TARGET_TMPDIR"), "/live-server.png");
        let args =
            ["render", "--dats", dats.to_str().unwrap(), "--replay", RECORDING, "--out", out, "--json"];
        let counts = crate::support::Home::new().json(&args);
        assert!(counts["objects"].as_u64() > Some(0), "{counts}");
        eprintln!("The spot is in {out}");
    }
}
