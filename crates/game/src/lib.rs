//! The game window: panels that show state and emit commands.
