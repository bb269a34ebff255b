//! The indexed images that people are painted with. A palette colours them, so that a server can dye them.

use arwic_dat::{Colour, Palette};
use glam::Vec2;

use super::{hash_noise, mix, shade};

/// How light each of a dye's eight colours is. The last is also redder, for lips and scars.
const TONES: [f32; 8] = [1.0, 0.94, 0.84, 0.7, 0.5, 0.3, 1.1, 0.86];
const PLAIN: u16 = 0;
const FAINT: u16 = 1;
const SHADED: u16 = 2;
const DARK: u16 = 3;
const DARKER: u16 = 4;
const DARKEST: u16 = 5;
const LIGHT: u16 = 6;
const ROSY: u16 = 7;
/// The first colour of the range that no dye changes: ivory, in the same tones.
const IVORY: u16 = 360;
const PALETTE_LENGTH: u16 = IVORY + 8;

/// A range of a person's palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dye {
    Skin,
    Hair,
    Eyes,
    Hat,
    Shirt,
    Cloak,
    Trousers,
    Boots,
}

impl Dye {
    const ALL: [Self; 8] = [
        Self::Skin,
        Self::Hair,
        Self::Eyes,
        Self::Hat,
        Self::Shirt,
        Self::Cloak,
        Self::Trousers,
        Self::Boots,
    ];

    /// Its first colour. The game fixes those of the skin, the hair and the eyes.
    pub(crate) fn first(self) -> u16 {
        [0, 192, 256, 320, 328, 336, 344, 352][self as usize]
    }
}

/// A person's own colour for each [`Dye`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colours(pub(crate) [u32; 8]);

impl Colours {
    pub(crate) fn of(self, dye: Dye) -> u32 {
        self.0[dye as usize]
    }

    pub(crate) fn palette(self) -> Palette {
        palette(|index| {
            let dye = Dye::ALL.into_iter().rfind(|dye| dye.first() <= index).filter(|_| index < IVORY);
            dye.map_or(0xF6F2EA, |dye| self.of(dye))
        })
    }
}

/// A palette that gives one colour to whichever range is taken from it.
pub(crate) fn dye_palette(colour: u32) -> Palette {
    palette(|_| colour)
}

fn palette(colour_at: impl Fn(u16) -> u32) -> Palette {
    let toned = |index: u16| {
        let (colour, tone) = (colour_at(index), index % 8);
        let colour = if tone == ROSY { mix(colour, 0xC03040, 0.35) } else { colour };
        Colour::from_rgba(shade(colour, TONES[usize::from(tone)]))
    };
    Palette { colours: (0..PALETTE_LENGTH).map(toned).collect() }
}

/// An indexed image. The number in a variant chooses one of its forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pattern {
    /// One colour. All of these are patches of one image, so that a part of several is drawn at once.
    Flat(Dye),
    /// Straight hair, or curls.
    Strands(u8),
    /// The forehead: bare, or with a headband.
    Brow(u8),
    Eyes(u8),
    Nose(u8),
    Mouth(u8),
}

impl Pattern {
    /// How many forms the eyes, the nose and the mouth each have.
    pub(crate) const FACES: u8 = 5;

    /// The dye that covers most of it.
    pub(super) fn dye(self) -> Dye {
        match self {
            Self::Flat(dye) => dye,
            Self::Strands(_) => Dye::Hair,
            _ => Dye::Skin,
        }
    }

    /// Where in the image its patch is, if it is a patch.
    pub(super) fn patch(self) -> Option<Vec2> {
        let Self::Flat(dye) = self else { return None };
        Some(Vec2::new((f32::from(dye as u8) + 0.5) / Dye::ALL.len() as f32, 0.5))
    }

    pub(super) fn size(self) -> (u32, u32) {
        match self {
            Self::Flat(_) | Self::Brow(_) => (32, 4),
            Self::Strands(_) => (32, 32),
            Self::Eyes(_) | Self::Nose(_) | Self::Mouth(_) => (128, 32),
        }
    }

