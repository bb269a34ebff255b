//! Where a client is: a world of DAT landblocks, or an authored map.

use crate::collision::{CollisionModels, Figure, Geometry};
use crate::landblocks::{Landblock, LandblockCache};
use crate::map::{Authored, Pack};
use crate::placement::Placement;
use arwic_dat::Dats;
use arwic_terrain::{Map, StepLimit};
use arwic_wire::{CellId, DataId, Frame, LandblockId, ObjectId, Position};
use glam::DVec3;
use std::fmt;
use std::sync::Arc;

#[derive(Clone)]
enum Ground {
    Landblocks(Arc<LandblockCache>),
    Map(Arc<Authored>),
}

/// The ground, what stands on it and the models to draw it with. A clone is a cheap snapshot for another thread.
#[derive(Clone)]
pub struct Place {
    models: Arc<CollisionModels>,
    ground: Ground,
    /// The houses whose cells a body cannot enter.
    shut_houses: Arc<[ObjectId]>,
}

impl Place {
    /// The world of a set of DAT files. Nothing is read until it is asked for.
    pub fn from_dats(dats: Arc<Dats>) -> Self {
        Self {
            models: Arc::new(CollisionModels::new(dats, Geometry::Physics)),
            ground: Ground::Landblocks(Arc::default()),
            shut_houses: Arc::default(),
        }
    }

    /// The world of an authored map.
    pub fn from_map(map: Map, pack: Pack, step_limit: StepLimit) -> Self {
        let models = Arc::new(CollisionModels::new(pack.dats().clone(), Geometry::Drawn));
        Self {
            models,
            ground: Ground::Map(Arc::new(Authored::new(map, pack, step_limit))),
            shut_houses: Arc::default(),
        }
    }

    /// The same place, for a body that these houses keep out. The DATs say which cells each of them guards.
    #[must_use]
    pub fn with_barriers_of(&self, houses: &[ObjectId]) -> Self {
        Self { shut_houses: houses.into(), ..self.clone() }
    }

    pub(crate) fn has_barriers(&self) -> bool {
        !self.shut_houses.is_empty()
    }

    /// The house that keeps a body out of a cell.
    pub(crate) fn barrier_at(&self, cell: CellId) -> Option<ObjectId> {
        if !self.has_barriers() {
            return None;
        }
        self.landblock(cell.landblock())?.guard_of(cell).filter(|house| self.shut_houses.contains(house))
    }

    /// The records to draw with.
    pub fn dats(&self) -> &Arc<Dats> {
        self.models.dats()
    }

    pub(crate) fn models(&self) -> &CollisionModels {
        &self.models
    }

    /// The map, if this is an authored world.
    pub fn authored(&self) -> Option<&Authored> {
        match &self.ground {
            Ground::Map(world) => Some(world),
            Ground::Landblocks(_) => None,
        }
    }

    pub(crate) fn authored_mut(&mut self) -> Option<&mut Authored> {
        match &mut self.ground {
            Ground::Map(world) => Some(Arc::make_mut(world)),
            Ground::Landblocks(_) => None,
        }
    }

    /// A landblock, read now unless it is in the cache. An authored world has none.
    pub fn landblock(&self, id: LandblockId) -> Option<Arc<Landblock>> {
        let Ground::Landblocks(cache) = &self.ground else { return None };
        cache.get(self.dats(), id)
    }

    /// The height of the terrain under a point of the world, in metres, where it is known.
    pub fn ground(&self, global: DVec3) -> Option<f64> {
        if let Some(world) = self.authored() {
            return world.ground(global);
        }
        let block = self.landblock(LandblockId::containing(global))?;
        let local = (global - block.id.origin()).as_vec3();
        Some(block.terrain.height(local.x, local.y).into())
    }

    /// The size with which a model walks. A measure that its Setup does not give is a human's.
    pub fn figure(&self, model: DataId, scale: f32) -> Figure {
        Figure::of(&self.models.get(model), scale)
    }

    /// What of an object blocks while its parts are in a pose, as a door's do. Each part that has a collision mesh is
    /// placed by itself. None if the object has no such part, and so collides alike in every pose.
    pub fn posed_parts(&self, object: &Placement, pose: &[Frame]) -> Option<Vec<Placement>> {
        self.models.get(object.model).posed_parts(object, pose)
    }

    /// The radius of a model, by which servers measure the distance to it. It is 0 for an unknown model.
    pub fn radius(&self, model: DataId, scale: f32) -> f32 {
        let radius = self.models.get(model).radius * scale;
        if (0.0..100.0).contains(&radius) { radius } else { 0.0 }
    }

    /// Whether there is data for the ground or the cell at a position.
    pub fn covers(&self, position: &Position) -> bool {
        match self.authored() {
            Some(world) => world.has(world.space().tile(position)),
            None => self.landblock(position.cell.landblock()).is_some_and(|block| {
                !position.cell.is_indoors() || block.interior(position.cell.index()).is_some()
            }),
        }
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Place").field("map", &self.authored().map(Authored::map)).finish_non_exhaustive()
    }
}
