//! A server's address, written as `HOST[:PORT]`.

use crate::error::Error;
use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

/// A server as a user names it: a host name or an IP address, and the first of its ports.
#[derive(Debug, Clone, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct ServerAddress {
    pub(crate) host: String,
    pub(crate) port: u16,
}

/// The text is not a valid [`ServerAddress`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("expected HOST or HOST:PORT, with a port from 1 to 65534")]
pub struct ParseAddressError;

impl ServerAddress {
    /// The port when none is given.
    pub const DEFAULT_PORT: u16 = 9000;

    /// Looks the name up, which can block. IPv4 is preferred, since ACE listens on nothing else.
    pub fn resolve(&self) -> Result<SocketAddr, Error> {
        let unknown = |cause| Error::UnknownHost { host: self.host.clone(), cause };
        let found = (self.host.as_str(), self.port).to_socket_addrs().map_err(unknown)?;
        let mut address = found
            .min_by_key(SocketAddr::is_ipv6)
            .ok_or_else(|| unknown(std::io::ErrorKind::NotFound.into()))?;
        address.set_ip(reachable(address.ip()));
        Ok(address)
    }
}

/// The address at which this machine can reach a server that listens on `ip`: loopback if `ip` is unspecified.
pub(crate) fn reachable(ip: IpAddr) -> IpAddr {
    match ip {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        _ => ip,
    }
}

impl FromStr for ServerAddress {
    type Err = ParseAddressError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !text.ends_with(']') && text.parse::<Ipv6Addr>().is_err() => {
                (host, port.parse().map_err(|_| ParseAddressError)?)
            }
            _ => (text, Self::DEFAULT_PORT),
        };
        let host = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
        let is_name = !host.is_empty() && !host.contains(|c: char| c.is_whitespace() || "/:[]@".contains(c));
        let valid = (is_name || host.parse::<Ipv6Addr>().is_ok()) && (1..u16::MAX).contains(&port);
        valid.then(|| Self { host: host.into(), port }).ok_or(ParseAddressError)
    }
}

impl TryFrom<String> for ServerAddress {
    type Error = ParseAddressError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<SocketAddr> for ServerAddress {
    fn from(address: SocketAddr) -> Self {
        Self { host: address.ip().to_string(), port: address.port() }
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_parse_with_and_without_a_port() {
        let shown = |text: &str| text.parse::<ServerAddress>().map(|address| address.to_string()).ok();
        for (text, full) in
            [("host", "host:9000"), (" h:1 ", "h:1"), ("::1", "[::1]:9000"), ("[::1]:5", "[::1]:5")]
        {
            assert_eq!(shown(text).as_deref(), Some(full));
        }
        for text in ["", ":9000", "h:", "h:0", "h:65535", "h:x", "udp://h:1", "a b"] {
            assert_eq!(shown(text), None, "{text}");
        }
    }
}
