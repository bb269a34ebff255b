//! UDP sockets, for clients and servers alike.

use mio::net::UdpSocket;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;

/// The size of a socket's kernel buffers, which must hold a burst of datagrams. The system may grant less.
const BUFFER_BYTES: usize = 4 << 20;

/// A receive buffer. It is larger than any valid datagram, so that an overlong one is not cut to a valid length.
pub(crate) type Buffer = [u8; 2 * arwic_transport::MAX_DATAGRAM];

/// Asks for as many open files as the system allows: each client has a socket, and 1,024 is a common default.
pub(crate) fn raise_open_file_limit() {
    if let Err(error) = rlimit::increase_nofile_limit(1 << 16) {
        tracing::debug!("the limit on open files stays as it is: {error}");
    }
}

pub(crate) fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = std::net::UdpSocket::bind(address)?;
    socket.set_nonblocking(true)?;
    let options = socket2::SockRef::from(&socket);
    if let Err(error) =
        options.set_recv_buffer_size(BUFFER_BYTES).and(options.set_send_buffer_size(BUFFER_BYTES))
    {
        tracing::debug!("the socket keeps its default buffers: {error}");
    }
    Ok(UdpSocket::from_std(socket))
}

/// The next datagram, or `None` when there is no more.
pub(crate) fn receive<'a>(socket: &UdpSocket, buffer: &'a mut Buffer) -> Option<(&'a [u8], SocketAddr)> {
    // Some systems report here that an earlier send bounced, or that a datagram was too long. Good datagrams may
    // still be queued behind such an error, so try again.
    for _ in 0..64 {
        match socket.recv_from(buffer) {
            Ok((len, from)) => return Some((&buffer[..len], from)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => break,
            Err(error) => tracing::debug!("cannot receive: {error}"),
        }
    }
    None
}

/// Sends a datagram. If the system refuses it, it counts as lost, and the transport sends it again.
pub(crate) fn send(socket: &UdpSocket, datagram: &[u8], to: SocketAddr) {
    if let Err(error) = socket.send_to(datagram, to) {
        tracing::debug!("cannot send to {to}: {error}");
    }
}
