//! What an NPC says to a player.

use crate::character::contracts;
use crate::prelude::*;
use crate::replication::{animation, broadcast, visibility};

/// An NPC turns to a player, and speaks of a contract or tells it one of its lines. Any other object does nothing.
pub(crate) fn greet(cx: &mut Context, who: ObjectId, id: ObjectId) {
    let Ok(ObjectType::Npc(npc)) = cx.world.visible_to(who, id).map(WorldObject::object_type) else {
        return;
    };
    let npc = npc.clone();
    visibility::turn_towards(cx, id, who);
    animation::stop(cx, id);
    if !contracts::on_talk(cx, who, id)
        && let Some(line) = cx.rng.choice(&npc.says)
    {
        broadcast::tell(cx, id, who, line);
    }
}
