//! What hooks have done to an object's lights.

use arwic_dat::Hook;
use arwic_protocol::PhysicsDesc;

/// A SetLight hook changes `LIGHTING_ON` on the client alone, so it holds until the server next sends the state.
#[derive(Default)]
pub(super) struct LightSwitch {
    /// The instance and state sequences of the last state that the server sent.
    sequences: (u16, u16),
    /// What the last hook since then asked for.
    lit: Option<bool>,
}

impl LightSwitch {
    /// Forgets the hooks so far if the server has sent a new state.
    pub(super) fn follow_server(&mut self, physics: &PhysicsDesc) {
        let sequences = (physics.sequences.instance, physics.sequences.state);
        if sequences != self.sequences {
            *self = Self { sequences, lit: None };
        }
    }

    pub(super) fn on_hook(&mut self, hook: &Hook) {
        if let Hook::SetLight { lit, .. } = *hook {
            self.lit = Some(lit);
        }
    }

    /// Whether the lights are on, or `None` if that is left to the server.
    pub(super) fn lit(&self) -> Option<bool> {
        self.lit
    }
}
