//! Where the names of objects belong in a picture.

use crate::draw::Painter;
use crate::ground::Ground;
use crate::objects::{DrawnObject, ObjectViews};
use arwic_wire::ObjectId;
use glam::{Vec2, Vec3};

/// Names show over objects this near the player, or the camera, in metres.
const LABEL_RANGE: f32 = 40.0;
/// The most names in one picture. The nearest objects get them.
const MAX_LABELS: usize = 64;

/// Where an object's name belongs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Label {
    /// The object.
    pub id: ObjectId,
    /// A pixel just over its top.
    pub pixel: Vec2,
    /// Metres from the player, or with no player from the camera.
    pub distance: f32,
}

/// The labels of the objects that are near and not hidden, farthest first.
pub(crate) fn place_labels(
    drawn: &[DrawnObject],
    views: &ObjectViews,
    ground: Ground<'_>,
    painter: &Painter<'_>,
) -> Vec<Label> {
    let viewer = painter.player().unwrap_or(painter.eye());
    let named = drawn.iter().filter(|object| !object.is_ui_hidden);
    let distances = named.map(|object| (object.id, object.centre.distance(viewer)));
    let mut near: Vec<_> = distances.filter(|(_, distance)| *distance < LABEL_RANGE).collect();
    near.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
    near.truncate(MAX_LABELS);
    let label = |&(id, distance): &(ObjectId, f32)| {
        let (transform, bounds) = views.get(id)?.drawn_bounds()?;
        // The name goes over the object's origin where it can: the middle of its box shakes as its arms swing.
        let anchor = if bounds.distance(Vec3::ZERO) < 0.3 { Vec3::ZERO } else { bounds.centre() };
        let top = transform.transform_point3(anchor.with_z(bounds.max.z)) + Vec3::Z * 0.2;
        let pixel = painter.camera().project(painter.list.origin() + top.as_dvec3(), painter.size())?;
        let is_on_screen = pixel.cmpge(Vec2::ZERO).all() && pixel.cmplt(painter.size().as_vec2()).all();
        (is_on_screen && !is_hidden(top, ground, painter)).then_some(Label { id, pixel, distance })
    };
    near.iter().rev().filter_map(label).collect()
}

/// Whether a wall or a hill hides the head of an object whose name would be at `top`.
fn is_hidden(top: Vec3, ground: Ground<'_>, painter: &Painter<'_>) -> bool {
    let head = top - Vec3::Z * 0.3;
    let to_camera = painter.to_camera(head);
    let mut wall_hits = painter.walls().iter().filter_map(|wall| wall.hit(head + to_camera, -to_camera));
    wall_hits.any(|fraction| fraction < 0.97)
        || (!painter.list.indoors && painter.is_behind_terrain(top, |point| ground.height(point)))
}
