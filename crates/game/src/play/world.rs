//! Draws the world, and handles what the pointer does in it.

use crate::camera::Rig;
use crate::canvas::Canvas;
use crate::panels::{Hud, kind_colour, outlined};
use crate::settings::{Settings, View};
use arwic_client::{Command, DropTarget, Goal, MoveCommand};
use arwic_scene::{Pick, Shot, Subject};
use arwic_wire::{ObjectId, Position};
use egui::{Align2, Color32, CursorIcon, Rect, Response, Ui, accesskit, pos2, vec2};
use glam::{DVec3, Quat, Vec2};

/// Names over creatures fade out between these distances from the player, in metres.
const NAME_FADE: [f32; 2] = [28.0, 40.0];
const PORTAL_SPACE: Color32 = Color32::from_rgb(38, 22, 72);

#[derive(Default)]
pub(super) struct WorldView {
    pub(super) rig: Rig,
    hovered: Option<ObjectId>,
    veiled_until: f64,
    /// Where a click has sent the player.
    pub(super) destination: Option<DVec3>,
}

impl WorldView {
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        world: &Response,
        player: &Position,
        canvas: &mut Canvas,
        settings: &Settings,
        hud: &mut Hud<'_>,
    ) {
        let (session, scale) = (hud.session, Canvas::scale(ui, settings));
        let camera =
            self.rig.camera(settings.view, scale, player, session.place(), ui.input(|input| input.stable_dt));
        self.destination.take_if(|goal| goal.truncate().distance(player.global().truncate()) < 0.7);
        let shot =
            Shot { hover: self.hovered, destination: self.destination, ..Canvas::shot(ui, camera, scale) };
        canvas.draw(ui, Subject::Session(session), &shot, settings);
        self.names(ui, canvas, &shot, player, hud);
        self.veil(ui, session.in_portal_space());

        let pointer = ui.ctx().pointer_latest_pos().filter(|_| world.contains_pointer() && !world.dragged());
        let pick = pointer.map(|pointer| {
            canvas.scene.pick(Subject::Session(session), Vec2::new(pointer.x, pointer.y) * scale)
        });
        self.hovered = pick.as_ref().and_then(|pick| pick.object);
        if let Some(pick) = pick {
            self.point(world, &pick, settings.view, hud);
        }
    }

    fn point(&mut self, world: &Response, pick: &Pick, view: View, hud: &mut Hud<'_>) {
        hud.take_drop(world, pick.object.map_or(DropTarget::Ground, DropTarget::Object));
        if hud.session.targeting().is_some() {
            world.ctx.set_cursor_icon(CursorIcon::Crosshair);
        } else if pick.object.is_some() {
            world.ctx.set_cursor_icon(CursorIcon::PointingHand);
        }
        let walks = if view == View::Isometric { world.clicked() } else { world.double_clicked() };
        match (pick.object, pick.ground) {
            (Some(object), _) if world.double_clicked() => hud.send(Command::DoubleClick { object }),
            (Some(object), _) if world.clicked() => hud.send(Command::Click { object }),
            (Some(object), _) if world.secondary_clicked() => hud.examine(object),
            (None, Some(ground)) if walks => {
                self.destination = Some(ground);
                hud.send(Command::Move(MoveCommand::Goto(Goal::Point(Position::outdoors(
                    ground,
                    Quat::IDENTITY,
                )))));
            }
            (None, _) if world.clicked() => hud.send(Command::Select { object: None }),
            _ => {}
        }
    }

    /// Hides the world in portal space, and lifts slowly on arrival, while the new place is loaded.
    fn veil(&mut self, ui: &Ui, in_portal_space: bool) {
        let (now, fade) = (ui.input(|input| input.time), 3.0 * f64::from(ui.style().animation_time));
        if in_portal_space {
            self.veiled_until = now + fade;
        }
        if now < self.veiled_until {
            let opacity = ((self.veiled_until - now) / fade) as f32;
            ui.painter().rect_filled(ui.max_rect(), 0, PORTAL_SPACE.gamma_multiply(opacity));
        }
    }

    /// Names over creatures, and over whatever is pointed at or selected.
    fn names(&self, ui: &Ui, canvas: &Canvas, shot: &Shot, player: &Position, hud: &Hud<'_>) {
        let point = |pixel: Vec2| pos2(pixel.x, pixel.y) * (ui.max_rect().max.x / shot.size.x as f32);
        for label in canvas.scene.labels() {
            let object =
                hud.session.objects().get(label.id).filter(|object| object.id != hud.session.player().id);
            let Some((object, pose)) = object.zip(hud.session.pose(label.id)) else { continue };
            let top = point(label.pixel);
            if let Some(feet) = shot.camera.project(pose.position.global(), shot.size) {
                announce(
                    ui,
                    object.id,
                    object.name(),
                    Rect::from_two_pos(top, point(feet)).expand2(vec2(4.0, 0.0)),
                );
            }
            let selected = hud.selected() == Some(object.id);
            let [near, far] = NAME_FADE;
            let opacity = match () {
                () if selected || self.hovered == Some(object.id) => 1.0,
                () if object.is_creature() => {
                    ((far - pose.position.distance(player)) / (far - near)).min(1.0)
                }
                () => 0.0,
            };
            if opacity <= 0.0 {
                continue;
            }
            let colour = kind_colour(object.kind()).gamma_multiply(opacity);
            outlined(ui.painter(), top - vec2(0.0, 6.0), Align2::CENTER_BOTTOM, object.name(), 13.5, colour);
            if let Some(health) = object.health.filter(|_| selected && object.is_creature()) {
                let bar = Rect::from_center_size(top - vec2(0.0, 3.0), vec2(46.0, 4.0));
                ui.painter().rect_filled(bar.expand(1.0), 1, Color32::BLACK);
                ui.painter().rect_filled(
                    bar.with_max_x(bar.left() + bar.width() * health.clamp(0.0, 1.0)),
                    1,
                    crate::panels::HEALTH,
                );
            }
        }
    }
}

/// Puts an object of the world in the accessibility tree, while one is being built.
fn announce(ui: &Ui, id: ObjectId, name: &str, rect: Rect) {
    ui.ctx().accesskit_node_builder(ui.scope_id().with(id), |node| {
        node.set_role(egui::Role::Image);
        node.set_label(format!("In view: {name}"));
        node.set_bounds(accesskit::Rect::new(
            rect.left().into(),
            rect.top().into(),
            rect.right().into(),
            rect.bottom().into(),
        ));
    });
}
