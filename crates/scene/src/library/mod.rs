//! DAT records made ready to draw. Scenery, buildings, rooms and creatures all come by this one path:
//! Setup → GfxObj → Surface → texture, each step cached.

mod cache;
mod model;
mod placeholder;
mod script;
mod surface;

pub(crate) use model::{Facing, Model, Part};

use crate::land::Grounds;
use arwic_dat::{Animation, Dats, MotionTable};
use arwic_render::{Gpu, Mesh};
use arwic_wire::{DataId, ObjDesc};
use cache::Cache;
use std::sync::{Arc, OnceLock};
use surface::{Paint, Picture, PictureKey};

/// The key of a room's mesh: its Environment, its structure there, and its surfaces.
type RoomKey = (DataId, u16, Vec<DataId>);

/// Everything loaded from one set of DATs. Any thread may ask it for more.
pub(crate) struct Library {
    pub(crate) gpu: Gpu,
    pub(crate) dats: Arc<Dats>,
    models: Cache<(DataId, ObjDesc), Arc<Model>>,
    parts: Cache<(DataId, Paint), Option<Arc<Part>>>,
    rooms: Cache<RoomKey, Option<Arc<Mesh>>>,
    pictures: Cache<PictureKey, Picture>,
    motion_tables: Cache<DataId, Option<Arc<MotionTable>>>,
    animations: Cache<DataId, Option<Arc<Animation>>>,
    grounds: OnceLock<Grounds>,
}

fn is_shared<T>(value: &Option<Arc<T>>) -> bool {
    value.as_ref().is_some_and(|value| Arc::strong_count(value) > 1)
}

impl Library {
    pub(crate) fn new(gpu: &Gpu, dats: Arc<Dats>) -> Self {
        Self {
            gpu: gpu.clone(),
            dats,
            models: Cache::default(),
            parts: Cache::default(),
            rooms: Cache::default(),
            pictures: Cache::default(),
            motion_tables: Cache::default(),
            animations: Cache::default(),
            grounds: OnceLock::new(),
        }
    }

    /// A Setup or a lone GfxObj with its looks changed. One that cannot be read gives a placeholder.
    pub(crate) fn model(&self, id: DataId, looks: ObjDesc) -> Arc<Model> {
        self.models.get((id, looks), |(id, looks)| Arc::new(Model::load(self, *id, looks)))
    }

    /// The mesh of a room, in the surfaces of its cell.
    pub(crate) fn room(&self, cell: &arwic_dat::EnvCell, shape: &arwic_dat::Structure) -> Option<Arc<Mesh>> {
        let key = (cell.environment, cell.structure, cell.surfaces.clone());
        self.rooms.get(key, |_| self.mesh(shape.triangles(), &cell.surfaces, &Paint::default()).map(Arc::new))
    }

    pub(crate) fn motion_table(&self, id: DataId) -> Option<Arc<MotionTable>> {
        self.motion_tables.get(id, |&id| self.record(id).map(Arc::new))
    }

    /// An animation that has at least one frame.
    pub(crate) fn animation(&self, id: DataId) -> Option<Arc<Animation>> {
        self.animations
            .get(id, |&id| self.record(id).filter(|found: &Animation| !found.frames.is_empty()).map(Arc::new))
    }

    /// The Region's heights and ground textures.
    pub(crate) fn grounds(&self) -> &Grounds {
        self.grounds.get_or_init(|| Grounds::load(self))
    }

    /// A record, or one message about why not. Id 0 is nothing, and with no DATs at all there is nothing to say.
    pub(crate) fn record<T: arwic_dat::Record>(&self, id: DataId) -> Option<T> {
        (id.0 != 0 && self.dats.archive(arwic_dat::Role::Portal).is_some()).then(|| self.dats.load(id))?
    }

    /// Frees what has gone unused since the last sweep.
    pub(crate) fn sweep(&self) {
        self.models.sweep(|model| Arc::strong_count(model) > 1);
        self.parts.sweep(is_shared);
        self.rooms.sweep(is_shared);
        self.pictures.sweep(Picture::is_shared);
        self.motion_tables.sweep(is_shared);
        self.animations.sweep(is_shared);
    }
}
