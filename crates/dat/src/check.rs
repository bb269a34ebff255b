//! Decoding records of any type, and whole files.

use std::collections::BTreeMap;

use arwic_wire::DataId;
use serde::Serialize;

use crate::archive::{Archive, Entry};
use crate::dats::Dats;
use crate::error::{Error, Fault, Result};
use crate::record_types::{AnyRecord, type_name};
use crate::records::{LayoutDesc, Palette};
use crate::role::Role;

/// The most failures that a report spells out for each type.
const MAX_EXAMPLES: usize = 5;

/// How many records there are, and how many of them were not decoded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// All the entries, empty ones included.
    pub file_count: usize,
    /// Records of a supported type that did not decode to their last byte, and records that could not be read.
    pub failed: usize,
    /// Records of a type or a pixel format that is not read.
    pub unsupported: usize,
}

/// The outcome of decoding every record of one file.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The counts for the whole file.
    #[serde(flatten)]
    pub total: Tally,
    /// The file's iteration, if that record can be read.
    pub iteration: Option<u32>,
    /// The counts by type.
    pub types: BTreeMap<&'static str, Tally>,
    /// The first few failures of each type.
    pub failures: Vec<String>,
}

impl Dats {
    /// Decodes an entry of `archive` to its last byte; `None` if its type is not supported.
    ///
    /// The archive need not be one of the set, which supplies the property types for a layout.
    pub fn decode(&self, archive: &Archive, entry: &Entry) -> Result<Option<AnyRecord>> {
        let role = archive.role();
        let id = entry.id;
        let bytes = archive.entry_bytes(entry)?;
        let record = match (role, id.kind()) {
            (Role::Language, 0x21) => Some(
                LayoutDesc::decode(&bytes, self.master()?).map(|layout| AnyRecord::LayoutDesc(layout.into())),
            ),
            _ => AnyRecord::decode(role, id, &bytes),
        };
        record.transpose().map_err(|fault| archive.damaged(id, fault))
    }

    /// Decodes `entries` of one of the set's archives, with the pixels of images.
    ///
    /// A layout whose inheritance does not resolve is logged, and does not count as a failure.
    pub fn check(&self, archive: &Archive, entries: impl IntoIterator<Item = Entry>) -> Report {
        let mut report =
            Report { iteration: archive.iterations().ok().map(|it| it.total), ..Report::default() };
        for entry in entries {
            let outcome = if entry.size == 0 { Ok(true) } else { self.check_entry(archive, &entry) };
            let by_type = report.types.entry(type_name(archive.role(), entry.id)).or_default();
            for tally in [&mut *by_type, &mut report.total] {
                tally.file_count += 1;
                tally.failed += usize::from(outcome.is_err());
                tally.unsupported += usize::from(matches!(outcome, Ok(false)));
            }
            if let Err(error) = outcome
                && by_type.failed <= MAX_EXAMPLES
            {
                report.failures.push(describe(entry.id, &error));
            }
        }
        report
    }

    /// Decodes a record, and returns whether its type is supported.
    fn check_entry(&self, archive: &Archive, entry: &Entry) -> Result<bool> {
        match self.decode(archive, entry)? {
            None => Ok(false),
            Some(AnyRecord::RenderSurface(stored)) => match stored.to_image(Some(&Palette::default()), false)
            {
                Ok(_) => Ok(true),
                Err(Fault::PixelFormat(_)) => Ok(false),
                Err(fault) => Err(archive.damaged(entry.id, fault)),
            },
            Some(AnyRecord::LayoutDesc(_)) => {
                self.report(self.layout(entry.id));
                Ok(true)
            }
            Some(_) => Ok(true),
        }
    }
}

/// One line for the report. If the record failed because another is damaged, it names both.
fn describe(id: DataId, error: &Error) -> String {
    match error {
        Error::Record { id: damaged, fault, .. } if *damaged == id => format!("{id}: {fault}"),
        other => format!("{id}: {other}"),
    }
}
