//! Telling connections, directions, repeats and damage apart.

use crate::support::*;
use arwic_capture::{Checksums, Seeds, Traffic};
use arwic_protocol::Direction;

fn run(datagrams: &[Datagram], seeds: Option<Seeds>) -> (Vec<Seen>, Traffic) {
    read(&*pcap(datagrams), seeds).unwrap()
}

fn sums(plain_ok: u64, encrypted_ok: u64, encrypted_unverifiable: u64, bad: u64) -> Checksums {
    Checksums { plain_ok, encrypted_ok, encrypted_unverifiable, bad }
}

#[test]
fn clients_with_the_same_numbers_keep_their_own_fragments_and_keys() {
    let mut pairs = [
        Pair::usual(),
        Pair::new("10.0.0.2:50001", "192.0.2.1:9000", Seeds { s2c: 5, c2s: 6 }),
        Pair::new("[2001:db8::2]:9000", "[2001:db8::1]:61000", Seeds { s2c: 7, c2s: 8 }),
    ];
    let texts = ["a", "b", "c"].map(|letter| letter.repeat(1000));
    let mut datagrams = Vec::from_iter(pairs.iter().map(Pair::handshake));
    let parts =
        pairs.iter_mut().zip(&texts).map(|(pair, text)| pair.send(Direction::ToClient, &notice(text)));
    let parts = Vec::from_iter(parts);
    datagrams.extend([2, 0, 1].into_iter().flat_map(|index| parts.iter().map(move |own| own[index].clone())));
    let (seen, traffic) = run(&datagrams, None);
    assert_eq!(seen, [heard(1, &texts[0]), heard(2, &texts[1]), heard(3, &texts[2])]);
    assert_eq!((traffic.connections, traffic.checksums), (3, sums(3, 9, 0, 0)));
}

#[test]
fn a_server_on_any_port_is_found_in_mid_stream_by_what_it_says() {
    let mut pair = Pair::new("10.0.0.2:1025", "192.0.2.1:40000", SEEDS);
    let end_of_patching = 0xF7EA_u32.to_le_bytes();
    let either_way = pair.send(Direction::ToServer, &end_of_patching).remove(0);
    let (seen, _) = run(&[either_way, pair.hear("hi"), pair.say("ho")], None);
    assert_eq!(seen, [(1, Direction::ToServer, end_of_patching.into()), heard(1, "hi"), said(1, "ho")]);
}

#[test]
fn seeds_verify_a_capture_that_starts_late_and_wrong_ones_hide_nothing() {
    let mut pair = Pair::usual();
    let late = (0..3000).map(|_| pair.hear("late")).collect::<Vec<_>>().split_off(2998);
    for (seeds, checksums) in [
        (None, sums(0, 0, 2, 0)),
        (Some(SEEDS), sums(0, 2, 0, 0)),
        (Some(Seeds { s2c: SEEDS.c2s, c2s: SEEDS.s2c }), sums(0, 0, 0, 2)),
    ] {
        let (seen, traffic) = run(&late, seeds);
        assert_eq!((seen.len(), traffic.checksums), (2, checksums));
    }
}

#[test]
fn a_repeat_gives_its_message_once_and_a_damaged_datagram_gives_none() {
    let mut pair = Pair::usual();
    let (one, two) = (pair.hear("one"), pair.hear("two"));
    let mut damaged = two.clone();
    damaged.payload[43] ^= 1;
    let (seen, traffic) = run(&[pair.handshake(), pair.handshake(), one.clone(), damaged, one, two], None);
    assert_eq!(seen, [heard(1, "one"), heard(1, "two")]);
    assert_eq!(traffic.checksums, sums(2, 3, 0, 1));
}

#[test]
fn a_second_login_from_the_same_port_is_a_new_connection() {
    let (mut first, mut second) =
        (Pair::usual(), Pair::new("10.0.0.2:50000", "192.0.2.1:9000", Seeds { s2c: 1, c2s: 2 }));
    let (seen, traffic) =
        run(&[first.handshake(), first.say("one"), second.handshake(), second.say("two")], None);
    assert_eq!((seen, traffic.checksums), (vec![said(1, "one"), said(2, "two")], sums(2, 2, 0, 0)));
}

#[test]
fn other_protocols_are_passed_over() {
    let mut pair = Pair::usual();
    let other = |payload: &[u8]| Datagram {
        from: pair.client,
        to: "10.0.0.1:53".parse().unwrap(),
        payload: payload.into(),
    };
    let datagrams =
        [other(b""), other(&[0; 48]), other(b"\x12\x34\x01\0\0\x01\0\0\0\0\0\0\x07example\0\0\x01\0\x01")];
    let (seen, traffic) = run(&[&datagrams[..], &[pair.say("hi")]].concat(), None);
    assert_eq!((seen, traffic.other_frames, traffic.datagrams.total), (vec![said(1, "hi")], 3, 1));
}

#[test]
fn past_the_limit_the_first_connection_is_forgotten() {
    let first = Pair::usual().say("hi");
    let from = |number: u32| Datagram {
        from: ([10, 0, (number >> 8) as u8, number as u8], 50_000).into(),
        ..first.clone()
    };
    let datagrams = Vec::from_iter((0..=16_384).chain([2, 0]).map(from));
    let (seen, traffic) = run(&datagrams, None);
    assert_eq!((seen.len(), traffic.connections), (16_386, 16_386));
}
