//! Finds a table's header among titles and other tables, and tells its dialect and separator.

use crate::key::key;
use crate::lines::lines;
use crate::number::{is_missing, is_number};
use crate::records::{Record, SEPARATORS, records};
use crate::{Dialect, TableError, units};

pub(crate) const MAX_COLUMNS: usize = 1 << 16;
/// How many rows of titles and notes may stand above a header. Unitrace's other tables may be any length.
const MAX_PREAMBLE_ROWS: usize = 200;
/// Those, and then a header, its units and a row of values.
const SEARCHED_ROWS: usize = MAX_PREAMBLE_ROWS + 3;

pub(crate) struct Header {
    pub dialect: Dialect,
    pub separator: u8,
    pub record: Record,
}

pub(crate) fn find(text: &str) -> Result<Header, TableError> {
    let is_unitrace_log = lines(text).take(MAX_PREAMBLE_ROWS).any(is_unitrace_banner);
    let depth = if is_unitrace_log { usize::MAX } else { SEARCHED_ROWS };
    for separator in SEPARATORS {
        for record in records(text, 0, separator).take(depth) {
            if record.len() > MAX_COLUMNS {
                return Err(TableError::TooLarge { limit: "65,536 columns" });
            }
            if let Some(dialect) = dialect_of(&record) {
                return Ok(Header { dialect, separator, record });
            }
            if has_keys(&record, &["gpuarch", "cupergpu"]) {
                return Err(TableError::OnlySysinfo);
            }
        }
    }
    if is_unitrace_log {
        return Err(TableError::NoCounters);
    }
    // Lines of details above a table can pass for a small table themselves, so the widest wins.
    let candidates = SEPARATORS.into_iter().flat_map(|separator| plain_candidates(text, separator));
    let widest = candidates.min_by_key(|header| std::cmp::Reverse(named_cells(&header.record)));
    widest.ok_or(TableError::NotATable)
}

/// The profiler whose header this is.
pub(crate) fn dialect_of(record: &Record) -> Option<Dialect> {
    const SIGNATURES: [(&[&str], Dialect); 8] = [
        (&["startns", "endns", "context"], Dialect::Oascope),
        (&["countername", "countervalue"], Dialect::RocprofV3),
        (&["dispatchid", "kernelname"], Dialect::RocprofCompute),
        (&["index", "kernelname"], Dialect::RocprofV1),
        (&["gpuid", "queueindex", "grd"], Dialect::RocprofV1),
        (&["gpuid", "ldsperworkgroup"], Dialect::RocprofCompute),
        (&["kernel", "gputimens"], Dialect::Unitrace),
        (&["gputimens", "querybegintimens"], Dialect::Unitrace),
    ];
    if record.cells().any(is_number) {
        return None;
    }
    SIGNATURES.into_iter().find(|(keys, _)| has_keys(record, keys)).map(|(_, dialect)| dialect)
}

/// Whether a row only gives the unit of each column.
pub(crate) fn is_units_row(record: &Record) -> bool {
    let is_unit = |cell: &str| units::of_unit(cell.trim_matches(['[', ']', '(', ')'])).is_some();
    record.cells().all(|cell| cell.is_empty() || cell == "-" || is_unit(cell))
}

fn has_keys(record: &Record, wanted: &[&str]) -> bool {
    wanted.iter().all(|wanted| record.cells().any(|cell| key(cell) == *wanted))
}

fn is_unitrace_banner(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '"', ',', ';', '\t']);
    ["=== Device ", "=== API Timing", "=== Kernel "].iter().any(|banner| line.starts_with(banner))
}

fn named_cells(record: &Record) -> usize {
    record.cells().filter(|cell| !cell.is_empty()).count()
}

/// Rows of names that are followed by a row of values.
fn plain_candidates(text: &str, separator: u8) -> Vec<Header> {
    let rows = records(text, 0, separator).take(SEARCHED_ROWS);
    let rows: Vec<Record> = rows.filter(|row| !is_units_row(row) && !is_comment(row)).collect();
    let pairs = rows.windows(2).filter(|pair| heads(&pair[0], &pair[1]));
    pairs
        .map(|pair| Header { dialect: Dialect::Plain, separator, record: pair[0].clone() })
        .collect()
}

pub(crate) fn is_comment(record: &Record) -> bool {
    record.cell(0).starts_with('#') && !is_missing(record.cell(0)) && record.cell(0).len() > 1
}

fn heads(names: &Record, values: &Record) -> bool {
    let is_value = |cell: &str| is_number(cell) || is_missing(cell);
    let is_name =
        |cell: &str| cell.starts_with(|first: char| first.is_alphabetic() || first == '_');
    if names.cells().any(is_value) || !values.cells().any(is_value) {
        return false;
    }
    if named_cells(names) > 1 {
        return 2 * names.cells().filter(|cell| is_name(cell)).count() > named_cells(names);
    }
    // Any text has a line above a number somewhere, so one column alone must look the part.
    let name = names.cell(names.used_len() - 1);
    let is_plain =
        name.chars().all(|letter| letter.is_alphanumeric() || " _[]()%/".contains(letter));
    is_name(name) && is_plain && values.used_len() == names.used_len()
}
