//! The broad phase of collision in a DAT world: the cells and solids within a box.

use crate::collision::{Bounds, EPSILON, Face, MAX_ROOMS, RoomShape, Shape, Solid};
use crate::landblocks::Landblock;
use crate::place::Place;
use crate::placement::Placement;
use arwic_dat::{EnvCell, Sphere};
use arwic_wire::{CellId, Frame, LandblockId, ObjectId, Position};
use glam::{DVec3, Quat, Vec3};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The widest crack between two cells that a point crosses.
const MAX_CRACK: f32 = 0.05;

/// A landblock, and its offset from the origin of the surroundings.
#[derive(Clone)]
struct NearbyBlock {
    block: Arc<Landblock>,
    offset: Vec3,
}

struct NearbyRoom {
    id: CellId,
    within: NearbyBlock,
}

/// Where a solid comes from, which decides when it counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// The walls and the floor of a room.
    Room,
    Furniture,
    /// The outer shell of a building.
    Building,
    /// A static object or a piece of scenery.
    Outdoors,
    /// One of the server's objects.
    Server,
}

impl Source {
    /// Whether it counts only for a body that is outdoors, or in an opening to the outdoors.
    pub(super) fn is_outdoors(self) -> bool {
        matches!(self, Self::Building | Self::Outdoors)
    }

    /// Whether it is part of the cells themselves, and no object in them.
    pub(super) fn is_structure(self) -> bool {
        matches!(self, Self::Room | Self::Building)
    }
}

/// The land under a point.
#[derive(Debug, Clone, Copy)]
pub(super) struct Land {
    pub(super) height: f32,
    pub(super) normal: Vec3,
    /// How far feet sink in, at right angles to the ground.
    pub(super) water_depth: f32,
    /// Whether its landblock is all water.
    pub(super) is_sea: bool,
}

/// The rooms and solids in a box. Only rooms that portals connect to the starting cell count, because a dungeon's
/// rooms can overlap unconnected ones.
pub(super) struct Surroundings<'a> {
    place: &'a Place,
    /// The landblock that all positions are measured from.
    origin: LandblockId,
    region: Bounds,
    /// Empty unless the outdoors is within reach.
    blocks: Vec<NearbyBlock>,
    rooms: Vec<NearbyRoom>,
    exits: Vec<Face>,
    /// The statics of rooms that are already among the solids.
    statics: FxHashSet<(LandblockId, usize)>,
    /// In the order in which a body meets them: those of the starting cell come first.
    pub(super) solids: Vec<(Source, Solid)>,
}

impl<'a> Surroundings<'a> {
    /// Collects what is in a box, starting from `cell`. None if the DATs lack that cell.
    pub(super) fn of(place: &'a Place, cell: CellId, region: Bounds) -> Option<Self> {
        let origin = cell.landblock();
        let home = NearbyBlock { block: place.landblock(origin)?, offset: Vec3::ZERO };
        let mut surroundings = Self {
            place,
            origin,
            region,
            blocks: Vec::new(),
            rooms: Vec::new(),
            exits: Vec::new(),
            statics: FxHashSet::default(),
            solids: Vec::new(),
        };
        if cell.is_indoors() {
            home.block.interior(cell.index())?.shape(place.models())?;
            surroundings.add_rooms(&home, cell.index());
        }
        if !cell.is_indoors() || !surroundings.exits.is_empty() {
            surroundings.add_outdoors();
        }
        Some(surroundings)
    }

    /// Adds the server's objects, except for solids that `is_inside` says the body is in: it must be able to get out.
    pub(super) fn add_obstacles(&mut self, obstacles: &[Placement], is_inside: impl Fn(&Solid) -> bool) {
        let mut solids = Vec::new();
        for obstacle in obstacles {
            let offset = (obstacle.position.cell.landblock().origin() - self.origin.origin()).as_vec3();
            self.place.models().gather(obstacle, offset, self.region, &mut solids);
        }
        // They are met straight after the walls of the starting room.
        let at = usize::from(matches!(self.solids.first(), Some((Source::Room, _))));
        let solids = solids.into_iter().filter(|solid| !is_inside(solid));
        self.solids.splice(at..at, solids.map(|solid| (Source::Server, solid)));
    }

    /// Adds a room, and every room in the box that its portals lead to.
    fn add_rooms(&mut self, within: &NearbyBlock, first: u16) {
        let models = self.place.models();
        let NearbyBlock { block, offset } = within;
        let region = self.region.translated(-offset);
        let mut queue = vec![first];
        while let Some(index) = queue.pop() {
            let id = block.id.cell(index);
            let Some(room) = block.interior(index).filter(|_| self.room(id).is_none()) else { continue };
            if self.rooms.len() == MAX_ROOMS {
                return;
            }
            let Some(shape) = room.shape(models).filter(|shape| index == first || shape.intersects(region))
            else {
                continue;
            };
            self.add(Source::Room, &shape.walls, *offset);
            for (number, furniture) in block.solid_statics(models).in_room(index) {
                if self.statics.insert((block.id, number)) {
                    self.add(Source::Furniture, furniture, *offset);
                }
            }
            self.exits.extend(shape.exits_in(region).map(|exit| exit.translated(*offset)));
            self.rooms.push(NearbyRoom { id, within: within.clone() });
            queue.extend(room.neighbours());
        }
    }

    fn add(&mut self, source: Source, shape: &Shape, offset: Vec3) {
        self.solids.extend(shape.gather(offset, self.region).map(|solid| (source, solid)));
    }

