//! The overlay of frame and network figures.

use crate::canvas::Canvas;
use crate::platform::Connection;
use crate::widgets;
use egui::{Align2, Grid, Label, Ui, Vec2, vec2};
use std::collections::VecDeque;
use std::time::Duration;
use web_time::Instant;

/// The frame figures are means over this long.
const AVERAGED_OVER: Duration = Duration::from_secs(2);
/// How many kinds of ignored message are listed under their total.
const IGNORED_KINDS: usize = 4;
/// Below the vitals, below the radar, or between the windows that open on either side.
const PLACES: [(Align2, Vec2); 3] = [
    (Align2::LEFT_TOP, vec2(0.0, 132.0)),
    (Align2::RIGHT_TOP, vec2(0.0, 172.0)),
    (Align2::LEFT_TOP, vec2(380.0, 132.0)),
];

struct Frame {
    began: Instant,
    /// The time that the game's own code took, without waiting for the GPU or the display.
    work: Duration,
}

#[derive(Default)]
pub(crate) struct StatsOverlay {
    /// The recent frames, oldest first.
    frames: VecDeque<Frame>,
}

impl StatsOverlay {
    /// Records a frame that has just ended.
    pub(crate) fn count_frame(&mut self, began: Instant) {
        self.frames.push_back(Frame { began, work: began.elapsed() });
        while self.frames.len() > 2 && began - self.frames[0].began > AVERAGED_OVER {
            self.frames.pop_front();
        }
    }

    pub(crate) fn show(&self, ui: &Ui, canvas: &Canvas, connection: Option<&dyn Connection>) {
        widgets::out_of_the_way(ui, "overlay", &PLACES, |ui| {
            Grid::new("figures").spacing([10.0, 1.0]).max_col_width(200.0).show(ui, |ui| {
                self.frame_rows(ui, canvas);
                if let Some(connection) = connection {
                    connection_rows(ui, connection);
                }
            });
        });
    }

    fn frame_rows(&self, ui: &mut Ui, canvas: &Canvas) {
        let count = self.frames.len().max(2) as f32;
        let span = match (self.frames.front(), self.frames.back()) {
            (Some(first), Some(last)) => last.began - first.began,
            _ => AVERAGED_OVER,
        };
        let work: Duration = self.frames.iter().map(|frame| frame.work).sum();
        let scene = canvas.scene().stats();
        row(ui, "Frames", format!("{:.1} a second", (count - 1.0) / span.as_secs_f32().max(1e-3)));
        row(ui, "Work", format!("{:.1} ms a frame", work.as_secs_f32() * 1e3 / count));
        row(ui, "Drawn", format!("{} calls, {} triangles", scene.draw_calls, scene.triangles));
        ui.weak("GPU");
        ui.add(Label::new(canvas.adapter_name()).wrap());
        ui.end_row();
    }
}

fn connection_rows(ui: &mut Ui, connection: &dyn Connection) {
    let session = connection.session();
    let link = connection.stats();
    let round_trip = link.round_trip.map(|time| format!("{:.0} ms", time.as_secs_f32() * 1e3));
    row(ui, "Round trip", round_trip.unwrap_or_else(|| "not yet known".to_owned()));
    row(ui, "Resent", link.resent.to_string());
    row(ui, "Objects", session.objects().len().to_string());
    row(ui, "Unknown messages", session.message_counts().undecoded.to_string());

    let ignored = session.ignored_messages();
    row(ui, "Ignored messages", ignored.iter().map(|kind| kind.count).sum::<u64>().to_string());
    for kind in ignored.iter().take(IGNORED_KINDS) {
        ui.weak(format!("  {}", kind.name)).on_hover_text(kind.reason);
        ui.label(kind.count.to_string());
        ui.end_row();
    }
}

fn row(ui: &mut Ui, name: &str, figure: String) {
    ui.weak(name);
    ui.label(figure);
    ui.end_row();
}
