//! The rules of looks, on small tables in the shape of retail's.

mod choices;
mod tables;
