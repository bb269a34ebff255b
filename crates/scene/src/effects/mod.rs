//! What scripts and animation hooks do to one object: the particles that they start, and the changes to its looks.

mod changes;
mod live_emitter;
mod script_queue;

pub(crate) use changes::Changes;

use crate::assets::{Assets, Emitter, Model, Part, Rng};
use arwic_dat::{Hook, Particles};
use arwic_motion::CueKind;
use arwic_protocol::{Effect, PhysicsDesc};
use arwic_wire::DataId;
use glam::{Affine3A, DVec3};
use live_emitter::LiveEmitter;
use script_queue::ScriptQueue;

/// The most emitters that hooks keep running on one object. The oldest makes way for a new one.
const MAX_EMITTERS: usize = 32;
/// The most hooks of one object's scripts that fire in a frame. Scripts may call each other without end.
const MAX_HOOKS: usize = 256;
/// After a stall, only the hooks of this many last seconds start anything. Older ones would come too late to match.
pub(crate) const MAX_HOOK_AGE: f32 = 1.0;

/// The object that effects play on.
#[derive(Clone, Copy)]
pub(crate) struct Owner<'a> {
    pub(crate) assets: &'a Assets,
    pub(crate) model: &'a Model,
    pub(crate) physics: &'a PhysicsDesc,
    /// The time of this frame.
    pub(crate) seconds: f64,
}

/// What started a script.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    /// The server, or an animation.
    Event,
    /// It is the model's default script, whose lasting emitters and scrolling textures the model has already.
    Model,
}

pub(crate) struct Effects {
    scripts: ScriptQueue,
    emitters: Vec<LiveEmitter>,
    /// The handles of the model's lasting emitters that hooks have stopped.
    stopped: Vec<u32>,
    changes: Changes,
    rng: Rng,
}

impl Effects {
    /// `seed` keeps the effects of two objects from looking alike.
    pub(crate) fn new(seed: u32) -> Self {
        Self {
            scripts: ScriptQueue::default(),
            emitters: Vec::new(),
            stopped: Vec::new(),
            changes: Changes::default(),
            rng: Rng(seed),
        }
    }

    /// Plays a script once those before it have ended.
    pub(crate) fn play_script(&mut self, id: DataId, origin: Origin, owner: Owner<'_>) {
        if let Some(script) = owner.assets.scripts().script(id) {
            self.scripts.push(script, origin, owner.seconds);
        }
    }

    /// Plays an entry of the table that the server gave the object, or else of its Setup's.
    pub(crate) fn play_effect(&mut self, effect: Effect, intensity: f32, owner: Owner<'_>) {
        let table =
            owner.physics.effect_table.filter(|id| id.0 != 0).unwrap_or(owner.model.setup.script_table);
        if let Some(script) = owner.assets.scripts().choose(table, effect, intensity) {
            self.play_script(script, Origin::Event, owner);
        }
    }

    /// Plays the effect that the server gave the object as its own.
    pub(crate) fn play_default_effect(&mut self, owner: Owner<'_>) {
        if let Some(effect) = owner.physics.default_effect {
            self.play_effect(effect, owner.physics.default_effect_intensity.unwrap_or(0.0), owner);
        }
    }

    /// Fires the scripts' hooks that are due. Each is also given to `on_hook`, with the cue that it makes, if any.
    pub(crate) fn advance(&mut self, owner: Owner<'_>, mut on_hook: impl FnMut(&Hook, Option<CueKind>)) {
        for _ in 0..MAX_HOOKS {
            let Some((hook, time, origin)) = self.scripts.next_due(owner.seconds) else { break };
            let cue = self.on_hook(&hook, time, origin, owner);
            on_hook(&hook, cue);
        }
        self.emitters.retain(|emitter| !emitter.is_over(owner.seconds));
    }

