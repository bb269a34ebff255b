//! A layout and its elements, with all that they inherit.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use arwic_wire::DataId;

use crate::records::{StateDesc, Value};

/// A layout, ready to draw.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// The width of the screen that it was made for.
    pub width: u32,
    /// The height of that screen.
    pub height: u32,
    /// The top elements, in authored order.
    pub elements: Vec<Element>,
}

impl Layout {
    /// Every element, each before its children.
    pub fn flatten(&self) -> Vec<&Element> {
        let mut all = Vec::new();
        let mut stack = Vec::from_iter(self.elements.iter().rev());
        while let Some(element) = stack.pop() {
            all.push(element);
            stack.extend(element.children.iter().rev());
        }
        all
    }

    /// The first element with that id, at any depth.
    pub fn find(&self, id: DataId) -> Option<&Element> {
        self.elements.iter().find_map(|element| element.find(id))
    }
}

/// An element with all that it inherits.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Element {
    /// Its id.
    pub id: DataId,
    /// The game's number for its kind of widget.
    pub element_type: u32,
    /// X and y from its parent's top left, width and height.
    pub xywh: [i32; 4],
    /// Its depth among its siblings: a greater one is further back.
    pub z: i32,
    /// How the left, top, right and bottom edges follow the parent's.
    pub edges: [u32; 4],
    /// The state that it starts in.
    pub default_state: u32,
    /// The properties and media that apply in every state.
    pub state: StateDesc,
    /// Those that apply in single states, such as [`StateDesc::PRESSED`].
    pub states: BTreeMap<u32, StateDesc>,
    /// In authored order, in which those that it adds come after those that it inherits.
    pub children: Vec<Element>,
}

impl Element {
    /// Itself or the first descendant with that id.
    pub fn find(&self, id: DataId) -> Option<&Self> {
        if self.id == id { Some(self) } else { self.children.iter().find_map(|child| child.find(id)) }
    }

    /// Its RenderSurface in a state, or else in its default state, the normal one, or no state.
    ///
    /// The first of those that says anything about the image decides, even if it clears the image.
    pub fn image(&self, state: u32) -> Option<DataId> {
        let keys = [state, self.default_state, StateDesc::NORMAL];
        let mut states = keys.iter().filter_map(|key| self.states.get(key)).chain([&self.state]);
        states.find(|state| state.image_set().is_some())?.image()
    }

    /// A property that applies in every state, by its key in the MasterProperty record.
    pub fn property(&self, key: u32) -> Option<&Value> {
        self.state.properties.get(key).map(|property| &property.value)
    }

    /// Its children in the order in which they are drawn.
    pub fn back_to_front(&self) -> Vec<&Self> {
        back_to_front(&self.children)
    }
}

pub(super) fn back_to_front(siblings: &[Element]) -> Vec<&Element> {
    let mut siblings = Vec::from_iter(siblings);
    siblings.sort_by_key(|element| Reverse(element.z));
    siblings
}
