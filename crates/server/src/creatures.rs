//! Creatures: they wander, hunt, go home, die and come back. One that no player sees is asleep and costs nothing.

use crate::combat::MELEE_REACH;
use crate::ground::Blocker;
use crate::prelude::*;
use crate::templates::CreatureTemplate;
use arwic_terrain::{Direction, Object};

/// Metres a second of wandering.
const AMBLE: f32 = 1.4;
/// Tiles from home within which it wanders, and beyond which it gives up a hunt.
const ROAMING: u32 = 5;
const LEASH: u32 = 45;
/// The most tiles that one search for a way looks at.
const SEARCH: usize = 400;
/// Metres within which it stops running and strikes.
const STRIKING: f32 = 1.8;
/// Seconds from the start of a blow to its hit, and to the next.
const WIND_UP: f32 = 0.5;
const BETWEEN_BLOWS: f32 = 1.8;
/// Seconds between looks round while it stands.
const IDLING: f32 = 0.5;
/// Looks round without a way to its prey, after which it gives up.
const PATIENCE: u8 = 16;
/// Seconds of falling dead, and then until another takes its place.
const DYING: f32 = 1.0;
const RESPAWN: f32 = 45.0;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Mind {
    Resting,
    Wandering { way: Direction, steps: u8 },
    Hunting { prey: ObjectId, baffled: u8 },
    GoingHome,
}

#[derive(Debug)]
pub(crate) struct Creature {
    pub template: Arc<CreatureTemplate>,
    pub health: u32,
    home: Spot,
    mind: Mind,
    awake: bool,
    moving: bool,
}

impl Creature {
    pub(crate) fn new(template: &Arc<CreatureTemplate>, object: &Object) -> Self {
        let home = Spot::on(object.at, object.heading());
        Self {
            template: template.clone(),
            health: template.health,
            home,
            mind: Mind::Resting,
            awake: false,
            moving: false,
        }
    }
}

impl Server {
    pub(crate) fn creature(&self, id: ObjectId) -> Outcome<&Creature> {
        match &self.body(id)?.role {
            Role::Creature(creature) => Ok(creature),
            _ => Err(WeenieError::NO_OBJECT.into()),
        }
    }

    fn creature_mut(&mut self, id: ObjectId) -> Outcome<&mut Creature> {
        match self.role_mut(id) {
            Some(Role::Creature(creature)) => Ok(creature),
            _ => Err(WeenieError::NO_OBJECT.into()),
        }
    }

    /// Puts a creature on the free tile nearest to its home, whole and under a new id.
    pub(crate) fn spawn(&mut self, mut body: Body) {
        let Role::Creature(creature) = &mut body.role else { return };
        let Some(tile) = self.ground.rule().nearest_free(creature.home.tile()) else { return };
        creature.home = Spot::on(tile, creature.home.heading);
        (creature.health, creature.mind, creature.awake, creature.moving) =
            (creature.template.health, Mind::Resting, false, false);
        (body.spot, body.sector) = (creature.home, self.sight.sector_at(creature.home.point));
        body.movement = crate::body::pose(Motion::NON_COMBAT, Motion::READY, 1.0);
        self.ground.block(tile, Blocker::Creature, self.now);
        let id = self.ids.object();
        self.add_body(id, body, None);
    }

    /// Starts a creature thinking, if it is one and is asleep.
    pub(crate) fn wake(&mut self, id: ObjectId) {
        if let Some(Role::Creature(creature)) = self.role_mut(id)
            && !std::mem::replace(&mut creature.awake, true)
        {
            self.counts.awake_creatures += 1;
            let delay = IDLING * self.dice.f32();
            self.after(delay, move |server| server.think(id));
        }
    }

    fn think(&mut self, id: ObjectId) {
        let watched = self.is_watched(id);
        let seconds = match self.creature(id) {
            Ok(creature) if creature.health > 0 && (watched || creature.mind != Mind::Resting) => {
                self.decide(id).ok()
            }
            _ => None,
        };
        match seconds {
            Some(seconds) => self.after(seconds, move |server| server.think(id)),
            None => {
                self.counts.awake_creatures -= 1;
                self.creature_mut(id).into_iter().for_each(|creature| creature.awake = false);
            }
        }
    }

