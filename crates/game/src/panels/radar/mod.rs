//! The radar, which turns with the camera, and the player's coordinates under it.

mod blip;

pub(super) use blip::{Blip, with_height};

use crate::hud::{Hud, Panel};
use crate::widgets::{LabelButton, outlined_text};
use arwic_client::{Command, PlayerOption};
use arwic_ui::theme;
use arwic_wire::Position;
use egui::{Align2, Area, Color32, Id, Sense, Shape, Stroke, Ui, Vec2, vec2};

const RADIUS: f32 = 62.0;
const METRES_OUTDOORS: f32 = 75.0;
const METRES_INDOORS: f32 = 25.0;

pub(super) struct RadarPanel;

impl Panel for RadarPanel {
    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let player = &hud.player_position();
        Area::new(Id::unique("radar")).anchor(Align2::RIGHT_TOP, [-16.0, 14.0]).fade_in(false).show(
            ui.ctx(),
            |ui| {
                ui.set_width(2.0 * RADIUS);
                disc(ui, hud, player);
                if !hud.session().player().option(PlayerOption::ShowCoordinates) {
                    return;
                }
                ui.add_space(4.0);
                ui.vertical_centered(|ui| {
                    theme::floating_frame()
                        .inner_margin(2)
                        .show(ui, |ui| ui.label(hud.session().coordinates(player)));
                });
            },
        );
    }
}

fn disc(ui: &mut Ui, hud: &mut Hud<'_>, player: &Position) {
    let up = hud.camera_heading();
    let response = ui.allocate_response(Vec2::splat(2.0 * RADIUS), Sense::CLICK).label_button("Radar");
    let painter = ui.painter();
    let centre = response.rect.center();
    let towards = |heading: f32| Vec2::angled((heading - up - 90.0).to_radians());
    painter.circle(centre, RADIUS, theme::WELL.gamma_multiply(0.78), Stroke::new(2.5, theme::BRASS));
    painter.circle_stroke(centre, RADIUS / 2.0, Stroke::new(1.0, theme::BRASS.gamma_multiply(0.35)));

    let scale = RADIUS / if player.cell.is_indoors() { METRES_INDOORS } else { METRES_OUTDOORS };
    let mut hovered = None;
    for object in hud.session().objects().iter() {
        let Some((blip, position)) = Blip::of(hud.session(), object).zip(object.position()) else { continue };
        let away = (position.global() - player.global()).as_vec3();
        let at = centre + (towards(90.0) * away.x + towards(0.0) * away.y) * scale;
        if at.distance(centre) > RADIUS - 5.0 {
            continue;
        }
        blip.paint(painter, at, away.z);
        if hud.selected() == Some(object.id) {
            painter.circle_stroke(at, 5.5, Stroke::new(1.0, Color32::WHITE));
        }
        if response.hover_pos().is_some_and(|pointer| pointer.distance(at) < 6.0) {
            hovered = Some((object, away.z));
        }
    }

    let corner = |turn: f32, length: f32| centre + towards(player.frame.heading() + turn) * length;
    let arrow = vec![corner(0.0, 6.0), corner(140.0, 5.0), corner(220.0, 5.0)];
    painter.add(Shape::convex_polygon(arrow, theme::GOOD, Stroke::NONE));
    for (letter, heading, colour) in [
        ("N", 0.0, theme::GOLD),
        ("E", 90.0, theme::TEXT),
        ("S", 180.0, theme::TEXT),
        ("W", 270.0, theme::TEXT),
    ] {
        outlined_text(
            painter,
            centre + towards(heading) * RADIUS + vec2(0.0, 0.5),
            Align2::CENTER_CENTER,
            letter,
            13.0,
            colour,
        );
    }
    if let Some((object, up)) = hovered
        && response.on_hover_text_at_pointer(with_height(&object.full_name(), up)).clicked()
    {
        hud.send(Command::Click { object: object.id });
    }
}
