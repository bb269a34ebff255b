//! File formats and link types, laid out as the pcap and pcapng drafts and tcpdump.org give them.

use crate::support::*;
use arwic_capture::Error;
use proptest::prelude::*;
use std::io::{Read, Write};
use std::time::Duration;

fn udp() -> Vec<u8> {
    let payload = Pair::usual().say("hi").payload;
    [[50_000, 9000, 8 + payload.len() as u16, 0].map(u16::to_be_bytes).as_flattened(), &payload].concat()
}

/// With no length and no checksum, as the game's exporters write it, and with one word of options.
fn ipv4() -> Vec<u8> {
    [&[0x46, 0, 0, 0, 0, 0, 0x40, 0, 64, 17, 0, 0, 10, 0, 0, 2, 192, 0, 2, 1, 1, 1, 1, 0], &*udp()].concat()
}

/// With a hop-by-hop header.
fn ipv6() -> Vec<u8> {
    [&[0x60, 0, 0, 0, 0, 0, 0, 64][..], &[2; 16], &[1; 16], &[17, 0, 1, 4, 0, 0, 0, 0], &udp()].concat()
}

fn words(big_endian: bool, words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| if big_endian { word.to_be_bytes() } else { word.to_le_bytes() }).collect()
}

/// Two 16-bit numbers as the word that puts them in this order.
fn halves(big_endian: bool, first: u32, second: u32) -> u32 {
    if big_endian { first << 16 | second } else { second << 16 | first }
}

/// An empty frame, then `frame` at 1 s and 500 ticks.
fn classic(big_endian: bool, magic: u32, link: u32, frame: &[u8]) -> Vec<u8> {
    let (version, len) = (halves(big_endian, 2, 4), frame.len() as u32);
    [&words(big_endian, &[magic, version, 0, 0, 65_535, link, 0, 0, 0, 0, 1, 500, len, len]), frame].concat()
}

fn block(big_endian: bool, kind: u32, fields: &[u32], data: &[u8]) -> Vec<u8> {
    let mut body = [&words(big_endian, fields), data].concat();
    body.resize(body.len().next_multiple_of(4), 0);
    let len = 12 + body.len() as u32;
    [words(big_endian, &[kind, len]), body, words(big_endian, &[len])].concat()
}

/// An Ethernet interface, a raw one that counts milliseconds, a block of another kind, and two packets.
fn section(big_endian: bool, frame: &[u8]) -> Vec<u8> {
    let (pair, len) = (|first, second| halves(big_endian, first, second), frame.len() as u32);
    [
        block(big_endian, 0x0A0D_0D0A, &[0x1A2B_3C4D, pair(1, 0), u32::MAX, u32::MAX], &[]),
        block(big_endian, 1, &[pair(1, 0), 0], &[]),
        block(big_endian, 1, &[pair(101, 0), 0, pair(9, 1)], &[3, 0, 0, 0, 0, 0, 0, 0]),
        block(big_endian, 4, &[0], &[]),
        block(big_endian, 6, &[0, 0, 0, 0, 0], &[]),
        block(big_endian, 6, &[1, 0, 1500, len, len], frame),
    ]
    .concat()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn times(file: &[u8]) -> Vec<(u64, Duration)> {
    let mut times = Vec::new();
    visit(file, None, |message| times.push((message.frame, message.time))).unwrap();
    times
}

/// A reader that yields one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let len = buffer.len().min(1);
        self.0.read(&mut buffer[..len])
    }
}

