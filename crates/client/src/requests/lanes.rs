//! Which commands must take turns.

bitflags::bitflags! {
    /// Groups of requests whose answers do not say which request they are for, or that depend on each other.
    /// One command at a time holds a lane, and the others wait in the order in which they were given.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Lanes: u16 {
        /// Using, casting, buying and selling all end with a `UseDone`, which names nothing.
        const USE = 1 << 0;
        /// An `InventoryFailed` may name no item.
        const INVENTORY = 1 << 1;
        /// Each request in a trade is checked against what the one before has done.
        const TRADE = 1 << 14;
        /// "That player is not online" does not name the player.
        const TELL = 1 << 2;
        const CHANNEL = 1 << 3;
        const FRIENDS = 1 << 4;
        const OATH = 1 << 5;
        /// Requests that are answered only in lines of text, such as those that run an allegiance or a house.
        const TEXT = 1 << 15;
        /// Two raises of one stat get the same answer, and the cost of the second depends on the first.
        const ADVANCEMENT = 1 << 6;
        const CHARACTER_LIST = 1 << 7;
        /// Founding, leaving and dismissing are each checked against what the one before has done.
        const FELLOWSHIP = 1 << 8;
        const COMBAT_MODE = 1 << 9;
        /// Wielding and putting away, which decide what an attack or a cast can do.
        const EQUIPMENT = 1 << 10;
    }
}
