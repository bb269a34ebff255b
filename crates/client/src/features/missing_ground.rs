//! Tells the player when the DAT files lack the landblock or the room that they are in.

use crate::chat_log::ChatKind;
use crate::context::Context;
use arwic_wire::CellId;

#[derive(Debug, Default)]
pub(crate) struct MissingGround {
    /// The cell that was last looked for.
    cell: Option<CellId>,
    /// What is wrong with it, as a sentence.
    complaint: Option<String>,
}

impl MissingGround {
    pub(crate) fn complaint(&self) -> Option<&str> {
        self.complaint.as_deref()
    }

    /// Looks for each cell that the player enters. A server's own world has no landblocks to lack.
    pub(crate) fn tick(&mut self, cx: &mut Context<'_>) {
        let place = cx.world.place().filter(|place| place.authored().is_none());
        let cell = place.and(cx.movement.position(cx.view())).map(|position| position.cell);
        if cell == self.cell {
            return;
        }
        self.cell = cell;
        let error = place.zip(cell).and_then(|(place, cell)| place.dats().require_cell(cell).err());
        let complaint = error.map(|error| format!("{error}. This server may need other DAT files."));
        if let Some(new) = complaint.as_deref().filter(|new| self.complaint() != Some(new)) {
            tracing::warn!("{new}");
            cx.note(ChatKind::System, new);
        }
        self.complaint = complaint;
    }
}
