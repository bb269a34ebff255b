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
