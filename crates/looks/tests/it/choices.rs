//! What is on offer, and what a barber is asked for.

use crate::tables::{SETUP, wardrobe, wardrobe_of};
use arwic_looks::{Feature, Garment, NO_HEADGEAR};
use arwic_protocol::{Appearance, Barber};
use arwic_wire::DataId;
use std::collections::BTreeSet;

#[test]
fn a_garment_is_offered_in_the_colours_that_both_tables_have() {
    let choices = wardrobe().choices(Feature::Colour(Garment::Shirt), &Appearance::default());
    assert_eq!(choices, [4, 9]);
}

#[test]
fn choices_that_fit_are_kept_and_the_others_become_the_default() {
    let kept = Appearance { nose: 1, pants_color: 4, skin_shade: 0.7, ..Appearance::default() };
    let fitted = wardrobe().fitted(Appearance { hair_style: 9, headgear_style: 3, shirt_color: 5, ..kept });
    assert_eq!(fitted, Appearance { headgear_style: NO_HEADGEAR, shirt_color: 9, footwear_color: 9, ..kept });
}

#[test]
fn an_index_or_a_shade_out_of_range_is_refused_by_name() {
    let plain = Appearance::default();
    let cases = [
        (Appearance { mouth: 2, ..plain }, "There is no choice 2 of mouth."),
        (Appearance { headgear_style: 1, ..plain }, "There is no choice 1 of headgear."),
        (Appearance { skin_shade: 1.01, ..plain }, "The skin is from 0 to 1."),
        (Appearance { shirt_shade: f64::NAN, ..plain }, "The shirt shade is from 0 to 1."),
    ];
    for (appearance, reason) in cases {
        assert_eq!(wardrobe().check(&appearance).unwrap_err().to_string(), reason);
    }
}

#[test]
fn random_looks_are_valid_reach_every_choice_and_are_found_again_from_their_ids() {
    let wardrobe = wardrobe();
    let looks = Vec::from_iter((0..100).map(|seed| wardrobe.random(seed)));
    for feature in Feature::all() {
        let seen = BTreeSet::from_iter(looks.iter().map(|it| feature.get(it)));
        assert!(wardrobe.choices(feature, &Appearance::default()).iter().all(|it| seen.contains(it)));
    }
    for look in looks {
        assert_eq!(wardrobe.check(&look), Ok(()));
        let found = wardrobe.with_face(Appearance::default(), &wardrobe.face(&look));
        assert_eq!(wardrobe.face(&found), wardrobe.face(&look));
    }
}

#[test]
fn a_variant_of_a_setup_wears_its_clothes_and_a_gear_knight_wears_none() {
    let parts = |heritage, setup| {
        let wardrobe = wardrobe_of(heritage, |gender| gender.hair_styles[0].alternate_setup = DataId(setup));
        let figure = wardrobe.figure(&Appearance::default());
        (figure.setup.0, figure.looks.part_swaps.len())
    };
    assert_eq!(parts(1, 0), (SETUP.0, 9));
    assert_eq!(parts(1, 0x0200_1AA3), (0x0200_1AA3, 9));
    assert_eq!(parts(1, 0x0200_1234), (0x0200_1234, 1));
    assert_eq!(parts(6, 0), (SETUP.0, 1));
}

#[test]
fn a_crown_or_floating_stays_as_it_is_unless_it_is_switched() {
    let (crowned, uncrowned) = (DataId(0x0200_196F), DataId(0x0200_1A5F));
    let (umbraen, wanted) = (wardrobe_of(5, |gender| gender.setup = crowned), Appearance::default());
    let present = Barber { setup: uncrowned, ..umbraen.face(&wanted) };
    assert_eq!(umbraen.switch(&present), Some(("crown", false)));
    let requests = [None, Some(true)].map(|switch| umbraen.request(&present, &wanted, switch).unwrap());
    assert_eq!(requests.map(|it| it.setup), [uncrowned, crowned]);
    assert!(wardrobe().check_request(&requests[0]).is_err());

    let empyrean = wardrobe_of(9, |_| {});
    let walking = empyrean.request(&empyrean.face(&wanted), &wanted, Some(false)).unwrap();
    assert_eq!((walking.options, empyrean.switch(&walking)), ([1, 0], Some(("floating", false))));
    assert_eq!(empyrean.request(&walking, &wanted, None), Ok(walking));
    assert_eq!(wardrobe().switch(&walking), None);
}

#[test]
fn a_barbers_preview_keeps_the_clothes_and_takes_off_the_hat() {
    let wardrobe = wardrobe();
    let (old, new) =
        (Appearance::default(), Appearance { hair_style: 1, skin_shade: 1.0, ..Appearance::default() });
    let preview = wardrobe.restyled(&wardrobe.figure(&old).looks, &new).looks;
    let bareheaded = wardrobe.figure(&Appearance { headgear_style: NO_HEADGEAR, ..new }).looks;
    assert_eq!(
        (&preview.part_swaps, &preview.texture_swaps),
        (&bareheaded.part_swaps, &bareheaded.texture_swaps)
    );
    assert!(wardrobe.shows(&preview, &wardrobe.face(&new)));
    assert!(!wardrobe.shows(&preview, &wardrobe.face(&old)));
}

#[test]
fn a_style_that_shares_its_head_with_an_earlier_one_is_refused_as_ace_would() {
    let (wardrobe, plain) = (wardrobe(), Appearance::default());
    let refusal = wardrobe.request(&wardrobe.face(&plain), &Appearance { hair_style: 2, ..plain }, None);
    assert_eq!(refusal.unwrap_err().to_string(), "The barber cannot give you that hair.");
}
