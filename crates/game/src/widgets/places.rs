//! Where the player has put each window. The settings keep it.

use egui::{Context, Id, Pos2, Rect, Vec2, pos2, vec2};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// In points, from the screen's top left corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Place {
    at: [u16; 2],
    /// A window that was only moved has none, and is as large as its contents.
    size: Option<[u16; 2]>,
}

impl Place {
    pub(super) fn new(corner: Pos2, size: Option<Vec2>) -> Self {
        let whole = |points: Vec2| [points.x.round() as u16, points.y.round() as u16];
        Self { at: whole(corner.to_vec2()), size: size.map(whole) }
    }

    pub(super) fn of(rect: Rect) -> Self {
        Self::new(rect.min, Some(rect.size()))
    }

    pub(super) fn corner(self) -> Pos2 {
        pos2(self.at[0].into(), self.at[1].into())
    }

    pub(super) fn size(self) -> Option<Vec2> {
        self.size.map(|[width, height]| vec2(width.into(), height.into()))
    }

    pub(super) fn load(context: &Context, title: &str) -> Option<Self> {
        WindowPlaces::with(context, |places| places.0.get(&title.to_lowercase()).copied())
    }

    pub(super) fn store(self, context: &Context, title: &str) {
        WindowPlaces::with(context, |places| places.0.insert(title.to_lowercase(), self));
    }
}

/// The places of the windows that the player has moved or resized, by title in lower case.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WindowPlaces(BTreeMap<String, Place>);

impl WindowPlaces {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The places that windows have now.
    pub(crate) fn current(context: &Context) -> Self {
        Self::with(context, |places| places.clone())
    }

    /// Gives windows these places. All others place themselves.
    pub(crate) fn apply(self, context: &Context) {
        Self::with(context, |places| *places = self);
    }

    fn with<R>(context: &Context, then: impl FnOnce(&mut Self) -> R) -> R {
        context.data_mut(|data| then(data.get_temp_mut_or_default(Id::unique("window places"))))
    }
}
