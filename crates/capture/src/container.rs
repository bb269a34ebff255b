//! The records of pcap and pcapng.
//!
//! Exporters for this game write lengths that strict readers refuse, and a capture that is still being written ends
//! in mid-record. So nothing is checked here but what finding the next record depends on.

use crate::Error;
use flate2::read::MultiGzDecoder;
use std::io::{Cursor, ErrorKind, Read};
use std::time::Duration;

/// The longest record or block. libpcap's own limit on a frame is 256 KiB.
const MAX_RECORD: usize = 16 << 20;
const MAX_INTERFACES: usize = 1 << 16;
/// Small enough to stay in the processor's cache.
const BUFFER: usize = 128 << 10;

pub(crate) const PCAP_MICROSECONDS: u32 = 0xA1B2_C3D4;
const PCAP_NANOSECONDS: u32 = 0xA1B2_3C4D;
const PCAP_HEADER: usize = 24;
const PCAP_RECORD_HEADER: usize = 16;

const SECTION: u32 = 0x0A0D_0D0A;
const BYTE_ORDER: u32 = 0x1A2B_3C4D;
const INTERFACE: u32 = 1;
const OBSOLETE_PACKET: u32 = 2;
const SIMPLE_PACKET: u32 = 3;
const ENHANCED_PACKET: u32 = 6;
const TIME_RESOLUTION: u16 = 9;

pub(crate) struct Record<'a> {
    /// None where the format keeps no time.
    pub(crate) time: Option<Duration>,
    pub(crate) link: u16,
    pub(crate) bytes: &'a [u8],
}

#[derive(Clone, Copy)]
struct Interface {
    link: u16,
    ticks_per_second: u64,
}

enum Kind {
    Pcap(Interface),
    PcapNg(Vec<Interface>),
}

/// Bytes in a file's byte order. Reading past their end gives none.
#[derive(Clone, Copy)]
struct EndianBytes<'a> {
    bytes: &'a [u8],
    big_endian: bool,
}

impl EndianBytes<'_> {
    fn u16(self, at: usize) -> Option<u16> {
        let bytes = *self.bytes.get(at..)?.first_chunk()?;
        Some(if self.big_endian { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) })
    }

    fn u32(self, at: usize) -> Option<u32> {
        let bytes = *self.bytes.get(at..)?.first_chunk()?;
        Some(if self.big_endian { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) })
    }
}

pub(crate) struct Container<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// The bytes of `buffer` that are read and not yet used.
    start: usize,
    end: usize,
    /// Where `buffer` starts in the input.
    offset: u64,
    kind: Kind,
    big_endian: bool,
    compression_cut: bool,
}

fn read_header(input: &mut dyn Read) -> Result<Vec<u8>, Error> {
    let mut header = Vec::new();
    input.take(PCAP_HEADER as u64).read_to_end(&mut header)?;
    Ok(header)
}

impl<'a> Container<'a> {
    pub(crate) fn open(mut input: Box<dyn Read + 'a>) -> Result<Self, Error> {
        let mut buffer = read_header(&mut input)?;
        if buffer.starts_with(&[0x1F, 0x8B]) {
            input = Box::new(MultiGzDecoder::new(Cursor::new(buffer).chain(input)));
            buffer = read_header(&mut input)?;
        }
        let big_endian = buffer.first() == Some(&0xA1);
        let header = EndianBytes { bytes: &buffer, big_endian };
        let (magic, link) = header.u32(0).zip(header.u32(20)).ok_or(Error::NotACapture)?;
        // The link type's high half tells of frame check sequences, which the UDP length leaves out anyway.
        let pcap =
            |ticks_per_second| (Kind::Pcap(Interface { link: link as u16, ticks_per_second }), PCAP_HEADER);
        let (kind, start) = match magic {
            PCAP_MICROSECONDS => pcap(1_000_000),
            PCAP_NANOSECONDS => pcap(1_000_000_000),
            SECTION => (Kind::PcapNg(Vec::new()), 0),
            _ => return Err(Error::NotACapture),
        };
        buffer.resize(BUFFER, 0);
        Ok(Self {
            input,
            buffer,
            start,
            end: PCAP_HEADER,
            offset: 0,
            kind,
            big_endian,
            compression_cut: false,
        })
    }

