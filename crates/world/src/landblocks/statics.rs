//! The solid objects that a landblock's records place, and the cells in which each of them blocks.

use super::interior::Interior;
use crate::collision::{Bounds, CollisionModels, MAX_ROOMS, Shape};
use crate::placement::Placement;
use rustc_hash::FxHashMap;

/// A static object blocks in every cell that it reaches into by way of portals. A dungeon's rooms can overlap
/// rooms that they are not joined to, so being in the same place is not enough.
#[derive(Debug, Default)]
pub(crate) struct Statics {
    shapes: Vec<Shape>,
    /// How many of the shapes, from the first, are buildings.
    buildings: usize,
    /// Indexes of `shapes`, by the number of a room.
    in_rooms: FxHashMap<u16, Vec<usize>>,
    outdoors: Vec<usize>,
    /// The box around all that blocks outdoors.
    outdoor_bounds: Bounds,
    /// The rooms that open to the outdoors.
    pub(crate) entrances: Vec<u16>,
}

impl Statics {
    pub(super) fn of<'a>(
        buildings: &[Placement],
        objects: impl DoubleEndedIterator<Item = &'a Placement>,
        interiors: &[Interior],
        models: &CollisionModels,
    ) -> Self {
        let entrances = interiors.iter().filter(|room| room.opens_outdoors());
        let entrances: Vec<_> = entrances.map(|room| room.id.index()).collect();
        let has_exit_in = |index: u16, bounds: Bounds| {
            let room = Interior::find(interiors, index).and_then(|room| room.shape(models));
            room.is_some_and(|room| room.exits_in(bounds).next().is_some())
        };
        let mut statics = Self::default();
        // As in ACE, a body meets a building first, and then the objects from the last placed to the first.
        for shell in buildings {
            statics.add(models.shape(shell), &[], true);
        }
        statics.buildings = statics.shapes.len();
        for object in objects.rev() {
            let shape = models.shape(object);
            let entered = entrances.iter().copied().filter(|&room| has_exit_in(room, shape.bounds()));
            let rooms = rooms_reached(interiors, models, entered.take(MAX_ROOMS).collect(), shape.bounds());
            statics.add(shape, &rooms, true);
        }
        for object in interiors.iter().flat_map(Interior::statics).collect::<Vec<_>>().iter().rev() {
            let shape = models.shape(object);
            let rooms = rooms_reached(interiors, models, vec![object.position.cell.index()], shape.bounds());
            let is_outdoors = rooms.iter().any(|&room| has_exit_in(room, shape.bounds()));
            statics.add(shape, &rooms, is_outdoors);
        }
        Self { entrances, ..statics }
    }

    fn add(&mut self, shape: Shape, rooms: &[u16], is_outdoors: bool) {
        if !shape.bounds().is_proper() {
            return;
        }
        for &room in rooms {
            self.in_rooms.entry(room).or_default().push(self.shapes.len());
        }
        if is_outdoors {
            self.outdoors.push(self.shapes.len());
            self.outdoor_bounds = self.outdoor_bounds.union(shape.bounds());
        }
        self.shapes.push(shape);
    }

    /// What blocks in a room. Each comes with a number that is the same in every cell.
    pub(crate) fn in_room(&self, room: u16) -> impl Iterator<Item = (usize, &Shape)> {
        self.in_rooms.get(&room).into_iter().flatten().map(|&index| (index, &self.shapes[index]))
    }

    /// What blocks outdoors, within a box, and whether it is a building.
    pub(crate) fn outdoors(&self, region: Bounds) -> impl Iterator<Item = (&Shape, bool)> {
        let candidates = if self.outdoor_bounds.intersects(&region) { &self.outdoors[..] } else { &[] };
        let near = candidates.iter().filter(move |&&index| self.shapes[index].bounds().intersects(&region));
        near.map(|&index| (&self.shapes[index], index < self.buildings))
    }
}

/// Some rooms, and all that a box reaches into from them through portals.
fn rooms_reached(
    interiors: &[Interior],
    models: &CollisionModels,
    mut rooms: Vec<u16>,
    bounds: Bounds,
) -> Vec<u16> {
    let mut next = 0;
    while let Some(&room) = rooms.get(next).filter(|_| bounds.is_proper()) {
        for beyond in Interior::find(interiors, room).into_iter().flat_map(Interior::neighbours) {
            let shape = || Interior::find(interiors, beyond)?.shape(models);
            if rooms.len() < MAX_ROOMS
                && !rooms.contains(&beyond)
                && shape().is_some_and(|shape| shape.intersects(bounds))
            {
                rooms.push(beyond);
            }
        }
        next += 1;
    }
    rooms
}
