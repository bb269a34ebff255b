//! Barbers, who change a player's face and hair.

use crate::prelude::*;
use crate::replication::describe;
use arwic_protocol::Barber;

/// Tells a player who has used a barber its present face. Any other object does nothing.
pub(crate) fn start(cx: &mut Context, who: ObjectId, id: ObjectId) {
    if let Ok(ObjectType::Npc(npc)) = cx.world.visible_to(who, id).map(WorldObject::object_type)
        && npc.is_barber
        && let Ok(sheet) = cx.characters.sheet(who)
        && let Some(wardrobe) = cx.content.tables().wardrobe(sheet)
        && let Ok(player) = cx.players.get_mut(who)
    {
        player.stay.is_at_barber = true;
        let face = wardrobe.face(&sheet.appearance());
        cx.outbox.event(who, GameEvent::StartBarber(face));
    }
}

/// As on ACE, any request ends the visit, and one that the tables do not allow gets no answer.
pub(crate) fn finish(cx: &mut Context, who: ObjectId, request: &Barber) -> ActionResult {
    let was_at_barber = std::mem::take(&mut cx.players.get_mut(who)?.stay.is_at_barber);
    let sheet = cx.characters.sheet(who)?;
    if let Some(wardrobe) = cx.content.tables().wardrobe(sheet)
        && was_at_barber
        && wardrobe.check_request(request).is_ok()
    {
        let appearance = wardrobe.with_face(sheet.appearance(), request);
        cx.characters.sheet_mut(who)?.set_appearance(appearance);
        describe::broadcast_appearance(cx, who);
    }
    Ok(())
}
