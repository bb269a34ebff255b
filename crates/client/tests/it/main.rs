//! The client, driven by messages and commands.

mod motion;
mod conformance;
mod containers;
mod hostile;
mod items;
mod login;
mod objects;
mod stage;
