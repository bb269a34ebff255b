//! Plumbing that several crates share.
