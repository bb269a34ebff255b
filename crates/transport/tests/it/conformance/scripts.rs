//! Whole exchanges with ACE, played against each of our ends.

use super::vectors::{list, word};
use crate::pair::{HOME, header, login, login_datagram, ms};
use arwic_testkit::{hex_bytes, number, shared_json};
use arwic_transport::*;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::time::Duration;

fn scripts() -> Vec<Value> {
    let scripts = list(&shared_json("vectors/sessions.json")["scripts"]).to_vec();
    assert_eq!(scripts.len(), 36);
    scripts
}

fn port(step: &Value) -> Port {
    if step["port"] == 9000 { Port::First } else { Port::Second }
}

fn address(client: &str) -> SocketAddr {
    SocketAddr::new(HOME.ip(), client.as_bytes()[0].into())
}

fn steps<'a>(script: &'a Value, event: &'a str, client: &'a str) -> impl Iterator<Item = &'a Value> {
    list(&script["steps"]).iter().filter(move |step| step["ev"] == event && step["client"] == client)
}

/// What a server said to one client, with its timing and packing left out.
#[derive(Debug, Default, PartialEq)]
struct Transcript {
    grants: Vec<(u64, u32, u32, u32)>,
    messages: BTreeMap<u32, (Port, Message)>,
    rejected: Vec<u32>,
    last_echo: Option<f32>,
    time_syncs: usize,
}

struct Listener {
    said: Transcript,
    asked: BTreeSet<u32>,
    resent: BTreeSet<u32>,
    assembler: Assembler,
}

impl Listener {
    fn new() -> Self {
        Self {
            said: Transcript::default(),
            asked: [].into(),
            resent: [].into(),
            assembler: Assembler::new(1 << 20),
        }
    }

    /// Gives the messages that the datagram completes.
    fn hear(&mut self, port: Port, datagram: &[u8]) -> Vec<Message> {
        let packet = Packet::parse(datagram).unwrap();
        if packet.header.flags.contains(Flags::RETRANSMISSION) {
            self.resent.insert(packet.header.sequence);
            return Vec::new();
        }
        for optional in packet.optionals() {
            match optional {
                Optional::ConnectRequest(r) => {
                    self.said.grants.push((r.cookie, r.client_id, r.server_seed, r.client_seed))
                }
                Optional::RequestRetransmit(numbers) => self.asked.extend(numbers.iter()),
                Optional::RejectRetransmit(numbers) => self.said.rejected.extend(numbers.iter()),
                Optional::EchoResponse(time, _) => self.said.last_echo = Some(time),
                Optional::TimeSync(_) => self.said.time_syncs += 1,
                _ => {}
            }
        }
        let whole = packet.fragments().filter_map(|part| {
            let message = Message { queue: part.queue, bytes: self.assembler.push(ms(0), &part)?.into() };
            self.said.messages.insert(part.sequence, (port, message.clone()));
            Some(message)
        });
        whole.collect()
    }

    fn of_ace(script: &Value, client: &str) -> Self {
        let mut listener = Self::new();
        for step in steps(script, "s2c", client) {
            listener.hear(port(step), &hex_bytes(&step["hex"]));
        }
        listener
    }
}

/// Our server, given the random values that ACE used. The test accepts, sends and closes when ACE's game did.
struct ScriptedServer {
    now: Duration,
    server: ServerEndpoint,
    ids: BTreeMap<SocketAddr, ConnectionId>,
    heard: BTreeMap<SocketAddr, Listener>,
    delivered: Vec<Vec<u8>>,
    closures: Vec<(Duration, Closure)>,
    fast_clock: Option<Duration>,
}

impl ScriptedServer {
    fn new(script: &Value) -> Self {
        let grants = ["A", "B"].into_iter().flat_map(|client| Listener::of_ace(script, client).said.grants);
        let mut secrets =
            Vec::from_iter(grants.map(|g| u128::from(g.0) << 64 | u128::from(g.2) << 32 | u128::from(g.3)));
        let others = if script["name"] == "server_full" { 128u16 } else { 0 };
        secrets.splice(..0, (0..others).map(|n| u128::from(n) << 64));
        let (mut limits, mut secrets) = (Limits::default(), secrets.into_iter());
        limits.connections = 128;
        let mut server = ServerEndpoint::new(limits, 290_029_541.0, move || secrets.next().unwrap_or(0));
        for n in 0..others {
            server.receive(ms(0), Port::First, (HOME.ip(), 1000 + n).into(), &login_datagram(&login()));
        }
        let (ids, heard, delivered, closures) = Default::default();
        Self { now: ms(0), server, ids, heard, delivered, closures, fast_clock: None }
    }

