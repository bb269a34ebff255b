//! The polygons of a collision mesh, in its own space.

use super::face::Face;
use arwic_dat::{BspTree, Polygon, Table, Vertices};
use glam::{Affine3A, Vec3};
use rustc_hash::FxHashSet;

/// The corners of each polygon.
#[derive(Debug)]
pub(super) struct Mesh(Vec<Vec<Vec3>>);

impl Mesh {
    /// At most `limit` polygons, in the order in which the game meets them in their tree: in a corner, the first one
    /// decides which way a body slides. One that the tree does not name blocks nothing.
    pub(super) fn new(
        vertices: &Vertices,
        polygons: &Table<u16, Polygon>,
        tree: &BspTree,
        limit: usize,
    ) -> Self {
        let mut seen = FxHashSet::default();
        let keys = tree.nodes().iter().flat_map(|node| &node.polygons).filter(|key| seen.insert(**key));
        let named = keys.filter_map(|&key| polygons.get(key)).take(limit);
        Self(named.map(|polygon| vertices.outline(polygon).collect()).collect())
    }

    pub(super) fn of_triangles(triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        Self(triangles.map(Vec::from).collect())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Its polygons at some place.
    pub(super) fn faces(&self, transform: Affine3A) -> Vec<Face> {
        self.0.iter().filter_map(|corners| Face::new(corners.iter().copied(), transform)).collect()
    }
}
