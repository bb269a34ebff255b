//! Loss, reordering and duplicates, one case at a time.

use crate::pair::{Direction, Pair, datagram, header, ms, secs};
use arwic_transport::*;

const BOTH: [Direction; 2] = [Direction::ToServer, Direction::ToClient];

fn has_data(header: Header) -> bool {
    header.flags.contains(Flags::BLOB_FRAGMENTS)
}

fn is_new_data(header: Header) -> bool {
    has_data(header) && !header.flags.contains(Flags::RETRANSMISSION)
}

#[test]
fn twenty_lines_survive_losing_5_swapping_8_and_9_doubling_12_and_damaging_15() {
    for direction in BOTH {
        let mut pair = Pair::connected();
        let (mut count, mut eighth) = (0, Vec::new());
        pair.tamper = Some(Box::new(move |_, _, bytes| {
            let (mut bytes, line) = (bytes.to_vec(), is_new_data(header(bytes)));
            count += u32::from(line);
            match if line { count } else { 0 } {
                5 => vec![],
                8 => {
                    eighth = bytes;
                    vec![]
                }
                9 => vec![bytes, eighth.clone()],
                12 => vec![bytes.clone(), bytes],
                15 => {
                    *bytes.last_mut().unwrap() ^= 0x10;
                    vec![bytes]
                }
                _ => vec![bytes],
            }
        }));
        let lines: Vec<_> =
            (1..=20).map(|n| Message { queue: 9, bytes: format!("line {n}").into() }).collect();
        for line in &lines {
            pair.send(direction, line.queue, &line.bytes);
            pair.run_for(ms(10));
        }
        pair.run_for(secs(3));
        assert_eq!(pair.got(direction), lines);
        let receiver = if direction == Direction::ToServer {
            pair.server.link_stats(pair.id.unwrap()).unwrap()
        } else {
            pair.client.stats()
        };
        assert!(receiver.bad_checksums >= 2 && receiver.requested >= 2, "{receiver:?}");
    }
}

#[test]
fn a_lost_hello_is_heard_within_5_s_even_from_a_peer_that_never_asks() {
    for (direction, lost_too) in BOTH
        .into_iter()
        .flat_map(|direction| [(direction, Flags::empty()), (direction, Flags::REQUEST_RETRANSMIT)])
    {
        let mut pair = Pair::connected();
        pair.drop_where(move |_, _, header| is_new_data(header) || header.flags.intersects(lost_too));
        pair.send(direction, 9, b"hello");
        assert!(pair.run_until(secs(5), |pair| pair.got(direction).len() == 1), "{direction:?} {lost_too:?}");
        let sent = pair.sent(direction, Flags::BLOB_FRAGMENTS);
        let [first, again] = [0, 1].map(|i| Packet::parse(sent[i].2).unwrap());
        let flags = first.header.flags | Flags::RETRANSMISSION;
        assert_eq!(again.header, Header { flags, checksum: again.header.checksum, ..first.header });
        assert_eq!(again.key(), first.key());
    }
}

#[test]
fn sends_are_held_back_while_the_window_is_full_and_none_is_dropped() {
    for direction in BOTH {
        let mut pair = Pair::connected();
        pair.drop_where(move |sent, _, _| sent != direction);
        for n in 0..1000u32 {
            pair.send(direction, 9, &n.to_le_bytes().repeat(100));
        }
        pair.run_for(secs(10));
        assert!((240..256).contains(&pair.got(direction).len()), "{}", pair.got(direction).len());
        pair.tamper = None;
        pair.run_for(secs(10));
        assert!(pair.got(direction).iter().map(|message| message.bytes[0]).eq((0..1000).map(|n| n as u8)));
    }
}

#[test]
fn a_long_gap_is_asked_for_115_at_a_time_once_a_second_and_in_plain() {
    let mut pair = Pair::connected();
    pair.drop_where(|_, _, header| has_data(header));
    pair.send(Direction::ToClient, 9, &[7; 448 * 200]);
    pair.run_for(secs(6));
    let naks = pair.sent(Direction::ToServer, Flags::REQUEST_RETRANSMIT);
    assert!(naks.len() >= 4 && naks.windows(2).all(|two| two[1].0 - two[0].0 >= secs(1)));
    assert!(naks.iter().all(|nak| header(nak.2).flags == Flags::REQUEST_RETRANSMIT && nak.2.len() == 484));
    pair.tamper = None;
    assert!(pair.run_until(secs(3), |pair| pair.client_got.len() == 1));
}

