//! What the tool is about to do, and the selection, drawn on the ground.

use crate::editor::Editor;
use crate::layers::Layers;
use crate::pen::{CHOSEN, CURSOR, MAX_PREVIEW, PREVIEW, Pen, ROUTE, TOO_STEEP};
use crate::tools::Mode;
use crate::workbench::{Aim, Gesture, Selection, dragged_area};
use arwic_scene::Mark;
use arwic_terrain::{Map, Object, Path, Point, Rect, Shape, StepLimit, Tool};
use arwic_ui::theme;
use egui::Color32;

/// Marks the start, the selection and what the tool is about to do, and gives a caption for the cursor.
pub(crate) fn mark_work(
    editor: &Editor,
    layers: &mut Layers,
    marks: &mut Vec<Mark>,
) -> Option<(String, Color32)> {
    let bench = &editor.bench;
    let mut pen = Pen { map: bench.map(), marks };
    if let Some(start) = pen.map.start() {
        pen.ring(start, 0.42, CHOSEN);
    }
    if let Some(Selection::Area(area)) = bench.selection {
        pen.outline(area, CHOSEN);
    } else if let Some((_, object)) = bench.selected_object() {
        pen.object(editor, object, CHOSEN);
    }
    let route = bench.route.map(|(from, to)| mark_route(&mut pen, layers.route(editor, from, to), from, to));
    let Aim { tile, object } = editor.aim?;
    let (tools, object) = (&bench.tools, object.and_then(|index| bench.map().objects().get(index)));
    pen.outline(Rect::around(tile, 0), CURSOR);
    if let Some(piece) = &bench.pasting {
        pen.outline(piece.area(tile), PREVIEW);
        if piece.0.width() * piece.0.height() <= MAX_PREVIEW as i32 {
            pen.preview(&piece.tiles(pen.map, tile, tools.paste));
        }
        piece
            .objects(bench.map().bounds(), tile, tools.paste)
            .take(200)
            .for_each(|object| pen.ghost(&object.kind, object.at, object.heading()));
        return None;
    }
    match (bench.gesture.as_ref().map(|(gesture, _)| gesture), tools.mode, object) {
        (Some(&Gesture::Area(from)), ..) => {
            let area = dragged_area(from, tile);
            pen.outline(area, PREVIEW);
            if area.width() * area.height() <= MAX_PREVIEW as i32 {
                pen.preview(&bench.area_preview(area));
            }
            return Some((format!("{} x {}", area.width(), area.height()), theme::TEXT));
        }
        (Some(&Gesture::Ramp(from)), ..) => {
            pen.preview(&tools.outline(Tool::Ramp(from)).preview(pen.map, tile));
            pen.ring(from, 0.4, PREVIEW);
            return ramp_caption(pen.map, from, tile, editor.bench.tools.step_limit);
        }
        (_, Mode::Route, _) => return route,
        (None, Mode::Select | Mode::Erase, Some(object)) => {
            pen.object(editor, object, if tools.mode == Mode::Erase { TOO_STEEP } else { CURSOR });
            return Some((object.name().unwrap_or(&object.kind).into(), theme::TEXT));
        }
        (None, Mode::Place, _) if tools.scatter == 0 => {
            pen.ghost(&tools.kind, tile, tools.heading as f32);
            pen.object(editor, &Object::new(&tools.kind, tile).with("heading", tools.heading), PREVIEW);
        }
        (None, ..) => {
            let brush = tools.brush(tile).filter(|_| tools.mode != Mode::Ramp && tools.radius <= 24);
            pen.preview(&brush.map(|brush| brush.preview(pen.map, tile)).unwrap_or_default());
        }
        _ => {}
    }
    match (tools.has_size() && tools.radius > 0, tools.shape) {
        (true, Shape::Round) => pen.ring(tile, f32::from(tools.radius) + 0.5, CURSOR),
        (true, Shape::Square) => pen.outline(Rect::around(tile, tools.radius.into()), CURSOR),
        _ => {}
    }
    None
}

/// Draws a route as far as it gets, and says how that went.
fn mark_route(pen: &mut Pen<'_>, path: &Path, from: Point, to: Point) -> (String, Color32) {
    let (mut last, mut metres) = (from.as_vec2(), 0.0);
    for step in path.steps.iter().map(|step| step.as_vec2()) {
        pen.drape(last, step, ROUTE);
        metres += std::mem::replace(&mut last, step).distance(step);
    }
    pen.ring(from, 0.4, ROUTE);
    pen.ring(to, 0.4, if path.complete { ROUTE } else { TOO_STEEP });
    if path.complete {
        (format!("{} steps, {metres:.0} m", path.steps.len()), theme::GOOD)
    } else {
        (format!("No way found: it ends at {}", Point::nearest(last)), theme::BAD)
    }
}

/// How steep the steepest step straight along a ramp is.
fn ramp_caption(map: &Map, from: Point, to: Point, limit: StepLimit) -> Option<(String, Color32)> {
    let (low, high, line) = (map.z(from)?, map.z(to)?, to.as_vec2() - from.as_vec2());
    let slope =
        (high.get() - low.get()).abs() as f32 * line.abs().max_element() / line.length_squared().max(1.0);
    let (verdict, colour) =
        if slope <= f32::from(limit.get()) { ("walkable", theme::GOOD) } else { ("too steep", theme::BAD) };
    Some((format!("Z {low} to {high}, {slope:.1} a step: {verdict}"), colour))
}
