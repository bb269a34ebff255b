//! The server's data file, `templates.toml`: what its items, creatures, NPCs and spells are and do.

use crate::model::ids::Ids;
use crate::model::item::Item;
use crate::model::quests::ContractTemplate;
use crate::model::recipe::{Recipe, Tinker};
use crate::model::template::{
    Behaviour, COIN, ItemTemplate, ItemType, LootEntry, ObjectTemplate, SALVAGE, SpellTemplate,
};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Templates {
    starter_kit: Vec<LootEntry>,
    items: BTreeMap<String, Arc<ItemTemplate>>,
    #[serde(rename = "things")]
    objects: BTreeMap<String, Arc<ObjectTemplate>>,
    contracts: Vec<ContractTemplate>,
    spells: Vec<SpellTemplate>,
    recipes: Vec<Recipe>,
    tinkers: Vec<Tinker>,
}

impl Templates {
    pub(crate) fn built_in() -> Result<Self, String> {
        Self::parse(include_str!("../../templates.toml"))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut templates: Self = toml::from_str(text).map_err(|error| error.to_string())?;
        for (key, item) in &mut templates.items {
            if let Some(item) = Arc::get_mut(item) {
                item.key.clone_from(key);
            }
        }
        for key in templates.contracts.iter().flat_map(|contract| [&contract.giver, &contract.kill]) {
            if !templates.objects.contains_key(key) {
                return Err(format!("a contract names a thing `{key}` that the templates lack"));
            }
        }
        match templates.referenced_items().into_iter().find(|key| !templates.items.contains_key(*key)) {
            Some(key) => Err(format!("the templates name an item `{key}` that they lack")),
            None => Ok(templates),
        }
    }

    /// The key of every item that some other template refers to.
    fn referenced_items(&self) -> Vec<&str> {
        let mut keys = vec![COIN, SALVAGE];
        keys.extend(self.recipes.iter().flat_map(|it| [&*it.source, &*it.target, &*it.makes]));
        let mut loot: Vec<&LootEntry> = self.starter_kit.iter().collect();
        for object in self.objects.values() {
            match &object.behaviour {
                Behaviour::Chest(chest) => loot.extend(&chest.stock),
                Behaviour::Creature(creature) => loot.extend(&creature.loot),
                Behaviour::Npc(npc) => {
                    keys.extend(npc.sells.iter().map(String::as_str));
                    keys.extend(npc.turn_ins.iter().map(|turn_in| turn_in.item.as_str()));
                }
                Behaviour::Door | Behaviour::Portal | Behaviour::Lifestone | Behaviour::Sign(_) => {}
            }
        }
        while let Some(entry) = loot.pop() {
            keys.push(&entry.item);
            loot.extend(&entry.contents);
        }
        keys
    }

    pub(crate) fn item(&self, key: &str) -> Option<&Arc<ItemTemplate>> {
        self.items.get(key)
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = &Arc<ItemTemplate>> {
        self.items.values()
    }

    pub(crate) fn contracts(&self) -> &[ContractTemplate] {
        &self.contracts
    }

    pub(crate) fn object(&self, key: &str) -> Option<&Arc<ObjectTemplate>> {
        self.objects.get(key)
    }

    pub(crate) fn spell(&self, id: u32) -> Option<SpellTemplate> {
        self.spells.iter().find(|spell| spell.id == id).copied()
    }

    pub(crate) fn recipe(&self, source: &Item, target: &Item) -> Option<&Recipe> {
        self.recipes.iter().find(|it| it.source == source.template.key && it.target == target.template.key)
    }

    pub(crate) fn tinker(&self, bag: &Item, target: &Item) -> Option<&Tinker> {
        let material = bag.material().filter(|_| bag.item_type() == ItemType::Salvage)?;
        self.tinkers.iter().find(|it| it.material == material && it.on.contains(&target.item_type()))
    }

    /// The ids of the spells that a new character knows.
    pub(crate) fn innate_spells(&self) -> impl Iterator<Item = u32> {
        self.spells.iter().filter(|spell| spell.innate).map(|spell| spell.id)
    }

    pub(crate) fn starter_kit(&self) -> &[LootEntry] {
        &self.starter_kit
    }

    /// Creates the items of a loot table, rolling for each chance and count.
    pub(crate) fn roll(&self, loot: &[LootEntry], rng: &mut fastrand::Rng, ids: &mut Ids) -> Vec<Item> {
        let mut items = Vec::new();
        for entry in loot {
            if let Some(template) = self.items.get(&entry.item)
                && rng.f32() < entry.chance.unwrap_or(1.0)
            {
                let count =
                    entry.count.map_or(1, |count| count.roll(rng)).clamp(1, template.max_stack_size());
                let mut item = Item::new(ids.next_object(), template, count);
                item.properties = Arc::new(entry.properties.clone());
                item.contents = self.roll(&entry.contents, rng, ids);
                items.push(item);
            }
        }
        items
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_template_has_a_class_of_its_own() {
        let templates = Templates::built_in().unwrap();
        let items = templates.items.values().map(|item| item.class);
        let classes: Vec<u32> = items.chain(templates.objects.values().map(|object| object.class)).collect();
        assert_eq!(classes.iter().collect::<std::collections::BTreeSet<_>>().len(), classes.len());
    }

    #[test]
    fn a_contract_that_names_no_creature_is_refused() {
        let text = include_str!("../../templates.toml").replace("kill = \"wolf\"", "kill = \"wolves\"");
        assert!(Templates::parse(&text).unwrap_err().contains("`wolves`"));
    }

    #[test]
    fn stock_that_names_no_item_is_refused() {
        let text = include_str!("../../templates.toml").replace("{ item = \"key\" }", "{ item = \"kee\" }");
        assert!(Templates::parse(&text).unwrap_err().contains("`kee`"));
    }
}
