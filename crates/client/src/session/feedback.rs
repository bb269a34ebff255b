//! What a window shows of things that are under way.

use super::Session;
use crate::features::login::is_logging_off;
use std::ops::Range;

impl Session {
    /// While the player attacks, how full the bar of power or accuracy is, from 0 to 1.
    pub fn power_bar(&self) -> Option<f32> {
        self.player().attacking().map(|_| self.features().combat.power_bar(self.view()))
    }

    /// The total experience at which the player's level began, and at which the next will. None at the highest level,
    /// or with no table.
    pub fn level_span(&self) -> Option<Range<u64>> {
        let levels = self.tables.experience()?.levels.get(self.player().level() as usize..)?;
        Some(*levels.first()?..*levels.get(1)?)
    }

    /// Whether it only watches a recording.
    pub fn is_replay(&self) -> bool {
        self.options.replay
    }

    /// Whether the player has asked to log off, and the server has yet to let the character go.
    pub fn is_logging_off(&self) -> bool {
        is_logging_off(&self.pending)
    }

    /// While the keys push the player against ground that cannot be crossed, a sentence that says why.
    pub fn obstruction(&self) -> Option<&'static str> {
        self.character.movement.obstruction(self.view())
    }
}
