//! Why a client or a host could not start.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

/// Why a client or a host could not start, or why a host failed.
///
/// A client's connection that fails later is reported by its session.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says it")]
pub enum Error {
    #[error("cannot find the server {host}: check its name ({cause})")]
    UnknownHost { host: String, cause: io::Error },
    #[error("{protocol} port {} is already in use on {}: stop what is using it, or choose another port", address.port(), address.ip())]
    PortInUse { protocol: &'static str, address: SocketAddr },
    #[error("cannot listen on {protocol} {address}: {cause}")]
    Listen { protocol: &'static str, address: SocketAddr, cause: io::Error },
    #[error("port {0} is too high: the ports after it are needed too")]
    PortTooHigh(u16),
    #[error(
        "cannot open a socket: {0}. Each client needs one, so with many, raise the limit on open files (ulimit -n)"
    )]
    Socket(io::Error),
    #[error("cannot start the network thread: {0}")]
    Thread(io::Error),
    #[error(
        "an account's name must have 1 to 50 characters, all Western European, and its password at most 200 bytes"
    )]
    Credentials,
    #[error("the server has stopped")]
    Stopped,
    #[error("{0}")]
    Operation(String),
    #[error("cannot record to {}: {cause}", file.display())]
    Record { file: PathBuf, cause: io::Error },
    #[cfg(feature = "client")]
    #[error("cannot replay {}: {cause}", file.display())]
    Replay { file: PathBuf, cause: arwic_capture::Error },
    #[cfg(feature = "server")]
    #[error(transparent)]
    Server(#[from] arwic_server::Error),
}
