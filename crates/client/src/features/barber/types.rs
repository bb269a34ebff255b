//! A face, as scripts see it.

use serde::Serialize;
use std::collections::BTreeMap;

/// A face in the words and numbers of the verb `barber`.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FaceChoices {
    /// The present choice of each feature, counting from 1.
    pub features: BTreeMap<String, u32>,
    /// The present shades, from 0 to 1.
    pub shades: BTreeMap<String, f64>,
    /// How many choices each feature has.
    pub counts: BTreeMap<String, usize>,
    /// Whether the heritage's crown, flame or floating is on, if it has one.
    pub switches: BTreeMap<String, bool>,
}
