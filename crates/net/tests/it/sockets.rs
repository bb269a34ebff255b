//! Real sockets on loopback.

use crate::support::*;
use arwic_client::{Cause, Command, Event, Options, State};
use arwic_net::{Client, Conditions, ConnectOptions, Error, Host, HostOptions, Network, Pace};
use arwic_transport::{Flags, Header, LoginRequest, Optional, PacketBuilder};
use std::io::{Read, Write};
use std::net::{TcpStream, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

fn plain() -> ConnectOptions {
    ConnectOptions::new(PASSWORD)
}

fn say(client: &mut Client, text: &str) {
    client.session_mut().command(Command::Say { text: text.into() });
    client.tick();
}

#[test]
fn two_clients_talk_through_a_lossy_network_and_dropping_one_disconnects_it() {
    let host = host();
    let conditions = Conditions::bad(0.1, Duration::from_millis(20));
    let slow = Conditions::bad(0.0, Duration::from_millis(20));
    let mut ann = enter(&host, "ann", ConnectOptions { conditions: slow, ..plain() });
    let mut bob =
        enter(&host, "bob", ConnectOptions { conditions, seed: 1, handshake_timeout: TIMEOUT, ..plain() });
    say(&mut ann, "hello");
    hear(&mut bob, "hello");
    wait_until(&mut ann, |ann| ann.is_acknowledged());
    wait_until(&mut ann, |ann| ann.stats().round_trip.is_some());
    assert!(ann.stats().round_trip >= Some(Duration::from_millis(40)));
    let id = ann.session().player().id;
    assert!(bob.session().objects().get(id).is_some());
    drop(ann);
    let left = bob.now();
    wait_until(&mut bob, |bob| bob.session().objects().get(id).is_none());
    assert!(bob.now() - left < Duration::from_secs(50), "that was the timeout, not a Disconnect");
}

#[test]
fn acks_go_on_while_the_caller_does_not_tick() {
    let host = host();
    let (ann, mut bob) = (enter(&host, "ann", plain()), enter(&host, "bob", plain()));
    let before = ann.stats().sent;
    wait_until(&mut bob, |_| ann.stats().sent >= before + 2);
}

#[test]
fn a_recording_replays_and_holds_no_password() {
    let (host, folder) = (host(), tempfile::tempdir().unwrap());
    let file = folder.path().join("visit.pcap");
    let mut ann = enter(&host, "ann", ConnectOptions { record: Some(file.clone()), ..plain() });
    say(&mut ann, "on the record");
    hear(&mut ann, "on the record");
    let objects = ann.session().objects().len();
    drop(ann);
    assert!(!std::fs::read(&file).unwrap().windows(PASSWORD.len()).any(|text| text == PASSWORD.as_bytes()));
    let mut replay = Client::replay(&file, Options::default(), Pace::AtOnce).unwrap();
    hear(&mut replay, "on the record");
    assert!(replay.is_replay_finished());
    assert_eq!((replay.session().state(), replay.session().objects().len()), (State::InWorld, objects));
}

#[test]
fn players_are_served_through_junk_forged_ids_and_half_open_logins() {
    let (host, stop) = (host(), AtomicBool::new(false));
    let (mut ann, address) = (enter(&host, "ann", plain()), host.address());
    let flood = || {
        let (mut random, mut out) = (fastrand::Rng::with_seed(1), Vec::new());
        for round in (0..200_000).take_while(|_| !stop.load(Ordering::Relaxed)) {
            let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
            let junk = Vec::from_iter((0..random.usize(..1500)).map(|_| random.u8(..)));
            PacketBuilder::new(
                &mut out,
                Header { flags: Flags::DISCONNECT, id: round as u16 % 2, ..Header::default() },
            )
            .finish(None);
            for (port, datagram) in [(0, &junk), (1, &junk), (0, &out), (1, &out)] {
                socket.send_to(datagram, (address.ip(), address.port() + port)).unwrap();
            }
            if round % 20 == 0 && round < 4000 {
                let login = LoginRequest::new(format!("ghost{round}"), "boo".into()).to_bytes();
                PacketBuilder::new(&mut out, Header::default())
                    .optional(Optional::LoginRequest(&login))
                    .finish(None);
                socket.send_to(&out, address).unwrap();
            }
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(flood);
        wait_until(&mut ann, |_| metric(&host, "arwic_datagrams_dropped_total") > 5000.0);
        assert!(metric(&host, "arwic_logins_total") > 20.0);
        let mut bob = enter(&host, "bob", plain());
        say(&mut ann, "still here");
        hear(&mut bob, "still here");
        stop.store(true, Ordering::Relaxed);
    });
}

#[test]
fn metrics_and_health_are_served_past_callers_that_say_nothing() {
    let mut host = host();
    let address = host.serve_metrics("127.0.0.1:0".parse().unwrap()).unwrap();
    let mut ann = enter(&host, "ann", plain());
    let _mute = Vec::from_iter((0..40).map(|_| TcpStream::connect(address).unwrap()));
    let get = |path: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: here\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    };
    wait_until(&mut ann, |_| get("/metrics").contains("\narwic_players 1\n"));
    assert!(get("/metrics").contains("\narwic_tick_seconds_bucket{le=\"0.016\"} "));
    assert!(get("/health").starts_with("HTTP/1.1 200") && get("/other").starts_with("HTTP/1.1 404"));
}

#[test]
fn stopping_a_host_tells_its_players_and_a_taken_port_is_named() {
    let host = host();
    let mut ann = enter(&host, "ann", plain());
    let second =
        Host::start(server(|_| {}), HostOptions { port: host.address().port(), ..HostOptions::default() });
    assert!(matches!(second, Err(Error::PortInUse { address, .. }) if address == host.address()));
    host.stop().unwrap();
    wait_until(&mut ann, |ann| ann.session().is_over());
    let ending = ann.session().failure().unwrap();
    assert!(ending.cause == Cause::Lost && !ending.reason.contains("silent"), "{ending:?}");
}

#[test]
fn a_second_login_tries_again_and_the_first_does_not_fight_back() {
    let retries = |client: &mut Client| {
        let events = std::iter::from_fn(|| client.session_mut().poll_event());
        events.filter(|event| matches!(event, Event::Retrying { .. })).count()
    };
    let host = host();
    let mut first = enter(&host, "zoë", plain());
    let network = Network::start().unwrap();
    let mut stranger =
        network.connect(host.address(), ConnectOptions::new("wrong"), Options::new("zoë")).unwrap();
    wait_until(&mut stranger, |client| client.session().is_over());
    assert_eq!((stranger.session().failure().unwrap().cause, retries(&mut stranger)), (Cause::Refused, 0));

    let mut second = enter(&host, "zoe\u{308}", plain());
    assert_eq!(retries(&mut second), 1);
    say(&mut second, "café");
    hear(&mut second, "café");
    wait_until(&mut first, |client| client.session().is_over());
    assert!(first.session().was_displaced() && retries(&mut first) == 0);
}

#[test]
fn an_account_name_that_would_not_arrive_as_typed_is_refused() {
    let (network, silent) = (Network::start().unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let names = ["Zoë?", "Теву", "", &"a".repeat(51)];
    let refused = names.map(|name| {
        matches!(
            network.connect(silent.local_addr().unwrap(), plain(), Options::new(name)),
            Err(Error::Credentials)
        )
    });
    assert_eq!(refused, [false, true, true, true]);
}