#[test]
fn every_link_type_gives_the_message() {
    let ethernet = |types: &[u16], packet: Vec<u8>| {
        [vec![0; 12], types.iter().flat_map(|kind| kind.to_be_bytes()).collect(), packet, vec![0xEE; 4]]
            .concat()
    };
    for (link, frame) in [
        (1, ethernet(&[0x0800], ipv4())),
        (1, ethernet(&[0x8100, 7, 0x86DD], ipv6())),
        (1, ethernet(&[0x88A8, 7, 0x8100, 8, 0x0800], ipv4())),
        (0, [vec![2, 0, 0, 0], ipv4()].concat()),
        (108, [vec![0, 0, 0, 24], ipv6()].concat()),
        (101, ipv4()),
        (228, ipv4()),
        (229, ipv6()),
        (113, [vec![0; 14], vec![8, 0], ipv4()].concat()),
        (276, [vec![0x86, 0xDD], vec![0; 18], ipv6()].concat()),
    ] {
        let (seen, _) = read(&*classic(false, 0xA1B2_C3D4, link, &frame), None).unwrap();
        assert_eq!(seen, [said(1, "hi")], "link type {link}");
    }
    let wireless = read(&*classic(false, 0xA1B2_C3D4, 105, &ipv4()), None);
    assert!(matches!(wireless, Err(Error::LinkType(105))));
}

#[test]
fn both_formats_keep_time_in_either_byte_order() {
    for big_endian in [false, true] {
        let file = |magic| classic(big_endian, magic, 101, &ipv4());
        assert_eq!(times(&file(0xA1B2_C3D4)), [(2, Duration::new(1, 500_000))]);
        assert_eq!(times(&file(0xA1B2_3C4D)), [(2, Duration::new(1, 500))]);
        let sections = [section(big_endian, &ipv4()), section(!big_endian, &ipv6())].concat();
        assert_eq!(times(&sections), [2, 4].map(|frame| (frame, Duration::from_millis(1500))));
    }
}

#[test]
fn a_slow_pipe_and_gzip_in_several_members_read_like_a_file() {
    for file in [classic(false, 0xA1B2_C3D4, 101, &ipv4()), section(true, &ipv4())] {
        for bytes in [[gzip(&file[..30]), gzip(&file[30..])].concat(), file] {
            let (seen, traffic) = read(Trickle(&bytes), None).unwrap();
            assert_eq!((seen, traffic.cut), (vec![said(1, "hi")], false));
        }
    }
}

#[test]
fn a_cut_last_record_is_left_out_and_noted() {
    let mut pair = Pair::usual();
    let (one, two) = (pair.say("one"), pair.say("two"));
    let (first, file) = (pcap(std::slice::from_ref(&one)).len(), pcap(&[one, two]));
    for len in first..file.len() {
        let (seen, traffic) = read(&file[..len], None).unwrap();
        assert_eq!((seen, traffic.cut), (vec![said(1, "one")], len > first));
    }
    let zipped = gzip(&file);
    let (seen, traffic) = read(&zipped[..zipped.len() - 4], None).unwrap();
    assert_eq!((seen.len(), traffic.cut), (2, true));
}

#[test]
fn what_is_no_capture_or_claims_too_much_is_refused_with_the_cause() {
    let error = |file: &[u8]| read(file, None).unwrap_err().to_string();
    for file in [&b""[..], b"a text file that is long enough", &gzip(b"text")] {
        assert!(error(file).contains("not a pcap"));
    }
    let huge = [classic(false, 0xA1B2_C3D4, 1, &[]), words(false, &[0, 0, u32::MAX, 0])].concat();
    assert_eq!(error(&huge), "it is damaged at byte 56: a record claims to be over 16 MiB");
    for (fields, cause) in [([6, 0, 0], "impossible length"), ([6, 12, 12], "overruns its block")] {
        assert!(error(&[section(false, &[]), words(false, &fields)].concat()).contains(cause));
    }
}

proptest! {
    #![proptest_config(arwic_testkit::seeded(1000))]

    #[test]
    fn a_damaged_file_reads_the_same_in_any_pieces(
        next_generation: bool,
        changes in proptest::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6),
    ) {
        let mut file = if next_generation { section(false, &ipv6()) } else { classic(true, 0xA1B2_C3D4, 101, &ipv4()) };
        for (at, byte) in changes {
            *at.get_mut(&mut file) = byte;
        }
        let [whole, pieces] = [read(&*file, None), read(Trickle(&file), None)].map(|read| read.map_err(|e| e.to_string()));
        prop_assert_eq!(whole, pieces);
    }
}
