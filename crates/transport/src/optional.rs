//! The optional headers.

use crate::Flags;
use crate::header::at;
use arwic_wire::Wire;

/// The flags that each announce an optional header.
const WITH_BYTES: Flags = Flags::all().difference(
    Flags::RETRANSMISSION
        .union(Flags::ENCRYPTED_CHECKSUM)
        .union(Flags::BLOB_FRAGMENTS)
        .union(Flags::DISCONNECT),
);

/// The server's answer to a LoginRequest. It does not mean that the login is accepted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Wire)]
pub struct ConnectRequest {
    /// The server's clock, in seconds.
    pub server_time: f64,
    /// To be sent back to the second port.
    pub cookie: u64,
    /// The header id of the client's packets from now on.
    pub client_id: u32,
    /// The ISAAC seed for the checksums of the server's packets.
    pub server_seed: u32,
    /// The ISAAC seed for the checksums of the client's packets.
    #[wire(pad = 4)]
    pub client_seed: u32,
}

/// A list of packet numbers, as little-endian words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Numbers<'a>(pub &'a [[u8; 4]]);

impl<'a> Numbers<'a> {
    /// As many as fit in one packet.
    pub(crate) const MAX: usize = 115;

    /// The numbers.
    pub fn iter(self) -> impl Iterator<Item = u32> + use<'a> {
        self.0.iter().copied().map(u32::from_le_bytes)
    }
}

/// One optional header. It has no `Debug`, because a LoginRequest holds a password.
#[derive(Clone, Copy, PartialEq)]
pub enum Optional<'a> {
    /// A sequence number and a kind of switch.
    ServerSwitch(u32, u32),
    /// A `sockaddr_in`.
    LogonServerAddr([u8; 16]),
    /// A cookie, a `sockaddr_in`, a server id and padding.
    Referral([u8; 32]),
    /// The packets that the sender wants again.
    RequestRetransmit(Numbers<'a>),
    /// The packets that the sender cannot send again.
    RejectRetransmit(Numbers<'a>),
    /// The last packet that the sender handled in order.
    Ack(u32),
    /// The whole body, for [`LoginRequest::parse`](crate::LoginRequest::parse).
    LoginRequest(&'a [u8]),
    /// A referral's cookie.
    WorldLoginRequest(u64),
    /// The handshake's second leg.
    ConnectRequest(ConnectRequest),
    /// ConnectRequest's cookie.
    ConnectResponse(u64),
    /// A string id and its table.
    NetError(u32, u32),
    /// A string id and its table, which can be left out.
    NetErrorDisconnect(Option<(u32, u32)>),
    /// A command and its parameter.
    Cicmd(u32, u32),
    /// The sender's clock, in seconds.
    TimeSync(f64),
    /// The sender's clock, in seconds.
    EchoRequest(f32),
    /// The request's value, and the answering clock less that value.
    EchoResponse(f32, f32),
    /// Bytes received, and the header time of the interval in which they were.
    Flow(u32, u16),
}

/// Those of `flags` that announce an optional header, in wire order.
#[inline]
fn each(flags: Flags) -> impl Iterator<Item = Flags> {
    let mut bits = (flags & WITH_BYTES).bits();
    std::iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(Flags::from_bits_retain(lowest))
    })
}

/// The length of the header for `flag` at the start of `bytes`, if it is all there.
#[inline]
fn len(flag: Flags, bytes: &[u8]) -> Option<usize> {
    let len = match flag {
        Flags::REQUEST_RETRANSMIT | Flags::REJECT_RETRANSMIT => {
            (u32::from_le_bytes(*bytes.first_chunk()?) as usize).checked_add(1)?.checked_mul(4)?
        }
        Flags::LOGIN_REQUEST => bytes.len(),
        Flags::NET_ERROR_DISCONNECT if bytes.is_empty() => 0,
        Flags::ACK_SEQUENCE | Flags::ECHO_REQUEST => 4,
        Flags::FLOW => 6,
        Flags::LOGON_SERVER_ADDR => 16,
        Flags::REFERRAL | Flags::CONNECT_REQUEST => 32,
        _ => 8,
    };
    (len <= bytes.len()).then_some(len)
}

/// How many bytes of `body` the optional headers take.
#[inline]
pub(crate) fn span(flags: Flags, body: &[u8]) -> Option<usize> {
    each(flags).try_fold(0, |taken, flag| Some(taken + len(flag, &body[taken..])?))
}

pub(crate) fn all(flags: Flags, mut bytes: &[u8]) -> impl Iterator<Item = Optional<'_>> {
    each(flags).map_while(move |flag| Optional::read(flag, bytes.split_off(..len(flag, bytes)?)?))
}

