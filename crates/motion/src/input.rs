//! What an animator is told about its object.

use arwic_wire::Motion;

/// What an object is doing. Each motion comes with its speed, where 1 is the motion table's own.
///
/// It corresponds to ACE's `InterpretedMotionState`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct MotionInput {
    /// Its stance, which ACE also calls its style.
    pub stance: Motion,
    /// Walking or running, a state such as dead or open, or an attack.
    pub forward: (Motion, f32),
    /// Its side step.
    pub sidestep: (Motion, f32),
    /// Its turn.
    pub turn: (Motion, f32),
    /// Whether it is in the air.
    pub airborne: bool,
    /// How many movement messages it has had. An attack that comes as the forward motion plays again with each.
    pub movement_count: u32,
    /// Its latest one-off action, such as an emote.
    pub action: Option<(Motion, f32)>,
    /// How many actions it has had. `action` plays whenever this changes.
    pub action_count: u32,
}

impl MotionInput {
    /// An object at rest in a stance.
    pub fn new(stance: Motion) -> Self {
        let at_rest = (Motion::READY, 0.0);
        Self {
            stance,
            forward: at_rest,
            sidestep: at_rest,
            turn: at_rest,
            airborne: false,
            movement_count: 0,
            action: None,
            action_count: 0,
        }
    }
}
