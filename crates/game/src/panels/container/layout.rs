//! The parts of the loot strip, found in the DATs' layout.

use arwic_dat::{Dats, Element, StateDesc};
use arwic_wire::DataId;
use egui::{Vec2, vec2};
use std::sync::Arc;

const LAYOUT: DataId = DataId(0x2100_0008);
const FRAME: DataId = DataId(0x1000_0063);
pub(super) const ROOT_SLOT: DataId = DataId(0x1000_0064);
pub(super) const PACKS: DataId = DataId(0x1000_0067);
pub(super) const CLOSE: DataId = DataId(0x1000_0068);
pub(super) const CONTENTS: DataId = DataId(0x1000_006A);
pub(super) const SCROLLBAR: DataId = DataId(0x1000_006B);

/// A layout that has every part of the strip.
pub(super) struct StripLayout {
    frame: Element,
    contents_size: Vec2,
}

impl StripLayout {
    /// Returns `None`, and says why in the log, if the DATs lack the layout or a part of it.
    pub(super) fn load(dats: &Dats) -> Option<Self> {
        let frame = dats.report(dats.layout(LAYOUT))?.find(FRAME)?.clone();
        let has = |id| frame.find(id).is_some_and(|part| part.xywh[2] > 0 && part.xywh[3] > 0);
        if let Some(id) =
            [FRAME, ROOT_SLOT, PACKS, CLOSE, CONTENTS, SCROLLBAR].into_iter().find(|&id| !has(id))
        {
            tracing::warn!("layout {LAYOUT} has no element {id}: containers open in a plain panel");
            return None;
        }
        let [_, _, width, height] = frame.find(CONTENTS)?.xywh;
        Some(Self { frame, contents_size: vec2(width as f32, height as f32) })
    }

    /// The outermost element, which holds all the others.
    pub(super) fn frame(&self) -> &Element {
        &self.frame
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

/// A scrollbar's children. Their ids differ from one set of DATs to another, so they are told apart by shape.
pub(super) struct ScrollParts<'a> {
    pub(super) back: Option<&'a Element>,
    pub(super) forward: Option<&'a Element>,
    pub(super) thumb: Option<&'a Element>,
}

impl<'a> ScrollParts<'a> {
    /// The thumb is the child with the most pieces; in a tie, it is one that has no pressed state. Of the other
    /// children, the leftmost and the rightmost are the arrows.
    pub(super) fn of(bar: &'a Element) -> Self {
        let likeness =
            |part: &&Element| (part.children.len(), !part.states.contains_key(&StateDesc::PRESSED));
        let thumb = bar.children.iter().max_by_key(likeness);
        let arrows = || bar.children.iter().filter(|part| Some(part.id) != thumb.map(|thumb| thumb.id));
        Self {
            back: arrows().min_by_key(|part| part.xywh[0]),
            forward: arrows().max_by_key(|part| part.xywh[0]),
            thumb,
        }
    }
}
