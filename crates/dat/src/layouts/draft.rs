//! An element while its inheritance is worked out, and the rule that lays one element over another.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use arwic_wire::DataId;
use rustc_hash::FxHashMap;

use super::anchors::Resize;
use crate::records::{ElementDesc, Media, Property, StateDesc};

/// The type of an element that stores only how it differs from its base.
const INHERITS: u32 = 0;
/// The flag of a state that stores whether it passes to the children.
const STORES_PASS_TO_CHILDREN: u32 = 1;

/// An [`ElementDesc`] that can be changed in place.
pub(super) struct Draft {
    pub(super) id: DataId,
    pub(super) element_type: u32,
    /// The layout and the element that it has yet to inherit from.
    pub(super) base: Option<(DataId, DataId)>,
    pub(super) read_order: u32,
    pub(super) default_state: u32,
    /// X, y, width, height and z, as far as they are stored.
    bounds: [Option<i32>; 5],
    pub(super) edges: [u32; 4],
    pub(super) state: StateDesc,
    pub(super) states: BTreeMap<u32, StateDesc>,
    pub(super) children: Vec<Draft>,
}

impl From<&ElementDesc> for Draft {
    fn from(desc: &ElementDesc) -> Self {
        let inherits = desc.element_type == INHERITS && desc.base_layout.0 != 0 && desc.base_element.0 != 0;
        Self {
            id: desc.id,
            element_type: desc.element_type,
            base: inherits.then_some((desc.base_layout, desc.base_element)),
            read_order: desc.read_order,
            default_state: desc.default_state,
            bounds: desc.bounds,
            edges: desc.edges,
            state: desc.state.clone(),
            states: desc.states.iter().map(|(key, state)| (key, state.clone())).collect(),
            children: desc.children.values().map(Self::from).collect(),
        }
    }
}

impl Draft {
    pub(super) fn xywh(&self) -> [i32; 4] {
        std::array::from_fn(|index| self.bounds[index].unwrap_or(0))
    }

    pub(super) fn z(&self) -> i32 {
        self.bounds[4].unwrap_or(0)
    }

    fn size(&self) -> [i32; 2] {
        let [_, _, width, height] = self.xywh();
        [width, height]
    }

    /// How many elements, states, properties and media it holds.
    pub(super) fn item_count(&self) -> usize {
        let states: usize = self.states.values().chain([&self.state]).map(items_in_state).sum();
        states + self.children.iter().map(Self::item_count).sum::<usize>()
    }

    /// Lays `heir` over this element. The type and the base stay as they are.
    pub(super) fn override_with(&mut self, heir: Self) {
        let old_size = self.size();
        self.id = heir.id;
        self.read_order = heir.read_order;
        self.default_state = heir.default_state;
        self.edges = heir.edges;
        for (bound, stored) in self.bounds.iter_mut().zip(heir.bounds) {
            *bound = stored.or(*bound);
        }
        override_state(&mut self.state, heir.state);
        for (key, state) in heir.states {
            match self.states.entry(key) {
                Entry::Occupied(inherited) => override_state(inherited.into_mut(), state),
                Entry::Vacant(free) => _ = free.insert(state),
            }
        }
        self.override_children(heir.children, Resize { from: old_size, to: self.size() });
    }

    /// A child with an inherited child's id overrides it. Those that are not overridden follow a change of size.
    fn override_children(&mut self, heirs: Vec<Self>, resize: Resize) {
        let mut untouched: FxHashMap<_, _> = self.children.iter().map(|child| child.id).zip(0..).collect();
        let mut added = Vec::new();
        for heir in heirs {
            match untouched.remove(&heir.id) {
                Some(index) => self.children[index].override_with(heir),
                None => added.push(heir),
            }
        }
        if resize.from != resize.to {
            for &index in untouched.values() {
                self.children[index].follow(resize);
            }
        }
        for mut child in added {
            child.read_order = child.read_order.saturating_add(untouched.len() as u32);
            self.children.push(child);
        }
    }

    /// Moves its edges after its parent's, and its children's after its own.
    fn follow(&mut self, parent: Resize) {
        let from = self.size();
        let moved = parent.follow(self.xywh(), self.edges);
        for (bound, moved) in self.bounds.iter_mut().zip(moved) {
            // A bound that is not stored must still come from the base, if there is one to come.
            if bound.is_some() || self.base.is_none() {
                *bound = Some(moved);
            }
        }
        let own = Resize { from, to: [moved[2], moved[3]] };
        for child in &mut self.children {
            child.follow(own);
        }
    }
}

/// Properties replace those of the same key, and media come after the inherited ones.
fn override_state(state: &mut StateDesc, heir: StateDesc) {
    if heir.flags & STORES_PASS_TO_CHILDREN != 0 {
        state.pass_to_children = heir.pass_to_children;
    }
    state.flags |= heir.flags;
    state.media.extend(heir.media);
    let kept = state.properties.iter().filter(|(key, _)| heir.properties.get(*key).is_none());
    state.properties = kept.chain(heir.properties.iter()).map(|(key, value)| (key, value.clone())).collect();
}

fn items_in_state(state: &StateDesc) -> usize {
    let items_in_media = |media: &Media| match media {
        Media::Animation { frames, .. } => 1 + frames.len(),
        Media::Movie { file, .. } => 1 + file.len(),
        _ => 1,
    };
    let properties: usize = state.properties.values().map(Property::value_count).sum();
    1 + properties + state.media.iter().map(items_in_media).sum::<usize>()
}
