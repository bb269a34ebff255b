//! The choices that one heritage and gender has.

use crate::feature::{Feature, Garment, NO_HEADGEAR, Shade};
use crate::heritages;
use arwic_dat::{ClothingColour, ClothingTable, Dats, Gear, Gender, PalSet};
use arwic_protocol::Appearance;
use arwic_wire::DataId;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Why a server would not make a look. It prints as a sentence.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadChoice(pub(crate) String);

/// A gender's entry of the CharGen table, with the clothing tables and sets of shades that it names.
pub struct Wardrobe {
    dats: Arc<Dats>,
    pub(crate) heritage_key: u32,
    pub(crate) gender_key: u32,
    pub(crate) gender: Gender,
    clothing: BTreeMap<DataId, ClothingTable>,
    pal_sets: BTreeMap<DataId, PalSet>,
}

impl Wardrobe {
    /// The numbers are the table's keys. A record that cannot be read changes no looks.
    pub fn load(dats: &Arc<Dats>, heritage_key: u32, gender_key: u32, gender: &Gender) -> Self {
        let gear =
            [&gender.headgear, &gender.shirts, &gender.trousers, &gender.footwear].into_iter().flatten();
        let tables = gear.map(|it| it.clothing_table).filter(|id| id.0 != 0);
        let clothing: BTreeMap<_, ClothingTable> =
            tables.filter_map(|id| Some((id, dats.load(id)?))).collect();
        let dyes = clothing.values().flat_map(|table| table.colours.values()).flat_map(|colour| &colour.dyes);
        let mut pal_sets = BTreeMap::new();
        for id in dyes.map(|dye| dye.shades).chain([gender.skin_colours]).chain(gender.hair_colours.clone()) {
            if id.0 != 0 {
                pal_sets.entry(id).or_insert_with(|| dats.load(id).unwrap_or_default());
            }
        }
        Self { dats: dats.clone(), heritage_key, gender_key, gender: gender.clone(), clothing, pal_sets }
    }

    /// The files that its ids belong to.
    pub fn dats(&self) -> &Arc<Dats> {
        &self.dats
    }

    /// The values that a feature can have, in the table's order. No headgear comes last.
    pub fn choices(&self, feature: Feature, appearance: &Appearance) -> Vec<u32> {
        let count = match feature {
            Feature::Hair => self.gender.hair_styles.len(),
            Feature::HairColour => self.gender.hair_colours.len(),
            Feature::Eyes => self.gender.eyes.len(),
            Feature::EyeColour => self.gender.eye_colours.len(),
            Feature::Nose => self.gender.noses.len(),
            Feature::Mouth => self.gender.mouths.len(),
            Feature::Style(garment) => self.styles(garment).len(),
            Feature::Colour(garment) => return self.colours(garment, appearance),
        };
        let none = (feature == Feature::Style(Garment::Headgear)).then_some(NO_HEADGEAR);
        (0..count as u32).chain(none).collect()
    }

    /// Those of the gender's colours that the garment comes in, or else all that it comes in.
    fn colours(&self, garment: Garment, appearance: &Appearance) -> Vec<u32> {
        let mut offered = self.gender.clothing_colours.clone();
        match self.clothing_table(garment, appearance) {
            Some(table) => {
                offered.retain(|key| table.colours.get(*key).is_some());
                if offered.is_empty() {
                    offered.extend(table.colours.iter().map(|(key, _)| key));
                }
            }
            None if self.worn(garment, appearance).is_none() => offered.clear(),
            None => {}
        }
        offered
    }

    /// The name of one of a feature's values. Only garments have names.
    pub fn name(&self, feature: Feature, value: u32) -> Option<&str> {
        match feature {
            Feature::Style(Garment::Headgear) if value == NO_HEADGEAR => Some("None"),
            Feature::Style(garment) => {
                self.styles(garment).get(value as usize).map(|gear| gear.name.as_str())
            }
            _ => None,
        }
    }

    /// How many different shades there are between 0 and 1.
    pub fn shade_count(&self, shade: Shade, appearance: &Appearance) -> usize {
        self.shades(shade, appearance).len()
    }

    /// The appearance with one feature changed, and with any other that then no longer fits.
    pub fn with(&self, mut appearance: Appearance, feature: Feature, value: u32) -> Appearance {
        *feature.field(&mut appearance) = value;
        self.fitted(appearance)
    }

