//! Telling the user when health, stamina or mana changes.

use crate::context::Context;
use crate::event::Event;
use crate::player::Vitals;
use crate::state::State;

#[derive(Debug, Default)]
pub(crate) struct VitalsReport {
    last: Vitals,
}

impl VitalsReport {
    /// Emits [`Event::Vitals`] if they differ from the last that was emitted.
    pub(crate) fn update(&mut self, cx: &mut Context<'_>) {
        let vitals @ Vitals { health, stamina, mana } = cx.player.stats().vitals(cx.tables);
        if cx.state() == State::InWorld && std::mem::replace(&mut self.last, vitals) != vitals {
            cx.out.emit(Event::Vitals { health, stamina, mana });
        }
    }
}
