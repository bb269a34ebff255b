//! Names over creatures, and over whatever is hovered or selected.

use crate::canvas::Canvas;
use crate::hud::Hud;
use crate::widgets::{HEALTH, kind_colour, outlined_text};
use arwic_client::{Object, PlayerOption};
use arwic_scene::Shot;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Ui, accesskit, pos2, vec2};
use glam::Vec2;

/// A creature's name starts to fade at this distance from the player, in metres.
const FADE_START: f32 = 28.0;
/// The distance at which it has gone.
const FADE_END: f32 = 40.0;
const TEXT_SIZE: f32 = 13.5;
/// How many other names one may be lifted over. If it is still not clear, it is left out.
const MAX_LIFTS: usize = 2;

/// Shows the names for the shot that `canvas` has just drawn.
pub(super) fn show(ui: &Ui, canvas: &Canvas, shot: &Shot, hud: &Hud<'_>) {
    let session = hud.session();
    let to_point = |pixel: Vec2| pos2(pixel.x, pixel.y) * (ui.max_rect().max.x / shot.size.x as f32);
    // The selection's name is placed first, then that of what is hovered, and then the nearest.
    let mut labels = Vec::from_iter(canvas.scene().labels().iter().rev());
    labels.sort_by_key(|label| (hud.selected() != Some(label.id), shot.hover != Some(label.id)));
    let mut taken = Vec::new();
    for label in labels {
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
        let name = object.full_name();
        let size =
            ui.painter().layout_no_wrap(name.to_string(), FontId::proportional(TEXT_SIZE), colour).size();
        let Some(place) = clear_place(Align2::CENTER_BOTTOM.anchor_size(top - vec2(0.0, 6.0), size), &taken)
        else {
            continue;
        };
        taken.push(place);
        outlined_text(ui.painter(), place.min, Align2::LEFT_TOP, &name, TEXT_SIZE, colour);
        if let Some(health) = object.health.filter(|_| is_selected && object.is_creature()) {
            health_bar(ui.painter(), top - vec2(0.0, 3.0), health);
        }
    }
}

/// The place for a name, at `wanted` or above it, where it covers none of those that are `taken`.
fn clear_place(wanted: Rect, taken: &[Rect]) -> Option<Rect> {
    let mut place = wanted;
    for _ in 0..=MAX_LIFTS {
        let Some(other) = taken.iter().find(|other| other.intersects(place.expand2(vec2(3.0, 0.0)))) else {
            return Some(place);
        };
        place = place.translate(vec2(0.0, other.top() - place.bottom() - 1.0));
    }
    None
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_on_one_spot_stack_three_high_and_one_beside_them_stays_put() {
        let name = |x, y| Rect::from_min_size(pos2(x, y), vec2(50.0, 15.0));
        let mut taken = Vec::new();
        for wanted in
            [name(0.0, 100.0), name(20.0, 104.0), name(-20.0, 96.0), name(0.0, 100.0), name(90.0, 100.0)]
        {
            taken.extend(clear_place(wanted, &taken));
        }
        assert_eq!(taken, [name(0.0, 100.0), name(20.0, 84.0), name(-20.0, 68.0), name(90.0, 100.0)]);
    }
}
