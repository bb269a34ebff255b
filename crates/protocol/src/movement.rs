//! Positions and motions, as each end reports them.
//!
//! A server names a motion or a stance by its low half alone: compare with [`Motion::number`].

use crate::prelude::*;
use arwic_wire::{Frame, Motion};
use glam::Quat;

/// The server's sequence numbers that a client echoes with each report.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Wire)]
pub struct MoveSequences {
    pub instance: u16,
    pub server_control: u16,
    pub teleport: u16,
    pub force_position: u16,
}

/// A client's report that its keys have changed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct MoveToState {
    pub motion: RawMotion,
    pub position: Position,
    pub sequences: MoveSequences,
    #[wire(word(contact: u8), bit(contact, 1))]
    pub on_ground: bool,
    /// A standing jump is being charged.
    #[wire(bit(contact, 2), align)]
    pub standing_jump: bool,
}

/// The keys that a player holds. An absent field has its default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct RawMotion {
    #[wire(word(present: u32), bit(present, 0x1))]
    pub hold_key: Option<HoldKey>,
    #[wire(bit(present, 0x2))]
    pub stance: Option<Motion>,
    #[wire(bit(present, 0x4))]
    pub forward: Option<Motion>,
    #[wire(bit(present, 0x8))]
    pub forward_hold_key: Option<HoldKey>,
    #[wire(bit(present, 0x10))]
    pub forward_speed: Option<f32>,
    #[wire(bit(present, 0x20))]
    pub sidestep: Option<Motion>,
    #[wire(bit(present, 0x40))]
    pub sidestep_hold_key: Option<HoldKey>,
    #[wire(bit(present, 0x80))]
    pub sidestep_speed: Option<f32>,
    #[wire(bit(present, 0x100))]
    pub turn: Option<Motion>,
    #[wire(bit(present, 0x200))]
    pub turn_hold_key: Option<HoldKey>,
    #[wire(bit(present, 0x400))]
    pub turn_speed: Option<f32>,
    #[wire(count_bits(present, 11))]
    pub commands: Vec<MotionItem>,
}

/// A motion that plays once.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct MotionItem {
    pub motion: u16,
    /// The top bit is set if a client began the motion.
    pub sequence: u16,
    pub speed: f32,
}

/// A jump as the retail client reports it.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Jump {
    /// How far it was charged, from 0 to 1.
    pub extent: f32,
    /// In the jumper's own frame.
    pub velocity: Vec3,
    /// Clients written from ACE's reader send none; it is then the default.
    pub position: Position,
    pub sequences: MoveSequences,
}

impl Wire for Jump {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        /// The sequences, an object and a spell.
        const ACE_TAIL: usize = 16;
        let (extent, velocity) = reader.read()?;
        let (position, sequences) = if reader.remaining() == ACE_TAIL {
            let (sequences, _, _): (_, ObjectId, u32) = reader.read()?;
            (Position::default(), sequences)
        } else {
            reader.read()?
        };
        Ok(Self { extent, velocity, position, sequences })
    }

    fn write(&self, writer: &mut Writer) {
        writer.write(&(self.extent, self.velocity, self.position, self.sequences));
    }
}

/// Where the server says an object is.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct PositionUpdate {
    pub position: Position,
    pub on_ground: bool,
    pub velocity: Option<Vec3>,
    pub placement: Option<Placement>,
    pub sequences: PositionSequences,
}

/// The numbers that put a [`PositionUpdate`] in order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Wire)]
pub struct PositionSequences {
    pub instance: u16,
    pub position: u16,
    pub teleport: u16,
    pub force_position: u16,
}

impl PositionUpdate {
    const VELOCITY: u32 = 0x1;
    const PLACEMENT: u32 = 0x2;
    const ON_GROUND: u32 = 0x4;
    /// W, X, Y and Z of the rotation are each left out when zero.
    const ZERO: [u32; 4] = [0x8, 0x10, 0x20, 0x40];
}

impl Wire for PositionUpdate {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let (flags, cell, origin): (u32, _, _) = reader.read()?;
        let mut rotation = [0.0; 4];
        for (part, zero) in rotation.iter_mut().zip(Self::ZERO) {
            if flags & zero == 0 {
                *part = reader.read()?;
            }
        }
        let [w, x, y, z] = rotation;
        Ok(Self {
            position: Position { cell, frame: Frame { origin, rotation: Quat::from_xyzw(x, y, z, w) } },
            on_ground: flags & Self::ON_GROUND != 0,
            velocity: (flags & Self::VELOCITY != 0).then(|| reader.read()).transpose()?,
            placement: (flags & Self::PLACEMENT != 0).then(|| reader.read()).transpose()?,
            sequences: reader.read()?,
        })
    }

    fn write(&self, writer: &mut Writer) {
        let [x, y, z, w] = self.position.frame.rotation.to_array();
        let rotation = [w, x, y, z];
        let zeros = rotation.iter().zip(Self::ZERO).filter(|(part, _)| **part == 0.0).map(|(_, zero)| zero);
        let flags = zeros.sum::<u32>()
            | self.velocity.map_or(0, |_| Self::VELOCITY)
            | self.placement.map_or(0, |_| Self::PLACEMENT)
            | if self.on_ground { Self::ON_GROUND } else { 0 };
        writer.write(&(flags, self.position.cell, self.position.frame.origin));
        for part in rotation.iter().filter(|part| **part != 0.0) {
            writer.write(part);
        }
        if let Some(velocity) = &self.velocity {
            writer.write(velocity);
        }
        if let Some(placement) = &self.placement {
            writer.write(placement);
        }
        writer.write(&self.sequences);
    }
}

