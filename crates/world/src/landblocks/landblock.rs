//! One landblock of a DAT world, with its objects and its rooms.

use super::interior::Interior;
use super::scenery::{self, outdoor_placement};
use super::statics::Statics;
use super::terrain::Terrain;
use crate::collision::CollisionModels;
use crate::placement::Placement;
use arwic_dat::{Dats, EnvCell, LandBlock, LandBlockInfo, Region};
use arwic_wire::{CellId, LandblockId, ObjectId};
use std::sync::OnceLock;

/// A square of the world, 192 m a side. Every frame in it is measured from its south-west corner.
#[derive(Debug)]
pub struct Landblock {
    /// Its id.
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
    /// The outdoor cells that belong to a house.
    guards: Vec<(CellId, ObjectId)>,
    solid_statics: OnceLock<Statics>,
}

impl Landblock {
    /// Reads a landblock, or returns `None` if the DATs lack it. A damaged part is logged and left out.
    pub fn load(dats: &Dats, id: LandblockId) -> arwic_dat::Result<Option<Self>> {
        let Some(record) = dats.find::<LandBlock>(LandBlock::id(id))? else { return Ok(None) };
        let region: Region = dats.get(Region::ID)?;
        let terrain = Terrain::new(id, &record, &region);
        let info: LandBlockInfo = dats.report(dats.find(LandBlockInfo::id(id))).flatten().unwrap_or_default();
        let buildings: Vec<_> =
            info.buildings.iter().map(|shell| outdoor_placement(id, shell.model, shell.frame)).collect();
        let interior = |id| Some(Interior::new(id, dats.load(EnvCell::id(id))?));
        let is_flat = record.heights.as_flattened().iter().all(|byte| *byte == 0);
        // The island in the north-west corner is flat at the lowest height too, and ACE makes an exception for it.
        let is_island = id.x() < 8 && id.y() > 0xF7;
        let is_dungeon = is_flat && !is_island && info.cell_count > 0 && buildings.is_empty();
        Ok(Some(Self {
            id,
            scenery: if is_dungeon {
                Vec::new()
            } else {
                scenery::generate(dats, &region, id, &terrain, &buildings)
            },
            statics: info
                .objects
                .iter()
                .map(|object| outdoor_placement(id, object.model, object.frame))
                .collect(),
            interiors: info.cells(id).filter_map(interior).collect(),
            terrain,
            buildings,
            is_dungeon,
            guards: info
                .restrictions
                .iter()
                .flat_map(|table| table.iter())
                .map(|(cell, house)| (cell, *house))
                .collect(),
            solid_statics: OnceLock::new(),
        }))
    }

    /// Whether it is all rooms and has no outdoors, by ACE's rule: flat at the lowest height, with no building.
    pub fn is_dungeon(&self) -> bool {
        self.is_dungeon
    }

    /// The room with that number.
    pub fn interior(&self, index: u16) -> Option<&Interior> {
        Interior::find(&self.interiors, index)
    }

    /// The house that one of its cells belongs to.
    pub(crate) fn guard_of(&self, cell: CellId) -> Option<ObjectId> {
        if cell.is_indoors() {
            self.interior(cell.index())?.record.restriction
        } else {
            self.guards.iter().find(|(guarded, _)| *guarded == cell).map(|(_, house)| *house)
        }
    }

    /// The collision shapes of its buildings, objects and furniture, which are made when first needed.
    pub(crate) fn solid_statics(&self, models: &CollisionModels) -> &Statics {
        let objects = self.statics.iter().chain(&self.scenery);
        self.solid_statics.get_or_init(|| Statics::of(&self.buildings, objects, &self.interiors, models))
    }
}
