//! What a map shows besides the player: its fellows and its last corpse.

use crate::context::Context;
use crate::features::death::LastCorpse;
use crate::features::social::types::Social;
use arwic_wire::{ObjectId, Position};
use serde::Serialize;
use std::time::Duration;

/// A place that matters to the player.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct MapMark {
    /// What is there.
    pub kind: MapMarkKind,
    /// A fellow's name, or "Your corpse".
    pub name: String,
    /// Where it is, or was when it was last seen.
    pub position: Position,
}

/// What a [`MapMark`] stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MapMarkKind {
    /// A fellow in sight.
    Fellow,
    /// Where a fellow was last seen. A server does not say where one is who is out of sight.
    FellowLastSeen,
    /// Where the player last died.
    Corpse,
}

#[derive(Debug)]
struct Sighting {
    fellow: ObjectId,
    position: Position,
    at: Duration,
}

/// The latest sighting of each fellow.
#[derive(Debug, Default)]
pub(crate) struct FellowSightings {
    latest: Vec<Sighting>,
    looked_at: Duration,
}

impl FellowSightings {
    pub(crate) fn tick(&mut self, cx: &Context<'_>, social: &Social) {
        let fellows = || social.fellowship.iter().flat_map(|it| &it.members).map(|fellow| fellow.id);
        self.looked_at = cx.now();
        self.latest.retain(|sighting| fellows().any(|id| id == sighting.fellow));
        for fellow in fellows().filter(|id| *id != cx.player.id) {
            if let Some(pose) = cx.movement.pose(cx.view(), fellow) {
                self.latest.retain(|sighting| sighting.fellow != fellow);
                self.latest.push(Sighting { fellow, position: pose.position, at: cx.now() });
            }
        }
    }

    /// The corpse, and then the fellows in the fellowship's order.
    pub(crate) fn marks(&self, social: &Social, corpse: &LastCorpse) -> Vec<MapMark> {
        let mark = |kind, name: &str, position| MapMark { kind, name: name.to_owned(), position };
        let corpse = corpse.position().map(|position| mark(MapMarkKind::Corpse, "Your corpse", position));
        let fellows = social.fellowship.iter().flat_map(|it| &it.members).filter_map(|fellow| {
            let sighting = self.latest.iter().find(|sighting| sighting.fellow == fellow.id)?;
            let is_in_sight = sighting.at == self.looked_at;
            let kind = if is_in_sight { MapMarkKind::Fellow } else { MapMarkKind::FellowLastSeen };
            Some(mark(kind, &fellow.name, sighting.position))
        });
        corpse.into_iter().chain(fellows).collect()
    }
}
