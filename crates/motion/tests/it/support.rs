//! A motion table whose animations can be read back from their hooks and poses.

use arwic_dat::{Animation, Clip, Hook, MotionData, MotionTable, Pose};
use arwic_motion::{Animator, MotionInput, Sampling};
use arwic_wire::{DataId, Frame, Motion};
use glam::Vec3;
use std::sync::Arc;

pub(crate) const STANCE: Motion = Motion::NON_COMBAT;

/// An animation of four frames, named after its number. In frame `n`, the only part is at x = `number + n`,
/// and a hook plays the sound `number + n`.
pub(crate) fn animation(number: u32) -> Animation {
    let frame = |label: u32| Pose {
        parts: vec![Frame { origin: Vec3::X * label as f32, ..Frame::default() }],
        hooks: vec![Hook::SoundTable { direction: 0, sound: label }],
    };
    Animation { part_count: 1, frames: (number..number + 4).map(frame).collect(), ..Animation::default() }
}

pub(crate) fn clip(number: u32, frame_rate: f32) -> Clip {
    Clip { animation: DataId(number), low_frame: 0, high_frame: -1, frame_rate }
}

pub(crate) fn entry(clips: impl Into<Vec<Clip>>) -> MotionData {
    MotionData { clips: clips.into(), ..MotionData::default() }
}

/// A table of one stance, with these cycles and with these links from its rest.
pub(crate) fn table(cycles: &[(Motion, MotionData)], links: &[(Motion, MotionData)]) -> MotionTable {
    MotionTable {
        default_stance: STANCE,
        stance_defaults: vec![(STANCE, Motion::READY)].into(),
        cycles: cycles
            .iter()
            .map(|(motion, data)| (MotionTable::key(STANCE, *motion), data.clone()))
            .collect(),
        links: vec![(MotionTable::key(STANCE, Motion::READY), links.to_vec().into())].into(),
        ..MotionTable::default()
    }
}

/// Everything lasts a second: rest is animation 10 and a walk 20; starting to walk is 30, a wave 40 and opening 50.
pub(crate) fn usual_table() -> MotionTable {
    let play = |number| entry([clip(number, 4.0)]);
    table(
        &[(Motion::READY, play(10)), (Motion::WALK_FORWARD, play(20))],
        &[(Motion::WALK_FORWARD, play(30)), (Motion::WAVE, play(40)), (Motion::ON, play(50))],
    )
}

pub(crate) fn sound(hook: &Hook) -> u32 {
    let Hook::SoundTable { sound, .. } = hook else { panic!("{hook:?} is no sound") };
    *sound
}

/// An object with an animator.
pub(crate) struct Actor {
    pub(crate) animator: Animator,
    animations: fn(u32) -> Animation,
    pub(crate) input: MotionInput,
}

impl Actor {
    /// An object that is first seen with this forward motion.
    pub(crate) fn new(table: MotionTable, animations: fn(u32) -> Animation, forward: (Motion, f32)) -> Self {
        let mut actor =
            Self { animator: Animator::new(table.into()), animations, input: MotionInput::new(STANCE) };
        actor.set_forward(forward.0, forward.1);
        actor
    }

    pub(crate) fn at_rest() -> Self {
        Self::new(usual_table(), animation, (Motion::READY, 1.0))
    }

    /// An object whose only cycle is made of these clips, and plays at this speed.
    pub(crate) fn looping(clips: impl Into<Vec<Clip>>, animations: fn(u32) -> Animation, speed: f32) -> Self {
        Self::new(
            table(&[(Motion::WALK_FORWARD, entry(clips))], &[]),
            animations,
            (Motion::WALK_FORWARD, speed),
        )
    }

    pub(crate) fn send_input(&mut self) {
        let last_pose = self.pose(Sampling::Interpolated);
        let animations = self.animations;
        self.animator.set_input(self.input, &last_pose, |id| (id.0 != 0).then(|| Arc::new(animations(id.0))));
    }

    pub(crate) fn set_forward(&mut self, motion: Motion, speed: f32) {
        self.input.forward = (motion, speed);
        self.input.movement_count += 1;
        self.send_input();
    }

    pub(crate) fn act(&mut self, action: Motion, speed: f32) {
        self.input.action = Some((action, speed));
        self.input.action_count += 1;
        self.send_input();
    }

    /// Lets time pass, and returns the sounds of the hooks that fired.
    pub(crate) fn sounds(&mut self, seconds: f32) -> Vec<u32> {
        let mut sounds = Vec::new();
        self.animator.advance(seconds, &[], |hook| sounds.push(sound(hook)));
        sounds
    }

    /// The same, with no root motion worked out.
    pub(crate) fn sounds_in_place(&mut self, seconds: f32) -> Vec<u32> {
        let mut sounds = Vec::new();
        self.animator.advance_in_place(seconds, &[], |hook| sounds.push(sound(hook)));
        sounds
    }

    /// Lets time pass, and returns the root motion.
    pub(crate) fn root_motion(&mut self, seconds: f32) -> Frame {
        self.animator.advance(seconds, &[], |_| {})
    }

    pub(crate) fn pose(&self, sampling: Sampling) -> [Frame; 1] {
        let mut pose = [Frame::default()];
        self.animator.pose(sampling, &mut pose);
        pose
    }
}
