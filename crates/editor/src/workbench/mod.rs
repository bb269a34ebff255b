//! What pressing, dragging and releasing do to the map. It knows no window.

use crate::piece::{MAX_SIDE, Piece, facing};
use crate::tools::{Mode, Tools};
use arwic_terrain::{Brush, Canvas, Document, Map, MapError, Object, Point, Rect, Tile, Tool, flood};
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
    /// Dragging out a route from a point.
    Route(Point),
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
    /// The ends of the route that is shown. It stays through other tools, so that one can watch it open up.
    pub(crate) route: Option<(Point, Point)>,
    /// Whether the next click says where the selected portal leads.
    pub(crate) linking: bool,
    /// Where the last stroke ended.
    last_dab: Option<Point>,
}

impl Workbench {
    pub(crate) fn new(map: Map, tools: Tools) -> Self {
        let (document, (gesture, selection, pasting, route, last_dab)) =
            (Document::new(map), Default::default());
        Self { document, tools, gesture, selection, pasting, route, linking: false, last_dab }
    }

    pub(crate) fn map(&self) -> &Map {
        self.document.map()
    }

    pub(crate) fn choose(&mut self, mode: Mode) {
        self.release();
        (self.tools.mode, self.pasting, self.linking) = (mode, None, false);
    }

    /// The button goes down. With `rectangle`, a brush works on the area that is then dragged out.
    pub(crate) fn press(&mut self, Aim { tile, object }: Aim, rectangle: bool) -> Result<(), String> {
        self.release();
        let (mode, name) = (self.tools.mode, self.tools.mode.face().name);
        if let Some(piece) = &self.pasting {
            piece.paste(&mut self.document.stroke("Paste"), tile, self.tools.paste);
            self.document.finish();
            return Ok(());
        }
        if std::mem::take(&mut self.linking)
            && let Some((index, portal)) = self.selected_object()
        {
            let linked = portal.clone().with("to", tile);
            self.document.stroke("Link").replace_object(index, linked);
            self.document.finish();
            return Ok(());
        }
        let gesture = match mode {
            Mode::Ramp => Some(Gesture::Ramp(tile)),
            Mode::Route => Some(Gesture::Route(tile)),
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
        let joins = self.tools.shifted
            && gesture == Some(Gesture::Stroke)
            && !matches!(mode, Mode::Raise | Mode::Lower);
        let from = self.last_dab.filter(|_| joins).unwrap_or(tile);
        self.gesture = gesture.map(|gesture| (gesture, from));
        if self.gesture.is_some() {
            self.dab(from)
        } else {
            self.document.finish()
        }
        self.drag(tile);
        Ok(())
    }

    /// The pointer moves with the button down. A quick move leaves no gap.
    pub(crate) fn drag(&mut self, to: Point) {
        let Some((gesture, last)) = &mut self.gesture else { return };
        let from = std::mem::replace(last, to);
        if let Gesture::Route(start) = *gesture {
            self.route = Some((start, to)).filter(|_| start != to);
        } else if let Gesture::Move(index) = *gesture {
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
            Some((Gesture::Stroke, to)) => self.last_dab = Some(to),
            Some((Gesture::Area(from), to)) => self.work_on(dragged_area(from, to)),
            _ => {}
        }
        self.document.finish();
        self.tools.seed = self.tools.seed.wrapping_add(1);
    }

    /// Escape: drops the gesture, or else the piece or the link, or else the selection and the route.
    pub(crate) fn cancel(&mut self) {
        if self.gesture.take().is_some() {
            self.document.cancel();
        } else if self.pasting.take().is_none() && !std::mem::take(&mut self.linking) {
            (self.selection, self.route) = (None, None);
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
        let bounds = self.map().bounds();
        let name = way(&mut self.document);
        if self.map().bounds() != bounds {
            self.forget_places();
        }
        name
    }

    /// Grows or cuts the map to an area of it.
    pub(crate) fn reframe(&mut self, area: Rect) -> Result<(), MapError> {
        self.release();
        self.document.replace("Resize", self.map().reframed(area)?);
        self.forget_places();
        Ok(())
    }

    fn forget_places(&mut self) {
        (self.selection, self.route, self.last_dab) = Default::default();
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
        self.tools.brush(area.min).map(|brush| brush.preview_over(self.map(), area)).unwrap_or_default()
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
