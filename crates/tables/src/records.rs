//! Splits text into rows of trimmed cells.

use csv::{ReaderBuilder, StringRecord};

pub(crate) const SEPARATORS: [u8; 3] = *b",;\t";

#[derive(Clone)]
pub(crate) struct Record {
    cells: StringRecord,
    /// Where the row starts in the text, or the blank lines before it.
    pub offset: usize,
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
    let reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(&text.as_bytes()[start..]);
    // A flexible reader of valid UTF-8 in memory has no way to fail.
    reader.into_records().map_while(Result::ok).filter_map(move |cells| {
        let offset = start + cells.position().map_or(0, |position| position.byte() as usize);
        let mut record = Record { cells, offset };
        record.honour_padded_quotes(separator);
        (record.used_len() > 0).then_some(record)
    })
}

/// The number that an editor shows for the line of the record at `offset`.
pub(crate) fn line_number(text: &str, offset: usize) -> usize {
    let before = &text[..text.len() - text[offset..].trim_start_matches(['\r', '\n']).len()];
    1 + before.matches(['\r', '\n']).count() - before.matches("\r\n").count()
}
