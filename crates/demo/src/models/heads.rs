//! People's faces, hair and hats.

use glam::{Vec2, Vec3};

use super::GOLD;
use crate::procgen::{Colours, Dye, Material, Pattern, Shape, v};

pub(super) const SKULL: Vec3 = v(0.0, 0.01, 1.66);
/// Metres from the middle of the face to the edge of its images.
const HALF_FACE: f32 = 0.09;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hair {
    Short,
    Long,
    Tail,
    Bearded,
    /// Short, under a straw hat.
    Hat,
    Bun,
    Braids,
    Curls,
    Crest,
    /// Bald, but for the back of the head.
    Fringe,
}

impl Hair {
    /// What is swapped for the straight strands that every style is made with.
    pub(crate) fn pattern(self) -> Pattern {
        Pattern::Strands(u8::from(self == Self::Curls))
    }

    pub(crate) fn shape(self, colours: Colours) -> Shape {
        let hair = Material::Dyed(colours, Pattern::Strands(0));
        let cap = || {
            Shape::lathe(hair, 8, &[(0.135, -0.005), (0.15, 0.055), (0.112, 0.148), (0.0, 0.183)])
                .turned(Vec3::X, 32.0)
        };
        let nape = || Shape::ball(hair, 6, v(0.0, -0.06, -0.03), v(0.13, 0.1, 0.11));
        let shape = match self {
            Self::Short => cap() + nape(),
            Self::Long => cap() + Shape::ball(hair, 6, v(0.0, -0.075, -0.12), v(0.16, 0.11, 0.24)),
            Self::Tail => {
                cap() + nape() + Shape::spike(hair, v(0.0, -0.15, 0.04), v(0.0, -0.22, -0.32), 0.06)
            }
            Self::Bearded => cap() + nape() + Shape::ball(hair, 6, v(0.0, 0.05, -0.16), v(0.1, 0.08, 0.065)),
            Self::Hat => nape() + cap() + Hat::Wide.shape(0xD8B968.into()),
            Self::Bun => cap() + nape() + Shape::ball(hair, 6, v(0.0, -0.17, 0.06), Vec3::splat(0.07)),
            Self::Braids => {
                let braid = Shape::limb(hair, v(0.125, -0.01, 0.0), v(0.125, 0.1, -0.27), 0.036, 0.022);
                cap() + nape() + braid.paired()
            }
            Self::Curls => cap() + Shape::ball(hair, 8, v(0.0, -0.055, 0.035), v(0.175, 0.15, 0.15)),
            Self::Crest => Shape::ball(hair, 8, v(0.0, -0.03, 0.06), v(0.035, 0.16, 0.15)),
            Self::Fringe => Shape::ball(hair, 8, v(0.0, -0.04, -0.005), v(0.145, 0.115, 0.07)),
        };
        shape.moved(SKULL)
    }
}

/// A hat is part of the head, so that the hair shows under it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hat {
    Wide,
    Cap,
    Pointed,
}

impl Hat {
    fn shape(self, felt: Material) -> Shape {
        let shape = match self {
            Self::Wide => {
                Shape::lathe(felt, 10, &[(0.0, 0.08), (0.29, 0.06), (0.175, 0.1), (0.13, 0.21), (0.0, 0.23)])
            }
            Self::Cap => {
                Shape::lathe(felt, 10, &[(0.0, 0.06), (0.165, 0.06), (0.2, 0.14), (0.12, 0.21), (0.0, 0.225)])
                    + Shape::spike(GOLD, v(0.16, 0.04, 0.1), v(0.22, -0.14, 0.3), 0.025)
            }
            Self::Pointed => {
                Shape::lathe(felt, 10, &[(0.0, 0.08), (0.25, 0.07), (0.17, 0.1), (0.09, 0.25), (0.0, 0.44)])
            }
        };
        shape.turned(Vec3::X, 8.0).moved(Vec3::NEG_Y * 0.015)
    }
}

/// `face` is the forms of the eyes, the nose and the mouth.
pub(super) fn head(colours: Colours, face: [u8; 3], hat: Option<Hat>) -> Shape {
    let dyed = |pattern| Material::Dyed(colours, pattern);
    let skin = dyed(Pattern::Flat(Dye::Skin));
    let rings = [
        (0.0, -0.15),
        (0.092, -0.115),
        (0.119, -0.06),
        (0.127, -0.015),
        (0.126, 0.04),
        (0.12, 0.065),
        (0.08, 0.125),
        (0.0, 0.15),
    ];
    let mut skull = Shape::lathe(skin, 12, &rings);
    let strips = [Pattern::Mouth(face[2]), Pattern::Nose(face[1]), Pattern::Eyes(face[0]), Pattern::Brow(0)];
    for (pattern, band) in strips.into_iter().zip(rings[1..].windows(2)) {
        let (low, high) = (band[0].1, band[1].1);
        let is_round = matches!(pattern, Pattern::Brow(_));
        skull = skull.painted(
            dyed(pattern),
            |middle| (low..high).contains(&middle.z) && (is_round || middle.y > middle.x.abs()),
            |at| {
                Vec2::new(0.5 - 0.5 * at.x / HALF_FACE, (high - at.z) / (high - low))
                    .clamp(Vec2::ZERO, Vec2::ONE)
            },
        );
    }
    let nose = Shape::spike(skin, v(0.0, 0.108, -0.025), v(0.0, 0.15, -0.044), 0.026);
    let ear = Shape::ball(skin, 4, v(0.124, 0.0, -0.01), v(0.02, 0.03, 0.04));
    let hat = hat.map(|hat| hat.shape(dyed(Pattern::Flat(Dye::Hat)))).unwrap_or_default();
    (skull + nose + ear.paired() + hat).moved(SKULL) + Shape::lathe(skin, 6, &[(0.06, 1.45), (0.05, 1.56)])
}
