//! Resolving the inheritance between the elements of layouts.

use std::rc::Rc;

use arwic_wire::DataId;
use rustc_hash::FxHashMap;

use super::layout::{Element, Layout};
use crate::dats::Dats;
use crate::error::{Error, Fault, Result};
use crate::records::{ElementDesc, LayoutDesc, Media, Property, StateDesc};
use crate::role::Role;

/// The most elements, states, properties and media that resolving one layout may copy.
const MAX_ITEMS: usize = 500_000;
/// How many items a base layout that cannot be read counts as, because reading it is tried again for each element.
const MISSING_BASE_COST: usize = MAX_ITEMS / 100;
/// The most levels of children and bases together.
const MAX_DEPTH: usize = 64;

impl Dats {
    /// A layout in which each element starts as a copy of its base and overrides it with what it stores.
    ///
    /// A base that is not there is logged, and the element that inherits from it keeps only what it stores itself.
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
        for (own, stored) in bounds.zip(desc.bounds) {
            *own = stored.unwrap_or(*own);
        }
        let numbers =
            [&mut element.element_type, &mut element.default_state].into_iter().chain(&mut element.edges);
        for (own, stored) in
            numbers.zip([desc.element_type, desc.default_state].into_iter().chain(desc.edges))
        {
            if stored != 0 {
                *own = stored;
            }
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
        let Some(source) = self.dats.report(self.layout(layout)) else {
            return self.spend(MISSING_BASE_COST);
        };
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

    fn merge_state(&mut self, state: &mut StateDesc, overrides: &StateDesc) -> Result<()> {
        let item_count = |media: &Media| match media {
            Media::Animation { frames, .. } => 1 + frames.len(),
            Media::Movie { file, .. } => 1 + file.len(),
            _ => 1,
        };
        let properties =
            state.properties.values().chain(overrides.properties.values()).map(Property::value_count);
        self.spend(1 + properties.chain(overrides.media.iter().map(item_count)).sum::<usize>())?;
        let kept = state.properties.iter().filter(|(key, _)| overrides.properties.get(*key).is_none());
        state.properties =
            kept.chain(overrides.properties.iter()).map(|(key, value)| (key, value.clone())).collect();
        state.id = overrides.id;
        state.pass_to_children = overrides.pass_to_children;
        state.flags = overrides.flags;
        if !overrides.media.is_empty() {
            state.media.clone_from(&overrides.media);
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
