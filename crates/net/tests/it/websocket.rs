//! The WebSocket gateway, over real sockets on loopback.

use arwic_net::{Host, HostOptions};
use arwic_server::{Operation, Options, Server, Storage};
use arwic_terrain::Map;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

const MAP: &str = "arwic-map 1\nsize 5 3\nstart 1 1\n[legend]\ng grass\nw water\n[objects]\ntree 1 2\n\
    [z]\n0 0 0 0 0\n-3 0 0 2 5\n0 0 0 0 0\n[terrain]\ngwggg\nggggg\nggggg\n";
const TIMEOUT: Duration = Duration::from_secs(60);

fn host() -> Host {
    static PACK: LazyLock<arwic_world::Pack> = LazyLock::new(arwic_demo::pack);
    let mut options = Options::default();
    options.cheap_hashing = true;
    let map = Map::parse(MAP).unwrap();
    let server = Server::new(options, map, PACK.clone(), Storage::Memory).unwrap();
    let origins = vec!["https://game.example/".into()];
    Host::start(server, HostOptions { websocket: true, origins, ..HostOptions::default() }).unwrap()
}

fn connect(host: &Host) -> TcpStream {
    let stream = TcpStream::connect(SocketAddr::new(host.address().ip(), host.address().port() + 2)).unwrap();
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream
}

struct Player(WebSocket<TcpStream>);

impl Player {
    fn open(host: &Host) -> Self {
        Self::from(host, None).unwrap()
    }

    fn from(host: &Host, origin: Option<&str>) -> Result<Self, String> {
        let stream = connect(host);
        let mut request = format!("ws://{}/", stream.peer_addr().unwrap()).into_client_request().unwrap();
        request
            .headers_mut()
            .extend(origin.map(|origin| (tungstenite::http::header::ORIGIN, origin.parse().unwrap())));
        tungstenite::client(request, stream)
            .map(|(socket, _)| Self(socket))
            .map_err(|error| error.to_string())
    }

    fn enter(host: &Host, account: &str) -> Self {
        let mut player = Self::open(host);
        player.send(hello(account, "secret"));
        let welcome = player.next(&["welcome", "error"]);
        assert!(welcome["id"].as_str().is_some_and(|id| id.starts_with("0x")), "{welcome}");
        player
    }

    fn send(&mut self, value: Value) {
        self.0.send(Message::text(value.to_string())).unwrap();
    }

    fn next(&mut self, types: &[&str]) -> Value {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                let value: Value = serde_json::from_str(&text).unwrap();
                if types.iter().any(|wanted| value["type"] == *wanted) {
                    return value;
                }
            }
        }
    }

    /// The next answer to a move, as `moved 2,1,0` or `too_steep 1,1,0`.
    fn answer(&mut self) -> String {
        let value = self.next(&["moved", "blocked", "error"]);
        let what = value.get("reason").unwrap_or(&value["type"]).as_str().unwrap();
        format!("{what} {},{},{}", value["x"], value["y"], value["z"])
    }

    fn step(&mut self, direction: &str) -> String {
        self.send(json!({"type": "move", "direction": direction}));
        self.answer()
    }

    /// The reason in the error, which a close must follow.
    fn refusal(mut self) -> String {
        let error = self.next(&["error"]);
        assert!(matches!(self.0.read(), Ok(Message::Close(_))));
        error["reason"].as_str().unwrap().into()
    }
}

fn hello(account: &str, password: &str) -> Value {
    json!({"type": "hello", "version": 1, "account": account, "password": password, "unknown": [1]})
}

fn players(host: &Host) -> String {
    host.operate(Operation::Who).unwrap()
}

#[test]
fn steps_of_0_and_2_pass_and_3_is_refused_up_and_down() {
    let host = host();
    let mut player = Player::enter(&host, "walker");
    for (direction, answer) in [
        ("west", "too_steep 1,1,0"),
        ("north", "unwalkable 1,1,0"),
        ("northeast", "unwalkable 1,1,0"),
        ("south", "occupied 1,1,0"),
        ("east", "moved 2,1,0"),
        ("east", "moved 3,1,2"),
        ("east", "too_steep 3,1,2"),
        ("north", "moved 3,0,0"),
        ("north", "out_of_bounds 3,0,0"),
    ] {
        assert_eq!(player.step(direction), answer, "going {direction}");
    }
}

#[test]
fn a_forged_z_never_becomes_the_truth() {
    let host = host();
    let mut player = Player::enter(&host, "forger");
    player.send(json!({"type": "moved", "x": 0, "y": 1, "z": -3}));
    player.next(&["ignored"]);
    player.send(json!({"type": "move", "direction": "west", "z": -2, "x": 0}));
    assert_eq!(player.answer(), "too_steep 1,1,0");
    player.send(json!({"type": "move", "direction": "east", "z": 255}));
    assert_eq!(player.answer(), "moved 2,1,0");
}

