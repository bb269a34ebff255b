//! Reading a datagram in place.

use crate::{Optional, hash32, optional};

/// The longest datagram that either end reads. Ours are at most 484 bytes, and ACE's at most 932.
pub const MAX_DATAGRAM: usize = 1024;
/// The most that we put after the header.
pub(crate) const MAX_BODY: usize = 464;

bitflags::bitflags! {
    /// What a packet holds. Optional headers follow the header in rising bit order.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        /// Sent before, under the same number and key.
        const RETRANSMISSION = 0x1;
        /// The checksum is keyed. The payload is never encrypted.
        const ENCRYPTED_CHECKSUM = 0x2;
        /// Fragments follow the optional headers.
        const BLOB_FRAGMENTS = 0x4;
        /// Unused by ACE.
        const SERVER_SWITCH = 0x100;
        /// Unused by ACE.
        const LOGON_SERVER_ADDR = 0x200;
        /// Unused by ACE.
        const REFERRAL = 0x800;
        /// Asks for packets again.
        const REQUEST_RETRANSMIT = 0x1000;
        /// Names packets that the sender no longer holds.
        const REJECT_RETRANSMIT = 0x2000;
        /// The last packet handled in order.
        const ACK_SEQUENCE = 0x4000;
        /// The sender is leaving.
        const DISCONNECT = 0x8000;
        /// The handshake's first leg.
        const LOGIN_REQUEST = 0x1_0000;
        /// Unused by ACE.
        const WORLD_LOGIN_REQUEST = 0x2_0000;
        /// The handshake's second leg.
        const CONNECT_REQUEST = 0x4_0000;
        /// The handshake's third leg.
        const CONNECT_RESPONSE = 0x8_0000;
        /// Unused by ACE.
        const NET_ERROR = 0x10_0000;
        /// The sender is leaving because of an error.
        const NET_ERROR_DISCONNECT = 0x20_0000;
        /// Unused by ACE.
        const CICMD_COMMAND = 0x40_0000;
        /// The server's clock.
        const TIME_SYNC = 0x100_0000;
        /// Asks for an echo.
        const ECHO_REQUEST = 0x200_0000;
        /// Answers an echo request.
        const ECHO_RESPONSE = 0x400_0000;
        /// How much the sender has received.
        const FLOW = 0x800_0000;
    }
}

/// The first 20 bytes of a datagram.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Header {
    /// The packet's number. Packets that take none repeat the last one, or have 0.
    pub sequence: u32,
    /// What follows.
    pub flags: Flags,
    /// Plain or keyed.
    pub checksum: u32,
    /// The client id from a client, and 11 from ACE.
    pub id: u16,
    /// The low bits of the sender's clock: seconds on a server, half seconds on a client.
    pub time: u16,
    /// How many bytes follow the header.
    pub size: u16,
    /// 0 in LoginRequest; after that a client repeats the value of ConnectRequest, which is 1 on ACE.
    pub iteration: u16,
}

impl Header {
    pub(crate) const SIZE: usize = 20;
    /// Stands in the checksum's place while the header is hashed.
    const PLACEHOLDER: u32 = 0xBADD_70DD;

    #[inline]
    pub(crate) fn read(bytes: &[u8; Self::SIZE]) -> Self {
        Self {
            sequence: u32::from_le_bytes(at(bytes, 0)),
            flags: Flags::from_bits_retain(u32::from_le_bytes(at(bytes, 4))),
            checksum: u32::from_le_bytes(at(bytes, 8)),
            id: u16::from_le_bytes(at(bytes, 12)),
            time: u16::from_le_bytes(at(bytes, 14)),
            size: u16::from_le_bytes(at(bytes, 16)),
            iteration: u16::from_le_bytes(at(bytes, 18)),
        }
    }

    #[inline]
    fn words(&self, checksum: u32) -> [u32; 5] {
        let (id_and_time, size_and_iteration) = (pair(self.id, self.time), pair(self.size, self.iteration));
        [self.sequence, self.flags.bits(), checksum, id_and_time, size_and_iteration]
    }

    /// Overwrites the start of `datagram`.
    #[inline]
    pub(crate) fn write(&self, datagram: &mut [u8]) {
        datagram[..Self::SIZE]
            .copy_from_slice(self.words(self.checksum).map(u32::to_le_bytes).as_flattened());
    }

    /// The header's share of the checksum.
    #[inline]
    pub fn hash(&self) -> u32 {
        self.words(Self::PLACEHOLDER).into_iter().fold((Self::SIZE as u32) << 16, u32::wrapping_add)
    }
}

/// `N` bytes of a span whose length is already known to cover them.
#[inline]
pub(crate) fn at<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    let mut array = [0; N];
    array.copy_from_slice(&bytes[offset..offset + N]);
    array
}

#[inline]
fn pair(low: u16, high: u16) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

/// One part of a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fragment<'a> {
    /// The message's number: one counter a direction, across all queues.
    pub sequence: u32,
    /// Nothing depends on it. ACE writes 0x80000000.
    pub id: u32,
    /// How many parts the message has.
    pub count: u16,
    /// Which of them this is, from 0.
    pub index: u16,
    /// The message's queue.
    pub queue: u16,
    /// At most 448 bytes.
    pub data: &'a [u8],
}

