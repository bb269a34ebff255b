//! The scenes of ACE that the chat commands play: each typed line sends what the scene sent, and ends as ACE meant.

use super::scene::{Scene, answer};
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
}
