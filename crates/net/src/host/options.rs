//! The settings of a host.

use arwic_transport::Limits;
use std::net::{IpAddr, Ipv4Addr};

/// Where a [`Host`](crate::Host) listens.
#[derive(Debug, Clone)]
pub struct HostOptions {
    /// The address to listen on. It is loopback by default.
    pub bind: IpAddr,
    /// The first port, P. UDP listens on P and P+1. With 0, the default, any free ports are taken.
    pub port: u16,
    /// Whether to take WebSocket clients on TCP P+2. Off by default.
    pub websocket: bool,
    /// The web pages that may open a WebSocket, such as `https://game.example`. A client that is no web page sends no origin, and needs no entry.
    pub origins: Vec<String>,
    /// The transport's limits on connections and traffic.
    pub limits: Limits,
}

impl Default for HostOptions {
    fn default() -> Self {
        Self {
            bind: Ipv4Addr::LOCALHOST.into(),
            port: 0,
            websocket: false,
            origins: Vec::new(),
            limits: Limits::default(),
        }
    }
}
