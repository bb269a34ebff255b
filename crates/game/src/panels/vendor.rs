//! A vendor's wares, and what the vendor would pay for the player's things. Ticked rows change hands together.

use super::item_row::ItemRow;
use crate::hud::{Hud, Panel, slot};
use crate::widgets::{counted, list, tabs, window, with_commas};
use arwic_client::{Command, DropTarget, Kind, Object, Shop};
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::style::ScrollStyle;
use egui::{Button, DragValue, TextEdit, Ui};
use std::collections::{BTreeMap, BTreeSet};

/// The most of one ware that the panel buys at once.
const MOST: u32 = 5000;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
enum Tab {
    #[default]
    Buying,
    Selling,
}

pub(super) struct VendorPanel {
    tab: Tab,
    /// How many of a ware a click buys or ticks.
    amount: u32,
    basket: Basket,
}

/// What the player has chosen in one shop.
#[derive(Default)]
struct Basket {
    shop: Option<ObjectId>,
    filter: String,
    to_buy: BTreeMap<ObjectId, u32>,
    to_sell: BTreeSet<ObjectId>,
}

impl Default for VendorPanel {
    fn default() -> Self {
        Self { tab: Tab::default(), amount: 1, basket: Basket::default() }
    }
}

impl Panel for VendorPanel {
    /// The window is open for as long as the session has a shop, so the panel places it itself.
    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let shop = hud.session().vendor();
        if self.basket.shop != shop.map(|shop| shop.id) {
            self.basket = Basket { shop: shop.map(|shop| shop.id), ..Basket::default() };
        }
        let Some(shop) = shop else { return };
        let mut is_open = true;
        window(ui, "Shop", &mut is_open, [0.0, 0.21], |ui| self.contents(ui, hud, shop));
        if !is_open {
            hud.send(Command::Close);
        }
    }
}

impl VendorPanel {
    fn contents(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, shop: &Shop) {
        crate::widgets::set_width(ui, 350.0);
        // A bar that floats would cover the buttons.
        ui.spacing_mut().scroll = ScrollStyle::solid();
        ui.horizontal(|ui| {
            ui.colored_label(theme::GOLD, hud.name_of(shop.id));
            match &shop.currency {
                Some(currency) => ui.weak(format!("Prices are in {currency}")),
                None => ui.weak(format!("You have {}", counted(hud.session().player().coins(), "coin"))),
            };
        });
        ui.horizontal(|ui| {
            tabs(ui, &mut self.tab, [(Tab::Buying, "Buying"), (Tab::Selling, "Selling")]);
            ui.add(TextEdit::singleline(&mut self.basket.filter).hint_text("Filter").desired_width(90.0))
                .accessible_name("Filter by name");
            if self.tab == Tab::Buying {
                ui.weak("How many");
                ui.add(DragValue::new(&mut self.amount).range(1..=MOST)).accessible_name("Amount to buy");
            }
        });
        match self.tab {
            Tab::Buying => self.basket.buying(ui, hud, shop, self.amount),
            Tab::Selling => self.basket.selling(ui, hud, shop),
        }
        slot::accept_drop(hud, &ui.response(), DropTarget::Object(shop.id));
    }
}

impl Basket {
    fn is_listed(&self, name: &str) -> bool {
        name.to_lowercase().contains(&self.filter.trim().to_lowercase())
    }