impl<'a> Optional<'a> {
    fn read(flag: Flags, bytes: &'a [u8]) -> Option<Self> {
        let word = |offset| u32::from_le_bytes(at(bytes, offset));
        let long = || u64::from_le_bytes(at(bytes, 0));
        let numbers = || Numbers(bytes[4..].as_chunks().0);
        Some(match flag {
            Flags::SERVER_SWITCH => Self::ServerSwitch(word(0), word(4)),
            Flags::LOGON_SERVER_ADDR => Self::LogonServerAddr(at(bytes, 0)),
            Flags::REFERRAL => Self::Referral(at(bytes, 0)),
            Flags::REQUEST_RETRANSMIT => Self::RequestRetransmit(numbers()),
            Flags::REJECT_RETRANSMIT => Self::RejectRetransmit(numbers()),
            Flags::ACK_SEQUENCE => Self::Ack(word(0)),
            Flags::LOGIN_REQUEST => Self::LoginRequest(bytes),
            Flags::WORLD_LOGIN_REQUEST => Self::WorldLoginRequest(long()),
            Flags::CONNECT_REQUEST => Self::ConnectRequest(ConnectRequest::from_bytes(bytes).ok()?),
            Flags::CONNECT_RESPONSE => Self::ConnectResponse(long()),
            Flags::NET_ERROR => Self::NetError(word(0), word(4)),
            Flags::NET_ERROR_DISCONNECT => {
                Self::NetErrorDisconnect((bytes.len() == 8).then(|| (word(0), word(4))))
            }
            Flags::CICMD_COMMAND => Self::Cicmd(word(0), word(4)),
            Flags::TIME_SYNC => Self::TimeSync(f64::from_bits(long())),
            Flags::ECHO_REQUEST => Self::EchoRequest(f32::from_bits(word(0))),
            Flags::ECHO_RESPONSE => Self::EchoResponse(f32::from_bits(word(0)), f32::from_bits(word(4))),
            Flags::FLOW => Self::Flow(word(0), u16::from_le_bytes(at(bytes, 4))),
            _ => return None,
        })
    }

    /// Appends the bytes, and returns the flag that announces them.
    #[inline]
    pub(crate) fn write(&self, out: &mut Vec<u8>) -> Flags {
        let mut put = |flag, first: &[u8], second: &[u8]| {
            out.extend_from_slice(first);
            out.extend_from_slice(second);
            flag
        };
        let count = |list: Numbers<'_>| (list.0.len() as u32).to_le_bytes();
        match *self {
            Self::ServerSwitch(a, b) => put(Flags::SERVER_SWITCH, &a.to_le_bytes(), &b.to_le_bytes()),
            Self::LogonServerAddr(bytes) => put(Flags::LOGON_SERVER_ADDR, &bytes, &[]),
            Self::Referral(bytes) => put(Flags::REFERRAL, &bytes, &[]),
            Self::RequestRetransmit(list) => {
                put(Flags::REQUEST_RETRANSMIT, &count(list), list.0.as_flattened())
            }
            Self::RejectRetransmit(list) => {
                put(Flags::REJECT_RETRANSMIT, &count(list), list.0.as_flattened())
            }
            Self::Ack(number) => put(Flags::ACK_SEQUENCE, &number.to_le_bytes(), &[]),
            Self::LoginRequest(body) => put(Flags::LOGIN_REQUEST, body, &[]),
            Self::WorldLoginRequest(cookie) => put(Flags::WORLD_LOGIN_REQUEST, &cookie.to_le_bytes(), &[]),
            Self::ConnectRequest(request) => put(Flags::CONNECT_REQUEST, &request.to_bytes(), &[]),
            Self::ConnectResponse(cookie) => put(Flags::CONNECT_RESPONSE, &cookie.to_le_bytes(), &[]),
            Self::NetError(a, b) => put(Flags::NET_ERROR, &a.to_le_bytes(), &b.to_le_bytes()),
            Self::NetErrorDisconnect(None) => Flags::NET_ERROR_DISCONNECT,
            Self::NetErrorDisconnect(Some((a, b))) => {
                put(Flags::NET_ERROR_DISCONNECT, &a.to_le_bytes(), &b.to_le_bytes())
            }
            Self::Cicmd(a, b) => put(Flags::CICMD_COMMAND, &a.to_le_bytes(), &b.to_le_bytes()),
            Self::TimeSync(time) => put(Flags::TIME_SYNC, &time.to_le_bytes(), &[]),
            Self::EchoRequest(time) => put(Flags::ECHO_REQUEST, &time.to_le_bytes(), &[]),
            Self::EchoResponse(a, b) => put(Flags::ECHO_RESPONSE, &a.to_le_bytes(), &b.to_le_bytes()),
            Self::Flow(bytes, interval) => put(Flags::FLOW, &bytes.to_le_bytes(), &interval.to_le_bytes()),
        }
    }
}
