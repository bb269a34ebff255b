//! The names of titles and contracts. The server holds how each is earned.

use arwic_dat::{ArchiveWriter, Contract, ContractTable, EnumMapper, StringEntry, StringTable};

use crate::procgen::DatBuilder;

/// In the order of their ids, from 1.
const TITLES: [&str; 3] = ["Adventurer", "Rabbit Catcher", "Wolf Warden"];
/// The name, description and progress of each, in the order of their ids, from 1.
const CONTRACTS: [[&str; 3]; 2] = [
    [
        "Rabbits in the Rows",
        "Rabbits are eating the village's crops. Kill three, and go back to the Villager.",
        "%d/3 rabbits",
    ],
    [
        "Wolves at the Door",
        "Wolves prowl round the standing stones. Kill two, and go back to the Villager.",
        "%d/2 wolves",
    ],
];

pub(crate) fn store(dat: &mut DatBuilder, language: &mut ArchiveWriter) {
    let mut mapper = EnumMapper::default();
    mapper.names = (1..).zip(TITLES.map(String::from)).collect();
    dat.put(EnumMapper::TITLES, &mapper);

    let mut texts = StringTable::default();
    texts.language = 1;
    texts.entries = TITLES.into_iter().map(|title| (StringTable::key(title), text(title))).collect();
    language.insert(StringTable::TITLES, &texts);

    let mut table = ContractTable::default();
    table.contracts = (1..).zip(CONTRACTS).map(|(id, texts)| (id, contract(id, texts))).collect();
    dat.put(ContractTable::ID, &table);
}

fn text(title: &str) -> StringEntry {
    let mut entry = StringEntry::default();
    entry.pieces = vec![title.into()];
    entry
}

fn contract(id: u32, [name, description, progress]: [&str; 3]) -> Contract {
    let mut contract = Contract::default();
    contract.version = 1;
    contract.id = id;
    contract.name = name.into();
    contract.description = description.into();
    contract.progress = progress.into();
    contract.start_npc = "Villager".into();
    contract.end_npc = "Villager".into();
    contract
}
