//! The player's own character, as the server describes and updates it.

use crate::enchantments::Enchantments;
use crate::jobs::Signal;
use crate::preferences::Preferences;
use crate::{Event, Session, Stat, State};
use arwic_protocol::{
    Attribute, AttributeValue, CombatMode, GameEvent, PlayerDescription, PropertyInt, PropertyInt64,
    PropertyString, ServerMessage, Skill, SkillValue, Vital, VitalValue,
};
use arwic_wire::ObjectId;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// No property or skill has a larger key, so a server cannot make the tables grow without end.
const LARGEST_KEY: u32 = 0xFFFF;

/// The character being played. Values that need the game's tables come from [`Session::stat`].
#[derive(Debug, Default)]
pub struct Player {
    /// Its object, or 0 outside the world.
    pub id: ObjectId,
    /// Its name.
    pub name: String,
    pub(crate) described: bool,
    ints: BTreeMap<PropertyInt, i32>,
    int64s: BTreeMap<PropertyInt64, i64>,
    pub(crate) attributes: [AttributeValue; 6],
    pub(crate) vitals: [VitalValue; 3],
    pub(crate) skills: BTreeMap<Skill, SkillValue>,
    pub(crate) spells: BTreeSet<u32>,
    pub(crate) enchantments: Enchantments,
    pub(crate) preferences: Preferences,
    pub(crate) attacking: Option<ObjectId>,
    reported: Vitals,
}

/// How much of a vital is left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Pool {
    /// What there is.
    pub current: u32,
    /// What there can be.
    pub max: u32,
}

/// The three vitals.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "each name says all there is")]
pub struct Vitals {
    pub health: Pool,
    pub stamina: Pool,
    pub mana: Pool,
}

/// A vital has two numbers on the wire: one for its maximum and the next for its level.
pub(crate) fn vital_index(vital: Vital) -> usize {
    vital.0.wrapping_sub(1) as usize / 2
}

pub(crate) fn attribute_index(attribute: Attribute) -> usize {
    attribute.0.wrapping_sub(1) as usize
}

impl Player {
    /// Whether the server has described the character yet.
    pub fn is_described(&self) -> bool {
        self.described
    }

    /// Any of its integer properties.
    pub fn int(&self, key: PropertyInt) -> Option<i32> {
        self.ints.get(&key).copied()
    }

    pub(crate) fn count(&self, key: PropertyInt) -> u32 {
        self.int(key).map_or(0, |value| value.max(0).cast_unsigned())
    }

    /// Its level.
    pub fn level(&self) -> u32 {
        self.count(PropertyInt::LEVEL)
    }

    /// The weight of all that it carries.
    pub fn burden(&self) -> u32 {
        self.count(PropertyInt::ENCUMBRANCE_VAL)
    }

    /// The money that it carries.
    pub fn coins(&self) -> u32 {
        self.count(PropertyInt::COIN_VALUE)
    }

    /// Skill credits not yet spent.
    pub fn skill_credits(&self) -> u32 {
        self.count(PropertyInt::AVAILABLE_SKILL_CREDITS)
    }

    /// Experience not yet spent.
    pub fn available_experience(&self) -> u64 {
        self.int64s
            .get(&PropertyInt64::AVAILABLE_EXPERIENCE)
            .map_or(0, |value| (*value).max(0).cast_unsigned())
    }

    /// All experience earned.
    pub fn total_experience(&self) -> u64 {
        self.int64s.get(&PropertyInt64::TOTAL_EXPERIENCE).map_or(0, |value| (*value).max(0).cast_unsigned())
    }

    /// Peace, or the kind of fighting that it stands ready for.
    pub fn combat_mode(&self) -> CombatMode {
        Some(CombatMode(self.count(PropertyInt::COMBAT_MODE)))
            .filter(|mode| mode.0 != 0)
            .unwrap_or(CombatMode::NON_COMBAT)
    }

    /// What it is attacking, until the server says that the attack is over.
    pub fn attacking(&self) -> Option<ObjectId> {
        self.attacking
    }
}

