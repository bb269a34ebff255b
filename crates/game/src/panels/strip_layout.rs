//! The parts of the loot strip, found in the DATs' layout.

use arwic_dat::{Dats, Element, StateDesc};
use arwic_wire::DataId;

const LAYOUT: DataId = DataId(0x2100_0008);
const FRAME: DataId = DataId(0x1000_0063);
pub(super) const ROOT_SLOT: DataId = DataId(0x1000_0064);
pub(super) const PACKS: DataId = DataId(0x1000_0067);
pub(super) const CLOSE: DataId = DataId(0x1000_0068);
pub(super) const CONTENTS: DataId = DataId(0x1000_006A);
pub(super) const SCROLLBAR: DataId = DataId(0x1000_006B);

/// The strip's frame with all its parts. Where the DATs lack one, they say so once in the log.
pub(crate) fn load(dats: &Dats) -> Option<Element> {
    let frame = dats.report(dats.layout(LAYOUT))?.find(FRAME)?.clone();
    let has = |id| frame.find(id).is_some_and(|part| part.xywh[2] > 0 && part.xywh[3] > 0);
    let missing = [FRAME, ROOT_SLOT, PACKS, CLOSE, CONTENTS, SCROLLBAR].into_iter().find(|&id| !has(id));
    if let Some(id) = missing {
        tracing::warn!("layout {LAYOUT} has no element {id}: containers open in a plain panel");
    }
    missing.is_none().then_some(frame)
}

/// A scrollbar's children. Their ids differ from one set of DATs to another, so they are known by shape.
pub(super) struct ScrollParts<'a> {
    pub(super) back: Option<&'a Element>,
    pub(super) forward: Option<&'a Element>,
    pub(super) thumb: Option<&'a Element>,
}

impl<'a> ScrollParts<'a> {
    /// The thumb is the child made of most pieces, and of equals one that cannot be pressed. The outer two of the rest are arrows.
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
