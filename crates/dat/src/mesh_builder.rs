//! Making meshes from polygons.

use arwic_wire::DataId;
use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use crate::records::{
    BspTree, Corner, DrawingMesh, GfxObj, PhysicsMesh, Plane, Polygon, Sides, Sphere, Structure, Vertex,
    Vertices,
};
use crate::table::Table;

/// Collects convex polygons, counter-clockwise from their front, into a [`GfxObj`] or a room's [`Structure`].
///
/// # Panics
/// Adding a polygon panics past the format's 32,768 vertices or polygons, or 255 corners.
#[derive(Clone, Debug, Default)]
pub struct MeshBuilder {
    surfaces: Vec<DataId>,
    vertices: Vec<Vertex>,
    keys: FxHashMap<[u32; 8], u16>,
    polygons: Vec<Polygon>,
    solids: Vec<Polygon>,
    portals: Vec<u16>,
}

fn key(index: usize) -> u16 {
    i16::try_from(index).expect("a mesh has at most 32,768 vertices and polygons") as u16
}

fn keyed<T>(items: Vec<T>) -> Table<u16, T> {
    (0..).zip(items).collect()
}

impl MeshBuilder {
    /// Adds a drawn polygon with a Surface. [`Sides::Distinct`] is drawn like [`Sides::Both`].
    /// Its texture repeats if a corner's coordinates lie outside the image.
    pub fn polygon(&mut self, surface: DataId, sides: Sides, corners: &[Corner]) {
        let index = self.surfaces.iter().position(|&known| known == surface).unwrap_or_else(|| {
            self.surfaces.push(surface);
            self.surfaces.len() - 1
        });
        let front_surface = index as i16;
        let front_uvs = vec![0; corners.len()];
        let sides = if sides == Sides::Distinct { Sides::Both } else { sides };
        let is_inside =
            |corner: &Corner| corner.uv.min_element() >= -0.001 && corner.uv.max_element() <= 1.001;
        let stippling = if corners.iter().all(is_inside) { 0 } else { Polygon::REPEAT };
        let polygon = Polygon { stippling, sides, front_surface, front_uvs, ..self.hidden_polygon(corners) };
        key(self.polygons.len());
        self.polygons.push(polygon);
    }

    /// Adds a flat polygon that is both drawn and collided with. Its texture repeats every metre.
    pub fn wall(&mut self, surface: DataId, points: &[Vec3]) {
        self.polygon(surface, Sides::Front, &planar_corners(points));
        self.solid(points);
    }

    /// Adds a polygon that is only collided with.
    pub fn solid(&mut self, points: &[Vec3]) {
        let polygon = self.hidden_polygon(&planar_corners(points));
        key(self.solids.len());
        self.solids.push(polygon);
    }

    /// Adds an opening, which is neither drawn nor collided with, and gives its polygon's key.
    pub fn portal(&mut self, points: &[Vec3]) -> u16 {
        let key = key(self.polygons.len());
        let polygon = self.hidden_polygon(&planar_corners(points));
        self.polygons.push(polygon);
        self.portals.push(key);
        key
    }

    /// The Surfaces that the polygons index, which an EnvCell must list.
    pub fn surfaces(&self) -> &[DataId] {
        &self.surfaces
    }

    /// The mesh as a model. Its trees are single leaves.
    pub fn into_model(self) -> GfxObj {
        let tree = self.physics_tree();
        let sort_centre = self.bounds().origin;
        GfxObj {
            flags: u32::from(!self.solids.is_empty()) | 2,
            surfaces: self.surfaces,
            vertices: Vertices { by_key: keyed(self.vertices), ..Vertices::default() },
            physics: (!self.solids.is_empty()).then(|| PhysicsMesh { polygons: keyed(self.solids), tree }),
            sort_centre,
            drawing: Some(DrawingMesh { polygons: keyed(self.polygons), tree: BspTree::default() }),
            degrade: None,
        }
    }

    /// The mesh as a room, whose volume is the box around its vertices.
    pub fn into_structure(self) -> Structure {
        let (low, high) = self.extent();
        let planes = Vec3::AXES.into_iter().flat_map(|axis| {
            [
                Plane { normal: axis, distance: -low.dot(axis) },
                Plane { normal: -axis, distance: high.dot(axis) },
            ]
        });
        Structure {
            physics_tree: self.physics_tree(),
            cell_tree: BspTree::convex(planes),
            vertices: Vertices { by_key: keyed(self.vertices), ..Vertices::default() },
            polygons: keyed(self.polygons),
            portals: self.portals,
            physics_polygons: keyed(self.solids),
            drawing_tree: None,
        }
    }

    fn hidden_polygon(&mut self, corners: &[Corner]) -> Polygon {
        assert!(corners.len() <= 255, "a polygon has at most 255 corners");
        let vertices = corners.iter().map(|&corner| self.vertex(corner)).collect();
        Polygon {
            stippling: Polygon::NO_FRONT,
            front_surface: -1,
            back_surface: -1,
            vertices,
            ..Polygon::default()
        }
    }

    fn vertex(&mut self, Corner { position, normal, uv }: Corner) -> u16 {
        let numbers = [position.x, position.y, position.z, normal.x, normal.y, normal.z, uv.x, uv.y];
        *self.keys.entry(numbers.map(f32::to_bits)).or_insert_with(|| {
            self.vertices.push(Vertex { position, normal, uvs: vec![uv] });
            key(self.vertices.len() - 1)
        })
    }

    fn extent(&self) -> (Vec3, Vec3) {
        let points = self.vertices.iter().map(|vertex| (vertex.position, vertex.position));
        points.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
    }

    fn bounds(&self) -> Sphere {
        let (low, high) = self.extent();
        Sphere { origin: low.midpoint(high), radius: low.distance(high) / 2.0 }
    }

    fn physics_tree(&self) -> BspTree {
        BspTree::leaf(self.bounds(), (0..).take(self.solids.len()).collect())
    }
}

fn planar_corners(points: &[Vec3]) -> Vec<Corner> {
    let normal = match points {
        [a, b, c, ..] => (b - a).cross(c - a).normalize_or(Vec3::Z),
        _ => Vec3::Z,
    };
    let right = Vec3::Z.cross(normal).normalize_or(Vec3::X);
    let down = right.cross(normal);
    let corner = |&position: &Vec3| Corner {
        position,
        normal,
        uv: Vec2::new(position.dot(right), position.dot(down)),
    };
    points.iter().map(corner).collect()
}
