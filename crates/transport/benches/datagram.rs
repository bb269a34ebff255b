//! Datagrams a second of CPU time: 464 bytes, one fragment, a keyed checksum.

use arwic_transport::{Fragment, Header, Isaac, KeyWindow, Packet, PacketBuilder};
use cpu_time::ThreadTime;
use std::hint::black_box;

const SEED: u32 = 0x5C3D_E13E;
/// How many different datagrams one connection's stream has.
const STREAM: u32 = 1024;
const STREAMS_PER_ROUND: u32 = 500;
const ROUNDS: usize = 15;

fn build(out: &mut Vec<u8>, keys: &mut Isaac, number: u32, data: &[u8]) {
    let header = Header { sequence: number + 2, id: 11, iteration: 1, ..Header::default() };
    let fragment = Fragment { sequence: number, id: 0x8000_0000, count: 1, index: 0, queue: 9, data };
    PacketBuilder::new(out, header).fragment(&fragment).finish(Some(keys.next_key()));
}

/// Prints the median of the rounds.
fn measure(name: &str, mut stream: impl FnMut()) {
    let mut rates = [(); ROUNDS].map(|()| {
        let start = ThreadTime::now();
        for _ in 0..STREAMS_PER_ROUND {
            stream();
        }
        f64::from(STREAM * STREAMS_PER_ROUND) / start.elapsed().as_secs_f64()
    });
    rates.sort_by(f64::total_cmp);
    println!("{name:<24}{:6.1} M/s", rates[ROUNDS / 2] / 1e6);
}

fn main() {
    let (data, mut out, mut keys) = (Vec::from_iter((0..428).map(|i| i as u8)), Vec::new(), Isaac::new(SEED));
    let mut datagrams = Vec::from_iter((0..STREAM).map(|number| {
        build(&mut out, &mut keys, number, &data);
        out.clone()
    }));
    let verify = |name, datagrams: &[Vec<u8>], intact| {
        measure(name, || {
            let mut window = KeyWindow::new(SEED);
            for datagram in datagrams {
                let key = Packet::parse(black_box(datagram)).ok().and_then(|packet| packet.key());
                assert_eq!(key.is_some_and(|key| window.accept(key)), intact);
            }
        });
    };
    verify("parse and verify", &datagrams, true);
    for datagram in datagrams.iter_mut() {
        datagram[100] ^= 0x55;
    }
    verify("parse and reject", &datagrams, false);
    measure("build and checksum", || {
        for number in 0..STREAM {
            build(&mut out, &mut keys, number, black_box(&data));
            black_box(&out);
        }
    });
}
