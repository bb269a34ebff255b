//! The two places where a character's looks are chosen: the form for a new one, and the barber's window.

mod abilities;
mod barber;
mod choices;
mod creation;
mod preview;

pub(super) use barber::BarberWindow;
pub(super) use creation::CharacterCreation;
