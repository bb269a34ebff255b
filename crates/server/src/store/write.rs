//! Writing a save.

use super::{Owner, Record, SaveError};
use crate::character::Character;
use crate::items::Holding;
use crossbeam_channel::{Receiver, Sender};
use rusqlite::{Connection, ErrorCode, Params, Result, TransactionBehavior, params};

/// The most jobs that share a transaction, and so one sync.
const GROUP: usize = 256;

pub(super) fn serve(
    mut database: Connection,
    jobs: &Receiver<Vec<Record>>,
    results: &Sender<std::result::Result<(), SaveError>>,
) {
    while let Ok(first) = jobs.recv() {
        let group: Vec<_> = std::iter::once(first).chain(jobs.try_iter()).take(GROUP).collect();
        let together = group.len() > 1 && commit(&mut database, &group).is_ok();
        for job in group.chunks(1) {
            let result = if together { Ok(()) } else { commit(&mut database, job) };
            // With nobody left to hear the result, what was asked for is still written.
            results.send(result.map_err(explain)).ok();
        }
    }
}

fn explain(error: rusqlite::Error) -> SaveError {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => SaveError::Full,
        _ => SaveError::Other(error.to_string()),
    }
}

fn commit(database: &mut Connection, jobs: &[Vec<Record>]) -> Result<()> {
    let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for records in jobs {
        // Items leave their old owners before any joins its new one.
        for record in records {
            if let Record::Holding(owner, _) = record {
                forget_holding(&transaction, *owner)?;
            }
        }
        records.iter().try_for_each(|record| write(&transaction, record))?;
    }
    transaction.commit()
}

fn run(database: &Connection, sql: &str, values: impl Params) -> Result<()> {
    database.prepare_cached(sql)?.execute(values).map(drop)
}

fn write(database: &Connection, record: &Record) -> Result<()> {
    match record {
        Record::Account(one) => run(
            database,
            "REPLACE INTO accounts VALUES (?, ?, ?, ?, ?)",
            params![one.name, one.hash, one.game_master, one.banned_until, one.ban_reason],
        ),
        Record::Character(character) => write_character(database, character),
        Record::NoCharacter(id) => {
            forget_holding(database, Owner::Character(*id))?;
            run(database, "DELETE FROM characters WHERE id = ?", [id.0])
        }
        Record::Holding(Owner::Ground(..), holding) if holding.items.is_empty() => Ok(()),
        Record::Holding(owner, holding) => write_holding(database, *owner, holding),
        Record::Counter(name, next) => {
            run(database, "REPLACE INTO counters VALUES (?, ?)", params![name, next])
        }
    }
}

fn write_character(database: &Connection, character: &Character) -> Result<()> {
    let Character { id, account, name, spot, sheet } = character;
    let sheet = serde_json::to_string(sheet)
        .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
    let values = params![id.0, account, &**name, spot.point.x, spot.point.y, spot.heading, sheet];
    run(database, "REPLACE INTO characters VALUES (?, ?, ?, ?, ?, ?, ?)", values)
}

fn forget_holding(database: &Connection, owner: Owner) -> Result<()> {
    run(database, "DELETE FROM items WHERE owner = ?", [owner.key()])?;
    run(database, "DELETE FROM holdings WHERE owner = ?", [owner.key()])
}

fn write_holding(database: &Connection, owner: Owner, holding: &Holding) -> Result<()> {
    let key = owner.key();
    let point = if let Owner::Ground(_, spot) = owner { Some(spot.point) } else { None };
    run(
        database,
        "INSERT INTO holdings VALUES (?, ?, ?)",
        params![key, point.map(|at| at.x), point.map(|at| at.y)],
    )?;
    let rows = holding
        .items
        .iter()
        .flat_map(|top| top.tree().map(|item| (item, (item.id != top.id).then_some(top.id.0))));
    for (slot, (item, pack)) in (0u32..).zip(rows) {
        let values = params![item.id.0, key, slot, pack, item.template.key, item.count, item.wielded];
        run(database, "INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?)", values)?;
    }
    Ok(())
}
