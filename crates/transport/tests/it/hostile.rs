//! Junk, forgeries and floods.

use crate::pair::{Direction, HOME, Pair, datagram, endpoint, login, login_datagram, ms, secs};
use arwic_transport::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::net::SocketAddr;

fn unknown_address(host: u8, port: u16) -> SocketAddr {
    ([192, 0, 2, host], port).into()
}

fn still_talks(pair: &mut Pair) -> bool {
    let before = pair.server_got.len();
    pair.send(Direction::ToServer, 9, b"here");
    pair.run_until(secs(2), |pair| pair.server_got.len() > before) && pair.closure.is_none()
}

#[test]
fn a_forged_client_id_from_another_address_or_port_does_nothing() {
    let mut pair = Pair::connected();
    let leave = datagram(Header { flags: Flags::DISCONNECT, ..Header::default() }, Optional::Ack(1));
    for from in [unknown_address(1, HOME.port()), SocketAddr::new(HOME.ip(), 1)] {
        assert_eq!(pair.server.receive(pair.now, Port::First, from, &leave), Verdict::Unchecked);
    }
    assert!(still_talks(&mut pair));
    pair.server.receive(pair.now, Port::First, HOME, &leave);
    assert!(!still_talks(&mut pair), "the same packet from the right address is obeyed");
}

#[test]
fn a_run_of_damaged_packets_uses_up_no_key_and_no_allowance() {
    let mut pair = Pair::connected();
    let mut out = Vec::new();
    for key in 0..5000 {
        PacketBuilder::new(&mut out, Header { sequence: key, ..Header::default() }).finish(Some(key));
        assert_eq!(pair.server.receive(pair.now, Port::First, HOME, &out), Verdict::BadChecksum);
        assert_eq!(pair.client.receive(pair.now, Port::Second, &out), Verdict::BadChecksum);
    }
    assert!(still_talks(&mut pair));
    assert_eq!(pair.client.stats().resent, 0);
}

#[test]
fn half_open_connections_are_capped_make_room_for_a_player_and_expire() {
    let mut pair = Pair::clean();
    let mut limits = Limits::default();
    limits.half_open = 50;
    pair.server = endpoint(limits, 1);
    let hello = login_datagram(&login());
    for n in 0..400 {
        pair.server.receive(pair.now, Port::First, unknown_address(n as u8, n), &hello);
        pair.run_for(ms(10));
        assert!(pair.server.stats().half_open <= 50);
    }
    assert_eq!((pair.connected, pair.server.stats().half_open), (true, 50));
    pair.run_for(secs(16));
    assert_eq!(pair.server.stats().connections, 1);
    assert!(still_talks(&mut pair));
}

#[test]
fn logins_are_limited_for_each_address_but_not_for_loopback() {
    let mut server = endpoint(Limits::default(), 1);
    let hello = login_datagram(&login());
    let mut admitted = |at, ip: &str, ports: std::ops::Range<u16>| {
        let from = |port| SocketAddr::new(ip.parse().unwrap(), port);
        ports.filter(|&port| server.receive(at, Port::First, from(port), &hello) == Verdict::Verified).count()
    };
    assert_eq!(admitted(secs(0), "192.0.2.1", 0..100), 16);
    assert_eq!(admitted(secs(0), "::ffff:192.0.2.1", 100..200), 0);
    assert_eq!(admitted(secs(0), "2001:db8::1", 0..100) + admitted(secs(0), "2001:db8::2", 0..100), 16);
    assert_eq!(admitted(secs(0), "127.0.0.1", 0..100), 100);
    assert_eq!(admitted(secs(1), "192.0.2.1", 200..300), 4);
    let later: usize =
        (1..6).map(|n| admitted(secs(n * 5), "192.0.2.1", n as u16 * 1000..n as u16 * 1000 + 99)).sum();
    assert_eq!(16 + 4 + later, 64, "the limit on one address's connections");
    assert!(server.stats().turned_away > 0);
}

#[test]
fn packets_past_the_rate_are_dropped_and_the_connection_recovers() {
    let mut pair = Pair::connected();
    let ack = datagram(Header::default(), Optional::Ack(1));
    let taken =
        (0..5000).filter(|_| pair.server.receive(pair.now, Port::First, HOME, &ack) == Verdict::Verified);
    assert_eq!(taken.count(), 1000);
    assert!(still_talks(&mut pair));
}

#[test]
fn a_client_that_never_acks_is_dropped_by_time_or_by_size() {
    for (messages, limit) in [(1, secs(61)), (300, secs(1))] {
        let mut pair = Pair::connected();
        pair.drop_where(|direction, _, _| direction == Direction::ToClient);
        for _ in 0..messages {
            pair.send(Direction::ToClient, 9, &[0; 60_000]);
        }
        while pair.closure.is_none() && pair.now < secs(3) + limit {
            pair.server.receive(pair.now, Port::First, HOME, &datagram(Header::default(), Optional::Ack(1)));
            pair.drop_where(|_, _, _| true);
            pair.run_for(secs(1));
        }
        assert_eq!(pair.closure, Some(Closure::Stalled));
    }
}

