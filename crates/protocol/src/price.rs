//! What vendors charge and pay. No message carries a price, so clients and servers both work it out.
//!
//! ACE rounds once for each stack that changes hands, so `value` is always that of a whole stack.

use crate::ItemType;

/// Every vendor sells trade notes at this rate, and buys them at their face value.
const TRADE_NOTE_SELL_RATE: f32 = 1.15;

/// What a vendor with this `sell_rate` charges for one stack.
fn sell_cost(sell_rate: f32, item_type: ItemType, value: u32) -> u32 {
    let rate = if item_type == ItemType::PROMISSORY_NOTE { TRADE_NOTE_SELL_RATE } else { sell_rate };
    ((f64::from(rate * value as f32) - 0.1).ceil() as u32).max(1)
}

/// What a vendor charges for `amount` items, which it hands over as stacks of `max_stack` and one of the rest.
///
/// `value_of_stack` gives the value of a stack from its size.
pub fn purchase_cost(
    sell_rate: f32,
    item_type: ItemType,
    amount: u32,
    max_stack: u32,
    value_of_stack: impl Fn(u32) -> u32,
) -> u64 {
    let full = max_stack.max(1);
    let cost =
        |size| if size == 0 { 0 } else { u64::from(sell_cost(sell_rate, item_type, value_of_stack(size))) };
    u64::from(amount / full) * cost(full) + cost(amount % full)
}

/// What a vendor with this `buy_rate` pays for one stack.
pub fn buy_cost(buy_rate: f32, item_type: ItemType, value: u32) -> u32 {
    let rate = if item_type == ItemType::PROMISSORY_NOTE { 1.0 } else { buy_rate };
    ((f64::from(rate * value as f32) + 0.1).floor() as u32).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stack_is_rounded_once() {
        assert_eq!(sell_cost(1.35, ItemType::MISC, 1), 2);
        assert_eq!(sell_cost(1.35, ItemType::MISC, 100), 135);
        assert_eq!(buy_cost(0.5, ItemType::MISC, 61), 30);
        assert_eq!(buy_cost(0.5, ItemType::MISC, 1), 1);
    }

    #[test]
    fn trade_notes_ignore_the_vendors_rates() {
        assert_eq!(sell_cost(2.0, ItemType::PROMISSORY_NOTE, 100), 115);
        assert_eq!(buy_cost(0.5, ItemType::PROMISSORY_NOTE, 100), 100);
    }
}
