//! A spell, with its entry in the spell table.

use crate::tables::Tables;

/// A spell.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Spell {
    /// Its number.
    pub id: u32,
    /// Its name, or its number in words where no table has it.
    pub name: String,
    /// Its entry in the spell table.
    pub details: Option<arwic_dat::Spell>,
}

impl Spell {
    pub(crate) fn new(id: u32, details: Option<arwic_dat::Spell>) -> Self {
        let name = details.as_ref().map_or_else(|| format!("Spell {id}"), |spell| spell.name.clone());
        Self { id, name, details }
    }

    /// Any spell, known or not.
    pub(crate) fn numbered(tables: &Tables, id: u32) -> Self {
        Self::new(id, tables.spell(id).cloned())
    }
}
