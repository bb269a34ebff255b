//! One room of a landblock.

use crate::collision::{CollisionModels, RoomShape};
use crate::placement::Placement;
use arwic_dat::{CellPortal, EnvCell};
use arwic_wire::{CellId, Position};
use std::sync::OnceLock;

/// A room of a building or a dungeon.
#[derive(Debug)]
pub struct Interior {
    /// The cell.
    pub id: CellId,
    /// Its mesh, frame and portals.
    pub record: EnvCell,
    shape: OnceLock<Option<RoomShape>>,
}

impl Interior {
    pub(super) fn new(id: CellId, record: EnvCell) -> Self {
        Self { id, record, shape: OnceLock::new() }
    }

    /// The room with that number, among some that are in order of id.
    pub(super) fn find(rooms: &[Self], index: u16) -> Option<&Self> {
        rooms.get(rooms.binary_search_by_key(&index, |room| room.id.index()).ok()?)
    }

    /// The furniture.
    pub fn statics(&self) -> impl Iterator<Item = Placement> {
        self.record.objects.iter().map(|object| Placement {
            model: object.model,
            position: Position { cell: self.id, frame: object.frame },
            scale: 1.0,
        })
    }

    /// Its collision shape, which is made when first needed. `None` if the DATs lack its mesh.
    pub(crate) fn shape(&self, models: &CollisionModels) -> Option<&RoomShape> {
        self.shape.get_or_init(|| RoomShape::load(&self.record, models)).as_ref()
    }

    /// The numbers of the cells that its portals lead to.
    pub(crate) fn neighbours(&self) -> impl Iterator<Item = u16> {
        self.record.portals.iter().map(|portal| portal.other_cell)
    }

    pub(super) fn opens_outdoors(&self) -> bool {
        self.neighbours().any(|cell| cell == CellPortal::OUTDOORS)
    }
}
