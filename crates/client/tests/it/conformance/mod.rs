//! Real traffic drives the client.

mod ace;
mod appraisal_and_magic;
mod chat_commands;
mod retail;
mod scene;