    /// Does the next thing, and gives the seconds that it takes.
    fn decide(&mut self, id: ObjectId) -> Outcome<f32> {
        let (creature, tile) = (self.creature(id)?, self.body(id)?.spot.tile());
        let (home, speed, notices) =
            (creature.home.tile(), creature.template.run_speed, creature.template.notices);
        let mut mind = creature.mind;
        if notices > 0.0 && matches!(mind, Mind::Resting | Mind::Wandering { .. }) {
            let prey = self.players_near(id, notices).find(|near| self.is_prey(near.player));
            mind = prey.map_or(mind, |prey| Mind::Hunting { prey: prey.player, baffled: 0 });
        }
        let (mind, step) = match mind {
            Mind::Hunting { prey, baffled }
                if !self.is_prey(prey) || tile.steps_to(home) > LEASH || baffled > PATIENCE =>
            {
                (Mind::GoingHome, None)
            }
            Mind::Hunting { prey, .. } if self.distance(id, prey) <= STRIKING => {
                self.creature_mut(id)?.mind = Mind::Hunting { prey, baffled: 0 };
                return self.strike(id, prey);
            }
            Mind::Hunting { prey, baffled } => {
                let goal = self.body(prey)?.spot.tile();
                let step = self.first_step(tile, goal).filter(|step| *step != goal);
                (
                    Mind::Hunting { prey, baffled: if step.is_some() { 0 } else { baffled + 1 } },
                    step.map(|step| (step, speed)),
                )
            }
            Mind::GoingHome => match self.first_step(tile, home).filter(|_| tile.steps_to(home) > 1) {
                Some(step) => (Mind::GoingHome, Some((step, speed))),
                None => {
                    let creature = self.creature_mut(id)?;
                    creature.health = creature.template.health;
                    self.report_health(id);
                    (Mind::Resting, None)
                }
            },
            Mind::Wandering { way, steps } => {
                let homely =
                    |step: &Point| steps > 0 && step.steps_to(home) <= ROAMING.max(tile.steps_to(home));
                match self.ground.rule().step(tile, way).ok().filter(homely) {
                    Some(step) => (Mind::Wandering { way, steps: steps - 1 }, Some((step, AMBLE))),
                    None => (Mind::Resting, None),
                }
            }
            Mind::Resting if self.dice.f32() < 0.1 => (
                Mind::Wandering { way: Direction::ALL[self.dice.usize(..8)], steps: self.dice.u8(2..=4) },
                None,
            ),
            Mind::Resting => (Mind::Resting, None),
        };
        let creature = self.creature_mut(id)?;
        creature.mind = mind;
        let was_moving = std::mem::replace(&mut creature.moving, step.is_some());
        let Some((step, speed)) = step else {
            if was_moving {
                self.halt(id);
            }
            return Ok(IDLING);
        };
        self.ground.clear(tile);
        self.ground.block(step, Blocker::Creature, self.now);
        let seconds = self.stride(id, step, speed);
        self.announce_tile(id, step);
        seconds
    }

    fn first_step(&self, from: Point, to: Point) -> Option<Point> {
        self.ground.rule().path(from, to, SEARCH).steps.first().copied()
    }

    fn is_prey(&self, who: ObjectId) -> bool {
        self.is_present(who) && self.player(who).is_ok_and(|player| player.sheltered_until <= self.now)
    }

    fn strike(&mut self, id: ObjectId, prey: ObjectId) -> Outcome<f32> {
        let spot = self.body(id)?.spot;
        self.move_body(id, Spot { heading: spot.bearing(self.body(prey)?.spot.point), ..spot });
        self.creature_mut(id)?.moving = false;
        self.halt(id);
        self.act(id, Motion::ATTACK_MED_1);
        self.after(WIND_UP, move |server| {
            let alive = server.creature(id).is_ok_and(|creature| creature.health > 0);
            if alive && server.is_prey(prey) && server.distance(id, prey) <= MELEE_REACH {
                server.maul(id, prey).unwrap_or_default();
            }
        });
        Ok(BETWEEN_BLOWS)
    }

    /// Even a miss makes it fight back.
    pub(crate) fn hurt_creature(&mut self, id: ObjectId, by: ObjectId, damage: u32) -> Outcome {
        self.player_mut(by)?.sheltered_until = Duration::ZERO;
        let creature = self.creature_mut(id)?;
        require(creature.health > 0, WeenieError::NONE)?;
        creature.health = creature.health.saturating_sub(damage);
        if !matches!(creature.mind, Mind::Hunting { .. }) {
            creature.mind = Mind::Hunting { prey: by, baffled: 0 };
        }
        let (dead, template) = (creature.health == 0, creature.template.clone());
        self.report_health(id);
        if dead {
            self.event(
                by,
                GameEvent::KillerNotification { text: format!("You have killed {}!", self.name_of(id)) },
            );
            self.halt(id);
            self.hold_pose(id, Motion::DEAD, 1.0);
            self.share_experience(by, template.experience);
            self.after(DYING, move |server| server.bury(id, by, &template));
        }
        Ok(())
    }

    fn bury(&mut self, id: ObjectId, killer: ObjectId, template: &CreatureTemplate) {
        let loot = self.templates.roll(&template.loot, &mut self.dice, &mut self.ids);
        self.leave_corpse(id, killer, loot);
        let Some(body) = self.remove_body(id, None) else { return };
        self.stamps.remove(&id);
        self.ground.clear(body.spot.tile());
        self.after(RESPAWN, move |server| server.spawn(body));
    }
}
