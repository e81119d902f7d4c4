//! Splits text into rows of trimmed cells.

use std::io::Read;

use csv::{ReaderBuilder, StringRecord};

use crate::lines::lines;
use crate::number::is_number;

pub(crate) const SEPARATORS: [u8; 3] = *b",;\t";
/// A row takes many times its length in memory, so one far past the limit on columns is refused before it is split.
pub(crate) const MAX_ROW_BYTES: usize = 16 << 20;

#[derive(Clone)]
pub(crate) struct Record {
    cells: StringRecord,
    /// Where the row starts in the text, or the blank lines before it.
    pub offset: usize,
    /// It passes [`MAX_ROW_BYTES`], so only its start is here.
    pub is_overlong: bool,
    pub follows_blank: bool,
}

impl Record {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Empty past the row's end.
    pub fn cell(&self, index: usize) -> &str {
        self.cells.get(index).unwrap_or_default().trim()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim)
    }

    /// The number of cells up to the last that holds something.
    pub fn used_len(&self) -> usize {
        (0..self.len()).rfind(|&index| !self.cell(index).is_empty()).map_or(0, |index| index + 1)
    }

    /// A quote that is not closed makes one cell of the lines after it, which still look like rows of `width` cells.
    pub fn swallows_rows(&self, separator: u8, width: usize) -> bool {
        let is_row = |line: &str| is_row_of_values(line, separator, width.max(2));
        let bytes = self.cells.as_slice().as_bytes();
        (bytes.contains(&b'\n') || bytes.contains(&b'\r'))
            && self.cells.iter().any(|cell| lines(cell).skip(1).any(is_row))
    }

    /// Mends a kernel name that was written without quotes and split at a separator inside its brackets.
    pub fn rejoin_bracketed(&mut self, index: usize, separator: u8) {
        let mut depth = 0;
        let closing = self.cells.iter().skip(index).position(|piece| {
            depth += piece.matches(['(', '<', '[', '{']).count() as isize;
            depth -= piece.matches([')', '>', ']', '}']).count() as isize;
            depth <= 0
        });
        if let Some(extra @ 1..) = closing {
            let cells: Vec<&str> = self.cells.iter().collect();
            let name = cells[index..=index + extra].join(&char::from(separator).to_string());
            self.cells =
                [&cells[..index], &[name.as_str()], &cells[index + extra + 1..]].concat().into();
        }
    }

    /// CSV honours a quote only as a cell's first byte, but people and unitrace write `1, "f(a, b)"`.
    fn honour_padded_quotes(&mut self, separator: u8) {
        if !self.cells.as_slice().contains(" \"") {
            return;
        }
        let mut mended = StringRecord::new();
        let mut pieces = self.cells.iter();
        while let Some(piece) = pieces.next() {
            let Some(rest) =
                piece.trim_start().strip_prefix('"').filter(|_| piece.starts_with(' '))
            else {
                mended.push_field(piece);
                continue;
            };
            let mut quoted = rest.to_owned();
            let mut quotes = rest.matches('"').count();
            while quotes.is_multiple_of(2)
                && let Some(next) = pieces.next()
            {
                quotes += next.matches('"').count();
                quoted.push(char::from(separator));
                quoted.push_str(next);
            }
            let inner = quoted.trim_end();
            mended.push_field(&inner.strip_suffix('"').unwrap_or(inner).replace("\"\"", "\""));
        }
        self.cells = mended;
    }
}

/// The rows of `text` from byte `start` on, less empty ones.
pub(crate) fn records(text: &str, start: usize, separator: u8) -> impl Iterator<Item = Record> {
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes()[start..].take(0));
    let (bytes, mut was_empty) = (text.as_bytes(), false);
    let rows = std::iter::from_fn(move || {
        reader.get_mut().set_limit(MAX_ROW_BYTES as u64);
        let offset = start + reader.position().byte() as usize;
        let mut cells = StringRecord::new();
        // A flexible reader of valid UTF-8 in memory fails only where the limit cuts a character.
        let found = reader.read_record(&mut cells).unwrap_or(false);
        let is_overlong = reader.get_ref().limit() == 0;
        // The reader stops between the two bytes of a line end.
        let before =
            usize::from(bytes[..offset].ends_with(b"\r") && bytes[offset..].starts_with(b"\n"));
        let follows_blank = was_empty || matches!(bytes.get(offset + before), Some(b'\r' | b'\n'));
        let mut record = Record { cells, offset, is_overlong, follows_blank };
        was_empty = record.used_len() == 0;
        record.honour_padded_quotes(separator);
        (found || is_overlong).then_some(record)
    });
    rows.filter(|record| record.is_overlong || record.used_len() > 0)
}

/// Whether `line` has `width` cells or more and a number among them, which prose seldom has.
pub(crate) fn is_row_of_values(line: &str, separator: u8, width: usize) -> bool {
    let cells = || line.split(char::from(separator));
    cells().nth(width - 1).is_some() && cells().any(|cell| is_number(cell.trim()))
}
