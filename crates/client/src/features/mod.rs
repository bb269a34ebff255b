//! The features of the game. Each keeps its state in private fields, plans its own commands, handles its own
//! messages, and is handed a [`Context`](crate::context::Context) for the rest.

pub(crate) mod advancement;
pub(crate) mod age;
pub(crate) mod appraisal;
pub(crate) mod barber;
pub(crate) mod blows;
pub(crate) mod character_options;
pub(crate) mod chat;
pub(crate) mod chess;
pub(crate) mod combat;
pub(crate) mod contracts;
pub(crate) mod crafting;
pub(crate) mod death;
pub(crate) mod effects;
pub(crate) mod gestures;
pub(crate) mod house;
pub(crate) mod items;
pub(crate) mod login;
pub(crate) mod magic;
pub(crate) mod map_marks;
pub(crate) mod missing_ground;
pub(crate) mod permits;
pub(crate) mod ping;
pub(crate) mod portal_space;
pub(crate) mod portal_storm;
pub(crate) mod recall;
pub(crate) mod selection;
pub(crate) mod social;
pub(crate) mod sounds;
pub(crate) mod titles;
pub(crate) mod tracking;
pub(crate) mod using;
pub(crate) mod vitals;
pub(crate) mod writing;
