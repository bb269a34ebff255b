//! For those with an account on a server:
//! `ARWIC_SERVER=HOST ARWIC_ACCOUNT=A ARWIC_PASSWORD=P cargo test -p arwic live_server -- --ignored --nocapture`.
//!
//! `ARWIC_CHARACTER` chooses a character other than the first. With `ARWIC_DATS`, a picture of the spot is saved.

use arwic_client::{Choice, Command, Event, Options, State};
use arwic_dat::Dats;
use arwic_net::{Client, ConnectOptions, ServerAddress};
use std::env;
use std::sync::Arc;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(120);
const RECORDING: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/live-server.pcap");

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("set {name}"))
}

fn wait_for(what: &str, client: &mut Client, done: impl Fn(&Client) -> bool) {
    let end = client.now() + PATIENCE;
    while !done(client) {
        let session = client.session();
        assert!(
            client.now() < end && !session.is_over(),
            "no {what}: {:?}, {:?}",
            session.state(),
            session.failure()
        );
        client.wait(Duration::from_millis(20));
    }
}

#[test]
#[ignore = "needs a server in ARWIC_SERVER, with ARWIC_ACCOUNT and ARWIC_PASSWORD"]
fn live_server_lets_a_character_in_and_out() {
    let server: ServerAddress = variable("ARWIC_SERVER").parse().unwrap();
    let dats = env::var_os("ARWIC_DATS").map(|folder| std::path::absolute(folder).unwrap());
    let options = Options {
        character: env::var("ARWIC_CHARACTER").map_or(Choice::First, Choice::Named),
        dats: dats.as_ref().map(|folder| Arc::new(Dats::open(folder).unwrap())),
        ..Options::new(variable("ARWIC_ACCOUNT"))
    };
    let connect =
        ConnectOptions { record: Some(RECORDING.into()), ..ConnectOptions::new(variable("ARWIC_PASSWORD")) };
    // With no cache on disk, a world that the server sends is in the recording.
    let mut client =
        arwic_net::Network::start().unwrap().connect(server.resolve().unwrap(), connect, options).unwrap();

    wait_for("entry", &mut client, |client| client.session().state() == State::InWorld);
    let (me, stay) = (client.session().player().id, client.now() + Duration::from_secs(3));
    wait_for("echo", &mut client, |client| client.now() > stay && client.stats().round_trip.is_some());
    let mut events = std::iter::from_fn(|| client.session_mut().poll_event());
    let own = events.find(|event| matches!(event, Event::Spawned(object) if object.id == me));
    let Some(Event::Spawned(own)) = own else { panic!("the character's own CreateObject never came") };
    assert!(!own.name.is_empty() && own.cell.is_some(), "{own:?}");
    eprintln!("{own:?}\n{:?}\n{:?}", client.session().message_counts(), client.stats());

    client.session_mut().command(Command::LogOff);
    wait_for("log-off", &mut client, |client| client.session().state() == State::CharacterSelect);
    client.disconnect();
    assert_eq!(client.session().state(), State::Disconnected);
    eprintln!("The traffic, without the password, is in {RECORDING}");

    #[cfg(feature = "window")]
    if let Some(dats) = dats {
        let out = concat!(env!("CARGO_TARGET_TMPDIR"), "/live-server.png");
        let args =
            ["render", "--dats", dats.to_str().unwrap(), "--replay", RECORDING, "--out", out, "--json"];
        let counts = crate::support::Home::new().json(&args);
        assert!(counts["objects"].as_u64() > Some(0), "{counts}");
        eprintln!("The spot is in {out}");
    }
}
