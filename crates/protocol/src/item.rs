//! Contents, vendors and trades.

use crate::prelude::*;
use arwic_wire::Codec;

/// Something in a container.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct Content {
    pub id: ObjectId,
    pub kind: ContentKind,
}

/// So many of an item to buy or sell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct ItemAmount {
    pub amount: i32,
    pub id: ObjectId,
}

/// A vendor's terms and stock.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct Vendor {
    pub id: ObjectId,
    pub buys: ItemType,
    pub min_value: u32,
    pub max_value: u32,
    pub buys_magic: bool,
    /// The share of an item's value that the vendor pays.
    pub buy_rate: f32,
    /// The multiple of an item's value that the vendor asks.
    pub sell_rate: f32,
    /// The weenie class of what it takes, or 0 for coins.
    pub currency: u32,
    pub currency_held: u32,
    pub currency_name: String,
    #[wire(len = u32, dispensable)]
    pub items: Vec<VendorItem>,
}

/// Something for sale.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct VendorItem {
    /// How many there are, or -1 for no limit.
    #[wire(with = Stock)]
    pub amount: i32,
    pub id: ObjectId,
    pub weenie: WeenieDesc,
}

/// A signed amount in three bytes, and a fourth, 0xFF, that says which form of description follows.
struct Stock;

impl Codec<i32> for Stock {
    fn read(reader: &mut Reader<'_>) -> Result<i32> {
        Ok(reader.read::<i32>()? << 8 >> 8)
    }

    fn write(amount: &i32, writer: &mut Writer) {
        writer.write(&(amount | -1 << 24));
    }
}

/// The trade that a player accepts, as their client sees it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct Trade {
    pub partner: ObjectId,
    pub stamp: f64,
    pub status: u32,
    /// Not 0 for the player who opened the trade. ACE takes it for that player's id.
    pub initiator: u32,
    pub accepted: bool,
    pub partner_accepted: bool,
    #[wire(trailing, len = u32)]
    pub offered: Option<Vec<Content>>,
    #[wire(trailing, len = u32)]
    pub received: Option<Vec<Content>>,
}

/// A yield of salvaging.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct Salvage {
    pub material: u32,
    pub workmanship: f64,
    pub units: u32,
}
