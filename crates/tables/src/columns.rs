//! Gathers cells into columns of numbers.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::dialect::Role;
use crate::header::{Header, MAX_COLUMNS};
use crate::layout::Layout;
use crate::lines::line_number;
use crate::name::Name;
use crate::number::{self, DecimalMark, Number, Reading};
use crate::records::{Record, records};
use crate::summaries::Evidence;
use crate::{Column, Rule, TableError, Warning};

const MAX_CELLS: usize = 1 << 28;

/// Reads cells under the decimal mark of the whole file.
pub(crate) struct CellReader<'a> {
    pub text: &'a str,
    pub header: &'a Header,
    /// Sought only once a cell needs it.
    proven: OnceCell<Proof>,
}

/// What the file's plain numbers tell of its ambiguous ones.
#[derive(Clone, Copy, Default)]
struct Proof {
    point: bool,
    comma: bool,
    /// Some number has four digits in a row.
    ungrouped: bool,
}

impl<'a> CellReader<'a> {
    pub fn new(text: &'a str, header: &'a Header) -> Self {
        CellReader { text, header, proven: OnceCell::new() }
    }

    /// Never gives [`Reading::Ambiguous`].
    pub fn read<'c>(
        &self,
        cell: &'c str,
        offset: usize,
        unit: Option<&str>,
    ) -> Result<Reading<'c>, TableError> {
        let (with_point, with_comma) = match number::read(cell) {
            Reading::Ambiguous { with_point, with_comma } => (with_point, with_comma),
            reading => return Ok(reading),
        };
        let Proof { point, comma, ungrouped } = *self.proven.get_or_init(|| self.prove_marks());
        // No profiler groups with points. A locale that does writes semicolons or tabs, never commas.
        let is_as_written = cell.contains('.')
            && match self.header.separator {
                b',' => true,
                b'\t' => ungrouped || unit == Some("%"),
                _ => false,
            };
        match (point, comma) {
            (true, false) => Ok(Reading::Number(with_point, None)),
            (false, true) => Ok(Reading::Number(with_comma, None)),
            (false, false) if is_as_written => Ok(Reading::Number(with_point, None)),
            _ => {
                Err(TableError::AmbiguousNumber { line: self.line(offset), text: cell.to_owned() })
            }
        }
    }

    pub fn line(&self, offset: usize) -> usize {
        line_number(self.text, offset)
    }

    fn prove_marks(&self) -> Proof {
        let mut proof = Proof::default();
        for record in records(self.text, self.header.record.offset, self.header.separator) {
            for cell in record.cells() {
                if let Reading::Number(_, mark) = number::read(cell.trim_end_matches(['%', ' '])) {
                    proof.point |= mark == Some(DecimalMark::Point);
                    proof.comma |= mark == Some(DecimalMark::Comma);
                    proof.ungrouped |= cell.bytes().take_while(u8::is_ascii_digit).count() > 3;
                }
            }
        }
        proof
    }
}

struct Draft {
    name: Name,
    values: Vec<f64>,
    /// The first cell that is no number, and where its row starts.
    first_text: Option<(String, usize)>,
    /// Where a row first gave a dispatch a second value.
    first_repeat: Option<usize>,
    has_missing: bool,
    lost_digits: bool,
    is_cut_short: bool,
}

#[derive(Default)]
pub(crate) struct Columns {
    drafts: Vec<Draft>,
    by_key: HashMap<String, usize>,
}

impl Columns {
    /// The index of the column filed under `key`, which is added if it is new.
    pub fn index(&mut self, key: &str, name: impl FnOnce() -> Name) -> Result<usize, TableError> {
        if let Some(&index) = self.by_key.get(key) {
            return Ok(index);
        }
        if self.drafts.len() == MAX_COLUMNS {
            return Err(TableError::TooLarge { limit: "65,536 columns" });
        }
        self.by_key.insert(key.to_owned(), self.drafts.len());
        self.drafts.push(Draft {
            name: name(),
            values: Vec::new(),
            first_text: None,
            first_repeat: None,
            has_missing: false,
            lost_digits: false,
            is_cut_short: false,
        });
        Ok(self.drafts.len() - 1)
    }

