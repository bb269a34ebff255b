//! The picture of a character whose looks are being chosen.

use arwic_dat::CharGen;
use arwic_looks::{Feature, NO_HEADGEAR, Shade, Wardrobe};
use arwic_protocol::Appearance;
use arwic_scene::{Gpu, Turntable, TurntableShot};
use glam::UVec2;
use std::collections::HashSet;

#[test]
fn every_choice_of_the_demo_changes_the_picture() {
    let dats = arwic_demo::pack().dats().clone();
    let table: CharGen = dats.get(CharGen::ID).unwrap();
    let wardrobe = Wardrobe::load(&dats, 2, 2, table.heritages.get(2).unwrap().genders.get(2).unwrap());
    let mut turntable = Turntable::new(&Gpu::headless().unwrap());
    let mut picture = |looks: &Appearance, shows_face: bool, turn: f32| {
        let mut shot = TurntableShot::default();
        shot.size = UVec2::new(120, 160);
        shot.closeness = f32::from(u8::from(shows_face));
        shot.turn = turn;
        shot.is_pack = true;
        turntable.draw(&dats, &wardrobe.figure(looks), &shot);
        turntable.image().unwrap().into_raw()
    };
    let plain = wardrobe.fitted(Appearance { shirt_style: 1, ..Appearance::default() });
    assert!(picture(&plain, false, 0.0) == picture(&plain, false, 0.0));
    assert!(picture(&plain, false, 0.0) != picture(&plain, false, 90.0));
    for feature in Feature::all() {
        let is_face = Feature::FACE.contains(&feature);
        let plain = if is_face { Appearance { headgear_style: NO_HEADGEAR, ..plain } } else { plain };
        let values = wardrobe.choices(feature, &plain);
        let turn = if feature == Feature::Hair { 70.0 } else { 15.0 };
        let pictures: HashSet<_> = values
            .iter()
            .map(|&value| picture(&wardrobe.with(plain, feature, value), is_face, turn))
            .collect();
        assert!(values.len() >= 3 && pictures.len() == values.len(), "{feature}");
    }
    for shade in Shade::all() {
        let mut dark = plain;
        *shade.field(&mut dark) = 1.0;
        assert!(picture(&dark, false, 0.0) != picture(&plain, false, 0.0), "{shade}");
    }
}

#[test]
fn a_tall_model_and_a_squat_one_both_fit_and_show_from_close_by() {
    let pack = arwic_demo::pack();
    let table: CharGen = pack.dats().get(CharGen::ID).unwrap();
    let wardrobe = Wardrobe::load(pack.dats(), 1, 1, table.heritages.get(1).unwrap().genders.get(1).unwrap());
    let mut turntable = Turntable::new(&Gpu::headless().unwrap());
    for kind in ["player", "barrel"] {
        let mut figure = wardrobe.figure(&Appearance::default());
        figure.setup = pack.kinds().get(kind).unwrap().model;
        figure.motion_table = Default::default();
        figure.looks = Default::default();
        let [whole, close] = [0.0, 1.0].map(|closeness| {
            let mut shot = TurntableShot::default();
            shot.size = UVec2::new(60, 80);
            shot.closeness = closeness;
            shot.is_pack = true;
            turntable.draw(pack.dats(), &figure, &shot);
            turntable.image().unwrap()
        });
        let background = whole[(0, 0)];
        assert!(whole[(30, 40)] != background && close[(30, 40)] != background, "{kind}");
        assert!([(0, 40), (59, 40), (30, 0)].into_iter().all(|edge| whole[edge] == background), "{kind}");
    }
}