    /// Reads once. False at the end of the input.
    pub(crate) fn fill(&mut self) -> Result<bool, Error> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.offset += self.start as u64;
            self.end -= self.start;
            self.start = 0;
        }
        if self.end == self.buffer.len() {
            self.buffer.resize(2 * self.end, 0);
        }
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(len) => {
                self.end += len;
                Ok(len > 0)
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(true),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                self.compression_cut = true;
                Ok(false)
            }
            Err(error) => Err(error.into()),
        }
    }

    /// At the end of the input, whether it stopped in mid-record.
    pub(crate) fn is_cut(&self) -> bool {
        self.start < self.end || self.compression_cut
    }

    /// The next record, if all of it has been read.
    #[inline]
    pub(crate) fn next_record(&mut self) -> Result<Option<Record<'_>>, Error> {
        loop {
            let offset = self.offset + self.start as u64;
            let damaged = |cause| Error::Damaged { offset, cause };
            let mut words =
                EndianBytes { bytes: &self.buffer[self.start..self.end], big_endian: self.big_endian };
            let Some(third) = words.u32(8) else { return Ok(None) };
            let len = match self.kind {
                Kind::Pcap(_) => (third as usize).saturating_add(PCAP_RECORD_HEADER),
                Kind::PcapNg(_) => block_length(&mut words, third).map_err(damaged)?,
            };
            if len > MAX_RECORD {
                return Err(damaged("a record claims to be over 16 MiB"));
            }
            let Some(bytes) = words.bytes.get(..len) else { return Ok(None) };
            self.start += len;
            self.big_endian = words.big_endian;
            words.bytes = bytes;
            let record = match &mut self.kind {
                Kind::Pcap(interface) => pcap_record(words, *interface),
                Kind::PcapNg(interfaces) => block(words, interfaces).map_err(damaged)?,
            };
            if record.is_some() {
                return Ok(record);
            }
        }
    }
}

fn pcap_record(words: EndianBytes<'_>, interface: Interface) -> Option<Record<'_>> {
    let scale = if interface.ticks_per_second == 1_000_000 { 1000 } else { 1 };
    let time = Duration::new(words.u32(0)?.into(), words.u32(4)?.saturating_mul(scale));
    Some(Record { time: Some(time), link: interface.link, bytes: &words.bytes[PCAP_RECORD_HEADER..] })
}

/// A section header sets the byte order, its own length included.
fn block_length(words: &mut EndianBytes<'_>, third: u32) -> Result<usize, &'static str> {
    if words.u32(0) == Some(SECTION) && third != BYTE_ORDER {
        if third.swap_bytes() != BYTE_ORDER {
            return Err("a section has no byte-order mark");
        }
        words.big_endian = !words.big_endian;
    }
    let len = words.u32(4).filter(|len| *len >= 12 && len.is_multiple_of(4));
    len.map(|len| len as usize).ok_or("a block has an impossible length")
}

fn block<'a>(
    words: EndianBytes<'a>,
    interfaces: &mut Vec<Interface>,
) -> Result<Option<Record<'a>>, &'static str> {
    let body = EndianBytes { bytes: &words.bytes[8..words.bytes.len() - 4], ..words };
    match words.u32(0).unwrap_or_default() {
        SECTION => interfaces.clear(),
        INTERFACE if interfaces.len() == MAX_INTERFACES => {
            return Err("a section has over 65,536 interfaces");
        }
        INTERFACE => interfaces.push(interface(body).ok_or("an interface's description is unreadable")?),
        kind @ (OBSOLETE_PACKET | SIMPLE_PACKET | ENHANCED_PACKET) => {
            let record = packet(kind, body, interfaces);
            return record.map(Some).ok_or("a packet overruns its block or names no interface");
        }
        _ => {}
    }
    Ok(None)
}

fn interface(body: EndianBytes<'_>) -> Option<Interface> {
    let mut interface = Interface { link: body.u16(0)?, ticks_per_second: 1_000_000 };
    let mut at = 8;
    while let Some((code @ 1.., len)) = body.u16(at).zip(body.u16(at + 2)) {
        if code == TIME_RESOLUTION {
            let resolution = *body.bytes.get(at + 4)?;
            let base: u64 = if resolution < 0x80 { 10 } else { 2 };
            interface.ticks_per_second = base.checked_pow((resolution & 0x7F).into())?;
        }
        at += 4 + usize::from(len).next_multiple_of(4);
    }
    Some(interface)
}

fn packet<'a>(kind: u32, body: EndianBytes<'a>, interfaces: &[Interface]) -> Option<Record<'a>> {
    if kind == SIMPLE_PACKET {
        return Some(Record { time: None, link: interfaces.first()?.link, bytes: body.bytes.get(4..)? });
    }
    let index = if kind == OBSOLETE_PACKET { body.u16(0)?.into() } else { body.u32(0)? };
    let Interface { link, ticks_per_second } = *interfaces.get(index as usize)?;
    let ticks = u64::from(body.u32(4)?) << 32 | u64::from(body.u32(8)?);
    let nanoseconds = u128::from(ticks % ticks_per_second) * 1_000_000_000 / u128::from(ticks_per_second);
    let time = Duration::new(ticks / ticks_per_second, nanoseconds as u32);
    Some(Record { time: Some(time), link, bytes: body.bytes.get(20..)?.get(..body.u32(12)? as usize)? })
}
