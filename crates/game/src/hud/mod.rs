//! What panels are built from: the [`Panel`] trait, the [`Hud`] that each is handed, and item slots.

mod actions;
mod context;
pub(crate) mod fellow_bars;
mod panel;
pub(crate) mod slot;
pub(crate) mod spell_slot;
mod stack_splitter;
mod windows;

pub(crate) use actions::action_buttons;
pub(crate) use context::{Hud, PanelRequest, Request};
pub(crate) use panel::Panel;
pub(crate) use stack_splitter::StackSplitter;
pub(crate) use windows::{OpenedBy, Window, Windows};