impl Session {
    /// The spells that the player knows, by number.
    pub fn spells(&self) -> &[crate::Spell] {
        self.tables.spells(self.player.spells.iter().copied())
    }

    /// Health, stamina and mana.
    pub fn vitals(&self) -> Vitals {
        let pool = |vital| {
            let current = self.player.vitals[vital_index(vital)].current;
            Pool { current, max: self.stat(Stat::Vital(vital)).map_or(0, |value| value.current).max(current) }
        };
        Vitals {
            health: pool(Vital::MAX_HEALTH),
            stamina: pool(Vital::MAX_STAMINA),
            mana: pool(Vital::MAX_MANA),
        }
    }

    pub(crate) fn report_vitals(&mut self) {
        let vitals @ Vitals { health, stamina, mana } = self.vitals();
        if self.state == State::InWorld && std::mem::replace(&mut self.player.reported, vitals) != vitals {
            self.out.emit(Event::Vitals { health, stamina, mana });
        }
    }

    pub(crate) fn on_description(&mut self, id: ObjectId, description: &PlayerDescription) {
        let all = description.attributes.unwrap_or_default();
        self.player = Player {
            id,
            name: description.strings.get(PropertyString::NAME).cloned().unwrap_or_default(),
            described: true,
            ints: description.ints.entries.iter().copied().collect(),
            int64s: description.int64s.entries.iter().copied().collect(),
            attributes: [all.strength, all.endurance, all.quickness, all.coordination, all.focus, all.self_]
                .map(Option::unwrap_or_default),
            vitals: [all.health, all.stamina, all.mana].map(Option::unwrap_or_default),
            skills: description.skills.entries.iter().copied().collect(),
            spells: description.spells.entries.iter().map(|(spell, _)| *spell).collect(),
            enchantments: description.enchantments.as_ref().map(Enchantments::from).unwrap_or_default(),
            preferences: Preferences::from(&description.options),
            ..Player::default()
        };
        self.tables.forget_spells();
        self.chat.on_entering(self.out.now);
        self.objects.set_contents(id, &description.inventory);
        description.equipment.iter().for_each(|worn| self.objects.wield(worn.id, id, worn.location));
    }

    pub(crate) fn update_player(&mut self, message: &ServerMessage) {
        let player = &mut self.player;
        let raised = match *message {
            ServerMessage::PrivateUpdateInt { key, value, .. } if key.0 <= LARGEST_KEY => {
                player.ints.insert(key, value);
                if key == PropertyInt::COMBAT_MODE {
                    self.signal(Signal::Mode(self.player.combat_mode()));
                }
                None
            }
            ServerMessage::PrivateUpdateInt64 { key, value, .. } if key.0 <= LARGEST_KEY => {
                player.int64s.insert(key, value);
                None
            }
            ServerMessage::PrivateUpdateAttribute { key, value, .. } => player
                .attributes
                .get_mut(attribute_index(key))
                .map(|own| *own = value)
                .map(|()| Stat::Attribute(key)),
            ServerMessage::PrivateUpdateVital { key, value, .. } => player
                .vitals
                .get_mut(vital_index(key))
                .map(|own| *own = value)
                .map(|()| Stat::Vital(key).normal()),
            ServerMessage::PrivateUpdateVitalLevel { key, value, .. } => {
                player.vitals.get_mut(vital_index(key)).into_iter().for_each(|own| own.current = value);
                None
            }
            ServerMessage::PrivateUpdateSkill { key, value, .. } if key.0 <= LARGEST_KEY => {
                player.skills.insert(key, value);
                Some(Stat::Skill(key))
            }
            _ => return,
        };
        self.report_vitals();
        if let Some(stat) = raised {
            self.signal(Signal::Raised(stat));
        }
    }

    pub(crate) fn update_magic(&mut self, event: &GameEvent) {
        match event {
            GameEvent::UpdateSpell(learned) => drop(self.player.spells.insert(learned.spell.into())),
            GameEvent::RemoveSpell(forgotten) => drop(self.player.spells.remove(&forgotten.spell.into())),
            _ if self.player.enchantments.update(event) => return self.report_vitals(),
            _ => return,
        }
        self.tables.forget_spells();
    }
}
