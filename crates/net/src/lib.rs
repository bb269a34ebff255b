//! Sockets, threads and the clock.
//!
//! A [`Client`] joins a [`Session`](arwic_client::Session) to a server or a recording, a [`Host`] puts a
//! [`Server`](arwic_server::Server) on the network, and [`sim::Simulation`] runs both with neither sockets nor a clock.

mod address;
mod client;
mod error;
mod host;
mod server_list;
pub mod sim;
mod socket;
mod websocket;

pub use address::{ParseAddressError, ServerAddress};
pub use arwic_transport::{Conditions, Limits, LinkStats};
pub use client::{Client, ConnectOptions, Network, Pace, user_cache};
pub use error::Error;
pub use host::{Host, HostOptions};
pub use server_list::{ServerEntry, ServerList, ServerListError};
