//! One part of a model, at each of its levels of detail.

use arwic_render::{Bounds, Mesh};
use glam::{Affine3A, Vec3A};

/// How a mesh is turned to face the camera.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Billboard {
    /// It is not turned.
    Off,
    /// It turns about its own X axis, until its -Z faces the camera.
    AboutX,
    /// It turns about its own Y axis, until its -X faces the camera.
    AboutY,
    /// It turns about its own Z axis, until its -Y faces the camera, as a distant tree does.
    AboutZ,
    /// Its -Y faces the camera squarely, as a particle's does.
    Full,
}

impl Billboard {
    pub(super) fn of_degrade_mode(mode: u32) -> Self {
        match mode {
            2 => Self::Full,
            3 => Self::AboutX,
            4 => Self::AboutY,
            5 => Self::AboutZ,
            _ => Self::Off,
        }
    }

    /// A transform of the same size and place, turned for a camera that looks along `sight`.
    pub(crate) fn turn(self, transform: &Affine3A, sight: Vec3A) -> Affine3A {
        let old = [transform.x_axis, transform.y_axis, transform.z_axis];
        let mut new = old;
        let fixed = match self {
            Self::Off => return *transform,
            Self::AboutX => 0,
            Self::AboutY => 1,
            Self::AboutZ => 2,
            Self::Full => {
                let away = sight.normalize_or(Vec3A::NEG_Y);
                new[2] = away.cross(Vec3A::Z).normalize_or(Vec3A::X).cross(away);
                2
            }
        };
        let (across, away) = ((fixed + 1) % 3, (fixed + 2) % 3);
        new[fixed] = new[fixed].normalize_or_zero();
        // Seen along its axis it has no way to turn, and stays as it is.
        let Some(sideways) = sight.cross(new[fixed]).try_normalize() else { return *transform };
        new[across] = sideways;
        new[away] = new[fixed].cross(sideways);
        let [x, y, z] = [0, 1, 2].map(|axis| new[axis] * old[axis].length());
        Affine3A::from_cols(x, y, z, transform.translation)
    }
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
