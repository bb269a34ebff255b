//! The client, driven by messages and commands.

mod answers;
mod appraisal;
mod chess;
mod combat;
mod conformance;
mod containers;
mod coordinates;
mod coverage;
mod crafting;
mod figures;
mod forgetting;
mod hostile;
mod housing;
mod items;
mod login;
mod map_marks;
mod missing_ground;
mod movement;
mod objects;
mod outcomes;
mod overtaking;
mod rules;
mod salvage;
mod stage;
mod text;
mod trade;
