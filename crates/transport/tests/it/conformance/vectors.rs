//! Keys, hashes and single datagrams.

use crate::pair::{HOME, login, login_datagram, secs};
use arwic_testkit::{hex_bytes, number, shared_json};
use arwic_transport::*;
use serde_json::{Value, json};

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

pub(super) fn word(value: &Value) -> u32 {
    number(value) as u32
}

fn keys(seed: &Value) -> impl Iterator<Item = u32> + use<> {
    let mut stream = Isaac::new(word(seed));
    std::iter::repeat_with(move || stream.next_key())
}

#[test]
#[ignore = "needs ../shared"]
fn isaac_streams_and_windows() {
    let vectors = shared_json("vectors/isaac.json");
    for stream in list(&vectors["streams"]) {
        assert!(keys(&stream["seed"]).take(600).eq(list(&stream["words"]).iter().map(word)));
        assert_eq!(keys(&stream["seed"]).nth(100_000), Some(word(&stream["word_100000"])));
    }
    for case in list(&vectors["window"]) {
        let mut window = KeyWindow::new(word(&case["seed"]));
        let offer = |index| window.accept(keys(&case["seed"]).nth(number(index) as usize).unwrap());
        assert_eq!(
            Value::from_iter(list(&case["key_indexes"]).iter().map(offer)),
            case["accepted"],
            "{case}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn hashes() {
    let vectors = shared_json("vectors/hash32.json");
    for case in list(&vectors["cases"]) {
        assert_eq!(hash32(&hex_bytes(&case["hex"])), word(&case["hash"]), "{case}");
    }
    for case in list(&vectors["long"]) {
        let bytes = Vec::from_iter((0..number(&case["len"])).map(|i| (i % 251) as u8));
        assert_eq!(hash32(&bytes), word(&case["hash"]), "{case}");
    }
}

fn describe_login(body: &[u8]) -> Value {
    let login = LoginRequest::parse(body).unwrap();
    assert_eq!(login.to_bytes(), body);
    let mut fields = json!({"version": login.version, "length": body.len() - 12, "auth_flags": login.flags,
        "timestamp": login.timestamp, "account": login.account, "login_as": login.login_as});
    let kind = match login.credential {
        Credential::Password(secret) => {
            fields["password"] = secret.expose().into();
            2
        }
        Credential::Ticket(secret) => {
            fields["ticket"] = secret.expose().into();
            0x4000_0002
        }
        Credential::None(kind) => kind,
    };
    fields["auth_type"] = format!("{kind:#010X}").into();
    fields
}

/// An optional header as the vectors spell it.
fn describe(optional: Optional<'_>) -> (&'static str, Value) {
    let long = |value: u64| json!(format!("{value:#018X}"));
    match optional {
        Optional::ServerSwitch(sequence, kind) => {
            ("server_switch", json!({"sequence": sequence, "type": kind}))
        }
        Optional::RequestRetransmit(numbers) => ("request_retransmit", numbers.iter().collect()),
        Optional::RejectRetransmit(numbers) => ("reject_retransmit", numbers.iter().collect()),
        Optional::Ack(number) => ("ack", json!(number)),
        Optional::LoginRequest(body) => ("login_request", describe_login(body)),
        Optional::WorldLoginRequest(cookie) => ("world_login_request", long(cookie)),
        Optional::ConnectResponse(cookie) => ("connect_response", long(cookie)),
        Optional::Cicmd(command, parameter) => ("cicmd", json!({"command": command, "parameter": parameter})),
        Optional::TimeSync(time) => ("time_sync", json!(time)),
        Optional::EchoRequest(time) => ("echo_request", json!(time)),
        Optional::EchoResponse(a, b) => {
            ("echo_response", json!({"client_time": a, "server_minus_client": b}))
        }
        Optional::Flow(bytes, interval) => ("flow", json!({"bytes": bytes, "interval": interval})),
        Optional::ConnectRequest(request) => {
            let [server, client] =
                [request.server_seed, request.client_seed].map(|seed| format!("{seed:#010X}"));
            let fields = json!({"server_time": request.server_time, "cookie": long(request.cookie),
                "client_id": request.client_id, "server_seed": server, "client_seed": client});
            ("connect_request", fields)
        }
        Optional::Referral(b) => {
            let fields = json!({"cookie": long(u64::from_le_bytes(*b.first_chunk().unwrap())), "family": b[8],
                "port": u16::from_be_bytes([b[10], b[11]]), "server_id": b[24],
                "address": std::net::Ipv4Addr::new(b[12], b[13], b[14], b[15]).to_string()});
            ("referral", fields)
        }
        _ => ("", Value::Null),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn packets_decode_verify_and_encode_back() {
    for case in list(&shared_json("vectors/packets.json")["packets"]) {
        let (name, bytes) = (&case["name"], hex_bytes(&case["hex"]));
        let packet = Packet::parse(&bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        let h = packet.header;
        let header = json!({"sequence": h.sequence, "flags": format!("{:#010X}", h.flags.bits()), "id": h.id,
            "checksum": format!("{:#010X}", h.checksum), "time": h.time, "size": h.size, "iteration": h.iteration});
        assert_eq!(header, case["header"], "{name}");
        let described = packet.optionals().map(describe).filter(|(key, _)| !key.is_empty());
        assert_eq!(Value::from_iter(described), case["optional"], "{name}");
        let ours = packet.fragments().map(|f| {
            let size = f.data.len() as u32 + 16;
            ([f.sequence, f.id, f.count.into(), size, f.index.into(), f.queue.into()], f.data.to_vec())
        });
        let fields = ["sequence", "id", "count", "size", "index", "queue"];
        let theirs =
            list(&case["fragments"]).iter().map(|f| (fields.map(|key| word(&f[key])), hex_bytes(&f["data"])));
        assert!(ours.eq(theirs), "{name}");
        assert_eq!(
            [h.hash(), packet.payload_hash()],
            ["header_hash", "payload_hash"].map(|key| word(&case[key]))
        );
        let key =
            case["key"].as_object().and_then(|key| keys(&key["seed"]).nth(number(&key["index"]) as usize));
        assert_eq!((packet.key(), packet.plain_checksum_ok()), (key, key.is_none()), "{name}");

        let mut again = Vec::new();
        let flags = h.flags & (Flags::RETRANSMISSION | Flags::DISCONNECT);
        let mut builder = PacketBuilder::new(&mut again, Header { flags, size: 0, checksum: 0, ..h });
        for optional in packet.optionals() {
            builder.optional(optional);
        }
        for fragment in packet.fragments() {
            builder.fragment(&fragment);
        }
        builder.finish(key);
        assert_eq!(again, bytes[..if name == "trailing_bytes" { 24 } else { bytes.len() }], "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn what_ace_rejects_our_server_rejects_at_the_same_stage() {
    for case in list(&shared_json("vectors/packets.json")["rejected"]) {
        let (bytes, seed) = (hex_bytes(&case["hex"]), word(&case["seed"]));
        assert_eq!(Packet::parse(&bytes).is_err(), case["fails"] == "parse", "{}", case["name"]);
        let mut server = ServerEndpoint::new(Limits::default(), 0.0, move || seed.into());
        // These come from client 1.
        for from in [(HOME.ip(), 1).into(), HOME] {
            server.receive(secs(0), Port::First, from, &login_datagram(&login()));
        }
        let expected = if case["fails"] == "parse" { Verdict::Unchecked } else { Verdict::BadChecksum };
        assert_eq!(server.receive(secs(0), Port::First, HOME, &bytes), expected, "{}", case["name"]);
    }
}
