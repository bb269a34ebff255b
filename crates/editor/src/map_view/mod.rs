//! The picture of the map, and the pointer and keys over it.

use crate::editor::{Editor, Shown};
use crate::layers::Layers;
use crate::overlay;
use crate::thumbnails::Studio;
use crate::tools::Mode;
use crate::view::View;
use crate::workbench::Aim;
use arwic_scene::{Gpu, Mark, Scene, Shot, Subject};
use arwic_terrain::{Map, Point, Z_METRES};
use arwic_ui::{Viewport, theme};
use arwic_world::MapSpace;
use egui::{Align2, Color32, CursorIcon, Event, FontId, Key, PointerButton, Pos2, Rect, Response, Sense, Ui};
use egui_wgpu::RenderState;
use egui_wgpu::wgpu::TextureView;
use glam::{DVec3, Vec2, Vec3, vec2};
use std::time::Duration;

/// Seconds between the dabs of a brush that is held still.
const REPEAT: f64 = 0.12;
/// Points a second that the arrow keys move the picture by.
const PAN_SPEED: f32 = 700.0;

pub(crate) struct Canvas {
    gpu: RenderState,
    pub(crate) scene: Scene,
    studio: Studio,
    viewport: Viewport,
    layers: Layers,
    last: Option<(Drawn, TextureView)>,
    /// Where the picture is in the window.
    rect: Rect,
    next_dab: f64,
    /// Whether a menu was open after the last frame: the click that closes it is not for the map.
    in_menu: bool,
}

/// All that a picture depends on.
#[derive(PartialEq)]
struct Drawn {
    view: View,
    shown: Shown,
    unhidden: Option<DVec3>,
    stamps: Option<(u64, u64)>,
    marks: Vec<Mark>,
}

impl Canvas {
    pub(crate) fn new(gpu: &RenderState) -> Self {
        let device = Gpu::new(gpu.device.clone(), gpu.queue.clone(), &gpu.adapter.get_info());
        let (scene, studio, (viewport, layers)) =
            (Scene::new(&device), Studio::new(device), Default::default());
        Self {
            gpu: gpu.clone(),
            scene,
            viewport,
            layers,
            last: None,
            studio,
            rect: Rect::NOTHING,
            next_dab: 0.0,
            in_menu: false,
        }
    }

