//! The barber, who answers as ACE's does.

use crate::world::*;
use arwic_protocol::Barber;

fn visit(world: &mut World, client: ClientId) -> Barber {
    first!(world.use_named(client, "Barber").events(), E::StartBarber(face) => *face).unwrap()
}

/// The face with another of the table's eye colours.
fn with_other_eyes(face: Barber) -> Barber {
    let table: arwic_dat::CharGen = arwic_demo::pack().dats().get(arwic_dat::CharGen::ID).unwrap();
    Barber { eyes_palette: table.heritages.get(1).unwrap().genders.get(1).unwrap().eye_colours[2], ..face }
}

#[test]
fn a_bad_request_gets_no_answer_and_ends_the_visit() {
    let (mut world, ann) = World::with("barber 11 10");
    let face = visit(&mut world, ann);
    for request in [Barber { skin_palette: face.hair_palette, ..face }, with_other_eyes(face)] {
        assert!(!world.act(ann, A::FinishBarber(request)).has("ObjDescEvent"));
    }
    assert_eq!(visit(&mut world, ann), face);
}

#[test]
fn a_new_face_is_shown_to_others_and_outlasts_the_server() {
    let folder = tempfile::tempdir().unwrap();
    let serve =
        || World::start(meadow("barber 11 10"), options(|_| {}), Storage::Folder(folder.path().into()));
    let mut world = serve();
    let [ann, bob] = ["ann", "bob"].map(|name| world.enter(name));
    let wanted = with_other_eyes(visit(&mut world, ann));
    assert!(world.act(ann, A::FinishBarber(wanted)).has("ObjDescEvent"));
    let seen =
        first!(world.received(bob).messages(), S::ObjDescEvent { looks, .. } => looks.clone()).unwrap();
    assert!(seen.sub_palettes.iter().any(|range| range.palette == wanted.eyes_palette));
    world.leave(ann);
    drop(world);

    let mut world = serve();
    let ann = world.enter("ann");
    assert_eq!(visit(&mut world, ann), wanted);
}
