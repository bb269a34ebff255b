//! The map of the world or of the dungeon that the player is in.

mod floor_plan;
mod ground;
mod land;
mod marks;
mod viewport;

use crate::hud::{Hud, OpenedBy, Panel, Window};
use crate::input::Action;
use crate::widgets::{LabelButton, list_height, outlined_text, set_width};
use arwic_client::{MapMark, MapMarkKind};
use arwic_dat::EnvCell;
use arwic_ui::theme;
use arwic_wire::Position;
use arwic_world::Place;
use egui::{Align2, Painter, Response, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use floor_plan::FloorPlan;
use glam::{DVec2, Quat};
use land::Land;
use viewport::Viewport;

/// The closest zoom, in metres to a point.
const CLOSEST: f64 = 0.08;
/// By how much a button zooms.
const ZOOM_STEP: f64 = 2.0;

/// Which of the two maps is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Sheet {
    World,
    Dungeon,
}

/// How a sheet is being looked at.
#[derive(Debug, Clone, Copy, Default)]
struct Look {
    /// `None` while the map follows the player.
    centre: Option<DVec2>,
    /// `None` until the player zooms.
    metres_per_point: Option<f64>,
}

#[derive(Default)]
pub(super) struct MapPanel {
    land: Land,
    /// The plan of the player's landblock, and the sheet that it is for.
    plan: Option<(Sheet, FloorPlan)>,
    world: Look,
    dungeon: Look,
    /// Underground, the player has asked for the world's map.
    prefers_world: bool,
}

impl Panel for MapPanel {
    fn window(&self) -> Option<Window> {
        let opened_by = OpenedBy::Key { action: Action::Map, button: "Map" };
        Some(Window { title: "Map", position: [0.5, 0.1], opened_by })
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let Some(place) = hud.session().place() else {
            ui.label("There is no map without DAT files.");
            return;
        };
        let player = hud.player_position();
        let own_sheet = sheet_of(place, &player);
        if own_sheet == Sheet::World {
            (self.dungeon.centre, self.prefers_world) = (None, false);
        }
        set_width(ui, 380.0);
        let size = vec2(ui.available_width(), list_height(ui, 340.0, 200.0));
        let zoom = ui.horizontal(|ui| self.buttons(ui, own_sheet)).inner;

        let sheet = if self.prefers_world { Sheet::World } else { own_sheet };
        let response = ui.allocate_response(size, Sense::drag()).label_button(format!("{sheet:?} map"));
        let view = self.steer(&response, place, &player, sheet, zoom);
        let painter = ui.painter_at(view.rect);
        self.paint_ground(&painter, place, &player, sheet, view);
        let is_on_sheet = |position: &Position| match sheet {
            Sheet::World => sheet_of(place, position) == Sheet::World,
            Sheet::Dungeon => {
                position.cell.is_indoors() && position.cell.landblock() == player.cell.landblock()
            }
        };
        let marks = hud.session().map_marks();
        let hovered =
            is_on_sheet(&player).then(|| marks::paint_blips(&painter, hud, view, response.hover_pos()));
        for mark in marks.iter().filter(|mark| is_on_sheet(&mark.position)) {
            marks::paint_mark(&painter, view, mark);
        }
        if is_on_sheet(&player) {
            marks::paint_player(&painter, view, &player);
        }
        let pointed_at = response.hover_pos().filter(|_| sheet == Sheet::World).map(|pointer| {
            hud.session().coordinates(&Position::outdoors(view.to_world(pointer).extend(0.0), Quat::IDENTITY))
        });
        paint_frame(&painter, view, &hovered.flatten().or(pointed_at).unwrap_or_default());

        ui.horizontal_wrapped(|ui| {
            for mark in &marks {
                let text =
                    RichText::new(describe(hud, mark, is_on_sheet(&player) && is_on_sheet(&mark.position)));
                let button = egui::Button::new(text.color(marks::colour(mark.kind)).size(12.0));
                if ui.add_enabled(is_on_sheet(&mark.position), button).clicked() {
                    self.look_mut(sheet).centre = Some(mark.position.global().truncate());
                }
            }
        });
    }
}

impl MapPanel {
    fn look_mut(&mut self, sheet: Sheet) -> &mut Look {
        match sheet {
            Sheet::World => &mut self.world,
            Sheet::Dungeon => &mut self.dungeon,
        }
    }

    /// Returns what the buttons multiply the metres to a point by.
    fn buttons(&mut self, ui: &mut Ui, own_sheet: Sheet) -> f64 {
        if own_sheet == Sheet::Dungeon {
            ui.selectable_value(&mut self.prefers_world, false, "Dungeon");
            ui.selectable_value(&mut self.prefers_world, true, "World");
        }
        if ui.button("Find me").clicked() {
            (self.world.centre, self.dungeon.centre, self.prefers_world) = (None, None, false);
        }
        let mut factor = |label, factor| if ui.button(label).clicked() { factor } else { 1.0 };
        factor("Zoom in", 1.0 / ZOOM_STEP) * factor("Zoom out", ZOOM_STEP)
    }

