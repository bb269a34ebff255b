//! The vertices of meshes.

use glam::{Vec2, Vec3};

/// The shaders' clock wraps around after this many seconds, so that a 32-bit float holds it precisely.
pub(crate) const CLOCK_PERIOD: f32 = 4000.0;

/// Red, green, blue and an alpha that is not premultiplied.
pub type Colour = [u8; 4];

/// A corner of a mesh's triangle.
#[repr(C)]
#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub(super) position: Vec3,
    normal_and_glow: [i8; 4],
    uv: Vec2,
    colour: Colour,
    flow: Flow,
}

/// How fast a texture scrolls, as on a waterfall. Convert it from a `Vec2` of image widths a second, up to 8.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Flow([i16; 2]);

impl From<Vec2> for Flow {
    fn from(velocity: Vec2) -> Self {
        // It is stored as whole widths per period, so the texture does not jump when the shaders' clock wraps around.
        Self((velocity * CLOCK_PERIOD).round().to_array().map(|steps| steps as i16))
    }
}

/// A unit vector and one more value from -1 to 1, as four signed bytes.
pub(super) fn packed(vector: Vec3, last: f32) -> [i8; 4] {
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

    /// The same vertex, with its texture scrolling.
    pub fn flowing(self, flow: Flow) -> Self {
        Self { flow, ..self }
    }
}
