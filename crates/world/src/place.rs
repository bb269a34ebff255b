//! Where a client is: a world of DAT landblocks, or an authored map.

use crate::collision::Models;
use crate::{Authored, Landblock, Pack};
use arwic_dat::Dats;
use arwic_terrain::{Map, StepLimit};
use arwic_wire::{DataId, LandblockId, Position};
use glam::DVec3;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// The most landblocks kept loaded.
const CAPACITY: usize = 128;

/// A model that stands somewhere.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placement {
    /// A Setup or a GfxObj.
    pub model: DataId,
    /// Where it stands.
    pub position: Position,
    /// What multiplies its size.
    pub scale: f32,
}

impl Default for Placement {
    fn default() -> Self {
        Self { model: DataId::default(), position: Position::default(), scale: 1.0 }
    }
}

/// The least recently used comes first. A landblock that the DATs lack is remembered too.
type Loaded = Vec<(LandblockId, Option<Arc<Landblock>>)>;

#[derive(Clone)]
enum Ground {
    Landblocks(Arc<Mutex<Loaded>>),
    Map(Arc<Authored>),
}

/// The ground, what stands on it and the models to draw it with. A clone is a cheap snapshot for another thread.
#[derive(Clone)]
pub struct Place {
    models: Arc<Models>,
    ground: Ground,
}

impl Place {
    /// The world of a set of DAT files. Nothing is read until it is asked for.
    pub fn from_dats(dats: Arc<Dats>) -> Self {
        Self { models: Arc::new(Models::new(dats, false)), ground: Ground::Landblocks(Arc::default()) }
    }

    /// The world of an authored map.
    pub fn from_map(map: Map, pack: Pack, step_limit: StepLimit) -> Self {
        let models = Arc::new(Models::new(pack.dats().clone(), true));
        Self { models, ground: Ground::Map(Arc::new(Authored::new(map, pack, step_limit))) }
    }

    /// The records to draw with.
    pub fn dats(&self) -> &Arc<Dats> {
        &self.models.dats
    }

    pub(crate) fn models(&self) -> &Models {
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

    /// A landblock, read now unless it was used lately. An authored world has none.
    pub fn landblock(&self, id: LandblockId) -> Option<Arc<Landblock>> {
        let Ground::Landblocks(loaded) = &self.ground else { return None };
        let lock = || loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let recall = |loaded: &mut Loaded| {
            let slot = loaded.iter().rposition(|(known, _)| *known == id)?;
            loaded[slot..].rotate_left(1);
            loaded.last().map(|(_, block)| block.clone())
        };
        if let Some(block) = recall(&mut lock()) {
            return block;
        }
        // Reading takes a while, and other threads go on meanwhile.
        let block = self.dats().report(Landblock::load(self.dats(), id)).flatten();
        let mut loaded = lock();
        recall(&mut loaded).unwrap_or_else(|| {
            if loaded.len() == CAPACITY {
                loaded.remove(0);
            }
            let block = block.map(Arc::new);
            loaded.push((id, block.clone()));
            block
        })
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
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Place").field("map", &self.authored().map(Authored::map)).finish_non_exhaustive()
    }
}
