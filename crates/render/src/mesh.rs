//! Triangles grouped by how they are painted.

use crate::{Bounds, Colour, Gpu, Texture, Wrap};
use glam::{Vec2, Vec3};
use std::ops::Range;
use std::sync::Arc;

/// How a surface meets what is behind it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Blend {
    /// It hides it.
    #[default]
    Opaque,
    /// It hides it, except for holes where the texture is clear.
    Clip,
    /// It is mixed with it by alpha.
    Alpha,
    /// Its light is added.
    Additive,
}

/// How triangles are painted. Those of one material cost one draw call, however many instances there are.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Material {
    /// The image that multiplies the vertices' colours.
    pub texture: Option<(Texture, Wrap)>,
    /// How it meets what is behind it.
    pub blend: Blend,
}

/// A corner of a mesh's triangle.
#[repr(C)]
#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    position: Vec3,
    normal_and_glow: [i8; 4],
    uv: Vec2,
    colour: Colour,
    flow: Flow,
}

/// How fast a texture slides over its mesh, as on a waterfall. It is made from image widths a second, up to 8.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Flow([i16; 2]);

impl From<Vec2> for Flow {
    fn from(velocity: Vec2) -> Self {
        // In steps that come to whole widths when the shaders' clock starts again.
        Self((velocity * crate::globals::CLOCK_PERIOD).round().to_array().map(|steps| steps as i16))
    }
}

pub(crate) fn packed(vector: Vec3, last: f32) -> [i8; 4] {
    (vector.extend(last) * 127.0).round().to_array().map(|value| value as i8)
}

impl Vertex {
    /// A vertex with a unit normal. `glow`, from 0 to 1, is how much of its colour shows with no light on it.
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2, colour: Colour, glow: f32) -> Self {
        Self {
            position,
            normal_and_glow: packed(normal, glow.clamp(0.0, 1.0)),
            uv,
            colour,
            flow: Flow::default(),
        }
    }

    /// The same vertex, with its texture on the move.
    pub fn flowing(self, flow: Flow) -> Self {
        Self { flow, ..self }
    }
}

/// Collects polygons into a [`Mesh`].
#[derive(Default)]
pub struct MeshBuilder {
    vertices: Vec<Vertex>,
    known: rustc_hash::FxHashMap<[u32; 8], u32>,
    sections: Vec<(Material, Vec<u32>)>,
}

impl MeshBuilder {
    /// Adds a convex polygon, counter-clockwise as seen from its front. Its back is not drawn.
    pub fn polygon(&mut self, material: &Material, corners: &[Vertex]) {
        if corners.len() < 3 || corners.iter().any(|corner| !corner.position.is_finite()) {
            return;
        }
        let mut number = |vertex: Vertex| {
            *self.known.entry(bytemuck::cast(vertex)).or_insert_with(|| {
                self.vertices.push(vertex);
                self.vertices.len() as u32 - 1
            })
        };
        let section = self.sections.iter().position(|(known, _)| known == material).unwrap_or_else(|| {
            self.sections.push((material.clone(), Vec::new()));
            self.sections.len() - 1
        });
        for pair in corners[1..].windows(2) {
            self.sections[section].1.extend([corners[0], pair[0], pair[1]].map(&mut number));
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
        Some(Mesh(Arc::new(Uploaded {
            vertices: gpu.buffer(wgpu::BufferUsages::VERTEX, &self.vertices),
            indices: gpu.buffer(wgpu::BufferUsages::INDEX, &indices),
            sections,
            bounds: Bounds::around(positions.iter().copied()),
            positions,
            corners: indices,
        })))
    }
}

/// Triangles on the device. Clones share them, and the last one frees them.
#[derive(Debug, Clone)]
pub struct Mesh(pub(crate) Arc<Uploaded>);

#[derive(Debug)]
pub(crate) struct Uploaded {
    pub(crate) vertices: wgpu::Buffer,
    pub(crate) indices: wgpu::Buffer,
    pub(crate) sections: Vec<(Material, Range<u32>)>,
    bounds: Bounds,
    /// A copy of the shape, for picking.
    positions: Vec<Vec3>,
    corners: Vec<u32>,
}

impl Mesh {
    /// The box around it.
    pub fn bounds(&self) -> &Bounds {
        &self.0.bounds
    }

    /// How many lengths of `direction` from `origin` the line first meets the front of a triangle.
    pub fn hit(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        self.0.bounds.grown(0.01).hit(origin, direction)?;
        let hit = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|corner| self.0.positions[corner as usize] - origin);
            let normal = (b - a).cross(c - a);
            let inside = [a.cross(b), b.cross(c), c.cross(a)].iter().all(|side| side.dot(direction) <= 0.0);
            let along = normal.dot(a) / normal.dot(direction);
            (inside && along >= 0.0).then_some(along)
        };
        self.0.corners.as_chunks().0.iter().filter_map(hit).min_by(f32::total_cmp)
    }
}
