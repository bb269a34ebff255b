//! The server's rules and refusals, driven by whole messages on a virtual clock.

mod accounts;
mod characters;
mod chat;
mod containers;
mod fights;
mod growth;
mod hostile;
mod items;
mod movers;
mod routing;
mod saves;
mod sight;
mod social;
mod timers;
mod trade;
mod world;
