//! The parts of the loot strip, found in the DATs' layout.

use super::scrollbar::scrollbar_of;
use arwic_dat::{Dats, Element};
use arwic_wire::DataId;
use egui::{Vec2, vec2};
use std::sync::Arc;

const LAYOUT: DataId = DataId(0x2100_0008);
const FRAME: DataId = DataId(0x1000_0063);
pub(super) const ROOT_SLOT: DataId = DataId(0x1000_0064);
pub(super) const PACKS: DataId = DataId(0x1000_0067);
pub(super) const CLOSE: DataId = DataId(0x1000_0068);
pub(super) const CONTENTS: DataId = DataId(0x1000_006A);
/// The scrollbar of the contents, unless they name another.
const SCROLLBAR: DataId = DataId(0x1000_006B);

/// A layout that has every part of the strip.
pub(super) struct StripLayout {
    frame: Element,
    contents_size: Vec2,
    scrollbar: DataId,
}

impl StripLayout {
    /// Returns `None`, and says why in the log, if the DATs lack the layout or a part of it.
    pub(super) fn load(dats: &Dats) -> Option<Self> {
        let frame = dats.report(dats.layout(LAYOUT))?.find(FRAME)?.clone();
        let scrollbar = frame.find(CONTENTS).and_then(scrollbar_of).unwrap_or(SCROLLBAR);
        let has = |id| frame.find(id).is_some_and(|part| part.xywh[2] > 0 && part.xywh[3] > 0);
        if let Some(id) =
            [FRAME, ROOT_SLOT, PACKS, CLOSE, CONTENTS, scrollbar].into_iter().find(|&id| !has(id))
        {
            tracing::warn!("layout {LAYOUT} has no element {id}: containers open in a plain panel");
            return None;
        }
        let [_, _, width, height] = frame.find(CONTENTS)?.xywh;
        Some(Self { frame, contents_size: vec2(width as f32, height as f32), scrollbar })
    }

    /// The outermost element, which holds all the others.
    pub(super) fn frame(&self) -> &Element {
        &self.frame
    }

    /// The id of the scrollbar that moves the row of items.
    pub(super) fn scrollbar(&self) -> DataId {
        self.scrollbar
    }

    /// The size of the row of items, in pixels.
    pub(super) fn contents_size(&self) -> Vec2 {
        self.contents_size
    }
}

/// Loads the layout once for each set of DATs.
#[derive(Default)]
pub(super) struct LayoutCache {
    dats: Option<Arc<Dats>>,
    layout: Option<StripLayout>,
}

impl LayoutCache {
    pub(super) fn get(&mut self, dats: &Arc<Dats>) -> Option<&StripLayout> {
        if !self.dats.as_ref().is_some_and(|loaded| Arc::ptr_eq(loaded, dats)) {
            self.dats = Some(Arc::clone(dats));
            self.layout = StripLayout::load(dats);
        }
        self.layout.as_ref()
    }
}
