//! Names over creatures, and over whatever is hovered or selected.

use crate::canvas::Canvas;
use crate::hud::Hud;
use crate::widgets::{HEALTH, kind_colour, outlined_text};
use arwic_client::{Object, PlayerOption};
use arwic_scene::Shot;
use egui::{Align2, Color32, Painter, Pos2, Rect, Ui, accesskit, pos2, vec2};
use glam::Vec2;

/// A creature's name starts to fade at this distance from the player, in metres.
const FADE_START: f32 = 28.0;
/// The distance at which it has gone.
const FADE_END: f32 = 40.0;

/// Shows the names for the shot that `canvas` has just drawn.
pub(super) fn show(ui: &Ui, canvas: &Canvas, shot: &Shot, hud: &Hud<'_>) {
    let session = hud.session();
    let to_point = |pixel: Vec2| pos2(pixel.x, pixel.y) * (ui.max_rect().max.x / shot.size.x as f32);
    for label in canvas.scene().labels() {
        let object = session.objects().get(label.id).filter(|object| object.id != session.player().id);
        let Some((object, pose)) = object.zip(session.pose(label.id)) else { continue };
        let top = to_point(label.pixel);
        if let Some(feet) = shot.camera.project(pose.position.global(), shot.size) {
            add_to_accessibility_tree(
                ui,
                object,
                Rect::from_two_pos(top, to_point(feet)).expand2(vec2(4.0, 0.0)),
            );
        }
        let is_selected = hud.selected() == Some(object.id);
        let is_hovered = shot.hover == Some(object.id) && session.player().option(PlayerOption::Tooltips);
        let opacity = if is_selected || is_hovered {
            1.0
        } else if object.is_creature() {
            let distance = pose.position.distance(&hud.player_position());
            ((FADE_END - distance) / (FADE_END - FADE_START)).min(1.0)
        } else {
            0.0
        };
        if opacity <= 0.0 {
            continue;
        }
        let colour = kind_colour(object.kind()).gamma_multiply(opacity);
        outlined_text(
            ui.painter(),
            top - vec2(0.0, 6.0),
            Align2::CENTER_BOTTOM,
            &object.full_name(),
            13.5,
            colour,
        );
        if let Some(health) = object.health.filter(|_| is_selected && object.is_creature()) {
            health_bar(ui.painter(), top - vec2(0.0, 3.0), health);
        }
    }
}

fn health_bar(painter: &Painter, centre: Pos2, fraction: f32) {
    let bar = Rect::from_center_size(centre, vec2(46.0, 4.0));
    painter.rect_filled(bar.expand(1.0), 1, Color32::BLACK);
    painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * fraction.clamp(0.0, 1.0)), 1, HEALTH);
}

/// Lets screen readers and tests find an object in the world. It does nothing unless accessibility is on.
fn add_to_accessibility_tree(ui: &Ui, object: &Object, rect: Rect) {
    ui.ctx().accesskit_node_builder(ui.scope_id().with(object.id), |node| {
        node.set_role(egui::Role::Image);
        node.set_label(format!("In view: {}", object.name()));
        node.set_bounds(accesskit::Rect::new(
            rect.left().into(),
            rect.top().into(),
            rect.right().into(),
            rect.bottom().into(),
        ));
    });
}
