//! Housing.

use crate::prelude::*;

/// What a covenant crystal says of its house. A limit of -1 is none.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct HouseProfile {
    pub dwelling: u32,
    pub owner: ObjectId,
    pub flags: u32,
    pub min_level: i32,
    pub max_level: i32,
    pub min_rank: i32,
    pub max_rank: i32,
    pub maintenance_free: bool,
    pub kind: HouseType,
    pub owner_name: String,
    #[wire(len = u32)]
    pub price: Vec<HousePayment>,
    #[wire(len = u32)]
    pub rent: Vec<HousePayment>,
}

/// The player's own house.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct HouseData {
    pub buy_time: u32,
    pub rent_time: u32,
    pub kind: HouseType,
    pub maintenance_free: bool,
    #[wire(len = u32)]
    pub price: Vec<HousePayment>,
    #[wire(len = u32)]
    pub rent: Vec<HousePayment>,
    pub position: Position,
}

/// One kind of item that is owed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct HousePayment {
    pub amount: i32,
    pub paid: i32,
    pub weenie_class: u32,
    pub name: String,
    pub plural_name: String,
}

/// A house's guest list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct HouseAccess {
    pub version: u32,
    pub flags: u32,
    pub monarch: ObjectId,
    pub guests: Table<ObjectId, Guest>,
    #[wire(len = u32)]
    pub roommates: Vec<ObjectId>,
}

/// Someone on the list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct Guest {
    pub may_use_storage: bool,
    pub name: String,
}

/// Who may cross a house's boundary.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct Restrictions {
    pub version: u32,
    pub open: bool,
    pub monarch: ObjectId,
    /// 1 for those who may use its storage.
    pub guests: Table<ObjectId, u32>,
}