impl<'a> Fragment<'a> {
    pub(crate) const HEADER: usize = 16;
    pub(crate) const MAX_DATA: usize = 448;

    /// The fragment at the start of `bytes`, and what follows it.
    #[inline]
    pub(crate) fn split(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let (header, rest) = bytes.split_first_chunk::<16>()?;
        let short = |offset| u16::from_le_bytes(at(header, offset));
        let len = usize::from(short(10)).checked_sub(Self::HEADER).filter(|&len| len <= Self::MAX_DATA)?;
        let (data, rest) = rest.split_at_checked(len)?;
        let (sequence, id) = (u32::from_le_bytes(at(header, 0)), u32::from_le_bytes(at(header, 4)));
        Some((Self { sequence, id, count: short(8), index: short(12), queue: short(14), data }, rest))
    }

    #[inline]
    fn words(&self) -> [u32; 4] {
        let size = (Self::HEADER + self.data.len()) as u16;
        [self.sequence, self.id, pair(self.count, size), pair(self.index, self.queue)]
    }

    #[inline]
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.words().map(u32::to_le_bytes).as_flattened());
        out.extend_from_slice(self.data);
    }

    /// The header's hash plus the data's.
    #[inline]
    pub(crate) fn hash(&self) -> u32 {
        let header = self.words().into_iter().fold((Self::HEADER as u32) << 16, u32::wrapping_add);
        header.wrapping_add(hash32(self.data))
    }
}

/// The fragments in a span that has been checked.
#[inline]
pub(crate) fn fragments(mut bytes: &[u8]) -> impl Iterator<Item = Fragment<'_>> {
    std::iter::from_fn(move || {
        let (fragment, rest) = Fragment::split(bytes)?;
        bytes = rest;
        Some(fragment)
    })
}

/// Why a datagram is not a packet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    /// Fewer than 20 bytes.
    #[error("the datagram is shorter than a header")]
    ShortHeader,
    /// The size field claims more than there is.
    #[error("the datagram is shorter than its size field says")]
    ShortBody,
    /// The flags name more than the body holds.
    #[error("an optional header is cut short")]
    ShortOptional,
    /// A fragment's size is under 16, over 464 or past the end.
    #[error("a fragment has an impossible size")]
    BadFragment,
}

/// A datagram whose layout is sound. Its checksum has not been checked yet.
#[derive(Clone, Copy)]
pub struct Packet<'a> {
    /// The fixed part.
    pub header: Header,
    optional: &'a [u8],
    fragments: &'a [u8],
    payload_hash: u32,
}

impl<'a> Packet<'a> {
    /// Checks the layout and hashes the body in one pass, with no allocation. Bytes past the size field are ignored.
    #[inline]
    pub fn parse(datagram: &'a [u8]) -> Result<Self, ParseError> {
        let (header, body) = datagram.split_first_chunk().ok_or(ParseError::ShortHeader)?;
        let header = Header::read(header);
        let body = body.get(..header.size.into()).ok_or(ParseError::ShortBody)?;
        let (optional, rest) =
            body.split_at(optional::span(header.flags, body).ok_or(ParseError::ShortOptional)?);
        let fragments = if header.flags.contains(Flags::BLOB_FRAGMENTS) { rest } else { &[] };
        let mut payload_hash = if optional.is_empty() { 0 } else { hash32(optional) };
        let mut rest = fragments;
        while !rest.is_empty() {
            let (fragment, after) = Fragment::split(rest).ok_or(ParseError::BadFragment)?;
            payload_hash = payload_hash.wrapping_add(fragment.hash());
            rest = after;
        }
        Ok(Self { header, optional, fragments, payload_hash })
    }

    /// The body's share of the checksum.
    pub fn payload_hash(&self) -> u32 {
        self.payload_hash
    }

    #[inline]
    fn residue(&self) -> u32 {
        self.header.checksum.wrapping_sub(self.header.hash()) ^ self.payload_hash
    }

    /// The key that the checksum implies, if it is keyed. The packet is intact if that key is one of its stream's.
    #[inline]
    pub fn key(&self) -> Option<u32> {
        self.header.flags.contains(Flags::ENCRYPTED_CHECKSUM).then(|| self.residue())
    }

    /// Whether the checksum is plain and right.
    #[inline]
    pub fn plain_checksum_ok(&self) -> bool {
        !self.header.flags.contains(Flags::ENCRYPTED_CHECKSUM) && self.residue() == 0
    }

    /// The optional headers, in wire order.
    pub fn optionals(&self) -> impl Iterator<Item = Optional<'a>> + use<'a> {
        optional::all(self.header.flags, self.optional)
    }

    /// The fragments, in wire order.
    #[inline]
    pub fn fragments(&self) -> impl Iterator<Item = Fragment<'a>> + use<'a> {
        fragments(self.fragments)
    }

    pub(crate) fn fragment_bytes(&self) -> &'a [u8] {
        self.fragments
    }
}

/// Shows the header alone: the body of a LoginRequest holds a password.
impl std::fmt::Debug for Packet<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Packet").field("header", &self.header).finish_non_exhaustive()
    }
}
