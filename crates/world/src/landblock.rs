//! One landblock of a DAT world, with all that stands on it and lies within it.

use crate::collision::{Outside, Room};
use crate::scenery::{self, outdoors};
use crate::{Placement, Terrain};
use arwic_dat::{Dats, EnvCell, LandBlock, LandBlockInfo, Region};
use arwic_wire::{CellId, LandblockId, Position};
use std::sync::OnceLock;

/// A room of a building or a dungeon.
#[derive(Debug)]
pub struct Interior {
    /// The cell.
    pub id: CellId,
    /// Its mesh, frame and portals.
    pub record: EnvCell,
    pub(crate) room: OnceLock<Option<Room>>,
}

impl Interior {
    /// The furniture.
    pub fn statics(&self) -> impl Iterator<Item = Placement> {
        self.record.objects.iter().map(|object| Placement {
            model: object.model,
            position: Position { cell: self.id, frame: object.frame },
            scale: 1.0,
        })
    }
}

/// 192 m square of the world. Every frame in it is measured from its south-west corner.
#[derive(Debug)]
pub struct Landblock {
    /// Which.
    pub id: LandblockId,
    /// The ground.
    pub terrain: Terrain,
    /// Trees, bushes and rocks.
    pub scenery: Vec<Placement>,
    /// Objects that the world's authors placed outdoors.
    pub statics: Vec<Placement>,
    /// The outer shells of buildings.
    pub buildings: Vec<Placement>,
    /// The rooms, in order of id.
    pub interiors: Vec<Interior>,
    is_dungeon: bool,
    pub(crate) outside: OnceLock<Outside>,
}

impl Landblock {
    /// Reads a landblock, or gives none where the DATs have none. A damaged part is logged and left out.
    pub fn load(dats: &Dats, id: LandblockId) -> arwic_dat::Result<Option<Self>> {
        let Some(record) = dats.find::<LandBlock>(LandBlock::id(id))? else { return Ok(None) };
        let region: Region = dats.get(Region::ID)?;
        let terrain = Terrain::new(id, &record, &region);
        let info: LandBlockInfo = dats.report(dats.find(LandBlockInfo::id(id))).flatten().unwrap_or_default();
        let buildings: Vec<_> =
            info.buildings.iter().map(|shell| outdoors(id, shell.model, shell.frame)).collect();
        let interior = |id| Some(Interior { id, record: dats.load(EnvCell::id(id))?, room: OnceLock::new() });
        let is_flat = record.heights.as_flattened().iter().all(|byte| *byte == 0);
        // ACE excepts the island in the north-west corner, which lies at the lowest height.
        let is_island = id.x() < 8 && id.y() > 0xF7;
        let is_dungeon = is_flat && !is_island && info.cell_count > 0 && buildings.is_empty();
        Ok(Some(Self {
            id,
            scenery: if is_dungeon {
                Vec::new()
            } else {
                scenery::grow(dats, &region, id, &terrain, &buildings)
            },
            statics: info.objects.iter().map(|object| outdoors(id, object.model, object.frame)).collect(),
            interiors: info.cells(id).filter_map(interior).collect(),
            terrain,
            buildings,
            is_dungeon,
            outside: OnceLock::new(),
        }))
    }

    /// Whether it is all rooms and has no outdoors, by ACE's rule: flat at the lowest height, with no building.
    pub fn is_dungeon(&self) -> bool {
        self.is_dungeon
    }

    /// The room with that number.
    pub fn interior(&self, index: u16) -> Option<&Interior> {
        let slot = self.interiors.binary_search_by_key(&index, |interior| interior.id.index()).ok()?;
        Some(&self.interiors[slot])
    }
}
