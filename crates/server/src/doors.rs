//! Doors: they block their tile while shut, swing shut by themselves, and may have a lock.

use crate::ground::Blocker;
use crate::prelude::*;
use arwic_terrain::Object;

/// How long a door stands open.
const OPEN_TIME: Duration = Duration::from_secs(30);
/// Metres from a door within which a player keeps it from being shut.
const DOORWAY: f32 = 0.75;
/// The same for shutting by itself: a runner's last report can be a second old.
const PORCH: f32 = 4.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Door {
    shuts_at: Option<Duration>,
    /// None if it has no lock.
    pub locked: Option<bool>,
}

impl Door {
    pub(crate) fn new(object: &Object) -> Result<Self, String> {
        let locked = match object.get("locked").map(str::to_lowercase).as_deref() {
            None | Some("no" | "false") => None,
            Some("yes" | "true") => Some(true),
            Some(other) => {
                return Err(format!("the door at {} has locked={other:?}: write yes or no", object.at));
            }
        };
        Ok(Self { shuts_at: None, locked })
    }

    pub(crate) fn is_open(self) -> bool {
        self.shuts_at.is_some()
    }
}

impl Server {
    pub(crate) fn use_door(&self, who: ObjectId, id: ObjectId, door: Door) -> Outcome<Deal> {
        if door.is_open() {
            require(self.doorway_is_clear(id, DOORWAY), "Someone is in the doorway.")?;
            return Ok(Deal::new(move |server| server.swing_door(id, None)));
        }
        // As on ACE, a lock holds from the front alone, so that nobody is shut in.
        let spot = self.body(id)?.spot;
        let behind = spot.angle_to(self.body(who)?.spot.point) > 90.0;
        Ok(Deal::new(move |server| {
            if door.locked == Some(true) && !behind {
                return server.rattle(who, id);
            }
            server.swing_door(id, Some(server.now + OPEN_TIME));
            server.after(OPEN_TIME.as_secs_f32(), move |server| server.shut_when_clear(id));
        }))
    }

    fn shut_when_clear(&mut self, id: ObjectId) {
        let now = self.now;
        let due =
            matches!(self.role_mut(id), Some(Role::Door(Door { shuts_at: Some(at), .. })) if *at <= now);
        if due && self.doorway_is_clear(id, PORCH) {
            self.swing_door(id, None);
        } else if due {
            self.after(2.0, move |server| server.shut_when_clear(id));
        }
    }

    fn doorway_is_clear(&self, id: ObjectId, radius: f32) -> bool {
        let creature = self.body(id).is_ok_and(|door| self.ground.is_blocked(door.spot.tile()));
        !creature && self.players_near(id, radius).next().is_none()
    }

    fn swing_door(&mut self, id: ObjectId, open_until: Option<Duration>) {
        let Some(Body { role: Role::Door(door), spot, .. }) = self.bodies.get_mut(&id) else { return };
        door.shuts_at = open_until;
        match open_until {
            Some(_) => self.ground.clear(spot.tile()),
            None => self.ground.block(spot.tile(), Blocker::Door, self.now),
        }
        self.hold_pose(id, if open_until.is_some() { Motion::ON } else { Motion::OFF }, 1.0);
        self.announce_state(id);
    }
}
