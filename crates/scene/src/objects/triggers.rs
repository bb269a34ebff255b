//! What starts effects on an object: the server's messages, its state, its model and its holder.

use crate::effects::{Effects, Origin, Owner};
use arwic_client::EffectKind;
use arwic_protocol::{Effect, PhysicsDesc, PhysicsState};

/// The most triggers that wait for an object's model to load. Further ones are dropped.
const MAX_WAITING: usize = 32;

#[derive(Clone, Copy)]
pub(super) enum Trigger {
    Server(EffectKind),
    /// Its model has loaded, and has a default script.
    DefaultScript,
    /// A hook of its holder asks for its default effect.
    DefaultEffect,
    /// It has come out of portal space.
    Unhidden,
    /// It has been teleported, and may have been in portal space between two pictures.
    Teleported,
}

#[derive(Default)]
pub(super) struct Triggers {
    waiting: Vec<Trigger>,
    is_hidden: bool,
    teleport_sequence: Option<u16>,
}

impl Triggers {
    pub(super) fn push(&mut self, trigger: Trigger) {
        if self.waiting.len() < MAX_WAITING {
            self.waiting.push(trigger);
        }
    }

    /// The server sends no effect for going into portal space or for coming out: the client plays those itself.
    #[inline]
    pub(super) fn follow_state(&mut self, physics: &PhysicsDesc) {
        let is_hidden = physics.state.contains(PhysicsState::HIDDEN);
        let sequence = physics.sequences.teleport;
        let has_teleported = self.teleport_sequence.replace(sequence).is_some_and(|last| last != sequence);
        match (std::mem::replace(&mut self.is_hidden, is_hidden), is_hidden) {
            (false, true) => self.push(Trigger::Server(EffectKind::Table(Effect::HIDDEN, 1.0))),
            (true, false) => self.push(Trigger::Unhidden),
            (false, false) if has_teleported => self.push(Trigger::Teleported),
            _ => {}
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Starts all that waits.
    pub(super) fn fire(&mut self, effects: &mut Effects, owner: Owner<'_>) {
        for trigger in self.waiting.drain(..) {
            match trigger {
                Trigger::Server(EffectKind::Table(effect, intensity)) => {
                    effects.play_effect(effect, intensity, owner)
                }
                Trigger::Server(EffectKind::Script(script)) => {
                    effects.play_script(script, Origin::Event, owner)
                }
                Trigger::Server(_) => {}
                Trigger::DefaultScript => {
                    effects.play_script(owner.model.setup.default_script, Origin::Model, owner)
                }
                Trigger::DefaultEffect => effects.play_default_effect(owner),
                Trigger::Teleported if effects.changes().opacity(owner.seconds) == 1.0 => {}
                Trigger::Unhidden | Trigger::Teleported => {
                    effects.reveal(owner.seconds);
                    effects.play_effect(Effect::UN_HIDE, 1.0, owner);
                }
            }
        }
    }
}
