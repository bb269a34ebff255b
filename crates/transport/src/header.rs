//! A datagram's fixed header and its flags.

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
pub(crate) fn pair(low: u16, high: u16) -> u32 {
    u32::from(low) | u32::from(high) << 16
}
