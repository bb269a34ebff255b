//! Anything that has a location in the world.

use crate::model::location::Location;
use crate::model::template::{CreatureTemplate, NpcTemplate, ObjectTemplate};
use crate::state::world::grid::SectorId;
use arwic_protocol::{MotionState, Movement, MovementKind};
use arwic_terrain::Point;
use arwic_wire::Motion;
use std::sync::Arc;

/// What an object is, with the state that clients can see. Each feature keeps the rest under the object's id.
#[derive(Debug)]
pub(crate) enum ObjectType {
    Player,
    Creature {
        template: Arc<CreatureTemplate>,
        health: u32,
    },
    Npc(Arc<NpcTemplate>),
    Chest,
    Corpse,
    Door {
        open: bool,
    },
    Portal {
        exit: Option<Point>,
    },
    Lifestone,
    /// An item on the ground. The item itself is in the inventory that has the object's id.
    Item,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lock {
    Locked,
    Unlocked,
}

#[derive(Debug)]
pub(crate) struct WorldObject {
    pub name: Arc<str>,
    /// The entry of the world's kinds file that gives its model and icon.
    pub kind: Arc<str>,
    /// None for players, corpses and items.
    pub template: Option<Arc<ObjectTemplate>>,
    pub object_type: ObjectType,
    pub lock: Option<Lock>,
    /// The animation that it is holding, for players who see it later.
    pub movement: Movement,
    pub(super) location: Location,
    /// The world sets this when the object is inserted.
    pub(super) sector: SectorId,
}

impl WorldObject {
    pub(crate) fn new(name: &str, kind: &str, object_type: ObjectType, location: Location) -> Self {
        let motion = match object_type {
            ObjectType::Chest | ObjectType::Door { .. } => Motion::OFF,
            ObjectType::Corpse => Motion::DEAD,
            _ => Motion::READY,
        };
        Self {
            name: name.into(),
            kind: kind.into(),
            template: None,
            object_type,
            lock: None,
            movement: pose(Motion::NON_COMBAT, motion, 1.0),
            location,
            sector: SectorId::default(),
        }
    }

    pub(crate) fn location(&self) -> Location {
        self.location
    }

    pub(crate) fn sector(&self) -> SectorId {
        self.sector
    }

    /// The template of a creature that is alive. None for anything else.
    pub(crate) fn living_creature(&self) -> Option<&Arc<CreatureTemplate>> {
        match &self.object_type {
            ObjectType::Creature { template, health: 1.. } => Some(template),
            _ => None,
        }
    }
}

/// The movement state for one motion in a stance.
pub(crate) fn pose(stance: Motion, motion: Motion, speed: f32) -> Movement {
    let state = MotionState {
        stance: Some(stance.number()),
        forward: (motion != Motion::READY).then_some(motion.number()),
        forward_speed: (speed != 1.0).then_some(speed),
        ..MotionState::default()
    };
    Movement { stance: stance.number(), kind: MovementKind::State(state), ..Movement::default() }
}
