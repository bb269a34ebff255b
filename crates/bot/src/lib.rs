//! Line commands, Luau plugins, many accounts and swarms.

pub mod swarm;
mod bot;
mod plugins;
mod report;
mod script;
mod survey;

pub use bot::Bot;
pub use plugins::{Notice, PluginError, Plugins};
pub use report::{Character, Named, Report, json_line};
pub use script::Script;
pub use survey::Thing;
