//! Writing a capture.

use crate::container::PCAP_MICROSECONDS;
use crate::frame::ETHERNET;
use arwic_transport::without_password;
use arwic_wire::Wire;
use etherparse::PacketBuilder;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::time::SystemTime;

const VERSION: (u16, u16) = (2, 4);
const SNAP_LENGTH: u32 = 262_144;
const HOP_LIMIT: u8 = 64;

/// Writes datagrams as a pcap file of Ethernet frames, with the password taken out of each LoginRequest.
pub struct Recorder<W: Write = BufWriter<File>> {
    out: W,
    frame: Vec<u8>,
}

impl Recorder {
    /// Starts a file, replacing any that is there.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::new(BufWriter::new(File::create(path)?))
    }
}

impl<W: Write> Recorder<W> {
    /// Writes the file's header.
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(&(PCAP_MICROSECONDS, VERSION, [0, 0, SNAP_LENGTH, ETHERNET.into()]).to_bytes())?;
        out.flush()?;
        Ok(Self { out, frame: Vec::new() })
    }

    /// Adds one datagram.
    pub fn write(
        &mut self,
        time: SystemTime,
        from: SocketAddr,
        to: SocketAddr,
        payload: &[u8],
    ) -> io::Result<()> {
        let ethernet = PacketBuilder::ethernet2([0; 6], [0; 6]);
        let v6 = |address| match address {
            IpAddr::V4(address) => address.to_ipv6_mapped().octets(),
            IpAddr::V6(address) => address.octets(),
        };
        let ip = match (from.ip(), to.ip()) {
            (IpAddr::V4(from), IpAddr::V4(to)) => ethernet.ipv4(from.octets(), to.octets(), HOP_LIMIT),
            (from, to) => ethernet.ipv6(v6(from), v6(to), HOP_LIMIT),
        };
        self.frame.clear();
        let udp = ip.udp(from.port(), to.port());
        udp.write(&mut self.frame, &without_password(payload)).map_err(io::Error::other)?;
        let time = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let len = self.frame.len() as u32;
        let header = [time.as_secs() as u32, time.subsec_micros(), len, len].map(u32::to_le_bytes);
        self.out.write_all(header.as_flattened())?;
        self.out.write_all(&self.frame)
    }

    /// Makes what has been written so far readable.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
