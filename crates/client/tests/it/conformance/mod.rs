//! Real traffic drives the client.

mod ace;
mod appraisal_and_magic;
mod barber;
mod chat_commands;
mod coverage;
mod crafting;
mod effects;
mod housing_and_chess;
mod people;
mod retail;
mod scene;
mod trade;
