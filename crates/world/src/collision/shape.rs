//! The collision shape of one placed object.

use super::bounds::Bounds;
use super::solid::Solid;
use glam::Vec3;

/// Some solids, and the box around them.
#[derive(Debug, Default)]
pub(crate) struct Shape {
    bounds: Bounds,
    solids: Vec<Solid>,
}

/// A solid whose size is negative or not a number is left out.
impl FromIterator<Solid> for Shape {
    fn from_iter<I: IntoIterator<Item = Solid>>(solids: I) -> Self {
        let solids: Vec<_> = solids.into_iter().filter(|solid| solid.bounds().is_proper()).collect();
        Self { bounds: solids.iter().map(Solid::bounds).fold(Bounds::default(), Bounds::union), solids }
    }
}

impl Shape {
    pub(crate) fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// What of it is in `region`, once it is moved by `offset`.
    pub(crate) fn gather(&self, offset: Vec3, region: Bounds) -> impl Iterator<Item = Solid> {
        let region = region.translated(-offset);
        let solids = if self.bounds.intersects(&region) { &self.solids[..] } else { &[] };
        solids.iter().filter_map(move |solid| solid.part_in(region, offset))
    }
}
