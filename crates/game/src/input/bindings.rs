//! Which keys each action has: the player's own choices, over a preset.

use super::chord::Chord;
use super::keys::Action;
use super::retail;
use egui::InputState;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::IntoEnumIterator;

type KeyMap = BTreeMap<Action, Vec<Chord>>;

/// A whole set of keys to start from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Preset {
    #[default]
    Arwic,
    Retail,
}

/// What the settings keep. Only the keys that the player chose are in it, so an action that a later release adds gets
/// its default keys, less any that the player has given to something else.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Choices {
    #[serde(default)]
    preset: Preset,
    #[serde(flatten)]
    keys: KeyMap,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "Choices", into = "Choices")]
pub(crate) struct Bindings {
    choices: Choices,
    keys: KeyMap,
    /// The label of each action's first key.
    names: BTreeMap<Action, String>,
}

impl Default for Bindings {
    fn default() -> Self {
        Choices::default().into()
    }
}

impl From<Choices> for Bindings {
    fn from(choices: Choices) -> Self {
        let retail = retail::KEYS.iter().filter(|_| choices.preset == Preset::Retail);
        let retail =
            retail.map(|&(action, names)| (action, names.iter().flat_map(|name| name.parse()).collect()));
        let defaults = Action::iter()
            .map(|action| (action, action.default_keys().iter().map(|&key| key.into()).collect()));
        let mut keys = choices.keys.clone();
        for (action, mut wanted) in Vec::<(Action, Vec<Chord>)>::from_iter(retail.chain(defaults)) {
            wanted.retain(|&chord| rivals(&keys, action).all(|(_, taken)| taken != chord));
            keys.entry(action).or_insert(wanted);
        }
        let names = keys.iter().filter_map(|(&action, keys)| Some((action, keys.first()?.label()))).collect();
        Self { choices, keys, names }
    }
}

impl From<Bindings> for Choices {
    fn from(bindings: Bindings) -> Self {
        bindings.choices
    }
}

/// The keys of the other actions that work in a combat mode in which this one does.
fn rivals(keys: &KeyMap, action: Action) -> impl Iterator<Item = (Action, Chord)> + '_ {
    let others = keys.iter().filter(move |&(&other, _)| other != action && other.shares_a_mode_with(action));
    others.flat_map(|(&other, chords)| chords.iter().map(move |&chord| (other, chord)))
}

impl Bindings {
    pub(crate) fn preset(&self) -> Preset {
        self.choices.preset
    }

    /// Changes the keys that the player has not chosen.
    pub(crate) fn set_preset(&mut self, preset: Preset) {
        *self = Choices { preset, keys: self.choices.keys.clone() }.into();
    }

    pub(crate) fn has_own_keys(&self) -> bool {
        !self.choices.keys.is_empty()
    }

    /// Goes back to the preset.
    pub(crate) fn reset(&mut self) {
        *self = Choices { preset: self.preset(), keys: KeyMap::new() }.into();
    }

    pub(crate) fn keys(&self, action: Action) -> &[Chord] {
        self.keys.get(&action).map_or(&[], Vec::as_slice)
    }

    /// The first key's name, for hints.
    pub(crate) fn name(&self, action: Action) -> &str {
        self.names.get(&action).map_or("no key", String::as_str)
    }

    /// The name of a key that attacks: the retail preset has one for each height instead.
    pub(crate) fn attack_name(&self) -> &str {
        self.name(if self.keys(Action::Attack).is_empty() { Action::AttackMiddle } else { Action::Attack })
    }

    /// The actions that would lose `chord` if `action` had it.
    pub(crate) fn holders(&self, action: Action, chord: Chord) -> Vec<Action> {
        rivals(&self.keys, action).filter(|&(_, taken)| taken == chord).map(|(other, _)| other).collect()
    }

    /// Replaces or clears one of an action's keys. Its [holders](Self::holders) lose the new key.
    pub(crate) fn bind(&mut self, action: Action, index: usize, chord: Option<Chord>) {
        let mut choices = self.choices.clone();
        let others =
            |keys: &[Chord]| Vec::from_iter(keys.iter().copied().filter(|&kept| Some(kept) != chord));
        for (&other, keys) in &mut choices.keys {
            if other.shares_a_mode_with(action) {
                *keys = others(keys);
            }
        }
        let own = self.keys(action);
        let (before, after) = (own.get(..index).unwrap_or(own), own.get(index + 1..).unwrap_or_default());
        choices.keys.insert(action, [others(before), Vec::from_iter(chord), others(after)].concat());
        *self = choices.into();
    }

