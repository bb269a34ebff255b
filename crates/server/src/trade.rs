//! Dealing with people: gifts, buying and selling.

use crate::ledger::Changes;
use crate::outbox::signed;
use crate::prelude::*;
use crate::templates::{ItemTemplate, PersonTemplate, Templates};
use arwic_protocol::{CharacterOption, ItemAmount, ItemType, PropertyInstanceId, Vendor, VendorItem};

/// The share of an item's value that a vendor pays, and the multiple that it asks.
const BUY_RATE: f32 = 0.5;
const SELL_RATE: f32 = 1.0;
/// A vendor's wares have no limit, so each has one id for good: this plus its class.
const WARES: u32 = 0x7FF0_0000;
/// The most lines in one purchase or sale.
const LINES: usize = 256;

/// Rounded as ACE rounds them, for a whole stack at once.
fn asking_price(value: u32) -> u32 {
    ((SELL_RATE * value as f32 - 0.1).ceil() as u32).max(1)
}

fn offered_price(value: u32) -> u32 {
    ((BUY_RATE * value as f32 + 0.1).floor() as u32).max(1)
}

fn ware(template: &Arc<ItemTemplate>) -> Item {
    Item::new(ObjectId(WARES + template.class), template, 1)
}

impl Server {
    /// The ware with that id, whoever sells it.
    pub(crate) fn ware(&self, id: ObjectId) -> Option<Item> {
        self.templates.items.values().map(ware).find(|ware| ware.id == id)
    }

    fn person(&self, who: ObjectId, id: ObjectId) -> Outcome<Arc<PersonTemplate>> {
        match &self.seen(who, id)?.role {
            Role::Person(person) => Ok(person.clone()),
            _ => Err("That is nobody to deal with.".into()),
        }
    }

    fn wares(&self, who: ObjectId, vendor: ObjectId) -> Outcome<Vec<Item>> {
        let wares: Vec<_> = self
            .person(who, vendor)?
            .sells
            .iter()
            .filter_map(|key| self.templates.items.get(key))
            .map(ware)
            .collect();
        require(!wares.is_empty(), "That is no trader.")?;
        Ok(wares)
    }

    /// A person turns to a player and says a line; a vendor also shows its wares.
    pub(crate) fn address(&mut self, who: ObjectId, id: ObjectId) {
        self.chat_with(who, id);
        self.show_wares(who, id);
    }

    pub(crate) fn chat_with(&mut self, who: ObjectId, id: ObjectId) {
        let (Ok(person), Ok(player), Ok(body)) = (self.person(who, id), self.body(who), self.body(id)) else {
            return;
        };
        self.move_body(id, Spot { heading: body.spot.bearing(player.spot.point), ..body.spot });
        self.halt(id);
        if let Some(line) = self.dice.choice(&person.says) {
            self.whisper(id, who, line);
        }
    }

    fn show_wares(&mut self, who: ObjectId, id: ObjectId) {
        let Ok(wares) = self.wares(who, id) else { return };
        let vendor = Vendor {
            id,
            buys: ItemType::all() - ItemType::MONEY,
            max_value: 1_000_000,
            buys_magic: true,
            buy_rate: BUY_RATE,
            sell_rate: SELL_RATE,
            items: wares
                .iter()
                .map(|ware| VendorItem { amount: -1, id: ware.id, weenie: self.loose_item(ware).weenie })
                .collect(),
            ..Vendor::default()
        };
        self.event(who, GameEvent::Vendor(Box::new(vendor)));
    }

    fn add_to(&mut self, holding: &mut Holding, template: &Arc<ItemTemplate>, count: u32) -> Outcome {
        require(holding.add(template, count, || self.ids.object()), "There is no room in your packs.")
    }

    fn add_coins(&mut self, holding: &mut Holding, count: u32) -> Outcome {
        let coin = self.templates.items.get(Templates::COIN).cloned().ok_or(WeenieError::NO_OBJECT)?;
        self.add_to(holding, &coin, count)
    }

    pub(crate) fn buy(&mut self, who: ObjectId, vendor: ObjectId, order: &[ItemAmount]) -> Outcome<Deal> {
        require((1..=LINES).contains(&order.len()), "Choose something to buy.")?;
        let (wares, before, mut changes) =
            (self.wares(who, vendor)?, self.holding(who).clone(), Changes::default());
        let own = changes.of(self, who);
        for line in order {
            let ware = wares.iter().find(|ware| ware.id == line.id).ok_or("That is not for sale.")?;
            let count = u32::try_from(line.amount)
                .ok()
                .filter(|count| *count > 0)
                .ok_or("That is not an amount to buy.")?;
            require(
                own.pay(asking_price(ware.template.value.saturating_mul(count))),
                "You do not have enough coins.",
            )?;
            self.add_to(own, &ware.template, count)?;
        }
        self.check_burden(who, &mut changes)?;
        Ok(Deal::new(move |server| server.end_trade(who, vendor, &before)).saving(changes).at(vendor))
    }