    /// The appearance with the default in place of each choice that is not on offer.
    pub fn fitted(&self, mut appearance: Appearance) -> Appearance {
        for feature in Feature::all() {
            let choices = self.choices(feature, &appearance);
            if choices.contains(&feature.get(&appearance)) {
                continue;
            }
            let default = match feature {
                Feature::Style(Garment::Headgear) => Some(NO_HEADGEAR),
                // A garment that is not worn keeps its colour for when it is.
                Feature::Colour(garment) if choices.is_empty() => {
                    Some(Feature::Colour(garment).get(&appearance))
                }
                Feature::Colour(garment) => self.clothing_table(garment, &appearance).and_then(|table| {
                    table.colours.iter().map(|(key, _)| key).find(|key| choices.contains(key))
                }),
                _ => None,
            };
            *feature.field(&mut appearance) = default.or(choices.first().copied()).unwrap_or(0);
        }
        appearance
    }

    /// Every choice made by chance. A seed always gives the same look.
    pub fn random(&self, seed: u64) -> Appearance {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut appearance = Appearance::default();
        for feature in Feature::all() {
            *feature.field(&mut appearance) = rng.choice(self.choices(feature, &appearance)).unwrap_or(0);
        }
        // Headgear hides the hair, so half go without.
        if rng.bool() {
            appearance.headgear_style = NO_HEADGEAR;
        }
        for shade in Shade::all() {
            *shade.field(&mut appearance) = f64::from(rng.u8(0..=100)) / 100.0;
        }
        appearance
    }

    /// Fails for an index at which ACE would never answer, and a shade for which it would take no palette.
    ///
    /// Any colour of a garment passes, since ACE takes the first in place of one that it lacks.
    pub fn check(&self, appearance: &Appearance) -> Result<(), BadChoice> {
        for feature in Feature::all().filter(|it| !matches!(it, Feature::Colour(_))) {
            let value = feature.get(appearance);
            if value != 0 && !self.choices(feature, appearance).contains(&value) {
                return Err(BadChoice(format!("There is no choice {value} of {feature}.")));
            }
        }
        match Shade::all().find(|shade| !(0.0..=1.0).contains(&shade.get(appearance))) {
            Some(shade) => Err(BadChoice(format!("The {shade} is from 0 to 1."))),
            None => Ok(()),
        }
    }

    fn styles(&self, garment: Garment) -> &[Gear] {
        match garment {
            _ if heritages::is_armoured(self.heritage_key) => &[],
            Garment::Headgear => &self.gender.headgear,
            Garment::Shirt => &self.gender.shirts,
            Garment::Trousers => &self.gender.trousers,
            Garment::Footwear => &self.gender.footwear,
        }
    }

    fn worn(&self, garment: Garment, appearance: &Appearance) -> Option<&Gear> {
        self.styles(garment).get(Feature::Style(garment).get(appearance) as usize)
    }

    pub(crate) fn clothing_table(&self, garment: Garment, appearance: &Appearance) -> Option<&ClothingTable> {
        self.clothing.get(&self.worn(garment, appearance)?.clothing_table)
    }

    pub(crate) fn colour(&self, garment: Garment, appearance: &Appearance) -> Option<&ClothingColour> {
        let colours = &self.clothing_table(garment, appearance)?.colours;
        colours.get(Feature::Colour(garment).get(appearance)).or(colours.values().next())
    }

    pub(crate) fn palettes(&self, pal_set: DataId) -> &[DataId] {
        self.pal_sets.get(&pal_set).map_or(&[], |set| &set.palettes)
    }

    pub(crate) fn shades(&self, shade: Shade, appearance: &Appearance) -> &[DataId] {
        let pal_set = match shade {
            Shade::Skin => Some(self.gender.skin_colours),
            Shade::Hair => self.gender.hair_colours.get(appearance.hair_color as usize).copied(),
            Shade::Of(garment) => {
                self.colour(garment, appearance).and_then(|colour| colour.dyes.first()).map(|dye| dye.shades)
            }
        };
        self.palettes(pal_set.unwrap_or_default())
    }
}

impl std::fmt::Debug for Wardrobe {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Wardrobe of heritage {}, gender {}", self.heritage_key, self.gender_key)
    }
}

/// The palettes share the scale equally, and a shade on the border between two takes the lower.
pub(crate) fn palette_at(palettes: &[DataId], shade: f64) -> DataId {
    let index = ((palettes.len() as f64 - 1e-6) * shade) as usize;
    palettes.get(index).copied().unwrap_or_default()
}
