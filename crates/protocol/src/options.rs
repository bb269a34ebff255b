//! The settings that a server keeps for a client.

use crate::prelude::*;
use crate::text::Wide;
use arwic_wire::{List, Packed};

/// A character's settings. The default has what ACE gives a new one.
#[derive(Debug, Clone, PartialEq, Serialize, Wire)]
pub struct PlayerOptions {
    /// The first word of switches.
    #[wire(word(present: u32))]
    pub options: u32,
    #[wire(bit(present, 0x1), len = u32)]
    pub shortcuts: Vec<Shortcut>,
    #[wire(len = u32)]
    pub first_spell_bar: Vec<u32>,
    /// Older clients send four or six further bars in place of seven.
    #[wire(bit(present, 0x4), count = 4_u32, with = List<u32>)]
    pub four_spell_bars: Option<Vec<Vec<u32>>>,
    #[wire(bit(present, 0x10), count = 6_u32, with = List<u32>)]
    pub six_spell_bars: Option<Vec<Vec<u32>>>,
    /// Exactly seven.
    #[wire(bit(present, 0x400), count = 7_u32, with = List<u32>)]
    pub other_spell_bars: Option<Vec<Vec<u32>>>,
    #[wire(bit(present, 0x8))]
    pub desired_components: Option<Table<u32, u32>>,
    #[wire(bit(present, 0x20))]
    pub spellbook_filters: Option<u32>,
    /// The second word of switches.
    #[wire(bit(present, 0x40))]
    pub options2: Option<u32>,
    #[wire(bit(present, 0x80))]
    pub timestamp_format: Option<String>,
    #[wire(bit(present, 0x100))]
    pub qualities: Option<OptionQualities>,
    /// ACE stores these bytes unread and sends them back with no length, so they may be anything.
    #[wire(bit(present, 0x200), dispensable)]
    pub windows: Option<WindowSettings>,
}

impl Default for PlayerOptions {
    fn default() -> Self {
        Self {
            options: 0x50C4_A54A,
            shortcuts: Vec::new(),
            first_spell_bar: Vec::new(),
            four_spell_bars: None,
            six_spell_bars: None,
            other_spell_bars: Some(vec![Vec::new(); 7]),
            desired_components: None,
            spellbook_filters: Some(0x3FFF),
            options2: Some(0x0094_8700),
            timestamp_format: None,
            qualities: None,
            windows: None,
        }
    }
}

/// Each [`CharacterOption`]'s bit in the two words of switches, the first word being the low half.
const SWITCH_BITS: [u8; 53] = [
    1, 2, 3, 17, 16, 32, 6, 7, 8, 9, 10, 11, 12, 13, 15, 18, 19, 20, 29, 21, 22, 23, 25, 26, 27, 28, 31, 30,
    33, 37, 34, 35, 36, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57,
];

impl PlayerOptions {
    /// Whether a switch is on. An unknown one is off.
    pub fn get(&self, option: CharacterOption) -> bool {
        SWITCH_BITS.get(option.0 as usize).is_some_and(|bit| self.switches() >> bit & 1 == 1)
    }

    /// Turns a switch on or off. An unknown one changes nothing.
    pub fn set(&mut self, option: CharacterOption, on: bool) {
        if let Some(bit) = SWITCH_BITS.get(option.0 as usize) {
            let switches = self.switches() & !(1 << bit) | u64::from(on) << bit;
            self.options = switches as u32;
            self.options2 = Some((switches >> 32) as u32);
        }
    }

    fn switches(&self) -> u64 {
        u64::from(self.options) | u64::from(self.options2.unwrap_or(0)) << 32
    }
}

/// A slot of the shortcut bar.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct Shortcut {
    pub index: u32,
    pub object: ObjectId,
    pub spell: LayeredSpell,
}

/// Further settings of the retail client, by number.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct OptionQualities {
    #[wire(word(present: u32), bit(present, 0x1))]
    pub ints: Option<Table<u32, i32>>,
    #[wire(bit(present, 0x2))]
    pub bools: Option<Table<u32, bool>>,
    #[wire(bit(present, 0x4))]
    pub floats: Option<Table<u32, f64>>,
    #[wire(bit(present, 0x8))]
    pub strings: Option<Table<u32, String>>,
}

/// Where the retail client keeps its windows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct WindowSettings {
    pub version: u32,
    pub bucket_index: u8,
    /// Each after its property's id.
    #[wire(len = Packed, align)]
    pub settings: Vec<(u32, WindowSetting)>,
}

/// A setting of all windows.
#[derive(Debug, Clone, PartialEq, Serialize, Wire)]
#[serde(rename_all = "snake_case")]
#[wire(tag = u32)]
#[repr(u32)]
pub enum WindowSetting {
    InactiveOpacity(f32) = 0x1000_0080,
    ActiveOpacity(f32) = 0x1000_0081,
    Windows(#[wire(len = u32)] Vec<Window>) = 0x1000_008C,
}

/// One window's settings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Wire)]
pub struct Window {
    /// Always 0x1000008B.
    pub property: u32,
    pub bucket_index: u8,
    /// Each after its property's id.
    #[wire(len = Packed)]
    pub settings: Vec<(u32, WindowProperty)>,
}

/// A setting of one window.
#[derive(Debug, Clone, PartialEq, Serialize, Wire)]
#[serde(rename_all = "snake_case")]
#[wire(tag = u32)]
#[repr(u32)]
pub enum WindowProperty {
    /// A bit for each [`ChatType`] shown.
    ChatFilter(u64) = 0x1000_007F,
    X(i32) = 0x1000_0086,
    Y(i32) = 0x1000_0087,
    Width(i32) = 0x1000_0088,
    Height(i32) = 0x1000_0089,
    Visible(#[wire(with = ByteBool)] bool) = 0x1000_008A,
    Title {
        title: WindowTitle,
        flags: u32,
        variables: u16,
    } = 0x1000_008D,
}

/// Where a window's title comes from.
#[derive(Debug, Clone, PartialEq, Serialize, Wire)]
#[serde(rename_all = "snake_case")]
#[wire(tag = u8)]
#[repr(u8)]
pub enum WindowTitle {
    Stored { string: u32, table: DataId } = 0,
    Typed(#[wire(with = Wide)] String) = 1,
}