    /// Takes the drag, the wheel and the buttons' zoom.
    fn steer(
        &mut self,
        response: &Response,
        place: &Place,
        player: &Position,
        sheet: Sheet,
        zoom: f64,
    ) -> Viewport {
        let (usual, widest) = match (sheet, place.authored()) {
            (Sheet::Dungeon, _) => (0.3, 1500.0),
            (Sheet::World, Some(world)) => {
                (0.5, 1.5 * f64::from(world.map().width().max(world.map().height())))
            }
            (Sheet::World, None) => (2.0, 1.2 * ground::WORLD_SIDE),
        };
        let farthest = (widest / f64::from(response.rect.height())).max(usual);
        let wheel =
            if response.hovered() { response.ctx.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        let look = self.look_mut(sheet);
        let zoom = zoom * (f64::from(wheel) * -0.006).exp();
        let metres_per_point = (look.metres_per_point.unwrap_or(usual) * zoom).clamp(CLOSEST, farthest);
        look.metres_per_point = Some(metres_per_point);
        let centre = look.centre.unwrap_or(player.global().truncate());
        let mut view = Viewport { rect: response.rect, centre, metres_per_point };
        if response.dragged() {
            view.centre = view.to_world(view.rect.center() - response.drag_delta());
            look.centre = Some(view.centre);
        }
        view
    }

    fn paint_ground(
        &mut self,
        painter: &Painter,
        place: &Place,
        player: &Position,
        sheet: Sheet,
        view: Viewport,
    ) {
        painter.rect_filled(view.rect, 0, theme::WELL);
        if sheet == Sheet::World {
            self.land.paint(painter, place, view);
        }
        let landblock = player.cell.landblock();
        if self.plan.as_ref().is_none_or(|(made_for, plan)| (*made_for, plan.landblock) != (sheet, landblock))
        {
            self.plan = place.landblock(landblock).map(|block| {
                let is_wanted =
                    |room: &EnvCell| sheet == Sheet::Dungeon || !block.is_dungeon() && is_in_building(room);
                (sheet, FloorPlan::new(place.dats(), &block, is_wanted))
            });
        }
        if let Some((_, plan)) = &self.plan {
            plan.paint(painter, view, player.frame.origin.z);
        }
    }
}

fn is_in_building(room: &EnvCell) -> bool {
    room.flags & EnvCell::SEEN_OUTSIDE != 0
}

/// A building's rooms are on the world's map.
fn sheet_of(place: &Place, position: &Position) -> Sheet {
    let block = position.cell.is_indoors().then(|| place.landblock(position.cell.landblock())).flatten();
    let is_underground = block.is_some_and(|block| {
        block.is_dungeon()
            || block.interior(position.cell.index()).is_some_and(|room| !is_in_building(&room.record))
    });
    if is_underground { Sheet::Dungeon } else { Sheet::World }
}

/// The border, north, a scale, and what the pointer is on.
fn paint_frame(painter: &Painter, view: Viewport, pointed_at: &str) {
    let (rect, inside) = (view.rect, view.rect.shrink(7.0));
    painter.rect_stroke(rect, 0, Stroke::new(1.5, theme::BRASS), StrokeKind::Inside);
    outlined_text(painter, inside.center_top(), Align2::CENTER_TOP, "N", 13.0, theme::GOLD);
    outlined_text(painter, inside.right_bottom(), Align2::RIGHT_BOTTOM, pointed_at, 12.0, theme::TEXT);
    let metres = 10f64.powf((view.metres_per_point * 110.0).log10().floor());
    let end = inside.left_bottom() + vec2((metres / view.metres_per_point) as f32, 0.0);
    painter.line_segment([inside.left_bottom(), end], Stroke::new(4.0, theme::WELL));
    painter.line_segment([inside.left_bottom(), end], Stroke::new(2.0, theme::TEXT));
    let at = inside.left_bottom() - vec2(0.0, 3.0);
    outlined_text(painter, at, Align2::LEFT_BOTTOM, &format!("{metres} m"), 11.0, theme::TEXT);
}

/// A mark's name and how far off it is, or else its place.
fn describe(hud: &Hud<'_>, mark: &MapMark, is_beside_player: bool) -> String {
    let seen = if mark.kind == MapMarkKind::FellowLastSeen { ", last seen" } else { "" };
    if is_beside_player {
        format!("{}{seen}: {:.0} m away", mark.name, mark.position.distance(&hud.player_position()))
    } else {
        format!("{}{seen}: {}", mark.name, hud.session().coordinates(&mark.position))
    }
}
