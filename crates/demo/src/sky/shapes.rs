//! The shapes of what is in the sky. The viewer is at their origin.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::procgen::{Shape, SkyTexture, Texture, hash_noise};

/// The direction in which the sun and the moon rise. They turn from there about the north.
pub(super) const RISING: Vec3 = Vec3::new(0.8, -0.6, 0.0);
/// Metres to the sky. It is drawn behind everything, so only angles matter.
const RADIUS: f32 = 100.0;
const SIDES: u8 = 16;
const DOME_BANDS: u8 = 10;
const STARS: i32 = 320;

/// A surface that is turned about Z and seen from inside. From the bottom up, the profile has a radius, a height and
/// the texture's `v`. The texture goes round `repeats` times.
fn shell(texture: SkyTexture, repeats: f32, profile: &[(f32, f32, f32)]) -> Shape {
    let quad = |band: &[(f32, f32, f32)], side: u8| {
        let corners = [(1, 0), (0, 0), (0, 1), (1, 1)].map(|(step, ring): (u8, usize)| {
            let (radius, z, v) = band[ring];
            let round = Vec2::from_angle(TAU * f32::from((side + step) % SIDES) / f32::from(SIDES));
            ((round * radius).extend(z), Vec2::new(repeats * f32::from(side + step) / f32::from(SIDES), v))
        });
        Shape::face(Texture::Sky(texture), &corners.map(|(position, _)| position)).map(|corner| {
            corner.uv = corners
                .iter()
                .find(|(position, _)| *position == corner.position)
                .map_or(corner.uv, |it| it.1);
            // The side of the sky that the sun is on takes its light.
            corner.normal = (corner.position.normalize() + Vec3::Z * 0.8).normalize();
        })
    };
    profile.windows(2).flat_map(|band| (0..SIDES).map(move |side| quad(band, side))).sum()
}

fn dome(texture: SkyTexture) -> Shape {
    let ring = |band: u8| {
        let v = 1.0 - f32::from(band) / f32::from(DOME_BANDS);
        let (up, level) = SkyTexture::elevation(v).sin_cos();
        // A scrolling texture repeats, so its top and bottom rows are kept from blending.
        ((RADIUS * level).max(0.01), RADIUS * up, v.clamp(0.02, 0.98))
    };
    shell(texture, 1.0, &Vec::from_iter((0..=DOME_BANDS).map(ring)))
}

/// A square that faces the viewer from a direction, and is so many degrees wide.
fn body(texture: Texture, direction: Vec3, degrees: f32) -> Shape {
    let right = direction.cross(Vec3::Z).normalize();
    let half = RADIUS * (degrees / 2.0).to_radians().tan();
    Shape::picture(texture, direction * RADIUS, right * half, right.cross(direction) * half)
}

pub(super) fn blue() -> Shape {
    dome(SkyTexture::Blue)
}

pub(super) fn clouds() -> Shape {
    dome(SkyTexture::Clouds)
}

pub(super) fn overcast() -> Shape {
    dome(SkyTexture::Overcast)
}

pub(super) fn sun() -> Shape {
    body(Texture::Sky(SkyTexture::Sun), RISING, 30.0)
}

pub(super) fn moon() -> Shape {
    body(Texture::Sky(SkyTexture::Moon), RISING, 11.0)
}

pub(super) fn stars() -> Shape {
    let star = |index: i32| {
        let [bearing, height, size] = [0, 1, 2].map(|which| hash_noise(index, which, 41));
        let up = 0.08 + 0.9 * height;
        let direction = (Vec2::from_angle(TAU * bearing) * (1.0 - up * up).sqrt()).extend(up);
        body(Texture::Spark(0xC8D8FF), direction, 0.45 + 0.7 * size.powi(4))
    };
    (0..STARS).map(star).sum()
}

/// A spindle round the viewer, down which streaks run.
pub(super) fn rain() -> Shape {
    let ring = |(radius, z): (f32, f32)| (radius, z, -z / 4.0);
    shell(SkyTexture::Rain, 12.0, &[(0.01, -24.0), (5.0, -5.0), (5.0, 5.0), (0.01, 24.0)].map(ring))
}
