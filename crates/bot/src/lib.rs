//! Line commands, Luau plugins, many accounts and swarms.

pub mod swarm;
