//! The stages of a portal storm.

use serde::Serialize;
use std::fmt;

/// How far a portal storm has come. It prints as a sentence for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StormStage {
    /// The first warning.
    Brewing,
    /// The last warning.
    Imminent,
    /// It is teleporting the player.
    Struck,
    /// It is over.
    Subsided,
}

impl fmt::Display for StormStage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Brewing => "Too many people are here: a portal storm is brewing.",
            Self::Imminent => "A portal storm is about to break. Get away from the crowd!",
            Self::Struck => "A portal storm has swept you away from the crowd.",
            Self::Subsided => "The portal storm has died down.",
        })
    }
}
