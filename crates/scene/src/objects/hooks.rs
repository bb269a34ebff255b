//! Passes on the hooks of one object's animations and scripts: to its effects, its lights, what it holds and the cues.

use super::light_switch::LightSwitch;
use super::triggers::Triggers;
use crate::effects::{Effects, MAX_HOOK_AGE, Origin, Owner};
use arwic_dat::Hook;
use arwic_motion::CueKind;
use arwic_wire::ObjectId;

#[derive(Default)]
pub(super) struct Hooks {
    pub(super) triggers: Triggers,
    pub(super) light_switch: LightSwitch,
    /// Most objects never have an effect, so this is made with the first.
    pub(super) effects: Option<Box<Effects>>,
    /// The parts whose held items are to play their default effects.
    pub(super) calling_parts: Vec<u32>,
}

impl Hooks {
    /// Acts on a hook of an animation, and returns its cue, if it has one. A hook that is not recent starts nothing.
    pub(super) fn on_animation(
        &mut self,
        id: ObjectId,
        hook: &Hook,
        is_recent: bool,
        owner: Owner<'_>,
    ) -> Option<CueKind> {
        self.light_switch.on_hook(hook);
        match *hook {
            Hook::DefaultScriptPart { part, .. } => {
                self.calling_parts.extend(is_recent.then_some(part));
                None
            }
            Hook::Nothing { .. }
            | Hook::Sound { .. }
            | Hook::SoundTable { .. }
            | Hook::SoundTweaked { .. }
            | Hook::Attack { .. }
            | Hook::AnimationDone { .. }
            | Hook::Ethereal { .. }
            | Hook::SetLight { .. } => {
                CueKind::from_hook(hook, owner.physics, &owner.model.setup).filter(|_| is_recent)
            }
            _ => {
                let age = if is_recent { 0.0 } else { 2.0 * f64::from(MAX_HOOK_AGE) };
                effects_of(&mut self.effects, id).on_hook(hook, owner.seconds - age, Origin::Event, owner)
            }
        }
    }

    /// Starts the effects that wait, fires the scripts' hooks that are due, and gives their cues to `on_cue`.
    pub(super) fn play_scripts(&mut self, id: ObjectId, owner: Owner<'_>, mut on_cue: impl FnMut(CueKind)) {
        let effects = effects_of(&mut self.effects, id);
        self.triggers.fire(effects, owner);
        effects.advance(owner, |hook, cue| {
            self.light_switch.on_hook(hook);
            if let Hook::DefaultScriptPart { part, .. } = *hook {
                self.calling_parts.push(part);
            }
            if let Some(cue) = cue {
                on_cue(cue);
            }
        });
    }

    /// Whether an effect waits, or has yet to end.
    #[inline]
    pub(super) fn is_playing(&self) -> bool {
        !self.triggers.is_empty() || self.effects.as_ref().is_some_and(|effects| effects.is_playing())
    }
}

fn effects_of(effects: &mut Option<Box<Effects>>, id: ObjectId) -> &mut Effects {
    effects.get_or_insert_with(|| Box::new(Effects::new(id.0)))
}
