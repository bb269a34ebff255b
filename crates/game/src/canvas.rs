//! The world's picture, behind all panels.

use crate::settings::Settings;
use arwic_scene::{Camera, Gpu, Scene, Shot, Subject};
use arwic_ui::Viewport;
use egui::{CursorGrab, PointerButton, Response, Sense, Ui, ViewportCommand};
use egui_wgpu::RenderState;
use glam::{UVec2, Vec2};
use std::time::Duration;

/// Degrees that the view turns for one point of mouse travel, at speed 1.
const DEGREES_A_POINT: f32 = 0.22;
/// A window without the keyboard draws this seldom, which leaves the GPU to the one that has it.
const BACKGROUND_FRAME: Duration = Duration::from_millis(66);

pub(crate) struct Canvas {
    pub(crate) scene: Scene,
    gpu: RenderState,
    viewport: Viewport,
    holds_pointer: bool,
}

impl Canvas {
    pub(crate) fn new(gpu: &RenderState) -> Self {
        let scene = Scene::new(&Gpu::new(gpu.device.clone(), gpu.queue.clone(), &gpu.adapter.get_info()));
        Self { scene, gpu: gpu.clone(), viewport: Viewport::default(), holds_pointer: false }
    }

    pub(crate) fn adapter_name(&self) -> String {
        self.gpu.adapter.get_info().name
    }

    /// What the pointer does over the world, where no panel covers it.
    pub(crate) fn sense(ui: &Ui) -> Response {
        ui.interact(ui.max_rect(), ui.scope_id().with("world"), Sense::CLICK | Sense::DRAG)
    }

    /// Pixels of the world's picture to a point of the window.
    pub(crate) fn scale(ui: &Ui, settings: &Settings) -> f32 {
        let (largest, window) =
            (ui.input(|input| input.max_texture_side) as f32, ui.max_rect().size().max_elem());
        (ui.pixels_per_point() * settings.world_scale).min(largest / window)
    }

    /// A shot that fills the window.
    pub(crate) fn shot(ui: &Ui, camera: Camera, scale: f32) -> Shot {
        let size =
            (Vec2::new(ui.max_rect().max.x, ui.max_rect().max.y) * scale).round().as_uvec2().max(UVec2::ONE);
        Shot { seconds: ui.input(|input| input.time), ..Shot::new(camera, size) }
    }

    pub(crate) fn draw(&mut self, ui: &Ui, subject: Subject<'_>, shot: &Shot, settings: &Settings) {
        self.scene.settings.detail_radius = settings.view_distance;
        self.scene.settings.terrain_radius = 2 * settings.view_distance;
        self.scene.settings.shadows = settings.shadows;
        let picture = self.scene.draw(subject, shot);
        self.viewport.paint(&self.gpu, &picture, ui.painter(), ui.max_rect());
        let focused = ui.input(|input| input.focused);
        ui.ctx().request_repaint_after(if focused { Duration::ZERO } else { BACKGROUND_FRAME });
    }

    /// The degrees right and up that a drag over the world asks for. The pointer hides and stays in the window meanwhile.
    pub(crate) fn look(&mut self, world: &Response, settings: &Settings) -> Option<Vec2> {
        let looking = world.dragged() && world.ctx.input(|input| input.pointer.is_decidedly_dragging());
        if looking != std::mem::replace(&mut self.holds_pointer, looking) {
            let grab = if looking { CursorGrab::Confined } else { CursorGrab::None };
            world.ctx.send_viewport_cmd(ViewportCommand::CursorGrab(grab));
        }
        looking.then(|| {
            world.ctx.set_cursor_icon(egui::CursorIcon::None);
            let travel = world.drag_motion() * DEGREES_A_POINT * settings.mouse_speed;
            Vec2::new(travel.x, if settings.invert_mouse { travel.y } else { -travel.y })
        })
    }

    /// The factor by which the wheel asks to move closer.
    pub(crate) fn zoom(world: &Response) -> f32 {
        let wheel = world.ctx.input(|input| input.smooth_scroll_delta().y);
        if world.hovered() { (wheel * 0.003).exp() } else { 1.0 }
    }

    /// Whether the drag is the one that turns the figure as well as the camera.
    pub(crate) fn steers(world: &Response) -> bool {
        world.dragged_by(PointerButton::Secondary)
    }
}