    /// Whether a key of the action is down. A tap that began and ended between two frames counts as held for one frame.
    pub(crate) fn held(&self, input: &InputState, action: Action) -> bool {
        self.keys(action).iter().filter_map(|chord| chord.as_held(input)).any(|held| self.means(held, action))
            || self.pressed(input, action)
    }

    /// Whether a key of the action went down in this frame.
    pub(crate) fn pressed(&self, input: &InputState, action: Action) -> bool {
        input.events.iter().filter_map(Chord::pressed_by).any(|pressed| self.means(pressed, action))
    }

    /// Whether it went down with a Ctrl that is no part of its key. In a slow frame Ctrl may be up again by now.
    pub(crate) fn pressed_with_ctrl(&self, input: &InputState, action: Action) -> bool {
        let is_bound =
            |pressed| self.keys(action).iter().any(|own| own.has_ctrl() && own.is_part_of(pressed));
        let mut presses = input.events.iter().filter_map(Chord::pressed_by);
        presses.any(|pressed| pressed.has_ctrl() && self.means(pressed, action) && !is_bound(pressed))
    }

    /// A modifier that nothing asks for is passed over, so that Shift and W walks. Of two actions on one button, the
    /// one that asks for more of the held modifiers has it.
    fn means(&self, pressed: Chord, action: Action) -> bool {
        self.keys(action).iter().any(|&own| {
            let fits_better =
                |other: Chord| other != own && own.is_part_of(other) && other.is_part_of(pressed);
            own.is_part_of(pressed) && !rivals(&self.keys, action).any(|(_, other)| fits_better(other))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(bindings: &Bindings, action: Action) -> Vec<String> {
        bindings.keys(action).iter().map(Chord::to_string).collect()
    }

    #[test]
    fn no_key_of_a_preset_is_lost_to_another_action() {
        let mut bindings = Bindings::default();
        for action in Action::iter() {
            assert_eq!(bindings.keys(action).len(), action.default_keys().len(), "{action:?}");
        }
        bindings.set_preset(Preset::Retail);
        for &(action, keys) in retail::KEYS {
            assert_eq!(names(&bindings, action), keys);
        }
    }

    #[test]
    fn ctrl_is_extra_only_where_the_key_does_not_ask_for_it() {
        let (mut bindings, mut input) = (Bindings::default(), InputState::default());
        let (key, modifiers) = (egui::Key::Num1, egui::Modifiers::CTRL);
        input.events.push(egui::Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        });
        let first = Action::SHORTCUTS[0];
        assert!(bindings.pressed_with_ctrl(&input, first));
        bindings.bind(first, 0, "Ctrl+1".parse().ok());
        assert!(bindings.pressed(&input, first) && !bindings.pressed_with_ctrl(&input, first));
    }

    #[test]
    fn a_key_that_a_player_has_bound_is_no_default_of_a_newer_action() {
        let bindings: Bindings = toml::from_str("jump = ['Insert', '0']").unwrap();
        assert_eq!(names(&bindings, Action::Jump), ["Insert", "0"]);
        assert_eq!(names(&bindings, Action::PreviousSpellBar), ["PageDown"]);
        assert!(bindings.keys(Action::WandSpell).is_empty());
    }

    #[test]
    fn a_rebound_key_leaves_only_the_actions_of_the_same_combat_mode() {
        let mut bindings = Bindings::default();
        let key = |name: &str| name.parse().ok();
        bindings.bind(Action::CastSpell, 0, key("W"));
        bindings.bind(Action::AttackLow, 1, key("W"));
        assert_eq!([Action::CastSpell, Action::AttackLow].map(|it| names(&bindings, it)), [["W"], ["W"]]);
        assert_eq!(names(&bindings, Action::Forward), ["Up"]);

        bindings.bind(Action::Jump, 1, key("W"));
        assert_eq!(names(&bindings, Action::Jump), ["Space", "W"]);
        assert!(bindings.keys(Action::CastSpell).is_empty() && bindings.keys(Action::AttackLow).is_empty());
        bindings.bind(Action::Jump, 0, None);
        assert_eq!(names(&bindings, Action::Jump), ["W"]);
    }
}
