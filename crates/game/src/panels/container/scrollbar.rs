//! The parts of a layout's scrollbar, as its properties name them.

use arwic_dat::{Element, Value};
use arwic_wire::DataId;

const SCROLLBAR_TYPE: u32 = 0xB;
/// A list's property: the id of its horizontal scrollbar.
const HORIZONTAL_SCROLLBAR: u32 = 0x71;
/// The id of the arrow that goes at the bar's start, wherever the layout has put it.
const BACK_ARROW: u32 = 0x77;
const FORWARD_ARROW: u32 = 0x78;
const HIDES_WHEN_DISABLED: u32 = 0x79;
const MIN_THUMB_LENGTH: u32 = 0x89;
/// The id of every scrollbar's thumb.
const THUMB: DataId = DataId(1);

pub(super) struct ScrollParts<'a> {
    pub(super) back: Option<&'a Element>,
    pub(super) forward: Option<&'a Element>,
    pub(super) thumb: Option<&'a Element>,
    /// In pixels.
    pub(super) min_thumb_length: i32,
}

impl<'a> ScrollParts<'a> {
    /// A bar that names none of its parts, as in a world from an older Arwic server, has them in the order back,
    /// forward, thumb.
    pub(super) fn of(bar: &'a Element) -> Self {
        let arrow = |key| bar.find(named_element(bar, key)?);
        let thumb = bar.children.iter().find(|child| child.id == THUMB);
        let [back, forward, thumb] = match [arrow(BACK_ARROW), arrow(FORWARD_ARROW), thumb] {
            [None, None, None] => [0, 1, 2].map(|index| bar.children.get(index)),
            named => named,
        };
        let min_thumb_length = match bar.property(MIN_THUMB_LENGTH) {
            Some(&Value::Integer(pixels)) => pixels,
            _ => bar.xywh[3],
        };
        Self { back, forward, thumb, min_thumb_length }
    }
}

/// The id of the scrollbar that a list names as its own.
pub(super) fn scrollbar_of(list: &Element) -> Option<DataId> {
    named_element(list, HORIZONTAL_SCROLLBAR)
}

/// Whether an element is a scrollbar that does not show while there is nothing to scroll.
pub(super) fn hides_when_disabled(element: &Element) -> bool {
    element.element_type == SCROLLBAR_TYPE
        && element.property(HIDES_WHEN_DISABLED) == Some(&Value::Truth(true))
}

fn named_element(element: &Element, key: u32) -> Option<DataId> {
    match element.property(key)? {
        &Value::Enum(id) if id != 0 => Some(DataId(id)),
        _ => None,
    }
}
