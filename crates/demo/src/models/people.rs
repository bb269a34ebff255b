//! The figure that players and villagers share, and what it can wear.

use arwic_dat::Location;
use arwic_wire::Frame;
use glam::Vec3;

use super::{GOLD, IRON, LEATHER, STEEL};
use crate::procgen::{Model, Shape, v};

pub(super) const HIPS: usize = 0;
pub(super) const TORSO: usize = 1;
pub(super) const HEAD: usize = 2;
pub(crate) const HAIR: usize = 3;
pub(super) const LEFT_ARM: usize = 4;
pub(super) const LEFT_HAND: usize = 5;
pub(super) const RIGHT_ARM: usize = 6;
pub(super) const RIGHT_HAND: usize = 7;
pub(super) const LEFT_LEG: usize = 8;
pub(super) const LEFT_SHIN: usize = 9;
pub(super) const RIGHT_LEG: usize = 10;
pub(super) const RIGHT_SHIN: usize = 11;

const WAIST: Vec3 = v(0.0, 0.0, 0.98);
const NECK: Vec3 = v(0.0, 0.0, 1.5);
const SKULL: Vec3 = v(0.0, 0.01, 1.66);
const SHOULDER: Vec3 = v(0.215, 0.0, 1.4);
const ELBOW: Vec3 = v(0.25, 0.0, 1.14);
const FIST: Vec3 = v(0.26, 0.0, 0.86);
const HIP: Vec3 = v(0.095, 0.0, 0.9);
const KNEE: Vec3 = v(0.1, 0.0, 0.5);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hair {
    Short,
    Long,
    Tail,
    Bearded,
    Hat,
}

/// How one person differs from another.
#[derive(Clone, Copy)]
pub(crate) struct Appearance {
    pub(crate) skin: u32,
    pub(crate) hair: Hair,
    pub(crate) hair_colour: u32,
    pub(crate) shirt: u32,
    pub(crate) trousers: u32,
    pub(crate) cloak: Option<u32>,
    /// How far below the waist the shirt hangs.
    pub(crate) hem: f32,
    pub(crate) slender: bool,
}

pub(crate) const TRAVELLER: Appearance = Appearance {
    skin: 0xE8B48C,
    hair: Hair::Short,
    hair_colour: 0x5C3A20,
    shirt: 0x2F66A8,
    trousers: 0x7C6A50,
    cloak: Some(0xA0362E),
    hem: 0.24,
    slender: false,
};

/// Rings of radius and height, flattened from front to back.
fn trunk(colour: u32, rings: &[(f32, f32)]) -> Shape {
    Shape::lathe(colour, 8, rings).scaled(v(1.0, 0.7, 1.0))
}

impl Appearance {
    pub(crate) fn hair_shape(&self) -> Shape {
        let colour = self.hair_colour;
        let cap = Shape::lathe(colour, 8, &[(0.135, -0.02), (0.145, 0.05), (0.1, 0.14), (0.0, 0.175)])
            .turned(Vec3::X, 32.0)
            .moved(SKULL);
        let nape = Shape::ball(colour, 5, SKULL + v(0.0, -0.06, -0.04), v(0.125, 0.095, 0.11));
        cap + match self.hair {
            Hair::Short => nape,
            Hair::Long => Shape::ball(colour, 6, SKULL + v(0.0, -0.075, -0.12), v(0.16, 0.11, 0.24)),
            Hair::Tail => {
                nape + Shape::spike(colour, SKULL + v(0.0, -0.15, 0.04), SKULL + v(0.0, -0.22, -0.32), 0.06)
            }
            Hair::Bearded => nape + Shape::ball(colour, 5, SKULL + v(0.0, 0.07, -0.13), v(0.095, 0.08, 0.1)),
            Hair::Hat => {
                nape + Shape::lathe(0xD8B968, 8, &[(0.0, 0.08), (0.27, 0.06), (0.135, 0.12), (0.0, 0.25)])
                    .moved(SKULL)
            }
        }
    }

    fn head(&self) -> Shape {
        let patch = |colour: u32, z: f32, width: f32, height: f32| {
            Shape::picture(colour, SKULL + v(0.048, 0.122, z), v(-width, 0.25 * width, 0.0), Vec3::Z * height)
        };
        Shape::ball(self.skin, 8, SKULL, v(0.125, 0.13, 0.15))
            + Shape::lathe(self.skin, 5, &[(0.06, 1.45), (0.05, 1.56)])
            + Shape::spike(self.skin, SKULL + v(0.0, 0.11, -0.02), SKULL + v(0.0, 0.155, -0.035), 0.028)
            + (patch(0x2A2430, 0.008, 0.012, 0.016) + patch(self.hair_colour, 0.042, 0.024, 0.006)).paired()
    }

