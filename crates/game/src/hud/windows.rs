//! Which of the panels' windows are open.

use crate::input::Action;
use arwic_client::Event;

/// Describes a panel's window.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// The text of its title bar, which also identifies it.
    pub(crate) title: &'static str,
    /// Where it first appears, in fractions of the screen's width and height.
    pub(crate) position: [f32; 2],
    pub(crate) opened_by: OpenedBy,
}

/// What opens a window. Escape closes all of them.
#[derive(Clone, Copy)]
pub(crate) enum OpenedBy {
    /// A key, or the toolbar button with this label. Either also closes it.
    Key { action: Action, button: &'static str },
    /// Escape when there is nothing to close, or the toolbar button with this label and tooltip.
    Escape { button: &'static str, tooltip: &'static str },
    /// Any event of the session for which this returns true.
    Event(fn(&Event) -> bool),
}

struct Entry {
    window: Window,
    is_open: bool,
}

/// Every panel's window, in the order of the list of panels.
#[derive(Default)]
pub(crate) struct Windows(Vec<Entry>);

impl FromIterator<Window> for Windows {
    /// All of them start closed.
    fn from_iter<I: IntoIterator<Item = Window>>(windows: I) -> Self {
        Self(windows.into_iter().map(|window| Entry { window, is_open: false }).collect())
    }
}

impl Windows {
    /// Each window, and whether it is open.
    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (&Window, &mut bool)> {
        self.0.iter_mut().map(|entry| (&entry.window, &mut entry.is_open))
    }

    pub(crate) fn is_open(&self, title: &str) -> bool {
        self.0.iter().any(|entry| entry.is_open && entry.window.title == title)
    }

    pub(crate) fn any_open(&self) -> bool {
        self.0.iter().any(|entry| entry.is_open)
    }

    pub(crate) fn open(&mut self, title: &str) {
        for entry in &mut self.0 {
            entry.is_open |= entry.window.title == title;
        }
    }

    pub(crate) fn close(&mut self, title: &str) {
        for entry in &mut self.0 {
            entry.is_open &= entry.window.title != title;
        }
    }

    pub(crate) fn close_all(&mut self) {
        for entry in &mut self.0 {
            entry.is_open = false;
        }
    }

    /// Opens or closes each window whose key was pressed.
    pub(crate) fn toggle_by_key(&mut self, pressed: impl Fn(Action) -> bool) {
        for entry in &mut self.0 {
            if matches!(entry.window.opened_by, OpenedBy::Key { action, .. } if pressed(action)) {
                entry.is_open = !entry.is_open;
            }
        }
    }

    pub(crate) fn open_by_escape(&mut self) {
        for entry in &mut self.0 {
            entry.is_open |= matches!(entry.window.opened_by, OpenedBy::Escape { .. });
        }
    }

    pub(crate) fn on_event(&mut self, event: &Event) {
        for entry in &mut self.0 {
            entry.is_open |= matches!(entry.window.opened_by, OpenedBy::Event(opens) if opens(event));
        }
    }
}
