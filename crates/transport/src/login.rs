//! The body of the handshake's first packet.

use crate::header::at;
use crate::{Flags, Header, Optional, PacketBuilder};
use arwic_common::text;
use arwic_wire::{ErrorKind, Password, Reader, TextForm, Writer};
use std::borrow::Cow;

const PASSWORD: u32 = 2;
const TICKET: u32 = 0x4000_0002;

/// How a client proves who it is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Credential {
    /// The only kind that servers accept.
    Password(Password),
    /// A ticket from the retail login service.
    Ticket(Password),
    /// Nothing, under this authentication type.
    None(u32),
}

/// A client's request to log in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LoginRequest {
    /// [`Self::VERSION`] from a client that servers accept.
    pub version: String,
    /// ACE does not look at it.
    pub flags: u32,
    /// Seconds since 1970 from the retail client. ACE does not look at it.
    pub timestamp: u32,
    /// The account's name.
    pub account: String,
    /// Another account for an administrator to act as; normally empty.
    pub login_as: String,
    /// The password or ticket.
    pub credential: Credential,
}

impl LoginRequest {
    /// The version that the last retail client gives.
    pub const VERSION: &str = "1802";
    /// The longest account name that servers accept, in characters.
    pub const MAX_ACCOUNT: usize = 50;
    /// The longest password that we send, in bytes. With it the packet is still within 484 bytes.
    pub const MAX_PASSWORD: usize = 200;

    /// An ordinary login. The account's letters are joined with their accents.
    pub fn new(account: impl Into<String>, password: Password) -> Self {
        Self {
            version: Self::VERSION.into(),
            flags: 0,
            timestamp: 0,
            account: text::composed(&account.into()),
            login_as: String::new(),
            credential: Credential::Password(password),
        }
    }

    /// Reads the bytes of [`Optional::LoginRequest`].
    pub fn parse(body: &[u8]) -> arwic_wire::Result<Self> {
        let mut reader = Reader::new(body);
        reader.choose_text_form(TextForm::Utf8);
        let version = read_text(&mut reader)?;
        let _length: u32 = reader.read()?;
        let kind: u32 = reader.read()?;
        let flags = reader.read()?;
        let timestamp = reader.read()?;
        let account = read_text(&mut reader)?;
        let login_as = read_text(&mut reader)?;
        let credential = match kind {
            PASSWORD => Credential::Password(read_secret(&mut reader)?),
            TICKET => Credential::Ticket(read_secret(&mut reader)?),
            other => Credential::None(other),
        };
        Ok(Self { version, flags, timestamp, account, login_as, credential })
    }

    /// The bytes for [`Optional::LoginRequest`].
    pub fn to_bytes(&self) -> Vec<u8> {
        let (kind, secret) = match &self.credential {
            Credential::Password(secret) => (PASSWORD, Some(secret)),
            Credential::Ticket(secret) => (TICKET, Some(secret)),
            Credential::None(kind) => (*kind, None),
        };
        let mut rest = Writer::new();
        rest.choose_text_form(TextForm::Utf8);
        rest.write(&kind);
        rest.write(&self.flags);
        rest.write(&self.timestamp);
        rest.write(&self.account);
        rest.write(&self.login_as);
        if let Some(secret) = secret {
            write_secret(&mut rest, secret.expose().as_bytes());
        }
        let mut body = Writer::new();
        body.write(&self.version);
        body.write(&(rest.position() as u32));
        body.bytes(&rest.into_bytes());
        body.into_bytes()
    }
}

/// The retail client writes Windows-1252, and other clients UTF-8.
fn decode(bytes: &[u8]) -> String {
    text::decode_legacy_field(bytes).into_owned()
}

fn read_text(reader: &mut Reader<'_>) -> arwic_wire::Result<String> {
    let len = usize::from(reader.read::<u16>()?);
    let text = match reader.take_utf8(len) {
        Some(text) => text.to_owned(),
        None => decode(reader.take(len)?),
    };
    reader.take(((len + 2).wrapping_neg() % 4).min(reader.remaining()))?;
    Ok(text)
}

/// A 32-bit size, then a redundant length of one or two bytes, then the text.
fn read_secret(reader: &mut Reader<'_>) -> arwic_wire::Result<Password> {
    let size = reader.read::<u32>()? as usize;
    let prefix = if size > 256 { 2 } else { size.min(1) };
    let bytes =
        reader.take(size).map_err(|_| reader.error(ErrorKind::Invalid("the password is cut short")))?;
    Ok(decode(&bytes[prefix..]).into())
}

/// Written as UTF-8, so that no two passwords become the same.
fn write_secret(writer: &mut Writer, secret: &[u8]) {
    let prefix = match secret.len() {
        0 => vec![],
        len @ ..=255 => vec![len as u8],
        len => (0x8000 | len as u16).to_be_bytes().to_vec(),
    };
    writer.write(&((prefix.len() + secret.len()) as u32));
    writer.bytes(&prefix);
    writer.bytes(secret);
    // ACE takes the size for a number of characters, and would add padding to a password that has fewer.
    if secret.is_ascii() {
        writer.zeros((prefix.len() + secret.len()).wrapping_neg() % 4);
    }
}

/// A datagram that is safe to record: a LoginRequest gets an empty password and a new checksum. Its account is cut
/// at the first colon, since launchers write a password after one.
///
/// Pass it datagrams as they were built. One that the network has damaged may not show what it is.
pub fn without_password(datagram: &[u8]) -> Cow<'_, [u8]> {
    let Some(body) = datagram.get(Header::SIZE..) else { return datagram.into() };
    let header = Header::read(&at(datagram, 0));
    if !header.flags.contains(Flags::LOGIN_REQUEST) {
        return datagram.into();
    }
    let blank = |mut login: LoginRequest| {
        login.account.truncate(login.account.find(':').unwrap_or(login.account.len()));
        LoginRequest { credential: Credential::Password(Password::default()), ..login }
    };
    let body = LoginRequest::parse(body).map(|login| blank(login).to_bytes()).unwrap_or_default();
    let mut blanked = Vec::new();
    PacketBuilder::new(&mut blanked, header).optional(Optional::LoginRequest(&body)).finish(None);
    blanked.into()
}
