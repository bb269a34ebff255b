//! The transport, against ACE's own bytes and on bad networks.

mod bad_network;
mod conformance;
mod handshake;
mod hostile;
mod pair;
mod reliability;
