//! The client, driven by messages and commands.

mod motion;