    fn advance(&mut self, to: Duration) {
        let mut out = Vec::new();
        while let Some(at) = self.server.deadline().filter(|&at| at < to && self.now < to) {
            self.now = self.now.max(at);
            while let Some((port, address)) = self.server.poll_transmit(self.now, &mut out) {
                assert!(out.len() <= 484 && (header(&out).id, header(&out).iteration) == (11, 1));
                self.heard.entry(address).or_insert_with(Listener::new).hear(port, &out);
            }
            self.take_events();
        }
        self.now = to;
    }

    fn take_events(&mut self) {
        while let Some(event) = self.server.poll_event() {
            match event {
                ServerEvent::Login { id, address, .. } => _ = self.ids.insert(address, id),
                ServerEvent::Message(_, message) => self.delivered.push(message.bytes),
                ServerEvent::Closed(_, why) => self.closures.push((self.now, why)),
                ServerEvent::FastClock(_) => self.fast_clock = Some(self.now),
                ServerEvent::Connected(_) => {}
            }
        }
    }
}

fn play_to_our_server(script: &Value) {
    let (name, mut scripted) = (script["name"].as_str().unwrap(), ScriptedServer::new(script));
    let mut ace: BTreeMap<_, _> = ["A", "B"].map(|client| (address(client), Listener::new())).into();
    let (mut delivered, mut closures, mut to_close) = (Vec::new(), Vec::new(), Vec::new());
    // Where ACE stalls on an ack that overtook its packet, we deliver the same messages sooner and ask for nothing.
    let recovers = name == "ack_overtakes_data";
    for step in list(&script["steps"]).iter().filter(|step| step["ev"] != "enqueue") {
        let (at, from) = (ms(number(&step["t"])), address(step["client"].as_str().unwrap()));
        scripted.advance(at);
        let id = scripted.ids.get(&from).copied();
        match (step["ev"].as_str().unwrap(), step["state"].as_str().unwrap_or_default()) {
            ("c2s", _) => {
                for id in to_close.drain(..) {
                    scripted.server.close(at, id);
                }
                let verdict = match scripted.server.receive(at, port(step), from, &hex_bytes(&step["hex"])) {
                    Verdict::Verified => "verified",
                    Verdict::BadChecksum => "bad_checksum",
                    Verdict::CookieMatched => "cookie_matched",
                    Verdict::Unchecked => "unchecked",
                };
                // ACE needs a second ConnectResponse. We kept the first, and are connected before that comes.
                let sooner = name == "early_connect_response" && step["ace"] == "cookie_matched";
                assert!(
                    step["ace"] == verdict || (sooner && scripted.server.stats().half_open == 0),
                    "{name}: {verdict}: {step}"
                );
                scripted.take_events();
                delivered.extend(step["delivered"].as_array().into_iter().flatten().map(hex_bytes));
                assert!(scripted.delivered == delivered || recovers, "{name}: {}", step["note"]);
            }
            ("s2c", _) => {
                let messages = ace.get_mut(&from).unwrap().hear(port(step), &hex_bytes(&step["hex"]));
                if let Some(id) = id {
                    for message in messages.iter() {
                        scripted.server.send(id, message.queue, &message.bytes);
                    }
                }
            }
            (_, "AuthConnectResponse") => scripted.server.accept(at, id.unwrap()),
            (_, "terminating:PacketHeaderDisconnect") => closures.push((at, Closure::Left)),
            (_, "terminating:NetworkTimeout") => closures.push((at, Closure::Silence)),
            (_, "terminating:AbnormalSequenceReceived") => closures.push((at, Closure::TooFarAhead)),
            (_, "removed") if name == "repeated_login_request" => closures.push((at, Closure::Abandoned)),
            (_, state) if state.starts_with("terminating:") => to_close.extend(id),
            _ => {}
        }
    }
    scripted.advance(ms(number(&script["end_t"]) + 50));
    assert_eq!((scripted.delivered, scripted.closures), (delivered, closures), "{name}");
    assert_eq!(scripted.fast_clock, (name == "fast_client_clock").then_some(ms(10_250)), "{name}");
    for (client, mut theirs) in ace {
        let mut ours = scripted.heard.remove(&client).unwrap_or_else(Listener::new);
        if name == "wrong_version" {
            // The wording of the refusal is our own, so only its opcode is compared.
            for m in ours.said.messages.values_mut().chain(theirs.said.messages.values_mut()) {
                m.1.bytes.truncate(4);
            }
        }
        let [mine, aces] = [&mut ours, &mut theirs].map(|side| {
            let mut messages = Vec::from_iter(std::mem::take(&mut side.said.messages).into_values());
            messages.sort_by(|a, b| a.1.bytes.cmp(&b.1.bytes));
            messages
        });
        assert_eq!((mine, ours.said), (aces, theirs.said), "{name}");
        assert!(ours.asked.is_superset(&theirs.asked) || recovers, "{name}: we asked for {:?}", ours.asked);
        assert!(ours.resent.is_superset(&theirs.resent), "{name}: we resent {:?}", ours.resent);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn our_server_gives_aces_verdicts_in_every_script() {
    for script in &scripts() {
        play_to_our_server(script);
    }
}

fn play_to_our_client(script: &Value, who: &str) {
    let name = &script["name"];
    let Some(hello) = steps(script, "c2s", who).next() else { return };
    let (mut now, mut out, mut sent) = (ms(number(&hello["t"])), Vec::new(), Vec::new());
    let login = LoginRequest::parse(&hex_bytes(&hello["hex"])[20..]).unwrap();
    let mut client = ClientConnection::new(now, login, ClientOptions::default());
    client.send(9, b"ours");
    // The script never acks our packets, so after a minute our client correctly disconnects.
    for step in steps(script, "s2c", who).filter(|step| number(&step["t"]) < 60_000) {
        let (at, bytes) = (ms(number(&step["t"])), hex_bytes(&step["hex"]));
        while let Some(due) = client.deadline().filter(|&due| due <= at) {
            now = now.max(due);
            sent.extend(client.poll_transmit(now, &mut out).map(|port| (port, out.clone())));
        }
        now = at;
        let verdict = client.receive(now, port(step), &bytes);
        let repeat = header(&bytes).flags.contains(Flags::RETRANSMISSION);
        assert!(
            verdict == Verdict::Verified || repeat || name == "wrong_version",
            "{name}: {}",
            step["note"]
        );
    }
    client.disconnect();
    while let Some(port) = client.poll_transmit(now, &mut out) {
        sent.push((port, out.clone()));
    }
    let ace = Listener::of_ace(script, who).said;
    let events = Vec::from_iter(std::iter::from_fn(|| client.poll_event()));
    let connected = (ace.time_syncs > 0).then_some(ClientEvent::Connected);
    let messages = ace.messages.into_values().map(|(_, message)| ClientEvent::Message(message));
    assert_eq!(events, Vec::from_iter(connected.into_iter().chain(messages)), "{name}");
    assert_eq!(sent[0], (Port::First, hex_bytes(&hello["hex"])), "{name}");
    let mut keys = KeyWindow::new(word(&script["clients"][who]["client_seed"]));
    for (port, bytes) in &sent[1..] {
        let packet = Packet::parse(bytes).unwrap();
        let (flags, grant) = (packet.header.flags, ace.grants.last().unwrap());
        assert_eq!(
            (*port == Port::Second, u32::from(packet.header.id)),
            (flags == Flags::CONNECT_RESPONSE, grant.1)
        );
        let intact = packet.plain_checksum_ok() || packet.key().is_some_and(|key| keys.accept(key));
        assert!(intact || flags.contains(Flags::RETRANSMISSION), "{name}: {packet:?}");
        assert!(!flags.contains(Flags::REQUEST_RETRANSMIT), "{name}: nothing was lost");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn our_client_copes_with_aces_bytes_in_every_script() {
    for script in scripts() {
        for who in ["A", "B"] {
            play_to_our_client(&script, who);
        }
    }
}
