//! A fellow's health, stamina and mana, as the screen and the fellowship's page show them.

use super::context::Hud;
use crate::widgets::{HEALTH, LabelButton, MANA, STAMINA, outlined_text, share_left};
use arwic_client::{Command, Fellow, Fellowship, Pool};
use arwic_ui::theme;
use egui::{Align2, Color32, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

const HEALTH_HEIGHT: f32 = 16.0;
const THIN_HEIGHT: f32 = 4.0;
/// With more others than this, they take two columns under the vitals.
const ONE_COLUMN: usize = 3;
/// The least width at which the health is also given in figures.
const FIGURES_WIDTH: f32 = 180.0;

/// The leader, then the rest by name. The server's own order changes as members come and go.
pub(crate) fn in_order(fellowship: &Fellowship) -> Vec<&Fellow> {
    let mut members = Vec::from_iter(&fellowship.members);
    members.sort_by_key(|&fellow| (fellow.id != fellowship.leader, &fellow.name));
    members
}

/// The player's fellows, if there are any, across the width of a panel.
pub(crate) fn show_others(ui: &mut Ui, hud: &mut Hud<'_>) {
    let session = hud.session();
    let Some(fellowship) = &session.social().fellowship else { return };
    let mut others = in_order(fellowship);
    others.retain(|fellow| fellow.id != session.player().id);
    if others.is_empty() {
        return;
    }
    ui.separator();
    let gap = 3.0;
    let columns = if others.len() > ONE_COLUMN { 2 } else { 1 };
    let width = ((ui.available_width() + gap) / columns as f32 - gap).floor();
    for row in others.chunks(columns) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = gap;
            for fellow in row {
                show(ui, hud, fellow, &fellow.name, width);
            }
        });
    }
}

/// A click selects the fellow, as the target of a healing kit or a spell. One who is out of sight is dim.
pub(crate) fn show(ui: &mut Ui, hud: &mut Hud<'_>, fellow: &Fellow, text: &str, width: f32) {
    let session = hud.session();
    let figures = |pool: Pool| format!("{} / {}", pool.current, pool.max);
    let response = ui
        .allocate_response(vec2(width, HEALTH_HEIGHT + THIN_HEIGHT), Sense::CLICK)
        .label_button(format!("Fellow: {text}, health {}", figures(fellow.health)));
    let rect = response.rect;
    let is_near = session.objects().get(fellow.id).is_some();
    let painter = ui.painter_at(rect);
    let fill = |rect: Rect, pool: Pool, colour: Color32| {
        let colour = colour.gamma_multiply(if is_near { 1.0 } else { 0.5 });
        painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * share_left(pool)), 1, colour);
    };
    painter.rect_filled(rect, 2, theme::WELL);
    let (top, bottom) = rect.split_top_bottom_at_y(rect.top() + HEALTH_HEIGHT);
    let (stamina, mana) = bottom.split_left_right_at_fraction(0.5);
    fill(top.with_max_y(top.bottom() - 1.0), fellow.health, HEALTH);
    fill(stamina.with_max_x(stamina.right() - 1.0), fellow.stamina, STAMINA);
    fill(mana, fellow.mana, MANA);

    let mut line = top.shrink2(vec2(4.0, 0.0));
    if width >= FIGURES_WIDTH {
        let health = outlined_text(
            &painter,
            line.right_center(),
            Align2::RIGHT_CENTER,
            &figures(fellow.health),
            12.0,
            theme::TEXT,
        );
        line.max.x = health.left() - 4.0;
    }
    let leads = session.social().fellowship.as_ref().is_some_and(|it| it.leader == fellow.id);
    let colour = if leads { theme::GOLD } else { theme::TEXT };
    let clipped = painter.with_clip_rect(top.with_max_x(line.right()));
    outlined_text(&clipped, line.left_center(), Align2::LEFT_CENTER, text, 12.0, colour);
    if hud.selected() == Some(fellow.id) {
        painter.rect_stroke(rect, 2, Stroke::new(1.0, Color32::WHITE), StrokeKind::Inside);
    }

    let response = response.on_hover_ui(|ui| {
        ui.colored_label(theme::GOLD, format!("{}, level {}", fellow.name, fellow.level));
        for (name, pool) in [("Health", fellow.health), ("Stamina", fellow.stamina), ("Mana", fellow.mana)] {
            ui.label(format!("{name} {}", figures(pool)));
        }
        if !is_near {
            ui.weak("Out of sight");
        }
    });
    if response.clicked() && is_near {
        hud.send(Command::Click { object: fellow.id });
    }
}
