//! Movement, against a server that each test plays by hand.

mod conformance;
mod orders;
mod others;
mod reports;
mod rig;
