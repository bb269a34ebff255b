//! Which animations a creature plays for each stance and motion.

use arwic_wire::{DataId, Motion, Wire};
use glam::Vec3;
use serde::Serialize;

use crate::table::{Counted, Table};

/// Animations by stance and motion (ids 0x09). The keys are made by [`MotionTable::key`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct MotionTable {
    pub default_stance: Motion,
    /// The motion that each stance rests in.
    #[wire(with = Counted)]
    pub stance_defaults: Table<Motion, Motion>,
    /// What loops while a motion lasts.
    #[wire(with = Counted)]
    pub cycles: Table<u32, MotionData>,
    /// Turns and side steps, which add to a cycle.
    #[wire(with = Counted)]
    pub modifiers: Table<u32, MotionData>,
    /// What plays once on the way from a motion to another, or as an action.
    #[wire(with = Counted<u32, Counted>)]
    pub links: Table<u32, Table<Motion, MotionData>>,
}

/// Motions are looked up by their low half alone, which is all that a server sends.
impl MotionTable {
    /// The key of a motion in a stance.
    pub const fn key(stance: Motion, motion: Motion) -> u32 {
        stance.0 << 16 | motion.number() as u32
    }

    /// The motion that a stance rests in.
    pub fn default_motion(&self, stance: Motion) -> Option<Motion> {
        by_number(&self.stance_defaults, stance).copied()
    }

    /// What loops during `motion`, in that stance or else in the default one.
    pub fn cycle(&self, stance: Motion, motion: Motion) -> Option<&MotionData> {
        [stance, self.default_stance]
            .into_iter()
            .find_map(|stance| self.cycles.get(Self::key(stance, motion)))
    }

    /// A turn or side step, in that stance or else in any.
    pub fn modifier(&self, stance: Motion, motion: Motion) -> Option<&MotionData> {
        [stance, Motion(0)].into_iter().find_map(|stance| self.modifiers.get(Self::key(stance, motion)))
    }

    /// What plays once to get to the motion, stance or action `to`: from `from`, or else from any motion.
    pub fn link(&self, stance: Motion, from: Motion, to: Motion) -> Option<&MotionData> {
        [from, Motion(0)].into_iter().find_map(|from| by_number(self.links.get(Self::key(stance, from))?, to))
    }
}

fn by_number<V>(table: &Table<Motion, V>, motion: Motion) -> Option<&V> {
    table.get(motion).or_else(|| Some(table.iter().find(|(key, _)| key.number() == motion.number())?.1))
}

/// Clips played one after another, and how the object moves meanwhile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct MotionData {
    #[wire(word(count: u8))]
    pub bits: u8,
    /// Computed on writing.
    #[wire(align)]
    pub flags: u8,
    #[wire(count = count)]
    pub clips: Vec<Clip>,
    /// Metres a second in object space.
    #[wire(bit(flags, 1))]
    pub velocity: Option<Vec3>,
    /// Radians a second about each axis.
    #[wire(bit(flags, 2))]
    pub omega: Option<Vec3>,
}

/// A range of an Animation's frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Clip {
    pub animation: DataId,
    pub low_frame: i32,
    /// -1 is the last.
    pub high_frame: i32,
    /// Frames a second. A negative rate plays from the high frame down; 0 holds the low one.
    pub frame_rate: f32,
}
