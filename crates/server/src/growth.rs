//! Experience, and what it buys.

use crate::character::Grade;
use crate::outbox::Stamp;
use crate::prelude::*;
use arwic_protocol::{Attribute, Effect, PropertyInt, PropertyInt64, Skill, Vital};

/// Moves experience from `unspent` to `spent`, no further than the last of `costs`.
fn spend(unspent: &mut u64, spent: &mut u32, amount: u32, costs: &[u32]) -> Outcome {
    let room = costs.last().map_or(0, |most| most.saturating_sub(*spent));
    require((1..=room).contains(&amount), "It cannot be raised by that much.")?;
    *unspent = unspent.checked_sub(amount.into()).ok_or("You do not have that much experience.")?;
    *spent += amount;
    Ok(())
}

impl Server {
    pub(crate) fn grant_experience(&mut self, who: ObjectId, amount: u32) {
        let table = self.rules.experience.clone();
        let Ok(before) = self.sheet(who).map(|sheet| self.rules.level(sheet)) else { return };
        let Ok(sheet) = self.sheet_mut(who) else { return };
        sheet.experience += u64::from(amount);
        sheet.unspent_experience += u64::from(amount);
        let level = crate::rules::rank(&table.levels, sheet.experience).max(1);
        sheet.skill_credits +=
            (before + 1..=level).filter_map(|level| table.skill_credits.get(level as usize)).sum::<u32>();
        let (total, credits) = (sheet.experience, sheet.skill_credits);
        self.send_int64(who, PropertyInt64::TOTAL_EXPERIENCE, total);
        self.report_unspent(who);
        self.inform(who, ChatType::ADVANCEMENT, format!("You earn {amount} experience."));
        if level > before {
            self.send_int(who, PropertyInt::LEVEL, level);
            self.effect(who, Effect::LEVEL_UP);
            self.inform(who, ChatType::ADVANCEMENT, format!("You are now level {level}!"));
            self.send_int(who, PropertyInt::AVAILABLE_SKILL_CREDITS, credits);
            Gauge::ALL.into_iter().for_each(|gauge| _ = self.adjust(who, gauge, i32::MAX));
            self.report_fellow(who);
        }
    }

    fn send_int64(&mut self, who: ObjectId, key: PropertyInt64, value: u64) {
        let sequence = self.stamp(who, Stamp::Int64(key.0));
        self.send(who, &ServerMessage::PrivateUpdateInt64 { sequence, key, value: value as i64 });
    }

    fn report_unspent(&mut self, who: ObjectId) {
        self.send_int64(
            who,
            PropertyInt64::AVAILABLE_EXPERIENCE,
            self.sheet(who).map_or(0, |sheet| sheet.unspent_experience),
        );
    }

    /// Ends a raise: the experience left, the new value, and a line if that has grown.
    fn report_raise(&mut self, who: ObjectId, update: &ServerMessage, what: &str, [before, after]: [u32; 2]) {
        self.report_unspent(who);
        self.send(who, update);
        if after > before {
            self.send(who, &ServerMessage::Sound { id: who, sound: Sound::RAISE_TRAIT, volume: 1.0 });
            self.inform(who, ChatType::ADVANCEMENT, format!("Your base {what} is now {after}."));
        }
    }

    pub(crate) fn raise_attribute(&mut self, who: ObjectId, key: Attribute, amount: u32) -> Outcome {
        let (table, before) =
            (self.rules.experience.clone(), self.rules.attribute_value(self.sheet(who)?, key.0));
        let sheet = self.sheet_mut(who)?;
        let attribute =
            sheet.attributes.get_mut((key.0 as usize).wrapping_sub(1)).ok_or(WeenieError::BAD_PARAM)?;
        spend(&mut sheet.unspent_experience, &mut attribute.spent, amount, &table.attributes)?;
        let value = self.rules.attribute_value(self.sheet(who)?, key.0);
        let update = ServerMessage::PrivateUpdateAttribute {
            sequence: self.stamp(who, Stamp::Attribute(key.0)),
            key,
            value,
        };
        self.report_raise(
            who,
            &update,
            &format!("{key:?}").to_lowercase(),
            [before, value].map(|it| it.start + it.ranks),
        );
        Ok(())
    }

    pub(crate) fn raise_vital(&mut self, who: ObjectId, key: Vital, amount: u32) -> Outcome {
        let gauge =
            Gauge::ALL.into_iter().find(|gauge| gauge.maximum_key() == key).ok_or(WeenieError::BAD_PARAM)?;
        let (table, before) = (self.rules.experience.clone(), self.rules.maximum(self.sheet(who)?, gauge));
        let sheet = self.sheet_mut(who)?;
        spend(&mut sheet.unspent_experience, &mut sheet.vitals[gauge as usize].spent, amount, &table.vitals)?;
        let sheet = self.sheet(who)?;
        let (value, after) = (self.rules.vital_value(sheet, gauge), self.rules.maximum(sheet, gauge));
        let update =
            ServerMessage::PrivateUpdateVital { sequence: self.stamp(who, Stamp::Vital(key.0)), key, value };
        self.report_raise(who, &update, gauge.name(), [before, after]);
        Ok(())
    }

    pub(crate) fn raise_skill(&mut self, who: ObjectId, key: Skill, amount: u32) -> Outcome {
        let grade = self.sheet(who)?.skills.get(&key.0).ok_or("That skill is not trained.")?.grade;
        let (costs, before) =
            (self.rules.skill_costs(grade).to_vec(), self.rules.skill(self.sheet(who)?, key));
        let sheet = self.sheet_mut(who)?;
        spend(
            &mut sheet.unspent_experience,
            &mut sheet.skills.entry(key.0).or_default().spent,
            amount,
            &costs,
        )?;
        let (update, name) = (self.skill_update(who, key)?, self.rules.skill_name(key).to_owned());
        self.report_raise(who, &update, &name, [before, self.rules.skill(self.sheet(who)?, key)]);
        Ok(())
    }

    /// As on ACE, the client must name the right price.
    pub(crate) fn train(&mut self, who: ObjectId, key: Skill, credits: i32) -> Outcome {
        let mut sheet = self.sheet(who)?.clone();
        require(!sheet.skills.contains_key(&key.0), "That skill is trained already.")?;
        let price =
            self.rules.credits(sheet.heritage, key, Grade::Trained).ok_or("That skill cannot be trained.")?;
        require(
            credits.try_into() == Ok(price),
            Denial::said(format!("Training that skill takes {price} credits.")),
        )?;
        self.rules.learn(&mut sheet, key, Grade::Trained).ok_or("You do not have enough skill credits.")?;
        let left = sheet.skill_credits;
        *self.sheet_mut(who)? = sheet;
        let update = self.skill_update(who, key)?;
        self.send(who, &update);
        self.send_int(who, PropertyInt::AVAILABLE_SKILL_CREDITS, left);
        self.inform(
            who,
            ChatType::ADVANCEMENT,
            format!("{} trained. You have {left} credits left.", self.rules.skill_name(key)),
        );
        Ok(())
    }

    fn skill_update(&mut self, who: ObjectId, key: Skill) -> Outcome<ServerMessage> {
        let value = self.rules.skill_value(self.sheet(who)?, key);
        Ok(ServerMessage::PrivateUpdateSkill { sequence: self.stamp(who, Stamp::Skill(key.0)), key, value })
    }
}
