//! The tables through which the game finds its own records, such as the images behind icons.

use arwic_wire::{DataId, Packed, Text, Wire};
use serde::Serialize;

use crate::table::{Hashed, Table};

/// The id of a record for each value of an enum (ids 0x25 and 0x27). ACE calls it DidMapper and DualDidMapper.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
#[non_exhaustive]
pub struct IdMap {
    #[wire(with = Hashed)]
    pub ids: Table<u32, DataId>,
    #[wire(with = Hashed<Text<Packed>>)]
    pub names: Table<u32, String>,
    #[wire(with = Hashed)]
    pub server_ids: Table<u32, DataId>,
    #[wire(with = Hashed<Text<Packed>>)]
    pub server_names: Table<u32, String>,
}

impl IdMap {
    /// The map whose ids are those of all the other maps.
    pub const MASTER: DataId = DataId(0x2500_0000);
    /// The key in the master of the map of the interface's own records.
    pub const INTERFACE_ASSETS: u32 = 7;
    /// The key in that map of the interface's SoundTable.
    pub const INTERFACE_SOUND_TABLE: u32 = 0x1000_0003;
}
