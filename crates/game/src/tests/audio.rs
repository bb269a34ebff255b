//! The scene's cues reach the audio backend.

use super::harness::Harness;
use crate::canvas::Canvas;
use crate::settings::Settings;
use arwic_client::{Options, Session};
use arwic_dat::{Animation, Archive, ArchiveWriter, Dats, GfxObj, Hook, Pose, Role, Setup};
use arwic_protocol::{CreateObject, ServerMessage};
use arwic_scene::{Camera, CueKind, Subject};
use arwic_wire::{DataId, Frame, LandblockId, ObjectId, Position};
use glam::Quat;
use std::time::Duration;

const WAVE: DataId = DataId(0x0A00_0001);

/// A session with one object, whose animation plays [`WAVE`] once a second. The demo's own have no sounds.
fn session_with_a_bell(position: Position) -> Session {
    let [part, setup, animation] = [0x0100_0001, 0x0200_0001, 0x0300_0001].map(DataId);
    let mut frames = vec![Pose { parts: vec![Frame::default()], hooks: Vec::new() }; 30];
    frames[15].hooks.push(Hook::Sound { direction: 0, wave: WAVE });
    let mut portal = ArchiveWriter::new(Role::Portal);
    portal.insert(part, &GfxObj::default());
    portal.insert(animation, &Animation { part_count: 1, frames, ..Animation::default() });
    portal.insert(setup, &Setup { parts: vec![part], default_animation: animation, ..Setup::default() });
    let dats = Dats::from_archives([Archive::from_bytes(Role::Portal.file_name(), portal.finish()).unwrap()]);

    let mut session = Session::new(Options { dats: Some(dats.into()), replay: true, ..Options::default() });
    let mut bell = CreateObject { id: ObjectId(1), ..CreateObject::default() };
    bell.physics.setup = Some(setup);
    bell.physics.position = Some(position);
    session.receive_message(Duration::ZERO, &ServerMessage::CreateObject(Box::new(bell)));
    session
}

#[test]
fn each_cue_of_the_scene_goes_to_the_audio_backend_once() {
    let position = Position::outdoors(LandblockId::new(0x10, 0x10).origin(), Quat::IDENTITY);
    let session = session_with_a_bell(position);
    let mut game = Harness::start();
    game.game.canvas().use_still_quality();
    // Twenty frames make two seconds.
    for _ in 0..20 {
        game.frame_after(Vec::new(), |ui, canvas| {
            let shot = Canvas::shot(ui, Camera::looking(position.global(), 0.0, 0.0), 0.02);
            canvas.draw(ui, Subject::Session(&session), &shot, &Settings::default());
        });
    }
    let kinds = Vec::from_iter(game.record().cues.iter().map(|cue| cue.kind));
    assert!(
        matches!(kinds[..], [CueKind::Wave { wave: WAVE, .. }, CueKind::Wave { wave: WAVE, .. }]),
        "{kinds:?}"
    );
}
