//! From choices to the model that a server describes.

use crate::face::{self, Face};
use crate::feature::{Feature, Garment, Shade};
use crate::heritages;
use crate::wardrobe::{Wardrobe, palette_at};
use arwic_protocol::Appearance;
use arwic_wire::{DataId, ObjDesc, PartSwap, SubPalette, TextureSwap};

/// The order in which ACE puts garments on. A later one covers an earlier one.
const LAYERS: [Garment; 4] = [Garment::Trousers, Garment::Shirt, Garment::Headgear, Garment::Footwear];

/// What is needed to draw a character.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Its model.
    pub setup: DataId,
    /// Its animations.
    pub motion_table: DataId,
    /// What is changed about the model.
    pub looks: ObjDesc,
}

impl Wardrobe {
    /// A new character, in the clothes that it starts with.
    pub fn figure(&self, appearance: &Appearance) -> Figure {
        let mut figure = self.undressed(appearance);
        for garment in LAYERS {
            self.put_on(&mut figure, garment, appearance);
        }
        figure
    }

    /// A character that is described as `present`, with another face and nothing on its head.
    pub fn restyled(&self, present: &ObjDesc, appearance: &Appearance) -> Figure {
        let mut figure = self.undressed(appearance);
        let looks = &mut figure.looks;
        let mut head = Vec::from_iter(looks.part_swaps.iter().map(|swap| swap.part));
        head.extend(looks.texture_swaps.iter().map(|swap| swap.part));
        let ranges = Vec::from_iter(looks.sub_palettes.iter().map(|it| it.colours()));
        looks.part_swaps.extend(present.part_swaps.iter().filter(|swap| !head.contains(&swap.part)));
        looks.texture_swaps.extend(present.texture_swaps.iter().filter(|swap| !head.contains(&swap.part)));
        looks.sub_palettes.extend(present.sub_palettes.iter().filter(|it| !ranges.contains(&it.colours())));
        figure
    }

    /// The colours that show a feature's present value, if it is a colour.
    pub fn tint(&self, feature: Feature, appearance: &Appearance) -> Option<SubPalette> {
        let [hair, _, eyes] = face::sub_palettes(&Face::of(self, appearance).ids);
        match feature {
            Feature::HairColour => Some(hair),
            Feature::EyeColour => Some(eyes),
            Feature::Colour(garment) => {
                self.dyes(garment, appearance).into_iter().rev().max_by_key(|it| it.length)
            }
            _ => None,
        }
    }

    fn undressed(&self, appearance: &Appearance) -> Figure {
        let Face { style, hair, eyes, nose, mouth, ids } = Face::of(self, appearance);
        let mut looks = ObjDesc { base_palette: ids.base_palette, ..ObjDesc::default() };
        if let Some(style) = style {
            looks.part_swaps.clone_from(&style.looks.part_swaps);
            // A style of several parts is a whole body's, and only then do its other textures count.
            if looks.part_swaps.len() > 1 {
                looks.texture_swaps.clone_from(&style.looks.texture_swaps);
            }
        }
        looks.texture_swaps.extend([hair, eyes, nose, mouth].into_iter().flatten());
        looks.sub_palettes.extend(face::sub_palettes(&ids).into_iter().filter(|it| it.palette.0 != 0));
        Figure { setup: ids.setup, motion_table: self.gender.motion_table, looks }
    }

    fn put_on(&self, figure: &mut Figure, garment: Garment, appearance: &Appearance) {
        let Some(table) = self.clothing_table(garment, appearance) else { return };
        let alike = || table.fits.get(heritages::dressed_as(figure.setup)?);
        let Some(fit) = table.fits.get(figure.setup.0).or_else(alike) else { return };
        let looks = &mut figure.looks;
        for covered in &fit.parts {
            let part = covered.part as u8;
            let swap = PartSwap { part, model: covered.model };
            looks.part_swaps.retain(|earlier| *earlier != swap);
            looks.part_swaps.extend((swap.model.0 != 0).then_some(swap));
            for &[old, new] in &covered.textures {
                let swap = TextureSwap { part, old, new };
                if !looks.texture_swaps.contains(&swap) {
                    looks.texture_swaps.push(swap);
                }
            }
        }
        looks.sub_palettes.extend(self.dyes(garment, appearance));
    }

    fn dyes(&self, garment: Garment, appearance: &Appearance) -> Vec<SubPalette> {
        let mut dyes = Vec::new();
        for dye in self.colour(garment, appearance).iter().flat_map(|colour| &colour.dyes) {
            let palette = palette_at(self.palettes(dye.shades), Shade::Of(garment).get(appearance));
            for [first, count] in &dye.ranges {
                dyes.push(SubPalette { palette, offset: (first / 8) as u8, length: (count / 8) as u8 });
            }
        }
        dyes
    }
}
