//! What a player in the world asks of the server.

use crate::prelude::*;
use crate::text::Followed;
use arwic_wire::{Motion, Tagged};

/// The body of [`ClientMessage::Action`].
///
/// Text that another field follows is written so that ACE's UTF-8 reader cannot run past its end.
#[derive(Debug, Clone, PartialEq, Serialize, Wire, Tagged)]
#[serde(untagged)]
#[wire(tag = u32)]
#[repr(u32)]
#[rustfmt::skip]
pub enum GameAction {
    // Movement.
    LoginComplete = 0x00A1,
    MoveToState(MoveToState) = 0xF61C,
    AutonomousPosition {
        position: Position, sequences: MoveSequences, #[wire(with = ByteBool, align)] on_ground: bool,
    } = 0xF753,
    Jump(Jump) = 0xF61B,
    JumpNonAutonomous { extent: f32 } = 0xF7C9,
    DoMovementCommand { motion: Motion, speed: f32, hold_key: HoldKey } = 0xF61E,
    StopMovementCommand { motion: Motion, hold_key: HoldKey } = 0xF661,
    AutonomyLevel { level: u32 } = 0xF752,
    RecallLifestone = 0x0063,
    RecallHouse = 0x0262,
    RecallMansion = 0x0278,
    RecallMarketplace = 0x028D,
    RecallHometown = 0x02AB,
    RecallPkArena = 0x0027,
    RecallPkLiteArena = 0x0026,
    AdvocateTeleport { #[wire(with = Followed)] target: String, position: Position } = 0x00D6,

    // Objects and inventory.
    Use { object: ObjectId } = 0x0036,
    UseWithTarget { source: ObjectId, target: ObjectId } = 0x0035,
    NoLongerViewingContents { container: ObjectId } = 0x0195,
    Appraise { object: ObjectId } = 0x00C8,
    QueryHealth { object: ObjectId } = 0x01BF,
    QueryItemMana { item: ObjectId } = 0x0263,
    PutItemInContainer { item: ObjectId, container: ObjectId, placement: i32 } = 0x0019,
    GetAndWieldItem { item: ObjectId, location: EquipMask } = 0x001A,
    DropItem { item: ObjectId } = 0x001B,
    GiveObject { target: ObjectId, item: ObjectId, amount: i32 } = 0x00CD,
    StackableMerge { from: ObjectId, to: ObjectId, amount: i32 } = 0x0054,
    StackableSplitToContainer { stack: ObjectId, container: ObjectId, placement: i32, amount: i32 } = 0x0055,
    StackableSplitToWorld { stack: ObjectId, amount: i32 } = 0x0056,
    StackableSplitToWield { stack: ObjectId, location: EquipMask, amount: i32 } = 0x019B,
    /// `currency` is the weenie class of what the vendor takes, or 0 for coins.
    Buy { vendor: ObjectId, #[wire(len = u32)] items: Vec<ItemAmount>, #[wire(trailing)] currency: Option<u32> } = 0x005F,
    Sell { vendor: ObjectId, #[wire(len = u32)] items: Vec<ItemAmount> } = 0x0060,
    SetInscription { item: ObjectId, text: String } = 0x00BF,
    Salvage { tool: ObjectId, #[wire(len = u32)] items: Vec<ObjectId> } = 0x027D,

    // Combat and magic. Power and accuracy run from 0 to 1.
    ChangeCombatMode { mode: CombatMode } = 0x0053,
    MeleeAttack { target: ObjectId, height: AttackHeight, power: f32 } = 0x0008,
    MissileAttack { target: ObjectId, height: AttackHeight, accuracy: f32 } = 0x000A,
    CancelAttack = 0x01B7,
    CastUntargetedSpell { spell: u32 } = 0x0048,
    CastTargetedSpell { target: ObjectId, spell: u32 } = 0x004A,
    RemoveSpell { spell: u32 } = 0x01A8,
    AddSpellFavorite { spell: u32, index: u32, bar: u32 } = 0x01E3,
    RemoveSpellFavorite { spell: u32, bar: u32 } = 0x01E4,
    SpellbookFilter { filters: u32 } = 0x0286,
    SetDesiredComponentLevel { weenie_class: u32, amount: u32 } = 0x0224,

    // The character.
    RaiseVital { vital: Vital, experience: u32 } = 0x0044,
    RaiseAttribute { attribute: Attribute, experience: u32 } = 0x0045,
    RaiseSkill { skill: Skill, experience: u32 } = 0x0046,
    TrainSkill { skill: Skill, credits: i32 } = 0x0047,
    SetCharacterOption { option: CharacterOption, value: bool } = 0x0005,
    SetCharacterOptions(Box<PlayerOptions>) = 0x01A1,
    AddShortcut(Shortcut) = 0x019C,
    RemoveShortcut { index: u32 } = 0x019D,
    SetTitle { title: u32 } = 0x002C,
    QueryAge { target: ObjectId } = 0x01C2,
    QueryBirth { target: ObjectId } = 0x01C4,
    ConfirmationResponse { kind: ConfirmationType, context: u32, accepted: bool } = 0x0275,
    FinishBarber(Barber) = 0x0311,
    AbandonContract { contract: u32 } = 0x0316,
    Suicide = 0x0279,
    EnterPkLite = 0x028F,
    PingRequest = 0x01E9,
    ClearConsentList = 0x0216,
    DisplayConsentList = 0x0217,
    RemoveFromConsentList { name: String } = 0x0218,
    AddLootPermission { name: String } = 0x0219,
    RemoveLootPermission { name: String } = 0x021A,
    AbuseReport { #[wire(with = Followed)] name: String, status: u32, complaint: String } = 0x0140,
    PluginList { context: u32, plugins: String } = 0x02AF,
    PluginInfo {
        context: u32, success: bool, #[wire(with = Followed)] name: String, #[wire(with = Followed)] author: String,
        #[wire(with = Followed)] email: String, webpage: String,
    } = 0x02B2,

    // Text.
    Talk { text: String } = 0x0015,
    Tell { #[wire(with = Followed)] text: String, target: String } = 0x005D,
    /// A tell to an object.
    TalkDirect { #[wire(with = Followed)] text: String, target: ObjectId } = 0x0032,
    Emote { text: String } = 0x01DF,
    SoulEmote { text: String } = 0x01E1,
    ChannelBroadcast { channel: Channel, text: String } = 0x0147,
    AddChannel { channel: Channel } = 0x0145,
    RemoveChannel { channel: Channel } = 0x0146,
    ListChannel { channel: Channel } = 0x0148,
    IndexChannels = 0x0149,
    SetAfkMode { away: bool } = 0x000F,
    SetAfkMessage { text: String } = 0x0010,
    SquelchCharacter { add: bool, id: ObjectId, #[wire(with = Followed)] name: String, chat_type: ChatType } = 0x0058,
    SquelchAccount { add: bool, name: String } = 0x0059,
    SquelchGlobal { add: bool, chat_type: ChatType } = 0x005B,

    // Friends and fellowships.
    AddFriend { name: String } = 0x0018,
    RemoveFriend { id: ObjectId } = 0x0017,
    RemoveAllFriends = 0x0025,
    FellowshipCreate { #[wire(with = Followed)] name: String, share_experience: bool } = 0x00A2,
    FellowshipQuit { disband: bool } = 0x00A3,
    FellowshipDismiss { id: ObjectId } = 0x00A4,
    FellowshipRecruit { id: ObjectId } = 0x00A5,
    FellowshipUpdateRequest { panel_open: bool } = 0x00A6,
    FellowshipAssignLeader { id: ObjectId } = 0x0290,
    FellowshipSetOpen { open: bool } = 0x0291,

    // Allegiances.
    SwearAllegiance { target: ObjectId } = 0x001D,
    BreakAllegiance { target: ObjectId } = 0x001E,
    AllegianceUpdateRequest { panel_open: bool } = 0x001F,
    AllegianceInfoRequest { name: String } = 0x027B,
    QueryAllegianceName = 0x0030,
    ClearAllegianceName = 0x0031,
    SetAllegianceName { name: String } = 0x0033,
    SetAllegianceOfficer { #[wire(with = Followed)] name: String, level: u32 } = 0x003B,
    RemoveAllegianceOfficer { name: String } = 0x02A5,
    ListAllegianceOfficers = 0x02A6,
    ClearAllegianceOfficers = 0x02A7,
    SetAllegianceOfficerTitle { level: u32, title: String } = 0x003C,
    ListAllegianceOfficerTitles = 0x003D,
    ClearAllegianceOfficerTitles = 0x003E,
    AllegianceLockAction { command: u32 } = 0x003F,
    SetAllegianceApprovedVassal { name: String } = 0x0040,
    AllegianceChatGag { #[wire(with = Followed)] name: String, gagged: bool } = 0x0041,
    AllegianceChatBoot { #[wire(with = Followed)] name: String, reason: String } = 0x02A0,
    AllegianceHouseAction { command: u32 } = 0x0042,
    AllegianceBoot { #[wire(with = Followed)] name: String, whole_account: bool } = 0x0277,
    AddAllegianceBan { name: String } = 0x02A1,
    RemoveAllegianceBan { name: String } = 0x02A2,
    ListAllegianceBans = 0x02A3,
    SetMotd { text: String } = 0x0254,
    QueryMotd = 0x0255,
    ClearMotd = 0x0256,

    // Trade.
    OpenTrade { partner: ObjectId } = 0x01F6,
    CloseTrade = 0x01F7,
    AddToTrade { item: ObjectId, slot: u32 } = 0x01F8,
    AcceptTrade(Box<Trade>) = 0x01FA,
    DeclineTrade = 0x01FB,
    ResetTrade = 0x0204,

    // Housing.
    HouseQuery = 0x021E,
    BuyHouse { crystal: ObjectId, #[wire(len = u32)] payment: Vec<ObjectId> } = 0x021C,
    RentHouse { crystal: ObjectId, #[wire(len = u32)] payment: Vec<ObjectId> } = 0x0221,
    AbandonHouse = 0x021F,
    QueryHouseCrystal { crystal: ObjectId } = 0x0258,
    ListAvailableHouses { kind: HouseType } = 0x0270,
    AddGuest { name: String } = 0x0245,
    RemoveGuest { name: String } = 0x0246,
    RemoveAllGuests = 0x025E,
    RequestGuestList = 0x024D,
    BootGuest { name: String } = 0x024A,
    BootEveryone = 0x025F,
    SetOpenHouse { open: bool } = 0x0247,
    SetStoragePermission { #[wire(with = Followed)] name: String, allowed: bool } = 0x0249,
    AddAllStoragePermission = 0x025C,
    RemoveAllStoragePermission = 0x024C,
    SetHooksVisible { visible: bool } = 0x0266,
    SetAllegianceGuestPermission { allowed: bool } = 0x0267,
    SetAllegianceStoragePermission { allowed: bool } = 0x0268,

    // Books and chess.
    BookData { book: ObjectId } = 0x00AA,
    BookModifyPage { book: ObjectId, page: i32, text: String } = 0x00AB,
    BookAddPage { book: ObjectId } = 0x00AC,
    BookDeletePage { book: ObjectId, page: i32 } = 0x00AD,
    BookPageData { book: ObjectId, page: i32 } = 0x00AE,
    ChessJoin { board: ObjectId, team: i32 } = 0x0269,
    ChessQuit = 0x026A,
    ChessMove { from: [i32; 2], to: [i32; 2] } = 0x026B,
    ChessPass = 0x026D,
    ChessStalemate { offered: bool } = 0x026E,
}
