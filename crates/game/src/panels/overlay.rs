//! Frame and network figures.

use crate::canvas::Canvas;
use arwic_net::Client;
use egui::{Align2, Grid, Ui};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// The figures are means over this long.
const SPAN: Duration = Duration::from_secs(2);

/// When each recent frame began, and how long it worked.
#[derive(Default)]
pub(crate) struct Overlay(VecDeque<(Instant, Duration)>);

impl Overlay {
    pub(crate) fn count_frame(&mut self, began: Instant) {
        self.0.push_back((began, began.elapsed()));
        while self.0.len() > 2 && self.0.front().is_some_and(|(first, _)| began - *first > SPAN) {
            self.0.pop_front();
        }
    }

    pub(crate) fn show(&self, ui: &Ui, canvas: &Canvas, client: Option<&Client>) {
        let frames = self.0.len().max(2) as f32;
        let span = self.0.back().zip(self.0.front()).map_or(SPAN, |(last, first)| last.0 - first.0);
        let work: Duration = self.0.iter().map(|(_, work)| *work).sum();
        let scene = canvas.scene.stats();
        let mut rows = vec![
            ("Frames", format!("{:.1} a second", (frames - 1.0) / span.as_secs_f32().max(1e-3))),
            ("Work", format!("{:.1} ms a frame", work.as_secs_f32() * 1e3 / frames)),
            ("Drawn", format!("{} calls, {} triangles", scene.draw_calls, scene.triangles)),
            ("GPU", canvas.adapter_name()),
        ];
        if let Some(client) = client {
            let link = client.stats();
            let round_trip = link.round_trip.map(|time| format!("{:.0} ms", time.as_secs_f32() * 1e3));
            rows.extend([
                ("Round trip", round_trip.unwrap_or_else(|| "not yet known".to_owned())),
                ("Resent", link.resent.to_string()),
                ("Objects", client.session().objects().len().to_string()),
                ("Unknown messages", client.session().message_counts().undecoded.to_string()),
            ]);
        }
        super::anchored(ui, "overlay", Align2::LEFT_TOP, 112.0, |ui| {
            Grid::new("figures").spacing([10.0, 1.0]).show(ui, |ui| {
                for (name, figure) in rows {
                    ui.weak(name);
                    ui.label(figure);
                    ui.end_row();
                }
            });
        });
    }
}
