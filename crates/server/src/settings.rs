//! What a character keeps for its client: switches, shortcuts and spell bars.

use crate::prelude::*;
use arwic_protocol::{CharacterOption, PlayerOptions};

/// The retail client's two rows.
const SHORTCUTS: u32 = 18;

impl Sheet {
    /// The switches alone.
    pub(crate) fn switches(&self) -> PlayerOptions {
        PlayerOptions {
            options: self.options[0],
            options2: Some(self.options[1]),
            ..PlayerOptions::default()
        }
    }

    /// An id of 0 empties the slot.
    pub(crate) fn set_shortcut(&mut self, index: u32, object: ObjectId) {
        self.shortcuts.remove(&index);
        if index < SHORTCUTS && object.0 != 0 {
            self.shortcuts.insert(index, object);
        }
    }

    pub(crate) fn set_favourite(&mut self, bar: u32, spell: u32, index: Option<u32>) {
        let Some(bar) = self.spell_bars.get_mut(bar as usize) else { return };
        bar.retain(|other| *other != spell);
        if let Some(index) = index.filter(|_| self.spells.contains(&spell)) {
            bar.insert((index as usize).min(bar.len()), spell);
        }
    }
}

impl Server {
    pub(crate) fn option(&self, who: ObjectId, option: CharacterOption) -> bool {
        self.sheet(who).is_ok_and(|sheet| sheet.switches().get(option))
    }

    pub(crate) fn set_option(&mut self, who: ObjectId, option: CharacterOption, on: bool) -> Outcome {
        let mut switches = self.sheet(who)?.switches();
        switches.set(option, on);
        self.report_room(who, option, on);
        self.set_options(who, &switches)
    }

    pub(crate) fn set_options(&mut self, who: ObjectId, wanted: &PlayerOptions) -> Outcome {
        let sheet = self.sheet_mut(who)?;
        let before = sheet.switches();
        sheet.options = [wanted.options, wanted.options2.unwrap_or(sheet.options[1])];
        let after = sheet.switches();
        let changed = |option| before.get(option) != after.get(option);
        if changed(CharacterOption::APPEAR_OFFLINE) {
            self.tell_friends(who);
        }
        if changed(CharacterOption::SHOW_YOUR_HELM_OR_HEAD_GEAR) {
            self.announce_looks(who);
        }
        Ok(())
    }
}
