//! A vendor's wares, and what the vendor would pay for the player's things.

use crate::hud::{Hud, Panel, slot};
use crate::widgets::{counted, list, name_and_tail, tabs, window, with_commas};
use arwic_client::{Command, DropTarget, Object, Shop};
use arwic_protocol::WeenieDesc;
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{DragValue, Sense, Ui};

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
        window(ui, "Shop", &mut is_open, [0.0, 0.21], |ui| self.contents(ui, hud, shop));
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
        list(ui, if self.tab == Tab::Buying { "wares" } else { "sales" }, 250.0).show(ui, |ui| {
            match self.tab {
                Tab::Buying => self.wares(ui, hud, shop),
                Tab::Selling => sellable_items(ui, hud, shop),
            }
        });
        ui.horizontal(|ui| {
            match &shop.currency {
                Some(currency) => ui.weak(format!("Prices are in {currency}")),
                None => ui.weak(format!("You have {}", counted(hud.session().player().coins(), "coin"))),
            };
            let is_sold = |class| shop.wares.iter().any(|ware| ware.weenie.weenie_class == class);
            if hud.session().components().iter().any(|it| it.carried < it.wanted && is_sold(it.class)) {
                hud.button(ui, "Fill components", Command::BuyComponents);
            }
        });
        slot::accept_drop(hud, &ui.response(), DropTarget::Object(shop.id));
    }

    fn wares(&self, ui: &mut Ui, hud: &mut Hud<'_>, shop: &Shop) {
        for ware in &shop.wares {
            let amount = self.amount.min(ware.stock.unwrap_or(u32::MAX));
            if row(ui, hud, ware.id, &ware.weenie, &ware.full_name(), "Buy", ware.cost(amount)) {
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
        if row(ui, hud, item.id, &item.weenie, &item.full_name(), "Sell", price.into()) {
            hud.send(hud.sale_of(item.id));
        }
    }
}

/// Shows an item with its price and a button. Returns whether the button was clicked. A click on the item examines it.
fn row(
    ui: &mut Ui,
    hud: &mut Hud<'_>,
    id: ObjectId,
    weenie: &WeenieDesc,
    name: &str,
    verb: &str,
    price: u64,
) -> bool {
    let mut clicked = false;
    ui.horizontal(|ui| {
        let rect = slot::icon(ui, hud, id, weenie);
        if hud.session().selected_ware().map(|ware| ware.id).or(hud.selected()) == Some(id) {
            slot::highlight(ui.painter(), rect, theme::GOLD);
        }
        let icon = ui
            .interact(rect, egui::Id::unique(("shop row", id)), Sense::CLICK)
            .on_hover_text("Click to examine");
        let is_name_clicked = name_and_tail(ui, name, |ui| {
            clicked = ui.button(verb).accessible_name(format!("{verb} {name}")).clicked();
            ui.colored_label(theme::GOLD, with_commas(price));
        });
        if is_name_clicked || icon.clicked() || icon.secondary_clicked() {
            hud.examine(id);
        }
    });
    clicked
}
