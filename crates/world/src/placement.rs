//! A model at a position.

use arwic_wire::{DataId, Position};

/// A model that stands somewhere.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placement {
    /// A Setup or a GfxObj.
    pub model: DataId,
    /// Where it stands.
    pub position: Position,
    /// Its size, where 1 is the model's own.
    pub scale: f32,
}

impl Default for Placement {
    fn default() -> Self {
        Self { model: DataId::default(), position: Position::default(), scale: 1.0 }
    }
}
