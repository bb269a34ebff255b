//! The broad phase of collision in a DAT world: the cells and solids within reach of a point.

use crate::collision::{Bounds, CollisionModels, RoomShape, Solid};
use crate::landblocks::Landblock;
use crate::place::Place;
use arwic_dat::EnvCell;
use arwic_wire::{CellId, Frame, LANDCELL_SIZE, LandblockId, Position};
use glam::{DVec3, Quat, Vec3};
use std::sync::Arc;

/// How far outside a cell ACE still finds a point inside.
const CELL_EPSILON: f32 = 0.0002;
/// The widest crack between two cells that a point crosses.
const MAX_CRACK: f32 = 0.05;

/// A room of some landblock, and that landblock's offset from the origin of the surroundings.
struct NearbyRoom {
    block: Arc<Landblock>,
    index: u16,
    offset: Vec3,
}

impl NearbyRoom {
    fn shape<'a>(&'a self, models: &CollisionModels) -> Option<&'a RoomShape> {
        self.block.interior(self.index)?.shape(models)
    }

    fn id(&self) -> CellId {
        self.block.id.cell(self.index)
    }

    fn neighbours(&self) -> impl Iterator<Item = Self> {
        let portals = self.block.interior(self.index).into_iter().flat_map(|cell| &cell.record.portals);
        portals.map(|portal| Self {
            block: self.block.clone(),
            index: portal.other_cell,
            offset: self.offset,
        })
    }
}

/// The rooms and solids near a point. Only rooms that portals connect to the starting cell count, because a dungeon's
/// rooms can overlap unconnected ones.
pub(super) struct Surroundings<'a> {
    place: &'a Place,
    /// The landblock that all positions are measured from.
    origin: LandblockId,
    /// The starting cell first, if it is indoors.
    rooms: Vec<NearbyRoom>,
    starts_indoors: bool,
    /// Whether the outdoors is within reach.
    pub(super) reaches_outdoors: bool,
    pub(super) solids: Vec<Solid>,
}

impl<'a> Surroundings<'a> {
    /// Collects what is within `reach` each way of a point in `cell`. None if the DATs lack that cell.
    pub(super) fn of(place: &'a Place, cell: CellId, centre: Vec3, reach: Vec3) -> Option<Self> {
        let models = place.models();
        let origin = cell.landblock();
        let starts_indoors = cell.is_indoors();
        let block = place.landblock(origin)?;
        let mut surroundings = Self {
            place,
            origin,
            rooms: Vec::new(),
            starts_indoors,
            reaches_outdoors: !starts_indoors,
            solids: Vec::new(),
        };
        if starts_indoors {
            let start = NearbyRoom { block, index: cell.index(), offset: Vec3::ZERO };
            start.shape(models)?;
            surroundings.add_rooms(start, centre, reach);
        }
        if surroundings.reaches_outdoors {
            surroundings.add_outdoors(centre, reach);
        }
        Some(surroundings)
    }

    /// Adds a room, and every room within reach that its portals lead to.
    fn add_rooms(&mut self, start: NearbyRoom, centre: Vec3, reach: Vec3) {
        let models = self.place.models();
        let region = Bounds::around(centre, reach);
        let mut visited: Vec<_> = self.rooms.iter().map(NearbyRoom::id).collect();
        let mut queue = vec![(start, true)];
        while let Some((near, is_start)) = queue.pop() {
            let Some(room) = near.shape(models).filter(|_| !visited.contains(&near.id())) else { continue };
            visited.push(near.id());
            // Furniture may stick out into the next room.
            for shape in &room.furniture {
                shape.gather(near.offset, region, &mut self.solids);
            }
            if is_start || room.contains(centre - near.offset, reach.max_element()) {
                room.walls.gather(near.offset, region, &mut self.solids);
                self.reaches_outdoors |= room.has_exit_near(centre - near.offset, reach.x);
                queue.extend(near.neighbours().map(|next| (next, false)));
                self.rooms.push(near);
            }
        }
    }

