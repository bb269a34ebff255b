//! Tells the soundscape what happens in the game, and keeps an output open for it.

mod interface;
mod surroundings;

pub(crate) use surroundings::Surroundings;

use crate::platform::Audio;
use crate::settings::SoundSettings;
use arwic_audio::{Bus, Soundscape};
use arwic_client::{CommandId, Event, Failure, Session};
use arwic_protocol::Sound;
use arwic_scene::{Camera, Cue};
use egui::Context;
use interface::Interface;
use std::time::Duration;

/// How often an output that stops is started again unasked. That follows headphones which are unplugged, and
/// gives up on a device that keeps failing.
const MAX_RESTARTS: u32 = 8;
/// A replay that moves farther than this from one frame to the next has skipped the sounds between.
const MAX_REPLAY_STEP: Duration = Duration::from_secs(2);

#[derive(Default)]
enum State {
    /// The next tick starts the output.
    #[default]
    Stopped,
    Playing(Box<Soundscape>),
    /// There is no sound, for this reason.
    Failed(String),
}

#[derive(Default)]
pub(crate) struct Sounds {
    state: State,
    restarts: u32,
    interface: Interface,
    /// The session's time at the last frame.
    last_frame: Duration,
}

impl Sounds {
    /// Why there is no sound, if there is none.
    pub(crate) fn failure(&self) -> Option<&str> {
        if let State::Failed(reason) = &self.state { Some(reason) } else { None }
    }

    /// Has the next tick look for an output again.
    pub(crate) fn restart(&mut self) {
        *self = Self::default();
    }

    /// Starts the output if need be. When sound turns out to be impossible, it returns the reason, once.
    pub(crate) fn tick(&mut self, audio: &mut dyn Audio) -> Option<&str> {
        let started = match &self.state {
            State::Failed(_) => return None,
            State::Stopped => audio.start(),
            State::Playing(_) => {
                let reason = audio.tick().err()?;
                self.restarts += 1;
                if self.restarts <= MAX_RESTARTS { audio.start() } else { Err(reason) }
            }
        };
        self.state = started.map_or_else(State::Failed, |soundscape| State::Playing(Box::new(soundscape)));
        self.failure()
    }

    /// `is_players` tells the player's own commands from those of plugins, whose failures make no sound.
    pub(crate) fn on_event(
        &mut self,
        event: &Event,
        session: &Session,
        is_players: impl Fn(CommandId) -> bool,
    ) {
        let State::Playing(soundscape) = &mut self.state else { return };
        if session.is_replay() && session.now().abs_diff(self.last_frame) > MAX_REPLAY_STEP {
            return;
        }
        match event {
            Event::Sound(heard) => {
                soundscape.set_place(session.place());
                soundscape.play_heard(heard);
            }
            Event::Question(_) => soundscape.play_interface(Sound::UI_GENERAL_QUERY),
            Event::Done { outcome: Err(Failure::Cancelled), .. } => {}
            Event::Done { id, outcome: Err(_) } if is_players(*id) => {
                soundscape.play_interface(Sound::UI_GENERAL_ERROR);
            }
            _ => {}
        }
    }

    /// Plays the sounds of one frame. Call it last, when the frame's widgets have been clicked.
    pub(crate) fn frame(
        &mut self,
        context: &Context,
        settings: &SoundSettings,
        surroundings: Surroundings<'_>,
        camera: Option<Camera>,
        cues: &[Cue],
    ) {
        let State::Playing(soundscape) = &mut self.state else { return };
        let (seconds, is_focused) = context.input(|input| (input.time, input.focused));
        let master = if is_focused || settings.in_background { settings.master } else { 0.0 };
        soundscape.set_volume(Bus::Effects, master * settings.effects);
        soundscape.set_volume(Bus::Ambient, master * settings.ambient);
        soundscape.set_volume(Bus::Interface, master * settings.interface);

        soundscape.set_place(surroundings.place());
        let session = surroundings.session_in_world();
        self.last_frame = session.map_or(Duration::ZERO, Session::now);
        let ears = surroundings.ears(camera);
        soundscape.set_listener(ears.map(|(listener, _)| listener));
        if let Some((_, position)) = ears {
            soundscape.set_hour(surroundings.hour());
            soundscape.play_ambience(seconds, &position);
            soundscape.play_fixtures(seconds, &position);
        }
        for cue in cues {
            soundscape.play_cue(cue);
        }
        for sound in self.interface.follow(context, session) {
            soundscape.play_interface(sound);
        }
    }
}
