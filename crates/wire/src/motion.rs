//! Motion commands and stances.

use crate::ids::hex_id;
use std::fmt;

hex_id! {
    /// A stance, a lasting motion or a one-off action. The top byte holds its class, the low half its number.
    Motion(u32)
}

#[expect(missing_docs, reason = "each name says all there is")]
impl Motion {
    pub const READY: Self = Self(0x4100_0003);
    pub const WALK_FORWARD: Self = Self(0x4500_0005);
    pub const WALK_BACKWARDS: Self = Self(0x4500_0006);
    pub const RUN_FORWARD: Self = Self(0x4400_0007);
    pub const ON: Self = Self(0x4000_000B);
    pub const OFF: Self = Self(0x4000_000C);
    pub const TURN_RIGHT: Self = Self(0x6500_000D);
    pub const TURN_LEFT: Self = Self(0x6500_000E);
    pub const SIDE_STEP_RIGHT: Self = Self(0x6500_000F);
    pub const SIDE_STEP_LEFT: Self = Self(0x6500_0010);
    pub const DEAD: Self = Self(0x4000_0011);
    pub const FALLING: Self = Self(0x4000_0015);
    pub const PICKUP: Self = Self(0x4000_0018);
    pub const EAT: Self = Self(0x4000_001A);
    pub const DRINK: Self = Self(0x4000_001B);
    pub const AIM_LEVEL: Self = Self(0x4000_001E);
    pub const RELOAD: Self = Self(0x4000_0016);
    pub const MAGIC_BLAST: Self = Self(0x4000_002B);
    pub const MAGIC_SELF_HEAD: Self = Self(0x4000_002C);
    pub const CAST_SPELL: Self = Self(0x4000_00D3);
    pub const HAND_COMBAT: Self = Self(0x8000_003C);
    pub const NON_COMBAT: Self = Self(0x8000_003D);
    pub const SWORD_COMBAT: Self = Self(0x8000_003E);
    pub const BOW_COMBAT: Self = Self(0x8000_003F);
    pub const SWORD_SHIELD_COMBAT: Self = Self(0x8000_0040);
    pub const MAGIC: Self = Self(0x8000_0049);
    pub const CHEER: Self = Self(0x1300_004C);
    pub const SLASH_HIGH: Self = Self(0x1000_005B);
    pub const SLASH_MED: Self = Self(0x1000_005C);
    pub const SLASH_LOW: Self = Self(0x1000_005D);
    pub const ATTACK_HIGH_1: Self = Self(0x1000_0062);
    pub const ATTACK_MED_1: Self = Self(0x1000_0063);
    pub const ATTACK_LOW_1: Self = Self(0x1000_0064);
    pub const BOW_DEEP: Self = Self(0x1300_007D);
    pub const LAUGH: Self = Self(0x1300_0080);
    pub const WAVE: Self = Self(0x1300_0087);
    pub const CLAP_HANDS: Self = Self(0x1300_007E);
    pub const LOG_OUT: Self = Self(0x1000_011E);
    pub const DRUDGE_DANCE_STATE: Self = Self(0x4300_0144);
    pub const DRUDGE_DANCE: Self = Self(0x1300_0151);
    pub const LIFESTONE_RECALL: Self = Self(0x1000_0153);
}

impl Motion {
    /// The low half, which is all that a server's motion messages carry.
    pub const fn number(self) -> u16 {
        self.0 as u16
    }
}
