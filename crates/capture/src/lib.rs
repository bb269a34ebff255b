//! Packet captures in and out.
//!
//! A [`Capture`] streams pcap or pcapng and gives the whole game messages in it. [`Summary`] counts them and
//! [`Printer`] writes them as lines. [`Recorder`] writes a capture, and [`read_session`] reads one back for replay.
//!
//! ```no_run
//! let mut capture = arwic_capture::Capture::new(std::fs::File::open("session.pcap")?)?;
//! while capture.advance(|message| println!("{:?}", message.name()))? {}
//! # Ok::<(), arwic_capture::Error>(())
//! ```

mod connections;
mod container;
mod filter;
mod frame;
mod keys;
mod message;
mod print;
mod record;
mod replay;
mod stream;
mod summary;

pub use connections::{ByDirection, Checksums, Traffic};
pub use filter::Filter;
pub use keys::{ParseSeedsError, Seeds};
pub use message::{Decoded, Message};
pub use print::{Format, Printer};
pub use record::Recorder;
pub use replay::{Recorded, read_session};
pub use summary::Summary;

use connections::Connections;
use container::Container;
use std::io::{self, Read};

/// Why a capture cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file or the pipe failed, or its compression is damaged.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not start as a capture does.
    #[error("it is not a pcap or pcapng capture; save it as one from Wireshark or tcpdump")]
    NotACapture,
    /// A record cannot be what it claims.
    #[error("it is damaged at byte {offset}: {cause}")]
    Damaged {
        /// Where the record starts, after any decompression.
        offset: u64,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// No frame was of a kind that is read.
    #[error("its link type is {0}; only Ethernet, raw IP, Linux cooked and loopback frames are read")]
    LinkType(u16),
    /// There is nothing to replay.
    #[error("it holds no message from a game server")]
    NoSession,
    /// There is too much to replay.
    #[error("its session is over {} MiB, the most that is replayed", replay::MAX_SESSION >> 20)]
    SessionTooLong,
}

/// A capture that is being read. Its memory grows with the connections in it, not with its length.
pub struct Capture<'a> {
    container: Container<'a>,
    connections: Connections,
    unknown_link: Option<u16>,
}

impl<'a> Capture<'a> {
    /// Starts on pcap or pcapng, gzipped or not.
    pub fn new(input: impl Read + 'a) -> Result<Self, Error> {
        let container = Container::open(Box::new(input))?;
        Ok(Self { container, connections: Connections::default(), unknown_link: None })
    }

    /// Verifies checksums with these on connections whose handshake is not in the capture.
    pub fn set_seeds(&mut self, seeds: Seeds) {
        self.connections.seeds = Some(seeds);
    }

    /// Reads the input once, and gives `each` every message that this completes. False at the end.
    ///
    /// A caller that prints should flush between calls, so that a live pipe shows its messages as they come.
    pub fn advance(&mut self, mut each: impl FnMut(&Message<'_>)) -> Result<bool, Error> {
        let more = self.container.fill()?;
        while let Some(record) = self.container.next_record()? {
            match frame::udp(record.link, record.bytes) {
                Ok(datagram) => self.connections.push(record.time, datagram, &mut each),
                Err(frame::UnknownLink) => {
                    self.unknown_link = Some(record.link);
                    self.connections.push(record.time, None, &mut each);
                }
            }
        }
        if more {
            return Ok(true);
        }
        self.connections.finish(self.container.is_cut(), &mut each);
        match self.unknown_link {
            Some(link) if self.traffic().datagrams.total == 0 => Err(Error::LinkType(link)),
            _ => Ok(false),
        }
    }

    /// What has been read so far.
    pub fn traffic(&self) -> &Traffic {
        &self.connections.traffic
    }
}
