//! What pressing, dragging and releasing do to the map. It knows no window.

use crate::piece::{MAX_SIDE, Piece, facing};
use crate::tools::{Mode, Tools};
use arwic_terrain::{Brush, Canvas, Document, Falloff, Map, Object, Point, Rect, Tile, Tool, flood};
use rustc_hash::FxHashSet;

/// What the pointer is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aim {
    pub(crate) tile: Point,
    /// An index into the map's objects.
    pub(crate) object: Option<usize>,
}

/// What the held button is doing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// Dabbing along the pointer's way.
    Stroke,
    /// Placing objects at random, on tiles that are not in the set yet.
    Scatter(FxHashSet<Point>),
    /// Dragging out a ramp from a point.
    Ramp(Point),
    /// Dragging out a rectangle from a corner.
    Area(Point),
    /// Dragging the object of this index.
    Move(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Selection {
    Object(usize),
    Area(Rect),
}

pub(crate) struct Workbench {
    pub(crate) document: Document,
    pub(crate) tools: Tools,
    /// The gesture, and the tile that it last reached.
    pub(crate) gesture: Option<(Gesture, Point)>,
    pub(crate) selection: Option<Selection>,
    /// What each click pastes, until Escape.
    pub(crate) pasting: Option<Piece>,
}

impl Workbench {
    pub(crate) fn new(map: Map, tools: Tools) -> Self {
        Self { document: Document::new(map), tools, gesture: None, selection: None, pasting: None }
    }

    pub(crate) fn map(&self) -> &Map {
        self.document.map()
    }

    pub(crate) fn choose(&mut self, mode: Mode) {
        self.release();
        (self.tools.mode, self.pasting) = (mode, None);
    }

    /// The button goes down. With `rectangle`, a brush works on the area that is then dragged out.
    pub(crate) fn press(&mut self, Aim { tile, object }: Aim, rectangle: bool) -> Result<(), String> {
        self.release();
        let (mode, name) = (self.tools.mode, self.tools.mode.face().name);
        if let Some(piece) = &self.pasting {
            piece.paste(&mut self.document.stroke("Paste"), tile, self.tools.paste_on_ground);
            self.document.finish();
            return Ok(());
        }
        let gesture = match mode {
            Mode::Ramp => Some(Gesture::Ramp(tile)),
            Mode::Select => {
                self.selection = object.map(Selection::Object);
                Some(object.map_or(Gesture::Area(tile), Gesture::Move))
            }
            Mode::Start => {
                self.document.stroke(name).set_start(Some(tile));
                None
            }
            Mode::Fill => {
                let too_large = "That is over a million tiles: paint it in rectangles, with Ctrl held.";
                let points = flood(self.map(), tile, (MAX_SIDE * MAX_SIDE) as usize).ok_or(too_large)?;
                let (brush, mut stroke) =
                    (Brush::new(Tool::Paint(self.tools.terrain), 0), self.document.stroke(name));
                for point in points {
                    brush.dab(&mut stroke, point);
                }
                None
            }
            Mode::Place if self.tools.scatter > 0 => {
                Some(Gesture::Scatter(self.map().objects().iter().map(|object| object.at).collect()))
            }
            Mode::Place => {
                let object = facing(Object::new(&self.tools.kind, tile), self.tools.heading as f32);
                if self.map().objects().contains(&object) {
                    return Err(format!("That {} is there already.", object.kind));
                }
                self.selection = Some(Selection::Object(self.map().objects().len()));
                self.document.stroke(name).add_object(object);
                None
            }
            Mode::Erase if object.is_some() && !rectangle => {
                self.remove_objects(|index, _| Some(index) == object);
                None
            }
            _ if rectangle => Some(Gesture::Area(tile)),
            _ => Some(Gesture::Stroke),
        };
        self.gesture = gesture.map(|gesture| (gesture, tile));
        if self.gesture.is_some() {
            self.dab(tile)
        } else {
            self.document.finish()
        }
        Ok(())
    }

    /// The pointer moves with the button down. A quick move leaves no gap.
    pub(crate) fn drag(&mut self, to: Point) {
        let Some((gesture, last)) = &mut self.gesture else { return };
        let from = std::mem::replace(last, to);
        if let Gesture::Move(index) = *gesture {
            if let Some(object) = self.map().objects().get(index).cloned() {
                let at = self.map().bounds().clamp(object.at.offset(to.x - from.x, to.y - from.y));
                self.document.stroke("Move").replace_object(index, Object { at, ..object });
            }
        } else {
            from.line_to(to).skip(1).for_each(|point| self.dab(point));
        }
    }

    /// One dab of the stroke, if the gesture is one.
    pub(crate) fn dab(&mut self, at: Point) {
        let (tools, bounds) = (&self.tools, self.document.map().bounds());
        let outline = tools.outline(Tool::Smooth);
        match (&mut self.gesture, tools.brush(at)) {
            (Some((Gesture::Stroke, _)), Some(brush)) => {
                brush.dab(&mut self.document.stroke(tools.mode.face().name), at);
            }
            (Some((Gesture::Stroke, _)), None) => {
                let covered: FxHashSet<_> = outline.footprint(bounds, at).collect();
                self.remove_objects(|_, object| covered.contains(&object.at));
            }
            (Some((Gesture::Scatter(seen), _)), _) => {
                let mut stroke = self.document.stroke("Scatter");
                for point in outline.footprint(bounds, at).filter(|&point| seen.insert(point)) {
                    let dry = stroke.tile(point).is_some_and(|tile: Tile| tile.terrain.walkable());
                    if dry && fastrand::u8(..100) < tools.scatter {
                        stroke
                            .add_object(facing(Object::new(&tools.kind, point), fastrand::u16(..360).into()));
                    }
                }
            }
            _ => {}
        }
    }

    /// The button comes up, and what it did becomes one step of undo.
    pub(crate) fn release(&mut self) {
        let name = self.tools.mode.face().name;
        match self.gesture.take() {
            Some((Gesture::Ramp(from), to)) if from != to => {
                self.tools.outline(Tool::Ramp(from)).dab(&mut self.document.stroke(name), to);
            }
            Some((Gesture::Area(from), to)) => self.work_on(dragged_area(from, to)),
            _ => {}
        }
        self.document.finish();
        self.tools.seed = self.tools.seed.wrapping_add(1);
    }

    /// Escape: drops the gesture, or else the piece, or else the selection.
    pub(crate) fn cancel(&mut self) {
        if self.gesture.take().is_some() {
            self.document.cancel();
        } else if self.pasting.take().is_none() {
            self.selection = None;
        }
    }

    /// Takes the height, terrain or kind under the pointer into the toolbox.
    pub(crate) fn sample(&mut self, aim: Aim) {
        let (map, tools) = (self.document.map(), &mut self.tools);
        match (tools.mode, aim.object.and_then(|index| map.objects().get(index)), map.tile(aim.tile)) {
            (Mode::Place | Mode::Select, Some(object), _) => {
                (tools.mode, tools.kind, tools.heading) =
                    (Mode::Place, object.kind.clone(), object.heading() as i32);
            }
            (Mode::Paint | Mode::Fill, _, Some(tile)) => tools.terrain = tile.terrain,
            (mode, _, Some(tile)) if mode.shapes_ground() => {
                (tools.mode, tools.z) = (Mode::Set, tile.z.get())
            }
            _ => {}
        }
    }

    /// Undo or redo. Objects may change places in the list, so one that was selected no longer is.
    pub(crate) fn travel(&mut self, way: fn(&mut Document) -> Option<&'static str>) -> Option<&'static str> {
        self.release();
        self.selection.take_if(|selection| matches!(selection, Selection::Object(_)));
        way(&mut self.document)
    }

    pub(crate) fn selected_object(&self) -> Option<(usize, &Object)> {
        let Some(Selection::Object(index)) = self.selection else { return None };
        Some((index, self.map().objects().get(index)?))
    }

    pub(crate) fn delete_selected(&mut self) {
        self.release();
        match self.selection {
            Some(Selection::Object(selected)) => self.remove_objects(|index, _| index == selected),
            Some(Selection::Area(area)) => self.remove_objects(|_, object| area.contains(object.at)),
            None => {}
        }
        self.document.finish();
    }

    /// Turns the piece, or the selected object, or the object about to be placed.
    pub(crate) fn turn(&mut self) {
        if let Some(piece) = &self.pasting {
            self.pasting = piece.turned();
        } else if let Some((index, object)) =
            self.selected_object().filter(|_| self.tools.mode != Mode::Place)
        {
            let turned = facing(object.clone(), object.heading() + 45.0);
            self.document.stroke("Turn").replace_object(index, turned);
            self.document.finish();
        } else {
            self.tools.heading = (self.tools.heading + 45) % 360;
        }
    }

    /// What a brush would make of a whole rectangle.
    pub(crate) fn area_preview(&self, area: Rect) -> Vec<(Point, Tile)> {
        let Some(brush) = self.tools.brush(area.min) else { return Vec::new() };
        let brush = Brush { radius: 0, falloff: Falloff::Hard, ..brush };
        area.points().flat_map(|point| brush.preview(self.map(), point)).collect()
    }

    fn work_on(&mut self, area: Rect) {
        match self.tools.mode {
            Mode::Select => self.selection = (area.min != area.max).then_some(Selection::Area(area)),
            Mode::Erase => self.remove_objects(|_, object| area.contains(object.at)),
            mode => {
                let changes = self.area_preview(area);
                let mut stroke = self.document.stroke(mode.face().name);
                changes.into_iter().for_each(|(point, tile)| stroke.set(point, tile));
            }
        }
    }

    fn remove_objects(&mut self, doomed: impl Fn(usize, &Object) -> bool) {
        self.selection.take_if(|selection| matches!(selection, Selection::Object(_)));
        let mut stroke = self.document.stroke("Erase");
        for index in (0..stroke.map().objects().len()).rev() {
            if doomed(index, &stroke.map().objects()[index]) {
                stroke.remove_object(index);
            }
        }
    }
}

/// The rectangle between two corners, which stops growing at the largest that can be worked on.
pub(crate) fn dragged_area(from: Point, to: Point) -> Rect {
    Rect::spanning(from, Rect::around(from, MAX_SIDE - 1).clamp(to))
}