#[test]
fn moves_sent_with_the_hello_are_answered_in_order_at_the_servers_pace_and_others_see_them() {
    let host = host();
    let (mut watcher, mut player, began) =
        (Player::enter(&host, "watcher"), Player::open(&host), Instant::now());
    player.send(hello("hasty", "secret"));
    for direction in ["east", "west"].repeat(6) {
        player.send(json!({"type": "move", "direction": direction}));
    }
    assert_eq!([(); 12].map(|()| player.answer()).to_vec(), ["moved 2,1,0", "moved 1,1,0"].repeat(6));
    assert!(began.elapsed() > Duration::from_secs(1), "twelve steps cannot be taken at once");
    assert_eq!(watcher.next(&["walked"])["x"], 2);
    player.0.close(None).unwrap();
    watcher.next(&["gone"]);
}

#[test]
fn more_moves_than_may_wait_are_all_answered_and_end_with_their_sender() {
    let host = host();
    let (mut watcher, mut player) = (Player::enter(&host, "watcher"), Player::enter(&host, "hasty"));
    for direction in [vec!["west"; 270], ["east", "west"].repeat(1000)].concat() {
        player.0.write(Message::text(json!({"type": "move", "direction": direction}).to_string())).unwrap();
    }
    player.0.flush().unwrap();
    for _ in 0..270 {
        assert_eq!(player.answer(), "too_steep 1,1,0");
    }
    assert_eq!([player.answer(), player.answer()], ["moved 2,1,0", "moved 1,1,0"]);
    drop(player);
    watcher.next(&["gone"]);
}

#[test]
fn a_bad_start_gets_an_error_and_a_close() {
    let host = host();
    let _owner = Player::enter(&host, "owner");
    for (frame, reason) in [
        (hello("owner", "guess").to_string(), "password is wrong"),
        (json!({"type": "hello", "version": 2, "account": "a", "password": "b"}).to_string(), "version 1"),
        (
            json!({"type": "hello", "version": 1, "account": "a", "password": 12345}).to_string(),
            "\"password\" must be a string",
        ),
        (json!({"type": "move", "direction": "east"}).to_string(), "must be a hello"),
        (json!({"type": "move", "direction": "up"}).to_string(), "must be north"),
        ("[".repeat(4000), "one JSON object"),
        ("x".repeat(4097), "4096 bytes at most"),
        ("x".repeat(300_000), "4096 bytes at most"),
    ] {
        let mut player = Player::open(&host);
        player.0.send(Message::text(frame)).unwrap();
        let refusal = player.refusal();
        assert!(refusal.contains(reason) && !refusal.contains("12345"), "{refusal}");
    }
}

#[test]
fn only_allowed_origins_connect() {
    let host = host();
    assert!(Player::from(&host, Some("https://GAME.example")).is_ok());
    for own in ["127.0.0.1", "localhost"] {
        assert!(Player::from(&host, Some(&format!("http://{own}:{}", host.address().port() + 2))).is_ok());
    }
    for origin in ["https://game.example.evil.example", "http://game.example", "null", "http://localhost"] {
        assert!(Player::from(&host, Some(origin)).err().unwrap().contains("403"), "{origin}");
    }
}

#[test]
fn floods_are_cut_off_and_others_play_on() {
    let host = host();
    let mut honest = Player::enter(&host, "honest");
    let mut hasty = Player::enter(&host, "hasty");
    for _ in 0..1000 {
        hasty.0.write(Message::text(r#"{"type":"noise"}"#)).unwrap();
    }
    hasty.0.flush().unwrap();
    assert!(hasty.refusal().contains("too many frames"));

    // A text frame that never ends, in empty fragments.
    let mut endless = Player::open(&host);
    let fragments = [[1, 0x80, 0, 0, 0, 0].to_vec(), [0, 0x80, 0, 0, 0, 0].repeat(100_000)].concat();
    endless.0.get_mut().write_all(&fragments).unwrap();
    assert!(endless.refusal().contains("too much data"));

    let mut junk = connect(&host);
    junk.write_all(b"\x16\x03\x01 not HTTP\r\n\r\n").unwrap();
    assert_eq!(junk.read(&mut [0]).unwrap_or(0), 0);
    assert_eq!(honest.step("east"), "moved 2,1,0");
}

#[test]
fn silent_connections_make_room_for_players() {
    let host = host();
    let mut first = connect(&host);
    let _crowd: Vec<_> = (0..256).map(|_| connect(&host)).collect();
    assert_eq!(first.read(&mut [0]).unwrap_or(0), 0);
    assert_eq!(Player::enter(&host, "late").step("east"), "moved 2,1,0");
}

#[test]
fn a_client_that_never_reads_is_dropped_and_others_play_on() {
    let host = host();
    let (_deaf, mut honest, began) =
        (Player::enter(&host, "deaf"), Player::enter(&host, "honest"), Instant::now());
    while players(&host).contains("deaf") {
        assert!(
            began.elapsed() < Duration::from_secs(50),
            "it must be dropped for not reading, not for its silence"
        );
        host.operate(Operation::Announce("news ".repeat(6000))).unwrap();
        honest.next(&["chat"]);
    }
    assert_eq!(honest.step("east"), "moved 2,1,0");
}
