//! Heights as a spreadsheet saves them.

use crate::format::lines::{self, Line};
use crate::{Map, MapError, Z};
use std::io::{self, BufRead, Write};

pub(super) fn read(input: impl BufRead) -> Result<Map, MapError> {
    let mut heights = Vec::new();
    let mut width = None;
    let mut rows = 0;
    lines::for_each(input, |line| {
        let before = heights.len();
        for cell in cells(line.text) {
            heights.push(height(line, cell)?);
        }
        let length = heights.len() - before;
        if length > 0 {
            rows += 1;
            let width = *width.get_or_insert(length);
            Map::check_size(width as i64, rows).map_err(|error| line.error(line.text, error))?;
            if length != width {
                return Err(line
                    .error(line.text, format!("this row has {length} heights, but the first has {width}")));
            }
        }
        Ok(())
    })?;
    let width = width.ok_or_else(|| MapError::Invalid("it holds no heights".into()))?;
    let mut map = Map::new(width as i32, rows as i32)?;
    for (row, y) in heights.chunks(width).zip(0..) {
        map.load_heights(y, row);
    }
    Ok(map)
}

pub(super) fn write(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    map.check_loaded().map_err(io::Error::other)?;
    (0..map.height()).map(map.height_rows(',')).try_for_each(|row| writeln!(out, "{row}"))
}

/// A line's cells without quotes, padding, or the empty ones at its end. A `# ` comment and Excel's `sep=` have none.
fn cells(text: &str) -> Vec<&str> {
    let padding = |c: char| c.is_whitespace() || c == '"' || c == '\'';
    if ["# ", "sep=", "SEP="].iter().any(|start| text.trim_start_matches(padding).starts_with(start)) {
        return Vec::new();
    }
    // Where semicolons divide the cells, a comma is the decimal point.
    let inner = text.trim();
    let mut cells: Vec<_> = match [';', '|', '\t', ','].into_iter().find(|&mark| inner.contains(mark)) {
        Some('\t') if inner.contains(",\t") => text.split(',').collect(),
        Some(mark) => text.split(mark).collect(),
        None => text.split_whitespace().collect(),
    };
    for cell in &mut cells {
        *cell = cell.trim_matches(padding);
    }
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// Parses a cell. It accepts `12`, and also `12.0`, `12,00` or `1.2e+01` from a program that writes every number with decimals.
fn height(line: Line<'_>, cell: &str) -> Result<Z, MapError> {
    let with_decimals = |why| match cell.replace(',', ".").parse::<f64>() {
        Ok(number) if number.fract() == 0.0 => number.to_string().parse(),
        _ => Err(format!("{why} (the file must hold heights only, with no headings)")),
    };
    cell.parse().or_else(with_decimals).map_err(|why| line.error(cell, why))
}
