//! Choosing a character's looks, and changing them at the barber.

use crate::world::{ANN, BOB, World};
use arwic_client::Command;
use arwic_wire::ObjDesc;
use serde_json::{Value, json};

fn seen_by_bob(world: &World) -> ObjDesc {
    (*world.session(BOB).objects().get(world.session(ANN).player().id).unwrap().looks).clone()
}

fn visit(world: &mut World) -> Value {
    world.run(ANN, "use Barber; wait 1");
    (*world.output(ANN, "barber_opened").last().unwrap()).clone()
}

pub(crate) fn styling() -> World {
    let mut world = World::with_both("barber 12 10");
    world.fails(ANN, "barber hair=2", "No barber is waiting");
    let before = seen_by_bob(&world);
    assert_eq!(visit(&mut world)["features"]["hair"], 1);
    for (choices, reason) in [
        ("hair=8", "The hair is from 1 to 7."),
        ("skin=1.5", "The skin is from 0 to 1."),
        ("skin=pale", "The skin cannot be \"pale\"."),
        ("shirt=2", "\"shirt\" is not a choice here"),
        ("crown=off", "\"crown\" is not a choice here"),
        ("short", "\"short\" is not a choice such as"),
    ] {
        world.fails(ANN, &format!("barber {choices}"), reason);
    }
    world.run(ANN, "barber hair=5 hair_colour=3 eyes=2 eye_colour=4 nose=3 mouth=5 skin=0.6; wait 1");
    let after = seen_by_bob(&world);
    assert!(after.part_swaps != before.part_swaps && after.sub_palettes != before.sub_palettes);
    world.fails(ANN, "barber hair=2", "No barber is waiting");

    world.run(ANN, "log_off; enter Ann; wait 1");
    let face = json!({"hair": 5, "hair_colour": 3, "eyes": 2, "eye_colour": 4, "nose": 3, "mouth": 5});
    assert_eq!(visit(&mut world)["features"], face);
    world.run(ANN, "leave_barber; wait 1");
    assert_eq!((seen_by_bob(&world), world.output(ANN, "barber_closed").len()), (after, 2));
    world
}

#[test]
fn a_new_character_is_made_as_the_line_says_and_looks_to_others_as_its_preview() {
    let mut world = World::with_both("signpost 20 10 town=\"The shore\"");
    world.run(ANN, "log_off");
    let offer = world.ask(ANN, "heritages")["heritages"][1].clone();
    assert_eq!((&offer["name"], &offer["genders"]["Female"]["shirt"]), (&json!("Uplander"), &json!(4)));
    for (choices, reason) in [
        ("heritage=Elf", "The heritage is one of: Shorefolk, Uplander."),
        ("strength=100", "points too many"),
        ("specialized=War Magic, Life Magic, Melee Defense, Run", "credits"),
        ("trained=Juggling", "The skill is one of"),
        ("hair=1 hair=2", "given twice"),
    ] {
        world.fails(ANN, &format!("create Mary Rose {choices}"), reason);
    }
    let line = "create Mary Rose heritage=Uplander gender=Female profession=Mage town=The shore strength=30 \
                trained=Run, War Magic hair=4 headgear=Pointed Hat shirt=Robe shirt_colour=8 shirt_shade=0.5";
    let Ok(Command::CreateCharacter(wanted)) = world.session(ANN).parse(line) else { panic!("{line}") };
    let preview = world.session(ANN).wardrobe(2, 2).unwrap().figure(&wanted.appearance.unwrap());
    world.run(ANN, &format!("{line}; enter Mary Rose; wait 1"));
    assert_eq!(seen_by_bob(&world), preview.looks);
    assert_eq!(preview.looks.part_swaps.len(), 4, "the hair, the hat, and a robe's hips and torso");
    assert_eq!(world.ask(ANN, "where")["tile"], json!([20, 12]));
    assert_eq!(world.session(ANN).player().skill_credits(), 40);
}

#[test]
fn a_plugin_hears_the_barber_and_answers() {
    let mut world = World::empty("barber 12 10");
    let source = "arwic.on('barber_opened', function(face)\n\
                      print(face.features.hair, arwic.barber('hair=' .. face.counts.hair, 'skin=0.5'))\n\
                  end)";
    world.enter("Ann", &[world.plugin("vain.luau", source)]);
    world.run(ANN, "use Barber; wait 3; use Barber; wait 3");
    assert_eq!(world.texts(ANN, "printed", "text"), ["1 true nil", "7 true nil"]);
}
