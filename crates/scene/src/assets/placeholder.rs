//! What stands in for a model that cannot be read: a small pawn, whose nose shows which way it faces.

use arwic_render::{Colour, Gpu, Material, Mesh, MeshBuilder, Vertex};
use glam::{Vec2, Vec3, vec3};

/// The colour of whatever is missing.
pub(super) const COLOUR: Colour = [214, 72, 190, 255];

/// The pawn's radius at each height.
const OUTLINE: [(f32, f32); 7] =
    [(0.3, 0.0), (0.3, 0.1), (0.12, 0.3), (0.1, 0.8), (0.22, 0.95), (0.2, 1.15), (0.0, 1.28)];
const SIDES: u8 = 8;

pub(super) fn mesh(gpu: &Gpu) -> Option<Mesh> {
    let mut builder = MeshBuilder::default();
    let mut face = |corners: &[Vec3]| {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
        let corners: Vec<_> =
            corners.iter().map(|&at| Vertex::new(at, normal, Vec2::ZERO, COLOUR, 0.0)).collect();
        builder.polygon(&Material::default(), &corners);
    };
    for side in 0..SIDES {
        let [from, to] = [side, side + 1]
            .map(|side| Vec2::from_angle(std::f32::consts::TAU * f32::from(side) / f32::from(SIDES)));
        for pair in OUTLINE.windows(2) {
            let at = |around: Vec2, level: usize| (around * pair[level].0).extend(pair[level].1);
            face(&[at(from, 0), at(to, 0), at(to, 1), at(from, 1)]);
        }
    }
    let nose_base = [vec3(-0.07, 0.15, 0.98), vec3(0.07, 0.15, 0.98), vec3(0.0, 0.15, 1.12)];
    for n in 0..3 {
        face(&[nose_base[n], vec3(0.0, 0.42, 1.03), nose_base[(n + 1) % 3]]);
    }
    builder.build(gpu)
}
