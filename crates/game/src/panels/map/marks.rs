//! What is marked on the map: the player, fellows, the last corpse, and what the radar would show.

use super::viewport::Viewport;
use crate::hud::Hud;
use crate::panels::radar::{Blip, with_height};
use crate::widgets::outlined_text;
use arwic_client::{MapMark, MapMarkKind};
use arwic_ui::theme;
use arwic_wire::Position;
use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

/// Zoomed out further than this many metres to a point, the blips would hide each other.
const BLIPS_UP_TO: f64 = 3.0;
/// Points between the map's edge and the mark of what lies beyond it.
const EDGE: f32 = 9.0;

/// Draws the objects in sight, and returns the name of the one under the pointer.
pub(super) fn paint_blips(
    painter: &Painter,
    hud: &Hud<'_>,
    view: Viewport,
    pointer: Option<Pos2>,
) -> Option<String> {
    let (session, mut hovered) = (hud.session(), None);
    for object in session.objects().iter().filter(|_| view.metres_per_point <= BLIPS_UP_TO) {
        let Some((blip, position)) = Blip::of(session, object).zip(object.position()) else { continue };
        let at = view.to_screen(position.global().truncate());
        let up = position.frame.origin.z - hud.player_position().frame.origin.z;
        painter.circle_filled(at, 4.2, Color32::from_black_alpha(170));
        blip.paint(painter, at, up);
        if pointer.is_some_and(|pointer| pointer.distance(at) < 6.0) {
            hovered = Some(with_height(&object.full_name(), up));
        }
    }
    hovered
}

/// A mark that is out of view is shown at the edge, on its side.
pub(super) fn paint_mark(painter: &Painter, view: Viewport, mark: &MapMark) {
    let at = view.kept_inside(view.to_screen(mark.position.global().truncate()), EDGE);
    let colour = colour(mark.kind);
    painter.circle_filled(at, 6.0, theme::WELL);
    match mark.kind {
        MapMarkKind::Corpse => {
            painter.line_segment([at - vec2(0.0, 4.5), at + vec2(0.0, 4.5)], Stroke::new(1.8, colour));
            painter.line_segment([at + vec2(-3.2, -1.3), at + vec2(3.2, -1.3)], Stroke::new(1.8, colour))
        }
        MapMarkKind::FellowLastSeen => painter.circle_stroke(at, 3.6, Stroke::new(1.3, colour)),
        _ => painter.circle_filled(at, 4.0, colour),
    };
    let (side, anchor) = if at.x > view.rect.center().x + 40.0 {
        (-9.0, Align2::RIGHT_CENTER)
    } else {
        (9.0, Align2::LEFT_CENTER)
    };
    outlined_text(painter, at + vec2(side, 0.0), anchor, &mark.name, 12.0, colour);
}

pub(super) fn paint_player(painter: &Painter, view: Viewport, player: &Position) {
    let at = view.kept_inside(view.to_screen(player.global().truncate()), EDGE);
    let corner = |turn: f32, length: f32| {
        at + Vec2::angled((player.frame.heading() + turn - 90.0).to_radians()) * length
    };
    let arrow = vec![corner(0.0, 8.0), corner(140.0, 6.5), corner(220.0, 6.5)];
    painter.add(Shape::convex_polygon(arrow, Color32::WHITE, Stroke::new(1.2, theme::WELL)));
}

pub(super) fn colour(kind: MapMarkKind) -> Color32 {
    if kind == MapMarkKind::Corpse { theme::BAD } else { theme::GOOD }
}
