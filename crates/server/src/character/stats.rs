//! Figures that follow from a character's sheet and what it carries.

use crate::model::character::AdvancementClass;
use crate::prelude::*;
use arwic_protocol::Skill;
use arwic_world::pace;

pub(crate) fn level(cx: &Context, who: ObjectId) -> u32 {
    cx.characters.sheet(who).map_or(1, |sheet| cx.content.tables().level(sheet))
}

/// A skill's level, and whether it is trained, which crafting asks of it.
pub(crate) fn craft_skill(cx: &Context, sheet: &Sheet, skill: Skill) -> (u32, bool) {
    let is_trained =
        sheet.skills.get(&skill.0).is_some_and(|it| it.advancement != AdvancementClass::Untrained);
    (cx.content.tables().skill(sheet, skill), is_trained)
}

fn burden_capacity(cx: &Context, sheet: &Sheet) -> u32 {
    pace::burden_capacity(cx.content.tables().strength(sheet), 0)
}

/// The burden past which a character can pick up nothing more.
pub(crate) fn burden_limit(cx: &Context, who: ObjectId) -> ActionResult<u32> {
    Ok(pace::burden_limit(burden_capacity(cx, cx.characters.sheet(who)?)))
}

/// A skill, and the share of it that the character's burden leaves.
fn skill_under_burden(cx: &Context, who: ObjectId, skill: Skill) -> (u32, f32) {
    let Ok(sheet) = cx.characters.sheet(who) else { return (0, 1.0) };
    let modifier = pace::burden_modifier(cx.inventories.of(who).burden(), burden_capacity(cx, sheet));
    (cx.content.tables().skill(sheet, skill), modifier)
}

/// What multiplies the speed of the run animation.
pub(crate) fn run_rate(cx: &Context, who: ObjectId) -> f32 {
    let (skill, modifier) = skill_under_burden(cx, who, Skill::RUN);
    pace::run_rate(skill, modifier)
}

/// The upward speed of a jump, in metres a second. `extent` is how full the jump bar was, from 0 to 1.
pub(crate) fn jump_speed(cx: &Context, who: ObjectId, extent: f32) -> f32 {
    let (skill, modifier) = skill_under_burden(cx, who, Skill::JUMP);
    pace::jump_speed(skill, modifier, extent)
}
