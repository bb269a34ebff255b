//! The spells in effect on the player, and which of them count towards a figure.

use crate::tables::Tables;
use arwic_protocol::{Enchantment, EnchantmentFlags as Flags, LayeredSpell};
use std::cmp::Ordering;
use std::time::Duration;

/// Far more than a character can bear.
const MAX_ENCHANTMENTS: usize = 2048;
/// The spell that stands for the vitae penalty.
pub(crate) const VITAE: u16 = 666;
/// Set in the spell of a cooldown, whose other bits are the cooldown id of its items.
pub(crate) const COOLDOWN_BIT: u16 = 0x8000;
/// Spells of equipment sets rank by their number from this one on.
const FIRST_SET_SPELL: u16 = 4730;
/// ACE ages enchantments in steps of 5 s, at moments that it does not tell. Two that were cast less than half a
/// step apart most likely have the same age there.
const SAME_AGE: f64 = 2.5;

#[derive(Debug)]
struct Entry {
    enchantment: Enchantment,
    /// When it was cast, in seconds on the session's clock.
    cast_at: f64,
}

impl Entry {
    fn new(enchantment: &Enchantment, now: Duration) -> Self {
        Self { enchantment: *enchantment, cast_at: now.as_secs_f64() + enchantment.start }
    }

    /// Vitae has one layer, which ACE calls 0 in some messages and 1 in others.
    fn is(&self, other: LayeredSpell) -> bool {
        let Enchantment { spell, layer, .. } = self.enchantment;
        spell == other.spell && (layer == other.layer || spell == VITAE)
    }

    /// The spell's number, if an equipment set grants it.
    fn set_spell(&self, tables: &Tables) -> Option<u16> {
        let Enchantment { spell, spell_set, .. } = self.enchantment;
        let is_from_set = || spell_set.is_some_and(|set| set != 0) || tables.is_set_spell(spell.into());
        (spell >= FIRST_SET_SPELL && is_from_set()).then_some(spell)
    }

    /// Whether it counts in place of an earlier entry of its category: by power, then as the later spell of a set,
    /// then as the younger.
    fn surpasses(&self, earlier: &Self, tables: &Tables) -> bool {
        let by_power = self.enchantment.power.cmp(&earlier.enchantment.power);
        match by_power.then_with(|| self.set_spell(tables).cmp(&earlier.set_spell(tables))) {
            Ordering::Equal => self.cast_at - earlier.cast_at > SAME_AGE,
            order => order.is_gt(),
        }
    }
}

/// An enchantment as it stands at some moment.
#[derive(Debug, Clone, Copy)]
pub(crate) struct InEffect {
    pub(crate) enchantment: Enchantment,
    /// The time left, or none if it lasts.
    pub(crate) seconds: Option<f64>,
    pub(crate) surpassed: bool,
}

/// In the order in which the server keeps them, which settles a tie.
#[derive(Debug, Default)]
pub(crate) struct Enchantments(Vec<Entry>);

impl Enchantments {
    pub(super) fn described(all: &arwic_protocol::Enchantments, now: Duration) -> Self {
        let each = all.multiplicative.iter().chain(&all.additive).chain(&all.vitae).chain(&all.cooldowns);
        Self(each.take(MAX_ENCHANTMENTS).map(|enchantment| Entry::new(enchantment, now)).collect())
    }

    /// Removes the spells that death removes. Vitae, cooldowns and the spells of worn items stay, and a spell that
    /// stays in one layer stays in all.
    pub(super) fn purge(&mut self, keep_beneficial: bool) {
        let stays = |it: &&Enchantment| {
            it.duration < 0.0
                || it.spell == VITAE
                || it.spell & COOLDOWN_BIT != 0
                || keep_beneficial && it.flags.contains(Flags::BENEFICIAL)
        };
        let spared: Vec<u16> = self.iter().filter(stays).map(|it| it.spell).collect();
        self.0.retain(|entry| spared.contains(&entry.enchantment.spell));
    }

    pub(super) fn add(&mut self, enchantment: &Enchantment, now: Duration) {
        let id = LayeredSpell { spell: enchantment.spell, layer: enchantment.layer };
        let entry = Entry::new(enchantment, now);
        if let Some(refreshed) = self.0.iter_mut().find(|entry| entry.is(id)) {
            *refreshed = entry;
        } else if self.0.len() < MAX_ENCHANTMENTS {
            self.0.push(entry);
        }
    }

    pub(super) fn remove(&mut self, gone: LayeredSpell) {
        self.0.retain(|entry| !entry.is(gone));
    }

    pub(crate) fn in_effect(&self, tables: &Tables, now: Duration) -> impl Iterator<Item = InEffect> {
        let top = self.top_entries(tables, |_| true);
        self.0.iter().map(move |entry| {
            let enchantment = entry.enchantment;
            let left = (entry.cast_at + enchantment.duration - now.as_secs_f64()).max(0.0);
            // All cooldowns share one category, and none stands in for another.
            let counts =
                enchantment.spell & COOLDOWN_BIT != 0 || top.iter().any(|it| std::ptr::eq(*it, entry));
            InEffect {
                enchantment,
                seconds: (enchantment.duration >= 0.0).then_some(left),
                surpassed: !counts,
            }
        })
    }

    /// What the vitae penalty leaves of vitals and skills: 1 without it.
    pub(super) fn vitae(&self) -> f32 {
        self.iter().find(|it| it.spell == VITAE).map_or(1.0, |it| it.value)
    }

    /// The values of the spells that have all of `flags`, and change either the stat `key` or all of its kind.
    pub(super) fn on_stat(&self, tables: &Tables, flags: Flags, key: u32) -> impl Iterator<Item = f32> {
        self.top_layers(tables, move |it| {
            let on_this = it.flags.contains(Flags::SINGLE_STAT) && it.key == key;
            let on_all =
                it.flags.contains(Flags::MULTIPLE_STAT) && !it.flags.contains(Flags::VITAE) && it.key == 0;
            it.flags.contains(flags) && (on_this || on_all)
        })
    }

    /// The values of the spells that add to a group of skills, such as [`Flags::ATTACK_SKILLS`].
    pub(super) fn on_skill_group(&self, tables: &Tables, group: Flags) -> impl Iterator<Item = f32> {
        let flags = Flags::SKILL | Flags::ADDITIVE | group;
        self.top_layers(tables, move |it| it.flags.contains(flags) && it.key == 0)
    }

    /// The value of the one spell that counts in each category, among those that `matches` picks.
    fn top_layers<F>(&self, tables: &Tables, matches: F) -> impl Iterator<Item = f32>
    where
        F: Fn(&Enchantment) -> bool,
    {
        self.top_entries(tables, matches).into_iter().map(|entry| entry.enchantment.value)
    }

    fn top_entries(&self, tables: &Tables, matches: impl Fn(&Enchantment) -> bool) -> Vec<&Entry> {
        let mut top: Vec<&Entry> = Vec::new();
        for entry in self.0.iter().filter(|entry| matches(&entry.enchantment)) {
            match top.iter_mut().find(|other| other.enchantment.category == entry.enchantment.category) {
                Some(other) if entry.surpasses(other, tables) => *other = entry,
                Some(_) => {}
                None => top.push(entry),
            }
        }
        top
    }

    fn iter(&self) -> impl Iterator<Item = &Enchantment> {
        self.0.iter().map(|entry| &entry.enchantment)
    }
}
