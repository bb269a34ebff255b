//! Makes a long capture for benchmarks: one recorded session, played by many clients at once.
//!
//! Usage: `many_clients SOURCE OUT [CLIENTS]`. Each client has its own handshake, so every checksum can be verified.

use arwic_capture::{Recorded, Recorder, read_session};
use arwic_protocol::Direction;
use arwic_transport::{ConnectRequest, Fragment, Header, Isaac, Optional, PacketBuilder};
use std::net::SocketAddr;
use std::time::SystemTime;

const MAX_BODY: usize = 464;
const FRAGMENT_HEADER: usize = 16;

/// The fragments of each datagram, packed as ACE packs them, and the last message in it.
fn pack(session: &[Recorded]) -> Vec<(&Recorded, Vec<Fragment<'_>>)> {
    let mut datagrams: Vec<(&Recorded, Vec<Fragment<'_>>)> = Vec::new();
    let size = |fragment: &Fragment<'_>| FRAGMENT_HEADER + fragment.data.len();
    for (sequence, message) in (1..).zip(session) {
        let parts = message.bytes.chunks(MAX_BODY - FRAGMENT_HEADER);
        let count = parts.len() as u16;
        for (index, data) in (0..).zip(parts) {
            let fragment = Fragment { sequence, id: 0x8000_0000, count, index, queue: message.queue, data };
            match datagrams.last_mut() {
                Some((last, fragments))
                    if (last.direction, last.time) == (message.direction, message.time)
                        && fragments.iter().map(size).sum::<usize>() + size(&fragment) <= MAX_BODY =>
                {
                    fragments.push(fragment);
                }
                _ => datagrams.push((message, vec![fragment])),
            }
        }
    }
    datagrams
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let (source, out) = args.next().zip(args.next()).ok_or("usage: many_clients SOURCE OUT [CLIENTS]")?;
    let clients: u16 = args.next().map_or(Ok(500), |count| count.parse())?;
    let session = read_session(source)?;
    let server = SocketAddr::from(([192, 0, 2, 1], 9000));
    let address = |client: u16| SocketAddr::from(([10, 0, (client >> 8) as u8, client as u8], 50_000));
    let start = SystemTime::now();
    let mut recorder = Recorder::create(out)?;
    let mut bytes = Vec::new();

    let mut keys = Vec::new();
    for client in 0..clients {
        let (client_seed, server_seed) = (2 * u32::from(client), 2 * u32::from(client) + 1);
        let request = ConnectRequest { client_seed, server_seed, ..ConnectRequest::default() };
        PacketBuilder::new(&mut bytes, Header::default())
            .optional(Optional::ConnectRequest(request))
            .finish(None);
        recorder.write(start, server, address(client), &bytes)?;
        keys.push([client_seed, server_seed].map(Isaac::new));
    }

    let mut sequences = [1, 1];
    for (message, fragments) in pack(&session) {
        let end = message.direction as usize;
        sequences[end] += 1;
        for (client, keys) in (0..).zip(&mut keys) {
            let mut packet =
                PacketBuilder::new(&mut bytes, Header { sequence: sequences[end], ..Header::default() });
            for fragment in &fragments {
                // No two messages share a number, for the sake of decoders that do not tell connections apart.
                let sequence = fragment.sequence + u32::from(client) * session.len() as u32;
                packet.fragment(&Fragment { sequence, ..*fragment });
            }
            packet.finish(Some(keys[end].next_key()));
            let (from, to) = match message.direction {
                Direction::ToServer => (address(client), server),
                Direction::ToClient => (server, address(client)),
            };
            recorder.write(start + message.time, from, to, &bytes)?;
        }
    }
    Ok(recorder.flush()?)
}
