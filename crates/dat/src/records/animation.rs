//! Sequences of poses, and the hooks that fire along them.

use arwic_wire::{Count, DataId, Frame, List, PartSwap, Plain, Reader, Result, Wire, Writer};
use glam::{Vec2, Vec3};
use serde::Serialize;

use crate::limits::read_list;

/// Poses that replace a Setup's placement, one a frame (ids 0x03).
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Animation {
    /// The bit for `root_motion` is computed on writing.
    pub flags: u32,
    pub part_count: u32,
    /// Empty, or how far the whole object moves in each frame.
    pub root_motion: Vec<Frame>,
    pub frames: Vec<Pose>,
}

const HAS_ROOT_MOTION: u32 = 1;

impl Wire for Animation {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let (flags, part_count, frames): (u32, u32, u32) = reader.read()?;
        let moves = if flags & HAS_ROOT_MOTION == 0 { 0 } else { frames.to_len() };
        Ok(Self {
            flags,
            part_count,
            root_motion: reader.items::<Plain, _>(moves)?,
            frames: read_list(reader, frames.to_len(), |reader| Pose::read(reader, part_count.to_len()))?,
        })
    }

    fn write(&self, writer: &mut Writer) {
        let flags = self.flags & !HAS_ROOT_MOTION | u32::from(!self.root_motion.is_empty());
        writer.write(&[flags, self.part_count, u32::from_len(self.frames.len())]);
        writer.items::<Plain, _>(&self.root_motion);
        for pose in &self.frames {
            pose.write(writer, self.part_count.to_len());
        }
    }
}

/// Where every part is, in object space.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Pose {
    pub parts: Vec<Frame>,
    pub hooks: Vec<Hook>,
}

impl Pose {
    pub(super) fn read(reader: &mut Reader<'_>, parts: usize) -> Result<Self> {
        Ok(Self { parts: reader.items::<Plain, _>(parts)?, hooks: reader.read_with::<List<u32>, _>()? })
    }

    pub(super) fn write(&self, writer: &mut Writer, parts: usize) {
        for index in 0..parts {
            writer.write(&self.parts.get(index).copied().unwrap_or_default());
        }
        writer.write_with::<List<u32>, _>(&self.hooks);
    }
}

/// A change from `start` to `end` over `seconds`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Fade {
    pub start: f32,
    pub end: f32,
    pub seconds: f32,
}

/// The space that an attack reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct AttackCone {
    pub part: i32,
    pub left: Vec2,
    pub right: Vec2,
    pub radius: f32,
    pub height: f32,
}

/// A particle emitter to start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Particles {
    pub emitter: DataId,
    pub part: i32,
    pub offset: Frame,
    /// The number by which later hooks stop or destroy it.
    pub handle: u32,
}

/// Something that happens on a frame. `direction` is 1 when playing forwards only, -1 backwards, 0 both.
#[derive(Clone, Debug, PartialEq, Serialize, Wire)]
#[wire(tag = u32)]
#[repr(u32)]
pub enum Hook {
    Nothing {
        direction: i32,
    } = 0,
    Sound {
        direction: i32,
        wave: DataId,
    } = 1,
    SoundTable {
        direction: i32,
        sound: u32,
    } = 2,
    Attack {
        direction: i32,
        cone: AttackCone,
    } = 3,
    AnimationDone {
        direction: i32,
    } = 4,
    /// ACE reads a two-byte part and no padding, which comes to the same length unless the id takes four bytes.
    ReplaceObject {
        direction: i32,
        #[wire(align)]
        swap: PartSwap,
    } = 5,
    Ethereal {
        direction: i32,
        ethereal: bool,
    } = 6,
    TransparentPart {
        direction: i32,
        part: u32,
        fade: Fade,
    } = 7,
    Luminous {
        direction: i32,
        fade: Fade,
    } = 8,
    LuminousPart {
        direction: i32,
        part: u32,
        fade: Fade,
    } = 9,
    Diffuse {
        direction: i32,
        fade: Fade,
    } = 10,
    DiffusePart {
        direction: i32,
        part: u32,
        fade: Fade,
    } = 11,
    Scale {
        direction: i32,
        end: f32,
        seconds: f32,
    } = 12,
    CreateParticle {
        direction: i32,
        particles: Particles,
    } = 13,
    DestroyParticle {
        direction: i32,
        handle: u32,
    } = 14,
    StopParticle {
        direction: i32,
        handle: u32,
    } = 15,
    NoDraw {
        direction: i32,
        hidden: bool,
    } = 16,
    DefaultScript {
        direction: i32,
    } = 17,
    DefaultScriptPart {
        direction: i32,
        part: u32,
    } = 18,
    CallScript {
        direction: i32,
        script: DataId,
        pause: f32,
    } = 19,
    Transparent {
        direction: i32,
        fade: Fade,
    } = 20,
    SoundTweaked {
        direction: i32,
        wave: DataId,
        probability: f32,
        priority: f32,
        volume: f32,
    } = 21,
    SetOmega {
        direction: i32,
        omega: Vec3,
    } = 22,
    TextureVelocity {
        direction: i32,
        velocity: Vec2,
    } = 23,
    TextureVelocityPart {
        direction: i32,
        part: u32,
        velocity: Vec2,
    } = 24,
    SetLight {
        direction: i32,
        lit: bool,
    } = 25,
    /// ACE reads these fields; DatReaderWriter gives the hook none.
    CreateBlockingParticle {
        direction: i32,
        particles: Particles,
    } = 26,
}

impl Hook {
    /// 1 if it fires only when its animation plays forwards, -1 if only backwards, and 0 for both.
    pub fn direction(&self) -> i32 {
        match *self {
            Self::Nothing { direction }
            | Self::Sound { direction, .. }
            | Self::SoundTable { direction, .. }
            | Self::Attack { direction, .. }
            | Self::AnimationDone { direction }
            | Self::ReplaceObject { direction, .. }
            | Self::Ethereal { direction, .. }
            | Self::TransparentPart { direction, .. }
            | Self::Luminous { direction, .. }
            | Self::LuminousPart { direction, .. }
            | Self::Diffuse { direction, .. }
            | Self::DiffusePart { direction, .. }
            | Self::Scale { direction, .. }
            | Self::CreateParticle { direction, .. }
            | Self::DestroyParticle { direction, .. }
            | Self::StopParticle { direction, .. }
            | Self::NoDraw { direction, .. }
            | Self::DefaultScript { direction }
            | Self::DefaultScriptPart { direction, .. }
            | Self::CallScript { direction, .. }
            | Self::Transparent { direction, .. }
            | Self::SoundTweaked { direction, .. }
            | Self::SetOmega { direction, .. }
            | Self::TextureVelocity { direction, .. }
            | Self::TextureVelocityPart { direction, .. }
            | Self::SetLight { direction, .. }
            | Self::CreateBlockingParticle { direction, .. } => direction,
        }
    }
}
