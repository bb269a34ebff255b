//! The rules that differ between the game's own DATs and the pack of an authored world.

use arwic_dat::{Corner, DegradeLevel, PixelFormat, Polygon, Setup, Table, Triangle};
use arwic_protocol::{PhysicsDesc, PhysicsState};
use rustc_hash::FxHashSet;
use std::ops::RangeInclusive;

/// Whose rules a set of records is drawn by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rules {
    /// The retail client's, for a world of landblocks.
    Retail,
    /// Those of the world extension's version 1. Packs are kept in caches and recordings, and are sent by servers of
    /// any release, so these never change.
    Pack,
}

impl Rules {
    /// The indices of a mesh's surfaces whose textures repeat. The others are clamped at their edges.
    pub(super) fn repeating_surfaces(
        self,
        polygons: &Table<u16, Polygon>,
        triangles: &[Triangle],
    ) -> FxHashSet<usize> {
        match self {
            // The game draws a surface's polygons together. Any stippling bit counts, and always for the front.
            Self::Retail => polygons
                .values()
                .filter(|polygon| polygon.stippling != 0)
                .filter_map(|polygon| polygon.front_surface.try_into().ok())
                .collect(),
            Self::Pack => {
                let is_outside =
                    |corner: &Corner| corner.uv.min_element() < -0.001 || corner.uv.max_element() > 1.001;
                let tiled = triangles.iter().filter(|triangle| triangle.corners.iter().any(is_outside));
                tiled.map(|triangle| triangle.surface).collect()
            }
        }
    }

    /// The least alpha that shows in a clip map.
    pub(super) fn alpha_test(self, format: PixelFormat) -> u8 {
        if self == Self::Retail && !format.is_indexed() { 200 } else { 100 }
    }

    /// Whether the black texels of a DXT clip map are holes.
    pub(super) fn black_is_a_hole(self) -> bool {
        self == Self::Pack
    }

    /// Whether a dye is fitted to each image by itself, and not to a whole part.
    pub(super) fn dyes_each_image(self) -> bool {
        self == Self::Pack
    }

    /// The stored distance at which a degrade level ends.
    pub(super) fn level_end(self, level: &DegradeLevel) -> f32 {
        // The game moves a level's end out to its maximum distance while the frame rate is over 25.
        if self == Self::Pack && level.ideal_distance > 0.0 {
            level.ideal_distance
        } else {
            level.max_distance
        }
    }

    /// The least and the greatest scale of a particle.
    pub(super) fn particle_scales(self) -> RangeInclusive<f32> {
        match self {
            Self::Retail => 0.1..=10.0,
            Self::Pack => 0.0..=10.0,
        }
    }

    /// The placement of an object whose description names none.
    pub(crate) fn default_placement(self, physics: &PhysicsDesc) -> u32 {
        // In the game a model starts at rest, and a description with no motion then gives it placement 0.
        if self == Self::Retail && physics.motion.is_none() { 0 } else { Setup::RESTING }
    }

    /// Whether the lights of an object that stands in the world are on, until a hook switches them.
    pub(crate) fn is_lit(self, state: PhysicsState) -> bool {
        self == Self::Pack || state.contains(PhysicsState::LIGHTING_ON)
    }
}