    /// As on ACE, a stack is sold whole.
    pub(crate) fn sell(&mut self, who: ObjectId, vendor: ObjectId, order: &[ItemAmount]) -> Outcome<Deal> {
        require((1..=LINES).contains(&order.len()), "Choose something to sell.")?;
        self.wares(who, vendor)?;
        let (mut changes, mut sold, mut price) = (Changes::default(), Vec::new(), 0u32);
        for line in order {
            let taken = self.take(&mut changes, who, line.id, None)?;
            let again = sold.iter().any(|earlier: &crate::inventory::Taken| earlier.item.id == line.id);
            require(taken.holder == who && !again, "You do not carry that.")?;
            require(taken.item.template.key != Templates::COIN, "Coins cannot be sold.")?;
            require(taken.item.contents.is_empty(), "A pack must be empty to be sold.")?;
            price = price.saturating_add(offered_price(taken.item.value()));
            sold.push(taken);
        }
        let unpaid = changes.of(self, who).clone();
        let own = changes.of(self, who);
        self.add_coins(own, price)?;
        let deal = Deal::new(move |server| {
            for taken in &sold {
                server.report_leaving(who, taken);
                server.report_handed_over(who, vendor, &taken.item);
                server.stamps.remove(&taken.item.id);
            }
            server.end_trade(who, vendor, &unpaid);
        });
        Ok(deal.saving(changes).at(vendor))
    }

    fn end_trade(&mut self, who: ObjectId, vendor: ObjectId, before: &Holding) {
        self.report_changes(who, before);
        self.sound(who, Sound::PICK_UP_ITEM);
        self.show_wares(who, vendor);
    }

    fn report_handed_over(&mut self, who: ObjectId, to: ObjectId, item: &Item) {
        self.report_link(who, item.id, PropertyInstanceId::CONTAINER, ObjectId(0));
        self.event(
            who,
            GameEvent::ItemInContainer {
                item: item.id,
                container: to,
                placement: 0,
                kind: item.content().kind,
            },
        );
        self.send(who, &self.deletion(item.id));
    }

    /// A person takes one of what it wants, however many are offered.
    pub(crate) fn give(&mut self, who: ObjectId, to: ObjectId, id: ObjectId, amount: i32) -> Outcome<Deal> {
        let item = self.carried(who, id)?.clone();
        require((1..=signed(item.count)).contains(&amount), "That is not an amount that you can give.")?;
        let (receiver, giver) = (self.seen(who, to)?.name.clone(), self.name_of(who));
        let want = match &self.body(to)?.role {
            Role::Person(person) => {
                let want = person.wants.iter().find(|want| want.item == item.template.key);
                Some(want.cloned().ok_or(Denial::about(WeenieError::NOT_WANTED, receiver.clone()))?)
            }
            Role::Player
                if to != who && self.option(to, CharacterOption::LET_OTHER_PLAYERS_GIVE_YOU_ITEMS) =>
            {
                None
            }
            _ => return Err(Denial::about(WeenieError::NOT_ACCEPTING_GIFTS, receiver)),
        };
        let amount = if want.is_some() { 1 } else { amount };
        let mut changes = Changes::default();
        let taken =
            self.take(&mut changes, who, id, Some(amount).filter(|amount| *amount < signed(item.count)))?;
        let unpaid = changes.of(self, who).clone();
        if let Some(want) = &want {
            let own = changes.of(self, who);
            self.add_coins(own, want.coins)?;
        } else {
            let fits = changes.of(self, to).stow(taken.item.clone()).is_ok()
                && self.check_burden(to, &mut changes).is_ok();
            require(fits, Denial::about(WeenieError::CANNOT_CARRY_MORE, receiver.clone()))?;
        }
        let name = self.item_name(&item);
        let gift = if amount > 1 { format!("{amount} x {name}") } else { name.into() };
        let deal = Deal::new(move |server| {
            server.report_leaving(who, &taken);
            match &taken.rest {
                Some(rest) => server.report_stack(who, rest),
                None => server.report_handed_over(who, to, &taken.item),
            }
            server.inform(who, ChatType::BROADCAST, format!("You give {receiver} {gift}."));
            server.sound(to, Sound::RECEIVE_ITEM);
            server.report_changes(who, &unpaid);
            if let Some(want) = want {
                server.whisper(to, who, &want.thanks);
                server.inform(
                    who,
                    ChatType::BROADCAST,
                    format!("{receiver} gives you {} coins.", want.coins),
                );
                server.grant_experience(who, want.experience);
            } else {
                server.report_received(to, taken.item.id);
                server.report_load(to);
                server.inform(to, ChatType::BROADCAST, format!("{giver} gives you {gift}."));
            }
        });
        Ok(deal.saving(changes).at(to))
    }
}
