//! The row of spells in effect, under the vitals.

use crate::hud::{Hud, PanelRequest, Request, spell_slot};
use crate::widgets::{LabelButton, outlined_text};
use arwic_client::{ActiveKind, ActiveSpell, PlayerOption};
use arwic_ui::theme;
use egui::{Align2, Sense, Ui, vec2};

/// Two rows. The rest are counted, and the spell book lists them.
const MOST_SHOWN: usize = 12;
const ICON: f32 = 30.0;
/// From here on the time left is in a warning colour.
const LAST_SECONDS: f64 = 60.0;

/// A click on any of them opens the list.
pub(super) fn show(ui: &mut Ui, hud: &mut Hud<'_>) {
    let mut all = hud.session().enchantments();
    all.retain(|active| !active.surpassed);
    if all.is_empty() {
        return;
    }
    let shown = if all.len() > MOST_SHOWN { MOST_SHOWN - 1 } else { all.len() };
    let mut clicked = false;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.5, 2.0);
        for active in &all[..shown] {
            clicked |= icon(ui, hud, active);
        }
        if shown < all.len() {
            clicked |= ui.small_button(format!("+{}", all.len() - shown)).clicked();
        }
    });
    if clicked {
        hud.windows().open(super::spell_book::TITLE);
        hud.request(Request::Panel(PanelRequest::ListEffects));
    }
}

/// Returns whether it was clicked.
fn icon(ui: &mut Ui, hud: &Hud<'_>, active: &ActiveSpell) -> bool {
    let response = ui
        .allocate_response(vec2(ICON, ICON + 12.0), Sense::CLICK)
        .label_button(format!("In effect: {}", active.name));
    let rect = response.rect;
    spell_slot::paint_active(ui.painter(), hud, rect.with_max_y(rect.top() + ICON), active);
    let (text, colour) = match active.seconds {
        _ if active.kind == ActiveKind::Vitae => {
            (format!("{}%", hud.session().player().vitae_penalty()), theme::BAD)
        }
        _ if !hud.session().player().option(PlayerOption::ShowSpellDurations) => (String::new(), theme::TEXT),
        Some(seconds @ ..LAST_SECONDS) => (format!("{:.0}s", seconds.ceil()), theme::GOLD),
        Some(seconds @ ..6000.0) => (format!("{:.0}m", seconds / 60.0), theme::TEXT),
        Some(seconds) => (format!("{:.0}h", seconds / 3600.0), theme::TEXT),
        None => (String::new(), theme::TEXT),
    };
    outlined_text(ui.painter(), rect.center_bottom(), Align2::CENTER_BOTTOM, &text, 10.5, colour);
    let tooltip = |ui: &mut Ui| {
        ui.colored_label(theme::GOLD, &active.name);
        ui.label(&active.description);
    };
    response.on_hover_ui(tooltip).clicked()
}
