//! The open shop: its wares, buying and selling.

use crate::command::require;
use crate::items::signed;
use crate::jobs::{Plan, Refusable, Signal, Step};
use crate::{Event, Failure, Item, Object, Session};
use arwic_protocol::{GameAction, ItemAmount, ItemType, Vendor, WeenieDesc};
use arwic_wire::ObjectId;

/// What ACE asks for a trade note, whatever the vendor's own rate.
const NOTE_RATE: f32 = 1.15;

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
    reach: f32,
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
    /// The price of one.
    pub price: u32,
}

impl Ware {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.weenie.name
    }
}

impl Shop {
    /// What the vendor would pay for the whole of an item, or none if it does not deal in such things.
    pub fn offer_for(&self, item: &Object) -> Option<u32> {
        let value =
            item.weenie.value.filter(|value| *value > 0 && self.buys.intersects(item.weenie.item_type))?;
        let rate = if item.weenie.item_type == ItemType::PROMISSORY_NOTE { 1.0 } else { self.buy_rate };
        Some(((rate * value as f32 + 0.1).floor() as u32).max(1))
    }
}

impl Session {
    /// The open shop.
    pub fn vendor(&self) -> Option<&Shop> {
        self.vendor.as_ref()
    }

    fn shop(&self) -> Result<&Shop, Failure> {
        self.vendor().ok_or_else(|| Failure::invalid("No shop is open: use a vendor first."))
    }

    pub(crate) fn ware(&self, id: ObjectId) -> Result<&Ware, Failure> {
        let ware = self.shop()?.wares.iter().find(|ware| ware.id == id);
        ware.ok_or_else(|| Failure::Invalid(format!("The shop does not sell {id}.")))
    }

    pub(crate) fn on_vendor(&mut self, vendor: &Vendor) {
        let wares = vendor.items.iter().map(|item| {
            let weenie = item.weenie.clone();
            let rate =
                if weenie.item_type == ItemType::PROMISSORY_NOTE { NOTE_RATE } else { vendor.sell_rate };
            let value = weenie.value.unwrap_or(0) as f32 / f32::from(weenie.stack_size.unwrap_or(1).max(1));
            let price = ((rate * value - 0.1).ceil() as u32).max(1);
            Ware { id: item.id, weenie, stock: item.amount.try_into().ok(), price }
        });
        let (id, wares): (_, Vec<_>) = (vendor.id, wares.collect());
        let items = wares.iter().map(|ware| Item {
            id: ware.id,
            name: Some(ware.name().to_owned()),
            stack: ware.stock,
        });
        self.out.emit(Event::VendorOpened { id, items: items.collect() });
        let currency = (vendor.currency != 0).then(|| vendor.currency_name.clone());
        let (buys, buy_rate, reach) = (vendor.buys, vendor.buy_rate, self.range_of(id));
        self.vendor = Some(Shop { id, wares, currency, buys, buy_rate, reach });
        self.signal(Signal::ShopOpened(id));
    }

    pub(crate) fn shop_tick(&mut self) {
        if self
            .vendor()
            .is_some_and(|shop| self.distance_to(shop.id).is_some_and(|distance| distance > shop.reach))
        {
            self.vendor = None;
        }
    }

    pub(crate) fn plan_buy(&self, id: ObjectId, amount: u32) -> Plan {
        let (vendor, ware) = (self.shop()?.id, self.ware(id)?);
        let most = ware.stock.unwrap_or(u16::MAX.into());
        require((1..=most).contains(&amount), || {
            format!("The amount must be from 1 to {most}, not {amount}.")
        })?;
        let buy = GameAction::Buy {
            vendor,
            items: vec![ItemAmount { amount: signed(amount), id }],
            currency: Some(0),
        };
        Ok(vec![Step::new(buy, &[Signal::UseDone], Refusable::AsTrade)])
    }

    pub(crate) fn plan_sell(&self, id: ObjectId) -> Plan {
        let (shop, item) = (self.shop()?, self.carried(id)?);
        require(shop.offer_for(item).is_some(), || format!("This vendor will not buy the {}.", item.name()))?;
        let items = vec![ItemAmount { amount: signed(item.stack().unwrap_or(1)), id }];
        Ok(vec![Step::new(
            GameAction::Sell { vendor: shop.id, items },
            &[Signal::UseDone],
            Refusable::AsTrade,
        )])
    }
}