/// A change in what an object is doing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct MotionUpdate {
    pub movement_sequence: u16,
    pub server_control_sequence: u16,
    /// It repeats what the object's own client reported. Otherwise it is the server's order.
    #[wire(with = ByteBool, align)]
    pub autonomous: bool,
    pub movement: Movement,
}

/// A stance and what is done in it.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Movement {
    /// 0 when the server gives none.
    pub stance: u16,
    pub standing_jump: bool,
    /// The object to stay next to, as in melee. Only [`MovementKind::State`] carries the id.
    pub stick_to: Option<ObjectId>,
    pub kind: MovementKind,
}

/// A motion to play, or a goal to steer to.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MovementKind {
    State(MotionState),
    MoveToObject { target: ObjectId, goal: MoveTo },
    MoveToPosition(MoveTo),
    TurnToObject { target: ObjectId, heading: f32, turn: TurnTo },
    TurnToHeading(TurnTo),
}

impl Default for MovementKind {
    fn default() -> Self {
        Self::State(MotionState::default())
    }
}

impl Movement {
    const STICKS: u8 = 0x1;
    const STANDING_JUMP: u8 = 0x2;
}

impl Wire for Movement {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let at = reader.position();
        let (tag, flags, stance): (u8, u8, u16) = reader.read()?;
        let kind = match tag {
            0 => MovementKind::State(reader.read()?),
            6 => MovementKind::MoveToObject { target: reader.read()?, goal: reader.read()? },
            7 => MovementKind::MoveToPosition(reader.read()?),
            8 => MovementKind::TurnToObject {
                target: reader.read()?,
                heading: reader.read()?,
                turn: reader.read()?,
            },
            9 => MovementKind::TurnToHeading(reader.read()?),
            _ => return Err(reader.unknown(at, "movement type", tag.into())),
        };
        let stick_to = match flags & Self::STICKS {
            0 => None,
            _ if tag == 0 => Some(reader.read()?),
            _ => Some(ObjectId(0)),
        };
        Ok(Self { stance, standing_jump: flags & Self::STANDING_JUMP != 0, stick_to, kind })
    }

    fn write(&self, writer: &mut Writer) {
        let flags = self.stick_to.map_or(0, |_| Self::STICKS)
            | if self.standing_jump { Self::STANDING_JUMP } else { 0 };
        let header = |tag: u8| (tag, flags, self.stance);
        match &self.kind {
            MovementKind::State(state) => {
                writer.write(&header(0));
                writer.write(state);
                if let Some(id) = &self.stick_to {
                    writer.write(id);
                }
            }
            MovementKind::MoveToObject { target, goal } => writer.write(&(header(6), *target, *goal)),
            MovementKind::MoveToPosition(goal) => writer.write(&(header(7), *goal)),
            MovementKind::TurnToObject { target, heading, turn } => {
                writer.write(&(header(8), *target, *heading, *turn))
            }
            MovementKind::TurnToHeading(turn) => writer.write(&(header(9), *turn)),
        }
    }
}

/// Motions as the server has interpreted them. An absent speed is 1; left and backwards are negative speeds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct MotionState {
    #[wire(word(present: u32), bit(present, 0x1))]
    pub stance: Option<u16>,
    #[wire(bit(present, 0x2))]
    pub forward: Option<u16>,
    #[wire(bit(present, 0x8))]
    pub sidestep: Option<u16>,
    #[wire(bit(present, 0x20))]
    pub turn: Option<u16>,
    #[wire(bit(present, 0x4))]
    pub forward_speed: Option<f32>,
    #[wire(bit(present, 0x10))]
    pub sidestep_speed: Option<f32>,
    #[wire(bit(present, 0x40))]
    pub turn_speed: Option<f32>,
    #[wire(count_bits(present, 7), align)]
    pub commands: Vec<MotionItem>,
}

/// An order to go somewhere. The default has ACE's usual values.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Wire)]
pub struct MoveTo {
    pub cell: CellId,
    pub origin: Vec3,
    pub flags: MoveFlags,
    /// How near is near enough.
    pub distance: f32,
    pub min_distance: f32,
    pub fail_distance: f32,
    pub speed: f32,
    /// Beyond this distance the mover runs.
    pub run_threshold: f32,
    pub heading: f32,
    pub run_rate: f32,
}

impl Default for MoveTo {
    fn default() -> Self {
        Self {
            cell: CellId(0),
            origin: Vec3::ZERO,
            flags: MoveFlags::USUAL,
            distance: 0.6,
            min_distance: 0.0,
            fail_distance: f32::MAX,
            speed: 1.0,
            run_threshold: 15.0,
            heading: 0.0,
            run_rate: 1.0,
        }
    }
}

/// An order to turn. The default has ACE's usual values.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Wire)]
pub struct TurnTo {
    pub flags: MoveFlags,
    pub speed: f32,
    /// Degrees clockwise from north.
    pub heading: f32,
}

impl Default for TurnTo {
    fn default() -> Self {
        Self { flags: MoveFlags::USUAL, speed: 1.0, heading: 0.0 }
    }
}
