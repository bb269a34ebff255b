//! The patches that a file has had.

use arwic_wire::{DataId, ErrorKind, Reader, Result, Wire, Writer};
use serde::Serialize;

/// The record that every file has, and that a server compares with its own at login.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Iterations {
    /// How many patches in all.
    pub total: u32,
    /// As stored: single patches, and runs, each a negated length and then its first patch.
    pub runs: Vec<i32>,
}

impl Iterations {
    pub const ID: DataId = DataId(0xFFFF_0001);

    /// Every patch from 1 to `total`.
    pub fn up_to(total: u32) -> Self {
        Self { total, runs: if total > 0 { vec![(total as i32).wrapping_neg(), 1] } else { Vec::new() } }
    }
}

impl Wire for Iterations {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let total = u32::try_from(reader.read::<i32>()?);
        let total = total.map_err(|_| reader.error(ErrorKind::Invalid("a negative iteration")))?;
        let mut left = i64::from(total);
        let mut runs = Vec::new();
        while left > 0 {
            let entry: i32 = reader.read()?;
            // A run's first patch comes next, and counts as a single one.
            left -= if entry < 0 { -i64::from(entry) - 1 } else { 1 };
            runs.push(entry);
        }
        Ok(Self { total, runs })
    }

    fn write(&self, writer: &mut Writer) {
        writer.write(&self.total);
        for run in &self.runs {
            writer.write(run);
        }
    }
}
