//! A connection on screen: the wait, the character list or the world, as its state says.

use crate::app::Shell;
use crate::link::Link;
use crate::panels::Notices;
use crate::play::Play;
use crate::screens::{self, Lobby};
use crate::sprites::Sprites;
use crate::{Error, Launch};
use arwic_bot::Plugins;
use arwic_client::{Command, CommandId, Event, Failure, State};
use egui::Ui;
use std::collections::HashMap;

/// Where a screen wants to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    Stay,
    StartScreen,
    Quit,
}

pub(crate) struct Online {
    pub(crate) link: Link,
    play: Play,
    plugins: Plugins,
    lobby: Lobby,
    sprites: Option<Sprites>,
    /// The player's own commands that have yet to end. A plugin's failures are its own to report.
    awaited: HashMap<CommandId, Command>,
}

impl Online {
    pub(crate) fn new(link: Link, launch: &Launch) -> Result<Self, Error> {
        let plugins = Plugins::load(&launch.plugins)?;
        Ok(Self {
            link,
            plugins,
            lobby: Lobby::default(),
            play: Play::default(),
            sprites: None,
            awaited: HashMap::new(),
        })
    }

    /// Whether the server has let the player get anywhere.
    pub(crate) fn has_arrived(&self) -> bool {
        let session = self.link.client.session();
        session.state() == State::InWorld || self.lobby.has_been_shown()
    }

    pub(crate) fn command(&mut self, command: Command) {
        let id = self.link.client.session_mut().command(command.clone());
        self.awaited.insert(id, command);
    }

    /// Moves messages both ways. An error ends the connection.
    pub(crate) fn tick(&mut self, notices: &mut Notices) -> Result<(), Error> {
        self.link.client.tick();
        self.link.remarks.drain(..).for_each(|remark| notices.tell(remark));
        let session = self.link.client.session_mut();
        while let Some(event) = session.poll_event() {
            self.plugins.handle(&event);
            match event {
                Event::Done { id, outcome } => match (self.awaited.remove(&id), outcome) {
                    (None, _) | (_, Err(Failure::Cancelled)) => {}
                    (Some(_), Err(failure)) => notices.warn(failure),
                    (Some(command), Ok(())) => self.lobby.succeeded(&command, session),
                },
                Event::State { state: State::CharacterSelect, .. } => self.play = Play::default(),
                event => self.play.notice(&event, notices),
            }
        }
        self.plugins.tick(session);
        notices.follow(&mut self.plugins);
        session.failure().map_or(Ok(()), |ending| Err(ending.clone().into()))
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, shell: &mut Shell, keys_free: bool) -> Next {
        let session = self.link.client.session();
        Sprites::follow(&mut self.sprites, session.place().map(|place| place.dats()));
        let (sprites, mut commands) = (self.sprites.as_ref(), Vec::new());
        let next = match session.state() {
            State::Handshaking => screens::waiting(ui, &format!("Connecting to {}", self.link.name)),
            State::CharacterSelect if session.is_arriving() => screens::waiting(ui, "Fetching the world"),
            State::CharacterSelect => self.lobby.show(ui, session, !self.awaited.is_empty(), &mut commands),
            State::EnteringWorld => screens::waiting(ui, "Entering the world"),
            State::InWorld => {
                self.play.show(ui, session, sprites, shell, keys_free, &mut commands);
                Next::Stay
            }
            State::Disconnected | State::Failed => Next::StartScreen,
        };
        commands.into_iter().for_each(|command| self.command(command));
        if let Some(line) = self.play.take_typed_line() {
            self.link.client.session_mut().type_line(&line);
        }
        // What this frame asked for leaves now, and not a frame later.
        self.link.client.tick();
        next
    }

    /// Says goodbye to the server, and waits for an embedded one to save.
    pub(crate) fn close(self) -> Result<(), Error> {
        let Link { client, host, .. } = self.link;
        drop(client);
        Ok(host.map_or(Ok(()), arwic_net::Host::stop)?)
    }
}
