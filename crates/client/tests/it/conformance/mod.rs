//! Real traffic drives the client.

mod ace;
mod retail;
