//! The game's tables, read from the DAT files when they are first needed.

use arwic_dat::{CharGen, Dats, Record, SkillTable, SpellTable, VitalTable, XpTable};
use arwic_wire::DataId;
use std::cell::OnceCell;
use std::sync::Arc;

/// A spell that the player knows.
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

#[derive(Default)]
pub(crate) struct Tables {
    dats: Option<Arc<Dats>>,
    skills: OnceCell<Option<SkillTable>>,
    vitals: OnceCell<Option<VitalTable>>,
    experience: OnceCell<Option<XpTable>>,
    creation: OnceCell<Option<CharGen>>,
    /// Only the known spells are kept: the whole retail table is megabytes.
    spells: OnceCell<Vec<Spell>>,
}

impl Tables {
    pub(crate) fn of(dats: Option<Arc<Dats>>) -> Self {
        Self { dats, ..Self::default() }
    }

    pub(crate) fn are_of(&self, dats: &Arc<Dats>) -> bool {
        self.dats.as_ref().is_some_and(|own| Arc::ptr_eq(own, dats))
    }

    fn read<T: Record>(&self, id: DataId) -> Option<T> {
        let dats = self.dats.as_ref()?;
        dats.report(dats.find(id)).flatten()
    }

    pub(crate) fn skills(&self) -> Option<&SkillTable> {
        self.skills.get_or_init(|| self.read(SkillTable::ID)).as_ref()
    }

    pub(crate) fn vitals(&self) -> Option<&VitalTable> {
        self.vitals.get_or_init(|| self.read(VitalTable::ID)).as_ref()
    }

    pub(crate) fn experience(&self) -> Option<&XpTable> {
        self.experience.get_or_init(|| self.read(XpTable::ID)).as_ref()
    }

    pub(crate) fn creation(&self) -> Option<&CharGen> {
        self.creation.get_or_init(|| self.read(CharGen::ID)).as_ref()
    }

    pub(crate) fn spells(&self, known: impl Iterator<Item = u32>) -> &[Spell] {
        self.spells.get_or_init(|| {
            let table: Option<SpellTable> = self.read(SpellTable::ID);
            let describe = |id| {
                let details = table.as_ref().and_then(|table| table.spells.get(id)).cloned();
                Spell {
                    id,
                    name: details.as_ref().map_or_else(|| format!("Spell {id}"), |spell| spell.name.clone()),
                    details,
                }
            };
            known.map(describe).collect()
        })
    }

    pub(crate) fn forget_spells(&mut self) {
        self.spells.take();
    }
}
