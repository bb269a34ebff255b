//! The whole game, from input to what it shows, on fake backends.

mod audio;
mod backends;
mod crafting;
mod failures;
mod fakes;
mod harness;
mod hidden_objects;
mod housing;
mod looks;
mod map;
mod mouse_look;
mod panels;
mod people;
mod typing;
