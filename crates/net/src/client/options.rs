//! The settings of one connection.

use arwic_transport::{ClientOptions, Conditions};
use arwic_wire::Password;
use std::path::PathBuf;
use std::time::Duration;

/// How to reach a server.
#[derive(Debug, Clone)]
pub struct ConnectOptions {
    /// The account's password.
    pub password: Password,
    /// How long to hold back ConnectResponse, so that the server can check the password first. 200 ms suits ACE.
    pub handshake_delay: Duration,
    /// How long to wait for an answer from each of the server's two ports during the handshake.
    pub handshake_timeout: Duration,
    /// The loss and delay to simulate, in each direction.
    pub conditions: Conditions,
    /// The random seed of the simulated loss and delay.
    pub seed: u64,
    /// A pcap file to write the traffic to, without the password.
    pub record: Option<PathBuf>,
}

impl ConnectOptions {
    /// The defaults, which suit ACE.
    pub fn new(password: impl Into<Password>) -> Self {
        let defaults = ClientOptions::default();
        Self {
            password: password.into(),
            handshake_delay: defaults.handshake_delay,
            handshake_timeout: defaults.handshake_timeout,
            conditions: Conditions::default(),
            seed: 0,
            record: None,
        }
    }
}
