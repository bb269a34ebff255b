//! The rules of looks, on small tables in the shape of retail's.

mod against_ace;
mod choices;
mod tables;
