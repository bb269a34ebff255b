//! Our whole server, sent the datagrams that ACE was sent, and our whole client, sent ACE's refusals.

use crate::support::{TIMEOUT, server};
use arwic_client::{Cause, Ending, Session};
use arwic_net::{Host, HostOptions};
use arwic_server::{Operation, Options};
use arwic_testkit::{hex_bytes, shared_json};
use arwic_transport::{ClientConnection, ClientEvent, ClientOptions, LoginRequest, Port};
use arwic_transport::{Header, Optional, Packet, PacketBuilder};
use serde_json::Value;
use std::net::UdpSocket;
use std::time::Duration;

/// The port, the opcode and, of a CharacterError, the code, for each message in a datagram.
fn summary(second_port: bool, datagram: &[u8]) -> Vec<(bool, Vec<u8>)> {
    let length = |data: &[u8]| if data.starts_with(&[0x59, 0xF6]) { 8 } else { 4 };
    let first_parts = Packet::parse(datagram).unwrap().fragments().filter(|part| part.index == 0);
    first_parts.map(|part| (second_port, part.data[..length(part.data)].to_vec())).collect()
}

/// Sends a script's LoginRequest, answers as a client does, and gives the summary of the first `count` messages.
fn log_in(host: &Host, login: &[u8], count: usize) -> Vec<(bool, Vec<u8>)> {
    let (socket, server) = (UdpSocket::bind("127.0.0.1:0").unwrap(), host.address());
    socket.set_read_timeout(Some(Duration::from_millis(100))).unwrap();
    socket.send_to(login, server).unwrap();
    let (mut heard, mut response, mut buffer) = (Vec::new(), Vec::new(), [0; 1024]);
    for _ in 0..TIMEOUT.as_millis() / 100 {
        let Ok((len, from)) = socket.recv_from(&mut buffer) else {
            socket.send_to(&response, (server.ip(), server.port() + 1)).unwrap();
            continue;
        };
        if let Some(Optional::ConnectRequest(request)) =
            Packet::parse(&buffer[..len]).unwrap().optionals().next()
        {
            PacketBuilder::new(&mut response, Header::default())
                .optional(Optional::ConnectResponse(request.cookie))
                .finish(None);
        }
        // Other clients ignore the messages of our own extension.
        heard.extend(
            summary(from != server, &buffer[..len])
                .into_iter()
                .filter(|(_, opcode)| opcode[1] & 0xFE == 0xF6),
        );
        if heard.len() >= count {
            break;
        }
    }
    heard
}

#[test]
#[ignore = "needs ../shared"]
fn logins_and_refusals_draw_aces_messages_from_aces_ports() {
    let scripts = shared_json("vectors/sessions.json");
    let steps = |name: &str, event: &'static str| {
        let script =
            scripts["scripts"].as_array().unwrap().iter().find(|script| script["name"] == name).unwrap();
        script["steps"].as_array().unwrap().iter().filter(move |step| step["ev"] == event)
    };
    let bytes = |step: &Value| hex_bytes(&step["hex"]);
    let login = |name| bytes(steps(name, "c2s").next().unwrap());
    type SetUp = fn(&mut Options);
    let cases: [(&str, usize, SetUp); 9] = [
        ("login", 3, |_| {}),
        ("bad_password", 1, |_| {}),
        ("banned", 1, |_| {}),
        ("no_password", 1, |_| {}),
        ("wrong_version", 1, |_| {}),
        ("server_full", 1, |options| options.max_players = 0),
        ("unknown_account", 1, |options| options.new_accounts = false),
        ("world_closed", 1, |options| options.closed = true),
        ("account_in_use", 1, |_| {}),
    ];
    for (name, count, set_up) in cases {
        let host = Host::start(server(set_up), HostOptions::default()).unwrap();
        if ["bad_password", "banned", "account_in_use"].contains(&name) {
            log_in(&host, &login("login"), 3);
        }
        if name == "banned" {
            host.operate(Operation::Ban {
                account: "testaccount".into(),
                seconds: 3600,
                reason: "test".into(),
            })
            .unwrap();
        }
        let to_newcomer = steps(name, "s2c").filter(|step| name != "account_in_use" || step["client"] == "B");
        let expected = to_newcomer.flat_map(|step| summary(step["port"] == 9001, &bytes(step)));
        assert_eq!(log_in(&host, &login(name), count), Vec::from_iter(expected.take(count)), "{name}");
    }
}

/// How a session ends that hears what ACE said to `who` in a script.
fn ending(script: &Value, who: &str) -> Ending {
    let login = LoginRequest::new("testaccount", "testpassword".into());
    let mut connection = ClientConnection::new(Duration::ZERO, login, ClientOptions::default());
    let mut session = Session::new(arwic_client::Options::new("testaccount"));
    for step in
        script["steps"].as_array().unwrap().iter().filter(|step| step["ev"] == "s2c" && step["client"] == who)
    {
        let port = if step["port"] == 9000 { Port::First } else { Port::Second };
        connection.receive(Duration::ZERO, port, &hex_bytes(&step["hex"]));
        while let Some(event) = connection.poll_event() {
            if let ClientEvent::Message(message) = event {
                session.receive(Duration::ZERO, &message.bytes);
            }
        }
    }
    session.failure().unwrap_or_else(|| panic!("{} did not end", script["name"])).clone()
}

#[test]
#[ignore = "needs ../shared"]
fn each_of_aces_refusals_becomes_a_sentence() {
    let scripts = shared_json("vectors/sessions.json");
    let cases = [
        ("bad_password", "A", Cause::Refused, "password"),
        ("account_in_use", "A", Cause::AccountInUse, "logged in"),
        ("account_in_use", "B", Cause::AccountInUse, "logged in"),
        ("server_full", "A", Cause::ServerFull, "full"),
        ("world_closed", "A", Cause::ServerFull, "closed"),
        ("no_password", "A", Cause::Refused, "password"),
        ("unknown_account", "A", Cause::Refused, "account"),
        ("banned", "A", Cause::Refused, "banned"),
        ("wrong_version", "A", Cause::Refused, "version"),
        ("ddd_newer", "A", Cause::Refused, "data files"),
        ("ddd_older", "A", Cause::Refused, "data files"),
    ];
    for (name, who, cause, word) in cases {
        let script =
            scripts["scripts"].as_array().unwrap().iter().find(|script| script["name"] == name).unwrap();
        let Ending { cause: found, reason } = ending(script, who);
        let is_sentence =
            reason.starts_with(char::is_uppercase) && reason.ends_with('.') && !reason.contains("0x");
        assert!(found == cause && is_sentence && reason.contains(word), "{name}: {found:?}, {reason}");
    }
}
