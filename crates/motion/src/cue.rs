//! The sounds and effects that animation hooks ask for.

use arwic_dat::{Hook, Particles, Setup};
use arwic_protocol::{Effect, PhysicsDesc, Sound};
use arwic_wire::{DataId, ObjectId, Position};

/// A sound or an effect to play, and where.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    /// The object that makes it.
    pub object: ObjectId,
    /// Where that object is.
    pub position: Position,
    /// What to play.
    pub kind: CueKind,
}

/// What a [`Cue`] plays. No chance has been rolled and no table has been read: that is left to whoever plays it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum CueKind {
    /// A sound, by its record.
    Wave {
        /// A Wave record.
        wave: DataId,
        /// The chance that it plays at all, from 0 to 1.
        probability: f32,
        /// 1 is full volume.
        volume: f32,
    },
    /// A sound from the object's sound table, such as its footstep.
    SoundTable {
        /// A SoundTable record.
        table: DataId,
        /// The entry in that table.
        sound: Sound,
    },
    /// An effect from the object's effect table.
    Effect {
        /// A PhysicsScriptTable record.
        table: DataId,
        /// The entry in that table.
        effect: Effect,
        /// Chooses among the entry's scripts.
        intensity: f32,
    },
    /// An effect, by its record.
    Script {
        /// A PhysicsScript record.
        script: DataId,
        /// It starts after a random time of up to this many seconds.
        max_delay: f32,
    },
    /// A particle emitter starts.
    StartEmitter(Particles),
    /// An emitter makes no more particles.
    StopEmitter {
        /// The handle that it was started with.
        handle: u32,
    },
    /// An emitter goes, together with its particles.
    DestroyEmitter {
        /// The handle that it was started with.
        handle: u32,
    },
}

impl Cue {
    /// A cue for an object at a position.
    pub fn new(object: ObjectId, position: Position, kind: CueKind) -> Self {
        Self { object, position, kind }
    }
}

impl CueKind {
    /// What a hook plays on an object. A table is the one that the server gave the object, or else its Setup's.
    ///
    /// Returns `None` if the object lacks the table, or if the hook is no sound or effect of the object's own.
    pub fn from_hook(hook: &Hook, physics: &PhysicsDesc, setup: &Setup) -> Option<Self> {
        let table =
            |own: Option<DataId>, of_setup: DataId| own.into_iter().chain([of_setup]).find(|id| id.0 != 0);
        Some(match *hook {
            Hook::Sound { wave, .. } => Self::Wave { wave, probability: 1.0, volume: 1.0 },
            Hook::SoundTweaked { wave, probability, volume, .. } => Self::Wave { wave, probability, volume },
            Hook::SoundTable { sound, .. } => Self::SoundTable {
                table: table(physics.sound_table, setup.sound_table)?,
                sound: Sound(sound),
            },
            Hook::DefaultScript { .. } => Self::Effect {
                table: table(physics.effect_table, setup.script_table)?,
                effect: physics.default_effect?,
                intensity: physics.default_effect_intensity.unwrap_or(0.0),
            },
            Hook::CallScript { script, pause, .. } => Self::Script { script, max_delay: pause },
            Hook::CreateParticle { particles, .. } | Hook::CreateBlockingParticle { particles, .. } => {
                Self::StartEmitter(particles)
            }
            Hook::StopParticle { handle, .. } => Self::StopEmitter { handle },
            Hook::DestroyParticle { handle, .. } => Self::DestroyEmitter { handle },
            // This one plays the effect of another object: the one that a part holds.
            Hook::DefaultScriptPart { .. } => return None,
            // These change how the object looks or collides, or mark a moment for the rules of the game.
            Hook::Nothing { .. }
            | Hook::Attack { .. }
            | Hook::AnimationDone { .. }
            | Hook::ReplaceObject { .. }
            | Hook::Ethereal { .. }
            | Hook::Transparent { .. }
            | Hook::TransparentPart { .. }
            | Hook::Luminous { .. }
            | Hook::LuminousPart { .. }
            | Hook::Diffuse { .. }
            | Hook::DiffusePart { .. }
            | Hook::Scale { .. }
            | Hook::NoDraw { .. }
            | Hook::SetOmega { .. }
            | Hook::TextureVelocity { .. }
            | Hook::TextureVelocityPart { .. }
            | Hook::SetLight { .. } => return None,
        })
    }
}
