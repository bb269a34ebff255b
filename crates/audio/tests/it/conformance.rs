//! The sounds in recordings of ACE.

use crate::support::*;
use arwic_audio::Listener;
use arwic_client::{Event, Options, Session, SoundOrigin};
use arwic_dat::{SoundEntry, SoundTable};
use arwic_protocol::{Direction, Sound};
use arwic_wire::DataId;
use glam::Vec3;

/// The table that ACE gives a man, and the one that it gives a woman.
const PEOPLE: [DataId; 2] = [DataId(0x2000_0001), DataId(0x2000_0002)];

#[test]
#[ignore = "needs ../shared"]
fn aces_sounds_come_from_objects_that_can_be_placed_and_play_from_their_tables() {
    let mut portal = portal_file();
    for id in PEOPLE {
        portal.insert(id, &SoundTable::from_iter((1..205).map(|sound| (sound, vec![SoundEntry::new(LOW)]))));
    }
    let mut ears = Ears::new(&place_of([portal]), at(0.0, 0.0));
    let mut played = Vec::new();
    for scene in ["enchantments", "npc-quest", "salvage-recipe-key-scroll", "spell-bars-wand-components"] {
        let mut session = Session::new(Options { replay: true, ..Options::default() });
        let messages =
            arwic_capture::read_session(arwic_testkit::shared(&format!("ace/scenes/{scene}.pcap"))).unwrap();
        for message in messages.iter().filter(|message| message.direction == Direction::ToClient) {
            session.receive(message.time, &message.bytes);
            while let Some(event) = session.poll_event() {
                let Event::Sound(heard) = event else { continue };
                let SoundOrigin::Object { position, table, .. } = heard.origin else {
                    panic!("{scene}: {heard:?}")
                };
                assert!(table.is_some_and(|table| table.kind() == 0x20), "{scene}: {heard:?}");
                if heard.id == session.player().id {
                    ears.soundscape.set_listener(Some(Listener::new(position.global(), Vec3::Y)));
                    ears.soundscape.play_heard(&heard);
                    assert_eq!(ears.listen(0.6).decibels(), Some([0, 0]), "{scene}: {heard:?}");
                    played.push(Sound(heard.sound));
                }
            }
        }
    }
    for sound in [Sound::WIELD_OBJECT, Sound::SPELL_EXPIRE, Sound::RECEIVE_ITEM] {
        assert!(played.contains(&sound), "{played:?}");
    }
}
