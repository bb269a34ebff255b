//! Lifestones: attuning to one, and recalling to it.

use crate::actions::plan::ActionPlan;
use crate::character::{combat_mode, vitals};
use crate::prelude::*;
use crate::replication::broadcast;
use crate::replication::properties::signed;
use crate::save::autosave;
use arwic_protocol::CombatMode;

/// Seconds from asking for a recall to the teleport.
const RECALL_SECONDS: f32 = 3.0;

/// Makes the place where a player stands its sanctuary.
pub(crate) fn attune(cx: &mut Context, who: ObjectId) {
    let Ok(location) = cx.world.location(who) else { return };
    let Ok(sheet) = cx.characters.sheet_mut(who) else { return };
    sheet.lifestone = Some(location);
    autosave::save_character(cx, who);
    broadcast::sound(cx, who, Sound::LIFESTONE_ON);
    cx.outbox.system_chat(
        who,
        ChatType::MAGIC,
        "You are attuned to this lifestone, and will wake here after death.",
    );
}

/// Where a character is resurrected and recalls to: its lifestone, or else the map's start.
pub(crate) fn sanctuary(cx: &Context, who: ObjectId) -> Location {
    cx.characters.sheet(who).ok().and_then(|sheet| sheet.lifestone).unwrap_or(cx.world.ground().start())
}

/// The effect of a lifestone recall, which costs half of the player's mana.
#[derive(Debug)]
pub(crate) struct Recall;

impl Recall {
    pub(crate) fn plan() -> ActionPlan<Self> {
        ActionPlan::new(Self).with_animation(Motion::LIFESTONE_RECALL, RECALL_SECONDS)
    }

    pub(crate) fn apply(self, cx: &mut Context, who: ObjectId) {
        if !combat_mode::is_at_peace(cx, who) {
            combat_mode::change(cx, who, CombatMode::NON_COMBAT);
        }
        vitals::adjust(cx, who, Vital::Mana, -signed(vitals::current(cx, who, Vital::Mana) / 2));
        cx.events.raise(Event::Teleport { who, to: sanctuary(cx, who) });
    }
}
