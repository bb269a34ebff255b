//! The quests that a character can track.

use arwic_wire::{DataId, Position, Wire};
use serde::Serialize;

use crate::table::{Packable, Table};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
#[non_exhaustive]
pub struct ContractTable {
    #[wire(with = Packable)]
    pub contracts: Table<u32, Contract>,
}

impl ContractTable {
    pub const ID: DataId = DataId(0x0E00_001D);
}

/// What a player is told of a quest. A place that does not apply has cell 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
#[non_exhaustive]
pub struct Contract {
    pub version: u32,
    pub id: u32,
    pub name: String,
    pub description: String,
    /// `%d` in it stands for the count so far.
    pub progress: String,
    pub start_npc: String,
    pub end_npc: String,
    /// The server's quest flags for being stamped, started and finished, for progress, and for the two timers.
    pub stamped_flag: String,
    pub started_flag: String,
    pub finished_flag: String,
    pub progress_flag: String,
    pub timer_flag: String,
    pub repeat_flag: String,
    pub start_position: Position,
    pub end_position: Position,
    pub area_position: Position,
}
