//! A face as the ids that a server keeps, which are also what the barber's messages carry.

use crate::feature::Shade;
use crate::wardrobe::{Wardrobe, palette_at};
use arwic_dat::{EyeStyle, HairStyle};
use arwic_protocol::{Appearance, Barber};
use arwic_wire::{DataId, ObjDesc, SubPalette, TextureSwap};

/// The ranges of a body's palette, as the first group of 8 colours and the number of groups.
const SKIN: (u8, u8) = (0, 24);
const HAIR: (u8, u8) = (24, 8);
const EYES: (u8, u8) = (32, 8);

/// The table's entries for a face. Each list may be empty.
pub(crate) struct Face<'a> {
    pub(crate) style: Option<&'a HairStyle>,
    pub(crate) hair: Option<TextureSwap>,
    pub(crate) eyes: Option<TextureSwap>,
    pub(crate) nose: Option<TextureSwap>,
    pub(crate) mouth: Option<TextureSwap>,
    pub(crate) ids: Barber,
}

impl<'a> Face<'a> {
    pub(crate) fn of(wardrobe: &'a Wardrobe, appearance: &Appearance) -> Self {
        let gender = &wardrobe.gender;
        let first = |looks: &ObjDesc| looks.texture_swaps.first().copied();
        let style = gender.hair_styles.get(appearance.hair_style as usize);
        let hair = style.and_then(|it| first(&it.looks));
        let eyes = gender.eyes.get(appearance.eyes as usize).and_then(|it| first(eyes_under(style, it)));
        let nose = gender.noses.get(appearance.nose as usize).and_then(|it| first(&it.looks));
        let mouth = gender.mouths.get(appearance.mouth as usize).and_then(|it| first(&it.looks));
        let old = |swap: Option<TextureSwap>| swap.map_or(DataId(0), |it| it.old);
        let new = |swap: Option<TextureSwap>| swap.map_or(DataId(0), |it| it.new);
        let palette = |shade: Shade| palette_at(wardrobe.shades(shade, appearance), shade.get(appearance));
        let ids = Barber {
            base_palette: gender.base_palette,
            head: style.and_then(|it| it.looks.part_swaps.first()).map_or(DataId(0), |swap| swap.model),
            hair: new(hair),
            default_hair: old(hair),
            eyes: new(eyes),
            default_eyes: old(eyes),
            nose: new(nose),
            default_nose: old(nose),
            mouth: new(mouth),
            default_mouth: old(mouth),
            skin_palette: palette(Shade::Skin),
            hair_palette: palette(Shade::Hair),
            eyes_palette: gender.eye_colours.get(appearance.eye_color as usize).copied().unwrap_or_default(),
            setup: style.map(|it| it.alternate_setup).filter(|id| id.0 != 0).unwrap_or(gender.setup),
            options: [0; 2],
        };
        Self { style, hair, eyes, nose, mouth, ids }
    }
}

/// A bald head has its own textures for each pair of eyes.
pub(crate) fn eyes_under<'a>(style: Option<&HairStyle>, eyes: &'a EyeStyle) -> &'a ObjDesc {
    if style.is_some_and(|it| it.bald) { &eyes.bald_looks } else { &eyes.looks }
}

/// The colours of the hair, the skin and the eyes, in ACE's order. A palette is 0 where the table has none.
pub(crate) fn sub_palettes(ids: &Barber) -> [SubPalette; 3] {
    [(ids.hair_palette, HAIR), (ids.skin_palette, SKIN), (ids.eyes_palette, EYES)]
        .map(|(palette, (offset, length))| SubPalette { palette, offset, length })
}
