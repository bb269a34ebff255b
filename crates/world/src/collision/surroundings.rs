//! The cells and solids within reach of a point of a DAT world, and the cell that holds a point near it.

use super::solid::{Bounds, Shape, Solid};
use super::{Models, Room};
use crate::{Interior, Landblock, Place};
use arwic_dat::{CellPortal, EnvCell};
use arwic_wire::{CellId, Frame, LANDCELL_SIZE, LandblockId, Position};
use glam::{DVec3, Quat, Vec3};
use std::sync::Arc;

/// How far outside a cell ACE still finds a point inside.
const EPSILON: f32 = 0.0002;
/// The widest crack between two cells that a point crosses.
const CRACK: f32 = 0.05;

/// What stands on a landblock under the sky.
#[derive(Debug)]
pub(crate) struct Outside {
    shapes: Vec<Shape>,
    /// The cells that open to the outdoors.
    entrances: Vec<u16>,
}

impl Outside {
    fn load(block: &Landblock, models: &Models) -> Self {
        let placements = block.buildings.iter().chain(&block.statics).chain(&block.scenery);
        let opens = |cell: &&Interior| {
            cell.record.portals.iter().any(|portal| portal.other_cell == CellPortal::OUTDOORS)
        };
        Self {
            shapes: placements.map(|placement| models.shape(placement)).collect(),
            entrances: block.interiors.iter().filter(opens).map(|cell| cell.id.index()).collect(),
        }
    }
}

/// A room of some landblock, and what turns that landblock's coordinates into the surroundings'.
struct Near {
    block: Arc<Landblock>,
    index: u16,
    shift: Vec3,
}

impl Near {
    fn room<'a>(&'a self, models: &Models) -> Option<&'a Room> {
        let interior = self.block.interior(self.index)?;
        interior.room.get_or_init(|| Room::load(interior, models)).as_ref()
    }

    fn id(&self) -> CellId {
        self.block.id.cell(self.index)
    }

    fn neighbours(&self) -> impl Iterator<Item = Self> {
        let portals = self.block.interior(self.index).into_iter().flat_map(|cell| &cell.record.portals);
        portals.map(|portal| Self { block: self.block.clone(), index: portal.other_cell, shift: self.shift })
    }
}

/// Only what is joined to the starting cell counts: the cells of a dungeon may overlap others that are not.
pub(super) struct Surroundings<'a> {
    place: &'a Place,
    /// All is measured from this landblock.
    origin: LandblockId,
    /// The starting cell first, if it is indoors.
    rooms: Vec<Near>,
    indoors: bool,
    /// Whether the outdoors is within reach.
    pub(super) open: bool,
    pub(super) solids: Vec<Solid>,
}

impl<'a> Surroundings<'a> {
    /// Looks `reach` each way from a point of `cell`. None if the DATs lack that cell.
    pub(super) fn of(place: &'a Place, cell: CellId, centre: Vec3, reach: Vec3) -> Option<Self> {
        let (models, origin, indoors) = (place.models(), cell.landblock(), cell.is_indoors());
        let block = place.landblock(origin)?;
        let mut this = Self { place, origin, rooms: Vec::new(), indoors, open: !indoors, solids: Vec::new() };
        if indoors {
            let start = Near { block, index: cell.index(), shift: Vec3::ZERO };
            start.room(models)?;
            this.spread(start, centre, reach);
        }
        if this.open {
            this.look_outside(centre, reach);
        }
        Some(this)
    }

    /// Takes in a room, and through its portals every room within reach.
    fn spread(&mut self, start: Near, centre: Vec3, reach: Vec3) {
        let (models, region) = (self.place.models(), Bounds::around(centre, reach));
        let mut seen: Vec<_> = self.rooms.iter().map(Near::id).collect();
        let mut queue = vec![(start, true)];
        while let Some((near, certain)) = queue.pop() {
            let Some(room) = near.room(models).filter(|_| !seen.contains(&near.id())) else { continue };
            seen.push(near.id());
            // Furniture may stick out into the next room.
            room.furniture.iter().for_each(|shape| shape.gather(near.shift, region, &mut self.solids));
            if certain || room.holds(centre - near.shift, reach.max_element()) {
                room.walls.gather(near.shift, region, &mut self.solids);
                self.open |= room.opens_near(centre - near.shift, reach.x);
                queue.extend(near.neighbours().map(|next| (next, false)));
                self.rooms.push(near);
            }
        }
    }

