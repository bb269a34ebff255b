//! Spending experience and skill credits.

use crate::failure::{Failure, require};
use crate::outbox::signed;
use crate::player::Stat;
use crate::requests::{Plan, Refusals, Signal, Step};
use crate::view::View;
use arwic_protocol::{GameAction, Skill};

const RAISE_REFUSALS: Refusals = Refusals {
    lines: &[
        "Your attempt to raise * has failed.",
        "It cannot be raised by that much.",
        "You do not have that much experience.",
        "That skill is not trained.",
    ],
    ..Refusals::NONE
};
const TRAIN_REFUSALS: Refusals = Refusals {
    lines: &[
        "Failed to train *",
        "That skill is trained already.",
        "That skill cannot be trained.",
        "Training that skill takes * credits.",
        "You do not have enough skill credits.",
    ],
    ..Refusals::NONE
};

/// ACE refuses most raises in silence, so all that can be checked is checked here.
pub(crate) fn plan_raise(view: View<'_>, stat: Stat, experience: Option<u32>) -> Plan {
    let stat = stat.normalized();
    let stats = view.player.stats();
    require(stats.is_trained(view.tables, stat), || format!("{stat} must be trained first."))?;
    let unknown = || match view.tables.experience() {
        Some(_) => Failure::Invalid(format!("{stat} cannot be raised any further.")),
        None => Failure::invalid("Without the DAT files, say how much experience to spend."),
    };
    let experience = experience.or_else(|| stats.cost_to_raise(view.tables, stat)).ok_or_else(unknown)?;
    let available = view.player.available_experience();
    require(experience > 0, || "Spend at least 1 experience.".into())?;
    require(u64::from(experience) <= available, || {
        format!("That takes {experience} experience; you have {available}.")
    })?;
    let raise = match stat {
        Stat::Attribute(attribute) => GameAction::RaiseAttribute { attribute, experience },
        Stat::Vital(vital) => GameAction::RaiseVital { vital, experience },
        Stat::Skill(skill) => GameAction::RaiseSkill { skill, experience },
    };
    Ok(vec![Step::send(raise).expect(Signal::StatRaised(stat)).refused_by(&RAISE_REFUSALS)])
}

pub(crate) fn plan_train(view: View<'_>, skill: Skill, credits: Option<u32>) -> Plan {
    let stat = Stat::Skill(skill);
    let stats = view.player.stats();
    require(!stats.is_trained(view.tables, stat), || format!("{stat} is trained already."))?;
    let unknown = || Failure::Invalid(format!("No table says what {stat} costs: give the credits."));
    let credits = credits.or_else(|| stats.cost_to_train(view.tables, skill)).ok_or_else(unknown)?;
    let available = view.player.skill_credits();
    require(credits <= available, || format!("That takes {credits} skill credits; you have {available}."))?;
    let train = GameAction::TrainSkill { skill, credits: signed(credits) };
    Ok(vec![Step::send(train).expect(Signal::StatRaised(stat)).refused_by(&TRAIN_REFUSALS)])
}
