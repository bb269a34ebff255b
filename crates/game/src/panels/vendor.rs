//! A vendor's wares, and what the vendor would pay for the player's things.

use crate::hud::{Hud, Panel, slot};
use crate::widgets::{counted, tabs, window, with_commas};
use arwic_client::{Command, DropTarget, Object, Shop};
use arwic_protocol::WeenieDesc;
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{Align, DragValue, Label, Layout, ScrollArea, Ui};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
enum Tab {
    #[default]
    Buying,
    Selling,
}

pub(super) struct VendorPanel {
    tab: Tab,
    /// How many of a ware a click buys.
    amount: u32,
}

impl Default for VendorPanel {
    fn default() -> Self {
        Self { tab: Tab::default(), amount: 1 }
    }
}

impl Panel for VendorPanel {
    /// The window is open for as long as the session has a shop, so the panel places it itself.
    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let Some(shop) = hud.session().vendor() else { return };
        let mut is_open = true;
        window(ui, "Shop", &mut is_open, [0.0, 0.16], |ui| self.contents(ui, hud, shop));
        if !is_open {
            hud.send(Command::Close);
        }
    }
}

impl VendorPanel {
    fn contents(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, shop: &Shop) {
        ui.set_width(330.0);
        ui.colored_label(theme::GOLD, hud.name_of(shop.id));
        ui.horizontal(|ui| {
            tabs(ui, &mut self.tab, [(Tab::Buying, "Buying"), (Tab::Selling, "Selling")]);
            if self.tab == Tab::Buying {
                ui.weak("  How many");
                ui.add(DragValue::new(&mut self.amount).range(1..=5000)).accessible_name("Amount to buy");
            }
        });
        ScrollArea::vertical().id_salt(self.tab).max_height(230.0).auto_shrink([false, true]).show(
            ui,
            |ui| match self.tab {
                Tab::Buying => self.wares(ui, hud, shop),
                Tab::Selling => sellable_items(ui, hud, shop),
            },
        );
        match &shop.currency {
            Some(currency) => ui.weak(format!("Prices are in {currency}")),
            None => ui.weak(format!("You have {}", counted(hud.session().player().coins(), "coin"))),
        };
        slot::accept_drop(hud, &ui.response(), DropTarget::Object(shop.id));
    }

    fn wares(&self, ui: &mut Ui, hud: &mut Hud<'_>, shop: &Shop) {
        for ware in &shop.wares {
            let amount = self.amount.min(ware.stock.unwrap_or(u32::MAX));
            if row(ui, hud, ware.id, &ware.weenie, "Buy", ware.cost(amount)) {
                hud.send(Command::Buy { item: ware.id, amount });
            }
        }
    }
}

fn sellable_items(ui: &mut Ui, hud: &mut Hud<'_>, shop: &Shop) {
    let offer_for = |item: &Object| match hud.chosen_amount(item.id) {
        Some(amount) => shop.offer_for_part(item, amount),
        None => shop.offer_for(item),
    };
    // What is worn is left off the list, so that a slip of the mouse does not sell it.
    let packed = hud.session().inventory().filter(|item| item.wielder().is_none());
    let offers: Vec<_> = packed.filter_map(|item| Some((item, offer_for(item)?))).collect();
    if offers.is_empty() {
        ui.weak("You carry nothing that is wanted here.");
    }
    for (item, price) in offers {
        if row(ui, hud, item.id, &item.weenie, "Sell", price.into()) {
            hud.send(hud.sale_of(item.id));
        }
    }
}

/// Shows an item with its price and a button. Returns whether the button was clicked.
fn row(ui: &mut Ui, hud: &Hud<'_>, id: ObjectId, weenie: &WeenieDesc, verb: &str, price: u64) -> bool {
    let shown = ui.horizontal(|ui| {
        slot::icon(ui, hud, id, weenie);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let button = ui.button(verb).accessible_name(format!("{verb} {}", weenie.name));
            ui.colored_label(theme::GOLD, with_commas(price));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(&weenie.name).truncate())
            });
            button.clicked()
        })
    });
    shown.inner.inner
}
