//! A secure trade: both players' offers side by side, their totals, and who has accepted.

use super::item_row::ItemRow;
use crate::hud::{Hud, Panel, slot};
use crate::widgets::{list_height, name_and_tail, window, with_commas};
use arwic_client::{Command, DropTarget, Offer, Trade};
use arwic_protocol::{ItemType, WeenieDesc};
use arwic_ui::theme;
use egui::style::ScrollStyle;
use egui::{Button, Label, Rangef, RichText, ScrollArea, Ui};
use std::time::Duration;

const WIDTH: Rangef = Rangef { min: 300.0, max: 400.0 };
/// What a narrow screen keeps for the inventory, from which offers are dragged.
const ROOM_FOR_INVENTORY: f32 = 385.0;
/// How long Accept stays off after the offers change, so that a click meant for the old ones is lost.
const LOOK_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct TradePanel {
    /// The revision on show, and since when.
    shown: Option<(u32, Duration)>,
}

impl Panel for TradePanel {
    /// The window is open for as long as the session has a trade, so the panel places it itself.
    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let Some(trade) = hud.session().trade() else { return };
        let now = hud.session().now();
        self.shown.take_if(|(revision, _)| *revision != trade.revision);
        let (_, since) = *self.shown.get_or_insert((trade.revision, now));
        let mut is_open = true;
        window(ui, "Trade", &mut is_open, [0.0, 0.21], |ui| {
            contents(ui, hud, trade, now >= since + LOOK_TIME)
        });
        if !is_open {
            hud.send(Command::CloseTrade);
        }
    }
}

fn contents(ui: &mut Ui, hud: &mut Hud<'_>, trade: &Trade, is_settled: bool) {
    ui.set_width(WIDTH.clamp(ui.ctx().content_rect().width() - ROOM_FOR_INVENTORY));
    // The bar shows that there are more offers than fit.
    ui.spacing_mut().scroll = ScrollStyle::solid();
    ui.columns(2, |columns| {
        side(&mut columns[0], hud, "You", &trade.mine, trade.accepted, "Drag items here.");
        side(
            &mut columns[1],
            hud,
            &trade.partner_name,
            &trade.theirs,
            trade.partner_accepted,
            "Nothing yet.",
        );
    });
    ui.horizontal_wrapped(|ui| {
        let is_empty = trade.mine.is_empty() && trade.theirs.is_empty();
        let can_accept = is_settled && !is_empty && !trade.accepted && trade.is_described();
        if ui.add_enabled(can_accept, Button::new("Accept")).clicked() {
            hud.send(Command::AcceptTrade { revision: trade.revision });
        }
        if ui.add_enabled(trade.accepted, Button::new("Withdraw")).clicked() {
            hud.send(Command::DeclineTrade);
        }
        if ui.add_enabled(!is_empty, Button::new("Clear both")).clicked() {
            hud.send(Command::ResetTrade);
        }
        if trade.theirs.iter().filter_map(|offer| offer.weenie.as_deref()).any(is_pack) {
            ui.colored_label(theme::BAD, "A pack may be empty")
                .on_hover_text("The server does not show what is in a pack until it is yours.");
        }
    });
    if let Some(is_allowed) = slot::accept_drop(hud, &ui.response(), DropTarget::Trade) {
        slot::highlight(ui.painter(), ui.min_rect(), if is_allowed { theme::GOOD } else { theme::BAD });
    }
}

fn is_pack(weenie: &WeenieDesc) -> bool {
    weenie.item_type.contains(ItemType::CONTAINER)
}

fn side(ui: &mut Ui, hud: &mut Hud<'_>, name: &str, offers: &[Offer], has_accepted: bool, if_empty: &str) {
    ui.horizontal(|ui| {
        name_and_tail(ui, RichText::new(format!("{name} ({})", offers.len())).color(theme::GOLD), |ui| {
            if has_accepted {
                ui.colored_label(theme::GOOD, "Accepted");
            }
        });
    });
    let height = list_height(ui, 200.0, 280.0);
    let list = ScrollArea::vertical().id_salt(if_empty).max_height(height).min_scrolled_height(height);
    list.auto_shrink(false).show(ui, |ui| {
        if offers.is_empty() {
            ui.weak(if_empty);
        }
        for offer in offers {
            match &offer.weenie {
                Some(weenie) => {
                    ItemRow { id: offer.id, weenie, name: &offer_name(offer, weenie) }.on_offer(ui, hud)
                }
                None => _ = ui.weak("…"),
            }
        }
    });
    let weenies = || offers.iter().filter_map(|offer| offer.weenie.as_deref());
    let value: u64 = weenies().map(|it| u64::try_from(it.value.unwrap_or(0)).unwrap_or(0)).sum();
    let burden: u64 = weenies().map(|it| u64::from(it.burden.unwrap_or(0))).sum();
    let totals = format!("Value {} · burden {}", with_commas(value), with_commas(burden));
    ui.add(Label::new(RichText::new(totals).weak().size(11.5)).truncate());
}

/// The count comes first, so that a long name cannot push it out of sight.
fn offer_name(offer: &Offer, weenie: &WeenieDesc) -> String {
    let item = offer.item();
    let name = item.full_name.as_ref().unwrap_or(&weenie.name);
    match item.stack.filter(|count| *count > 1) {
        Some(count) => format!("{} × {name}", with_commas(count)),
        None => name.clone(),
    }
}