    pub(crate) fn model(&self) -> Model {
        let (chest, waist) = if self.slender { (0.19, 0.14) } else { (0.215, 0.17) };
        let hips = trunk(
            self.shirt,
            &[(0.0, 0.85), (0.2 + 0.2 * self.hem, WAIST.z - self.hem), (waist + 0.005, 0.98)],
        ) + trunk(LEATHER, &[(waist + 0.018, 0.95), (waist + 0.012, 1.02)])
            + Shape::picture(GOLD, v(0.0, 0.7 * waist + 0.006, 0.985), Vec3::NEG_X * 0.035, Vec3::Z * 0.03);
        let torso = trunk(self.shirt, &[(waist, 0.96), (chest, 1.3), (chest - 0.02, 1.43), (0.05, 1.5)])
            + self.cloak.map(cloak).unwrap_or_default();
        let arm = Shape::limb(self.shirt, SHOULDER, ELBOW, 0.075, 0.06);
        let hand = Shape::lathe(LEATHER, 6, &[(0.056, 0.0), (0.046, 0.22)]).along(ELBOW, FIST)
            + Shape::ball(self.skin, 5, FIST, v(0.05, 0.056, 0.07));
        let leg = Shape::limb(self.trousers, HIP, KNEE, 0.095, 0.072);
        let shin = Shape::lathe(0x4A3222, 6, &[(0.058, 0.04), (0.078, 0.42), (0.055, 0.51)])
            .moved(Vec3::X * KNEE.x)
            + Shape::ball(0x4A3222, 5, v(KNEE.x, 0.05, 0.05), v(0.07, 0.14, 0.06));
        let body = Model::default()
            .jointed(None, WAIST, hips)
            .jointed(HIPS, WAIST, torso)
            .jointed(TORSO, NECK, self.head())
            .jointed(HEAD, NECK, self.hair_shape());
        with_limbs(body, [(SHOULDER, arm), (ELBOW, hand), (HIP, leg), (KNEE, shin)])
    }
}

/// A cloak that hangs in folds from the shoulders to the hips, with its hood down.
fn cloak(colour: u32) -> Shape {
    let rows = [(0.1, 0.05, 1.51), (0.25, 0.135, 1.42), (0.26, 0.2, 1.15), (0.31, 0.28, 0.72)];
    let point = |row: usize, step: i32| {
        let (width, depth, z) = rows[row];
        let (across, back) = (step as f32 * 0.42).sin_cos();
        let fold = if step % 2 == 0 { 1.0 } else { 1.0 - 0.07 * row as f32 };
        v(width * across, -depth * back * fold - 0.01, z + 0.012 * (row as i32 * step.abs()) as f32)
    };
    let panel = |(row, step): (usize, i32)| {
        let [a, b, c, d] =
            [point(row + 1, step), point(row + 1, step + 1), point(row, step + 1), point(row, step)];
        Shape::face(colour, &[a, b, c]) + Shape::face(colour, &[a, c, d])
    };
    let cloth: Shape = (0..3).flat_map(|row| (-3..3).map(move |step| (row, step))).map(panel).sum();
    cloth.two_sided() + Shape::ball(colour, 6, v(0.0, -0.06, 1.47), v(0.17, 0.15, 0.07))
}

/// Adds both arms and both legs, given the joints and shapes of the right side's.
pub(super) fn with_limbs(mut model: Model, right: [(Vec3, Shape); 4]) -> Model {
    for (limb, root, first) in [(&right[..2], TORSO, LEFT_ARM), (&right[2..], HIPS, LEFT_LEG)] {
        for (side, upper) in [(-1.0, first), (1.0, first + 2)] {
            for ((joint, shape), parent) in limb.iter().zip([root, upper]) {
                let shape = if side < 0.0 { shape.clone().mirrored() } else { shape.clone() };
                model = model.jointed(parent, *joint * v(side, 1.0, 1.0), shape);
            }
        }
    }
    let fist = |part: usize, side: f32| Location {
        part: part as i32,
        frame: Frame { origin: (FIST - ELBOW) * v(side, 1.0, 1.0), ..Frame::default() },
    };
    model.hands = vec![(1, fist(RIGHT_HAND, 1.0)), (2, fist(LEFT_HAND, -1.0)), (3, fist(LEFT_HAND, -1.0))];
    model.solid = true;
    model
}

/// A person's head and hair.
pub(crate) fn portrait(person: &Model) -> Shape {
    person.local_shape(HEAD) + person.local_shape(HAIR)
}

/// The part that replaces the hair when a helmet is worn. Its origin is the neck's joint.
pub(super) fn helmet() -> Shape {
    let bowl = Shape::lathe(STEEL, 8, &[(0.15, 0.07), (0.125, 0.14), (0.05, 0.2), (0.0, 0.25)])
        + Shape::lathe(GOLD, 8, &[(0.0, 0.03), (0.158, 0.03), (0.152, 0.07)]);
    let guards = Shape::block(STEEL, v(0.0, 0.148, -0.05), v(0.028, 0.016, 0.09))
        + Shape::ball(IRON, 6, v(0.0, -0.05, -0.03), v(0.155, 0.115, 0.13));
    (bowl + guards).moved(SKULL - NECK)
}

/// The part that replaces the torso when a tunic is worn. Its origin is the waist's joint.
pub(super) fn tunic() -> Shape {
    let coat = trunk(0x9C3A2E, &[(0.19, 0.99), (0.232, 1.3), (0.21, 1.44), (0.06, 1.51)])
        + trunk(GOLD, &[(0.215, 1.12), (0.222, 1.16)]);
    let pad = Shape::ball(STEEL, 6, SHOULDER + v(0.01, 0.0, 0.03), v(0.115, 0.105, 0.085));
    (coat + pad.paired()).moved(-WAIST)
}
