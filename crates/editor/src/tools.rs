//! The tools, and the settings that make a brush of one.

use crate::piece::Parts;
use arwic_terrain::{Brush, Falloff, Point, Shape, StepLimit, Terrain, Tool};
use egui::Key;

pub(crate) const MAX_RADIUS: u16 = 64;
pub(crate) const MAX_STRENGTH: i32 = 64;

/// What the left button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Raise,
    Lower,
    Set,
    Smooth,
    Roughen,
    Ramp,
    Ease,
    Route,
    Paint,
    Fill,
    Place,
    Erase,
    Select,
    Start,
}

/// How a tool is shown and chosen.
pub(crate) struct Face {
    pub(crate) mode: Mode,
    pub(crate) name: &'static str,
    pub(crate) icon: &'static str,
    pub(crate) key: Key,
    pub(crate) hint: &'static str,
}

const fn face(mode: Mode, name: &'static str, icon: &'static str, key: Key, hint: &'static str) -> Face {
    Face { mode, name, icon, key, hint }
}

/// In the order of [`Mode`].
pub(crate) const FACES: [Face; 14] = [
    face(Mode::Raise, "Raise", "▲", Key::Num1, "Drag to raise. Shift lowers. Ctrl drags a rectangle."),
    face(Mode::Lower, "Lower", "▼", Key::Num2, "Drag to lower. Shift raises. Ctrl drags a rectangle."),
    face(
        Mode::Set,
        "Set",
        "▬",
        Key::Num3,
        "Drag to level. Alt-click takes a height. Ctrl drags a rectangle.",
    ),
    face(Mode::Smooth, "Smooth", "≈", Key::Num4, "Drag or hold to even out the ground."),
    face(Mode::Roughen, "Roughen", "∿", Key::Num5, "Drag to add bumps."),
    face(Mode::Ramp, "Ramp", "◢", Key::Num6, "Drag from one height to another."),
    face(
        Mode::Ease,
        "Ease",
        "↘",
        Key::K,
        "Click to make all under the brush walkable. A high cliff needs a wide brush.",
    ),
    face(Mode::Route, "Route", "➜", Key::T, "Drag between two tiles to see how a player would get there."),
    face(
        Mode::Paint,
        "Paint",
        "✎",
        Key::Num7,
        "Drag to paint. Shift-click draws a line. Alt-click takes a terrain. Ctrl drags a rectangle.",
    ),
    face(Mode::Fill, "Fill", "▩", Key::Num8, "Click to repaint all joined ground of one terrain."),
    face(
        Mode::Place,
        "Place",
        "⌂",
        Key::Num9,
        "Click to place an object. R turns it. Alt-click takes a kind.",
    ),
    face(Mode::Erase, "Erase", "✕", Key::X, "Click an object, or drag over many, to remove them."),
    face(
        Mode::Select,
        "Select",
        "□",
        Key::Num0,
        "Click an object to edit it, drag it to move it, or drag out an area to copy.",
    ),
    face(Mode::Start, "Start", "⚑", Key::H, "Click where new characters should appear."),
];

impl Mode {
    pub(crate) fn face(self) -> &'static Face {
        &FACES[self as usize]
    }

    pub(crate) fn shapes_ground(self) -> bool {
        matches!(self, Self::Raise | Self::Lower | Self::Set | Self::Smooth | Self::Roughen | Self::Ramp)
    }

    pub(crate) fn has_strength(self) -> bool {
        matches!(self, Self::Raise | Self::Lower | Self::Roughen)
    }
}

/// Everything in the toolbox.
#[derive(Clone, Debug)]
pub(crate) struct Tools {
    pub(crate) mode: Mode,
    pub(crate) radius: u16,
    pub(crate) strength: i32,
    pub(crate) shape: Shape,
    pub(crate) falloff: Falloff,
    pub(crate) builds_up: bool,
    pub(crate) z: i32,
    pub(crate) terrain: Terrain,
    pub(crate) kind: String,
    pub(crate) heading: i32,
    /// The share of the tiles under the brush that get an object, in percent. 0 places one object.
    pub(crate) scatter: u8,
    /// Whether Shift is held. It swaps Raise and Lower, and makes other brushes go on from the last stroke's end.
    pub(crate) shifted: bool,
    /// The server's limit, which the Ease brush and the overlays go by.
    pub(crate) step_limit: StepLimit,
    pub(crate) paste: Parts,
    /// Chooses bumps and scattered objects. It changes with each stroke.
    pub(crate) seed: u32,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            mode: Mode::Raise,
            radius: 2,
            strength: 2,
            shape: Shape::Round,
            falloff: Falloff::Hard,
            builds_up: false,
            z: 0,
            terrain: Terrain::Dirt,
            kind: "chest".into(),
            heading: 0,
            scatter: 0,
            shifted: false,
            step_limit: StepLimit::default(),
            paste: Parts { heights: true, on_ground: false, terrain: true, objects: true },
            seed: 1,
        }
    }
}

impl Tools {
    /// The brush, where the tool changes the ground with one. A ramp starts at `from`.
    pub(crate) fn brush(&self, from: Point) -> Option<Brush> {
        let rise = if self.shifted { -self.strength } else { self.strength };
        let tool = match self.mode {
            Mode::Raise => Tool::Raise(rise),
            Mode::Lower => Tool::Lower(rise),
            Mode::Set => Tool::Set(self.z),
            Mode::Smooth => Tool::Smooth,
            Mode::Roughen => Tool::Roughen { by: self.strength, seed: self.seed },
            Mode::Ramp => Tool::Ramp(from),
            Mode::Ease => Tool::Ease(self.step_limit),
            Mode::Paint => Tool::Paint(self.terrain),
            Mode::Route | Mode::Fill | Mode::Place | Mode::Erase | Mode::Select | Mode::Start => return None,
        };
        Some(self.outline(tool))
    }

    /// A brush of the chosen size and shape.
    pub(crate) fn outline(&self, tool: Tool) -> Brush {
        Brush {
            tool,
            radius: self.radius,
            shape: self.shape,
            falloff: self.falloff,
            builds_up: self.builds_up,
        }
    }

    /// Whether the tool covers an area and not one tile.
    pub(crate) fn has_size(&self) -> bool {
        match self.mode {
            Mode::Route | Mode::Fill | Mode::Select | Mode::Start => false,
            Mode::Place => self.scatter > 0,
            _ => true,
        }
    }

    /// Whether holding the button still goes on working.
    pub(crate) fn repeats(&self) -> bool {
        self.mode == Mode::Smooth || (self.builds_up && matches!(self.mode, Mode::Raise | Mode::Lower))
    }
}