    /// Acts on a hook that was due at `time`, and returns the cue that it makes, if any.
    pub(crate) fn on_hook(
        &mut self,
        hook: &Hook,
        time: f64,
        origin: Origin,
        owner: Owner<'_>,
    ) -> Option<CueKind> {
        let is_recent = owner.seconds - time <= MAX_HOOK_AGE.into();
        match *hook {
            Hook::CreateParticle { ref particles, .. } => {
                self.emitters.retain(|emitter| !emitter.has_handle(particles.handle));
                self.start_emitter(particles, time, origin, owner);
            }
            Hook::CreateBlockingParticle { ref particles, .. } => {
                if !self.emitters.iter().any(|emitter| emitter.has_handle(particles.handle)) {
                    self.start_emitter(particles, time, origin, owner);
                }
            }
            Hook::StopParticle { handle, .. } => {
                for emitter in self.emitters.iter_mut().filter(|emitter| emitter.has_handle(handle)) {
                    emitter.stop(time);
                }
                self.stop_lasting(handle, origin, owner.model);
            }
            Hook::DestroyParticle { handle, .. } => {
                self.emitters.retain(|emitter| !emitter.has_handle(handle));
                self.stop_lasting(handle, origin, owner.model);
            }
            Hook::CallScript { script, pause, .. } => {
                // A loop that has fallen behind starts again from now, and does not make up for the lost time.
                let from = if is_recent { time } else { owner.seconds };
                let delay = f64::from(pause.max(0.0) * self.rng.unit());
                if let Some(script) = owner.assets.scripts().script(script) {
                    self.scripts.call(script, origin, from + delay);
                }
            }
            Hook::DefaultScript { .. } if is_recent => self.play_default_effect(owner),
            Hook::TextureVelocity { .. } | Hook::TextureVelocityPart { .. } if origin == Origin::Model => {}
            _ => self.changes.on_hook(hook, time, owner),
        }
        CueKind::from_hook(hook, owner.physics, &owner.model.setup).filter(|_| is_recent)
    }

    fn start_emitter(&mut self, hook: &Particles, time: f64, origin: Origin, owner: Owner<'_>) {
        if origin == Origin::Model
            && owner.model.emitters.iter().any(|lasting| lasting.kind.id == hook.emitter)
        {
            return;
        }
        let Some(kind) = owner.assets.particles(hook.emitter) else { return };
        if self.emitters.len() == MAX_EMITTERS {
            self.emitters.remove(0);
        }
        self.rng.unit();
        self.emitters.push(LiveEmitter::new(kind, hook, time, self.rng.0));
    }

    fn stop_lasting(&mut self, handle: u32, origin: Origin, model: &Model) {
        let is_lasting = handle != 0 && model.emitters.iter().any(|emitter| emitter.handle == handle);
        if origin == Origin::Event && is_lasting && !self.stopped.contains(&handle) {
            self.stopped.push(handle);
        }
    }

    /// Whether a hook has stopped one of the model's lasting emitters.
    pub(crate) fn has_stopped(&self, emitter: &Emitter) -> bool {
        self.stopped.contains(&emitter.handle)
    }

    /// Ends what hid the object: its fade, the scripts that may be looping, and the emitters with no end.
    pub(crate) fn reveal(&mut self, seconds: f64) {
        self.scripts.cancel(Origin::Event);
        self.changes.make_opaque();
        self.stop_endless(seconds);
    }

    /// Ends the model's default script, which may be looping.
    pub(crate) fn stop_default_script(&mut self) {
        self.scripts.cancel(Origin::Model);
    }

    /// Stops the emitters that would not stop by themselves.
    pub(crate) fn stop_endless(&mut self, seconds: f64) {
        for emitter in self.emitters.iter_mut().filter(|emitter| emitter.is_endless()) {
            emitter.stop(seconds);
        }
    }

    pub(crate) fn has_emitters(&self) -> bool {
        !self.emitters.is_empty()
    }

    /// Whether a script or an emitter has yet to end.
    pub(crate) fn is_playing(&self) -> bool {
        self.has_emitters() || !self.scripts.is_empty()
    }

    pub(crate) fn changes(&self) -> &Changes {
        &self.changes
    }

    /// Lets the emitters emit, and gives `draw` each living particle with its transform and its opacity.
    ///
    /// `source` gives the transform of a part, or with `None` of the whole object. All are measured from `origin`.
    pub(crate) fn particles(
        &mut self,
        seconds: f64,
        origin: DVec3,
        source: impl Fn(Option<usize>) -> Affine3A,
        mut draw: impl FnMut(&Part, &Affine3A, f32),
    ) {
        for emitter in &mut self.emitters {
            let (_, facing, offset) = source(emitter.attached_to()).to_scale_rotation_translation();
            emitter.emit(origin + offset.as_dvec3(), facing, seconds);
            emitter.draw(origin, seconds, &mut draw);
        }
    }
}
