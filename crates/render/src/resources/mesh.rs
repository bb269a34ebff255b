//! Meshes: triangles grouped by material.

use super::texture::{Texture, Wrap};
use super::vertex::Vertex;
use crate::gpu::Gpu;
use crate::view::Bounds;
use glam::Vec3;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

/// How a surface is combined with what is behind it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Blend {
    /// It hides what is behind it.
    #[default]
    Opaque,
    /// Alpha-tested: opaque, except for holes where the texture is transparent.
    Clip,
    /// Alpha-blended.
    Alpha,
    /// Its colour is added, as a flame's is.
    Additive,
}

/// How triangles are shaded. A mesh's triangles of one material cost one draw call, however many instances there are.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Material {
    /// The image that multiplies the vertices' colours.
    pub texture: Option<(Texture, Wrap)>,
    /// How it is combined with what is behind it.
    pub blend: Blend,
}

impl Material {
    /// The least alpha that shows, if it is alpha-tested.
    pub(crate) fn alpha_test(&self) -> Option<u8> {
        let (texture, _) = self.texture.as_ref().filter(|_| self.blend == Blend::Clip)?;
        Some(texture.alpha_test)
    }
}

/// Collects polygons into a [`Mesh`].
#[derive(Default)]
pub struct MeshBuilder {
    vertices: Vec<Vertex>,
    /// Each vertex's index, by its bytes, so that equal vertices are stored once.
    vertex_indices: rustc_hash::FxHashMap<[u32; 8], u32>,
    sections: Vec<(Material, Vec<u32>)>,
}

impl MeshBuilder {
    /// Adds a convex polygon, counter-clockwise as seen from its front. Its back is not drawn.
    pub fn polygon(&mut self, material: &Material, corners: &[Vertex]) {
        if corners.len() < 3 || corners.iter().any(|corner| !corner.position.is_finite()) {
            return;
        }
        let mut index_of = |vertex: Vertex| {
            *self.vertex_indices.entry(bytemuck::cast(vertex)).or_insert_with(|| {
                self.vertices.push(vertex);
                self.vertices.len() as u32 - 1
            })
        };
        let section = self.sections.iter().position(|(known, _)| known == material).unwrap_or_else(|| {
            self.sections.push((material.clone(), Vec::new()));
            self.sections.len() - 1
        });
        for pair in corners[1..].windows(2) {
            self.sections[section].1.extend([corners[0], pair[0], pair[1]].map(&mut index_of));
        }
    }

    /// Uploads the polygons, unless there are none.
    pub fn build(self, gpu: &Gpu) -> Option<Mesh> {
        if self.sections.is_empty() {
            return None;
        }
        let mut indices = Vec::new();
        let mut sections = Vec::new();
        for (material, part) in self.sections {
            let start = indices.len() as u32;
            indices.extend(part);
            sections.push((material, start..indices.len() as u32));
        }
        let positions: Vec<_> = self.vertices.iter().map(|vertex| vertex.position).collect();
        Some(Mesh(Arc::new(MeshData {
            vertices: gpu.buffer(wgpu::BufferUsages::VERTEX, &self.vertices),
            indices: gpu.buffer(wgpu::BufferUsages::INDEX, &indices),
            sections,
            bounds: Bounds::around(positions.iter().copied()),
            positions,
            triangle_indices: indices,
            batch_hint: AtomicUsize::new(0),
        })))
    }
}

/// Triangles on the GPU. Clones share them, and the last one frees them.
#[derive(Debug, Clone)]
pub struct Mesh(pub(crate) Arc<MeshData>);

#[derive(Debug)]
pub(crate) struct MeshData {
    pub(crate) vertices: wgpu::Buffer,
    pub(crate) indices: wgpu::Buffer,
    pub(crate) sections: Vec<(Material, Range<u32>)>,
    bounds: Bounds,
    /// A copy of the shape, for picking.
    positions: Vec<Vec3>,
    triangle_indices: Vec<u32>,
    /// The batch of a draw list that it was last added to. Most often it is added there again, with no search.
    pub(crate) batch_hint: AtomicUsize,
}

impl Mesh {
    /// The box around it.
    pub fn bounds(&self) -> &Bounds {
        &self.0.bounds
    }

    /// A number that no other mesh has while this one exists.
    #[inline]
    pub fn id(&self) -> usize {
        Arc::as_ptr(&self.0) as usize
    }

    /// The corners of its triangles.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let indices = self.0.triangle_indices.as_chunks::<3>().0;
        indices.iter().map(|corners| corners.map(|corner| self.0.positions[corner as usize]))
    }

    /// Where a ray first hits the front of a triangle, in lengths of `direction` from `origin`.
    pub fn hit(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        self.0.bounds.grown(0.01).hit(origin, direction)?;
        let hit = |corners: [Vec3; 3]| {
            let [a, b, c] = corners.map(|corner| corner - origin);
            let normal = (b - a).cross(c - a);
            let inside = [a.cross(b), b.cross(c), c.cross(a)].iter().all(|side| side.dot(direction) <= 0.0);
            let along = normal.dot(a) / normal.dot(direction);
            (inside && along >= 0.0).then_some(along)
        };
        self.triangles().filter_map(hit).min_by(f32::total_cmp)
    }
}
