//! Spells, and the growth of a character.

use super::{PLAIN, SOFT};
use crate::procgen::Recipe;
use crate::procgen::layer::{chime, tone, whistle};

/// The factors on a pitch of some musical intervals.
const THIRD: f32 = 1.26;
const FOURTH: f32 = 1.335;
const FIFTH: f32 = 1.498;

pub(super) const GATHER: Recipe = Recipe::new(
    SOFT,
    &[
        whistle(0.6, [400.0, 800.0, 1900.0]).held(0.4, 0.15),
        tone(0.6, [220.0, 300.0, 440.0]).held(0.4, 0.15).wavering(11.0, 0.02).gain(0.35),
    ],
);
pub(super) const RAISE: Recipe = Recipe::new(PLAIN, &[chime(0.45, 659.0).times(2, 0.1, FIFTH)]);
pub(super) const ATTUNE: Recipe = Recipe::new(PLAIN, &[chime(1.1, 294.0).rising(0.12).times(3, 0.16, FIFTH)]);
pub(super) const EXPIRE: Recipe =
    Recipe::new(SOFT, &[chime(0.35, 784.0).rising(0.02).times(3, 0.11, 1.0 / FOURTH)]);
pub(super) const QUESTION: Recipe = Recipe::new(SOFT, &[chime(0.25, 587.0).times(2, 0.11, THIRD)]);
