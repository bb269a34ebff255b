//! Recalls to places other than the lifestone, and entering PK Lite, which opens one of them.

use crate::actions::plan::ActionPlan;
use crate::actions::queued::Destination;
use crate::character::combat_mode;
use crate::prelude::*;
use crate::replication::properties;
use arwic_protocol::{CombatMode, PropertyInt};

/// Seconds from asking to the effect.
const ANIMATION_SECONDS: f32 = 3.0;
/// The value of `PLAYER_KILLER_STATUS`.
const PK_LITE: u32 = 0x40;

/// The effect of a recall.
#[derive(Debug)]
pub(crate) struct RecallTo(Location);

impl RecallTo {
    /// The map's start stands for the marketplace and the arena, and the monarch's lifestone for the bindstone.
    pub(crate) fn plan(
        cx: &Context,
        who: ObjectId,
        destination: Destination,
    ) -> ActionResult<ActionPlan<Self>> {
        let start = cx.world.ground().start();
        let location = match destination {
            Destination::Marketplace => start,
            Destination::Hometown => {
                let monarch = cx.allegiances.monarch(who).ok_or(WeenieError::NOT_IN_ALLEGIANCE)?;
                cx.characters.sheet(monarch)?.lifestone.ok_or(WeenieError::NO_HOMETOWN)?
            }
            Destination::PkLiteArena => {
                require(cx.players.get(who)?.stay.is_pk_lite, WeenieError::ONLY_PK_LITE)?;
                start
            }
        };
        Ok(ActionPlan::new(Self(location)).with_animation(Motion::LIFESTONE_RECALL, ANIMATION_SECONDS))
    }

    pub(crate) fn apply(self, cx: &mut Context, who: ObjectId) {
        if !combat_mode::is_at_peace(cx, who) {
            combat_mode::change(cx, who, CombatMode::NON_COMBAT);
        }
        cx.events.raise(Event::Teleport { who, to: self.0 });
    }
}

/// The effect of entering PK Lite, which lasts until the player logs off.
#[derive(Debug)]
pub(crate) struct EnterPkLite;

impl EnterPkLite {
    pub(crate) fn plan(cx: &Context, who: ObjectId) -> ActionResult<ActionPlan<Self>> {
        require(!cx.players.get(who)?.stay.is_pk_lite, WeenieError::PK_LITE_ONLY_NON_PK)?;
        Ok(ActionPlan::new(Self).with_animation(Motion::CHEER, ANIMATION_SECONDS))
    }

    pub(crate) fn apply(self, cx: &mut Context, who: ObjectId) {
        let Ok(player) = cx.players.get_mut(who) else { return };
        player.stay.is_pk_lite = true;
        properties::send_int(cx, who, who, PropertyInt::PLAYER_KILLER_STATUS, PK_LITE);
        cx.outbox.event(who, GameEvent::WeenieError { error: WeenieError::NOW_PK_LITE });
    }
}
