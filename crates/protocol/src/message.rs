//! Whole messages: an opcode and what follows it.

use crate::prelude::*;
use arwic_wire::{Frame, ObjDesc, Tagged, TextForm, WorldOffer, WorldPiece, WorldRequest};

/// The queues that fragments name. Messages keep their order within one.
pub mod queue {
    pub const CONTROL: u16 = 2;
    pub const ACTION: u16 = 3;
    pub const LOGIN: u16 = 4;
    pub const DATABASE: u16 = 5;
    pub const SECURE_ACTION: u16 = 7;
    pub const INTERFACE: u16 = 9;
    pub const WORLD: u16 = 10;
}

/// What a server sends. A `Private…` update is about the player; a `Public…` one names its object.
#[derive(Debug, Clone, PartialEq, Serialize, Wire, Tagged)]
#[serde(untagged)]
#[wire(tag = u32)]
#[repr(u32)]
#[rustfmt::skip]
pub enum ServerMessage {
    Event { player: ObjectId, sequence: u32, #[serde(flatten)] event: GameEvent } = 0xF7B0,
    /// Arwic's own world extension, which other clients ignore.
    WorldOffer(WorldOffer) = 0xA701,
    WorldPiece(WorldPiece) = 0xA703,

    // Before and after the world.
    ServerName { connections: i32, max_connections: i32, name: String } = 0xF7E1,
    CharacterList(CharacterList) = 0xF658,
    CharacterError { error: CharacterError } = 0xF659,
    /// Answers a restore too.
    CharacterCreateResponse {
        result: CreateResult,
        #[wire(when = *result == CreateResult::OK)] character: Option<CharacterEntry>,
    } = 0xF643,
    CharacterDelete = 0xF655,
    EnterWorldServerReady = 0xF7DF,
    CharacterLogOff = 0xF653,
    AccountBanned { seconds_left: u32, #[wire(trailing)] reason: Option<String> } = 0xF7C1,
    AccountBoot { #[wire(trailing)] reason: Option<String> } = 0xF7DC,

    // The check and the patching of the client's DAT files.
    DddInterrogation { region: u32, name_rule: u32, product: u32, #[wire(len = u32)] languages: Vec<u32> } = 0xF7E5,
    DddBegin { total_bytes: u32, #[wire(len = u32)] revisions: Vec<DatRevision> } = 0xF7E7,
    DddData(DatRecord) = 0xF7E2,
    DddError { record_type: u32, id: DataId, error: u32 } = 0xF7E4,
    DddEnd = 0xF7EA,

    // Objects.
    PlayerCreate { id: ObjectId } = 0xF746,
    CreateObject(Box<CreateObject>) = 0xF745,
    UpdateObject(Box<CreateObject>) = 0xF7DB,
    DeleteObject { id: ObjectId, #[wire(align)] instance_sequence: u16 } = 0xF747,
    InventoryRemoveObject { id: ObjectId } = 0x0024,
    ObjDescEvent { id: ObjectId, looks: ObjDesc, instance_sequence: u16, looks_sequence: u16 } = 0xF625,
    /// `child` is now held by `parent`.
    ParentEvent {
        parent: ObjectId, child: ObjectId, location: ParentLocation, placement: Placement,
        parent_instance_sequence: u16, child_position_sequence: u16,
    } = 0xF749,
    /// The object has left the ground or a hand.
    PickupEvent { id: ObjectId, instance_sequence: u16, position_sequence: u16 } = 0xF74A,
    SetState { id: ObjectId, state: PhysicsState, instance_sequence: u16, state_sequence: u16 } = 0xF74B,
    SetStackSize { sequence: u8, id: ObjectId, stack_size: u32, value: u32 } = 0x0197,

    // Movement and effects.
    UpdatePosition { id: ObjectId, #[serde(flatten)] update: PositionUpdate } = 0xF748,
    UpdateMotion { id: ObjectId, instance_sequence: u16, #[serde(flatten)] update: MotionUpdate } = 0xF74C,
    PositionAndMovement { id: ObjectId, position: Box<PositionUpdate>, motion: Box<MotionUpdate> } = 0xF619,
    VectorUpdate { id: ObjectId, velocity: Vec3, omega: Vec3, instance_sequence: u16, vector_sequence: u16 } = 0xF74E,
    AutonomousPosition { id: ObjectId, frame: Frame, sequences: MoveSequences, on_ground: bool } = 0xF753,
    PlayerTeleport { #[wire(align)] teleport_sequence: u16 } = 0xF751,
    Sound { id: ObjectId, sound: Sound, volume: f32 } = 0xF750,
    PlayEffect { id: ObjectId, effect: Effect, speed: f32 } = 0xF755,
    PlayScript { id: ObjectId, script: DataId } = 0xF754,
    /// Fog or a sound for the whole world.
    AdminEnvirons { change: u32 } = 0xEA60,

    // Text.
    SystemChat { text: String, chat_type: ChatType } = 0xF7E0,
    HearSpeech { text: String, sender: String, sender_id: ObjectId, chat_type: ChatType } = 0x02BB,
    HearRangedSpeech { text: String, sender: String, sender_id: ObjectId, range: f32, chat_type: ChatType } = 0x02BC,
    EmoteText { sender_id: ObjectId, sender: String, text: String } = 0x01E0,
    SoulEmote { sender_id: ObjectId, sender: String, text: String } = 0x01E2,
    PlayerKilled { text: String, victim: ObjectId, killer: ObjectId } = 0x019E,
    TurbineChat(Box<TurbineChat>) = 0xF7DE,

    // Properties.
    PrivateUpdateInt { sequence: u8, key: PropertyInt, value: i32 } = 0x02CD,
    PublicUpdateInt { sequence: u8, id: ObjectId, key: PropertyInt, value: i32 } = 0x02CE,
    PrivateUpdateInt64 { sequence: u8, key: PropertyInt64, value: i64 } = 0x02CF,
    PublicUpdateInt64 { sequence: u8, id: ObjectId, key: PropertyInt64, value: i64 } = 0x02D0,
    PrivateUpdateBool { sequence: u8, key: PropertyBool, value: bool } = 0x02D1,
    PublicUpdateBool { sequence: u8, id: ObjectId, key: PropertyBool, value: bool } = 0x02D2,
    PrivateUpdateFloat { sequence: u8, key: PropertyFloat, value: f64 } = 0x02D3,
    PublicUpdateFloat { sequence: u8, id: ObjectId, key: PropertyFloat, value: f64 } = 0x02D4,
    PrivateUpdateString { sequence: u8, #[wire(align)] key: PropertyString, value: String } = 0x02D5,
    PublicUpdateString { sequence: u8, key: PropertyString, #[wire(align)] id: ObjectId, value: String } = 0x02D6,
    PrivateUpdateDataId { sequence: u8, key: PropertyDataId, value: DataId } = 0x02D7,
    PublicUpdateDataId { sequence: u8, id: ObjectId, key: PropertyDataId, value: DataId } = 0x02D8,
    PrivateUpdateInstanceId { sequence: u8, key: PropertyInstanceId, value: ObjectId } = 0x02D9,
    PublicUpdateInstanceId { sequence: u8, id: ObjectId, key: PropertyInstanceId, value: ObjectId } = 0x02DA,
    PrivateUpdatePosition { sequence: u8, key: PositionType, value: Position } = 0x02DB,
    PublicUpdatePosition { sequence: u8, id: ObjectId, key: PositionType, value: Position } = 0x02DC,
    PrivateUpdateSkill { sequence: u8, key: Skill, value: SkillValue } = 0x02DD,
    PublicUpdateSkill { sequence: u8, id: ObjectId, key: Skill, value: SkillValue } = 0x02DE,
    PrivateUpdateSkillLevel { sequence: u8, key: Skill, value: u32 } = 0x02DF,
    PublicUpdateSkillLevel { sequence: u8, id: ObjectId, key: Skill, value: u32 } = 0x02E0,
    PrivateUpdateSkillTraining { sequence: u8, key: Skill, value: Training } = 0x02E1,
    PublicUpdateSkillTraining { sequence: u8, id: ObjectId, key: Skill, value: Training } = 0x02E2,
    PrivateUpdateAttributeLevel { sequence: u8, key: Attribute, value: u32 } = 0x02E5,
    PublicUpdateAttributeLevel { sequence: u8, id: ObjectId, key: Attribute, value: u32 } = 0x02E6,
    PrivateUpdateAttribute { sequence: u8, key: Attribute, value: AttributeValue } = 0x02E3,
    PublicUpdateAttribute { sequence: u8, id: ObjectId, key: Attribute, value: AttributeValue } = 0x02E4,
    /// The key is one of the `MAX_…` vitals.
    PrivateUpdateVital { sequence: u8, key: Vital, value: VitalValue } = 0x02E7,
    PublicUpdateVital { sequence: u8, id: ObjectId, key: Vital, value: VitalValue } = 0x02E8,
    /// The current level alone. The key is `HEALTH`, `STAMINA` or `MANA`.
    PrivateUpdateVitalLevel { sequence: u8, key: Vital, value: u32 } = 0x02E9,
    PublicUpdateVitalLevel { sequence: u8, id: ObjectId, key: Vital, value: u32 } = 0x02EA,
}

/// What a client sends. Its strings are read in the retail client's form and in ACE's. [`Wire::to_bytes`] writes the
/// first, in which ACE loses accents, and [`Wire::to_bytes_with`] either.
#[derive(Debug, Clone, PartialEq, Serialize, Wire, Tagged)]
#[serde(untagged)]
#[wire(tag = u32, text = TextForm::Utf8)]
#[repr(u32)]
#[rustfmt::skip]
pub enum ClientMessage {
    Action { sequence: u32, #[serde(flatten)] action: GameAction } = 0xF7B1,
    /// Arwic's own world extension, only for a server that has announced it.
    WorldRequest(WorldRequest) = 0xA702,

    CharacterCreate { account: String, #[serde(flatten)] character: Box<NewCharacter> } = 0xF656,
    /// `slot` is the character's place in the list, from 0.
    CharacterDelete { account: String, slot: u32 } = 0xF655,
    /// The retail client adds a new name and account, both empty.
    CharacterRestore { id: ObjectId, #[wire(trailing)] rename: Option<(String, String)> } = 0xF7D9,
    EnterWorldRequest = 0xF7C8,
    EnterWorld { id: ObjectId, account: String } = 0xF657,
    CharacterLogOff { #[wire(trailing)] id: Option<ObjectId> } = 0xF653,

    DddInterrogationResponse {
        language: u32,
        #[wire(len = u32)] files: Vec<DatIterations>,
        #[wire(trailing, len = u32)] files_without_keys: Option<Vec<DatIterations>>,
        #[wire(trailing)] flags: Option<u32>,
    } = 0xF7E6,
    DddRequestData { record_type: u32, id: DataId } = 0xF7E3,
    DddEnd = 0xF7EA,

    /// Asks for an object's description again.
    ForceObjectDescSend { id: ObjectId } = 0xF6EA,
    GetServerVersion = 0xF7CC,
    FriendsCommand { command: u32, name: String } = 0xF7CD,
    TurbineChat(Box<TurbineChat>) = 0xF7DE,
}

impl ServerMessage {
    /// The opcode, with the event's type if it is one.
    pub fn opcode(&self) -> Opcode {
        match self {
            Self::Event { event, .. } => Opcode::event(event.tag()),
            _ => Opcode::plain(self.tag()),
        }
    }

    /// The [`queue`] on which ACE sends it.
    pub fn queue(&self) -> u16 {
        match self.tag() {
            0xF619 | 0xF625 | 0xF745..=0xF751 | 0xF754 | 0xF755 | 0xF7DB => queue::WORLD,
            0xF753 => queue::SECURE_ACTION,
            0xF7DE => queue::LOGIN,
            0xF7E2..=0xF7EA => queue::DATABASE,
            _ => queue::INTERFACE,
        }
    }
}

impl ClientMessage {
    /// The opcode, with the action's type if it is one.
    pub fn opcode(&self) -> Opcode {
        match self {
            Self::Action { action, .. } => Opcode::action(action.tag()),
            _ => Opcode::plain(self.tag()),
        }
    }

    /// The [`queue`] on which the retail client sends it.
    pub fn queue(&self) -> u16 {
        match self.tag() {
            0xF7B1 | 0xA702 => queue::ACTION,
            0xF6EA | 0xF7CC | 0xF7CD | 0xF7D9 => queue::CONTROL,
            0xF7E2..=0xF7EA => queue::DATABASE,
            _ => queue::LOGIN,
        }
    }
}