    /// Takes input, which includes keys if `listening`, and draws.
    pub(crate) fn show(&mut self, ui: &mut Ui, editor: &mut Editor, listening: bool) {
        let response = ui.allocate_rect(ui.max_rect(), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Map view"));
        self.rect = response.rect;
        editor.view.scale = ui.pixels_per_point();
        editor.view.size = self.pixel(editor, self.rect.max).round().max(Vec2::ONE).as_uvec2();

        // Nothing is placed or erased unseen.
        editor.shown.objects |= matches!(editor.bench.tools.mode, Mode::Place | Mode::Erase);
        let aim = editor.aim;
        self.take_events(ui, editor, listening);
        self.steer(ui, &response, editor, listening);
        self.repeat(ui, editor);
        let pointer = ui.input(|input| input.pointer.latest_pos());
        let pointer = pointer.filter(|&at| editor.bench.gesture.is_some() || self.is_under(ui, editor, at));
        editor.aim = pointer.and_then(|at| self.aim(editor, at));
        // The panels were laid out before this frame's input.
        if aim != editor.aim {
            ui.request_repaint();
        }
        self.in_menu = ui.ctx().any_popup_open();
        self.draw(ui, editor);
        self.studio.work(ui.ctx(), &editor.pack, &mut editor.thumbnails);
    }

    fn pixel(&self, editor: &Editor, at: Pos2) -> Vec2 {
        vec2(at.x - self.rect.min.x, at.y - self.rect.min.y) * editor.view.scale
    }

    fn is_under(&self, ui: &Ui, editor: &Editor, at: Pos2) -> bool {
        let on_top = ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
        self.rect.contains(at) && on_top && editor.dialog.is_none()
    }

    fn aim(&self, editor: &mut Editor, at: Pos2) -> Option<Aim> {
        let pixel = self.pixel(editor, at);
        let ray = editor.view.ray(editor.bench.map(), pixel);
        let tile = match editor.bench.document.before_stroke(|map| map.cast(ray)) {
            Some(hit) => hit.point,
            // A drag that leaves the map goes on along its edge.
            None if editor.bench.gesture.is_some() => editor
                .bench
                .map()
                .bounds()
                .clamp(Point::nearest(editor.view.level_spot(editor.bench.map(), pixel))),
            None => return None,
        };
        Some(Aim { tile, object: editor.shown.objects.then(|| object_at(editor, pixel, tile)).flatten() })
    }

    /// Goes through the events in order, so that a slow frame loses no part of a stroke.
    fn take_events(&mut self, ui: &Ui, editor: &mut Editor, listening: bool) {
        let (events, held, now) = ui.input(|input| (input.events.clone(), input.modifiers, input.time));
        let panning = ui.input(|input| input.key_down(Key::Space));
        for event in &events {
            match *event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers } => {
                    let free = self.is_under(ui, editor, pos) && !panning && !self.in_menu;
                    let Some(aim) = self.aim(editor, pos).filter(|_| free) else { continue };
                    (editor.notice, editor.bench.tools.shifted) = (None, modifiers.shift);
                    self.next_dab = now + 3.0 * REPEAT;
                    if modifiers.alt {
                        editor.bench.sample(aim);
                    } else if let Err(why) = editor.bench.press(aim, modifiers.command) {
                        editor.warn(why);
                    }
                }
                Event::PointerButton { button: PointerButton::Primary, .. } | Event::WindowFocused(false)
                    if editor.bench.gesture.is_some() =>
                {
                    editor.bench.release()
                }
                Event::PointerMoved(pos) if editor.bench.gesture.is_some() => {
                    if let Some(aim) = self.aim(editor, pos) {
                        editor.bench.drag(aim.tile);
                    }
                }
                Event::Key { .. } | Event::Copy | Event::Cut | Event::Paste(_)
                    if listening && editor.dialog.is_none() =>
                {
                    editor.key(ui.ctx(), event);
                    ui.request_repaint();
                }
                _ => {}
            }
        }
        if editor.bench.gesture.is_none() {
            editor.bench.tools.shifted = held.shift;
        }
    }

    fn steer(&self, ui: &Ui, response: &Response, editor: &mut Editor, listening: bool) {
        let input = ui.input(Clone::clone);
        let about = response.hover_pos().map(|at| self.pixel(editor, at));
        let (map, view) = (editor.bench.map(), &mut editor.view);
        let dragged = vec2(response.drag_delta().x, response.drag_delta().y);
        let right = response.dragged_by(PointerButton::Secondary);
        if right && !view.isometric && !input.modifiers.shift {
            view.orbit(dragged * 0.3);
        } else if right
            || response.dragged_by(PointerButton::Middle)
            || (response.dragged() && input.key_down(Key::Space))
        {
            view.pan(map, dragged * view.scale);
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        let factor = input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp();
        if let Some(about) = about.filter(|_| factor != 1.0) {
            view.zoom_by(map, factor, about);
        }

        let held = |keys: &[Key]| f32::from(keys.iter().any(|&key| input.key_down(key)));
        let way = vec2(
            held(&[Key::A, Key::ArrowLeft]) - held(&[Key::D, Key::ArrowRight]),
            held(&[Key::W, Key::ArrowUp]) - held(&[Key::S, Key::ArrowDown]),
        );
        let turn = held(&[Key::E]) - held(&[Key::Q]);
        // The S of Ctrl+S may still be down when Ctrl is already up.
        let chord = ui.data_mut(|data| {
            let chord = data.get_temp_mut_or_default::<bool>(response.id);
            *chord = input.modifiers.command || (*chord && !input.keys_down.is_empty());
            *chord
        });
        if listening && !chord && (way != Vec2::ZERO || turn != 0.0) {
            let seconds = input.stable_dt.min(0.1) * if input.modifiers.shift { 3.0 } else { 1.0 };
            view.pan(map, way * PAN_SPEED * view.scale * seconds);
            view.orbit(vec2(turn * 90.0 * seconds, 0.0));
            ui.request_repaint();
        }
    }

    fn repeat(&mut self, ui: &Ui, editor: &mut Editor) {
        let Some((_, at)) = editor.bench.gesture.as_ref().filter(|_| editor.bench.tools.repeats()) else {
            return;
        };
        let (at, now) = (*at, ui.input(|input| input.time));
        if now >= self.next_dab {
            self.next_dab = now + REPEAT;
            editor.bench.dab(at);
        }
        ui.request_repaint_after(Duration::from_secs_f64(REPEAT));
    }

    fn draw(&mut self, ui: &mut Ui, editor: &Editor) {
        let (map, view) = (editor.bench.map(), &editor.view);
        let mut marks = self.layers.marks(editor);
        let caption = overlay::mark_work(editor, &mut self.layers, &mut marks);
        let Shown { grid, objects, see_through, .. } = editor.shown;
        let cursor = editor.aim.filter(|_| see_through).and_then(|aim| foot(map, aim.tile));
        let unhidden = cursor.map(|foot| MapSpace::of(map).global(foot.truncate(), foot.z));
        let shot = Shot { grid, objects, unhidden, ..Shot::new(view.camera(map), view.size) };
        // Most frames only move the pointer over a panel or within one tile. A stroke has no revision until it ends.
        let stamps =
            editor.bench.gesture.is_none().then(|| (editor.bench.document.revision(), map.objects_stamp()));
        let drawn = Drawn { view: *view, shown: editor.shown, unhidden, stamps, marks };
        self.last.take_if(|(last, _)| *last != drawn || stamps.is_none() || self.scene.stats().loading > 0);
        let (_, picture) = self.last.get_or_insert_with(|| {
            let picture =
                self.scene.draw(Subject::Map { map, pack: &editor.pack, marks: &drawn.marks }, &shot);
            (drawn, picture)
        });
        let painter = ui.painter_at(self.rect);
        self.viewport.paint(&self.gpu, picture, &painter, self.rect);
        if self.scene.stats().loading > 0 {
            ui.request_repaint();
            ui.put(Rect::from_min_size(self.rect.min, egui::vec2(90.0, 30.0)), egui::Label::new("Loading…"));
        }

        let write = |tile: Point, lift: f32, text: &str, size: f32, colour: Color32| {
            let Some(pixel) = foot(map, tile).and_then(|foot| view.pixel(map, foot)) else { return };
            let at = self.rect.min + egui::vec2(pixel.x, pixel.y) / view.scale - egui::vec2(0.0, lift);
            let text = painter.layout_no_wrap(text.into(), FontId::proportional(size), colour);
            let area = Align2::CENTER_CENTER.anchor_size(at, text.size());
            painter.rect_filled(
                area.expand2(egui::vec2(size / 4.0, 0.0)),
                3.0,
                Color32::from_black_alpha(150),
            );
            painter.galley(area.min, text, colour);
        };
        if let Some(start) = map.start() {
            write(start, 12.0 + 14.0 * view.zoom, "⚑ start", 12.0, theme::GOLD);
        }
        let Some(aim) = editor.aim else { return };
        if editor.shown.heights {
            let gap = (0.8 / view.zoom).ceil() as i32;
            for near in arwic_terrain::Rect::around(Point::default(), 3).points() {
                let tile = aim.tile.offset(near.x * gap, near.y * gap);
                map.z(tile).inspect(|z| write(tile, 0.0, &z.to_string(), 11.0, theme::TEXT));
            }
        }
        if let Some((text, colour)) = caption {
            write(aim.tile, 40.0, &text, 13.0, colour);
        }
    }
}

