//! What an item or a portal asks of the player, by the checks that ACE makes.

use super::sheet::{AppraisalMark, AppraisalSection as Section, Properties, named_bits};
use crate::names::{same_name, title_case};
use crate::player::{Stat, StatValue};
use crate::view::View;
use crate::vocabulary;
use arwic_protocol::{
    Appraisal, Attribute, PropertyBool, PropertyInt as Int, PropertyString, Skill, Training, Vital,
};

/// For each of an item's four wield requirements: its kind, what it is about, and how much it asks.
const WIELD_KEYS: [[Int; 3]; 4] = [
    [Int::WIELD_REQUIREMENTS, Int::WIELD_SKILL_TYPE, Int::WIELD_DIFFICULTY],
    [Int::WIELD_REQUIREMENTS2, Int::WIELD_SKILL_TYPE2, Int::WIELD_DIFFICULTY2],
    [Int::WIELD_REQUIREMENTS3, Int::WIELD_SKILL_TYPE3, Int::WIELD_DIFFICULTY3],
    [Int::WIELD_REQUIREMENTS4, Int::WIELD_SKILL_TYPE4, Int::WIELD_DIFFICULTY4],
];
const PORTAL_RULES: [(u32, &str); 9] = [
    (0x2, "No player killers"),
    (0x4, "No PK Lite players"),
    (0x8, "Player killers only"),
    (0x10, "Cannot be summoned"),
    (0x20, "Cannot be recalled to"),
    (0x40, "Olthoi only"),
    (0x80, "No Olthoi"),
    (0x100, "Not with vitae"),
    (0x200, "No new accounts"),
];

/// A section whose lines are checked against the player.
struct Checklist<'a> {
    view: View<'a>,
    section: Section,
}

impl<'a> Checklist<'a> {
    fn new(view: View<'a>, title: &str) -> Self {
        Self { view, section: Section::new(title) }
    }

    fn check(&mut self, label: &str, wanted: impl ToString, is_met: bool) {
        self.section.add_marked(label, Some(wanted), (!is_met).then_some(AppraisalMark::Unmet));
    }

    fn at_least(&mut self, label: &str, wanted: i32, has: impl Into<i64>) {
        let has = has.into();
        if has >= wanted.into() {
            self.check(label, wanted, true);
        } else {
            self.check(label, format!("{wanted} (you have {has})"), false);
        }
    }

    fn value_of(&self, stat: Stat) -> Option<StatValue> {
        self.view.player.stats().get(self.view.tables, stat)
    }

    fn current(&mut self, stat: Stat, wanted: i32) {
        self.at_least(&stat.to_string(), wanted, self.value_of(stat).map_or(0, |it| it.current));
    }

    fn base(&mut self, stat: Stat, wanted: i32) {
        self.at_least(&format!("Base {stat}"), wanted, self.value_of(stat).map_or(0, |it| it.base));
    }

    fn training(&mut self, skill: Stat, wanted: u32) {
        let word = if wanted >= Training::SPECIALIZED.0 { "Specialized" } else { "Trained" };
        self.check(&skill.to_string(), word, self.value_of(skill).is_some_and(|it| it.training.0 >= wanted));
    }

    fn level(&mut self, wanted: i32) {
        self.at_least("Level", wanted, self.view.player.level());
    }

    fn heritage(&mut self, wanted: i32) {
        let is_met = self.view.player.int(Int::HERITAGE_GROUP) == Some(wanted);
        self.check("Heritage", vocabulary::heritage(wanted), is_met);
    }

    /// ACE reads a retired melee skill as the player's best of the three that replaced them, and a retired missile
    /// skill as Missile Weapons.
    fn skill(&self, number: i32) -> Stat {
        let melee = [Skill::HEAVY_WEAPONS, Skill::FINESSE_WEAPONS, Skill::LIGHT_WEAPONS].map(Stat::Skill);
        match number {
            1 | 4 | 5 | 9 | 10 | 11 | 13 => {
                let level = |stat: &Stat| self.value_of(*stat).map(|it| it.current);
                melee.into_iter().max_by_key(level).unwrap_or(melee[0])
            }
            2 | 3 | 8 | 12 => Stat::Skill(Skill::MISSILE_WEAPONS),
            _ => Stat::Skill(Skill(number.cast_unsigned())),
        }
    }
}

fn attribute(number: i32) -> Stat {
    Stat::Attribute(Attribute(number.cast_unsigned()))
}

fn vital(number: i32) -> Stat {
    Stat::Vital(Vital(number.cast_unsigned()))
}

