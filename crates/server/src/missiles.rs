//! Arrows and bolts in flight. They are only for show: they are in nobody's way, and always reach their target.

use crate::outbox::News;
use crate::prelude::*;
use arwic_protocol::{PhysicsState, Placement};
use arwic_wire::Frame;
use glam::Vec3;

/// Metres a second.
const SPEED: f32 = 25.0;
/// Metres above the shooter's feet and above the target's.
const HAND: f32 = 1.3;
const MARK: f32 = 0.6;

impl Server {
    /// Shows an object of a kind flying from one body to another, and does `hit` when it is there.
    pub(crate) fn launch(
        &mut self,
        kind: &str,
        from: ObjectId,
        to: ObjectId,
        hit: impl FnOnce(&mut Self) + Send + 'static,
    ) {
        let id = self.ids.object();
        let (Ok(shooter), Ok(target)) = (self.body(from), self.body(to)) else { return };
        let (mut start, end) = (self.ground.position(shooter.spot), self.ground.position(target.spot));
        let way = (end.global() - start.global()).as_vec3() + Vec3::Z * (MARK - HAND);
        start.frame =
            Frame::facing(start.frame.origin + Vec3::Z * HAND, shooter.spot.bearing(target.spot.point));
        let watchers = Vec::from_iter(self.sight.watchers(shooter.sector).copied());

        let mut object = self.outline(id, kind, self.pack.kinds().get(kind).map_or(kind, |kind| &kind.name));
        object.physics.state = PhysicsState::MISSILE | PhysicsState::ALIGN_PATH | PhysicsState::ETHEREAL;
        object.physics.placement = Some(Placement::MISSILE_FLIGHT);
        (object.physics.position, object.physics.velocity) =
            (Some(start), Some(way.normalize_or_zero() * SPEED));
        object.weenie.flags = arwic_protocol::ObjectFlags::STUCK | arwic_protocol::ObjectFlags::UI_HIDDEN;
        self.broadcast(from, &ServerMessage::CreateObject(Box::new(object)));
        self.after(way.length() / SPEED, move |server| {
            let gone = News::of(&server.deletion(id));
            for watcher in watchers.iter().filter(|watcher| server.connections.contains_key(&watcher.client))
            {
                gone.deliver(watcher, &mut server.outputs);
            }
            hit(server);
        });
    }
}
