//! Flat-coloured marks, made afresh each frame: rings, lines, and the shadows under figures.

use crate::DrawList;
use glam::Vec3;

/// Red, green, blue and an alpha that is not premultiplied.
pub type Colour = [u8; 4];

#[repr(C)]
#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct OverlayVertex {
    position: Vec3,
    colour: Colour,
}

impl DrawList {
    /// Adds an unlit triangle, seen from both sides. It shows over a surface that it lies on.
    #[inline]
    pub fn triangle(&mut self, corners: [(Vec3, Colour); 3]) {
        self.overlay.extend(corners.map(|(position, colour)| OverlayVertex { position, colour }));
    }

    /// Adds two such triangles, from four corners in order round their edge.
    #[inline]
    pub fn quad(&mut self, [a, b, c, d]: [(Vec3, Colour); 4]) {
        self.triangle([a, b, c]);
        self.triangle([a, c, d]);
    }

    /// Adds a line that is `width` pixels wide.
    pub fn line(&mut self, from: Vec3, to: Vec3, colour: Colour, width: f32) {
        let (eye, forward) = (self.relative(self.camera.eye()), self.camera.forward());
        let side = |end: Vec3| {
            let sight = if self.camera.is_isometric() { forward } else { end - eye };
            let metres = width / self.camera.pixels_per_metre((end - eye).dot(forward), self.size);
            (to - from).cross(sight).normalize_or_zero() * (metres * 0.5)
        };
        let corners = [from - side(from), from + side(from), to + side(to), to - side(to)];
        self.quad(corners.map(|corner| (corner, colour)));
    }
}
