//! Lines and plugins, run against the real server over a simulated network.

mod actions;
mod examples;
mod lines;
mod plugins;
mod timeouts;
mod world;