/// Any flags, numbers and body, under a good plain checksum where the layout allows one.
fn with_valid_checksum() -> impl Strategy<Value = Vec<u8>> {
    let number = || prop_oneof![0..12u32, any::<u32>(), Just(u32::MAX)];
    let parts = prop::collection::vec((number(), 0..4u16, 0..4u16, 0..9usize), 0..4);
    (number(), any::<[u32; 3]>(), prop::collection::vec(number(), 0..9), parts).prop_map(
        |(sequence, bits, words, parts)| {
            let flags = Flags::from_bits_retain(bits[0] & bits[1] & bits[2]) - Flags::DISCONNECT;
            let (mut out, words) = (Vec::new(), Vec::from_iter(words.into_iter().map(u32::to_le_bytes)));
            let mut packet = PacketBuilder::new(
                &mut out,
                Header { sequence, flags: flags & Flags::RETRANSMISSION, ..Header::default() },
            );
            match bits[0] % 5 {
                0 => packet.optional(Optional::RequestRetransmit(Numbers(&words))),
                1 => packet.optional(Optional::RejectRetransmit(Numbers(&words))),
                2 => {
                    packet.optional(Optional::Ack(words.first().map_or(0, |word| u32::from_le_bytes(*word))))
                }
                3 => packet.optional(Optional::EchoRequest(f32::from_bits(bits[1] | 0x7F80_0000))),
                _ => &mut packet,
            };
            for (sequence, count, index, len) in parts {
                packet.fragment(&Fragment { sequence, id: 0, count, index, queue: 9, data: &[0; 8][..len] });
            }
            packet.finish(None);
            if bits[1] % 4 == 0 {
                out[4..8].copy_from_slice(&flags.bits().to_le_bytes());
            }
            out
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_packets_make_either_end_panic_spin_or_hoard(datagrams in prop::collection::vec(with_valid_checksum(), 1..40)) {
        let mut pair = Pair::connected();
        for bytes in &datagrams {
            if let Ok(packet) = Packet::parse(bytes) {
                prop_assert!(packet.optionals().count() <= packet.header.flags.bits().count_ones() as usize);
            }
            pair.server.receive(pair.now, Port::First, HOME, bytes);
            pair.client.receive(pair.now, Port::Second, bytes);
            pair.run_for(ms(500));
        }
        prop_assert!(pair.client.stats().buffered < 64 << 10);
    }
}

/// A plain packet with one full fragment.
fn filler(packet: u32, sequence: u32, count: u16, index: u16) -> Vec<u8> {
    let (mut out, fragment) =
        (Vec::new(), Fragment { sequence, id: 0, count, index, queue: 9, data: &[0; 448] });
    PacketBuilder::new(&mut out, Header { sequence: packet, ..Header::default() })
        .fragment(&fragment)
        .finish(None);
    out
}

#[test]
fn an_endless_message_and_messages_behind_a_hole_stay_under_the_servers_ceiling() {
    type Part = fn(u32) -> Vec<u8>;
    let (endless, early): (Part, Part) =
        (|n| filler(0, 1, u16::MAX, n as u16), |n| filler(0, 2 + 2 * n, 1, 0));
    for part in [endless, early] {
        let (mut pair, mut peak) = (Pair::connected(), 0);
        for n in 0..3000 {
            assert_eq!(pair.server.receive(pair.now, Port::First, HOME, &part(n)), Verdict::Verified);
            peak = pair.server.link_stats(pair.id.unwrap()).unwrap().buffered.max(peak);
            pair.run_for(ms(2));
        }
        assert!((200 << 10..260 << 10).contains(&peak), "{peak}");
    }
}

#[test]
fn a_client_keeps_4096_early_packets_and_a_server_hangs_up_past_258() {
    let mut pair = Pair::connected();
    for n in 10..10_000 {
        pair.client.receive(pair.now, Port::Second, &filler(n, n, 1, 0));
    }
    assert!((4080..=4096).contains(&(pair.client.stats().buffered / 464)));
    let kept = (10..10_000).take_while(|&n| {
        pair.server.receive(pair.now, Port::First, HOME, &filler(n, n, 1, 0));
        pair.server.stats().connections == 1
    });
    assert_eq!(kept.last(), Some(2 + 258));
}

#[test]
fn naks_for_packets_that_never_were_cannot_grow_the_resend_cache_past_512() {
    let mut pair = Pair::connected();
    pair.drop_where(|_, _, _| true);
    let nak = datagram(Header::default(), Optional::RequestRetransmit(Numbers(&[[0xFF; 4]])));
    for _ in 0..1000 {
        pair.server.receive(pair.now, Port::First, HOME, &nak);
        pair.run_for(ms(2));
    }
    assert!((500..512).contains(&pair.sent(Direction::ToClient, Flags::REJECT_RETRANSMIT).len()));
}

#[test]
fn logins_from_endless_forged_addresses_take_bounded_memory_and_draw_bounded_answers() {
    let (mut server, hello, before) =
        (endpoint(Limits::default(), 1), login_datagram(&login()), crate::heap::live());
    for n in 0..1100u32 {
        server.receive(
            ms(0),
            Port::First,
            (std::net::Ipv4Addr::from_bits(0x0A00_0000 + n), 1).into(),
            &hello,
        );
    }
    assert_eq!((server.stats().half_open, server.stats().turned_away), (1024, 76));
    for n in 1100..70_000u32 {
        server.receive(
            ms(0),
            Port::First,
            (std::net::Ipv4Addr::from_bits(0x0A00_0000 + n), 1).into(),
            &hello,
        );
    }
    assert_eq!(server.stats().rate_limited, 70_000 - 65_536);
    assert!(crate::heap::live() - before < 16 << 20);
    assert_eq!(std::iter::from_fn(|| server.poll_transmit(ms(0), &mut Vec::new())).count(), 2 * 1024);
}
