//! Friends, fellowships and allegiances.

use crate::prelude::*;
use arwic_wire::Count;

/// An entry of the friends list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct Friend {
    pub id: ObjectId,
    pub online: bool,
    pub appears_offline: bool,
    pub name: String,
    #[wire(len = u32)]
    pub friends: Vec<ObjectId>,
    #[wire(len = u32)]
    pub friend_of: Vec<ObjectId>,
}

/// A fellowship and its members.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct Fellowship {
    pub members: Table<ObjectId, Fellow>,
    pub name: String,
    pub leader: ObjectId,
    pub share_experience: bool,
    pub even_share: bool,
    pub open: bool,
    pub locked: bool,
    /// Who left a locked fellowship, and when.
    pub departed: Table<ObjectId, i32>,
    pub locks: Table<String, FellowshipLock>,
}

/// A member of a fellowship.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct Fellow {
    pub experience_cached: u32,
    pub luminance_cached: u32,
    pub level: u32,
    pub max_health: u32,
    pub max_stamina: u32,
    pub max_mana: u32,
    pub health: u32,
    pub stamina: u32,
    pub mana: u32,
    /// Not 0 if loot is shared.
    pub share_loot: u32,
    pub name: String,
}

/// A quest's lock on a fellowship.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct FellowshipLock {
    pub reserved: [u32; 3],
    pub timestamp: u32,
    pub sequence: u32,
}

/// The part of an allegiance round one member: monarch, patron, the member and vassals.
#[derive(Debug, Clone, PartialEq, Serialize, Wire)]
pub struct Allegiance {
    pub total_members: u32,
    pub total_vassals: u32,
    /// Always 11.
    #[wire(word(records: u16 = u16::from_len(members.len() + usize::from(monarch.is_some()))))]
    pub version: u16,
    pub officers: Table<ObjectId, u32>,
    #[wire(len = u32)]
    pub officer_titles: Vec<String>,
    pub monarch_broadcast_time: u32,
    pub monarch_broadcasts_today: u32,
    pub speaker_broadcast_time: u32,
    pub speaker_broadcasts_today: u32,
    pub motd: String,
    pub motd_set_by: String,
    pub chat_room: u32,
    pub bind_point: Position,
    pub name: String,
    pub name_set_time: u32,
    pub locked: bool,
    pub approved_vassal: ObjectId,
    /// None for a player with no allegiance.
    #[wire(when = *records > 0)]
    pub monarch: Option<AllegianceMember>,
    #[wire(count = records.saturating_sub(1))]
    pub members: Vec<AllegianceRecord>,
}

impl Default for Allegiance {
    fn default() -> Self {
        Self {
            total_members: 0,
            total_vassals: 0,
            version: 11,
            officers: Table::default(),
            officer_titles: Vec::new(),
            monarch_broadcast_time: 0,
            monarch_broadcasts_today: 0,
            speaker_broadcast_time: 0,
            speaker_broadcasts_today: 0,
            motd: String::new(),
            motd_set_by: String::new(),
            chat_room: 0,
            bind_point: Position::default(),
            name: String::new(),
            name_set_time: 0,
            locked: false,
            approved_vassal: ObjectId(0),
            monarch: None,
            members: Vec::new(),
        }
    }
}

/// A member below the monarch.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct AllegianceRecord {
    pub patron: ObjectId,
    pub member: AllegianceMember,
}

/// A member of an allegiance.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct AllegianceMember {
    pub id: ObjectId,
    pub experience_cached: u32,
    pub experience_tithed: u32,
    #[wire(word(flags: u32), bit(flags, 0x1))]
    pub online: bool,
    #[wire(bit(flags, 0x2))]
    pub updated: bool,
    #[wire(bit(flags, 0x10))]
    pub passes_up_experience: bool,
    pub gender: u8,
    pub heritage: u8,
    pub rank: u16,
    #[wire(bit(flags, 0x8))]
    pub level: Option<u32>,
    pub loyalty: u16,
    pub leadership: u16,
    /// ACE always sends this.
    #[wire(bit(flags, 0x4))]
    pub age: Option<AllegianceAge>,
    /// Sent only in place of `age`.
    #[wire(when = flags & 0x4 == 0)]
    pub time_online: f64,
    pub name: String,
}

/// How long a member has been sworn, in seconds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct AllegianceAge {
    pub online: u32,
    pub sworn: u32,
}
