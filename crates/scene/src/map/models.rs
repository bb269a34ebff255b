//! The models of a map's kinds of object, and where they stand.

use crate::assets::{Assets, Model};
use crate::workers::{Priority, Task, Workers};
use arwic_terrain::{Map, Point};
use arwic_wire::{DataId, ObjDesc};
use arwic_world::{Kind, MapSpace, Placement};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Loads each kind's model on a worker thread when it is first asked for.
pub(crate) struct KindModels {
    assets: Arc<Assets>,
    tasks: FxHashMap<DataId, Task<Arc<Model>>>,
}

impl KindModels {
    pub(super) fn new(assets: Arc<Assets>) -> Self {
        Self { assets, tasks: FxHashMap::default() }
    }

    /// A kind's model, once it is loaded. An unknown kind has the placeholder.
    pub(super) fn get(&mut self, kind: Option<&Kind>, workers: &mut Workers) -> Option<Arc<Model>> {
        let id = kind.map_or(DataId(0), |kind| kind.model);
        let task = self.tasks.entry(id).or_insert_with(|| {
            let assets = self.assets.clone();
            workers.spawn(Priority::Background, move || assets.model(id, ObjDesc::default()))
        });
        workers.result(task).cloned()
    }
}

/// The placement of an object of some kind on a tile.
pub(super) fn placement(map: &Map, kind: Option<&Kind>, at: Point, heading: f32) -> Placement {
    let position = MapSpace::of(map).position(map, at.as_vec2(), heading);
    Placement { position, scale: kind.map_or(1.0, |kind| kind.scale), ..Default::default() }
}