    fn look_outside(&mut self, centre: Vec3, reach: Vec3) {
        let (models, global) = (self.place.models(), self.global(centre));
        // A model may reach over the edge of its own landblock.
        let margin = DVec3::splat(LANDCELL_SIZE.into());
        let [min, max] = [global - margin, global + margin].map(LandblockId::containing);
        let ids = (min.x()..=max.x()).flat_map(|x| (min.y()..=max.y()).map(move |y| LandblockId::new(x, y)));
        for block in ids.filter_map(|id| self.place.landblock(id)) {
            let shift = (block.id.origin() - self.origin.origin()).as_vec3();
            let outside = block.outside.get_or_init(|| Outside::load(&block, models));
            outside
                .shapes
                .iter()
                .for_each(|shape| shape.gather(shift, Bounds::around(centre, reach), &mut self.solids));
            for &index in &outside.entrances {
                let near = Near { block: block.clone(), index, shift };
                if near.room(models).is_some_and(|room| room.holds(centre - shift, reach.x)) {
                    self.spread(near, centre, reach);
                }
            }
        }
    }

    pub(super) fn global(&self, point: Vec3) -> DVec3 {
        self.origin.origin() + point.as_dvec3()
    }

    /// The height and the unit normal of the terrain under a point, if the outdoors is within reach.
    pub(super) fn terrain(&self, point: Vec3) -> Option<(f32, Vec3)> {
        self.survey(point).map(|(z, normal, _)| (z, normal))
    }

    /// The same for feet, which sink in water.
    pub(super) fn footing(&self, point: Vec3) -> Option<(f32, Vec3)> {
        self.survey(point).map(|(z, normal, depth)| (z - depth / normal.z, normal))
    }

    fn survey(&self, point: Vec3) -> Option<(f32, Vec3, f32)> {
        let global = self.global(point);
        let block = self.open.then(|| self.place.landblock(LandblockId::containing(global)))??;
        let local = (global - block.id.origin()).as_vec3();
        let terrain = &block.terrain;
        Some((
            terrain.height(local.x, local.y),
            terrain.normal(local.x, local.y),
            terrain.water_depth(local.truncate()),
        ))
    }

    /// The position of `point`, in the cell that holds `centre`. None in the void round a dungeon or a room.
    ///
    /// As in ACE, the present room comes first, then the rooms within reach, then the outdoors.
    pub(super) fn locate(&self, point: Vec3, centre: Vec3, rotation: Quat) -> Option<Position> {
        let models = self.place.models();
        let within = |slack: f32| {
            let holds =
                |near: &&Near| near.room(models).is_some_and(|room| room.holds(centre - near.shift, slack));
            let near = self.rooms.iter().find(holds)?;
            Some(Position { cell: near.id(), frame: Frame { origin: point - near.shift, rotation } })
        };
        let through_exit = || {
            let near_exit =
                |near: &Near| near.room(models).is_some_and(|room| room.opens_near(centre - near.shift, 0.5));
            !self.indoors || self.rooms.iter().any(near_exit)
        };
        within(EPSILON)
            .or_else(|| through_exit().then(|| Position::outdoors(self.global(point), rotation)))
            .or_else(|| within(CRACK))
    }

    /// Where a point belongs that a server has given with the wrong room.
    ///
    /// As in ACE, that is a room which can be seen from the named one, or else the outdoors if they can be.
    pub(super) fn rehouse(&self, point: Vec3, centre: Vec3, rotation: Quat) -> Option<Position> {
        let named = self.rooms.first().filter(|_| self.locate(point, centre, rotation).is_none())?;
        let record = &named.block.interior(named.index)?.record;
        let holds = |&&index: &&u16| {
            let near = Near { block: named.block.clone(), index, shift: Vec3::ZERO };
            near.room(self.place.models()).is_some_and(|room| room.holds(centre, EPSILON))
        };
        match record.visible_cells.iter().find(holds) {
            Some(&index) => {
                Some(Position { cell: self.origin.cell(index), frame: Frame { origin: point, rotation } })
            }
            None => (record.flags & EnvCell::SEEN_OUTSIDE != 0)
                .then(|| Position::outdoors(self.global(point), rotation)),
        }
    }
}
