//! Where the ground comes from: the player's DAT files, or the world that a server has offered.

use crate::outbox::Outbox;
use arwic_protocol::{ClientMessage, ServerMessage};
use arwic_terrain::{Point, Rect};
use arwic_world::{Cache, Error, Fetcher, Place};
use glam::DVec3;
use std::time::Duration;

/// Tiles each way from the player that are fetched.
const VIEW: i32 = 160;
/// Tiles beyond a journey's two ends in which a way round is sought.
const DETOUR: i32 = 96;
/// How long a server may leave all requests unanswered.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(super) struct Source {
    own: Option<Place>,
    cache: Cache,
    /// Only a server that has made an offer is ever sent a request.
    fetcher: Option<Fetcher>,
    heard_at: Duration,
}

impl Source {
    pub(super) fn new(own: Option<Place>, cache: Cache) -> Self {
        Self { own, cache, fetcher: None, heard_at: Duration::ZERO }
    }

    /// An offered world replaces the player's own, so that ids cannot clash.
    pub(super) fn place(&self) -> Option<&Place> {
        self.fetcher.as_ref().map_or(self.own.as_ref(), Fetcher::place)
    }

    pub(super) fn receive(&mut self, message: &ServerMessage, now: Duration) -> Result<(), Error> {
        match (message, &mut self.fetcher) {
            (ServerMessage::WorldOffer(offer), _) => {
                self.fetcher = Some(Fetcher::new(*offer, self.cache.clone())?)
            }
            (ServerMessage::WorldPiece(piece), Some(fetcher)) => fetcher.receive(piece)?,
            _ => return Ok(()),
        }
        self.heard_at = now;
        Ok(())
    }

    /// Whether all has come that is needed at `here` and on the way to `goal`.
    pub(super) fn has(&self, here: Option<DVec3>, goal: Option<DVec3>) -> bool {
        self.fetcher.as_ref().is_none_or(|fetcher| {
            fetcher.place().is_some() && areas(fetcher, here, goal).all(|area| fetcher.has(area))
        })
    }

    /// Asks for what is missing.
    pub(super) fn fetch(
        &mut self,
        here: Option<DVec3>,
        goal: Option<DVec3>,
        out: &mut Outbox,
    ) -> Result<(), Error> {
        let Some(fetcher) = &mut self.fetcher else { return Ok(()) };
        if !fetcher.is_waiting() || out.muted {
            self.heard_at = out.now;
        } else if out.now > self.heard_at + PATIENCE {
            return Err(Error::Transfer(format!("none of it has come for {} seconds", PATIENCE.as_secs())));
        }
        let areas: Vec<_> = areas(fetcher, here, goal).collect();
        fetcher.want(&areas)?.into_iter().for_each(|request| out.send(ClientMessage::WorldRequest(request)));
        Ok(())
    }
}

fn areas(fetcher: &Fetcher, here: Option<DVec3>, goal: Option<DVec3>) -> impl Iterator<Item = Rect> + use<> {
    let [here, goal] =
        [here, goal].map(|point| point.map(|point| Point::nearest(fetcher.space().point(point))));
    let way = here.zip(goal).map(|(here, goal)| Rect::spanning(here, goal).grown(DETOUR));
    here.map(|here| Rect::around(here, VIEW)).into_iter().chain(way)
}