    /// Each number of `record`, beside its column's values so far.
    pub fn evidence(
        &self,
        record: &Record,
        layout: &Layout,
        reader: &CellReader,
    ) -> Vec<Evidence<'_>> {
        let weigh = |&(position, column): &(usize, usize)| {
            let Draft { name, values: above, .. } = &self.drafts[column];
            let cell = record.cell(position).trim_end_matches(['%', ' ']);
            let Ok(Reading::Number(number, _)) = reader.read(cell, record.offset, None) else {
                return None;
            };
            let is_level = name.rule.is_some_and(|rule| rule != Rule::Sum);
            Some(Evidence {
                value: number.value,
                rounding: number.last_place() / 2.0,
                above,
                is_level,
            })
        };
        layout.targets.iter().filter_map(weigh).collect()
    }

    pub fn check_size(&self, rows: usize) -> Result<(), TableError> {
        if rows * self.drafts.len() > MAX_CELLS {
            Err(TableError::TooLarge { limit: "268 million values" })
        } else {
            Ok(())
        }
    }

    pub fn put(
        &mut self,
        column: usize,
        row: usize,
        cell: &str,
        offset: usize,
        reader: &CellReader,
    ) -> Result<(), TableError> {
        let draft = &mut self.drafts[column];
        if draft.name.unit.is_none() && cell.ends_with('%') && number::is_number(cell) {
            (draft.name.unit, draft.name.rule) =
                (Some("%".to_owned()), Some(Rule::TimeWeightedMean));
        }
        let bare = match draft.name.bare(cell) {
            flag if flag.eq_ignore_ascii_case("true") => "1",
            flag if flag.eq_ignore_ascii_case("false") => "0",
            bare => bare,
        };
        match reader.read(bare, offset, draft.name.unit.as_deref())? {
            Reading::Number(number, _) => draft.put(row, &number, offset),
            Reading::Empty => {}
            Reading::Missing => draft.has_missing = true,
            Reading::Text | Reading::Ambiguous { .. } => {
                draft.first_text.get_or_insert_with(|| (cell.chars().take(60).collect(), offset));
            }
        }
        Ok(())
    }

    pub fn finish(
        self,
        rows: usize,
        reader: &CellReader,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<Column>, TableError> {
        let mut warn = |kind, applies: &dyn Fn(&Draft) -> bool, message: &str| {
            let drafts = self.drafts.iter().filter(|draft| applies(draft));
            warnings.extend(Warning::about(kind, drafts.map(|draft| &*draft.name.symbol), message));
        };
        // Dates are no values, but place the rows.
        let is_stamp = |draft: &Draft| matches!(draft.name.role, Some(Role::Start | Role::End));
        warn(
            "ignored",
            &|draft| draft.is_text() && !is_stamp(draft),
            "left out, since no cell is a number",
        );
        warn(
            "unknown-values",
            &|draft| draft.has_missing && !draft.is_text(),
            "cells such as NaN or n/a are taken as unknown",
        );
        warn(
            "rounded",
            &|draft| draft.lost_digits,
            "values past 2^53 keep only their first 15 digits or so",
        );
        warn(
            "rounded",
            &|draft| draft.is_cut_short,
            "values were cut to six digits, as a spreadsheet does; use the profiler's own file if you have it",
        );
        warn(
            "summed",
            &|draft| draft.first_repeat.is_some(),
            "several lines for one dispatch were added up, as instances of a hardware block",
        );
        warn("reports-lost", &Draft::is_raised_flag, "set in some rows, whose values may be wrong");
        let is_partial = |Draft { name, values, .. }: &Draft| {
            let has_holes = values.len() < rows || values.iter().any(|value| value.is_nan());
            name.rule == Some(Rule::Sum) && !values.is_empty() && has_holes
        };
        let holes = "no total over rows that lack a value, as where groups of counters take turns";
        warn("partly-sampled", &is_partial, holes);
        self.drafts
            .into_iter()
            .filter(|draft| !draft.is_text())
            .map(|draft| draft.finish(rows, reader))
            .collect()
    }
}

impl Draft {
    fn put(&mut self, row: usize, number: &Number, offset: usize) {
        self.lost_digits |= number.lost_digits();
        self.is_cut_short |= number.is_cut_short();
        if self.values.len() <= row {
            self.values.resize(row + 1, f64::NAN);
        }
        if self.values[row].is_nan() {
            self.values[row] = number.value;
        } else {
            self.values[row] += number.value;
            self.first_repeat.get_or_insert(offset);
        }
    }

    fn is_text(&self) -> bool {
        self.first_text.is_some() && self.values.is_empty()
    }

    fn is_raised_flag(&self) -> bool {
        self.name.role == Some(Role::Fault) && self.values.iter().any(|&value| value > 0.0)
    }

    fn finish(mut self, rows: usize, reader: &CellReader) -> Result<Column, TableError> {
        if let Some((text, offset)) = self.first_text {
            return Err(TableError::NotANumber {
                line: reader.line(offset),
                column: self.name.symbol,
                text,
            });
        }
        self.values.resize(rows, f64::NAN);
        self.values.shrink_to_fit();
        if let Some(offset) = self.first_repeat.filter(|_| self.name.rule != Some(Rule::Sum)) {
            return Err(TableError::DuplicateValue {
                line: reader.line(offset),
                name: self.name.symbol,
            });
        }
        Ok(Column::new(self.name, self.values))
    }
}

impl Column {
    pub(crate) fn new(
        Name { symbol, unit, role, known, rule, .. }: Name,
        values: Vec<f64>,
    ) -> Column {
        let is_duration = matches!(role, Some(Role::Duration | Role::Measured));
        Column { symbol, unit, known, rule, is_duration, values }
    }
}
