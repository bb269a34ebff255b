//! Keeps typed text out of the game's keys when frames are slow.
//!
//! A frame decides once whether the keyboard belongs to a text field or to the game. If Enter and the first letters of
//! a chat line arrived in the same frame, the letters would be taken for game keys and the line would lose them. So
//! keys that follow an event which may move the focus are held back until the next frame.

use egui::{Context, Event, Key, RawInput};

/// The keys that open, leave or step between text fields, besides the chat key that the player has bound.
const FOCUS_KEYS: [Key; 4] = [Key::Enter, Key::Escape, Key::Tab, Key::Slash];

#[derive(Default)]
pub(super) struct TypeAhead {
    chat_keys: Vec<Key>,
    /// The events that are held back, oldest first.
    queued: Vec<Event>,
    /// The key that was pressed last and is still down. Another press of it is an auto-repeat.
    held: Option<Key>,
}

impl TypeAhead {
    pub(super) fn set_chat_keys(&mut self, keys: &[Key]) {
        keys.clone_into(&mut self.chat_keys);
    }

    /// How many of `events` this frame may have.
    fn take_count(&mut self, events: &[Event]) -> usize {
        let mut focus_may_move = false;
        // The text that a key types comes straight after the key's own event, and stays with it.
        let mut follows_key = false;
        for (index, event) in events.iter().enumerate() {
            match event {
                Event::Key { pressed: true, .. } | Event::Paste(_) if focus_may_move => return index,
                Event::Text(_) if focus_may_move && !follows_key => return index,
                Event::Key { key, pressed: true, .. } => {
                    // Auto-repeats are not counted, or holding Enter would fill the queue faster than it empties.
                    let is_repeat = self.held.replace(*key) == Some(*key);
                    focus_may_move = !is_repeat && (FOCUS_KEYS.contains(key) || self.chat_keys.contains(key));
                }
                Event::Key { key, pressed: false, .. } if self.held == Some(*key) => self.held = None,
                Event::PointerButton { .. } => focus_may_move = true,
                _ => {}
            }
            follows_key = matches!(event, Event::Key { pressed: true, .. });
        }
        events.len()
    }
}

impl egui::Plugin for TypeAhead {
    fn debug_name(&self) -> &'static str {
        "type-ahead"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.events.splice(..0, self.queued.drain(..));
        let count = self.take_count(&input.events);
        self.queued.extend(input.events.drain(count..));
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        if !self.queued.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(key: Key, pressed: bool) -> Event {
        Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Default::default() }
    }

    #[test]
    fn ordinary_keys_and_auto_repeats_are_never_held_back() {
        let moves = [key(Key::W, true), Event::Text("w".into()), key(Key::D, true), key(Key::W, false)];
        assert_eq!(TypeAhead::default().take_count(&moves), moves.len());

        let mut type_ahead = TypeAhead::default();
        let repeats = vec![key(Key::Enter, true); 30];
        assert_eq!([type_ahead.take_count(&repeats), type_ahead.take_count(&repeats)], [1, 30]);
    }

    #[test]
    fn a_rebound_chat_key_ends_the_frames_keys_but_keeps_its_own_text() {
        let mut type_ahead = TypeAhead::default();
        type_ahead.set_chat_keys(&[Key::Y]);
        let events =
            [key(Key::Y, true), Event::Text("y".into()), key(Key::Y, false), Event::Text("é".into())];
        assert_eq!(type_ahead.take_count(&events), 3);
    }
}
