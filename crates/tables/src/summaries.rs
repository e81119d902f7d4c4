//! Tells the rows of totals and averages that people add from rows of data.

use std::collections::HashSet;

use crate::key::key;
use crate::layout::Layout;
use crate::number::is_number;
use crate::records::Record;

/// As spreadsheets in the commonest languages label them.
const WORDS: [(Function, &[&str]); 7] = [
    (
        Function::Total,
        &[
            "total",
            "totals",
            "subtotal",
            "grandtotal",
            "gesamt",
            "gesamtergebnis",
            "totale",
            "totaal",
        ],
    ),
    (Function::Sum, &["sum", "summe", "somme", "suma", "somma"]),
    (Function::Mean, &["average", "avg", "mean", "mittelwert", "moyenne", "promedio"]),
    (Function::Least, &["min", "minimum"]),
    (Function::Greatest, &["max", "maximum"]),
    (Function::Count, &["count"]),
    (Function::Unchecked, &["median", "stdev", "stddev", "standarddeviation"]),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Function {
    /// Unlike `sum`, no name for a kernel.
    Total,
    Sum,
    Mean,
    Least,
    Greatest,
    Count,
    Unchecked,
}

/// Of a column's values so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    count: usize,
    sum: f64,
    least: f64,
    greatest: f64,
}

/// One cell of the row that is judged.
pub(crate) struct Evidence {
    pub value: f64,
    /// A spreadsheet saves its results as it shows them, rounded.
    pub rounding: f64,
    pub above: Tally,
    /// People sum up percentages and rates in many ways.
    pub is_level: bool,
}

#[derive(PartialEq)]
pub(crate) enum Verdict {
    Data,
    Summary,
    /// It counts as data, and the user is told.
    Doubtful,
}

/// Sees each row of a table in turn.
#[derive(Default)]
pub(crate) struct Judge {
    rows: usize,
    starts_with_numbers: bool,
    follows_summary: bool,
    /// What the summaries so far were labelled as.
    found: HashSet<Option<Function>>,
}

impl Judge {
    /// `has_had` tells whether a row of data had a label, or with `""` had none.
    pub fn judge(
        &mut self,
        record: &Record,
        layout: &Layout,
        has_had: impl Fn(&str) -> bool,
        is_last: bool,
        evidence: impl Fn() -> Vec<Evidence>,
    ) -> Verdict {
        let label = layout.label.map(|position| record.cell(position));
        let label = label.filter(|label| !has_had(label));
        let is_unlabelled = label == Some("");
        // A spreadsheet calls its subtotals `gemm Total` or `gemm Average`.
        let subtotal = label.and_then(|label| label.rsplit_once(' ')).filter(|(group, word)| {
            Function::named(word).is_some() && (has_had(group) || key(group) == "grand")
        });
        let first = Function::named(record.cell(0)).filter(|_| layout.label != Some(0));
        let function =
            first.or(label.and_then(Function::named)).or(subtotal.and(Some(Function::Total)));
        let has_identity = layout.identity.map(|position| !record.cell(position).is_empty());
        let verdict = match function {
            _ if first.is_some() && self.starts_with_numbers => Verdict::Summary,
            Some(_) if has_identity == Some(false) => Verdict::Summary,
            None if has_identity == Some(false) && is_unlabelled && is_last => Verdict::Summary,
            Some(Function::Total) if is_last || has_identity.is_none() => Verdict::Summary,
            Some(function) if has_identity.is_none() => self.by_values(function, &evidence()),
            Some(function) if Votes::on(function, &evidence()).carry() => Verdict::Doubtful,
            None if is_unlabelled => self.without_label(&evidence()),
            None if is_last && self.rows > 2 => match Votes::on(Function::Sum, &evidence()) {
                Votes { agree: 2.., differ: 0, .. } => Verdict::Doubtful,
                _ => Verdict::Data,
            },
            _ => Verdict::Data,
        };
        self.follows_summary = verdict == Verdict::Summary;
        if self.follows_summary {
            self.found.insert(function);
        } else {
            self.rows += 1;
            self.starts_with_numbers = self.starts_with_numbers || is_number(record.cell(0));
        }
        verdict
    }

    /// A kernel may well be called `sum`, so its values must agree.
    fn by_values(&self, function: Function, evidence: &[Evidence]) -> Verdict {
        let votes = Votes::on(function, evidence);
        let repeats_every_row = !evidence.is_empty() && votes.trivial == evidence.len();
        let is_like_others = match function {
            Function::Unchecked => self.follows_summary,
            // The totals of later groups do not agree with all the rows above.
            _ => self.found.contains(&Some(function)),
        };
        // An extreme is some row's value, which a kernel may share in a column or two.
        let is_exact = votes.differ == 0 || !function.is_extreme();
        if (votes.carry() && is_exact) || repeats_every_row || is_like_others {
            Verdict::Summary
        } else if votes.differ == 0 || (votes.agree > 0 && is_exact) {
            Verdict::Doubtful
        } else {
            Verdict::Data
        }
    }

    fn without_label(&self, evidence: &[Evidence]) -> Verdict {
        let votes = [Function::Sum, Function::Mean].map(|function| Votes::on(function, evidence));
        if votes[0].carry() || self.found.contains(&None) {
            Verdict::Summary
        } else if votes.iter().any(|votes| votes.agree > 0) {
            Verdict::Doubtful
        } else {
            Verdict::Data
        }
    }
}

/// How many columns hold a function of the rows above, and how many do not.
#[derive(Default)]
struct Votes {
    agree: usize,
    differ: usize,
    /// A column of one value agrees with its mean on any row.
    trivial: usize,
}

impl Votes {
    fn on(function: Function, evidence: &[Evidence]) -> Votes {
        let mut votes = Votes::default();
        for Evidence { value, rounding, above, is_level } in evidence {
            let Some(expected) = function.of(above) else { continue };
            let rounded_cells = match function {
                Function::Total | Function::Sum => 1.0 + (above.count as f64).sqrt(),
                _ => 1.0,
            };
            if (value - expected).abs() > (rounded_cells * rounding).max(1e-6 * expected.abs()) {
                votes.differ += usize::from(!is_level || function.is_extreme());
            } else if above.least == *value && above.greatest == *value {
                votes.trivial += 1;
            } else {
                votes.agree += 1;
            }
        }
        votes
    }

    fn carry(&self) -> bool {
        self.agree > self.differ
    }
}

impl Function {
    fn named(cell: &str) -> Option<Function> {
        let word = cell.starts_with(|first: char| !first.is_ascii_digit()).then(|| key(cell))?;
        WORDS.iter().find(|(_, words)| words.contains(&&*word)).map(|(function, _)| *function)
    }

    fn is_extreme(self) -> bool {
        matches!(self, Function::Least | Function::Greatest)
    }

    fn of(self, tally: &Tally) -> Option<f64> {
        match self {
            Function::Total | Function::Sum => Some(tally.sum),
            Function::Mean => Some(tally.sum / tally.count as f64),
            Function::Least => Some(tally.least),
            Function::Greatest => Some(tally.greatest),
            Function::Count => Some(tally.count as f64),
            Function::Unchecked => None,
        }
    }
}

impl Tally {
    pub fn add(&mut self, value: f64) {
        if self.count == 0 {
            (self.least, self.greatest) = (value, value);
        }
        (self.least, self.greatest) = (self.least.min(value), self.greatest.max(value));
        self.count += 1;
        self.sum += value;
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }
}
