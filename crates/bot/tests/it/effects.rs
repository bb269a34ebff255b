//! The server's effects and its clock, as a bot and a plugin get them.

use crate::world::{ANN, World};
use arwic_protocol::Effect;
use serde_json::json;

#[test]
fn a_spell_gives_effect_events_and_its_bolt_goes_once_it_has_exploded() {
    let mut world = World::empty("golem 10 24");
    let plugin =
        world.plugin("watch", r#"arwic.on("effect", function(e) arwic.say(`effect {e.effect}`) end)"#);
    world.enter("ann", &[plugin]);
    world.run(ANN, "wield Wand; cast Strength Self");
    let last = world.output(ANN, "effect").pop().unwrap();
    assert_eq!([&last["id"], &last["effect"]], [&json!(world.session(ANN).player().id), &json!(6)]);
    world.hears(ANN, "effect 6");

    world.run(ANN, "cast Flame Bolt Stone Golem; wait 1");
    let bolt = world.session(ANN).effects().next_back().unwrap().object;
    let on_bolt = world.output(ANN, "effect").into_iter().filter(|event| event["id"] == json!(bolt));
    assert_eq!(Vec::from_iter(on_bolt.map(|event| &event["effect"])), [Effect::LAUNCH.0, Effect::EXPLODE.0]);
    let flown =
        world.session(ANN).pose(bolt).unwrap().position.distance(&world.session(ANN).position().unwrap());
    assert!((8.0..20.0).contains(&flown), "it stopped after {flown} m");
    world.wait(5.0);
    assert!(world.session(ANN).objects().get(bolt).is_none());
}

#[test]
fn the_session_keeps_the_servers_time_between_its_reports() {
    let mut world = World::with_ann("");
    let start = world.session(ANN).server_time().unwrap();
    for step in 1..=10 {
        world.wait(7.0);
        let passed = world.session(ANN).server_time().unwrap() - start;
        assert!((passed - 7.0 * f64::from(step)).abs() < 0.5, "{passed} after step {step}");
    }
}
