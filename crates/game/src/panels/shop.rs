//! A vendor's wares, and what the vendor would pay for the player's things.

use super::{Hud, grouped, slot, tabs};
use arwic_client::{Command, DropTarget, Shop};
use arwic_protocol::WeenieDesc;
use arwic_ui::theme;
use arwic_wire::ObjectId;
use egui::{Align, DragValue, Label, Layout, ScrollArea, Ui};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
enum Side {
    #[default]
    Buying,
    Selling,
}

pub(crate) struct Counter {
    side: Side,
    amount: u32,
}

impl Default for Counter {
    fn default() -> Self {
        Self { side: Side::default(), amount: 1 }
    }
}

impl Counter {
    pub(crate) fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, shop: &Shop) {
        ui.set_width(330.0);
        ui.colored_label(theme::GOLD, hud.name_of(shop.id));
        ui.horizontal(|ui| {
            tabs(ui, &mut self.side, [(Side::Buying, "Buying"), (Side::Selling, "Selling")]);
            if self.side == Side::Buying {
                ui.weak("  How many");
                ui.add(DragValue::new(&mut self.amount).range(1..=5000));
            }
        });
        ScrollArea::vertical().id_salt(self.side).max_height(230.0).auto_shrink([false, true]).show(
            ui,
            |ui| match self.side {
                Side::Buying => self.wares(ui, hud, shop),
                Side::Selling => goods(ui, hud, shop),
            },
        );
        match &shop.currency {
            Some(currency) => ui.weak(format!("Prices are in {currency}")),
            None => ui.weak(format!("You have {} coins", grouped(hud.session.player().coins()))),
        };
        hud.take_drop(&ui.response(), DropTarget::Object(shop.id));
    }

    fn wares(&self, ui: &mut Ui, hud: &mut Hud<'_>, shop: &Shop) {
        for ware in &shop.wares {
            let amount = self.amount.min(ware.stock.unwrap_or(u32::MAX));
            if row(ui, hud, (ware.id, &ware.weenie), "Buy", u64::from(ware.price) * u64::from(amount)) {
                hud.send(Command::Buy { item: ware.id, amount });
            }
        }
    }
}

fn goods(ui: &mut Ui, hud: &mut Hud<'_>, shop: &Shop) {
    let offers: Vec<_> =
        hud.session.inventory().filter_map(|item| Some((item, shop.offer_for(item)?))).collect();
    if offers.is_empty() {
        ui.weak("You carry nothing that is wanted here.");
    }
    for (item, price) in offers.into_iter().filter(|(item, _)| item.wielder().is_none()) {
        if row(ui, hud, (item.id, &item.weenie), "Sell", price.into()) {
            hud.send(Command::Sell { item: item.id });
        }
    }
}

/// Tells whether its button was clicked.
fn row(ui: &mut Ui, hud: &Hud<'_>, (id, weenie): (ObjectId, &WeenieDesc), verb: &str, price: u64) -> bool {
    let shown = ui.horizontal(|ui| {
        let (_, rect) = ui.allocate_space(slot::SIZE);
        slot::well(ui.painter(), rect);
        hud.icon(ui.painter(), rect, id, weenie);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let button = ui.button(verb).accessible_name(format!("{verb} {}", weenie.name));
            ui.colored_label(theme::GOLD, grouped(price));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(&weenie.name).truncate())
            });
            button.clicked()
        })
    });
    shown.inner.inner
}
