//! What the keys do, and the player's own choice of them.

use egui::{InputState, Key};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::{EnumMessage, IntoEnumIterator};

/// Something that a key can do. Each variant's doc comment is shown as its description in the options.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::EnumIter, EnumMessage,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    /// Run forward
    Forward,
    /// Step back
    Backward,
    /// Turn left
    TurnLeft,
    /// Turn right
    TurnRight,
    /// Step left
    StepLeft,
    /// Step right
    StepRight,
    /// Walk, while held
    Walk,
    /// Keep running
    AutoRun,
    /// Jump; hold for a higher one
    Jump,
    /// Use or pick up the selection
    Use,
    /// Examine the selection
    Examine,
    /// Select the next creature
    NextCreature,
    /// Select the next thing
    NextThing,
    /// Take all from the open container
    TakeAll,
    /// Attack the selection
    Attack,
    /// Draw or lower the weapon
    CombatMode,
    /// Chat
    Chat,
    /// Inventory
    Inventory,
    /// Attributes and skills
    Character,
    /// Spell book
    Spells,
    /// Friends, fellowship and allegiance
    Social,
    /// Map
    Map,
    /// Options
    Options,
    /// 3D or isometric view
    View,
    /// Frame and network figures
    Overlay,
    /// Full screen
    FullScreen,
    /// Screenshot
    Screenshot,
    /// Shortcut 1
    Shortcut1,
    /// Shortcut 2
    Shortcut2,
    /// Shortcut 3
    Shortcut3,
    /// Shortcut 4
    Shortcut4,
    /// Shortcut 5
    Shortcut5,
    /// Shortcut 6
    Shortcut6,
    /// Shortcut 7
    Shortcut7,
    /// Shortcut 8
    Shortcut8,
    /// Shortcut 9
    Shortcut9,
    /// Cast the wand's own spell
    WandSpell,
    /// Next spell bar
    NextSpellBar,
    /// Previous spell bar
    PreviousSpellBar,
}

impl Action {
    pub(crate) const SHORTCUTS: [Self; 9] = [
        Self::Shortcut1,
        Self::Shortcut2,
        Self::Shortcut3,
        Self::Shortcut4,
        Self::Shortcut5,
        Self::Shortcut6,
        Self::Shortcut7,
        Self::Shortcut8,
        Self::Shortcut9,
    ];

    pub(crate) fn description(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    fn default_keys(self) -> &'static [Key] {
        match self {
            Self::Forward => &[Key::W, Key::ArrowUp],
            Self::Backward => &[Key::S, Key::ArrowDown],
            Self::TurnLeft => &[Key::A, Key::ArrowLeft],
            Self::TurnRight => &[Key::D, Key::ArrowRight],
            Self::StepLeft => &[Key::Q],
            Self::StepRight => &[Key::E],
            Self::Walk => &[Key::ShiftLeft, Key::ShiftRight],
            Self::AutoRun => &[Key::G],
            Self::Jump => &[Key::Space],
            Self::Use => &[Key::F],
            Self::Examine => &[Key::X],
            Self::NextCreature => &[Key::Tab],
            Self::NextThing => &[Key::N],
            Self::TakeAll => &[Key::T],
            Self::Attack => &[Key::R],
            Self::CombatMode => &[Key::Z],
            Self::Chat => &[Key::Enter],
            Self::Inventory => &[Key::I],
            Self::Character => &[Key::C],
            Self::Spells => &[Key::B],
            Self::Social => &[Key::P],
            Self::Map => &[Key::M],
            Self::Options => &[Key::O, Key::F1],
            Self::View => &[Key::V],
            Self::Overlay => &[Key::F3],
            Self::FullScreen => &[Key::F11],
            Self::Screenshot => &[Key::F12],
            Self::Shortcut1 => &[Key::Num1],
            Self::Shortcut2 => &[Key::Num2],
            Self::Shortcut3 => &[Key::Num3],
            Self::Shortcut4 => &[Key::Num4],
            Self::Shortcut5 => &[Key::Num5],
            Self::Shortcut6 => &[Key::Num6],
            Self::Shortcut7 => &[Key::Num7],
            Self::Shortcut8 => &[Key::Num8],
            Self::Shortcut9 => &[Key::Num9],
            Self::WandSpell => &[Key::Num0],
            Self::NextSpellBar => &[Key::PageUp],
            Self::PreviousSpellBar => &[Key::Insert, Key::PageDown],
        }
    }
}

