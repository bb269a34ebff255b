//! The server lists of ThwargLauncher: XML with one `ServerItem` a server.

use crate::address::ServerAddress;
use quick_xml::Reader;
use quick_xml::events::Event;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};

const MAX_BYTES: usize = 8 << 20;
const MAX_DEPTH: usize = 16;
const ROOT: &str = "ArrayOfServerItem";
const ITEM: &str = "ServerItem";

/// A server with a name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ServerEntry {
    /// What players call it.
    pub name: String,
    /// Its host name or IP address.
    pub host: String,
    /// The first of its two ports.
    pub port: u16,
}

impl ServerEntry {
    /// An entry for a server. If `name` is empty, the entry is named after the host.
    pub fn new(name: &str, address: ServerAddress) -> Self {
        let ServerAddress { host, port } = address;
        Self { name: if name.is_empty() { host.clone() } else { name.to_owned() }, host, port }
    }

    /// `HOST:PORT`.
    pub fn address(&self) -> String {
        ServerAddress { host: self.host.clone(), port: self.port }.to_string()
    }
}

/// What a launcher's list holds.
#[derive(Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ServerList {
    /// The servers, in the file's order.
    pub servers: Vec<ServerEntry>,
    /// Each entry that has no usable address, with its line and the cause.
    pub skipped: Vec<String>,
}

/// Why a server list could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServerListError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It is over the limit on size.
    #[error("a server list may have at most {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// It is not XML of the right shape.
    #[error("line {line}: {cause}")]
    Malformed {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// Any other of these errors, with the file that it is about.
    #[error("{}: {cause}", path.display())]
    InFile {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<Self>,
    },
}

impl ServerList {
    /// Reads a file of at most 8 MiB.
    pub fn read(path: &Path) -> Result<Self, ServerListError> {
        let read = || {
            let mut bytes = Vec::new();
            std::fs::File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            Self::parse(&bytes)
        };
        read().map_err(|cause| ServerListError::InFile { path: path.to_owned(), cause: Box::new(cause) })
    }

    /// Reads UTF-8, UTF-16 with a byte order mark, or Windows-1252. Tags may be in any letter case.
    pub fn parse(bytes: &[u8]) -> Result<Self, ServerListError> {
        if bytes.len() > MAX_BYTES {
            return Err(ServerListError::TooLarge);
        }
        let text = arwic_common::text::decode_legacy(bytes);
        let mut reader = Reader::from_str(&text);
        let config = reader.config_mut();
        config.expand_empty_elements = true;
        config.check_end_names = false;
        config.allow_dangling_amp = true;
        let mut parser = Parser { line: 1, ..Parser::default() };
        // The offset up to which line breaks have been counted.
        let mut counted = 0;
        loop {
            let event = reader.read_event();
            let position = (reader.buffer_position() as usize).clamp(counted, text.len());
            parser.line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
            counted = position;
            match event.map_err(|error| error.to_string()).and_then(|event| parser.handle(&event)) {
                Ok(Progress::Done) => return Ok(parser.list),
                Ok(Progress::More) => {}
                Err(cause) => return Err(ServerListError::Malformed { line: parser.line, cause }),
            }
        }
    }
}

enum Progress {
    More,
    Done,
}

#[derive(Default)]
struct Parser {
    list: ServerList,
    line: usize,
    /// The names of the elements that are open, in lower case.
    open: Vec<String>,
    has_root: bool,
    item: Item,
}

#[derive(Default)]
struct Item {
    line: usize,
    name: String,
    host: String,
    port: String,
    connect_string: String,
}

impl Parser {
    fn handle(&mut self, event: &Event<'_>) -> Result<Progress, String> {
        match event {
            Event::Start(tag) => self.start(tag.local_name().as_ref())?,
            Event::End(tag) => self.end(tag.local_name().as_ref())?,
            Event::Text(text) => self.text(text),
            Event::CData(text) => self.text(text),
            Event::GeneralRef(name) => {
                // Only XML's own entities are known, so a DTD cannot make the text grow.
                let reference = format!("&{};", &**name);
                self.text(&quick_xml::escape::unescape(&reference).unwrap_or(Cow::Borrowed(&reference)));
            }
            Event::Eof if !self.has_root => {
                return Err(format!("there is no <{ROOT}>, so this is no server list"));
            }
            Event::Eof if !self.open.is_empty() => {
                return Err(format!("the file is cut short before </{ROOT}>"));
            }
            Event::Eof => return Ok(Progress::Done),
            _ => {}
        }
        Ok(Progress::More)
    }

    fn start(&mut self, name: &str) -> Result<(), String> {
        match self.open.len() {
            0 if !name.eq_ignore_ascii_case(ROOT) => {
                return Err(format!("a server list begins with <{ROOT}>"));
            }
            0 => self.has_root = true,
            1 => self.item = Item { line: self.line, ..Item::default() },
            MAX_DEPTH => return Err(format!("elements are nested more than {MAX_DEPTH} deep")),
            _ => {}
        }
        self.open.push(name.to_lowercase());
        Ok(())
    }

    fn end(&mut self, name: &str) -> Result<(), String> {
        if self.open.pop() != Some(name.to_lowercase()) {
            return Err(format!("</{name:.40}> does not close the element that is open"));
        }
        if self.open.len() == 1 && name.eq_ignore_ascii_case(ITEM) {
            match self.item.entry() {
                Ok(entry) => self.list.servers.push(entry),
                Err(cause) => self.list.skipped.push(cause),
            }
        }
        Ok(())
    }

    fn text(&mut self, text: &str) {
        let [_, _, field] = &self.open[..] else { return };
        match field.as_str() {
            "name" => self.item.name += text,
            "server_host" => self.item.host += text,
            "server_port" => self.item.port += text,
            "connect_string" => self.item.connect_string += text,
            _ => {}
        }
    }
}

impl Item {
    fn entry(&self) -> Result<ServerEntry, String> {
        let name = self.name.trim();
        let line = self.line;
        let skipped = |cause: &dyn std::fmt::Display| format!("\"{name:.60}\" on line {line}: {cause}");
        let address = match (self.host.trim(), self.port.trim(), self.connect_string.trim()) {
            ("", _, "") => return Err(skipped(&"it has neither server_host nor connect_string")),
            ("", _, whole) | (whole, "", "") | (_, "", whole) => whole.to_owned(),
            (host, port, _) if host.contains(':') && !host.starts_with('[') => format!("[{host}]:{port}"),
            (host, port, _) => format!("{host}:{port}"),
        };
        Ok(ServerEntry::new(name, address.parse().map_err(|cause| skipped(&cause))?))
    }
}
