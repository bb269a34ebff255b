//! Everything that has a place in the world, and how it comes into view, moves and goes.

use crate::containers::Chest;
use crate::creatures::Creature;
use crate::doors::Door;
use crate::outbox::{News, Packed, next};
use crate::prelude::*;
use crate::sight::{SectorId, Watcher};
use crate::templates::{PersonTemplate, ThingTemplate};
use arwic_protocol::{MotionState, MotionUpdate, Movement, MovementKind, PositionSequences, PositionUpdate};
use arwic_wire::Position;

#[derive(Debug)]
pub(crate) enum Role {
    Player,
    Creature(Box<Creature>),
    Person(Arc<PersonTemplate>),
    Chest(Chest),
    /// Until `shared_at`, only the killer and the killer's fellows may open it.
    Corpse {
        killer: ObjectId,
        shared_at: Duration,
    },
    Door(Door),
    Portal {
        to: Option<Point>,
    },
    Lifestone,
    /// An item on the ground, which is its own holder.
    Item {
        since: Duration,
    },
}

#[derive(Debug)]
pub(crate) struct Body {
    pub name: Arc<str>,
    /// The kind that gives its looks.
    pub kind: Arc<str>,
    /// For what stands on the map.
    pub template: Option<Arc<ThingTemplate>>,
    pub role: Role,
    pub spot: Spot,
    pub sector: SectorId,
    /// What it keeps doing, for those who see it later.
    pub movement: Movement,
}

/// One motion in a stance.
pub(crate) fn pose(stance: Motion, motion: Motion, speed: f32) -> Movement {
    let state = MotionState {
        stance: Some(stance.number()),
        forward: (motion != Motion::READY).then_some(motion.number()),
        forward_speed: (speed != 1.0).then_some(speed),
        ..MotionState::default()
    };
    Movement { stance: stance.number(), kind: MovementKind::State(state), ..Movement::default() }
}

impl Server {
    pub(crate) fn new_body(&self, name: &str, kind: &str, role: Role, spot: Spot) -> Body {
        let resting =
            if matches!(role, Role::Chest(_) | Role::Door(_)) { Motion::OFF } else { Motion::READY };
        Body {
            name: name.into(),
            kind: kind.into(),
            template: None,
            role,
            spot,
            sector: self.sight.sector_at(spot.point),
            movement: pose(Motion::NON_COMBAT, resting, 1.0),
        }
    }

    pub(crate) fn body(&self, id: ObjectId) -> Outcome<&Body> {
        self.bodies.get(&id).ok_or_else(|| Denial::said("That is not here."))
    }

    /// A body that is in a player's view.
    pub(crate) fn seen(&self, who: ObjectId, id: ObjectId) -> Outcome<&Body> {
        let body = self.body(id)?;
        require(self.body(who)?.sector.sees(body.sector), "That is not here.")?;
        Ok(body)
    }

    pub(crate) fn role_mut(&mut self, id: ObjectId) -> Option<&mut Role> {
        self.bodies.get_mut(&id).map(|body| &mut body.role)
    }

    pub(crate) fn name_of(&self, id: ObjectId) -> Arc<str> {
        let name = self.bodies.get(&id).map(|body| &body.name);
        name.or_else(|| self.characters.get(&id).map(|character| &character.name))
            .cloned()
            .unwrap_or_default()
    }

    /// Metres between two bodies; infinite if either is gone.
    pub(crate) fn distance(&self, a: ObjectId, b: ObjectId) -> f32 {
        let pair = self.bodies.get(&a).zip(self.bodies.get(&b));
        pair.map_or(f32::INFINITY, |(a, b)| self.ground.distance(a.spot.point, b.spot.point))
    }

    /// The players within `radius` metres of a body.
    pub(crate) fn players_near(&self, id: ObjectId, radius: f32) -> impl Iterator<Item = Watcher> {
        let near = self
            .bodies
            .get(&id)
            .into_iter()
            .flat_map(move |body| self.sight.watchers_near(body.spot.point, radius));
        near.filter(move |watcher| self.distance(id, watcher.player) <= radius)
    }

    /// Puts a body in the world, and shows it to all near it but `except`.
    pub(crate) fn add_body(&mut self, id: ObjectId, body: Body, except: Option<ObjectId>) {
        let sector = body.sector;
        self.sight[sector].bodies.push(id);
        self.bodies.insert(id, body);
        if self.is_watched(id) {
            self.spread(id, &self.arrival(id), |watcher| Some(watcher.player) != except);
            self.wake(id);
        }
    }

    /// Takes a body out of the world, and out of the view of all but `except`.
    pub(crate) fn remove_body(&mut self, id: ObjectId, except: Option<ObjectId>) -> Option<Body> {
        self.spread(id, &self.departure(id), |watcher| Some(watcher.player) != except);
        let body = self.bodies.remove(&id)?;
        self.sight[body.sector].bodies.retain(|other| *other != id);
        self.sight[body.sector].watchers.retain(|watcher| watcher.player != id);
        Some(body)
    }

    pub(crate) fn is_watched(&self, id: ObjectId) -> bool {
        self.bodies.get(&id).is_some_and(|body| self.sight.watchers(body.sector).next().is_some())
    }

