//! The client, driven by messages and commands.

mod conformance;
mod containers;
mod hostile;
mod items;
mod login;
mod motion;
mod objects;
mod stage;
