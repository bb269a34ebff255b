//! The effects that the server plays on objects, and the fog that it lays over the land.

use crate::context::Context;
use crate::event::Event;
use arwic_protocol::Effect;
use arwic_wire::{DataId, ObjectId};
use std::collections::VecDeque;
use std::time::Duration;

/// How many of the latest effects are kept for whoever draws them.
const MAX_EFFECTS: usize = 256;

/// How the server names an effect.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum EffectKind {
    /// An entry of the object's effect table, and the intensity that chooses among its scripts.
    Table(Effect, f32),
    /// A PhysicsScript record.
    Script(DataId),
}

/// An effect that the server has played.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PlayedEffect {
    /// It counts from 1 during a character's stay in the world.
    pub number: u64,
    /// When it came, on the session's clock.
    pub time: Duration,
    /// The object that it plays on.
    pub object: ObjectId,
    /// What it is.
    pub kind: EffectKind,
}

/// A fog that takes the place of the weather's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named after its colour")]
pub enum Fog {
    Red,
    Blue,
    White,
    Green,
    Black,
}

#[derive(Debug, Default)]
pub(crate) struct Effects {
    latest: VecDeque<PlayedEffect>,
    fog: Option<Fog>,
}

impl Effects {
    pub(crate) fn on_played(&mut self, cx: &mut Context<'_>, object: ObjectId, kind: EffectKind) {
        let number = self.latest.back().map_or(1, |last| last.number + 1);
        if self.latest.len() == MAX_EFFECTS {
            self.latest.pop_front();
        }
        self.latest.push_back(PlayedEffect { number, time: cx.now(), object, kind });
        let effect = match kind {
            EffectKind::Table(effect, _) => effect.0,
            EffectKind::Script(script) => script.0,
        };
        cx.out.emit(Event::Effect { id: object, effect });
    }

    /// Takes the number in an AdminEnvirons message, and returns whether it is one that sets or clears the fog.
    pub(crate) fn on_environs(&mut self, change: u32) -> bool {
        self.fog = match change {
            0 => None,
            1 => Some(Fog::Red),
            2 => Some(Fog::Blue),
            3 => Some(Fog::White),
            4 => Some(Fog::Green),
            5 | 6 => Some(Fog::Black),
            _ => return false,
        };
        true
    }

    pub(crate) fn latest(&self) -> impl DoubleEndedIterator<Item = &PlayedEffect> {
        self.latest.iter()
    }

    pub(crate) fn fog(&self) -> Option<Fog> {
        self.fog
    }
}
