//! Using and examining the objects of the world.

pub(crate) mod appraisal;
pub(crate) mod doors;
pub(crate) mod lifestones;
pub(crate) mod recalls;
pub(crate) mod use_object;