type KeyNames = BTreeMap<Action, Vec<String>>;

/// The keys of each action. Only those that differ from the defaults are kept, so an action that a later
/// release adds gets its default keys, less any that the player has given to something else.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "KeyNames", into = "KeyNames")]
pub(crate) struct Bindings(BTreeMap<Action, Vec<Key>>);

impl Bindings {
    pub(crate) fn keys(&self, action: Action) -> &[Key] {
        self.0.get(&action).map_or(action.default_keys(), Vec::as_slice)
    }

    /// The first key's name, for hints.
    pub(crate) fn name(&self, action: Action) -> &'static str {
        self.keys(action).first().map_or("no key", |key| key.name())
    }

    /// Makes `key` the action's key, and takes it from whatever had it.
    pub(crate) fn bind(&mut self, action: Action, key: Key) {
        for other in Action::iter() {
            if self.keys(other).contains(&key) {
                let rest = self.keys(other).iter().copied().filter(|&kept| kept != key).collect();
                self.0.insert(other, rest);
            }
        }
        self.0.insert(action, vec![key]);
    }

    /// Whether a key of the action is down. A tap that began and ended between two frames counts as held for one frame.
    pub(crate) fn held(&self, input: &InputState, action: Action) -> bool {
        self.keys(action).iter().any(|&key| input.key_down(key)) || self.pressed(input, action)
    }

    /// Whether a key of the action went down in this frame.
    pub(crate) fn pressed(&self, input: &InputState, action: Action) -> bool {
        input.events.iter().any(|event| {
            matches!(event, egui::Event::Key { key, pressed: true, repeat: false, .. } if self.keys(action).contains(key))
        })
    }
}

impl TryFrom<KeyNames> for Bindings {
    type Error = String;

    fn try_from(names: KeyNames) -> Result<Self, String> {
        let key = |name: &String| {
            let found = Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name));
            found.ok_or_else(|| format!("there is no key named \"{name}\""))
        };
        let entry = |(action, names): (Action, Vec<String>)| {
            Ok((action, names.iter().map(key).collect::<Result<_, _>>()?))
        };
        let mut bound: BTreeMap<Action, Vec<Key>> =
            names.into_iter().map(entry).collect::<Result<_, String>>()?;
        let taken = Vec::from_iter(bound.values().flatten().copied());
        for action in Action::iter() {
            let free =
                Vec::from_iter(action.default_keys().iter().copied().filter(|key| !taken.contains(key)));
            if free.len() < action.default_keys().len() {
                bound.entry(action).or_insert(free);
            }
        }
        Ok(Self(bound))
    }
}

impl From<Bindings> for KeyNames {
    fn from(bindings: Bindings) -> Self {
        let names = |keys: Vec<Key>| keys.iter().map(|key| key.name().to_owned()).collect();
        bindings.0.into_iter().map(|(action, keys)| (action, names(keys))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_default_key_does_two_things() {
        let mut seen = std::collections::HashSet::new();
        assert!(Action::iter().flat_map(Action::default_keys).all(|key| seen.insert(key)));
    }

    #[test]
    fn a_key_that_a_player_has_bound_is_no_default_of_a_newer_action() {
        let stored = KeyNames::from([(Action::Jump, vec!["Insert".into(), "0".into()])]);
        let bindings = Bindings::try_from(stored).unwrap();
        assert_eq!(bindings.keys(Action::Jump), [Key::Insert, Key::Num0]);
        assert_eq!(bindings.keys(Action::PreviousSpellBar), [Key::PageDown]);
        assert!(bindings.keys(Action::WandSpell).is_empty());
    }

    #[test]
    fn a_rebound_key_leaves_its_old_action() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::Jump, Key::W);
        assert_eq!(bindings.keys(Action::Jump), [Key::W]);
        assert_eq!(bindings.keys(Action::Forward), [Key::ArrowUp]);
    }
}
