//! Resolving the inheritance between the elements of layouts.

use std::rc::Rc;

use arwic_wire::DataId;
use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::layout::{Element, Layout};
use crate::dats::Dats;
use crate::error::{Error, Fault, Result};
use crate::records::{ElementDesc, LayoutDesc};
use crate::role::Role;

/// The most elements, states, properties and media that resolving one layout may copy.
const MAX_ITEMS: usize = 500_000;
/// How many items a base layout that cannot be read counts as, because reading it is tried again for each element.
const MISSING_BASE_COST: usize = MAX_ITEMS / 100;
/// The most levels of children, and the longest chain of bases.
const MAX_DEPTH: usize = 64;

impl Dats {
    /// A layout in which each element of type 0 starts as a copy of its base and overrides it with what it stores.
    ///
    /// A base that is not there is logged, and the element that inherits from it keeps only what it stores itself.
    pub fn layout(&self, id: DataId) -> Result<Layout> {
        let mut resolver = Resolver {
            dats: self,
            root: id,
            layouts: FxHashMap::default(),
            ancestors: Vec::new(),
            budget: MAX_ITEMS,
        };
        let desc = resolver.layout(id)?;
        let drafts = desc.elements.values().map(|element| resolver.copy(element)).collect::<Result<_>>()?;
        Ok(Layout { width: desc.width, height: desc.height, elements: resolver.siblings(drafts)? })
    }
}

struct Resolver<'a> {
    dats: &'a Dats,
    root: DataId,
    layouts: FxHashMap<DataId, Rc<LayoutDesc>>,
    /// The elements whose children are being resolved, outermost first.
    ancestors: Vec<DataId>,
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

    fn copy(&mut self, desc: &ElementDesc) -> Result<Draft> {
        let draft = Draft::from(desc);
        self.spend(draft.item_count())?;
        Ok(draft)
    }

    fn siblings(&mut self, mut drafts: Vec<Draft>) -> Result<Vec<Element>> {
        drafts.sort_by_key(|draft| draft.read_order);
        drafts.into_iter().map(|draft| self.element(draft)).collect()
    }

    /// An element takes its base first. Only then do its children, inherited and own, take theirs.
    fn element(&mut self, draft: Draft) -> Result<Element> {
        if self.ancestors.len() == MAX_DEPTH {
            let is_inside_itself = self.ancestors.contains(&draft.id);
            let fault = if is_inside_itself { Fault::LayoutCycle(draft.id.0) } else { Fault::LayoutTooLarge };
            return Err(self.fail(fault));
        }
        let draft = self.inherit(draft, &mut Vec::new())?;
        let (xywh, z) = (draft.xywh(), draft.z());
        let Draft { id, element_type, default_state, edges, state, states, children, .. } = draft;
        self.ancestors.push(id);
        let children = self.siblings(children)?;
        self.ancestors.pop();
        Ok(Element { id, element_type, xywh, z, edges, default_state, state, states, children })
    }

    /// Lays `heir` over its base. `chain` holds the bases that led to it.
    fn inherit(&mut self, heir: Draft, chain: &mut Vec<(DataId, DataId)>) -> Result<Draft> {
        let Some((layout, id)) = heir.base else { return Ok(heir) };
        if chain.contains(&(layout, id)) {
            return Err(self.fail(Fault::LayoutCycle(id.0)));
        }
        if chain.len() == MAX_DEPTH {
            return Err(self.fail(Fault::LayoutTooLarge));
        }
        chain.push((layout, id));
        let Some(base) = self.base(layout, id)? else { return Ok(heir) };
        let mut draft = self.inherit(base, chain)?;
        draft.override_with(heir);
        Ok(draft)
    }

    /// Only the top elements of a layout can be inherited from.
    fn base(&mut self, layout: DataId, element: DataId) -> Result<Option<Draft>> {
        let Some(source) = self.dats.report(self.layout(layout)) else {
            self.spend(MISSING_BASE_COST)?;
            return Ok(None);
        };
        let base =
            source.elements.get(element).ok_or_else(|| self.fail(Fault::LayoutBase { layout, element }));
        self.dats.report(base).map(|base| self.copy(base)).transpose()
    }
}
