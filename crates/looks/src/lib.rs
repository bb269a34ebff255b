//! A character's looks, by ACE's rules: the choices that the CharGen table offers, the model that they come to, and
//! what a barber accepts. The client's preview and our server both use them.

mod barber;
mod face;
mod feature;
mod figure;
mod heritages;
mod wardrobe;

pub use feature::{Feature, Garment, NO_HEADGEAR, Shade};
pub use figure::Figure;
pub use wardrobe::{BadChoice, Wardrobe};
