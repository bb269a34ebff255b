//! The minimap, with north up. Its size is capped, and a stroke redraws only the pixels that it changed.

use crate::action::{Action, CameraMove};
use crate::state::State;
use arwic_terrain::{Map, Point, Rect};
use arwic_ui::theme;
use egui::{Color32, ColorImage, Sense, Stroke, TextureHandle, TextureOptions, Ui};
use glam::{Vec2, vec2};

/// The most pixels along a side.
const SIDE: i32 = 256;
const MAX_DOTS: usize = 2000;

#[derive(Default)]
pub(super) struct Minimap {
    texture: Option<TextureHandle>,
    /// The [`State::map_id`] that the texture was made for.
    map_id: u64,
}

impl Minimap {
    pub(super) fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let map = state.map();
        let view = &state.view;
        let texture = self.update(ui, state);

        let tiles = vec2(map.width() as f32, map.height() as f32);
        let scale = ui.available_width() / tiles.max_element();
        let size = egui::vec2(tiles.x, tiles.y) * scale;
        let (frame, response) = ui
            .allocate_exact_size(egui::vec2(ui.available_width(), size.y.max(60.0)), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Minimap"));
        let area = egui::Rect::from_center_size(frame.center(), size);
        let painter = ui.painter_at(frame);
        let place = |spot: Vec2| area.min + egui::vec2(spot.x + 0.5, spot.y + 0.5) * scale;
        if let Some(at) = response.interact_pointer_pos() {
            let spot = vec2(at.x - area.min.x, at.y - area.min.y) / scale - 0.5;
            actions.push(Action::Camera(CameraMove::LookAt(spot)));
        }

        painter.rect_filled(frame, 0.0, theme::WELL);
        painter.image(
            texture,
            area,
            egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        for object in map.objects().iter().step_by(map.objects().len() / MAX_DOTS + 1) {
            let active = state.pack.kinds().get(&object.kind).is_none_or(|kind| kind.behaviour.is_some());
            let dot = egui::Rect::from_center_size(place(object.at.as_vec2()), egui::Vec2::splat(2.0));
            painter.rect_filled(
                dot,
                0.0,
                if active { Color32::WHITE } else { Color32::from_black_alpha(55) },
            );
        }
        if let Some(start) = map.start() {
            painter.circle(place(start.as_vec2()), 3.0, theme::GOLD, Stroke::new(1.0, theme::WELL));
        }
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        let seen = corners.map(|corner| place(view.level_spot(map, corner * view.size.as_vec2())));
        painter.add(egui::Shape::closed_line(seen.into(), Stroke::new(1.2, theme::TEXT)));
        painter.rect_stroke(frame, 0.0, Stroke::new(1.0, theme::BRASS), egui::StrokeKind::Inside);
    }

    /// Repaints the pixels of the chunks that have changed, or all of them for another map or size.
    fn update(&mut self, ui: &Ui, state: &State) -> egui::TextureId {
        let map = state.map();
        if self.map_id != state.map_id {
            self.map_id = state.map_id;
            self.texture = None;
        }
        let stride = (map.width().max(map.height()) + SIDE - 1) / SIDE;
        let pixel_of = |point: Point| Point::new(point.x / stride, point.y / stride);
        let pixels = |area: Rect| Rect { min: pixel_of(area.min), max: pixel_of(area.max) };
        let paint = |pixels: Rect| {
            let colours = pixels
                .points()
                .map(|pixel| colour(map, Point::new(pixel.x * stride, pixel.y * stride), stride));
            ColorImage::new([pixels.width() as usize, pixels.height() as usize], colours.collect())
        };
        let whole = || ui.ctx().load_texture("minimap", paint(pixels(map.bounds())), TextureOptions::LINEAR);
        let all = pixels(map.bounds());
        self.texture.take_if(|texture| texture.resolution() != [all.width() as usize, all.height() as usize]);
        let texture = self.texture.get_or_insert_with(whole);
        let areas = state
            .changed_chunks
            .iter()
            .map(|&id| map.chunk_rect(id).grown(stride).intersection(map.bounds()));
        // A panel before this one may have changed the map's size in this frame, which can leave a chunk outside it.
        let areas = areas.filter(|area| !area.is_empty());
        let union = |a: Rect, b: Rect| Rect {
            min: Rect::spanning(a.min, b.min).min,
            max: Rect::spanning(a.max, b.max).max,
        };
        if let Some(area) = areas.reduce(union).map(pixels) {
            texture.set_partial(
                [area.min.x as usize, area.min.y as usize],
                paint(area),
                TextureOptions::LINEAR,
            );
        }
        texture.id()
    }
}

/// The terrain's colour, lighter when high and on slopes that face north-west.
fn colour(map: &Map, point: Point, stride: i32) -> Color32 {
    let tile = map.tile(point).unwrap_or_default();
    let behind = map.z(point.offset(-stride, -stride)).unwrap_or(tile.z);
    let slope = (tile.z.get() - behind.get()) as f32 / stride as f32;
    let light = 1.0 + tile.z.get() as f32 / 420.0 + (slope / 14.0).clamp(-0.35, 0.35);
    let [r, g, b] = tile.terrain.color().map(|channel| (f32::from(channel) * light) as u8);
    Color32::from_rgb(r, g, b)
}
