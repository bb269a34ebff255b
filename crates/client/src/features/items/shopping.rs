//! Buying and selling, one thing or many in one request, and the line in the chat that says what changed hands.

use super::vendors::{Shop, Vendors, Ware};
use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::failure::{Failure, require};
use crate::outbox::signed;
use crate::requests::{Closing, Refusals, Signal, Step, TRAILING_TIME};
use crate::view::View;
use arwic_protocol::{GameAction, ItemAmount, WeenieError};
use arwic_wire::ObjectId;

/// The most entries of one purchase or sale.
const MAX_ENTRIES: usize = 256;
const REFUSALS: Refusals = Refusals { errors: &[WeenieError::TOO_BUSY_FOR_GIFTS], ..Refusals::NONE };

/// What was asked for. ACE passes over the entries that it will not deal in, and carries out the rest.
#[derive(Debug)]
pub(crate) struct Receipt {
    order: Order,
    currency: Option<String>,
}

#[derive(Debug)]
enum Order {
    Purchase(Vec<(Ware, u32)>),
    Sale(Vec<(ObjectId, Line)>),
}

#[derive(Debug)]
struct Line {
    name: String,
    count: u32,
    price: u64,
}

pub(crate) fn plan_buy(vendors: &Vendors, items: &[(ObjectId, u32)]) -> Result<(Step, Receipt), Failure> {
    let shop = vendors.require_shop()?;
    let order = order_of(vendors, items)?;
    let items = order.iter().map(|(ware, amount)| ItemAmount { amount: signed(*amount), id: ware.id });
    let buy = transaction(GameAction::Buy { vendor: shop.id, items: items.collect(), currency: Some(0) });
    // A service, such as a spell, may bring nothing but the shop's list again. That also follows the purchase of
    // something that another player has just bought, but a service is never sold out.
    let mut proofs = vec![Signal::PlayerAffected];
    proofs.extend(order.iter().all(|(ware, _)| ware.stock.is_none()).then_some(Signal::ShopOpened(shop.id)));
    let step = buy.proven_by(&proofs, TRAILING_TIME, "Nothing was bought.");
    Ok((step, Receipt::new(shop, Order::Purchase(order))))
}

/// Fails unless the player has the coins. ACE refuses such a purchase without saying why.
pub(crate) fn check_coins(
    view: View<'_>,
    vendors: &Vendors,
    items: &[(ObjectId, u32)],
) -> Result<(), Failure> {
    let shop = vendors.require_shop()?;
    let cost: u64 = order_of(vendors, items)?.iter().map(|(ware, amount)| ware.cost(*amount)).sum();
    let coins = view.player.coins();
    require(shop.currency.is_some() || cost <= coins.into(), || {
        format!("That costs {cost}, and you have {coins}.")
    })
}

/// Each ware once, with all that is wanted of it.
fn order_of(vendors: &Vendors, items: &[(ObjectId, u32)]) -> Result<Vec<(Ware, u32)>, Failure> {
    check_length(items.len(), "buy")?;
    let mut order: Vec<(Ware, u32)> = Vec::new();
    for &(id, amount) in items {
        let ware =
            vendors.ware(id).ok_or_else(|| Failure::Invalid(format!("The shop does not sell {id}.")))?;
        match order.iter_mut().find(|(listed, _)| listed.id == id) {
            Some((_, total)) => *total = total.saturating_add(amount),
            None => order.push((ware.clone(), amount)),
        }
    }
    for (ware, amount) in &order {
        let most = ware.stock.unwrap_or(u16::MAX.into());
        require((1..=most).contains(amount), || {
            format!("The amount must be from 1 to {most}, not {amount}.")
        })?;
    }
    Ok(order)
}

/// ACE buys a whole stack, whatever amount the request states.
pub(crate) fn plan_sell(
    view: View<'_>,
    vendors: &Vendors,
    ids: &[ObjectId],
) -> Result<(Step, Receipt), Failure> {
    let shop = vendors.require_shop()?;
    check_length(ids.len(), "sell")?;
    let mut order: Vec<(ObjectId, Line)> = Vec::new();
    for &id in ids {
        let (item, price) = (view.carried(id)?, vendors.price_paid_for(view, id)?);
        if order.iter().all(|(listed, _)| *listed != id) {
            order
                .push((id, Line { name: item.full_name().into(), count: item.count(), price: price.into() }));
        }
    }
    let items = order.iter().map(|(id, line)| ItemAmount { amount: signed(line.count), id: *id }).collect();
    let proofs = Vec::from_iter(ids.iter().copied().map(Signal::ItemChanged));
    let sell = transaction(GameAction::Sell { vendor: shop.id, items });
    Ok((sell.proven_by(&proofs, TRAILING_TIME, "Nothing was sold."), Receipt::new(shop, Order::Sale(order))))
}

fn check_length(length: usize, verb: &str) -> Result<(), Failure> {
    require((1..=MAX_ENTRIES).contains(&length), || {
        format!("Choose from 1 to {MAX_ENTRIES} things to {verb}, not {length}.")
    })
}

fn transaction(action: GameAction) -> Step {
    Step::send(action).closed_by(Closing::VendorTransaction).refused_by(&REFUSALS)
}

impl Receipt {
    fn new(shop: &Shop, order: Order) -> Self {
        Self { order, currency: shop.currency.clone() }
    }

    /// Follows the server's word that the deal is made. It fails if a part of it was not.
    pub(crate) fn show(self, cx: &mut Context<'_>, vendors: &Vendors) -> Result<(), Failure> {
        let (view, mut done, mut left) = (cx.view(), Vec::new(), Vec::new());
        let (verb, participle) = match self.order {
            Order::Purchase(order) => {
                for (ware, amount) in order {
                    // What a player once sold keeps its id, and goes whole. The vendor's own wares stay on its list.
                    let is_carried = view.carries(ware.id);
                    let count = ware.stock.filter(|_| is_carried).unwrap_or(amount);
                    let line = Line { name: ware.full_name().into(), count, price: ware.cost(count) };
                    let is_gone = vendors.shop().is_some() && vendors.ware(ware.id).is_none();
                    if is_gone && !is_carried { &mut left } else { &mut done }.push(line);
                }
                ("buy", "bought")
            }
            Order::Sale(order) => {
                for (id, line) in order {
                    if view.carries(id) { &mut left } else { &mut done }.push(line);
                }
                ("sell", "sold")
            }
        };
        if !done.is_empty() {
            let total: u64 = done.iter().map(|line| line.price).sum();
            let currency = self.currency.as_deref().unwrap_or(if total == 1 { "coin" } else { "coins" });
            cx.note(ChatKind::System, &format!("You {verb} {} for {total} {currency}.", list(&done)));
        }
        if left.is_empty() {
            Ok(())
        } else {
            Err(Failure::Refused(format!("Not {participle}: {}.", list(&left))))
        }
    }
}

/// Lines of one name are counted together.
fn list(lines: &[Line]) -> String {
    let mut counts: Vec<(&str, u64)> = Vec::new();
    for line in lines {
        match counts.iter_mut().find(|(name, _)| *name == line.name) {
            Some((_, count)) => *count += u64::from(line.count),
            None => counts.push((&line.name, line.count.into())),
        }
    }
    let entry =
        |(name, count): (&str, u64)| if count == 1 { name.into() } else { format!("{name} ×{count}") };
    Vec::<String>::from_iter(counts.into_iter().map(entry)).join(", ")
}
