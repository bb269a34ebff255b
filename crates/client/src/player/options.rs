//! What the server keeps for the client and never confirms: options, shortcuts, spell bars, the book's filters and
//! the wanted components.

use super::option_names::PlayerOption;
use super::spell_filters::SpellFilters;
use arwic_protocol::{PlayerOptions, Shortcut};
use arwic_wire::ObjectId;
use std::collections::BTreeMap;

/// How many slots the shortcut bar has. They count from 0.
pub const SHORTCUT_SLOTS: u32 = 18;
/// How many spell bars there are. They count from 0.
pub const SPELL_BARS: u32 = 8;
/// The most spells of one bar, and the most wanted components, that are taken from a server.
const LONGEST_LIST: usize = 512;

#[derive(Debug, Default)]
pub(crate) struct Preferences {
    /// Only its two words of on and off switches are filled in.
    options: PlayerOptions,
    shortcuts: [Option<ObjectId>; SHORTCUT_SLOTS as usize],
    spell_bars: [Vec<u32>; SPELL_BARS as usize],
    /// The server does not keep this one.
    shown_spell_bar: u32,
    spell_filters: SpellFilters,
    /// Amounts by weenie class.
    wanted_components: BTreeMap<u32, u32>,
}

impl From<&PlayerOptions> for Preferences {
    fn from(stored: &PlayerOptions) -> Self {
        let on_slot = |slot| stored.shortcuts.iter().find(|it| it.index as usize == slot).map(|it| it.object);
        let others = [&stored.other_spell_bars, &stored.six_spell_bars, &stored.four_spell_bars];
        let bars = [&stored.first_spell_bar].into_iter().chain(others.into_iter().flatten().flatten());
        let mut bars = bars.map(|bar| bar.iter().copied().take(LONGEST_LIST).collect());
        let wanted = stored.desired_components.iter().flat_map(|it| &it.entries);
        Self {
            options: PlayerOptions {
                options: stored.options,
                options2: stored.options2,
                ..PlayerOptions::default()
            },
            shortcuts: std::array::from_fn(on_slot),
            spell_bars: std::array::from_fn(|_| bars.next().unwrap_or_default()),
            shown_spell_bar: 0,
            spell_filters: SpellFilters::stored(stored.spellbook_filters),
            wanted_components: wanted.copied().take(LONGEST_LIST).collect(),
        }
    }
}

impl Preferences {
    /// All of it, as a server is given it. It has no window layout, so ACE keeps the one that it has.
    pub(crate) fn to_stored(&self) -> PlayerOptions {
        let shortcuts = (0..).zip(self.shortcuts);
        let wanted = &self.wanted_components;
        PlayerOptions {
            shortcuts: shortcuts
                .filter_map(|(index, item)| Some(Shortcut { index, object: item?, ..Shortcut::default() }))
                .collect(),
            first_spell_bar: self.spell_bars[0].clone(),
            other_spell_bars: Some(self.spell_bars[1..].to_vec()),
            desired_components: (!wanted.is_empty()).then(|| wanted.clone().into_iter().collect()),
            spellbook_filters: Some(self.spell_filters.bits()),
            ..self.options.clone()
        }
    }

    pub(crate) fn option(&self, option: PlayerOption) -> bool {
        self.options.get(option.code())
    }

    pub(crate) fn set_option(&mut self, option: PlayerOption, on: bool) {
        self.options.set(option.code(), on);
    }

    pub(crate) fn shortcut(&self, slot: u32) -> Option<ObjectId> {
        *self.shortcuts.get(slot as usize)?
    }

    /// Returns what was on the slot.
    pub(crate) fn set_shortcut(&mut self, slot: u32, item: Option<ObjectId>) -> Option<ObjectId> {
        std::mem::replace(self.shortcuts.get_mut(slot as usize)?, item)
    }

    pub(super) fn spell_bars(&self) -> &[Vec<u32>] {
        &self.spell_bars
    }

    /// `bar` must be less than [`SPELL_BARS`].
    pub(crate) fn spell_bar_mut(&mut self, bar: u32) -> &mut Vec<u32> {
        &mut self.spell_bars[bar as usize]
    }

    pub(super) fn shown_spell_bar(&self) -> u32 {
        self.shown_spell_bar
    }

    /// `bar` must be less than [`SPELL_BARS`].
    pub(crate) fn show_spell_bar(&mut self, bar: u32) {
        self.shown_spell_bar = bar;
    }

    pub(super) fn spell_filters(&self) -> SpellFilters {
        self.spell_filters
    }

    pub(crate) fn set_spell_filters(&mut self, filters: SpellFilters) {
        self.spell_filters = filters;
    }

    pub(super) fn wanted_components(&self) -> &BTreeMap<u32, u32> {
        &self.wanted_components
    }

    pub(crate) fn want_component(&mut self, class: u32, amount: u32) {
        self.wanted_components.insert(class, amount);
        self.wanted_components.retain(|_, amount| *amount > 0);
    }
}
