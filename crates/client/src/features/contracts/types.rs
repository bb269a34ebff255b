//! A contract, as panels and scripts see it.

use arwic_wire::Position;
use serde::Serialize;

/// A contract that the character holds. What the DAT files lack of it is empty.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Contract {
    /// Its number.
    pub id: u32,
    /// Its name, or else "Contract" and its number.
    pub name: String,
    /// What is to be done.
    pub description: String,
    /// How far it has come.
    pub stage: ContractStage,
    /// How many of its kills or other steps are done.
    pub count: u32,
    /// The stage and the count in words, such as "2/3 rabbits".
    pub status: String,
    /// The time left on its timer, while one runs.
    pub seconds_left: Option<f64>,
    /// The seconds until it can be done again, while that is still to come.
    pub repeats_in: Option<f64>,
    /// Whom to see next: who starts it, or once it is under way, who ends it.
    pub contact: String,
    /// Where they are.
    #[serde(skip)]
    pub contact_position: Option<Position>,
    /// Where the work is.
    #[serde(skip)]
    pub area: Option<Position>,
}

/// How far a [`Contract`] has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ContractStage {
    /// It can be started.
    Available,
    /// It is under way.
    InProgress,
    /// It is finished, for good or until it repeats.
    Done,
}