    /// A ticked row stays on the list whatever the filter, so that nothing unseen is bought or sold.
    fn buying(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, shop: &Shop, amount: u32) {
        self.to_buy.retain(|id, _| shop.wares.iter().any(|ware| ware.id == *id));
        let wares = shop
            .wares
            .iter()
            .filter(|it| self.to_buy.contains_key(&it.id) || self.is_listed(&it.full_name()));
        let wares = Vec::from_iter(wares);
        list(ui, "wares", 250.0).show(ui, |ui| {
            if wares.is_empty() {
                ui.weak("Nothing like that is sold here.");
            }
            for ware in &wares {
                let (name, most) = (ware.full_name(), ware.stock.unwrap_or(MOST).max(1));
                let mut is_ticked = self.to_buy.contains_key(&ware.id);
                let mut amount = self.to_buy.get(&ware.id).copied().unwrap_or(amount).min(most);
                let mut is_bought = false;
                let (row, was_ticked) =
                    (ItemRow { id: ware.id, weenie: &ware.weenie, name: &name }, is_ticked);
                row.for_sale(ui, hud, &mut is_ticked, |ui| {
                    if was_ticked {
                        ui.add(DragValue::new(&mut amount).range(1..=most))
                            .accessible_name(format!("Amount of {name}"));
                    } else {
                        is_bought = ui.button("Buy").accessible_name(format!("Buy {name}")).clicked();
                    }
                    ui.colored_label(theme::GOLD, with_commas(ware.cost(amount)));
                });
                if is_bought {
                    hud.send(Command::BuyMany { items: vec![(ware.id, amount)] });
                }
                if is_ticked {
                    self.to_buy.insert(ware.id, amount);
                } else {
                    self.to_buy.remove(&ware.id);
                }
            }
        });
        let total: u64 = wares.iter().filter_map(|ware| Some(ware.cost(*self.to_buy.get(&ware.id)?))).sum();
        let is_affordable = shop.currency.is_some() || total <= hud.session().player().coins().into();
        ui.horizontal(|ui| {
            if ui.add_enabled(!self.to_buy.is_empty() && is_affordable, Button::new("Buy ticked")).clicked() {
                hud.send(Command::BuyMany { items: std::mem::take(&mut self.to_buy).into_iter().collect() });
            }
            if !self.to_buy.is_empty() {
                let colour = if is_affordable { theme::GOLD } else { theme::BAD };
                ui.colored_label(colour, format!("Total {}", with_commas(total)));
            }
            let is_sold = |class| shop.wares.iter().any(|ware| ware.weenie.weenie_class == class);
            if hud.session().components().iter().any(|it| it.carried < it.wanted && is_sold(it.class)) {
                hud.button(ui, "Fill components", Command::BuyComponents);
            }
        });
    }

    fn selling(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, shop: &Shop) {
        let session = hud.session();
        // What is worn is left off the list, so that a slip of the mouse does not sell it. A pack must be empty.
        let is_for_sale = |item: &&Object| {
            item.wielder().is_none()
                && !session.is_on_offer(item.id)
                && session.objects().contents(item.id).next().is_none()
                && (self.to_sell.contains(&item.id) || self.is_listed(&item.full_name()))
        };
        let items = session.inventory().filter(is_for_sale);
        let offers = Vec::from_iter(items.filter_map(|item| Some((item, shop.offer_for(item)?))));
        self.to_sell.retain(|id| offers.iter().any(|(item, _)| item.id == *id));
        list(ui, "sales", 250.0).show(ui, |ui| {
            if offers.is_empty() {
                ui.weak("You carry nothing like that which is wanted here.");
            }
            for (item, price) in &offers {
                self.sale_row(ui, hud, shop, item, *price);
            }
        });
        let ticked = offers.iter().filter(|(item, _)| self.to_sell.contains(&item.id));
        let total: u64 = ticked.map(|(_, price)| u64::from(*price)).sum();
        ui.horizontal(|ui| {
            if ui.add_enabled(!self.to_sell.is_empty(), Button::new("Sell ticked")).clicked() {
                hud.send(Command::SellMany {
                    items: std::mem::take(&mut self.to_sell).into_iter().collect(),
                });
            }
            // A pack is seldom meant, so it must be ticked by itself.
            let loose = offers.iter().map(|(item, _)| *item).filter(|item| item.kind() != Kind::Pack);
            let unticked = Vec::from_iter(loose.map(|item| item.id).filter(|id| !self.to_sell.contains(id)));
            if !unticked.is_empty() && ui.button("Tick all").clicked() {
                self.to_sell.extend(unticked);
            }
            if !self.to_sell.is_empty() {
                if ui.button("Untick").clicked() {
                    self.to_sell.clear();
                }
                ui.colored_label(theme::GOLD, format!("Total {}", with_commas(total)));
            }
        });
    }

    /// The button sells the chosen part of a stack, and a tick stands for the whole of it.
    fn sale_row(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, shop: &Shop, item: &Object, whole_price: u32) {
        let (name, mut is_ticked, mut is_sold) = (item.full_name(), self.to_sell.contains(&item.id), false);
        let part = hud.chosen_amount(item.id).filter(|_| !is_ticked);
        let price = part.and_then(|amount| shop.offer_for_part(item, amount)).unwrap_or(whole_price);
        let (row, was_ticked) = (ItemRow { id: item.id, weenie: &item.weenie, name: &name }, is_ticked);
        row.for_sale(ui, hud, &mut is_ticked, |ui| {
            let sell = ui.add_enabled(!was_ticked, Button::new("Sell"));
            is_sold = sell.accessible_name(format!("Sell {name}")).clicked();
            ui.colored_label(theme::GOLD, with_commas(price));
        });
        if is_sold {
            hud.send(hud.sale_of(item.id));
        }
        if is_ticked {
            self.to_sell.insert(item.id);
        } else {
            self.to_sell.remove(&item.id);
        }
    }
}
