//! One item, or one stack of them.

use crate::model::template::{COIN, ItemTemplate, ItemType};
use arwic_wire::ObjectId;
use std::sync::Arc;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Item {
    pub id: ObjectId,
    pub template: Arc<ItemTemplate>,
    pub count: u32,
    pub wielded: bool,
    /// What a pack holds. Packs do not nest.
    pub contents: Vec<Item>,
}

impl Item {
    pub(crate) fn new(id: ObjectId, template: &Arc<ItemTemplate>, count: u32) -> Self {
        Self { id, template: template.clone(), count, wielded: false, contents: Vec::new() }
    }

    pub(crate) fn item_type(&self) -> ItemType {
        self.template.item_type
    }

    pub(crate) fn is_pack(&self) -> bool {
        self.template.capacity > 0
    }

    pub(crate) fn is_coin(&self) -> bool {
        self.template.key == COIN
    }

    /// The burden of the whole stack, or of a pack with its contents.
    pub(crate) fn burden(&self) -> u32 {
        self.total(|template| template.burden)
    }

    /// The value of the whole stack, or of a pack with its contents.
    pub(crate) fn value(&self) -> u32 {
        self.total(|template| template.value)
    }

    fn total(&self, per_unit: impl Fn(&ItemTemplate) -> u32) -> u32 {
        let stacks = self.with_contents().map(|item| per_unit(&item.template).saturating_mul(item.count));
        stacks.fold(0, u32::saturating_add)
    }

    /// This item, and then what it holds.
    pub(crate) fn with_contents(&self) -> impl Iterator<Item = &Item> {
        std::iter::once(self).chain(&self.contents)
    }
}
