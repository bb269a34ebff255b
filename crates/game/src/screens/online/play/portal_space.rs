//! The tunnel that covers the world while the player is between two places.

use egui::{Color32, Mesh, Rect, Ui, Vec2};
use std::f32::consts::TAU;

/// The most seconds for which the tunnel stays after an arrival, while the new place loads.
const LOADING_TIME: f64 = 2.0;
/// Seconds in which it then fades.
const FADE_TIME: f64 = 0.5;
const RINGS: u32 = 36;
const SPOKES: u32 = 72;
const WALL: Color32 = Color32::from_rgb(24, 10, 58);
const STREAK: Color32 = Color32::from_rgb(150, 84, 240);
const FAR_END: Color32 = Color32::from_rgb(236, 222, 255);

#[derive(Default)]
pub(super) struct PortalSpace {
    /// The time at which it will have faded away.
    fade_ends: f64,
    /// When the player was last in portal space. Entering the world counts, even if no frame saw that.
    arrived_at: Option<f64>,
}

impl PortalSpace {
    pub(super) fn show(&mut self, ui: &Ui, in_portal_space: bool, is_loading: bool) {
        let now = ui.input(|input| input.time);
        if in_portal_space {
            self.arrived_at = None;
        }
        let arrived_at = *self.arrived_at.get_or_insert(now);
        if in_portal_space || (is_loading && now < arrived_at + LOADING_TIME) {
            self.fade_ends = now + FADE_TIME;
        }
        if now < self.fade_ends {
            let opacity = ((self.fade_ends - now) / FADE_TIME) as f32;
            ui.painter().add(tunnel(ui.max_rect(), (now % 3600.0) as f32, opacity));
        }
    }
}

/// Rings round a bright point, which rush outwards and twist.
fn tunnel(window: Rect, seconds: f32, opacity: f32) -> Mesh {
    let reach = 0.56 * window.size().length();
    let bend = Vec2::new((1.1 * seconds).sin(), (0.8 * seconds).cos()) * 0.08 * window.height();
    let mut mesh = Mesh::default();
    for ring in 0..=RINGS {
        let out = (ring as f32 / RINGS as f32).powi(2);
        let depth = -(out + 0.01).ln();
        for spoke in 0..SPOKES {
            let angle = TAU * spoke as f32 / SPOKES as f32;
            let twist = (5.0 * angle + 3.0 * depth + 4.0 * seconds).sin();
            let ripple = (5.0 * depth - 3.0 * angle + 11.0 * seconds).sin();
            let streak = (0.5 + 0.32 * twist + 0.18 * ripple).powi(2) * (1.0 - 0.5 * out);
            let colour = WALL.lerp_to_gamma(STREAK, streak).lerp_to_gamma(FAR_END, (-14.0 * out).exp());
            let point = window.center() + bend * (1.0 - out) + Vec2::angled(angle) * out * reach;
            mesh.colored_vertex(point, colour.gamma_multiply(opacity));
            if ring > 0 {
                let [own, next] = [spoke, (spoke + 1) % SPOKES].map(|spoke| ring * SPOKES + spoke);
                mesh.add_triangle(own, next, own - SPOKES);
                mesh.add_triangle(next, next - SPOKES, own - SPOKES);
            }
        }
    }
    mesh
}
