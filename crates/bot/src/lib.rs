//! Line commands, Luau plugins, many accounts and swarms.
