//! The barber's messages carry ids, and not choices. These go from one to the other.

use crate::face::{self, Face, eyes_under};
use crate::feature::{Feature, Shade};
use crate::heritages;
use crate::wardrobe::{BadChoice, Wardrobe};
use arwic_dat::HairStyle;
use arwic_protocol::{Appearance, Barber};
use arwic_wire::{DataId, ObjDesc};

impl Wardrobe {
    /// The ids of a face, as a barber first tells them.
    pub fn face(&self, appearance: &Appearance) -> Barber {
        Face::of(self, appearance).ids
    }

    /// `others` with the choices that give this face. A feature that no choice gives stays as it is.
    pub fn with_face(&self, others: Appearance, face: &Barber) -> Appearance {
        let mut appearance = others;
        let mut find = |feature: Feature, gives: &dyn Fn(&Barber, &Appearance) -> bool| {
            let tried = |value| {
                let mut tried = appearance;
                *feature.field(&mut tried) = value;
                gives(&self.face(&tried), &tried).then_some(tried)
            };
            let mut values = [feature.get(&appearance)].into_iter().chain(self.choices(feature, &appearance));
            appearance = values.find_map(tried).unwrap_or(appearance);
        };
        // Each search for the hair is stricter than the last, and keeps what that found if it finds nothing.
        let has_hair = |it: &Barber| it.hair == face.hair && (it.head == face.head || face.head.0 == 0);
        find(Feature::Hair, &|it, _| it.head == face.head);
        find(Feature::Hair, &|it, _| has_hair(it));
        let pair = self.setup_pairs().iter().find(|pair| pair.contains(&face.setup.0));
        let has_body =
            |it: &Barber| it.setup == face.setup || pair.is_some_and(|pair| pair.contains(&it.setup.0));
        find(Feature::Hair, &|it, _| has_hair(it) && has_body(it));
        find(Feature::HairColour, &|_, it| self.shades(Shade::Hair, it).contains(&face.hair_palette));
        find(Feature::Eyes, &|it, _| it.eyes == face.eyes);
        find(Feature::EyeColour, &|it, _| it.eyes_palette == face.eyes_palette);
        find(Feature::Nose, &|it, _| it.nose == face.nose);
        find(Feature::Mouth, &|it, _| it.mouth == face.mouth);
        for (shade, palette) in [(Shade::Skin, face.skin_palette), (Shade::Hair, face.hair_palette)] {
            let palettes = self.shades(shade, &appearance);
            if let Some(index) = palettes.iter().position(|it| *it == palette) {
                *shade.field(&mut appearance) = (index as f64 + 0.5) / palettes.len() as f64;
            }
        }
        appearance
    }

    /// What a barber can switch off for this heritage, "crown", "flame" or "floating", and whether a face has it on.
    pub fn switch(&self, face: &Barber) -> Option<(&'static str, bool)> {
        let is_off = if heritages::floats(self.heritage_key) {
            face.options[0] == 1
        } else {
            self.setup_pairs().iter().any(|[_, without]| *without == face.setup.0)
        };
        Some((heritages::switch_name(self.heritage_key)?, !is_off))
    }

    /// What to ask of a barber who has told the `present` face, unless ACE would refuse it.
    ///
    /// With `None` the heritage's [switch](Self::switch) stays as it is.
    pub fn request(
        &self,
        present: &Barber,
        wanted: &Appearance,
        switch: Option<bool>,
    ) -> Result<Barber, BadChoice> {
        self.check(wanted)?;
        let mut request = Barber { options: present.options, ..self.face(wanted) };
        if let Some((_, was_on)) = self.switch(present) {
            let is_off = !switch.unwrap_or(was_on);
            if heritages::floats(self.heritage_key) {
                request.options[0] = is_off.into();
            } else if let Some(pair) = self.setup_pairs().iter().find(|pair| pair.contains(&request.setup.0))
            {
                request.setup = DataId(pair[usize::from(is_off)]);
            }
        }
        self.check_request(&request).map(|()| request)
    }

    /// ACE's test of a request. It judges the rest by the first hair style that has the head.
    pub fn check_request(&self, request: &Barber) -> Result<(), BadChoice> {
        let gender = &self.gender;
        let is_armoured = heritages::is_armoured(self.heritage_key);
        let has_head = |style: &&HairStyle| style.looks.part_swaps.iter().any(|it| it.model == request.head);
        let style = gender.hair_styles.iter().find(has_head);
        let is_hairless = is_armoured && request.hair.0 == 0 && request.default_hair.0 == 0;
        let has_hair = is_hairless || lists(style.map(|it| &it.looks), request.default_hair, request.hair);
        let has_setup = request.setup == gender.setup
            || style.is_some_and(|it| it.alternate_setup.0 != 0 && it.alternate_setup == request.setup)
            || self.setup_pairs().as_flattened().contains(&request.setup.0);
        let mut hair_palettes = gender.hair_colours.iter().flat_map(|set| self.palettes(*set));
        let eyes = gender.eyes.iter().map(|it| eyes_under(style, it));
        let tests = [
            ("hair", (style.is_some() || is_armoured && request.head.0 == 0) && has_hair && has_setup),
            ("hair colour", hair_palettes.any(|it| *it == request.hair_palette)),
            ("pair of eyes", lists(eyes, request.default_eyes, request.eyes)),
            ("eye colour", gender.eye_colours.contains(&request.eyes_palette)),
            ("nose", lists(gender.noses.iter().map(|it| &it.looks), request.default_nose, request.nose)),
            ("mouth", lists(gender.mouths.iter().map(|it| &it.looks), request.default_mouth, request.mouth)),
            ("skin", self.palettes(gender.skin_colours).contains(&request.skin_palette)),
            ("body", request.base_palette == gender.base_palette),
        ];
        match tests.into_iter().find(|(_, passes)| !passes) {
            Some((what, _)) => Err(BadChoice(format!("The barber cannot give you that {what}."))),
            None => Ok(()),
        }
    }

    /// Whether a character's description has the face that was asked for.
    pub fn shows(&self, looks: &ObjDesc, request: &Barber) -> bool {
        let has_texture = |id: DataId| id.0 == 0 || looks.texture_swaps.iter().any(|swap| swap.new == id);
        // ACE keeps the body that a character was made with, where a style is a whole body.
        let is_body = |style: &HairStyle| style.looks.part_swaps.len() > 1;
        let has_head = heritages::is_armoured(self.heritage_key)
            || self.gender.hair_styles.iter().any(is_body)
            || looks.part_swaps.iter().any(|swap| swap.model == request.head);
        has_head
            && [request.hair, request.eyes, request.nose, request.mouth].into_iter().all(has_texture)
            && face::sub_palettes(request).iter().all(|it| looks.sub_palettes.contains(it))
    }

    fn setup_pairs(&self) -> &'static [[u32; 2]] {
        heritages::setup_pairs(self.heritage_key, self.gender_key)
    }
}

/// Whether one of these replaces the texture `old`, and one, perhaps another, brings the texture `new`.
fn lists<'a>(choices: impl IntoIterator<Item = &'a ObjDesc>, old: DataId, new: DataId) -> bool {
    let swaps = Vec::from_iter(choices.into_iter().flat_map(|looks| &looks.texture_swaps));
    swaps.iter().any(|swap| swap.old == old) && swaps.iter().any(|swap| swap.new == new)
}
