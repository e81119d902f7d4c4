//! Finds a table's header among titles and other tables, and tells its dialect and separator.

use memchr::memmem;

use crate::dialect::BOOK;
use crate::key::key;
use crate::number::{is_missing, is_number};
use crate::records::{Record, SEPARATORS, records};
use crate::{Dialect, TableError, units};

pub(crate) const MAX_COLUMNS: usize = 1 << 16;
/// How many rows of titles and notes may stand above a header. In a tool's log there may be any number.
const MAX_PREAMBLE_ROWS: usize = 200;
/// Those, and then a header, its units and a row of values.
const SEARCHED_ROWS: usize = MAX_PREAMBLE_ROWS + 3;
const MARKED_BYTES: usize = 1 << 16;

pub(crate) struct Header {
    pub dialect: &'static Dialect,
    pub separator: u8,
    pub record: Record,
}

impl Header {
    /// Whether a row is this header, or another of the same tool.
    pub fn is_like(&self, record: &Record) -> bool {
        !record.cells().any(is_number)
            && (record.cells().eq(self.record.cells()) || self.dialect.has_header(&keys(record)))
    }
}

pub(crate) fn find(text: &str) -> Result<Header, TableError> {
    let has_mark = |dialect: &&Dialect| {
        // A log's tables may start anywhere, and other tools name themselves at the top.
        let reach = if dialect.is_log { text.len() } else { text.len().min(MARKED_BYTES) };
        let start = &text.as_bytes()[..reach];
        dialect.marks.iter().any(|mark| memmem::find(start, mark.as_bytes()).is_some())
    };
    if let Some(header) = by_signature(text, SEARCHED_ROWS)? {
        return Ok(header);
    } else if let Some(marked) = BOOK.dialects.iter().find(has_mark) {
        let depth = if marked.is_log { usize::MAX } else { 0 };
        return by_signature(text, depth)?.ok_or_else(|| marked.refusal());
    }
    // Lines of details above a table can pass for a small table themselves, so the widest wins.
    let candidates = SEPARATORS.into_iter().flat_map(|separator| plain_candidates(text, separator));
    let widest = candidates.min_by_key(|header| std::cmp::Reverse(named_cells(&header.record)));
    widest.ok_or(TableError::NotATable)
}

fn by_signature(text: &str, depth: usize) -> Result<Option<Header>, TableError> {
    for separator in SEPARATORS {
        for record in records(text, 0, separator).take(depth) {
            if record.len() > MAX_COLUMNS {
                return Err(TableError::TooLarge { limit: "65,536 columns" });
            } else if record.cells().any(is_number) {
                continue;
            }
            let keys = keys(&record);
            match BOOK.dialects.iter().find(|dialect| dialect.has_header(&keys)) {
                Some(dialect) if dialect.is_refused() => return Err(dialect.refusal()),
                Some(dialect) => return Ok(Some(Header { dialect, separator, record })),
                None => {}
            }
        }
    }
    Ok(None)
}

/// Whether a row only gives the unit of each column. A few may be units that we do not know.
pub(crate) fn is_units_row(record: &Record) -> bool {
    let is_unit =
        |cell: &&str| *cell == "-" || units::is_unit(cell.trim_matches(['[', ']', '(', ')']));
    !record.cells().any(is_number)
        && 4 * record.cells().filter(is_unit).count() > 3 * named_cells(record)
}

fn keys(record: &Record) -> Vec<String> {
    record.cells().map(key).collect()
}

fn named_cells(record: &Record) -> usize {
    record.cells().filter(|cell| !cell.is_empty()).count()
}

/// Rows of names that are followed by a row of values.
fn plain_candidates(text: &str, separator: u8) -> Vec<Header> {
    let rows = records(text, 0, separator).take(SEARCHED_ROWS);
    let rows: Vec<Record> = rows.filter(|row| !is_units_row(row) && !is_comment(row)).collect();
    let pairs = rows.windows(2).filter(|pair| heads(&pair[0], &pair[1]));
    let dialect = Dialect::readable("plain");
    pairs.map(|pair| Header { dialect, separator, record: pair[0].clone() }).collect()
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
