//! Layouts with their inheritance resolved.

use std::collections::BTreeMap;
use std::rc::Rc;

use arwic_wire::DataId;
use rustc_hash::FxHashMap;

use crate::{Dats, ElementDesc, Error, Fault, LayoutDesc, Property, Result, Role, StateDesc};

/// The most elements, states, properties and media that resolving one layout may copy.
const MAX_ITEMS: usize = 500_000;
/// What a base layout that cannot be read counts for, since it is tried afresh each time.
const MISSING_BASE: usize = MAX_ITEMS / 100;
/// The most levels of children and bases together.
const MAX_DEPTH: usize = 64;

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
        let (mut all, mut stack) = (Vec::new(), Vec::from_iter(self.elements.iter().rev()));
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
    /// Its level among its siblings.
    pub z: i32,
    /// How the left, top, right and bottom edges follow the parent's.
    pub edges: [u32; 4],
    /// The state that it starts in.
    pub default_state: u32,
    /// What holds in every state.
    pub state: StateDesc,
    /// What holds in single states, such as [`StateDesc::PRESSED`].
    pub states: BTreeMap<u32, StateDesc>,
    /// Inherited ones first, then its own, in authored order.
    pub children: Vec<Element>,
}

impl Element {
    /// Itself or the first descendant with that id.
    pub fn find(&self, id: DataId) -> Option<&Self> {
        if self.id == id { Some(self) } else { self.children.iter().find_map(|child| child.find(id)) }
    }

    /// Its RenderSurface in a state, or else in its default state, the normal one, or no state.
    pub fn image(&self, state: u32) -> Option<DataId> {
        [state, self.default_state, StateDesc::NORMAL]
            .iter()
            .find_map(|state| self.states.get(state)?.image())
            .or_else(|| self.state.image())
    }
}

impl Dats {
    /// A layout in which each element starts as a copy of its base and overrides it with what it stores.
    ///
    /// A base that is not there is logged, and its heir keeps what it stores itself.
    pub fn layout(&self, id: DataId) -> Result<Layout> {
        let mut resolver = Resolver {
            dats: self,
            root: id,
            layouts: FxHashMap::default(),
            bases: Vec::new(),
            budget: MAX_ITEMS,
        };
        let desc = resolver.layout(id)?;
        let mut elements = Vec::new();
        resolver.merge_children(&mut elements, desc.elements.values(), 0)?;
        Ok(Layout { width: desc.width, height: desc.height, elements })
    }
}

struct Resolver<'a> {
    dats: &'a Dats,
    root: DataId,
    layouts: FxHashMap<DataId, Rc<LayoutDesc>>,
    /// The layouts and elements being inherited from, outermost first.
    bases: Vec<(DataId, DataId)>,
    budget: usize,
}

impl Resolver<'_> {
    fn layout(&mut self, id: DataId) -> Result<Rc<LayoutDesc>> {
        if !self.layouts.contains_key(&id) {
            self.layouts.insert(id, Rc::new(self.dats.layout_desc(id)?));
        }
        Ok(Rc::clone(&self.layouts[&id]))
    }

    fn fail(&self, fault: Fault) -> Error {
        self.dats.damaged(Role::Language, self.root, fault)
    }

    fn spend(&mut self, items: usize) -> Result<()> {
        self.budget = self.budget.checked_sub(items).ok_or_else(|| self.fail(Fault::LayoutTooLarge))?;
        Ok(())
    }

    fn apply(&mut self, element: &mut Element, desc: &ElementDesc, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(self.fail(Fault::LayoutTooLarge));
        }
        if desc.base_element.0 != 0 && desc.base_layout.0 != 0 {
            self.inherit(element, desc.base_layout, desc.base_element, depth)?;
        }
        element.id = desc.id;
        let bounds = element.xywh.iter_mut().chain([&mut element.z]);
        bounds.zip(desc.bounds).for_each(|(own, stored)| *own = stored.unwrap_or(*own));
        let numbers =
            [&mut element.element_type, &mut element.default_state].into_iter().chain(&mut element.edges);
        for (own, stored) in
            numbers.zip([desc.element_type, desc.default_state].into_iter().chain(desc.edges))
        {
            *own = if stored == 0 { *own } else { stored };
        }
        self.merge_state(&mut element.state, &desc.state)?;
        for (key, state) in desc.states.iter() {
            self.merge_state(element.states.entry(key).or_default(), state)?;
        }
        self.merge_children(&mut element.children, desc.children.values(), depth)
    }

    fn inherit(&mut self, element: &mut Element, layout: DataId, id: DataId, depth: usize) -> Result<()> {
        if self.bases.contains(&(layout, id)) {
            return Err(self.fail(Fault::LayoutCycle(id.0)));
        }
        let Some(source) = self.dats.report(self.layout(layout)) else { return self.spend(MISSING_BASE) };
        let mut stack = vec![&source.elements];
        while let Some(table) = stack.pop() {
            if let Some(base) = table.get(id) {
                self.bases.push((layout, id));
                self.apply(element, base, depth + 1)?;
                self.bases.pop();
                return Ok(());
            }
            self.spend(table.len())?;
            stack.extend(table.values().map(|desc| &desc.children));
        }
        self.dats.report::<()>(Err(self.fail(Fault::LayoutBase { layout, element: id })));
        Ok(())
    }

    fn merge_state(&mut self, state: &mut StateDesc, over: &StateDesc) -> Result<()> {
        let frames = |media: &crate::Media| match media {
            crate::Media::Animation { frames, .. } => 1 + frames.len(),
            crate::Media::Movie { file, .. } => 1 + file.len(),
            _ => 1,
        };
        let properties = state.properties.values().chain(over.properties.values()).map(Property::weight);
        self.spend(1 + properties.chain(over.media.iter().map(frames)).sum::<usize>())?;
        let kept = state.properties.iter().filter(|(key, _)| over.properties.get(*key).is_none());
        state.properties =
            kept.chain(over.properties.iter()).map(|(key, value)| (key, value.clone())).collect();
        (state.id, state.pass_to_children, state.flags) = (over.id, over.pass_to_children, over.flags);
        if !over.media.is_empty() {
            state.media.clone_from(&over.media);
        }
        Ok(())
    }

    fn merge_children<'d>(
        &mut self,
        children: &mut Vec<Element>,
        descs: impl Iterator<Item = &'d ElementDesc>,
        depth: usize,
    ) -> Result<()> {
        let mut descs = Vec::from_iter(descs);
        descs.sort_by_key(|desc| desc.read_order);
        self.spend(children.len())?;
        let inherited: FxHashMap<_, _> = children.iter().map(|child| child.id).zip(0..).collect();
        for desc in descs {
            let index = inherited.get(&desc.id).copied().unwrap_or_else(|| {
                children.push(Element::default());
                children.len() - 1
            });
            self.apply(&mut children[index], desc, depth + 1)?;
        }
        Ok(())
    }
}
