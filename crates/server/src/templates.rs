//! The server's data file: what its items, creatures, traders and spells are and do.

use crate::items::Item;
use crate::ledger::Ids;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::Arc;

/// All of `templates.toml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Templates {
    pub starter_kit: Vec<Stock>,
    pub items: BTreeMap<String, Arc<ItemTemplate>>,
    pub things: BTreeMap<String, Arc<ThingTemplate>>,
    pub spells: Vec<SpellTemplate>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ItemTemplate {
    /// Its name in the file and in saves.
    #[serde(skip)]
    pub key: String,
    pub kind: Option<String>,
    pub name: Option<String>,
    pub class: u32,
    pub sort: Sort,
    pub about: String,
    pub value: u32,
    #[serde(default)]
    pub burden: u32,
    /// The most in a stack, for items that stack.
    pub stack: Option<u16>,
    #[serde(default)]
    pub capacity: u8,
    pub damage: Option<Range>,
    #[serde(default)]
    pub armour: u32,
    pub restores: Option<Restores>,
    pub teaches: Option<u32>,
}

impl ItemTemplate {
    /// The kind that gives its looks.
    pub(crate) fn kind(&self) -> &str {
        self.kind.as_deref().unwrap_or(&self.key)
    }

    pub(crate) fn most(&self) -> u32 {
        self.stack.unwrap_or(1).into()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sort {
    Money,
    Food,
    Drink,
    Gem,
    Misc,
    Key,
    MeleeWeapon,
    Bow,
    Ammunition,
    Caster,
    Shield,
    Helmet,
    Tunic,
    Pack,
    Scroll,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Restores {
    pub vital: crate::character::Gauge,
    pub amount: u32,
}

/// A number, or the least and the most of a roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(untagged)]
pub(crate) enum Range {
    Exactly(u32),
    Between(u32, u32),
}

impl Range {
    pub(crate) fn bounds(self) -> (u32, u32) {
        match self {
            Self::Exactly(number) => (number, number),
            Self::Between(least, most) => (least.min(most), least.max(most)),
        }
    }

    pub(crate) fn roll(self, dice: &mut fastrand::Rng) -> u32 {
        let (least, most) = self.bounds();
        dice.u32(least..=most)
    }
}

/// One line of a chest's stock, a creature's loot or the starter kit.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stock {
    pub item: String,
    pub count: Option<Range>,
    pub chance: Option<f32>,
    #[serde(default)]
    pub holds: Vec<Stock>,
}

/// Something that stands on a map.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ThingTemplate {
    pub class: u32,
    pub about: String,
    pub role: Part,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Part {
    Chest(Arc<ChestTemplate>),
    Door,
    Portal,
    Lifestone,
    Person(Arc<PersonTemplate>),
    Creature(Arc<CreatureTemplate>),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChestTemplate {
    #[serde(default)]
    pub locked: bool,
    pub stock: Vec<Stock>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PersonTemplate {
    pub says: Vec<String>,
    #[serde(default)]
    pub sells: Vec<String>,
    #[serde(default)]
    pub wants: Vec<Want>,
}

/// What a person takes one of, and gives for it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Want {
    pub item: String,
    pub coins: u32,
    pub experience: u32,
    pub thanks: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CreatureTemplate {
    pub level: u32,
    pub health: u32,
    pub damage: Range,
    /// For attack and defence alike.
    pub skill: u32,
    pub experience: u32,
    /// Metres a second.
    pub run_speed: f32,
    /// How near a player must come to be attacked, in metres. 0 is never.
    #[serde(default)]
    pub notices: f32,
    pub loot: Vec<Stock>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpellTemplate {
    pub id: u32,
    /// Whether new characters know it.
    #[serde(default)]
    pub innate: bool,
    pub effect: Effect,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Effect {
    Heal(Range),
    Bolt { element: Element, damage: Range },
    Strengthen { by: u32, seconds: u32 },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Element {
    Fire,
    Frost,
}

impl Templates {
    /// The template of money.
    pub(crate) const COIN: &str = "coin";

    pub(crate) fn built_in() -> Result<Self, String> {
        Self::parse(include_str!("../templates.toml"))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut templates: Self = toml::from_str(text).map_err(|error| error.to_string())?;
        for (key, item) in &mut templates.items {
            if let Some(item) = Arc::get_mut(item) {
                item.key.clone_from(key);
            }
        }
        match templates.named_items().into_iter().find(|name| !templates.items.contains_key(*name)) {
            Some(name) => Err(format!("the templates name an item `{name}` that they lack")),
            None => Ok(templates),
        }
    }

    fn named_items(&self) -> Vec<&str> {
        let mut names = vec![Self::COIN];
        let mut stock: Vec<&Stock> = self.starter_kit.iter().collect();
        for thing in self.things.values() {
            match &thing.role {
                Part::Chest(chest) => stock.extend(&chest.stock),
                Part::Creature(creature) => stock.extend(&creature.loot),
                Part::Person(person) => {
                    names.extend(person.sells.iter().map(String::as_str));
                    names.extend(person.wants.iter().map(|want| want.item.as_str()));
                }
                Part::Door | Part::Portal | Part::Lifestone => {}
            }
        }
        while let Some(line) = stock.pop() {
            names.push(&line.item);
            stock.extend(&line.holds);
        }
        names
    }

    /// New items for a list of stock.
    pub(crate) fn roll(&self, stock: &[Stock], dice: &mut fastrand::Rng, ids: &mut Ids) -> Vec<Item> {
        let item = |line: &Stock| {
            let template = self.items.get(&line.item).filter(|_| dice.f32() < line.chance.unwrap_or(1.0))?;
            let count = line.count.map_or(1, |count| count.roll(dice)).clamp(1, template.most());
            let item = Item::new(ids.object(), template, count);
            Some(Item { contents: self.roll(&line.holds, dice, ids), ..item })
        };
        stock.iter().filter_map(item).collect()
    }

    pub(crate) fn spell(&self, id: u32) -> Option<SpellTemplate> {
        self.spells.iter().find(|spell| spell.id == id).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_template_has_a_class_of_its_own() {
        let templates = Templates::built_in().unwrap();
        let items = templates.items.values().map(|item| item.class);
        let classes: Vec<u32> = items.chain(templates.things.values().map(|thing| thing.class)).collect();
        assert_eq!(classes.iter().collect::<std::collections::BTreeSet<_>>().len(), classes.len());
    }

    #[test]
    fn stock_that_names_no_item_is_refused() {
        let text = include_str!("../templates.toml").replace("{ item = \"key\" }", "{ item = \"kee\" }");
        assert!(Templates::parse(&text).unwrap_err().contains("`kee`"));
    }
}
