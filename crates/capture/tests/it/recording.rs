//! Writing captures, and reading a session back for replay.

use crate::support::*;
use arwic_capture::{Error, Recorded, read_session};
use arwic_protocol::{Direction, ServerMessage, Wire};
use arwic_transport::{Header, LoginRequest, Optional, PacketBuilder};
use arwic_wire::ObjectId;

fn session(datagrams: &[Datagram]) -> Result<Vec<Recorded>, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pcap(datagrams)).unwrap();
    read_session(&file)
}

#[test]
fn a_recorded_login_has_no_password_and_a_right_checksum() {
    let (pair, mut payload) = (Pair::usual(), Vec::new());
    let login = LoginRequest::new("zoe", "swordfish".into()).to_bytes();
    PacketBuilder::new(&mut payload, Header::default()).optional(Optional::LoginRequest(&login)).finish(None);
    let has = |bytes: &[u8], text: &str| bytes.windows(text.len()).any(|window| window == text.as_bytes());
    assert!(has(&payload, "swordfish"));
    let file = pcap(&[Datagram { from: pair.client, to: pair.server, payload }]);
    assert!(has(&file, "zoe") && !has(&file, "sword"));
    assert_eq!(read(&*file, None).unwrap().1.checksums.plain_ok, 1);
}

#[test]
fn replay_takes_the_connection_that_enters_and_puts_late_messages_in_their_place() {
    let (mut idle, mut player) = (Pair::usual(), Pair::new("10.0.0.3:50000", "192.0.2.1:9000", SEEDS));
    let entering = ServerMessage::PlayerCreate { id: ObjectId(1) }.to_bytes();
    let mut datagrams = Vec::from_iter((0..9).map(|_| idle.hear("other")));
    datagrams.extend(player.send(Direction::ToClient, &entering));
    let (lost, next) = (player.hear("lost"), player.hear("next"));
    datagrams.extend([player.say("hi"), next, lost]);
    let session = session(&datagrams).unwrap();
    assert!(session[0].time.is_zero() && session.is_sorted_by_key(|message| message.time));
    let bytes = Vec::from_iter(session.into_iter().map(|message| message.bytes));
    assert_eq!(bytes, [entering, talk("hi"), notice("lost"), notice("next")]);
}

#[test]
fn a_capture_with_nothing_from_a_server_cannot_be_replayed() {
    assert!(matches!(session(&[Pair::usual().say("hi")]), Err(Error::NoSession)));
}
