//! What a session can be asked about magic.

use super::Session;
use crate::features::magic::active::{self, ActiveSpell};
use crate::features::magic::components::{self, Component};
use crate::features::magic::wand;
use crate::objects::Object;
use crate::spell::Spell;

impl Session {
    /// Any spell, whether the player knows it or not.
    pub fn spell(&self, id: u32) -> Spell {
        Spell::numbered(&self.tables, id)
    }

    /// The spells, vitae and cooldowns that are on the player: by kind, and then the soonest to end first.
    pub fn enchantments(&self) -> Vec<ActiveSpell> {
        active::list(self.view())
    }

    /// The seconds until an item can be used again, while it is cooling down.
    pub fn cooldown(&self, item: &Object) -> Option<f64> {
        active::cooldown(self.view(), item.weenie.cooldown?)
    }

    /// The wielded caster and its own spell, if it has one.
    pub fn wand_spell(&self) -> Option<(&Object, Spell)> {
        wand::wielded(self.view())
    }

    /// The spell components that are carried, wanted or sold in the open shop, by name.
    pub fn components(&self) -> Vec<Component> {
        components::list(self.view(), &self.features().vendors)
    }
}