    /// A static may reach far over the edge of its own landblock, so the eight around are searched too.
    fn add_outdoors(&mut self) {
        let models = self.place.models();
        let around = |middle: u8| middle.saturating_sub(1)..=middle.saturating_add(1);
        let origin = self.origin;
        let ids = around(origin.x()).flat_map(|x| around(origin.y()).map(move |y| LandblockId::new(x, y)));
        for block in ids.filter_map(|id| self.place.landblock(id)) {
            let near = NearbyBlock { offset: (block.id.origin() - origin.origin()).as_vec3(), block };
            let region = self.region.translated(-near.offset);
            let statics = near.block.solid_statics(models);
            for (shape, is_building) in statics.outdoors(region) {
                self.add(if is_building { Source::Building } else { Source::Outdoors }, shape, near.offset);
            }
            for &index in &statics.entrances {
                let shape = near.block.interior(index).and_then(|room| room.shape(models));
                if shape.is_some_and(|shape| shape.intersects(region)) {
                    self.add_rooms(&near, index);
                }
            }
            self.blocks.push(near);
        }
    }

    fn global(&self, point: Vec3) -> DVec3 {
        self.origin.origin() + point.as_dvec3()
    }

    fn room(&self, id: CellId) -> Option<&NearbyRoom> {
        self.rooms.iter().find(|room| room.id == id)
    }

    fn shape<'r>(&self, room: &'r NearbyRoom) -> Option<&'r RoomShape> {
        room.within.block.interior(room.id.index())?.shape(self.place.models())
    }

    /// Whether a sphere is in an opening between a room and the outdoors.
    pub(super) fn is_in_exit(&self, sphere: Sphere) -> bool {
        self.exits.iter().any(|exit| exit.distance(sphere.origin).abs() < sphere.radius + EPSILON)
    }

    /// The land under a point, if the outdoors is within reach and the DATs have it.
    pub(super) fn land(&self, point: Vec3) -> Option<Land> {
        let id = LandblockId::containing(self.global(point));
        let NearbyBlock { block, offset } = self.blocks.iter().find(|near| near.block.id == id)?;
        let local = point - offset;
        let water_depth = block.terrain.water_depth(local.truncate());
        Some(Land {
            height: block.terrain.height(local.x, local.y),
            normal: block.terrain.normal(local.x, local.y),
            water_depth,
            is_sea: water_depth > 0.0 && block.terrain.is_sea(),
        })
    }

    /// The cell that holds the middle of a sphere that has just come from `last`. None in the void outside the rooms.
    ///
    /// As in ACE, the last room comes first, then the rooms within reach, then the outdoors.
    pub(super) fn locate(&self, sphere: Sphere, last: CellId) -> Option<CellId> {
        let within = |tolerance: f32| {
            let contains = |room: &&NearbyRoom| {
                self.shape(room)
                    .is_some_and(|shape| shape.contains(sphere.origin - room.within.offset, tolerance))
            };
            self.room(last).into_iter().chain(&self.rooms).find(contains).map(|room| room.id)
        };
        let outdoors =
            || (!last.is_indoors() || self.is_in_exit(sphere)).then(|| self.land_cell(sphere.origin));
        within(EPSILON).or_else(outdoors).or_else(|| within(MAX_CRACK))
    }

    /// The house whose barrier lies between two cells. A body that is inside one can get out.
    pub(super) fn barrier_between(&self, from: CellId, to: CellId) -> Option<ObjectId> {
        self.place.barrier_at(to).filter(|house| self.place.barrier_at(from) != Some(*house))
    }

    /// The house whose barrier a sphere in the outdoor cell `cell` would touch if it moved by `offset`, and the way
    /// that the barrier faces there.
    pub(super) fn barrier_ahead(
        &self,
        cell: CellId,
        sphere: Sphere,
        offset: Vec3,
    ) -> Option<(ObjectId, Vec3)> {
        if cell.is_indoors() || !self.place.has_barriers() {
            return None;
        }
        let touched = |offset: Vec3| {
            let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)];
            let corners = corners.map(|(x, y)| sphere.origin + offset + Vec3::new(x, y, 0.0) * sphere.radius);
            corners.into_iter().find_map(|corner| self.barrier_between(cell, self.land_cell(corner)))
        };
        let house = touched(offset).filter(|_| touched(Vec3::ZERO).is_none())?;
        if touched(offset * Vec3::X).is_some() {
            Some((house, Vec3::NEG_X * offset.x.signum()))
        } else {
            Some((house, Vec3::NEG_Y * offset.y.signum()))
        }
    }

    fn land_cell(&self, point: Vec3) -> CellId {
        Position::outdoors(self.global(point), Quat::IDENTITY).cell
    }

    /// A point in a cell, measured from that cell's own landblock.
    pub(super) fn position(&self, point: Vec3, cell: CellId, rotation: Quat) -> Position {
        let offset = (cell.landblock().origin() - self.origin.origin()).as_vec3();
        Position { cell, frame: Frame { origin: point - offset, rotation } }
    }
}

/// The right cell for a point that the server gave with a room that does not contain it.
///
/// As in ACE, that is a room that can be seen from the named one, or else the outdoors if they show from it.
pub(super) fn find_right_cell(place: &Place, named: Position, centre: Vec3) -> Option<Position> {
    let block = place.landblock(named.cell.landblock())?;
    let record =
        &block.interior(named.cell.index()).filter(|room| room.shape(place.models()).is_some())?.record;
    let contains = |&index: &u16| {
        let shape = block.interior(index).and_then(|room| room.shape(place.models()));
        shape.is_some_and(|shape| shape.contains(centre, EPSILON))
    };
    match [named.cell.index()].iter().chain(&record.visible_cells).copied().find(contains) {
        Some(index) => Some(Position { cell: block.id.cell(index), ..named }),
        None => (record.flags & EnvCell::SEEN_OUTSIDE != 0)
            .then(|| Position::outdoors(named.global(), named.frame.rotation)),
    }
}