    /// The index of the colour at a point of the unit square.
    pub(super) fn at(self, u: f32, v: f32) -> u16 {
        // A face is the same on both sides. These are centimetres from its middle line, and up from the strip's middle.
        let (x, y) = ((u - 0.5).abs() * 18.0, (0.5 - v) * 5.0);
        let skin = Dye::Skin.first();
        match self {
            Self::Flat(_) => Dye::ALL[(u * Dye::ALL.len() as f32) as usize].first(),
            Self::Strands(form) => {
                let row = if form == 0 { 0 } else { (v * 16.0) as i32 };
                let tone = hash_noise((u * 16.0) as i32, row, 22) * 5.0;
                Dye::Hair.first() + [PLAIN, FAINT, LIGHT, PLAIN, SHADED][tone as usize % 5]
            }
            Self::Brow(0) => skin,
            Self::Brow(_) => Dye::Hat.first() + if (0.25..0.75).contains(&v) { PLAIN } else { SHADED },
            Self::Eyes(form) => eye(form, x - 4.4, y).unwrap_or(skin),
            Self::Nose(form) => skin + nose(form, u, x, y),
            Self::Mouth(form) => mouth(form, x, y).unwrap_or(skin),
        }
    }
}

/// `x` is from the eye's middle, towards the ear.
fn eye(form: u8, x: f32, y: f32) -> Option<u16> {
    // How far it is open, how its outer corner rises, and the slope and the thickness of its brow.
    let forms = [
        (0.85, 0.0, 0.0, 0.28),
        (1.1, 0.0, -0.12, 0.18),
        (0.55, 0.05, 0.22, 0.38),
        (0.75, 0.2, 0.12, 0.16),
        (0.65, -0.14, -0.22, 0.32),
    ];
    let (open, slant, slope, thickness) = forms[usize::from(form)];
    let from_brow = y - 1.55 - slope * x + 0.07 * x * x;
    let up = y + 0.9 - slant * x;
    let lid = open * (1.0 - (x / 2.1).powi(2));
    Some(if from_brow.abs() < thickness && x.abs() < 2.4 {
        Dye::Hair.first() + SHADED
    } else if up.abs() < lid {
        match x.hypot(y + 0.85) {
            ..0.42 => Dye::Eyes.first() + DARKEST,
            ..0.98 => Dye::Eyes.first(),
            _ => IVORY,
        }
    } else if (lid..lid + 0.28).contains(&up) && x.abs() < 2.25 {
        Dye::Skin.first() + DARKEST
    } else {
        return None;
    })
}

/// The nose and the cheeks: plain, freckled, ruddy, scarred or painted. Returns a tone of the skin.
fn nose(form: u8, u: f32, x: f32, y: f32) -> u16 {
    let across = (u - 0.5) * 18.0;
    let is_freckle = hash_noise((u * 64.0) as i32, (y * 3.0 + 9.0) as i32, 23) > 0.8;
    match form {
        _ if (x - 0.9).hypot(y + 1.9) < 0.4 => DARK,
        1 if is_freckle && (x / 6.5).hypot((y - 0.5) / 1.7) < 1.0 => DARK,
        2 if ((x - 5.0) / 2.0).hypot(y / 1.5) < 1.0 => ROSY,
        3 if (across - 5.0 - 0.5 * y).abs() < 0.25 && y.abs() < 2.2 => ROSY,
        4 if (3.0..7.0).contains(&x) && ((y + 0.15 * x - 0.9).abs() - 0.65).abs() < 0.28 => DARKER,
        _ => PLAIN,
    }
}

/// Calm, smiling, stern, grinning, or under a moustache.
fn mouth(form: u8, x: f32, y: f32) -> Option<u16> {
    // Half its width, how its corners rise, how thick its lips are, and how far it is open.
    let forms = [
        (2.6, 0.03, 0.55, 0.0),
        (3.0, 0.11, 0.6, 0.0),
        (2.6, -0.07, 0.3, 0.0),
        (3.2, 0.09, 0.4, 0.55),
        (2.4, 0.0, 0.5, 0.0),
    ];
    let (width, curve, lips, open) = forms[usize::from(form)];
    let (off, taper) = ((y - 0.3 - curve * x * x).abs(), 1.0 - (x / width).powi(2));
    Some(if form == 4 && x < 3.8 && (y - 1.6 + 0.09 * x * x).abs() < 0.65 - 0.09 * x {
        Dye::Hair.first() + FAINT
    } else if off < open * taper {
        IVORY
    } else if off < 0.12 + open * taper && x < width {
        Dye::Skin.first() + DARKER
    } else if off < (lips + open) * taper {
        Dye::Skin.first() + ROSY
    } else {
        return None;
    })
}
