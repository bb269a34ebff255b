//! Actions that take time: the player walks up, turns, makes a gesture, and the change is saved. Each player does one
//! at a time, in the order asked.

use crate::deal::Ending;
use crate::player::Presence;
use crate::prelude::*;
use arwic_protocol::{MoveFlags, MoveTo, Movement, MovementKind, TurnTo};
use arwic_world::pace::TURN_SPEED;
use std::collections::VecDeque;

/// Metres between surfaces within which a thing can be used, as clients are told.
pub(crate) const USE_RADIUS: f32 = 1.5;
/// The same between centres.
pub(crate) const REACH: f32 = 3.0;
/// The most actions that wait their turn.
const QUEUE: usize = 32;
/// ACE's limit on an approach.
const APPROACH_TIME: Duration = Duration::from_secs(15);
/// Degrees within which a player counts as facing something.
const FACING: f32 = 30.0;
/// Metres that a player may move during a gesture.
const STRAYING: f32 = 12.0;
/// The class of motions that last until another begins.
const LASTING: u32 = 0x4000_0000;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    New,
    Walking {
        target: ObjectId,
        reach: f32,
        until: Duration,
    },
    Turning {
        until: Duration,
    },
    Gesturing {
        motion: Motion,
        until: Duration,
        from: Spot,
    },
    Saving,
}

#[derive(Debug, Default)]
pub(crate) struct Errands {
    /// The first is under way.
    queue: VecDeque<GameAction>,
    stage: Stage,
    /// The attack to repeat, and when.
    pub repeat: Option<(GameAction, Duration)>,
    /// No attack begins before this.
    pub rested_at: Duration,
}

impl Server {
    /// Queues an action. As on ACE, it replaces an approach and ends an attack.
    pub(crate) fn begin_errand(&mut self, who: ObjectId, action: GameAction) -> Outcome {
        let errands = &self.player(who)?.errands;
        require(errands.queue.len() < QUEUE, WeenieError::TOO_BUSY)?;
        let attacking = errands.queue.back().is_some_and(|last| Ending::of(last) == Ending::AttackDone);
        if Ending::of(&action) == Ending::AttackDone && (attacking || errands.repeat.is_some()) {
            // A new aim or power holds from the next blow.
            let errands = &mut self.player_mut(who)?.errands;
            match errands.queue.back_mut().filter(|_| attacking && errands.stage == Stage::New) {
                Some(waiting) => *waiting = action,
                None => errands.repeat = Some((action, errands.rested_at)),
            }
            return Ok(());
        }
        self.cancel_attack(who);
        if matches!(self.player(who)?.errands.stage, Stage::Walking { .. }) {
            self.end_errand(who, Err(WeenieError::ACTION_CANCELLED.into()));
        }
        self.player_mut(who)?.errands.queue.push_back(action);
        self.active.insert(who);
        self.run_errands(who);
        Ok(())
    }

    /// A blow that has begun still lands.
    pub(crate) fn cancel_attack(&mut self, who: ObjectId) {
        let Ok(Errands { queue, stage, repeat, rested_at }) =
            self.player_mut(who).map(|player| &mut player.errands)
        else {
            return;
        };
        let attacking = queue.front().is_some_and(|first| Ending::of(first) == Ending::AttackDone);
        let repeating = repeat.take().is_some();
        if attacking && matches!(stage, Stage::Gesturing { .. } | Stage::Saving) {
            *repeat = Some((GameAction::CancelAttack, *rested_at));
        } else if attacking {
            self.end_errand(who, Err(WeenieError::NONE.into()));
        } else if repeating {
            self.deny(who, Ending::AttackDone, WeenieError::NONE.into());
        }
    }

    /// Refuses all that is not yet being saved, for a player who dies or is teleported.
    pub(crate) fn abandon_errands(&mut self, who: ObjectId) {
        self.cancel_attack(who);
        let Ok(errands) = self.player_mut(who).map(|player| &mut player.errands) else { return };
        let saving = errands.stage == Stage::Saving;
        if !saving {
            (errands.stage, errands.repeat) = (Stage::New, None);
        }
        for action in errands.queue.split_off(saving.into()) {
            self.deny(who, Ending::of(&action), WeenieError::ACTION_CANCELLED.into());
        }
    }

    pub(crate) fn run_errands(&mut self, who: ObjectId) {
        let now = self.now;
        while let Ok(errands) = self.player_mut(who).map(|player| &mut player.errands) {
            if errands.queue.is_empty() {
                errands
                    .queue
                    .extend(errands.repeat.take_if(|(_, due)| *due <= now).map(|(attack, _)| attack));
            }
            let Some(action) = errands.queue.front().cloned() else {
                if errands.repeat.is_none() {
                    self.active.remove(&who);
                }
                return;
            };
            match self.advance(who, &action) {
                Ok(true) => {}
                Ok(false) => return,
                Err(denial) => self.end_errand(who, Err(denial)),
            }
        }
    }

