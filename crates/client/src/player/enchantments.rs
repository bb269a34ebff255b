//! The spells in effect on the player, and what they do to its figures.

use arwic_protocol::{Enchantment, EnchantmentFlags as Flags, LayeredSpell};

/// Far more than a character can bear.
const MAX_ENCHANTMENTS: usize = 2048;

#[derive(Debug, Default)]
pub(super) struct Enchantments(Vec<Enchantment>);

impl From<&arwic_protocol::Enchantments> for Enchantments {
    fn from(all: &arwic_protocol::Enchantments) -> Self {
        Self(
            all.multiplicative
                .iter()
                .chain(&all.additive)
                .chain(&all.vitae)
                .take(MAX_ENCHANTMENTS)
                .cloned()
                .collect(),
        )
    }
}

impl Enchantments {
    /// Removes the spells that death removes. Vitae and the spells of worn items stay.
    pub(super) fn purge(&mut self, keep_beneficial: bool) {
        self.0.retain(|it| {
            it.duration < 0.0
                || it.flags.contains(Flags::VITAE)
                || keep_beneficial && it.flags.contains(Flags::BENEFICIAL)
        });
    }

    pub(super) fn add(&mut self, enchantment: &Enchantment) {
        self.remove(LayeredSpell { spell: enchantment.spell, layer: enchantment.layer });
        if self.0.len() < MAX_ENCHANTMENTS {
            self.0.push(*enchantment);
        }
    }

    pub(super) fn remove(&mut self, gone: LayeredSpell) {
        self.0.retain(|it| {
            it.spell != gone.spell || it.layer != gone.layer && !it.flags.contains(Flags::VITAE)
        });
    }

    /// The value after multipliers, vitae and additions. Of one category only the strongest counts.
    pub(super) fn apply(&self, kind: Flags, key: u32, base: u32) -> u32 {
        let touches = |it: &&Enchantment| {
            let all = it.key == 0 && it.flags.contains(Flags::MULTIPLE_STAT);
            it.flags.contains(kind) && !it.flags.contains(Flags::VITAE) && (it.key == key || all)
        };
        let mut strongest: Vec<_> = self.0.iter().rev().filter(touches).collect();
        strongest.sort_by_key(|it| (it.category, std::cmp::Reverse(it.power)));
        strongest.dedup_by_key(|it| it.category);
        let values = |how| strongest.iter().filter(move |it| it.flags.contains(how)).map(|it| it.value);
        let vitae = self.0.iter().find(|it| it.flags.contains(Flags::VITAE) && kind != Flags::ATTRIBUTE);
        let factor = values(Flags::MULTIPLICATIVE).product::<f32>() * vitae.map_or(1.0, |it| it.value);
        (base as f32 * factor + values(Flags::ADDITIVE).sum::<f32>()).round() as u32
    }
}