#[test]
fn acks_ride_on_data_and_a_lone_one_never_takes_an_unacked_number() {
    let mut pair = Pair::connected();
    for _ in 0..50 {
        for direction in BOTH {
            pair.send(direction, 9, b"talk");
        }
        pair.run_for(ms(100));
    }
    let lone = |pair: &Pair| {
        let acks = pair.sent(Direction::ToServer, Flags::ACK_SEQUENCE).into_iter().map(|sent| header(sent.2));
        Vec::from_iter(
            acks.filter(|header| header.flags == Flags::ACK_SEQUENCE).map(|header| header.sequence),
        )
    };
    assert_eq!((lone(&pair), pair.client.stats().resent), (vec![], 0));
    pair.drop_where(|_, _, header| has_data(header));
    pair.send(Direction::ToServer, 9, b"lost");
    pair.run_for(secs(5));
    assert!(!lone(&pair).is_empty() && lone(&pair).iter().all(|&number| number == 0));
}

/// A client, and a way to hand it numbered packets that the server never sent.
struct ScriptedPeer {
    pair: Pair,
    sequence: u32,
}

impl ScriptedPeer {
    fn new() -> Self {
        let mut pair = Pair::clean();
        pair.run_for(ms(500));
        pair.drop_where(|_, _, _| true);
        Self { pair, sequence: 2 }
    }

    fn next(&mut self) -> Header {
        self.sequence += 1;
        Header { sequence: self.sequence, ..Header::default() }
    }

    fn hand(&mut self, bytes: &[u8]) {
        assert_eq!(self.pair.client.receive(self.pair.now, Port::Second, bytes), Verdict::Verified);
        self.pair.run_for(secs(1));
    }

    fn part(&mut self, sequence: u32, count: u16) {
        let mut out = Vec::new();
        let fragment = Fragment { sequence, id: 0, count, index: 0, queue: 9, data: &sequence.to_le_bytes() };
        PacketBuilder::new(&mut out, self.next()).fragment(&fragment).finish(None);
        self.hand(&out);
    }

    fn delivered(&self) -> Vec<u8> {
        self.pair.client_got.iter().map(|message| message.bytes[0]).collect()
    }
}

#[test]
fn a_packet_that_the_server_no_longer_holds_is_given_up_but_a_future_one_is_not() {
    let mut script = ScriptedPeer::new();
    let gone = script.next().sequence;
    script.part(1, 1);
    assert!(script.delivered().is_empty());
    let numbers = [gone, gone + 4].map(u32::to_le_bytes);
    let reject = datagram(script.next(), Optional::RejectRetransmit(Numbers(&numbers)));
    script.hand(&reject);
    for message in 2..5 {
        script.part(message, 1);
    }
    assert_eq!((script.delivered(), script.pair.client.stats().lost_messages), (vec![1, 2, 3, 4], 1));
}

#[test]
fn a_message_that_is_never_completed_expires_and_frees_those_behind_it() {
    let mut script = ScriptedPeer::new();
    script.part(0, 2);
    for message in 1..9 {
        script.part(message, 1);
    }
    assert!(script.delivered().is_empty());
    for message in 9..13 {
        script.part(message, 1);
    }
    assert_eq!(script.delivered(), Vec::from_iter(1..13));
}

#[test]
fn partial_messages_stay_under_the_ceiling_and_expire_by_age() {
    let mut assembler = Assembler::new(10_000);
    let part =
        |sequence, index| Fragment { sequence, id: 0, count: u16::MAX, index, queue: 9, data: &[0; 448] };
    for n in 0..2000 {
        assert_eq!(assembler.push(secs(0), &part(n / 100, n as u16)), None);
        assert!(assembler.held() <= 10_000);
    }
    assert!(assembler.held() > 1000);
    assembler.push(secs(200), &part(99, 0));
    assert!(assembler.held() < 1000);
}

#[test]
fn a_servers_nak_reveals_a_lost_last_packet() {
    let mut script = ScriptedPeer::new();
    let lost = script.next();
    script.hand(&datagram(lost, Optional::RequestRetransmit(Numbers(&[]))));
    let nak = Packet::parse(script.pair.sent(Direction::ToServer, Flags::REQUEST_RETRANSMIT)[0].2).unwrap();
    assert!(nak.optionals().eq([Optional::RequestRetransmit(Numbers(&[lost.sequence.to_le_bytes()]))]));
}
