//! Icons, drawn from the models that they stand for.

use arwic_dat::{Corner, Image};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Material, Shape, shade, v};

const SIDE: u32 = 32;
/// Samples along a pixel's side.
const SUPERSAMPLING: u32 = 2;
const CANVAS: usize = (SIDE * SUPERSAMPLING) as usize;

/// A shape seen from the front and a little above, filling the picture, with a dark outline.
pub(crate) fn icon(shape: Shape) -> Image {
    let (low, high) = shape.bounds();
    let slender = (high - low).z > 2.5 * (high - low).truncate().max_element();
    let shape = if slender {
        shape.turned(Vec3::Z, 115.0).turned(Vec3::Y, 45.0)
    } else {
        shape.turned(Vec3::Z, 155.0).turned(Vec3::X, 22.0)
    };
    let (low, high) = shape.bounds();
    let scale = (CANVAS as f32 - 6.0) / (high - low).xz().max_element();
    let shape = shape.map(|corner| {
        corner.position =
            (corner.position - low.midpoint(high)) * v(scale, 1.0, -scale) + CANVAS as f32 / 2.0;
    });
    let mut samples = vec![(f32::MAX, [0; 4]); CANVAS * CANVAS];
    for face in &shape.0 {
        for pair in face.corners[1..].windows(2) {
            fill(&mut samples, face.material, [face.corners[0], pair[0], pair[1]]);
        }
    }
    let picture = Image::from_fn(SIDE, SIDE, |x, y| {
        let mut sum = [0; 4];
        for sample in 0..SUPERSAMPLING * SUPERSAMPLING {
            let colour = samples[(y * SUPERSAMPLING + sample / SUPERSAMPLING) as usize * CANVAS
                + (x * SUPERSAMPLING + sample % SUPERSAMPLING) as usize]
                .1;
            for (total, channel) in sum.iter_mut().zip(colour) {
                *total += u32::from(channel);
            }
        }
        sum.map(|total| (total / (SUPERSAMPLING * SUPERSAMPLING)) as u8)
    });
    Image::from_fn(SIDE, SIDE, |x, y| {
        let around = [(x, y), (x + 1, y), (x, y + 1), (x.saturating_sub(1), y), (x, y.saturating_sub(1))];
        let cover = around.map(|(x, y)| picture.pixel(x.min(SIDE - 1), y.min(SIDE - 1))[3]);
        let [r, g, b, _] = picture.pixel(x, y);
        [r, g, b, cover.into_iter().max().unwrap_or(0)]
    })
}

fn fill(samples: &mut [(f32, [u8; 4])], material: Material, corners: [Corner; 3]) {
    let [a, b, c] = corners.map(|corner| corner.position.xz());
    let area = (b - a).perp_dot(c - a);
    if area >= 0.0 {
        return;
    }
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    for y in low.y as usize..=high.y as usize {
        for x in low.x as usize..=high.x as usize {
            let at = Vec2::new(x as f32, y as f32) + 0.5;
            let weights =
                v((c - b).perp_dot(at - b), (a - c).perp_dot(at - c), (b - a).perp_dot(at - a)) / area;
            if weights.min_element() < 0.0 {
                continue;
            }
            let depth = weights.dot(corners.map(|corner| corner.position.y).into());
            if depth < samples[y * CANVAS + x].0 {
                let normal = corners[0].normal * weights.x
                    + corners[1].normal * weights.y
                    + corners[2].normal * weights.z;
                let light = 0.82 + 0.42 * normal.dot(v(-0.5, -0.55, 0.67));
                let colour = match material {
                    Material::Glowing(colour) | Material::Cloth(colour) => shade(colour, 1.0),
                    Material::Plain(colour) | Material::Crystal(colour) => shade(colour, light),
                    Material::Dyed(colours, pattern) => shade(colours.of(pattern.dye()), light),
                    Material::Textured(texture) => {
                        shade(u32::from_be_bytes(texture.at(0.55, 0.55)) >> 8, light)
                    }
                };
                samples[y * CANVAS + x] = (depth, colour);
            }
        }
    }
}
