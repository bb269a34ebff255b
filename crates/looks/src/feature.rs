//! The fields of an [`Appearance`], as values that a form or a command can name.

use arwic_protocol::Appearance;
use std::fmt;

/// The style of headgear that is none.
pub const NO_HEADGEAR: u32 = u32::MAX;

/// What a new character wears.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum Garment {
    Headgear,
    Shirt,
    Trousers,
    Footwear,
}

impl Garment {
    /// From the head down.
    pub const ALL: [Self; 4] = [Self::Headgear, Self::Shirt, Self::Trousers, Self::Footwear];
}

/// What is chosen from a list. It prints as its name in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum Feature {
    Hair,
    HairColour,
    Eyes,
    EyeColour,
    Nose,
    Mouth,
    Style(Garment),
    /// Its value is a palette template, and not an index.
    Colour(Garment),
}

impl Feature {
    /// Those that a barber can change.
    pub const FACE: [Self; 6] =
        [Self::Hair, Self::HairColour, Self::Eyes, Self::EyeColour, Self::Nose, Self::Mouth];

    /// A garment's style comes before its colour, since the colours on offer depend on it.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::FACE
            .into_iter()
            .chain(Garment::ALL.into_iter().flat_map(|it| [Self::Style(it), Self::Colour(it)]))
    }

    /// Its value.
    pub fn get(self, appearance: &Appearance) -> u32 {
        *self.field(&mut { *appearance })
    }

    pub(crate) fn field(self, appearance: &mut Appearance) -> &mut u32 {
        match self {
            Self::Hair => &mut appearance.hair_style,
            Self::HairColour => &mut appearance.hair_color,
            Self::Eyes => &mut appearance.eyes,
            Self::EyeColour => &mut appearance.eye_color,
            Self::Nose => &mut appearance.nose,
            Self::Mouth => &mut appearance.mouth,
            Self::Style(Garment::Headgear) => &mut appearance.headgear_style,
            Self::Style(Garment::Shirt) => &mut appearance.shirt_style,
            Self::Style(Garment::Trousers) => &mut appearance.pants_style,
            Self::Style(Garment::Footwear) => &mut appearance.footwear_style,
            Self::Colour(Garment::Headgear) => &mut appearance.headgear_color,
            Self::Colour(Garment::Shirt) => &mut appearance.shirt_color,
            Self::Colour(Garment::Trousers) => &mut appearance.pants_color,
            Self::Colour(Garment::Footwear) => &mut appearance.footwear_color,
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hair => out.write_str("hair"),
            Self::HairColour => out.write_str("hair colour"),
            Self::Eyes => out.write_str("eyes"),
            Self::EyeColour => out.write_str("eye colour"),
            Self::Nose => out.write_str("nose"),
            Self::Mouth => out.write_str("mouth"),
            Self::Style(garment) => write!(out, "{garment}"),
            Self::Colour(garment) => write!(out, "{garment} colour"),
        }
    }
}

/// What is chosen on a scale from 0 to 1. It prints as its name in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum Shade {
    Skin,
    Hair,
    Of(Garment),
}

impl Shade {
    /// Those that a barber can change.
    pub const FACE: [Self; 2] = [Self::Skin, Self::Hair];

    /// The face's first.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::FACE.into_iter().chain(Garment::ALL.map(Self::Of))
    }

    /// Its value.
    pub fn get(self, appearance: &Appearance) -> f64 {
        *self.field(&mut { *appearance })
    }

    /// Its value, to change.
    pub fn field(self, appearance: &mut Appearance) -> &mut f64 {
        match self {
            Self::Skin => &mut appearance.skin_shade,
            Self::Hair => &mut appearance.hair_shade,
            Self::Of(Garment::Headgear) => &mut appearance.headgear_shade,
            Self::Of(Garment::Shirt) => &mut appearance.shirt_shade,
            Self::Of(Garment::Trousers) => &mut appearance.pants_shade,
            Self::Of(Garment::Footwear) => &mut appearance.footwear_shade,
        }
    }
}

impl fmt::Display for Shade {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skin => out.write_str("skin"),
            Self::Hair => out.write_str("hair shade"),
            Self::Of(garment) => write!(out, "{garment} shade"),
        }
    }
}
