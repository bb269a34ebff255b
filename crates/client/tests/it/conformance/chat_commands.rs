//! The scenes of ACE that the chat commands play: each typed line sends what the scene sent, and ends as ACE meant.

use super::scene::{Scene, answer, has_shown};
use crate::stage::*;
use arwic_client::{Event, Session};
use arwic_protocol::PropertyInt;

/// The actions of these scenes that belong to other features.
const OTHERS: &str = "Use PutItemInContainer NoLongerViewingContents ChangeCombatMode SwearAllegiance \
    ConfirmationResponse AllegianceUpdateRequest SetTitle AbandonContract PingRequest SetCharacterOptions";

fn play(recording: &str, script: &str) -> Stage {
    Scene::new(recording).without(OTHERS).play(script)
}

#[test]
#[ignore = "needs the shared recordings"]
fn recalls() {
    let stage = play(
        "recalls",
        "/house recall => needs a house | /hom => no allegiance | @allegiance hometown => no allegiance |
         /pkarena => player killers | /pla => PK Lite | /mp | /mp !> recalling already | @marketplace => far |
         /pklite | /pkl => PK Lite | /pklarena | /pka | /mar => cademy",
    );
    assert_eq!(stage.session.player().int(PropertyInt::PLAYER_KILLER_STATUS), Some(0x40));
}

#[test]
#[ignore = "needs the shared recordings"]
fn die_and_corpse() {
    let mut marked_at = None;
    let watch = |time, session: &Session| marked_at = marked_at.or(session.map_marks().pop().map(|_| time));
    let mut victim = Scene::new("die-and-corpse-a").with_dats().without(OTHERS).watched_by(watch).play(
        "/permit add Wenric => not accepting | /permit add Nobody => not online | /die; /accept |
         /die; /accept !> dying already | /permit add Wenric | /permit add Wenric => already has |
         /permit remove Wenric | /permit remove Wenric => doesn't have | /permit add Wenric | /permit add Wenric |
         /permit add Wenric",
    );
    assert!(marked_at.is_some_and(|time| (19.0..20.0).contains(&time)), "{marked_at:?}");
    assert_eq!(victim.events.iter().filter(|event| **event == Event::Died).count(), 1);
    assert_eq!(answer(&mut victim, "/corpse"), "You last died outdoors at 25.1S, 1.1W.");
    let script =
        "/consent on | /consent who | /consent remove Verwyn | /consent clear | /consent who | /consent who";
    play("die-and-corpse-b", script);
}

#[test]
#[ignore = "needs the shared recordings"]
fn character() {
    let mut selwyn = play(
        "character-a",
        "/age | /birth | - | /afk msg Back at noon | /afk | /afk off | *wave* | /squelch Torric |
         /squelch Torric => already | /squelch Selwyn => yourself | /squelch Nobody => not found | /unsquelch Torric |
         - | /squelch -account -reply | /filter -combat | /friends add Torric | /friends remove -all",
    );
    assert!(has_shown(&selwyn, "You have played for 15s.") && has_shown(&selwyn, "Selwyn waves."));
    assert!(!has_shown(&selwyn, "Torric bows."), "ACE passed on a squelched player's pose");
    assert_eq!(answer(&mut selwyn, "/squelch"), "Squelched:\nTorric's account: everything\nEveryone: combat");
    let torric = play("character-b", "/w Selwyn, Are you there? | - | - | Hello | /rt Hello? | <bow>");
    assert!(has_shown(&torric, "Selwyn is away: Back at noon"));
}

#[test]
#[ignore = "needs the shared recordings"]
fn allegiance() {
    let monarch = play(
        "allegiance-a",
        "/all name => no allegiance | /motd => no allegiance | /all name | /all name set Order of the Lamp | /all name |
         /all motd set Meet at dusk. | /all officer add 2 Fenen | /all title set 2 Lamplighter | /all officer |
         /all title list | /all officer set 4 Fenen !> 1, 2 or 3 | /all officer add 1 Nobody => not found |
         /allegiance info Fenen | /all info Nobody => not found | /all chat gag Galola | /all chat ungag Galola |
         /all chat kick Galola, Too loud | /all boot Galola | /all ban add Galola | /all ban list |
         /all ban remove Galola | /all lock on | /all lock check | /all lock bypass Galola | /all officer remove Fenen |
         /all officer clear | /all title clear | /motd clear | /all name clear | /all house => no mansion",
    );
    assert!(has_shown(&monarch, "Fenen (rank 1, online)\nPatron: Edbert (rank 2, online)"));
    play(
        "allegiance-b",
        "/all name set Mine => does not allow | /motd | /motd set No => does not allow | /all boot Edbert => monarch",
    );
    let vassal = play("allegiance-c", "/all info Fenen => does not allow | /ah => no home town | /alh");
    assert_eq!(vassal.session.social().allegiance.name.as_deref(), Some("Order of the Lamp"));
}
