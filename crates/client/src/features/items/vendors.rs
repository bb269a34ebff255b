//! The open shop: its wares and its prices.

use super::containers::use_range;
use super::placing::check_not_on_offer;
use crate::context::Context;
use crate::event::{Event, Item};
use crate::failure::Failure;
use crate::names::name_with_material;
use crate::objects::Object;
use crate::requests::Signal;
use crate::view::View;
use arwic_protocol::{ItemType, Vendor, VendorItem, WeenieDesc, price};
use arwic_wire::ObjectId;
use std::borrow::Cow;

/// A vendor's shop. It closes when the player walks away.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Shop {
    /// The vendor.
    pub id: ObjectId,
    /// What is for sale.
    pub wares: Vec<Ware>,
    /// What it takes as payment, if not coins.
    pub currency: Option<String>,
    buys: ItemType,
    buy_rate: f32,
    range: f32,
}

/// Something for sale. It is not in the object table.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Ware {
    /// Its id.
    pub id: ObjectId,
    /// What it is.
    pub weenie: WeenieDesc,
    /// How many there are, if there is a limit.
    pub stock: Option<u32>,
    /// The price of one. For more, see [`Self::cost`].
    pub price: u32,
    sell_rate: f32,
}

impl Ware {
    fn new(item: &VendorItem, sell_rate: f32) -> Self {
        let stock = item.amount.try_into().ok();
        let mut ware = Self { id: item.id, weenie: item.weenie.clone(), stock, price: 0, sell_rate };
        ware.price = ware.cost(1).try_into().unwrap_or(u32::MAX);
        ware
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.weenie.name
    }

    /// Its name with its material in front.
    pub fn full_name(&self) -> Cow<'_, str> {
        name_with_material(&self.weenie)
    }

    /// What the vendor charges for so many. It rounds once for each stack, so this can be less than so many
    /// times [`Self::price`].
    pub fn cost(&self, amount: u32) -> u64 {
        let weenie = &self.weenie;
        // The description's value is that of the stack on show.
        let shown_value = u64::try_from(weenie.value.unwrap_or(0)).unwrap_or(0);
        let shown_size = u64::from(weenie.stack_size.unwrap_or(1).max(1));
        let value_of = |size| u32::try_from(shown_value * u64::from(size) / shown_size).unwrap_or(u32::MAX);
        price::purchase_cost(
            self.sell_rate,
            weenie.item_type,
            amount,
            weenie.max_stack_size.unwrap_or(1).into(),
            value_of,
        )
    }
}

impl Shop {
    /// What the vendor would pay for the whole of an item, or none if it does not deal in such things.
    pub fn offer_for(&self, item: &Object) -> Option<u32> {
        self.offer_for_part(item, item.count())
    }

    /// As [`Self::offer_for`], for `amount` of a stack.
    pub fn offer_for_part(&self, item: &Object, amount: u32) -> Option<u32> {
        let whole =
            item.weenie.value.filter(|value| *value > 0 && self.buys.intersects(item.weenie.item_type))?;
        let size = item.count().max(1);
        let value = u64::from(whole.cast_unsigned()) * u64::from(amount.clamp(1, size)) / u64::from(size);
        Some(price::buy_cost(self.buy_rate, item.weenie.item_type, value as u32))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Vendors {
    open: Option<Shop>,
    selected: Option<ObjectId>,
}

impl Vendors {
    pub(crate) fn shop(&self) -> Option<&Shop> {
        self.open.as_ref()
    }

    pub(crate) fn ware(&self, id: ObjectId) -> Option<&Ware> {
        self.shop()?.wares.iter().find(|ware| ware.id == id)
    }

    pub(crate) fn selected(&self) -> Option<&Ware> {
        self.ware(self.selected?)
    }

    /// Selects a ware and returns it. Any other id selects none.
    pub(crate) fn select(&mut self, id: Option<ObjectId>) -> Option<ObjectId> {
        self.selected = id.filter(|id| self.ware(*id).is_some());
        self.selected
    }

    /// The server keeps no shop open, so it is not told.
    pub(crate) fn close(&mut self) {
        self.open = None;
    }

    pub(crate) fn require_shop(&self) -> Result<&Shop, Failure> {
        self.shop().ok_or_else(|| Failure::invalid("No shop is open: use a vendor first."))
    }

    /// What the vendor pays for a carried item, or why it will not buy it.
    pub(crate) fn price_paid_for(&self, view: View<'_>, id: ObjectId) -> Result<u32, Failure> {
        let shop = self.require_shop()?;
        let item = view.carried(id)?;
        let unwanted = || Failure::Invalid(format!("This vendor will not buy the {}.", item.name()));
        check_not_on_offer(view, item)?;
        shop.offer_for(item).ok_or_else(unwanted)
    }

    pub(crate) fn on_vendor(&mut self, cx: &mut Context<'_>, vendor: &Vendor) {
        let id = vendor.id;
        self.selected.take_if(|_| self.open.as_ref().is_none_or(|shop| shop.id != id));
        let wares = Vec::from_iter(vendor.items.iter().map(|item| Ware::new(item, vendor.sell_rate)));
        let items = wares.iter().map(|ware| Item {
            id: ware.id,
            name: Some(ware.name().to_owned()),
            stack: ware.stock,
            full_name: Some(ware.full_name().into_owned()).filter(|name| name != ware.name()),
        });
        cx.out.emit(Event::VendorOpened { id, items: items.collect() });
        self.open = Some(Shop {
            id,
            wares,
            currency: (vendor.currency != 0).then(|| vendor.currency_name.clone()),
            buys: vendor.buys,
            buy_rate: vendor.buy_rate,
            range: use_range(cx, id),
        });
        cx.signal(Signal::ShopOpened(id));
    }

    pub(crate) fn on_removed(&mut self, id: ObjectId) {
        self.open.take_if(|shop| shop.id == id);
    }

    /// Closes a shop that the player has walked away from.
    pub(crate) fn tick(&mut self, cx: &Context<'_>) {
        self.open.take_if(|shop| cx.distance_to(shop.id).is_some_and(|distance| distance > shop.range));
    }
}
