//! An appraisal, as panels and bots get it.

use super::item::ENCHANTMENT_BIT;
use super::sheet::AppraisalSection;
use arwic_protocol::Table;
use arwic_wire::ObjectId;
use serde::Serialize;
use serde::ser::SerializeMap;
use std::collections::BTreeMap;

/// What a close look at an object showed.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Appraisal {
    /// The object.
    pub id: ObjectId,
    /// Its name.
    pub name: String,
    /// Whether the player's skill was enough to see everything.
    pub success: bool,
    /// Its description and its use.
    pub description: String,
    /// The chief labels and values. [`Self::sections`] has them all.
    #[serde(serialize_with = "as_map")]
    pub facts: Vec<(&'static str, String)>,
    /// All that the server sent.
    #[serde(flatten, serialize_with = "as_tables")]
    pub details: arwic_protocol::Appraisal,
    /// Its name with its material in front, as a player is shown it.
    pub full_name: String,
    /// What it is made of.
    pub material: Option<&'static str>,
    /// Its own spells, without those that have been cast on it.
    pub spells: Vec<u32>,
    /// All that there is to show, in order.
    pub sections: Vec<AppraisalSection>,
}

fn as_map<S: serde::Serializer>(facts: &[(&'static str, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(facts.iter().map(|(label, value)| (label, value)))
}

/// The properties by their numbers, and the profiles.
fn as_tables<S: serde::Serializer>(it: &arwic_protocol::Appraisal, serializer: S) -> Result<S::Ok, S::Error> {
    fn numbered<K, V>(table: &Table<K, V>, number: fn(&K) -> u32) -> BTreeMap<String, &V> {
        table.entries.iter().map(|(key, value)| (number(key).to_string(), value)).collect()
    }
    let data_ids = numbered(&it.data_ids, |key| key.0).into_iter().map(|(key, id)| (key, id.0));
    let cast_on_it = it.spells.iter().flatten().filter(|id| *id & ENCHANTMENT_BIT != 0);
    let mut map = serializer.serialize_map(None)?;
    map.serialize_entry("ints", &numbered(&it.ints, |key| key.0))?;
    map.serialize_entry("int64s", &numbered(&it.int64s, |key| key.0))?;
    map.serialize_entry("bools", &numbered(&it.bools, |key| key.0))?;
    map.serialize_entry("floats", &numbered(&it.floats, |key| key.0))?;
    map.serialize_entry("strings", &numbered(&it.strings, |key| key.0))?;
    map.serialize_entry("data_ids", &BTreeMap::from_iter(data_ids))?;
    map.serialize_entry("enchantments", &Vec::from_iter(cast_on_it.map(|id| id & !ENCHANTMENT_BIT)))?;
    map.serialize_entry("weapon", &it.weapon)?;
    map.serialize_entry("armor", &it.armor)?;
    map.serialize_entry("creature", &it.creature)?;
    map.end()
}
