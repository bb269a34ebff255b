//! What the server's messages mean for movement. The object table has already taken them in.

use super::journey::Journey;
use super::order::Order;
use super::others::News;
use super::pilot::Pilot;
use crate::{Cause, Object, Session};
use arwic_protocol::{MoveSequences, MovementKind, ServerMessage};
use arwic_wire::ObjectId;

/// Metres by which the player goes nearer than it is ordered, so that the server surely agrees that it has arrived.
const SURELY: f32 = 0.25;

fn sequences_of(object: &Object) -> MoveSequences {
    let known = &object.physics.sequences;
    MoveSequences {
        instance: known.instance,
        server_control: known.server_control,
        teleport: known.teleport,
        force_position: known.force_position,
    }
}

impl Session {
    pub(crate) fn motion_receive(&mut self, message: &ServerMessage) {
        match message {
            ServerMessage::WorldOffer(_) | ServerMessage::WorldPiece(_) => {
                if let Err(error) = self.mover.source.receive(message, self.out.now) {
                    return self.fail(Cause::Other, error.to_string());
                }
                self.fetch_world();
                self.move_player();
            }
            ServerMessage::PlayerCreate { id } => self.on_described(*id),
            ServerMessage::CreateObject(object) | ServerMessage::UpdateObject(object) => {
                self.on_described(object.id)
            }
            ServerMessage::UpdatePosition { id, .. } => self.on_news(*id, News::Position),
            ServerMessage::UpdateMotion { id, .. } => self.on_news(*id, News::Movement),
            ServerMessage::VectorUpdate { id, .. } => self.on_news(*id, News::Velocity),
            ServerMessage::PositionAndMovement { id, .. } => {
                self.on_news(*id, News::Position);
                self.on_news(*id, News::Movement);
            }
            // A door may have opened.
            ServerMessage::SetState { .. } | ServerMessage::DeleteObject { .. } => {
                self.mover.next_look = self.out.now
            }
            _ => {}
        }
    }

    fn is_piloted(&self, id: ObjectId) -> bool {
        id == self.player.id && !self.options.replay
    }

    fn on_described(&mut self, id: ObjectId) {
        self.watch(|others, _| others.forget(id));
        if self.is_piloted(id) {
            self.on_own_position();
        }
    }

    fn on_news(&mut self, id: ObjectId, news: News) {
        match (news, self.objects.get(id)) {
            (News::Position, _) if self.is_piloted(id) => self.on_own_position(),
            (News::Movement, _) if self.is_piloted(id) => self.on_own_movement(),
            (_, Some(object)) => self.watch(|others, view| others.update(object, news, view)),
            (_, None) => {}
        }
    }

    /// Only a raised sequence makes a position binding. Without one it is the server's echo of an old report.
    fn on_own_position(&mut self) {
        let Some(player) = self.objects.get(self.player.id) else { return };
        let (Some(position), sequences) = (player.position(), sequences_of(player)) else { return };
        if let Some(pilot) = &mut self.mover.pilot {
            let before = std::mem::replace(&mut pilot.reports.sequences, sequences);
            let is_teleport = (before.instance, before.teleport) != (sequences.instance, sequences.teleport);
            if !is_teleport && before.force_position == sequences.force_position {
                return;
            }
            pilot.relocate(position, is_teleport, &mut self.out);
        } else {
            let pilot = self.mover.pilot.insert(Box::new(Pilot::new(position, sequences, self.out.now)));
            let stance = player.movement().and_then(|movement| super::gait::stance(movement.stance));
            pilot.actor.stance = stance.unwrap_or(pilot.actor.stance);
        }
        self.mover.next_look = self.out.now;
        self.fetch_world();
        self.move_player();
    }

    fn on_own_movement(&mut self) {
        self.move_player();
        let run_rate = self.run_rate();
        let Some(player) = self.objects.get(self.player.id) else { return };
        let (Some(pilot), Some(motion)) = (&mut self.mover.pilot, &player.physics.motion) else { return };
        pilot.reports.sequences.server_control = player.physics.sequences.server_control;
        if motion.autonomous {
            return;
        }
        if let MovementKind::State(state) = &motion.movement.kind {
            return pilot.take_motion(motion.movement.stance, state, &mut self.out);
        }
        let here = pilot.actor.body.position.global();
        match Order::of(&motion.movement.kind, here, run_rate) {
            Some(Order::Turn(turn)) => pilot.turn(turn, &mut self.out),
            Some(Order::Walk(walk)) => {
                // The server measures the slant distance.
                let reach = (self.reach_of(&walk) - SURELY).max(0.0);
                let within = (reach.powi(2)
                    - ((walk.target.point - here).z.abs() as f32).min(reach / 2.0).powi(2))
                .sqrt();
                if let Some(pilot) = &mut self.mover.pilot {
                    pilot.set_out(Journey::new(None, walk, within, self.out.now), &mut self.out);
                }
            }
            None => {}
        }
    }
}