pub(super) fn to_wield(view: View<'_>, it: &Appraisal) -> Section {
    let mut list = Checklist::new(view, "To wield");
    for keys in WIELD_KEYS {
        let [kind, about, wanted] = keys.map(|key| it.int(key).unwrap_or(0));
        match kind {
            1 => list.current(list.skill(about), wanted),
            2 => list.base(list.skill(about), wanted),
            3 => list.current(attribute(about), wanted),
            4 => list.base(attribute(about), wanted),
            5 => list.current(vital(about), wanted),
            6 => list.base(vital(about), wanted),
            7 => list.level(wanted),
            8 => list.training(list.skill(about), wanted.cast_unsigned()),
            9 => {
                let key = Int(about.cast_unsigned());
                let label = title_case(key.name().unwrap_or("STANDING"));
                list.at_least(&label, wanted, view.player.int(key).unwrap_or(0));
            }
            // The client is not told the player's own value of these two, so they are never marked.
            10 => {
                let label = title_case(PropertyBool(about.cast_unsigned()).name().unwrap_or("STANDING"));
                list.section.add(&label, Some(if wanted == 0 { "No" } else { "Yes" }));
            }
            11 => list.section.add("Creature type", Some(vocabulary::creature_type(wanted))),
            12 => list.heritage(wanted),
            _ => {}
        }
    }
    if let Some(heritage) = it.positive(Int::HERITAGE_SPECIFIC_ARMOR) {
        list.heritage(heritage);
    }
    if it.is(PropertyBool::APPRAISAL_HAS_ALLOWED_WIELDER)
        && let Some(owner) = it.text(PropertyString::CRAFTSMAN_NAME)
    {
        list.check("Only", owner, same_name(owner, &view.player.name));
    }
    list.section
}

pub(super) fn to_activate(view: View<'_>, it: &Appraisal) -> Section {
    let mut list = Checklist::new(view, "To activate");
    let pair = |about, wanted| it.positive(about).zip(it.positive(wanted));
    if let Some(difficulty) = it.positive(Int::ITEM_DIFFICULTY) {
        list.current(Stat::Skill(Skill::ARCANE_LORE), difficulty);
    }
    if let Some((skill, wanted)) = pair(Int::APPRAISAL_ITEM_SKILL, Int::ITEM_SKILL_LEVEL_LIMIT) {
        list.current(list.skill(skill), wanted);
    }
    if let Some((number, wanted)) = pair(Int::ITEM_ATTRIBUTE_LIMIT, Int::ITEM_ATTRIBUTE_LEVEL_LIMIT) {
        list.current(attribute(number), wanted);
    }
    if let Some((number, wanted)) = pair(Int::ITEM_ATTRIBUTE2ND_LIMIT, Int::ITEM_ATTRIBUTE2ND_LEVEL_LIMIT) {
        list.current(vital(number), wanted);
    }
    if let Some(rank) = it.positive(Int::ITEM_ALLEGIANCE_RANK_LIMIT) {
        list.at_least("Allegiance rank", rank, view.player.int(Int::ALLEGIANCE_RANK).unwrap_or(0));
    }
    if let Some(heritage) = it.positive(Int::HERITAGE_GROUP) {
        list.heritage(heritage);
    }
    let trainings =
        [(Int::USE_REQUIRES_SKILL, Training::TRAINED), (Int::USE_REQUIRES_SKILL_SPEC, Training::SPECIALIZED)];
    for (key, training) in trainings {
        let Some(skill) = it.positive(key).map(|number| list.skill(number)) else { continue };
        list.training(skill, training.0);
        if let Some(wanted) = it.positive(Int::USE_REQUIRES_SKILL_LEVEL) {
            list.current(skill, wanted);
        }
    }
    if let Some(level) = it.positive(Int::USE_REQUIRES_LEVEL) {
        list.level(level);
    }
    list.section
}

pub(super) fn portal(view: View<'_>, it: &Appraisal) -> Section {
    let mut list = Checklist::new(view, "Portal");
    list.section.add("Leads to", it.text(PropertyString::APPRAISAL_PORTAL_DESTINATION));
    if let Some(least) = it.positive(Int::MIN_LEVEL) {
        list.at_least("Lowest level", least, view.player.level());
    }
    if let Some(most) = it.positive(Int::MAX_LEVEL) {
        list.check("Highest level", most, view.player.level() <= most.cast_unsigned());
    }
    let rules = it.int(Int::PORTAL_BITMASK).unwrap_or(0).cast_unsigned();
    list.section.add_list("Rules", named_bits(rules, &PORTAL_RULES));
    list.section
}
