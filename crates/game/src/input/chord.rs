//! A key or a mouse button, with the modifiers that are held for it.

use egui::{Event, InputState, Key, Modifiers, PointerButton};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

const MODIFIER_NAMES: [&str; 3] = ["Ctrl", "Alt", "Shift"];
/// The left and right buttons are not here, since they select and steer.
const MOUSE_BUTTONS: [(PointerButton, &str); 3] =
    [(PointerButton::Middle, "Mouse3"), (PointerButton::Extra1, "Mouse4"), (PointerButton::Extra2, "Mouse5")];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Button {
    Key(Key),
    Mouse(PointerButton),
}

/// It is written as "J", "Ctrl+Shift+F3" or "Mouse4".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Chord {
    /// In the order of [`MODIFIER_NAMES`].
    modifiers: [bool; 3],
    button: Button,
}

impl Chord {
    fn new(button: Button, held: Modifiers) -> Self {
        Self { modifiers: [held.ctrl, held.alt, held.shift], button }
    }

    /// The chord that this event presses. An auto-repeat presses none.
    pub(crate) fn pressed_by(event: &Event) -> Option<Self> {
        match *event {
            Event::Key { key, physical_key, pressed: true, repeat: false, modifiers } => {
                // With Shift, a number key reports the sign that it types.
                let digit = physical_key.filter(|key| modifiers.shift && key.name().parse::<u8>().is_ok());
                Some(Self::new(Button::Key(digit.unwrap_or(key)), modifiers))
            }
            Event::PointerButton { button, pressed: true, modifiers, .. } => MOUSE_BUTTONS
                .iter()
                .any(|&(free, _)| free == button)
                .then(|| Self::new(Button::Mouse(button), modifiers)),
            _ => None,
        }
    }

    /// If its button is down, that button with the modifiers that are held now.
    pub(super) fn as_held(self, input: &InputState) -> Option<Self> {
        let is_down = match self.button {
            Button::Key(key) => input.key_down(key),
            Button::Mouse(button) => input.pointer.button_down(button),
        };
        is_down.then(|| Self::new(self.button, input.modifiers))
    }

    pub(super) fn has_ctrl(self) -> bool {
        self.modifiers[0]
    }

    /// Whether `other` is the same button, with the same modifiers or more.
    pub(super) fn is_part_of(self, other: Self) -> bool {
        self.button == other.button
            && self.modifiers.iter().zip(other.modifiers).all(|(&own, held)| held || !own)
    }

    pub(crate) fn key(self) -> Option<Key> {
        if let Button::Key(key) = self.button { Some(key) } else { None }
    }

    /// Whether its key is itself a modifier.
    pub(crate) fn is_modifier(self) -> bool {
        let kinds = ["Shift", "Control", "Alt", "Super"];
        self.key().is_some_and(|key| kinds.iter().any(|kind| key.name().starts_with(kind)))
    }

    /// As the window shows it, with a sign such as `;` in place of its name.
    pub(crate) fn label(self) -> String {
        self.spell(|key| if key.symbol_or_name().is_ascii() { key.symbol_or_name() } else { key.name() })
    }

    fn spell(self, key_name: impl Fn(Key) -> &'static str) -> String {
        let held = MODIFIER_NAMES.into_iter().zip(self.modifiers).filter(|&(_, is_held)| is_held);
        let button = match self.button {
            Button::Key(key) => Some(key_name(key)),
            Button::Mouse(button) => {
                MOUSE_BUTTONS.iter().find(|named| named.0 == button).map(|named| named.1)
            }
        };
        Vec::from_iter(held.map(|(name, _)| name).chain(button)).join("+")
    }
}

impl From<Key> for Chord {
    fn from(key: Key) -> Self {
        Self::new(Button::Key(key), Modifiers::NONE)
    }
}

impl FromStr for Chord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.rsplit('+').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let keys = Key::ALL.iter().map(|&key| (Button::Key(key), key.name()));
        let mut buttons = keys.chain(MOUSE_BUTTONS.map(|(button, name)| (Button::Mouse(button), name)));
        let (button, _) = buttons
            .find(|(_, known)| known.eq_ignore_ascii_case(name))
            .ok_or_else(|| format!("there is no key named \"{name}\""))?;
        let mut modifiers = [false; 3];
        for part in parts {
            let index = MODIFIER_NAMES.iter().position(|known| known.eq_ignore_ascii_case(part));
            modifiers
                [index.ok_or_else(|| format!("\"{part}\" in \"{text}\" is not Ctrl, Alt or Shift"))?] = true;
        }
        Ok(Self { modifiers, button })
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.spell(Key::name))
    }
}

impl TryFrom<String> for Chord {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Chord> for String {
    fn from(chord: Chord) -> Self {
        chord.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_reads_back_from_its_name_with_modifiers_in_any_order_and_case() {
        for key in Key::ALL {
            let chord: Chord = format!("shift + CTRL+{}", key.name()).parse().unwrap();
            assert_eq!(chord.to_string(), format!("Ctrl+Shift+{}", key.name()));
        }
    }

    #[test]
    fn shift_and_a_number_key_is_that_number() {
        let (key, physical_key) = (Key::Exclamationmark, Some(Key::Num1));
        let event =
            Event::Key { key, physical_key, pressed: true, repeat: false, modifiers: Modifiers::SHIFT };
        assert_eq!(Chord::pressed_by(&event).unwrap().to_string(), "Shift+1");
    }
}
