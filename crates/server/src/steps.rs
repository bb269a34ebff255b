//! Movers that take one step at a time: [`Gateway::Steps`] players, and creatures.

use crate::Refusal;
use crate::accounts::Stage;
use crate::prelude::*;
use arwic_terrain::Direction;
use arwic_world::pace::{RUN_SPEED, WALK_SPEED};
use std::collections::VecDeque;

/// Metres a second of a player who moves by steps.
const STEP_SPEED: f32 = 5.0;
/// The most steps that wait their turn.
const QUEUE: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct Strides {
    queue: VecDeque<Direction>,
    under_way: bool,
}

impl Server {
    /// Asks for one step of a [`Gateway::Steps`] client. Each is answered in order, at the server's pace.
    pub fn step(&mut self, now: Duration, client: ClientId, direction: Direction) {
        self.set_time(now);
        let stepper = self.connections.get(&client).filter(|connection| connection.gateway == Gateway::Steps);
        let Some(Stage::Playing(who)) = stepper.map(|connection| connection.stage) else {
            return;
        };
        let Ok(strides) = self.player_mut(who).map(|player| &mut player.strides) else { return };
        strides.queue.push_back(direction);
        if strides.queue.len() > QUEUE {
            self.refuse(client, Refusal::TooFast);
        } else if !strides.under_way {
            self.next_step(who);
        }
    }

    fn next_step(&mut self, who: ObjectId) {
        let seconds = self.take_steps(who).unwrap_or_default();
        let Ok(player) = self.player_mut(who) else { return };
        let was_under_way = std::mem::replace(&mut player.strides.under_way, seconds.is_some());
        match seconds {
            Some(seconds) => self.later_for(who, seconds, move |server| server.next_step(who)),
            None if was_under_way && self.is_present(who) => self.halt(who),
            None => {}
        }
    }

    /// Answers steps until one is taken, and gives its seconds.
    fn take_steps(&mut self, who: ObjectId) -> Outcome<Option<f32>> {
        if !self.is_present(who) {
            return Ok(Some(1.0));
        }
        while let Some(direction) = self.player_mut(who)?.strides.queue.pop_front() {
            let from = self.body(who)?.spot;
            let stepped = self.ground.rule().step(from.tile(), direction);
            let (x, y, z) = self.ground.coordinates(stepped.unwrap_or(from.tile()));
            match stepped {
                Ok(tile) => {
                    self.send_step(who, StepEvent::Moved { x, y, z });
                    let seconds = self.stride(who, tile, STEP_SPEED)?;
                    self.after_moving(who, from)?;
                    return Ok(Some(seconds));
                }
                Err(reason) => self.send_step(who, StepEvent::Blocked { reason, x, y, z }),
            }
        }
        Ok(None)
    }

    /// Puts a body on the next tile, and gives the seconds that the step takes. Clients that draw are shown its start
    /// and its gait, as they are for any player.
    pub(crate) fn stride(&mut self, id: ObjectId, tile: Point, speed: f32) -> Outcome<f32> {
        let from = self.body(id)?.spot;
        let to = Spot::on(tile, from.bearing(tile.as_vec2()));
        self.move_body(id, to);
        let start = self.position_message(id, self.ground.position(Spot { point: from.point, ..to }), true);
        self.broadcast(id, &start);
        let (gait, rate) = if speed > WALK_SPEED {
            (Motion::RUN_FORWARD, speed / RUN_SPEED)
        } else {
            (Motion::WALK_FORWARD, speed / WALK_SPEED)
        };
        if self.body(id)?.movement != crate::body::pose(self.stance(id), gait, rate) {
            self.hold_pose(id, gait, rate);
        }
        Ok(from.point.distance(to.point).max(1.0) / speed)
    }

    /// Shows a body standing where it is.
    pub(crate) fn halt(&mut self, id: ObjectId) {
        let Ok(spot) = self.body(id).map(|body| body.spot) else { return };
        let message = self.position_message(id, self.ground.position(spot), true);
        self.broadcast(id, &message);
        self.hold_pose(id, Motion::READY, 1.0);
    }
}
