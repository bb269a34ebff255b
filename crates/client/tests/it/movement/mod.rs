//! Movement, against a server that each test plays by hand.

mod conformance;
mod dat_world;
mod order_ends;
mod orders;
mod others;
mod reports;
mod rig;
