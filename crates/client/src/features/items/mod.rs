//! Items: carrying, looting, wielding, buying, selling and trading. Nothing moves until the server says that it has.

pub(crate) mod containers;
pub(crate) mod drop_part;
pub(crate) mod equipment;
pub(crate) mod inventory;
pub(crate) mod mana;
pub(crate) mod pickup_cooldown;
pub(crate) mod placing;
pub(crate) mod shopping;
pub(crate) mod sorting;
pub(crate) mod split;
pub(crate) mod take;
pub(crate) mod take_all;
pub(crate) mod trade;
pub(crate) mod vendors;
