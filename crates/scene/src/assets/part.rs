//! One part of a model, at each of its levels of detail.

use arwic_render::{Bounds, Mesh};

/// How a mesh is turned to face the camera. Its front is towards -Y.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Billboard {
    /// It is not turned.
    Off,
    /// It turns about Z alone, as a distant tree does.
    Upright,
    /// It faces the camera squarely, as a particle does.
    Full,
}

/// A level of detail, which the DATs call a degrade level.
pub(crate) struct Lod {
    pub(crate) mesh: Option<Mesh>,
    pub(crate) billboard: Billboard,
    /// The distance from the camera at which the next level takes over, in metres.
    pub(super) max_distance: f32,
}

/// A loaded GfxObj.
pub(crate) struct Part {
    /// Nearest first, and never empty.
    lods: Vec<Lod>,
    bounds: Bounds,
}

impl Part {
    /// `lods` must not be empty.
    pub(super) fn with_lods(lods: Vec<Lod>) -> Self {
        let meshes = lods.iter().flat_map(|lod| &lod.mesh);
        Self { bounds: meshes.fold(Bounds::EMPTY, |all, mesh| all.union(*mesh.bounds())), lods }
    }

    /// A part that looks the same from any distance.
    pub(super) fn new(mesh: Option<Mesh>) -> Self {
        Self::with_lods(vec![Lod { mesh, billboard: Billboard::Off, max_distance: f32::MAX }])
    }

    /// The box around all its levels.
    pub(crate) fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    /// The level of detail for a camera so many metres away.
    #[inline]
    pub(crate) fn lod(&self, distance: f32) -> &Lod {
        self.lods.iter().find(|lod| distance < lod.max_distance).unwrap_or(&self.lods[self.lods.len() - 1])
    }
}