    fn add_outdoors(&mut self, centre: Vec3, reach: Vec3) {
        let models = self.place.models();
        let global = self.global(centre);
        // A model may reach over the edge of its own landblock.
        let margin = DVec3::splat(LANDCELL_SIZE.into());
        let [min, max] = [global - margin, global + margin].map(LandblockId::containing);
        let ids = (min.x()..=max.x()).flat_map(|x| (min.y()..=max.y()).map(move |y| LandblockId::new(x, y)));
        for block in ids.filter_map(|id| self.place.landblock(id)) {
            let offset = (block.id.origin() - self.origin.origin()).as_vec3();
            let outdoors = block.outdoor_shapes(models);
            for shape in &outdoors.shapes {
                shape.gather(offset, Bounds::around(centre, reach), &mut self.solids);
            }
            for &index in &outdoors.entrances {
                let near = NearbyRoom { block: block.clone(), index, offset };
                if near.shape(models).is_some_and(|room| room.contains(centre - offset, reach.x)) {
                    self.add_rooms(near, centre, reach);
                }
            }
        }
    }

    pub(super) fn global(&self, point: Vec3) -> DVec3 {
        self.origin.origin() + point.as_dvec3()
    }

    /// The height and the unit normal of the terrain under a point, if the outdoors is within reach.
    pub(super) fn terrain(&self, point: Vec3) -> Option<(f32, Vec3)> {
        self.sample_terrain(point).map(|(z, normal, _)| (z, normal))
    }

    /// The height that feet stand at, which is lower in water, and the terrain's normal.
    pub(super) fn terrain_underfoot(&self, point: Vec3) -> Option<(f32, Vec3)> {
        self.sample_terrain(point).map(|(z, normal, depth)| (z - depth / normal.z, normal))
    }

    /// The terrain's height, its normal and the depth of water.
    fn sample_terrain(&self, point: Vec3) -> Option<(f32, Vec3, f32)> {
        let global = self.global(point);
        let block =
            self.reaches_outdoors.then(|| self.place.landblock(LandblockId::containing(global)))??;
        let local = (global - block.id.origin()).as_vec3();
        let terrain = &block.terrain;
        Some((
            terrain.height(local.x, local.y),
            terrain.normal(local.x, local.y),
            terrain.water_depth(local.truncate()),
        ))
    }

    /// The position of `point`, in the cell that contains `centre`. None if that is in the void outside the rooms.
    ///
    /// As in ACE, the present room comes first, then the rooms within reach, then the outdoors.
    pub(super) fn locate(&self, point: Vec3, centre: Vec3, rotation: Quat) -> Option<Position> {
        let models = self.place.models();
        let within = |tolerance: f32| {
            let contains = |near: &&NearbyRoom| {
                near.shape(models).is_some_and(|room| room.contains(centre - near.offset, tolerance))
            };
            let near = self.rooms.iter().find(contains)?;
            Some(Position { cell: near.id(), frame: Frame { origin: point - near.offset, rotation } })
        };
        let through_exit = || {
            let near_exit = |near: &NearbyRoom| {
                near.shape(models).is_some_and(|room| room.has_exit_near(centre - near.offset, 0.5))
            };
            !self.starts_indoors || self.rooms.iter().any(near_exit)
        };
        within(CELL_EPSILON)
            .or_else(|| through_exit().then(|| Position::outdoors(self.global(point), rotation)))
            .or_else(|| within(MAX_CRACK))
    }

    /// Corrects a position that the server gave with a room that does not contain it.
    ///
    /// As in ACE, it goes to a room that can be seen from the named one, or else the outdoors if they show from it.
    pub(super) fn find_right_cell(&self, point: Vec3, centre: Vec3, rotation: Quat) -> Option<Position> {
        let named = self.rooms.first().filter(|_| self.locate(point, centre, rotation).is_none())?;
        let record = &named.block.interior(named.index)?.record;
        let contains = |&&index: &&u16| {
            let near = NearbyRoom { block: named.block.clone(), index, offset: Vec3::ZERO };
            near.shape(self.place.models()).is_some_and(|room| room.contains(centre, CELL_EPSILON))
        };
        match record.visible_cells.iter().find(contains) {
            Some(&index) => {
                Some(Position { cell: self.origin.cell(index), frame: Frame { origin: point, rotation } })
            }
            None => (record.flags & EnvCell::SEEN_OUTSIDE != 0)
                .then(|| Position::outdoors(self.global(point), rotation)),
        }
    }
}
