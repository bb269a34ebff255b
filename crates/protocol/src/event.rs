//! What the server tells one player, in order.

use crate::prelude::*;
use arwic_wire::{List, Tagged};

/// The body of [`ServerMessage::Event`].
#[derive(Debug, Clone, PartialEq, Serialize, Wire, Tagged)]
#[serde(untagged)]
#[wire(tag = u32)]
#[repr(u32)]
#[rustfmt::skip]
pub enum GameEvent {
    // The character.
    PlayerDescription(Box<PlayerDescription>) = 0x0013,
    CharacterTitle { version: u32, current: u32, #[wire(len = u32)] titles: Vec<u32> } = 0x0029,
    UpdateTitle { title: u32, display: bool } = 0x002B,
    StartBarber(Barber) = 0x0075,
    QueryAgeResponse { name: String, age: String } = 0x01C3,
    ConfirmationRequest { kind: ConfirmationType, context: u32, text: String } = 0x0274,
    ConfirmationDone { kind: ConfirmationType, context: u32 } = 0x0276,
    ContractTable { contracts: Table<u32, Contract> } = 0x0314,
    ContractUpdate { contract: Contract, delete: bool, display: bool } = 0x0315,
    PingResponse = 0x01EA,

    // Items and containers.
    ItemInContainer { item: ObjectId, container: ObjectId, placement: u32, kind: ContentKind } = 0x0022,
    WieldItem { item: ObjectId, location: EquipMask } = 0x0023,
    /// The item has left the player's inventory for the ground.
    ItemInWorld { item: ObjectId } = 0x019A,
    /// The item and the error can each be 0.
    InventoryFailed { item: ObjectId, error: WeenieError } = 0x00A0,
    ViewContents { container: ObjectId, #[wire(len = u32)] items: Vec<Content> } = 0x0196,
    CloseGroundContainer { container: ObjectId } = 0x0052,
    UseDone { error: WeenieError } = 0x01C7,
    Appraisal(Box<Appraisal>) = 0x00C9,
    AppraiseDone { status: u32 } = 0x01CB,
    ItemMana { item: ObjectId, fraction: f32, success: bool } = 0x0264,
    Inscription { item: ObjectId, text: String, scribe_id: ObjectId, scribe: String, scribe_account: String } = 0x00C3,
    Vendor(Box<Vendor>) = 0x0062,
    SalvageResult {
        skill: Skill,
        #[wire(len = u32)] not_salvaged: Vec<ObjectId>,
        #[wire(len = u32)] results: Vec<Salvage>,
        bonus_percent: i32,
    } = 0x02B4,

    // Combat. `fraction` is a share of the defender's full health.
    CommenceAttack = 0x01B8,
    AttackDone { error: WeenieError } = 0x01A7,
    AttackerNotification {
        defender: String, damage_type: DamageType, fraction: f64, damage: u32, critical: bool, conditions: u64,
    } = 0x01B1,
    DefenderNotification {
        attacker: String, damage_type: DamageType, fraction: f64, damage: u32, location: DamageLocation,
        critical: bool, conditions: u64,
    } = 0x01B2,
    EvasionAttackerNotification { defender: String } = 0x01B3,
    EvasionDefenderNotification { attacker: String } = 0x01B4,
    VictimNotification { text: String } = 0x01AC,
    KillerNotification { text: String } = 0x01AD,
    UpdateHealth { id: ObjectId, fraction: f32 } = 0x01C0,

    // Magic.
    UpdateSpell(LayeredSpell) = 0x02C1,
    RemoveSpell(LayeredSpell) = 0x01A8,
    UpdateEnchantment(Enchantment) = 0x02C2,
    RemoveEnchantment(LayeredSpell) = 0x02C3,
    UpdateEnchantments { #[wire(len = u32)] enchantments: Vec<Enchantment> } = 0x02C4,
    RemoveEnchantments { #[wire(len = u32)] spells: Vec<LayeredSpell> } = 0x02C5,
    PurgeEnchantments = 0x02C6,
    DispelEnchantment(LayeredSpell) = 0x02C7,
    DispelEnchantments { #[wire(len = u32)] spells: Vec<LayeredSpell> } = 0x02C8,
    PurgeBadEnchantments = 0x0312,
    PortalStormBrewing { extent: f32 } = 0x02C9,
    PortalStormImminent { extent: f32 } = 0x02CA,
    PortalStorm = 0x02CB,
    PortalStormSubsided = 0x02CC,

    // Text.
    Popup { text: String } = 0x0004,
    TransientString { text: String } = 0x02EB,
    WeenieError { error: WeenieError } = 0x028A,
    WeenieErrorWithString { error: WeenieError, text: String } = 0x028B,
    Tell { text: String, sender: String, sender_id: ObjectId, target_id: ObjectId, chat_type: ChatType, flags: u32 } = 0x02BD,
    /// `sender` is empty in the speaker's own copy.
    ChannelBroadcast { channel: Channel, sender: String, text: String } = 0x0147,
    ChannelList { #[wire(len = u32)] listeners: Vec<String> } = 0x0148,
    /// ACE sends one list for each staff role that the player has.
    ChannelIndex { #[wire(rest, with = List<u32>)] channels: Vec<Vec<String>> } = 0x0149,
    ChatRooms(ChatRooms) = 0x0295,
    Squelches { accounts: Table<String, u32>, characters: Table<ObjectId, Squelch>, global: Box<Squelch> } = 0x01F4,

    // Friends, fellowships and allegiances.
    FriendsUpdate { #[wire(len = u32)] friends: Vec<Friend>, change: FriendsChange } = 0x0021,
    /// ACE sends no body if the fellowship has just ended.
    FellowshipFullUpdate { #[wire(trailing)] fellowship: Option<Box<Fellowship>> } = 0x02BE,
    FellowshipUpdateFellow { id: ObjectId, fellow: Fellow, change: FellowChange } = 0x02C0,
    FellowshipQuit { id: ObjectId } = 0x00A3,
    FellowshipDismiss { id: ObjectId } = 0x00A4,
    FellowshipDisband = 0x02BF,
    FellowshipUpdateDone { #[wire(trailing)] error: Option<WeenieError> } = 0x01C9,
    FellowshipStatsDone { #[wire(trailing)] error: Option<WeenieError> } = 0x01CA,
    AllegianceUpdate { rank: u32, allegiance: Box<Allegiance> } = 0x0020,
    AllegianceUpdateDone { error: WeenieError } = 0x01C8,
    AllegianceUpdateAborted { error: WeenieError } = 0x0003,
    AllegianceInfo { id: ObjectId, allegiance: Box<Allegiance> } = 0x027C,
    AllegianceLogin { id: ObjectId, online: bool } = 0x027A,

    // Trade. Side 1 is the player's own and 2 the partner's.
    RegisterTrade { initiator: ObjectId, partner: ObjectId, stamp: f64 } = 0x01FD,
    OpenTrade { partner: ObjectId } = 0x01FE,
    CloseTrade { reason: u32 } = 0x01FF,
    AddToTrade { item: ObjectId, side: u32, slot: u32 } = 0x0200,
    RemoveFromTrade { item: ObjectId, side: u32 } = 0x0201,
    AcceptTrade { by: ObjectId } = 0x0202,
    DeclineTrade { by: ObjectId } = 0x0203,
    ResetTrade { by: ObjectId } = 0x0205,
    TradeFailure { item: ObjectId, error: WeenieError } = 0x0207,
    ClearTradeAcceptance = 0x0208,

    // Housing.
    HouseProfile { crystal: ObjectId, house: Box<HouseProfile> } = 0x021D,
    HouseData(Box<HouseData>) = 0x0225,
    HouseStatus { error: WeenieError } = 0x0226,
    HouseRentTime { rent_time: u32 } = 0x0227,
    HouseRentPayment { #[wire(len = u32)] rent: Vec<HousePayment> } = 0x0228,
    HouseRestrictions { restriction_sequence: u8, house: ObjectId, restrictions: Restrictions } = 0x0248,
    HouseAccess(Box<HouseAccess>) = 0x0257,
    HouseTransaction { error: WeenieError } = 0x0259,
    AvailableHouses { kind: HouseType, #[wire(len = u32)] cells: Vec<CellId>, total: i32 } = 0x0271,

    // Books and chess.
    BookData(Box<Book>) = 0x00B4,
    BookPageModified { book: ObjectId, page: i32, success: bool } = 0x00B5,
    BookPageAdded { book: ObjectId, page: i32, success: bool } = 0x00B6,
    BookPageDeleted { book: ObjectId, page: i32, success: bool } = 0x00B7,
    BookPageData { book: ObjectId, page: i32, data: Box<Page> } = 0x00B8,
    ChessJoined { board: ObjectId, team: i32 } = 0x0281,
    ChessStart { board: ObjectId, team: i32 } = 0x0282,
    ChessMoveResponse { board: ObjectId, result: i32 } = 0x0283,
    ChessOpponentTurn { board: ObjectId, team: i32, turn: ChessTurn } = 0x0284,
    ChessOpponentStalemate { board: ObjectId, team: i32, offered: bool } = 0x0285,
    ChessGameOver { board: ObjectId, winner: i32 } = 0x028C,
}
