//! What the fellowship panel shows.

use crate::prelude::*;
use arwic_protocol::{Fellow, FellowChange, Fellowship};

fn describe_fellow(cx: &Context, who: ObjectId) -> Fellow {
    let Ok(sheet) = cx.characters.sheet(who) else { return Fellow::default() };
    let tables = cx.content.tables();
    Fellow {
        level: tables.level(sheet),
        max_health: tables.max_vital(sheet, Vital::Health),
        max_stamina: tables.max_vital(sheet, Vital::Stamina),
        max_mana: tables.max_vital(sheet, Vital::Mana),
        health: sheet.current(Vital::Health),
        stamina: sheet.current(Vital::Stamina),
        mana: sheet.current(Vital::Mana),
        share_loot: 1,
        name: cx.name_of(who).to_string(),
        ..Fellow::default()
    }
}

/// Sends a player its whole fellowship, if it is in one.
pub(crate) fn send_full_update(cx: &mut Context, who: ObjectId) {
    let Some(fellowship) = cx.fellowships.of(who) else { return };
    let description = Fellowship {
        members: fellowship.members().iter().map(|member| (*member, describe_fellow(cx, *member))).collect(),
        name: fellowship.name.clone(),
        leader: fellowship.leader(),
        share_experience: fellowship.share_experience,
        even_share: true,
        open: fellowship.open,
        ..Fellowship::default()
    };
    cx.outbox.event(who, GameEvent::FellowshipFullUpdate { fellowship: Some(Box::new(description)) });
}

/// Starts or stops the reports of fellows' vitals to a player.
pub(crate) fn watch(cx: &mut Context, who: ObjectId, is_on: bool) -> ActionResult {
    cx.players.get_mut(who)?.stay.ignores_fellows = !is_on;
    if is_on {
        send_full_update(cx, who);
    }
    Ok(())
}

/// Tells a player's level and vitals to its fellows. ACE waits to be asked, but the client of Arwic 0.1 never asks.
pub(crate) fn report_vitals(cx: &mut Context, id: ObjectId) {
    let Some(fellowship) = cx.fellowships.of(id) else { return };
    for &member in fellowship.members() {
        if cx.players.get(member).is_ok_and(|player| player.stay.ignores_fellows) {
            continue;
        }
        let fellow = describe_fellow(cx, id);
        cx.outbox
            .event(member, GameEvent::FellowshipUpdateFellow { id, fellow, change: FellowChange::VITALS });
    }
}