    /// Shows a player all that is round it, now and from now on.
    pub(crate) fn start_watching(&mut self, watcher: Watcher) {
        let Ok(sector) = self.body(watcher.player).map(|body| body.sector) else { return };
        self.sight[sector].watchers.push(watcher);
        self.sight.around(sector).for_each(|sector| self.show_sector(&watcher, sector));
    }

    /// Moves a body, and settles who sees whom. Those who still see it are told by the caller.
    pub(crate) fn move_body(&mut self, id: ObjectId, spot: Spot) {
        let Some(body) = self.bodies.get_mut(&id) else { return };
        body.spot = spot;
        if body.sector.keeps(spot.point) {
            return;
        }
        let (from, to) = (body.sector, self.sight.sector_at(spot.point));
        body.sector = to;
        self.sight[from].bodies.retain(|other| *other != id);
        self.sight[to].bodies.push(id);
        let watcher = self.players.get(&id).map(|player| player.watcher(id));
        self.sight[from].watchers.retain(|watcher| watcher.player != id);
        let (arrival, departure) = (self.arrival(id), self.departure(id));
        for left in self.sight.around(from).filter(|sector| !sector.sees(to)) {
            self.sight[left].watchers.iter().for_each(|other| departure.deliver(other, &mut self.outputs));
            watcher.iter().for_each(|watcher| self.hide_sector(watcher, left));
        }
        for met in self.sight.around(to).filter(|sector| !sector.sees(from)) {
            self.sight[met].watchers.iter().for_each(|other| arrival.deliver(other, &mut self.outputs));
            watcher.iter().for_each(|watcher| self.show_sector(watcher, met));
        }
        self.sight[to].watchers.extend(watcher);
    }

    fn show_sector(&mut self, watcher: &Watcher, sector: SectorId) {
        for id in self.sight[sector].bodies.clone().into_iter().filter(|id| *id != watcher.player) {
            self.arrival(id).deliver(watcher, &mut self.outputs);
            self.wake(id);
        }
    }

    fn hide_sector(&mut self, watcher: &Watcher, sector: SectorId) {
        for &id in self.sight[sector].bodies.iter().filter(|id| **id != watcher.player) {
            self.departure(id).deliver(watcher, &mut self.outputs);
        }
    }

    /// The body, and then what it holds in its hands.
    pub(crate) fn arrival(&self, id: ObjectId) -> News {
        let Some(body) = self.bodies.get(&id) else { return News::default() };
        let held = self.held(id).map(|item| self.describe_item(id, item));
        let messages =
            self.describe_body(id).into_iter().chain(held).map(|message| Packed::of(&message)).collect();
        let (x, y, z) = self.ground.coordinates(body.spot.tile());
        News { messages, event: Some(StepEvent::Appeared { id, name: body.name.clone(), x, y, z }) }
    }

    fn departure(&self, id: ObjectId) -> News {
        let gone = self.held(id).map(|item| item.id).chain([id]);
        News {
            messages: gone.map(|id| Packed::of(&self.deletion(id))).collect(),
            event: Some(StepEvent::Gone { id }),
        }
    }

    pub(crate) fn deletion(&self, id: ObjectId) -> ServerMessage {
        ServerMessage::DeleteObject { id, instance_sequence: self.sequences(id).instance }
    }

    /// The next position message for an object.
    pub(crate) fn position_message(
        &mut self,
        id: ObjectId,
        position: Position,
        on_ground: bool,
    ) -> ServerMessage {
        let all = self.sequences_mut(id);
        let sequences = PositionSequences {
            instance: all.instance,
            position: next(&mut all.position),
            teleport: all.teleport,
            force_position: all.force_position,
        };
        let update = PositionUpdate { position, on_ground, velocity: None, placement: None, sequences };
        ServerMessage::UpdatePosition { id, update }
    }

    /// Tells those who move by steps which tile a body is on.
    pub(crate) fn announce_tile(&mut self, id: ObjectId, tile: Point) {
        let (x, y, z) = self.ground.coordinates(tile);
        self.tell_others(id, &News::default().with(StepEvent::Walked { id, x, y, z }));
    }

    /// Shows a movement without remembering it. Unless it is `autonomous`, a player's own client must obey it.
    pub(crate) fn play(&mut self, id: ObjectId, movement: Movement, autonomous: bool) {
        let all = self.sequences_mut(id);
        let server_control_sequence =
            if autonomous { all.server_control } else { next(&mut all.server_control) };
        let update = MotionUpdate {
            movement_sequence: next(&mut all.movement),
            server_control_sequence,
            autonomous,
            movement,
        };
        let message = ServerMessage::UpdateMotion { id, instance_sequence: all.instance, update };
        self.broadcast(id, &message);
    }

    /// Has a body take up a motion and keep it.
    pub(crate) fn hold_pose(&mut self, id: ObjectId, motion: Motion, speed: f32) {
        let movement = pose(self.stance(id), motion, speed);
        if let Some(body) = self.bodies.get_mut(&id) {
            body.movement = movement.clone();
        }
        self.play(id, movement, false);
    }

    /// Has a body play a motion that ends by itself.
    pub(crate) fn act(&mut self, id: ObjectId, motion: Motion) {
        self.play(id, pose(self.stance(id), motion, 1.0), false);
    }
}
