//! The turning picture of a character.

use crate::canvas::Canvas;
use crate::widgets::LabelButton;
use arwic_client::Session;
use arwic_looks::{Figure, Wardrobe};
use arwic_scene::TurntableShot;
use arwic_ui::theme;
use egui::{CursorIcon, Sense, Stroke, StrokeKind, Ui, Vec2};

/// Degrees a second that the whole body turns by itself.
const TURN_SPEED: f32 = 30.0;
/// Degrees that a face turns each way by itself.
const SWAY: f32 = 25.0;
const DEGREES_A_POINT: f32 = 0.8;
/// How fast the camera and the face settle, in parts a second.
const EASING: f32 = 6.0;

/// What a preview shows.
pub(super) struct Sitter<'a> {
    pub(super) session: &'a Session,
    pub(super) wardrobe: &'a Wardrobe,
    pub(super) figure: Figure,
    pub(super) shows_face: bool,
}

#[derive(Default)]
pub(super) struct Preview {
    shot: TurntableShot,
    /// Once it has been dragged it stays as it was left, until the picture changes between body and face.
    dragged_while: Option<bool>,
}

impl Preview {
    pub(super) fn show(&mut self, ui: &mut Ui, size: Vec2, canvas: &mut Canvas, sitter: &Sitter<'_>) {
        let mouse = ui.allocate_response(size, Sense::DRAG).label_button("Preview");
        let (seconds, elapsed) = ui.input(|input| (input.time, input.stable_dt.min(0.25)));
        let (shot, easing) = (&mut self.shot, 1.0 - (-EASING * elapsed).exp());
        self.dragged_while.take_if(|showed_face| *showed_face != sitter.shows_face);
        if mouse.dragged() {
            self.dragged_while = Some(sitter.shows_face);
        }
        shot.turn += match self.dragged_while {
            Some(_) => mouse.drag_delta().x * DEGREES_A_POINT,
            None if sitter.shows_face => (SWAY * (0.7 * seconds).sin() as f32 - shot.turn) * easing,
            None => TURN_SPEED * elapsed,
        };
        shot.turn = (shot.turn + 180.0).rem_euclid(360.0) - 180.0;
        shot.closeness += (f32::from(u8::from(sitter.shows_face)) - shot.closeness) * easing;
        shot.elapsed = elapsed;
        shot.size = (glam::Vec2::new(size.x, size.y) * ui.pixels_per_point()).round().as_uvec2();
        shot.is_pack = sitter.session.place().is_some_and(|place| place.authored().is_some());
        canvas.draw_figure(ui, mouse.rect, sitter.wardrobe.dats(), &sitter.figure, shot);
        ui.painter().rect_stroke(mouse.rect, 0, Stroke::new(1.0, theme::BRASS), StrokeKind::Inside);
        mouse.on_hover_cursor(CursorIcon::Grab).on_hover_text("Drag to turn");
    }
}
