//! Spell components: how many are carried, how many are wanted, and buying the difference.

use crate::context::Context;
use crate::failure::{Failure, require};
use crate::features::items::vendors::Vendors;
use crate::names::same_name;
use crate::requests::{Plan, Step};
use crate::view::View;
use arwic_protocol::{GameAction, ItemType, WeenieDesc};
use arwic_wire::{DataId, ObjectId};
use serde::Serialize;
use std::collections::BTreeMap;

/// The most of one component that can be wanted.
pub const MOST_WANTED: u32 = 5000;

/// A kind of spell component.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Component {
    /// Its weenie class.
    pub class: u32,
    /// Its name.
    pub name: String,
    /// How many the player has, in all packs.
    pub carried: u32,
    /// How many the player wants to have.
    pub wanted: u32,
    /// Its icon, if that is known.
    #[serde(skip)]
    pub icon: Option<DataId>,
}

impl Component {
    /// As the DAT files describe it, with none carried or wanted.
    fn of_class(view: View<'_>, class: u32) -> Self {
        let row = view.tables.components().get(&class);
        let name = row.map_or_else(|| format!("Component {class}"), |row| row.name.clone());
        Self { class, name, carried: 0, wanted: 0, icon: row.map(|row| row.icon) }
    }
}

/// Those that are carried, wanted or sold in the open shop, by name.
pub(crate) fn list(view: View<'_>, vendors: &Vendors) -> Vec<Component> {
    let mut all = BTreeMap::new();
    let wares = vendors.shop().into_iter().flat_map(|shop| &shop.wares).map(|ware| (&ware.weenie, 0));
    let carried = view.inventory().map(|item| (&*item.weenie, item.count()));
    for (weenie, count) in wares.chain(carried).filter(|(weenie, _)| is_component(view, weenie)) {
        let (class, name, icon) = (weenie.weenie_class, weenie.name.clone(), Some(weenie.icon));
        let component = all.entry(class).or_insert(Component { class, name, carried: 0, wanted: 0, icon });
        component.carried = component.carried.saturating_add(count);
    }
    for (&class, &wanted) in view.player.wanted_components() {
        all.entry(class).or_insert_with(|| Component::of_class(view, class)).wanted = wanted;
    }
    let mut all = Vec::from_iter(all.into_values());
    all.sort_by(|one, other| one.name.cmp(&other.name));
    all
}

/// ACE goes by the DAT files' list, which leaves out some items of the components' type, such as peas.
fn is_component(view: View<'_>, weenie: &WeenieDesc) -> bool {
    weenie.item_type.contains(ItemType::SPELL_COMPONENTS) && {
        let table = view.tables.components();
        table.is_empty() || table.contains_key(&weenie.weenie_class)
    }
}

/// The class of the component with that name, whether or not one is at hand.
pub(crate) fn named(view: View<'_>, vendors: &Vendors, name: &str) -> Option<u32> {
    let at_hand = list(view, vendors).into_iter().find(|it| same_name(&it.name, name));
    let in_table = || view.tables.components().iter().find(|(_, row)| same_name(&row.name, name));
    at_hand.map(|it| it.class).or_else(|| Some(*in_table()?.0))
}

pub(crate) fn plan_want(cx: &mut Context<'_>, vendors: &Vendors, class: u32, amount: u32) -> Plan {
    require(amount <= MOST_WANTED, || format!("The amount must be from 0 to {MOST_WANTED}, not {amount}."))?;
    let is_known = cx.tables.components().contains_key(&class)
        || list(cx.view(), vendors).iter().any(|it| it.class == class);
    require(is_known, || format!("Class {class} is not a spell component."))?;
    cx.player.preferences_mut().want_component(class, amount);
    Ok(vec![Step::send(GameAction::SetDesiredComponentLevel { weenie_class: class, amount })])
}

/// What the shop has of the components that the player is short of: each ware, and how many.
pub(crate) fn shopping_list(view: View<'_>, vendors: &Vendors) -> Result<Vec<(ObjectId, u32)>, Failure> {
    let shop = vendors.require_shop()?;
    let short = Vec::from_iter(list(view, vendors).into_iter().filter(|it| it.carried < it.wanted));
    if short.is_empty() {
        return Ok(Vec::new());
    }
    let on_sale = |component: &Component| {
        let ware =
            shop.wares.iter().find(|it| it.weenie.weenie_class == component.class && it.stock != Some(0))?;
        let most = ware.stock.unwrap_or(u32::MAX).min(MOST_WANTED);
        Some((ware, (component.wanted - component.carried).min(most)))
    };
    let order = Vec::from_iter(short.iter().filter_map(on_sale));
    if order.is_empty() {
        return Err(Failure::invalid("This shop sells none of the components that you are short of."));
    }
    let (cost, coins) =
        (order.iter().map(|(ware, amount)| ware.cost(*amount)).sum::<u64>(), view.player.coins());
    require(shop.currency.is_some() || cost <= coins.into(), || {
        format!("The components cost {cost}, and you have {coins}.")
    })?;
    Ok(order.iter().map(|(ware, amount)| (ware.id, *amount)).collect())
}
