//! The sound records of one set of DAT files, each read when it is first needed.

use crate::decode::decode;
use arwic_dat::{Dats, IdMap, Setup, SoundEntry, SoundTable};
use arwic_protocol::Sound;
use arwic_wire::DataId;
use kira::sound::static_sound::StaticSoundData;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// When the decoded waves have more frames than this, which take 32 MiB, they are all dropped and read afresh.
const MAX_FRAMES: usize = 4 << 20;
/// The same for the number of records of each type, since a server can name any.
const MAX_RECORDS: usize = 1024;

/// A record that is missing or damaged is reported, and remembered as `None`.
#[derive(Default)]
pub(crate) struct Bank {
    dats: Arc<Dats>,
    waves: FxHashMap<DataId, Option<StaticSoundData>>,
    frames: usize,
    tables: FxHashMap<DataId, Option<SoundTable>>,
    setup_tables: FxHashMap<DataId, Option<DataId>>,
    interface_table: Option<DataId>,
}

impl Bank {
    pub(crate) fn new(dats: Arc<Dats>) -> Self {
        let look_up = |map, key| dats.report(dats.find::<IdMap>(map))??.ids.get(key).copied();
        let interface_table = look_up(IdMap::MASTER, IdMap::INTERFACE_ASSETS)
            .and_then(|assets| look_up(assets, IdMap::INTERFACE_SOUND_TABLE));
        Self { dats, interface_table, ..Self::default() }
    }

    pub(crate) fn interface_table(&self) -> Option<DataId> {
        self.interface_table
    }

    pub(crate) fn wave(&mut self, id: DataId) -> Option<&StaticSoundData> {
        if !self.waves.contains_key(&id) && (self.frames > MAX_FRAMES || self.waves.len() >= MAX_RECORDS) {
            self.waves.clear();
            self.frames = 0;
        }
        remembered(&mut self.waves, id, || {
            let wave = decode(&self.dats.load(id)?);
            let wave =
                wave.inspect_err(|error| tracing::warn!("sound {id} cannot be played: {error}")).ok()?;
            self.frames += wave.frames.len();
            Some(wave)
        })
    }

    /// The entries that a table has for a sound. Most tables lack most sounds.
    pub(crate) fn entries(&mut self, table: DataId, sound: Sound) -> &[SoundEntry] {
        let table = remembered(&mut self.tables, table, || self.dats.load(table));
        table.and_then(|table| table.sounds.get(sound.0)).map_or(&[], |choices| &choices.entries)
    }

    /// The sound table that a model names.
    pub(crate) fn table_of_model(&mut self, model: DataId) -> Option<DataId> {
        let read = || Some(setup(&self.dats, model)?.sound_table).filter(|table| table.0 != 0);
        remembered(&mut self.setup_tables, model, read).copied()
    }
}

/// A model's Setup. A lone GfxObj has none, and whoever draws a damaged one reports it.
pub(crate) fn setup(dats: &Dats, model: DataId) -> Option<Setup> {
    if model.kind() == 0x02 { dats.find(model).ok()? } else { None }
}

/// What `read` gave the first time that it was asked for `id`. Id 0 stands for no record.
fn remembered<T>(
    known: &mut FxHashMap<DataId, Option<T>>,
    id: DataId,
    read: impl FnOnce() -> Option<T>,
) -> Option<&T> {
    if id.0 == 0 {
        return None;
    }
    if known.len() >= MAX_RECORDS && !known.contains_key(&id) {
        known.clear();
    }
    known.entry(id).or_insert_with(read).as_ref()
}
