//! The effects that prove a request's success.

use crate::player::Stat;
use arwic_protocol::{CombatMode, EquipMask};
use arwic_wire::ObjectId;

/// An effect that the server has reported. Every step that expects it takes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Signal {
    /// The server is ready to be told which character enters the world.
    ServerReady,
    /// The server has said which object is the player.
    PlayerCreated,
    EnteredWorld,
    CharacterList,
    /// A character was made or restored.
    CharacterAccepted,
    /// The player has the face that it asked the barber for.
    Restyled,
    RecallBegan,
    Teleported,

    ContainerOpened(ObjectId),
    ContainerClosed(ObjectId),
    /// This item was put in a container.
    ItemContained(ObjectId),
    /// This container has a new item, both created and placed.
    ContainerGained(ObjectId),
    /// This item changed its stack size, went to someone else or is gone.
    ItemChanged(ObjectId),
    ItemDropped(ObjectId),
    /// This item has come to lie on the ground.
    ItemLanded(ObjectId),
    /// An item of this weenie class has come to lie at the player's feet.
    Landed {
        class: u32,
    },
    /// The server has created this object, or described it again.
    Described(ObjectId),
    ItemWielded(ObjectId),
    /// Something was wielded here.
    SlotFilled(EquipMask),
    Appraised(ObjectId),
    ItemMana(ObjectId),
    SpellForgotten(u32),
    ShopOpened(ObjectId),
    /// The server has said what salvaging gave.
    Salvaged,
    /// The server wrote a line about the player's own crafting.
    Crafted,
    BookRead(ObjectId),
    PageRead(ObjectId, u32),
    /// The server says that it has written this page, which may be untrue.
    PageWritten(ObjectId, u32),
    /// This book gained or lost a page.
    PageCountChanged(ObjectId),

    /// A trade with this player is open.
    TradeOpened(ObjectId),
    /// This item is in the trade.
    Offered(ObjectId),
    /// The server has noted the player's own acceptance.
    TradeAccepted,
    TradeDeclined,
    TradeEmptied,
    TradeClosed,

    /// This object began a motion.
    Moved(ObjectId),
    /// This object spoke, sounded, changed, showed its contents or went.
    Reacted(ObjectId),
    /// The player gained an item, a spell or an enchantment, was teleported, or was shown or asked something.
    PlayerAffected,
    /// The server wrote a line in the chat.
    Told,
    ManaChanged,

    /// The server echoed the player's tell.
    TellSent,
    /// The server echoed the player's line on a channel.
    ChannelMessageSent,
    FriendsChanged,
    FellowJoined(ObjectId),
    FellowLeft(ObjectId),
    /// This player leads the fellowship.
    FellowLeads(ObjectId),
    FellowshipOpen(bool),
    TitleShown(u32),
    ContractRemoved(u32),
    Pong,
    AllegianceUpdated,
    /// This player is the patron.
    Sworn(ObjectId),
    /// This player is no longer the patron or a vassal.
    AllegianceBroken(ObjectId),
    AllegianceInfo,
    /// The server wrote one of the lines that a step lists as its answers.
    Answered,
    /// The player is away from the keyboard, or back.
    Away(bool),
    SquelchesListed,
    AgeTold,
    Died,
    BecamePkLite,
    GuestsListed {
        in_chat: bool,
    },
    HousesListed {
        in_chat: bool,
    },
    /// The server has described the player's house, or said that there is none.
    OwnHouse {
        in_chat: bool,
    },
    /// This covenant crystal has described its house.
    HouseProfile(ObjectId),
    ChessJoined,
    /// The server has confirmed the player's move.
    ChessTurnEnded,
    ChessOver,

    CombatMode(CombatMode),
    /// The player's blow hit or missed this creature.
    Struck(ObjectId),
    AttackDone,
    StatRaised(Stat),
}