fn foot(map: &Map, tile: Point) -> Option<Vec3> {
    Some(tile.as_vec2().extend(map.ground(tile.as_vec2())?))
}

/// The object on the picked tile, or else the nearest whose body or footprint is under the pixel.
fn object_at(editor: &Editor, pixel: Vec2, tile: Point) -> Option<usize> {
    /// About the size of a figure, in metres.
    const BODY: Vec2 = vec2(0.4, 1.8);
    let (map, view) = (editor.bench.map(), &editor.view);
    let near = map.objects().iter().enumerate().filter(|(_, object)| object.at.steps_to(tile) <= 16);
    let ranked = near.filter_map(|(index, object)| {
        let foot = foot(map, object.at)?;
        let (bottom, top) = (view.pixel(map, foot)?, view.pixel(map, foot + Vec3::Z * BODY.y / Z_METRES)?);
        let along =
            ((pixel - bottom).dot(top - bottom) / top.distance_squared(bottom).max(1.0)).clamp(0.0, 1.0);
        let on_body = pixel.distance(bottom.lerp(top, along)) < top.distance(bottom) * BODY.x / BODY.y;
        let kind = editor.pack.kinds().get(&object.kind);
        let covers =
            kind.is_some_and(|kind| kind.footprint.tiles(object.at, object.heading()).any(|own| own == tile));
        (object.at == tile || on_body || covers).then_some((
            object.at.steps_to(tile),
            usize::MAX - index,
            index,
        ))
    });
    ranked.min().map(|(.., index)| index)
}