    /// Takes the first errand a stage on. False if it must wait.
    fn advance(&mut self, who: ObjectId, action: &GameAction) -> Outcome<bool> {
        let (player, here, now) = (self.player(who)?, self.body(who)?.spot, self.now);
        let stage = player.errands.stage;
        let waiting = match stage {
            Stage::New => Ending::of(action) == Ending::AttackDone && now < player.errands.rested_at,
            Stage::Walking { target, reach, until } => {
                require(now < until, WeenieError::CANNOT_GET_THERE)?;
                self.bodies.contains_key(&target) && self.distance(who, target) > reach
            }
            Stage::Turning { until } | Stage::Gesturing { until, .. } => now < until,
            Stage::Saving => true,
        };
        if waiting || self.is_saving(who) {
            return Ok(false);
        }
        require(player.presence != Presence::Dead, WeenieError::DEAD)?;

        // Ids that a trial uses are given back.
        let ids = self.ids;
        let deal = self.work_out(who, action);
        let used = std::mem::replace(&mut self.ids, ids);
        let deal = deal?;
        if deal.changes.holders().chain(deal.facing).any(|holder| self.is_saving(holder)) {
            return Ok(false);
        }
        let far = deal.approach.filter(|(target, reach)| self.distance(who, *target) > *reach);
        let next = match (stage, far, deal.gesture) {
            (Stage::New, Some((target, reach)), _) => {
                self.order_walk(who, target, reach)?;
                Stage::Walking { target, reach, until: now + APPROACH_TIME }
            }
            (Stage::New, None, gesture) => {
                let turn = deal.facing.map_or(Ok(0.0), |target| self.order_turn(who, target))?;
                Stage::Turning {
                    until: now + Duration::from_secs_f32(if gesture.is_some() { turn } else { 0.0 }),
                }
            }
            (Stage::Walking { .. } | Stage::Turning { .. }, _, Some((motion, seconds))) => {
                self.act(who, motion);
                Stage::Gesturing { motion, until: now + Duration::from_secs_f32(seconds), from: here }
            }
            _ => Stage::Saving,
        };
        if let Stage::Gesturing { motion, from, .. } = stage {
            require(from.point.distance(here.point) <= STRAYING, WeenieError::MOVED_TOO_FAR)?;
            self.stand_up(who, motion);
        }
        self.player_mut(who)?.errands.stage = next;
        if next == Stage::Saving {
            self.ids = used;
            self.strike_deal(who, deal);
        }
        Ok(true)
    }

    fn strike_deal(&mut self, who: ObjectId, deal: Deal) {
        let (visit, then) = (self.visit(who), deal.then);
        self.commit(deal.changes, move |server, saved| {
            let outcome = saved.map(|()| then(server));
            if server.visit(who) == visit {
                server.end_errand(
                    who,
                    outcome.map_err(|cause| Denial::said(format!("Nothing was moved: {cause}."))),
                );
            }
        });
    }

    fn end_errand(&mut self, who: ObjectId, outcome: Outcome) {
        let Ok(errands) = self.player_mut(who).map(|player| &mut player.errands) else { return };
        let stage = std::mem::take(&mut errands.stage);
        let Some(ending) = errands.queue.pop_front().as_ref().map(Ending::of) else { return };
        match (outcome, ending) {
            (Ok(()), Ending::UseDone | Ending::Trade) => {
                self.event(who, GameEvent::UseDone { error: WeenieError::NONE })
            }
            (Ok(()), _) => {}
            (Err(denial), _) => {
                errands.repeat = None;
                match stage {
                    Stage::Walking { .. } => self.act(who, Motion::READY),
                    Stage::Gesturing { motion, .. } => self.stand_up(who, motion),
                    _ => {}
                }
                self.deny(who, ending, denial);
            }
        }
    }

    fn stand_up(&mut self, who: ObjectId, after: Motion) {
        if after.0 & LASTING != 0 {
            self.act(who, Motion::READY);
        }
    }

    fn order(&mut self, who: ObjectId, kind: MovementKind) {
        self.play(who, Movement { stance: self.stance(who).number(), kind, ..Movement::default() }, false);
    }

    fn order_walk(&mut self, who: ObjectId, target: ObjectId, reach: f32) -> Outcome {
        let position = self.ground.position(self.body(target)?.spot);
        let goal = MoveTo {
            cell: position.cell,
            origin: position.frame.origin,
            flags: MoveFlags::USUAL | MoveFlags::CAN_CHARGE,
            distance: (reach - (REACH - USE_RADIUS)).max(0.6),
            run_threshold: 1.0,
            run_rate: self.run_rate(who),
            ..MoveTo::default()
        };
        self.order(who, MovementKind::MoveToObject { target, goal });
        Ok(())
    }

    /// Gives the seconds that the turn takes.
    fn order_turn(&mut self, who: ObjectId, target: ObjectId) -> Outcome<f32> {
        let here = self.body(who)?.spot;
        let there = self.body(target)?.spot.point;
        let (heading, angle) = (here.bearing(there), here.angle_to(there));
        if angle <= FACING {
            return Ok(0.0);
        }
        self.move_body(who, Spot { heading, ..here });
        self.order(who, MovementKind::TurnToObject { target, heading: 0.0, turn: TurnTo::default() });
        Ok((angle - FACING / 2.0) / (1.5 * TURN_SPEED))
    }
}
