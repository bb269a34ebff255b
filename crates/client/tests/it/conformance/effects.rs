//! The effects in recordings of ACE.

use crate::stage::Stage;
use arwic_capture::read_session;
use arwic_client::{Choice, EffectKind, Event, Options};
use arwic_protocol::{Direction, Effect};
use arwic_testkit::shared;

#[test]
#[ignore = "needs the shared recordings"]
fn aces_buffs_come_as_effects_with_the_intensity_of_their_level() {
    let mut stage = Stage::new(Options { character: Choice::Ask, ..Options::new("ada") });
    let messages = read_session(shared("ace/scenes/enchantments.pcap")).unwrap();
    for message in messages.iter().filter(|it| it.direction == Direction::ToClient && it.time.as_secs() < 10)
    {
        stage.wait(message.time.saturating_sub(stage.session.now()).as_secs_f32());
        stage.hear_bytes(&message.bytes);
    }
    stage.wait(0.1);
    let me = stage.session.player().id;
    let kinds = Vec::from_iter(stage.session.effects().filter(|it| it.object == me).map(|it| it.kind));
    assert_eq!(kinds, [0.05, 1.0, 0.05].map(|intensity| EffectKind::Table(Effect::ATTRIB_UP_RED, intensity)));
    assert_eq!(stage.events.iter().filter(|event| **event == Event::Effect { id: me, effect: 6 }).count(), 3);
}
