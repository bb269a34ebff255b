//! Requests in flight, and the matching of the server's answers to them.
//!
//! The protocol has no request ids. So each [`Step`] lists the [`Signal`]s that prove its success and the
//! [`Refusals`] that can be its own, and commands whose answers cannot be told apart take turns in a [`Lanes`].

mod hindrances;
mod job;
mod lanes;
mod pending;
mod proofs;
mod refusals;
mod signal;
mod step;

pub(crate) use hindrances::Hindrance;
pub(crate) use job::{LONGEST_WALK, Owner};
pub(crate) use lanes::Lanes;
pub(crate) use pending::PendingRequests;
pub(crate) use proofs::proof_in;
pub(crate) use refusals::{Notice, Refusals};
pub(crate) use signal::Signal;
pub(crate) use step::{Closing, Plan, STRAGGLER_TIME, Step, TRAILING_TIME};
