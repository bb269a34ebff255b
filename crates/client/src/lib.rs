//! The client's rules: takes commands and messages, gives events.
