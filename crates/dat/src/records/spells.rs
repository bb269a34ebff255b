//! Spells and the sets that equipment grants.

use arwic_wire::{Codec, Count, DataId, List, Reader, Result, Wire, Writer, decode_text, encode_text};
use serde::Serialize;

use crate::table::{Packable, Table};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct SpellTable {
    #[wire(with = Packable)]
    pub spells: Table<u32, Spell>,
    /// By equipment set and then by level, the spells granted.
    #[wire(with = Packable<Packable<List<u32>>>)]
    pub sets: Table<u32, Table<u32, Vec<u32>>>,
}

impl SpellTable {
    pub const ID: DataId = DataId(0x0E00_000E);
}

/// What spells are cast with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
#[non_exhaustive]
pub struct SpellComponentTable {
    #[wire(with = Packable)]
    pub components: Table<u32, SpellComponent>,
}

impl SpellComponentTable {
    pub const ID: DataId = DataId(0x0E00_000F);
    /// The [`IdMap`](crate::IdMap) that gives each component's weenie class.
    pub const CLASSES: DataId = DataId(0x2700_0002);
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
#[non_exhaustive]
pub struct SpellComponent {
    #[wire(with = Obscured, align)]
    pub name: String,
    pub category: u32,
    pub icon: DataId,
    pub component_type: u32,
    pub gesture: u32,
    pub gesture_time: f32,
    /// Its part of a spell's words.
    #[wire(with = Obscured, align)]
    pub words: String,
    /// What multiplies the chance that it burns.
    pub loss_modifier: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Spell {
    #[wire(with = Obscured, align)]
    pub name: String,
    #[wire(with = Obscured, align)]
    pub description: String,
    /// 1 war, 2 life, 3 item, 4 creature, 5 void.
    pub school: u32,
    pub icon: DataId,
    pub category: u32,
    /// See [`Self::BENEFICIAL`] and [`Self::SELF_TARGETED`].
    pub flags: u32,
    pub mana: u32,
    /// In metres.
    pub range: f32,
    pub range_per_skill: f32,
    /// Its difficulty.
    pub power: u32,
    pub economy_modifier: f32,
    pub formula_version: u32,
    pub component_loss: f32,
    /// 1 enchantment, 2 projectile, 3 boost, 4 transfer, 5 to 8 portals, 9 dispel.
    pub spell_type: u32,
    pub meta_spell: u32,
    /// In seconds: of an enchantment, or of a summoned portal.
    #[wire(when = matches!(*spell_type, 1 | 7 | 12))]
    pub duration: f64,
    #[wire(when = matches!(*spell_type, 1 | 12))]
    pub degrade_modifier: f32,
    #[wire(when = matches!(*spell_type, 1 | 12))]
    pub degrade_limit: f32,
    /// Component ids, each offset by a hash of the name and description; 0 is none.
    pub obscured_components: [u32; 8],
    pub caster_effect: u32,
    pub target_effect: u32,
    pub fizzle_effect: u32,
    pub recovery_interval: f64,
    pub recovery_amount: f32,
    pub display_order: u32,
    /// The item types that it can be cast on; 0 if it takes no target.
    pub target_type: u32,
    pub mana_per_target: u32,
}

impl Spell {
    pub const BENEFICIAL: u32 = 4;
    pub const SELF_TARGETED: u32 = 8;

    /// Whether the caster must choose what to cast it on.
    pub fn needs_target(&self) -> bool {
        self.flags & Self::SELF_TARGETED == 0 && self.target_type != 0
    }
}

/// A 16-bit length, then bytes whose halves are swapped.
struct Obscured;

fn swap_halves(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().map(|byte| byte.rotate_left(4)).collect()
}

impl Codec<String> for Obscured {
    fn read(reader: &mut Reader<'_>) -> Result<String> {
        let length = reader.read::<u16>()?.to_len();
        Ok(decode_text(&swap_halves(reader.take(length)?)))
    }
    fn write(text: &String, writer: &mut Writer) {
        writer.write_with::<List<u16>, _>(&swap_halves(&encode_text(text)));
    }
}
