//! From a captured frame to the UDP datagram in it.
//!
//! Only the UDP length is believed: exporters leave the IP length and both checksums 0.

use std::net::{IpAddr, SocketAddr};

pub(crate) const ETHERNET: u16 = 1;
const UDP: u8 = 17;

#[derive(Clone, Copy)]
pub(crate) struct Datagram<'a> {
    pub(crate) from: SocketAddr,
    pub(crate) to: SocketAddr,
    pub(crate) payload: &'a [u8],
}

pub(crate) struct UnknownLink;

/// The frame's datagram, if it has one. `link` is a LINKTYPE number of tcpdump.org.
#[inline]
pub(crate) fn udp(link: u16, frame: &[u8]) -> Result<Option<Datagram<'_>>, UnknownLink> {
    let packet = match link {
        ETHERNET => after_ether_type(frame, 12, 14),
        // BSD and OpenBSD loopback: an address family, whose values differ between systems.
        0 | 108 => frame.get(4..),
        // Raw IP, under the numbers that systems have given it.
        12 | 14 | 101 | 228 | 229 => Some(frame),
        // Linux cooked, versions 1 and 2.
        113 => after_ether_type(frame, 14, 16),
        276 => after_ether_type(frame, 0, 20),
        _ => return Err(UnknownLink),
    };
    Ok(packet.and_then(ip))
}

fn be16(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_be_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// The IP packet after a header that has an EtherType, past any VLAN tags.
fn after_ether_type(frame: &[u8], type_at: usize, header: usize) -> Option<&[u8]> {
    let (mut kind, mut rest) = (be16(frame, type_at)?, frame.get(header..)?);
    while matches!(kind, 0x8100 | 0x88A8 | 0x9100) {
        kind = be16(rest, 2)?;
        rest = &rest[4..];
    }
    matches!(kind, 0x0800 | 0x86DD).then_some(rest)
}

fn ip(packet: &[u8]) -> Option<Datagram<'_>> {
    let (from, to, segment) = match packet.first()? >> 4 {
        4 => ipv4(packet)?,
        6 => ipv6(packet)?,
        _ => return None,
    };
    let end = match usize::from(be16(segment, 4)?) {
        0 => segment.len(),
        len => len.min(segment.len()),
    };
    let (from, to) = (SocketAddr::new(from, be16(segment, 0)?), SocketAddr::new(to, be16(segment, 2)?));
    Some(Datagram { from, to, payload: segment.get(8..end)? })
}

fn address<const N: usize>(packet: &[u8], at: usize) -> Option<IpAddr>
where
    IpAddr: From<[u8; N]>,
{
    Some(IpAddr::from(*packet.get(at..)?.first_chunk::<N>()?))
}

fn ipv4(packet: &[u8]) -> Option<(IpAddr, IpAddr, &[u8])> {
    const FRAGMENT_OFFSET: u16 = 0x1FFF;
    if *packet.get(9)? != UDP || be16(packet, 6)? & FRAGMENT_OFFSET != 0 {
        return None;
    }
    Some((
        address::<4>(packet, 12)?,
        address::<4>(packet, 16)?,
        packet.get(usize::from(packet[0] & 0xF) * 4..)?,
    ))
}

fn ipv6(packet: &[u8]) -> Option<(IpAddr, IpAddr, &[u8])> {
    let (mut next, mut rest) = (*packet.get(6)?, packet.get(40..)?);
    // Hop-by-hop options, routing and destination options.
    while matches!(next, 0 | 43 | 60) {
        next = *rest.first()?;
        rest = rest.get(8 + 8 * usize::from(*rest.get(1)?)..)?;
    }
    (next == UDP).then_some((address::<16>(packet, 8)?, address::<16>(packet, 24)?, rest))
}
