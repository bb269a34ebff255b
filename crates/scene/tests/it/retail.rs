//! For owners of the game's own files.

use crate::pictures::{scene, take};
use arwic_dat::Dats;
use arwic_scene::{Shot, Subject, Viewpoint};
use arwic_wire::LandblockId;
use arwic_world::Place;
use glam::UVec2;

#[test]
#[ignore = "needs the retail DAT files in ARWIC_DATS"]
fn holtburg_is_drawn() {
    let folder = std::env::var_os("ARWIC_DATS").expect("ARWIC_DATS names the folder of DAT files");
    let (place, holtburg, mut scene) =
        (Place::from_dats(Dats::open(folder).unwrap().into()), LandblockId(0xA9B4), scene());
    let camera = Viewpoint::of_landblock(&place, holtburg, None).camera();
    let shot = Shot { landblock: Some(holtburg), ..Shot::new(camera, UVec2::new(1280, 720)) };
    let picture = take(&mut scene, Subject::Place(&place), shot);
    println!("Holtburg is in {}", picture.keep("holtburg").display());
    let stats = scene.stats();
    assert_eq!(stats.landblocks, 9);
    assert!(
        [stats.scenery, stats.statics, stats.buildings, stats.interiors].iter().all(|&count| count > 0),
        "{stats:?}"
    );
    assert!(picture.placeholders() < 2000, "some models are missing");
}
