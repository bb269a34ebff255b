//! One object on level ground, whose model each test makes for itself.

use crate::pictures::{Picture, SIZE, scene, take};
use crate::sessions::{create, object, replay_session};
use crate::worlds::*;
use arwic_client::Session;
use arwic_dat::{ArchiveWriter, DegradeInfo, DegradeLevel, GfxObj, Role};
use arwic_protocol::CreateObject;
use arwic_scene::{Camera, Scene, Shot, Subject};
use arwic_wire::{DataId, Frame, LandblockId, Position};
use glam::{DVec3, Quat, dvec3};

const BLOCK: LandblockId = LandblockId(0x4050);
pub(crate) const MODEL: DataId = DataId(0x0200_0100);
pub(crate) const PART: DataId = DataId(0x0100_0100);

/// A point so far east and up from the object.
pub(crate) fn spot(east: f64, up: f64) -> DVec3 {
    BLOCK.origin() + dvec3(96.0 + east, 96.0, 20.0 + up)
}

/// Object 1, with the Setup [`MODEL`] of a portal file that has been added to.
pub(crate) struct Fixture(pub(crate) Session, pub(crate) Scene);

impl Fixture {
    pub(crate) fn of(add: impl FnOnce(&mut ArchiveWriter)) -> Self {
        let mut file = portal();
        let mut cells = ArchiveWriter::new(Role::Cell);
        file.insert(MODEL, &setup(&[(PART, Frame::default())]));
        add(&mut file);
        landblock(&mut cells, BLOCK, 10, Vec::new(), 0);
        let mut fixture = Self(replay_session(Some(dats([file, cells]))), scene());
        fixture.create(1, |_| {});
        fixture
    }

    /// Creates an object with that model, or creates it anew, with a description that has been changed.
    pub(crate) fn create(&mut self, id: u32, change: impl FnOnce(&mut CreateObject)) {
        let mut description = object(id, MODEL, Position::outdoors(spot(0.0, 0.0), Quat::IDENTITY));
        if let Some(old) = self.0.objects().get(description.id) {
            description.physics.sequences.instance = old.physics.sequences.instance + 1;
        }
        change(&mut description);
        create(&mut self.0, description);
    }

    pub(crate) fn from(&mut self, heading: f32, seconds: f64) -> Picture {
        let shot = Shot { seconds, ..Shot::new(Camera::orbit(spot(0.0, 1.5), heading, 0.0, 5.0), SIZE) };
        take(&mut self.1, Subject::Session(&self.0), shot)
    }
}

/// Stores a GfxObj with degrade levels, each a model, a mode and a distance.
pub(crate) fn degrading(file: &mut ArchiveWriter, id: DataId, model: GfxObj, levels: &[(DataId, u32, f32)]) {
    let level = |&(model, mode, far): &(DataId, u32, f32)| DegradeLevel {
        model,
        mode,
        min_distance: far,
        ideal_distance: far,
        max_distance: far,
    };
    let degrade = DataId(id.0 | 0x1100_0000);
    file.insert(degrade, &DegradeInfo { levels: levels.iter().map(level).collect() });
    file.insert(id, &GfxObj { degrade: Some(degrade), ..model });
}
