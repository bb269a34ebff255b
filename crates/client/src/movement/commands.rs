//! What a player can ask of its own movement.

use super::gait::Keys;
use arwic_wire::{Motion, ObjectId, Position};

/// A way to move the player.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum MoveCommand {
    /// Replaces the held keys, and ends a `Goto`.
    Hold(Keys),
    /// Starts to charge a jump.
    ChargeJump,
    /// Jumps, and ends on landing. If no jump is charging, it charges one first.
    Jump {
        /// From 0 to 1. None is as far as it has been charged, or half if it has not.
        extent: Option<f32>,
    },
    /// Turns at once, as mouse-look does.
    Face {
        /// Degrees clockwise from north.
        heading: f32,
    },
    /// Finds a way and runs there.
    Goto(Goal),
    /// Makes a one-off motion, such as a wave.
    Perform(Motion),
}

/// Where to go.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// A point. Outdoors it means the ground there.
    Point(Position),
    /// The middle of a tile of an authored map.
    Tile {
        /// Tiles east.
        x: i32,
        /// Tiles south.
        y: i32,
    },
    /// Beside an object, wherever it moves meanwhile.
    Object(ObjectId),
}
