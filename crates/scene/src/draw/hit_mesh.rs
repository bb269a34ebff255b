//! Casting rays at meshes that were drawn.

use arwic_render::Mesh;
use glam::{Affine3A, Vec3};

/// A mesh at the place where it was drawn.
pub(crate) struct HitMesh {
    mesh: Mesh,
    /// From the draw list's space to the mesh's own.
    inverse: Affine3A,
}

impl HitMesh {
    pub(crate) fn new(mesh: &Mesh, transform: &Affine3A) -> Self {
        Self { mesh: mesh.clone(), inverse: transform.inverse() }
    }

    /// Where a ray first hits it, in lengths of `direction` from `origin`.
    pub(crate) fn hit(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        self.mesh.hit(self.inverse.transform_point3(origin), self.inverse.transform_vector3(direction))
    }
}

/// The triangles of a mesh at the place where it stands.
pub(crate) fn placed_triangles(mesh: &Mesh, transform: Affine3A) -> impl Iterator<Item = [Vec3; 3]> {
    mesh.triangles().map(move |corners| corners.map(|corner| transform.transform_point3(corner)))
}
