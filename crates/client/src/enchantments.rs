//! The spells in effect on the player, and what they do to its figures.

use arwic_protocol::{Enchantment, EnchantmentFlags as Flags, GameEvent, LayeredSpell};

/// Far more than a character can bear.
const MOST: usize = 2048;

#[derive(Debug, Default)]
pub(crate) struct Enchantments(Vec<Enchantment>);

impl From<&arwic_protocol::Enchantments> for Enchantments {
    fn from(all: &arwic_protocol::Enchantments) -> Self {
        Self(all.multiplicative.iter().chain(&all.additive).chain(&all.vitae).take(MOST).cloned().collect())
    }
}

impl Enchantments {
    /// Returns whether the event was about enchantments.
    pub(crate) fn update(&mut self, event: &GameEvent) -> bool {
        let lasts = |it: &Enchantment| it.duration < 0.0 || it.flags.contains(Flags::VITAE);
        match event {
            GameEvent::UpdateEnchantment(one) => self.add(one),
            GameEvent::UpdateEnchantments { enchantments } => {
                enchantments.iter().for_each(|one| self.add(one))
            }
            GameEvent::RemoveEnchantment(one) | GameEvent::DispelEnchantment(one) => self.remove(*one),
            GameEvent::RemoveEnchantments { spells } | GameEvent::DispelEnchantments { spells } => {
                spells.iter().for_each(|one| self.remove(*one));
            }
            GameEvent::PurgeEnchantments => self.0.retain(lasts),
            GameEvent::PurgeBadEnchantments => {
                self.0.retain(|it| lasts(it) || it.flags.contains(Flags::BENEFICIAL))
            }
            _ => return false,
        }
        true
    }

    fn add(&mut self, enchantment: &Enchantment) {
        self.remove(LayeredSpell { spell: enchantment.spell, layer: enchantment.layer });
        if self.0.len() < MOST {
            self.0.push(*enchantment);
        }
    }

    fn remove(&mut self, gone: LayeredSpell) {
        self.0.retain(|it| {
            it.spell != gone.spell || it.layer != gone.layer && !it.flags.contains(Flags::VITAE)
        });
    }

    /// The value after multipliers, the penalty for dying and additions. Of one category only the strongest counts.
    pub(crate) fn apply(&self, kind: Flags, key: u32, base: u32) -> u32 {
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
